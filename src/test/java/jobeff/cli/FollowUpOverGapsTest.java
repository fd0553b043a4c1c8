package jobeff.cli;

import static jobeff.cli.MadeUpJob.aJob;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Ann was mailed about week 0, in which she kept 4 of 32 cores busy for five runs. Someone else runs a job every hour. */
class FollowUpOverGapsTest {
    private static final long DAY = 86_400;
    private static final MadeUpJob ANNS =
            aJob().user("ann").cpus(32).busyCpus(4).seconds(36_000);

    @TempDir
    Path directory;

    private Jobeff site;
    private int nextId = 1000;

    @BeforeEach
    void writeSettingsAndLedger() throws IOException {
        Files.writeString(directory.resolve("ledger"), """
                {"jobeff_ledger":1}
                {"user":"ann","time":"2026-06-08T00:00:00Z","since":"2026-06-01T00:00:00Z","until":"2026-06-08T00:00:00Z",\
                "rules":{"low-cpu-efficiency":{"bad":1400.0,"whole":1600.0,"amount":1400.0,"runs":5,"hours":50.0}}}
                {"fate":"SENT"}
                """);
        Path settings = Files.writeString(directory.resolve("site.yaml"), "notify: {ledger: ledger}");
        site = new Jobeff().variable("JOBEFF_CONFIG", settings).at("2026-06-29T00:00:00Z");
    }

    /** A file of those days, with one of {@code anns} on each of the first. */
    private String days(int from, int to, MadeUpJob... anns) throws IOException {
        Log log = new Log();
        for (long start = from * DAY; start < to * DAY; start += 3600) {
            log.job(aJob().id("" + nextId++).user("zed").seconds(600).submit(Log.START + start));
        }
        for (int day = 0; day < anns.length; day++) {
            log.job(anns[day].id("" + nextId++).submit(Log.START + (from + day) * DAY));
        }
        return Files.writeString(directory.resolve("from-" + from + ".txt"), log.toString())
                .toString();
    }

    private String mailedWeek() throws IOException {
        return days(0, 7, ANNS, ANNS, ANNS, ANNS, ANNS);
    }

    private String outcome(List<String> options, String... files) {
        List<String> words = new ArrayList<>(List.of("notify", "--follow-up", "--format", "json"));
        words.addAll(options);
        for (String file : files) {
            words.addAll(List.of("--custom-logs", file));
        }
        return site.run(words.toArray(String[]::new))
                .only("user", "ann")
                .path("outcome")
                .asText();
    }

    private String outcome(String... files) {
        return outcome(List.of(), files);
    }

    @Test
    void noRunsIsSaidOnlyWhereNoTimeSinceTheMailIsMissing() throws IOException {
        String mailed = mailedWeek();
        String last = days(14, 21);

        assertThat(outcome(mailed, days(7, 14), last)).isEqualTo("no runs");
        assertThat(outcome(mailed, last)).isEqualTo("no data");
        assertThat(outcome(mailed)).isEqualTo("no data");
        assertThat(outcome(List.of("--since", "2026-06-15"), mailed, days(7, 14, ANNS), last))
                .isEqualTo("no data");
    }

    @Test
    void otherWorkIsSaidOnlyWhereNoTimeSinceTheMailIsMissing() throws IOException {
        String mailed = mailedWeek();
        String last = days(14, 21, ANNS.name("other"));

        assertThat(outcome(mailed, days(7, 14), last)).isEqualTo("other work");
        assertThat(outcome(mailed, last)).isEqualTo("no data");
    }

    @Test
    void withoutTheMailedWeekNoSavingIsClaimedAndThePageSaysWhatIsMissing() throws IOException {
        String[] words = {
            "notify",
            "--follow-up",
            "--custom-logs",
            days(7, 14, ANNS.name("other").busyCpus(30))
        };

        assertThat(site.run(Jobeff.with(words, "--format", "json"))
                        .only("user", "ann")
                        .path("saved")
                        .isNull())
                .isTrue();
        assertThat(site.run(Jobeff.with(words, "--format", "table")).printed().replaceAll("\\s+", " "))
                .contains("lacks the period that the mail was about", "The input ends on 2026-06-14");
    }

    @Test
    void aPartOfTheMailedWeekDoesNotStandForAllOfIt() throws IOException {
        // The week wasted 87.5% in all. Its one run that the input has wasted 75%, and the later one 87.5% again.
        assertThat(outcome(days(6, 7, ANNS.busyCpus(8)), days(7, 14, ANNS))).isEqualTo("unchanged");
    }
}
