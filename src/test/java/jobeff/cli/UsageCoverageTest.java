package jobeff.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static jobeff.cli.Reply.number;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import jobeff.source.slurm.text.SacctText;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Use, capacity and budgets where the input lacks days, clusters or running jobs. */
class UsageCoverageTest {
    private static final String HEADER = "JobID|Cluster|User|Account|State|Start|End|ElapsedRaw|NCPUS|TotalCPU\n";
    private static final String NOW = "2026-07-01T00:00:00Z";
    private static final String RUNNING = "9|a|bob|lab|RUNNING|2026-06-30T00:00:00|Unknown|86400|100|00:00:00\n";

    @TempDir
    Path directory;

    /** One run after another, each of 50 CPUs for ten minutes: 1,200 core-hours a day. */
    private static String busy(String cluster, String firstDay, int days) {
        long first = Instant.parse(firstDay + "T00:00:00Z").getEpochSecond();
        return IntStream.range(0, days * 144)
                .mapToObj(index -> first + index * 600L)
                .map(start -> start / 600 + "|" + cluster + "|ann|lab|COMPLETED|" + start + "|" + (start + 600)
                        + "|600|50|00:10:00\n")
                .collect(Collectors.joining());
    }

    private String file(String name, String text) throws IOException {
        return Files.writeString(directory.resolve(name), text).toString();
    }

    private String history(String log) {
        String history = directory.resolve("history").toString();
        assertThat(new Jobeff()
                        .at(NOW)
                        .run("sync", "--history", history, "--custom-logs", log)
                        .status())
                .isZero();
        return history;
    }

