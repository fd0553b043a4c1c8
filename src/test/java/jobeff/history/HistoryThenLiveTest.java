package jobeff.history;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import jobeff.model.EntrySink;
import jobeff.source.Diagnostics;
import jobeff.source.JobSource;
import jobeff.source.LiveSource;
import jobeff.source.Query;
import jobeff.source.record.OwnRecords;
import jobeff.source.record.RecordedJobs;
import org.junit.jupiter.api.Test;

class HistoryThenLiveTest {
    @Test
    void aClustersReasonAgainstANetIsHeardThroughAHistoryAndRecords() {
        LiveSource cluster = new LiveSource() {
            @Override
            public void read(Query query, EntrySink sink, Diagnostics diagnostics) {}

            @Override
            public String whyNoNet() {
                return "a kill takes the whole step";
            }
        };
        OwnRecords records = new OwnRecords(Path.of("records"), "ann");
        JobSource recorded = new RecordedJobs(cluster, records);
        JobSource both = new HistoryThenLive(Path.of("history"), List.of(), recorded, records);

        assertThat(both.controller().whyNoNet()).isEqualTo("a kill takes the whole step");
    }
}
