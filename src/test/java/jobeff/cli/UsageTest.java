package jobeff.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static jobeff.cli.MadeUpJob.aJob;
import static jobeff.cli.Reply.number;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Clipping, capacity, budgets and handouts, against arithmetic of the test's own. */
class UsageTest {
    private static final String HEADER = "JobID|User|Account|State|Submit|Start|End|ElapsedRaw|NCPUS|TotalCPU\n";
    private static final String BUDGET =
            "budgets: {lab: {core_hours: 1000, since: 2026-06-01, until: 2027-01-01, owner: ann}}\n";

    @TempDir
    Path directory;

    private String settings(String text) throws IOException {
        return Files.writeString(directory.resolve("site.yaml"), text).toString();
    }

    private static List<Double> hours(Reply reply, String key) {
        return reply.rows().stream()
                .map(row -> Math.round(number(row, key) / 36) / 100.0)
                .toList();
    }

    @Test
    void aDayOnWhichTheClockChangesHasItsOwnLength() throws IOException {
        Reply reply = Jobeff.report(
                HEADER
                        + "1|ann|lab|COMPLETED|2026-03-28T12:00:00|2026-03-28T12:00:00|2026-03-30T12:00:00|169200|2|1-23:00:00\n",
                "usage",
                "--timezone",
                "Europe/Berlin",
                "--since",
                "2026-03-28",
                "--until",
                "2026-03-30",
                "--config",
                settings("capacity: {cpus: 4, from: {2026-03-29: {cpus: 8}}}"));
        assertThat(hours(reply, "held_core_seconds")).containsExactly(24.0, 46.0);
        assertThat(hours(reply, "busy_core_seconds")).containsExactly(12.0, 23.0);
        assertThat(hours(reply, "capacity_core_seconds")).containsExactly(96.0, 184.0);
        assertThat(reply.total("utilization")).isEqualTo(0.25);
    }

    @Test
    void requeuedSuspendedAndRunningJobsCountForWhatTheyHeld() {
        Reply reply = Jobeff.report(
                HEADER
                        + "1|ann|lab|REQUEUED|2026-06-01T01:00:00|2026-06-01T01:00:00|2026-06-01T02:00:00|3600|1|00:10:00\n"
                        + "1|ann|lab|COMPLETED|2026-06-01T02:00:00|2026-06-02T01:00:00|2026-06-02T03:00:00|7200|1|00:10:00\n"
                        + "2|bob|lab|COMPLETED|2026-06-01T20:00:00|2026-06-01T20:00:00|2026-06-02T04:00:00|14400|10|00:10:00\n"
                        + "3|cat|lab|RUNNING|2026-06-02T22:00:00|2026-06-02T22:00:00|Unknown|18000|100|00:00:00\n",
                "usage",
                "--timezone",
                "UTC",
                "--since",
                "2026-06-01",
                "--until",
                "2026-06-03");
        assertThat(hours(reply, "held_core_seconds")).containsExactly(1.0 + 20, 2.0 + 20 + 200);
        assertThat(hours(reply, "unmeasured_core_seconds")).containsExactly(0.0, 200.0);
        assertThat(reply.rows().get(0).path("utilization").isNull()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"day", "user", "week,cpus", "time-limit,month"})
    void groupsAddUpToTheOverlapOfEachRunWithTheWindowFromAFileOrAHistory(String by) {
        Random random = new Random(1);
        Log log = new Log();
        double expected = 0;
        for (int job = 0; job < 200; job++) {
            long start = Log.START + random.nextInt(30 * 86_400);
            int seconds = 1 + random.nextInt(5 * 86_400);
            int cpus = 1 + random.nextInt(40);
            log.job(aJob().user("u" + job % 4)
                    .submit(start)
                    .seconds(seconds)
                    .cpus(cpus)
                    .limitMinutes(7200 + job * 100));
            expected += cpus
                    * Math.max(
                            0,
                            Math.min(start + seconds, Log.START + 20 * 86_400)
                                    - Math.max(start, Log.START + 10 * 86_400));
        }
        String history = directory.resolve("history").toString();
        log.text("sync", "--history", history);
        String[] question = {
            "usage",
            "--by",
            by,
            "--timezone",
            "UTC",
            "--since",
            "2026-06-11",
            "--until",
            "2026-06-21",
            "--format",
            "json"
        };
        for (Reply reply : List.of(log.text(question), new Jobeff().run(Jobeff.with(question, "--history", history)))) {
            assertThat(reply.rows().stream()
                            .mapToDouble(row -> number(row, "held_core_seconds"))
                            .sum())
                    .isCloseTo(expected, org.assertj.core.api.Assertions.within(0.1));
        }
    }