    private Reply ask(String settings, String words, String... more) throws IOException {
        String[] question = Jobeff.with(words.split(" "), more);
        return new Jobeff()
                .at(NOW)
                .run(Jobeff.with(question, "--timezone", "UTC", "--config", file("site.yaml", settings)));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void monthsWithNoDataAreUnknownAndEveryGapIsNamed(boolean stored) throws IOException {
        Files.createDirectory(directory.resolve("logs"));
        file("logs/february", HEADER + busy("a", "2026-02-01", 7));
        // The long run reaches back into April, of which nothing else is known.
        file(
                "logs/may",
                HEADER + busy("a", "2026-05-01", 31)
                        + "7|a|ann|lab|COMPLETED|2026-04-20T00:00:00|2026-05-02T00:00:00|1036800|31|00:10:00\n");
        String logs = directory.resolve("logs").toString();
        String[] input = {stored ? "--history" : "--custom-logs", stored ? history(logs) : logs};
        String settings = "capacity: {cpus: 100}";

        Reply reply = ask(settings, "usage --period 2026 --format json", input);
        assertThat(reply.rows().stream().map(row -> row.path("utilization").asDouble(-1)))
                .containsExactly(-1.0, 0.5, -1.0, -1.0, 0.51, -1.0, -1.0);
        assertThat(reply.only("month", "2026-04").path("held_core_seconds").isNull())
                .isTrue();
        assertThat(number(reply.only("month", "2026-02"), "covered_share")).isEqualTo(0.25);
        assertThat(reply.total("capacity_core_seconds")).isEqualTo(100 * 38 * 86_400);
        assertThat(reply.total("held_core_seconds")).isEqualTo((50 * 38 + 31) * 86_400);
        assertThat(ask(settings, "usage --period 2026", input).out().replaceAll("\\s+", " "))
                .contains("2026-01-01 to 2026-02-01, 2026-02-08 to 2026-05-01, 2026-06-01 to 2026-07-01");
        assertThat(ask(settings, "usage --period 2026 --format prometheus", input)
                        .out()
                        .lines()
                        .filter(line -> line.contains("2026-03")))
                .singleElement()
                .asString()
                .contains("covered_share");
    }

    @Test
    void aDayOutsideTheFileIsUnknown() throws IOException {
        String log = file("log", HEADER + busy("a", "2026-05-01", 2));
        assertThat(ask("capacity: {cpus: 100}", "usage --period 2026-05-03 --custom-logs", log)
                        .out())
                .endsWith("The input has no data from 2026-05-03 to 2026-05-04.\n");
    }

    @Test
    void anIdleClusterCountsAndOneClusterIsNotSetAgainstAll() throws IOException {
        String log = file("log", HEADER + busy("a", "2026-05-01", 12) + busy("b", "2026-05-01", 1));
        String question = "usage --period 2026-05-10 --format json";
        for (String[] input : List.of(new String[] {"--custom-logs", log}, new String[] {"--history", history(log)})) {
            String each = "clusters: {a: {capacity: {cpus: 100}}, b: {capacity: {cpus: 100}}}";
            assertThat(ask(each, question, input).total("utilization")).isEqualTo(0.25);
            assertThat(ask(each, question + " -M A", input).total("utilization"))
                    .isEqualTo(0.5);
            String together = "capacity: {cpus: 200}";
            assertThat(ask(together, question + " -M a,b", input).total("utilization"))
                    .isEqualTo(0.25);
            for (String one : List.of(" -M a", " --by cluster")) {
                assertThat(ask(together, question + one, input)
                                .rows()
                                .get(0)
                                .path("utilization")
                                .isNull())
                        .isTrue();
            }
        }
    }

    private static String budget(int coreHours) {
        return "budgets: {lab: {core_hours: " + coreHours + ", since: 2026-06-21, until: 2026-07-11, owner: ann}}";
    }

    /** Ten of the budget's twenty days are over, in which finished runs held 12,000 core-hours, and a running one 2,400. */
    @Test
    void aBudgetIsNeverOkWithoutTheRunningJobs() throws IOException {
        String finished = HEADER + busy("a", "2026-06-20", 11);
        String log = file("log", finished + RUNNING);
        String history = history(log);
        assertThat(ask(budget(14_000), "usage --check --custom-logs", log).status())
                .isEqualTo(2);
        assertThat(ask(budget(30_000), "usage --check --custom-logs", log).status())
                .isZero();
        assertThat(ask(budget(30_000), "usage --check --custom-logs", file("finished", finished))
                        .status())
                .isEqualTo(3);

        Reply unknown = ask(budget(14_000), "usage --check --history", history);
        assertThat(unknown.status()).isEqualTo(3);
        assertThat(unknown.out()).startsWith("JOBEFF UNKNOWN - ").contains("no running jobs");
        assertThat(ask(budget(30_000), "usage --budgets --format prometheus --history", history)
                        .out())
                .contains("period_share")
                .doesNotContain("used");
        assertThat(ask(budget(30_000), "notify --budgets --history", history).out())
                .contains("cannot show");
        assertThat(ask(budget(10_000), "usage --check --history", history).out())
                .startsWith("JOBEFF CRITICAL - lab has used at least 120");
    }

    @Test
    void aGapMakesUnknownOnlyTheBudgetsThatItTouchesAndThatAreNotSpent() throws IOException {
        String budgets = """
            budgets:
              lab: {core_hours: 100, since: 2026-06-01, until: 2027-01-01}
              old: {core_hours: 100, since: 2026-06-01, until: 2027-01-01}
              new: {core_hours: 100, since: 2026-06-29, until: 2027-01-01}
            """;
        Reply reply = ask(
                budgets,
                "usage --budgets --format json --custom-logs",
                file("log", HEADER + busy("a", "2026-06-28", 3) + RUNNING));
        assertThat(List.of("lab", "old", "new").stream()
                        .map(account ->
                                reply.only("account", account).path("status").asText()))
                .containsExactly("CRITICAL", "UNKNOWN", "OK");
    }

    @Test
    void theOwnerOfASpentBudgetIsToldAlthoughAnotherIsUnknown() throws IOException {
        Files.writeString(directory.resolve("sendmail"), "#!/bin/bash\n/bin/cat >>\"$0.$5\"\n")
                .toFile()
                .setExecutable(true);
        String settings = file("site.yaml", """
            budgets:
              lab: {core_hours: 100, since: 2026-06-29, until: 2027-01-01, owner: ann}
              other: {core_hours: 100, since: 2026-06-29, until: 2027-01-01, owner: bob}
            notify: {from: help@example.org, domain: example.org, ledger: ledger}
            """);
        String history = history(file("log", HEADER + busy("a", "2026-06-28", 3)));
        Reply reply = new Jobeff()
                .variable("PATH", directory)
                .at(NOW)
                .run("notify", "--budgets", "--send", "--timezone", "UTC", "--history", history, "--config", settings);
        assertThat(reply.status()).isOne();
        assertThat(reply.err()).contains("the use of other is unknown");
        assertThat(directory.resolve("sendmail.ann@example.org")).content().contains("is spent", "at least");
        assertThat(directory.resolve("sendmail.bob@example.org")).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--user ann",
                "--partition cpu",
                "--qos high",
                "-M a",
                "--jobs 9",
                "--state FAILED",
                "--name x",
                "--node n1",
                "--min-elapsed 5m",
                "--sacct-arg=--wckeys=x"
            })
    void aFilterThatNarrowsABudgetIsRefused(String filter) throws IOException {
        String log = file("log", HEADER + RUNNING);
        for (String command : List.of("usage", "notify")) {
            ask(budget(10), command + " --budgets " + filter + " --custom-logs", log)
                    .isRefusal(2, "cannot be narrowed");
        }
    }

