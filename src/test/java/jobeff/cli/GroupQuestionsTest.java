package jobeff.cli;

import static jobeff.cli.MadeUpJob.aJob;
import static jobeff.cli.Reply.number;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GroupQuestionsTest {
    private static final long JULY = Log.START + 30 * 86_400;

    @TempDir
    Path directory;

    @Test
    void groupsCountFailuresAndWaitsOverAllRuns() {
        Log log = new Log()
                .job(aJob().waitSeconds(10))
                .job(aJob().waitSeconds(20).state("FAILED"))
                .job(aJob().waitSeconds(30).state("CANCELLED"))
                .job(aJob().waitSeconds(130).state("TIMEOUT"));
        JsonNode ann = log.json("waste").rows().get(0);

        assertThat(Stream.of("failed_runs", "failure_share", "wait_median_seconds", "wait_p90_seconds")
                        .map(key -> Math.rint(number(ann, key) * 100) / 100))
                .containsExactly(2.0, 0.5, 25.0, 100.0);
        assertThat(log.text("waste", "--sort", "-failed_runs").out()).contains("Failed");
    }

    @Test
    void belowAndMinWasteSelectGroupsAndNotRuns() {
        Log log = new Log()
                .job(aJob().cpus(10))
                .job(aJob().cpus(2).busyCpus(2))
                .job(aJob().user("bob").busyCpus(0.1))
                .job(aJob().user("cy").cpus(40).busyCpus(30));

        assertThat(log.json("waste", "--below", "30", "--min-waste", "5").column("runs"))
                .containsExactly("2");
    }

    @Test
    void aMonthIsComparedWithTheCalendarMonthBefore() {
        Log log = new Log()
                .job(aJob().cpus(4))
                .job(aJob().user("gone"))
                .job(aJob().submit(Log.START - 7200).cpus(99))
                .job(aJob().cpus(2).submit(JULY))
                .job(aJob().user("new").submit(JULY))
                .job(aJob().submit(JULY + 31 * 86_400));
        Reply waste = log.json("waste", "--period", "2026-07", "--compare");

        assertThat(number(waste.only("user", "ann"), "previous_cpu_efficiency")).isEqualTo(0.25);
        assertThat(waste.column("presence")).containsExactly("both", "new", "vanished");
        assertThat(log.text("waste", "--period", "2026-07", "--compare").out()).contains("+25.0 (better)", "vanished");
        assertThat(log.json("summary", "--period", "2026-07", "--compare").total("previous_cpu_efficiency"))
                .isEqualTo(0.4);
        assertThat(log.json("waste", "--period", "2026-05", "--compare").warnings())
                .contains("thin-comparison");
        assertThat(log.text("waste", "--by", "month").out()).containsSubsequence(" 2026-05 ", " 2026-06 ", " 2026-07 ");
        log.text("waste", "--compare").isRefusal(2, "--period");
    }

    @Test
    void costsGoByThePartitionsPricesAndAreUnknownWithoutAny() throws IOException {
        String settings = Files.writeString(
                        directory.resolve("site.yaml"),
                        "prices: {currency: GBP, core_hour: 0.5, gib_hour: 0.25}\npartitions: {cpu: {}, big: {prices: {core_hour: 2}}}")
                .toString();
        Log log = new Log().job(aJob().cpus(4)).job(aJob().cpus(4).partition("big"));
        Reply report = log.json("--config", settings);

        assertThat(report.column("cost")).containsExactly("4", "10");
        assertThat(report.column("wasted_cost")).containsExactly("3.25", "7.75");
        assertThat(log.text("waste", "--config", settings).out())
                .contains("Cost 14.00 GBP, of which 11.00 GBP went unused.");
        assertThat(new Log().jobs(30).text("advise", "--config", settings).out())
                .containsPattern("would have saved .* \\([\\d.]+ GBP\\)");
        assertThat(log.json("waste").column("cost")).containsExactly("null");
    }
}
