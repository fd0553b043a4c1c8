package jobeff.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What is said of a log of which some days were left out, in each way that people cut one. */
class CutLogsTest {
    private static final long HOUR = 3600;
    private static final long MAY = Instant.parse("2026-05-01T00:00:00Z").getEpochSecond();

    /** One job of one CPU is submitted and starts in each hour of May. That of each midnight runs for five days, the others for 30 minutes. */
    private static final List<Job> JOBS = IntStream.range(0, 31 * 24)
            .mapToObj(hour -> new Job(hour + 1, MAY + hour * HOUR, hour % 24 == 0 ? 120 * HOUR : HOUR / 2))
            .toList();

    @TempDir
    Path directory;

    private record Job(long id, long start, long seconds) {
        long end() {
            return start + seconds;
        }
    }

    private static long may(int day) {
        return MAY + (day - 1) * 24 * HOUR;
    }

    private String file(String name, List<Job> jobs) throws IOException {
        String rows = jobs.stream()
                .map(job -> job.id + (job.id % 2 == 0 ? "|ann" : "|bob") + "|COMPLETED|" + job.start + "|" + job.start
                        + "|" + job.end() + "|" + job.seconds + "|1|00:10:00\n")
                .collect(Collectors.joining("", "JobID|User|State|Submit|Start|End|ElapsedRaw|NCPUS|TotalCPU\n", ""));
        return Files.writeString(directory.resolve(name), rows).toString();
    }

    private String cut(String name, Predicate<Job> kept) throws IOException {
        return file(name, JOBS.stream().filter(kept).toList());
    }

    /** As sacct gives a period once all of its jobs have ended. */
    private String sacct(int firstDay, int dayAfter) throws IOException {
        return cut("sacct" + firstDay, job -> job.end() >= may(firstDay) && job.start < may(dayAfter));
    }

    private static Reply ask(String words) {
        return new Jobeff().at("2026-07-01T00:00:00Z").run((words + " --timezone UTC").split(" "));
    }

    private String history(String... logs) {
        String history = directory.resolve("history").toString();
        for (String log : logs) {
            ask("sync --history " + history + " --custom-logs " + log).printed();
        }
        return history;
    }

    @Test
    void jobsThatOutlastSacctsPeriodDoNotCoverTheDaysAfterIt() throws IOException {
        String history = history(sacct(1, 11), sacct(18, 28));

        assertThat(ask("sync --check --history " + history).out())
                .contains("Missing: 2026-05-10T23:00:01Z to 2026-05-18T00:00:00Z");
        assertThat(ask("waste --period 2026-05-12 --format json --history " + history)
                        .warnings())
                .contains("not-covered");
    }

    @Test
    void oneUsersFileCoversNoOneElse() throws IOException {
        String history = history(sacct(1, 11), cut("ann", job -> job.start >= may(11) && job.id % 2 == 0));
        String question = "waste --period 2026-05-20 --format json --history " + history;

        assertThat(ask(question).warnings()).contains("not-covered");
        assertThat(ask(question + " --user ann").warnings()).doesNotContain("not-covered");
    }

    @Test
    void sacctsPeriodsJoinWithoutAGap() throws IOException {
        String history = history(sacct(11, 18), sacct(1, 11), sacct(18, 28));

        assertThat(ask("sync --check --history " + history).out()).doesNotContain("Missing");
    }

    /** Five long jobs run at any time, and 23 short ones in a day. */
    @Test
    void sacctsPeriodHasItsWholeUseAndTheDaysAfterItNone() throws IOException {
        Reply usage = ask("usage --since 2026-05-09 --until 2026-05-13 --format json --custom-logs " + sacct(1, 11));

        assertThat(usage.only("day", "2026-05-09").path("held_core_seconds").asLong())
                .isEqualTo(5 * 24 * HOUR + 23 * HOUR / 2);
        assertThat(usage.only("day", "2026-05-12").path("held_core_seconds").isNull())
                .isTrue();
        assertThat(usage.warnings()).doesNotContain("unseen-running-jobs");
    }