    private void command(String name, String output) throws IOException {
        Files.writeString(directory.resolve(name), "#!/bin/bash\n/bin/cat <<'END'\n" + output + "END\n", UTF_8)
                .toFile()
                .setExecutable(true);
    }

    /** As Slurm 22.05 answers for nodes of 16 CPUs with CoreSpecCount=2, and one of 1024. */
    @Test
    void aNodeCountsOnceAndWithoutItsReservedCores() throws IOException {
        command("sacct", "JobID" + SacctText.DELIMITER + "State" + SacctText.DELIMITER + "\n");
        command("sinfo", """
            g1 gpu 0/1024/0/1024 16000 gpu:a100:2,gpu:t4:2
            n1 both 0/16/0/16 32000 (null)
            n1 cpu 0/16/0/16 32000 (null)
            n2 cpu 0/16/0/16 32000 (null)
            """);
        command("scontrol", """
            NodeName=n1 CPUEfctv=14 CPUTot=16 CoreSpecCount=2 CfgTRES=cpu=14,mem=32000M,billing=21 AllocTRES=
            NodeName=n2 CPUEfctv=14 CPUTot=16 CoreSpecCount=2 CfgTRES=cpu=14,mem=32000M,billing=21 AllocTRES=
            """);
        String[] question = {"usage", "--period", "2026-06-01", "--timezone", "UTC", "--format", "json"};
        Jobeff live = new Jobeff().variable("PATH", directory).at(NOW);
        assertThat(live.run(question).total("capacity_core_seconds")).isEqualTo((1024 + 14 + 14) * 86_400);
        assertThat(live.run(Jobeff.with(question, "--partition", "cpu,both")).total("capacity_core_seconds"))
                .isEqualTo((14 + 14) * 86_400);
    }

    @Test
    void aHistoryCountsARunningJobOnceWhateverTheOrderOfImports() throws IOException {
        String finished = HEADER + busy("a", "2026-06-29", 2);
        String early = file("early", finished + RUNNING);
        String late = file(
                "late",
                finished + busy("a", "2026-07-01", 1)
                        + "9|a|bob|lab|COMPLETED|2026-06-30T00:00:00|2026-07-01T06:00:00|108000|100|00:00:00\n");
        String history = directory.resolve("history").toString();
        for (String log : List.of(early, early, late, early)) {
            new Jobeff()
                    .at("2026-07-03T00:00:00Z")
                    .run("sync", "--history", history, "--timezone", "UTC", "--custom-logs", log);
            String question = "usage --period 2026-06-30 --format json --history " + history;
            assertThat(ask("{}", question).total("held_core_seconds")).isEqualTo(150 * 86_400);
            assertThat(ask("{}", question + " --user ann").total("held_core_seconds"))
                    .isEqualTo(50 * 86_400);
        }
    }

