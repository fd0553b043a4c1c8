package jobeff.cli;

import static jobeff.cli.MadeUpJob.aJob;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import jobeff.model.Field;
import jobeff.model.Run;
import org.junit.jupiter.api.Test;

/** A value that the builder dropped would leave the tests that set it checking nothing. */
class MadeUpJobTest {
    @Test
    void theOptionalColumnsReachTheRunThatHasThemAndNoOther() {
        List<Run> runs = new Log()
                .job(aJob().cluster("west")
                        .nodeList("n[1-2]")
                        .workDirectory("/home/ann")
                        .submitLine("sbatch fit.sh")
                        .bytesRead(5000)
                        .bytesWritten(7000))
                .job()
                .runs();
        assertThat(List.of(Field.CLUSTER, Field.WORKDIR, Field.SUBMIT_LINE))
                .map(runs.get(0)::text)
                .containsExactly("west", "/home/ann", "sbatch fit.sh");
        assertThat(runs.get(0).hosts()).containsExactly("n1", "n2");
        assertThat(runs.get(0).ofSteps(Field.READ_BYTES)).isEqualTo(5000);
        assertThat(runs.get(0).ofSteps(Field.WRITTEN_BYTES)).isEqualTo(7000);
        assertThat(runs.get(1).text(Field.WORKDIR)).isNull();
        assertThat(runs.get(1).ofSteps(Field.READ_BYTES)).isNull();
    }
}