    @Test
    void withNoWindowUseIsOfTheDaysThatSacctWasAskedFor() throws IOException {
        String log = sacct(8, 28);

        for (String input : List.of("--custom-logs " + log, "--history " + history(log))) {
            Reply usage = ask("usage --format json " + input);
            assertThat(usage.column("day")).hasSize(20).startsWith("2026-05-08").endsWith("2026-05-27");
            assertThat(usage.total("held_core_seconds")).isCloseTo(20.0 * (5 * 24 * HOUR + 23 * HOUR / 2), within(1.0));
            assertThat(usage.warnings()).doesNotContain("not-covered");
        }
    }

    @Test
    void aGapIsUnknownAlthoughALongJobSpansAllThatIsAsked() throws IOException {
        String history = history(sacct(1, 11), sacct(18, 28));

        assertThat(ask("usage --since 2026-05-16 --until 2026-05-18 --format json --history " + history)
                        .rows())
                .hasSize(2)
                .allMatch(day -> day.path("held_core_seconds").isNull());
    }

    @Test
    void theLastDaysOfALogThatIsCutByEndsAreALowerBound() throws IOException {
        String log = cut("ends", job -> job.end() < may(21));

        assertThat(ask("usage --period 2026-05-20 --format json --custom-logs " + log)
                        .warnings())
                .contains("unseen-running-jobs");
        assertThat(ask("usage --period 2026-05-10 --format json --custom-logs " + log)
                        .warnings())
                .doesNotContain("unseen-running-jobs");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aLongPauseIsNoGapIfTheIdsRunOnAcrossIt(boolean runOn) throws IOException {
        List<Job> jobs = JOBS.stream()
                .filter(job -> job.start < may(8) || job.start >= may(20))
                .map(job -> runOn && job.start >= may(20) ? new Job(job.id - 12 * 24, job.start, job.seconds) : job)
                .toList();

        Reply usage =
                ask("usage --since 2026-05-13 --until 2026-05-19 --format json --custom-logs " + file("log", jobs));

        assertThat(usage.warnings().contains("not-covered")).isEqualTo(!runOn);
    }

    /** The second file begins ten days after the first one's last submission. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aFileThatWasLeftOutIsNamedUnlessTheIdsRunOn(boolean runOn) throws IOException {
        List<Job> later = JOBS.stream()
                .filter(job -> job.start >= may(21))
                .map(job -> runOn ? new Job(job.id - 10 * 24, job.start, job.seconds) : job)
                .toList();
        String files = " --format json --custom-logs " + sacct(1, 11) + " --custom-logs " + file("later", later);

        for (String question : List.of("waste --period 2026-05", "report --user ann --period 2026-05-17")) {
            assertThat(ask(question + files).warnings().contains("not-covered")).isEqualTo(!runOn);
        }
        assertThat(ask("waste --period 2026-05-03" + files).warnings()).doesNotContain("not-covered");
    }

    /** The week of 11 to 17 May lacks its last five days. */
    @ParameterizedTest
    @ValueSource(strings = {"waste --period 2026-W20", "waste --period 2026-W21", "summary --period 2026-W21"})
    void aPeriodWithAGapIsComparedWithNoOther(String question) throws IOException {
        String log = cut("log", job -> job.end() < may(13) || (job.end() >= may(18) && job.end() < may(29)));

        for (String input : List.of(" --custom-logs " + log, " --history " + history(log))) {
            Reply reply = ask(question + " --compare --format json" + input);
            assertThat(reply.json()
                            .path("totals")
                            .path("previous_cpu_efficiency")
                            .isNull())
                    .isTrue();
            assertThat(reply.err()).contains("not compared, since the input does not cover 2026-05-1");
            assertThat(ask(question + " --compare" + input).out()).doesNotContain("better", "worse");
        }
        assertThat(ask(question + " --compare --custom-logs " + file("whole", JOBS))
                        .out())
                .contains("In the period before");
    }
}