    @Test
    void bandsComeInTheirNaturalOrder() {
        assertThat(new Log()
                        .job(aJob().cpus(100))
                        .job(aJob().cpus(4))
                        .job(aJob().cpus(12))
                        .json("waste", "--by", "cpus")
                        .column("cpus"))
                .containsExactly("3-4", "9-16", "65-128");
    }

    @Test
    void useAboveCapacityNamesTheLikelyCause() throws IOException {
        assertThat(new Log()
                        .jobs(3, aJob().cpus(64))
                        .text("usage", "--config", settings("capacity: {cpus: 2}"))
                        .err())
                .contains("threads");
    }

    /** 24 core-hours on each of 30 days leave 280 of the 1000, for 11.7 more days. */
    private static Log month() {
        return new Log().jobs(30 * 12, aJob().cpus(2));
    }

    @Test
    void aBudgetRunsOutAtTheRecentRateAndLaterWithTheAdvice() throws IOException {
        String[] question = {
            "usage", "--budgets", "--as-of", "2026-07-01", "--timezone", "UTC", "--config", settings(BUDGET)
        };
        JsonNode row = month().json(question).rows().get(0);
        assertThat(number(row, "used_share")).isEqualTo(0.72);
        assertThat(row.path("runs_out").asText()).isEqualTo("2026-07-12");
        // One CPU for a quarter longer holds 0.625 as much.
        assertThat(number(row, "days_gained_with_advice")).isEqualTo(7);
        Reply check = month().text(Jobeff.with(question, "--check"));
        assertThat(check.status()).isOne();
        assertThat(check.out()).startsWith("JOBEFF WARNING - lab has used 72");
        assertThat(month().text("usage", "--budgets", "--config", settings(BUDGET))
                        .err())
                .contains("does not cover");
    }

    @Test
    void anOwnerIsWarnedOnce() throws IOException {
        Files.writeString(directory.resolve("sendmail"), "#!/bin/bash\n/bin/cat >>\"$0.$5\"\n")
                .toFile()
                .setExecutable(true);
        String[] send = {
            "notify",
            "--budgets",
            "--send",
            "--timezone",
            "UTC",
            "--config",
            settings(BUDGET + "notify: {from: help@example.org, domain: example.org, ledger: ledger}")
        };
        for (int round = 0; round < 2; round++) {
            assertThat(new Jobeff()
                            .variable("PATH", directory)
                            .at("2026-07-01T00:00:00Z")
                            .reading(month().toString().getBytes(UTF_8), send))
                    .isEqualTo(new Reply(0, "", ""));
        }
        assertThat(Files.readString(directory.resolve("sendmail.ann@example.org")))
                .containsOnlyOnce("Subject: The budget of lab is running out");
        assertThat(month().text("notify", "--follow-up", "--config", send[6]).printed())
                .doesNotContain("budget");
    }

    @Test
    void staffAreToldOfADefaultAndOfWhatWouldFit() {
        Log log = new Log();
        IntStream.range(0, 8)
                .forEach(user ->
                        log.jobs(5, aJob().user("u" + user).limitMinutes(2880).memoryMib(2000 + user)));
        assertThat(log.text("summary", "--staff").out().replaceAll("\\s+", " "))
                .contains("8 of 8 users", "97.9% unused, and 01:00:00 would have fitted")
                .doesNotContain("memory request of");
    }

    @Test
    void aUsersPageIsPrivateAndHoldsNothingOfOthers() throws IOException {
        Log log = new Log()
                .jobs(5, aJob().user("annika").name("fold"))
                .jobs(5, aJob().user("bogdan").account("optics").name("raytrace"));
        assertThat(log.text("summary", "--split-by", "user", "--output", directory.toString())
                        .status())
                .isZero();
        Path page = directory.resolve("annika.html");
        assertThat(Files.readString(page)).contains("fold").doesNotContain("bogdan", "optics", "raytrace");
        assertThat(Files.getPosixFilePermissions(page)).hasSize(2);
        assertThat(log.text("summary", "--anonymise", "--format", "html", "--config", settings("institution: Tartu"))
                        .out())
                .contains("user-a")
                .doesNotContain("annika", "bogdan", "optics", "raytrace", "Tartu");
    }

    @Test
    void aSelectionThatMatchesNothingUsedNothingOfTheDemosWeek() {
        Reply usage = new Jobeff().run("usage", "--demo", "-r", "nosuch", "--strict");

        assertThat(usage.status()).isZero();
        assertThat(usage.out()).contains("Jobs held 0 core-hours");
        assertThat(usage.err()).contains("in the partition nosuch");
    }
}