    /** The lab's only run is in June. Another account's run in January shows that nothing was purged. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anAccountsLateStartIsToldFromAPurge(boolean purged) throws IOException {
        Files.writeString(directory.resolve("sacct"), """
            #!/bin/bash
            printf '%s\\037' JobID User Account State Start End NCPUS; echo
            printf '%s\\037' 2 ann lab COMPLETED 1782000000 1782003600 1; echo
            [[ $* == *--accounts* || -e $0.purged ]] || { printf '%s\\037' 1 bob other COMPLETED 1767300000 1767303600 1; echo; }
            """).toFile().setExecutable(true);
        if (purged) {
            file("sacct.purged", "");
        }
        String settings = file("site.yaml", "budgets: {lab: {core_hours: 9600, since: 2026-01-01, until: 2027-01-01}}");
        Reply reply = new Jobeff()
                .variable("PATH", directory)
                .at(NOW)
                .run("usage", "--check", "--account", "lab", "--timezone", "UTC", "--config", settings);
        assertThat(reply.out()).startsWith(purged ? "JOBEFF UNKNOWN" : "JOBEFF OK");
    }

    @Test
    void theRunsOfADamagedImportCoverNothingUntilTheyAreImportedAgain() throws IOException {
        String june = HEADER + busy("a", "2026-06-01", 3);
        String history = directory.resolve("history").toString();
        ask(
                "{}",
                "sync --history",
                history,
                "--custom-logs",
                file("bad", june + "sacct: error: slurmdbd: Connection refused\n"));
        Reply reply = ask("capacity: {cpus: 100}", "usage --format json --history", history);
        assertThat(reply.warnings()).contains("not-covered");
        assertThat(reply.rows())
                .isNotEmpty()
                .noneMatch(row -> row.path("utilization").isNumber());

        history(file("later", HEADER + busy("a", "2026-06-20", 1)));
        Reply check = ask("{}", "sync --check --history", history);
        assertThat(check.status()).isOne();
        String mend = "--since 2026-06-01T00:10:00Z --until 2026-06-04T00:00:01Z";
        assertThat(check.out()).contains(mend);
        ask("{}", "sync " + mend, "--history", history, "--custom-logs", file("good", june));
        assertThat(ask("{}", "sync --check --history", history).out()).doesNotContain("Not covered");
    }

    @Test
    void aShortPauseBetweenSyncsIsNoGap() throws IOException {
        history(file("second", HEADER + busy("a", "2026-06-02", 1)));
        history(file("first", HEADER + busy("a", "2026-06-01", 1)));
        String history = history(file("third", HEADER + busy("a", "2026-06-03", 1)));
        Reply check = ask("{}", "sync --check --history", history);
        assertThat(check.out()).contains("Covered: 2026-06-01T00:10:00Z to 2026-06-04T00:00:01Z.");
        assertThat(check.status()).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"1 2", "2 1"})
    void coverageMovesWithRunsThatAreImportedInAnotherZone(String days) throws IOException {
        String history = directory.resolve("history").toString();
        for (String zone : List.of("America/New_York", "Europe/Stockholm")) {
            for (String day : days.split(" ", -1)) {
                String log = IntStream.range(10, 24)
                        .mapToObj(hour -> day + hour + "|a|ann|lab|COMPLETED|2026-06-0" + day + "T" + hour
                                + ":00:00|2026-06-0" + day + "T" + hour + ":10:00|600|1|00:10:00\n")
                        .collect(Collectors.joining());
                new Jobeff()
                        .at(NOW)
                        .run(
                                "sync",
                                "--history",
                                history,
                                "--timezone",
                                zone,
                                "--custom-logs",
                                file("log", HEADER + log));
            }
        }
        assertThat(ask("{}", "sync --check --history", history)
                        .out()
                        .lines()
                        .filter(line -> line.startsWith("Covered")))
                .containsExactly(
                        "Covered: 2026-06-01T08:10:00Z to 2026-06-01T21:10:01Z.",
                        "Covered: 2026-06-02T08:10:00Z to 2026-06-02T21:10:01Z.");
    }

    @Test
    void daysWithNoJobAtAllInABusyFileAreUnknown() throws IOException {
        String joined = HEADER + busy("a", "2026-06-01", 2) + busy("a", "2026-06-05", 2);
        String question = "usage --since 2026-06-01 --until 2026-06-07 --format json --custom-logs";
        assertThat(ask("capacity: {cpus: 100}", question, file("joined", joined)).rows().stream()
                        .map(row -> row.path("utilization").asDouble(-1)))
                .containsExactly(0.5, 0.5, -1.0, -1.0, 0.5, 0.5);
        String across = "7|a|ann|lab|COMPLETED|2026-06-03T00:00:00|2026-06-05T00:00:00|172800|1|00:10:00\n";
        assertThat(ask("{}", question, file("whole", joined + across)).warnings())
                .doesNotContain("not-covered");
    }

    @Test
    void aWeekInWhichNoJobEndsIsUnknownEvenIfAJobRunsAcrossIt() throws IOException {
        String across = "7|a|ann|lab|COMPLETED|2026-06-02T00:00:00|2026-06-10T12:00:00|734400|1|00:10:00\n";
        String cut = HEADER + busy("a", "2026-06-01", 2) + busy("a", "2026-06-10", 2) + across;
        String question = "usage --since 2026-06-01 --until 2026-06-12 --format json --custom-logs";

        assertThat(ask("capacity: {cpus: 100}", question, file("cut", cut)).rows())
                .filteredOn(row -> row.path("utilization").isNull())
                .hasSize(7);
    }

    @Test
    void anImportThatCannotFillAGapSaysSo() throws IOException {
        String cut = file("cut", HEADER + busy("a", "2026-06-01", 2) + busy("a", "2026-06-10", 2));
        String question = "sync --since 2026-06-04 --until 2026-06-09 --history " + history(cut) + " --custom-logs";

        assertThat(ask("{}", question, cut).err()).contains("no job in the input ended in that period");
    }

    /** A job ends every eight hours, but none for two days in the first case, and for a week in the second. */
    @ParameterizedTest
    @CsvSource({"6, false", "21, true"})
    void aQuietLogHasAGapOnlyWhereItsPauseIsFarLongerThanUsual(int leftOut, boolean gap) throws IOException {
        long first = Instant.parse("2026-05-01T00:00:00Z").getEpochSecond();
        String log = IntStream.range(0, 90)
                .filter(index -> index < 40 || index >= 40 + leftOut)
                .mapToObj(index -> first + index * 8 * 3600L)
                .map(start ->
                        start / 600 + "|a|ann|lab|COMPLETED|" + start + "|" + (start + 600) + "|600|50|00:10:00\n")
                .collect(Collectors.joining());

        Reply usage = ask("{}", "usage --format json --custom-logs", file("quiet", HEADER + log));

        assertThat(usage.warnings().contains("not-covered")).isEqualTo(gap);
    }

    @ParameterizedTest
    @ValueSource(strings = {"lab", "lba"})
    void aBudgetWhoseAccountHasNoRunGetsAWarning(String account) throws IOException {
        String settings = "budgets: {" + account + ": {core_hours: 900000, since: 2026-06-29, until: 2026-08-01}}";
        Reply reply = ask(
                settings, "usage --check --custom-logs", file("log", HEADER + busy("a", "2026-06-29", 2) + RUNNING));
        assertThat((reply.out() + reply.err()).contains("has a budget, but no run"))
                .isEqualTo(account.equals("lba"));
    }
}
