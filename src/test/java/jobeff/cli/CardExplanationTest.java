package jobeff.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static jobeff.cli.Jobeff.GIB;
import static jobeff.cli.MadeUpJob.aJob;
import static jobeff.cli.Reply.number;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CardExplanationTest {
    @TempDir
    Path directory;

    private static String row(String state, String exit, String more) {
        return "JobID|User|UID|State|ExitCode|Elapsed|Timelimit|ReqMem|NodeList|JobName|WorkDir|StdOut|StdErr\n"
                + "7|alice|5001|"
                + state + "|" + exit + "|00:10:00|01:00:00|2G|n4|fit|" + more + "\n";
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "OUT_OF_MEMORY; 0:125; ran out of memory after 00:10:00, with 2G to use. Ask for more.",
                "TIMEOUT; 0:0; reached its time limit of 01:00:00",
                "NODE_FAIL; 1:0; (it ran on n4). That is not the job's fault",
                "PREEMPTED; 0:0; was preempted",
                "CANCELLED by 5001; 0:0; by its owner, alice, after",
                "CANCELLED by 0; 0:0; by an administrator",
                "CANCELLED by 77; 0:0; by user 77",
                "FAILED; 0:11; a segmentation fault",
                "FAILED; 127:0; command not found",
                "FAILED; 137:0; ended by SIGKILL",
                "FAILED; 9:0; before Slurm 25.11, may be 137",
                "FAILED; 2:0; exited with code 2.",
                "COMPLETED; 0:0; completed after 00:10:00."
            })
    void theCardOpensWithWhatHappened(String state, String exit, String words) {
        assertThat(Jobeff.on(row(state, exit, "||"), "job", "7")
                        .out()
                        .lines()
                        .findFirst()
                        .orElseThrow())
                .contains(words);
    }

    @Test
    void aFailedJobShowsTheEndOfItsOutputToItsOwnerOnTheScreenAlone() throws IOException {
        Path output = Files.writeString(
                directory.resolve("slurm-7.out"), "early\n" + "progress\n".repeat(9000) + "secret \u001b[2J fault\n");
        String own = row("FAILED", "1:0", directory + "||");

        assertThat(Jobeff.on(own, "job", "7").out())
                .contains(output.toString(), "secret \\x1b[2J fault")
                .doesNotContain("early")
                .hasLineCount(
                        Jobeff.on(row("FAILED", "1:0", "||"), "job", "7").out().split("\n").length + 12);
        assertThat(Jobeff.on(own.replace("alice", "bob"), "job", "7").out())
                .contains(output.toString())
                .doesNotContain("secret");
        assertThat(Jobeff.on(own.replace("alice", "bob"), "job", output.toString())
                        .out())
                .contains("secret");
        assertThat(List.of("html", "markdown", "json"))
                .map(format -> Jobeff.on(own, "job", "7", "--format", format).printed())
                .noneMatch(page -> page.contains("secret"));
        assertThat(Jobeff.on(own.replace("FAILED", "COMPLETED"), "job", "7").printed())
                .doesNotContain("secret");
    }

    @Test
    void aRecordedPatternIsFilledInAndErrorsComeFirstAndOnlyAFileIsRead() throws IOException {
        Files.writeString(directory.resolve("fit-0007.log"), "output\n");
        Files.writeString(directory.resolve("alice.err"), "errors\n");

        assertThat(Jobeff.on(row("FAILED", "1:0", directory + "|%x-%4j.log|"), "job", "7")
                        .out())
                .contains("\n  output\n");
        assertThat(Jobeff.on(row("FAILED", "1:0", directory + "|%x-%4j.log|%u.err"), "job", "7")
                        .out())
                .contains("\n  errors\n");
        assertThat(Jobeff.on(row("FAILED", "1:0", "/|/dev/zero|"), "job", "7").out())
                .contains("Output of 7: /dev/zero");
    }

    @Test
    void anArraysCardOpensWithItsFailuresAndWhatIsStillUndone() {
        StringBuilder log = new StringBuilder(
                "JobID|User|JobName|State|ExitCode|Submit|Elapsed|Timelimit|NCPUS|ReqMem|TotalCPU|MaxRSS|NodeList|End|SubmitLine\n");
        BiConsumer<String, String> task = (id, end) -> {
            long submit = Log.START + 7200 * Long.parseLong(id.split("_")[0]);
            log.append(id + "|ann|fit|" + end.formatted(submit) + "|" + (submit + 3600) + "|sbatch fit.sh\n");
        };
        for (int index = 1; index <= 60; index++) {
            String ending = index <= 4 ? "FAILED|127:0" : index <= 6 ? "OUT_OF_MEMORY|0:125" : "COMPLETED|0:0";
            task.accept(
                    "5_" + index,
                    ending + "|%d|" + (index <= 4 ? "00:00:01" : "01:00:00") + "|02:00:00|1|1G|00:"
                            + (index <= 4 ? "00" : 9 + index % 50) + ":00|" + 15 * index + "M|n"
                            + (index <= 6 ? 1 : 2));
        }
        List.of("9_1", "9_2", "9_5", "3_6")
                .forEach(id -> task.accept(
                        id, (id.equals("9_2") ? "FAILED" : "COMPLETED") + "|0:0|%d|01:00:00|02:00:00|1|1G|||n2"));
        String card = Jobeff.on(log.toString(), "job", "5").out();

        assertThat(card)
                .startsWith("6 of the 60 tasks did not succeed.\nAll 6 failures were on n1, where no task succeeded")
                .contains(
                        "command not found) on n1: tasks 1-4\n",
                        "OUT_OF_MEMORY on n1: tasks 5-6\n",
                        "as array 9. Of the 6: 2 succeeded there, 1 failed there too, 3 left to do.",
                        "\nsbatch --array=2-4 --exclude=n1 fit.sh\n",
                        "\nsbatch --array=6 --mem=")
                .doesNotContain("much less CPU");
        assertThat(card.lines().count()).isLessThanOrEqualTo(44);
    }

    @Test
    void measuredEnergyAndTrafficAreShownWhereRecorded() {
        String log = "JobID|Elapsed|ConsumedEnergy|TRESUsageInTot|TRESUsageOutTot\n"
                + "1|01:00:00|7.20M||\n"
                + "1.batch|01:00:00|7.19M|fs/disk=3G|fs/disk=1G\n"
                + "1.0|01:00:00|7M|fs/disk=1G|fs/disk=1G\n"
                + "2|01:00:00|0||\n";

        assertThat(List.of("measured_energy_joules", "read_bytes", "written_bytes"))
                .map(key -> number(Jobeff.report(log).job("1"), key))
                .containsExactly(7.2e6, 4 * GIB, 2 * GIB);
        assertThat(Jobeff.report(log).job("2").get("measured_energy_joules").isNull())
                .isTrue();
        assertThat(Jobeff.on(log, "job", "1").out())
                .contains("Measured energy: 2.00 kWh for the whole of its nodes", "Read: 4.00 GiB");
    }

    @Test
    void lastIsTheCallersJobThatEndedLast() {
        Log log = new Log()
                .job(aJob().user("alice").seconds(90_000))
                .job(aJob().user("alice"))
                .job(aJob().user("bob").seconds(99_000))
                .job(aJob().user("alice").state("RUNNING").seconds(99_000));

        assertThat(log.text("last").out()).contains("Job ID: 100\n");
        new Log().job().text("last").isRefusal(1, "no job of alice");
    }

    @Test
    void aJobsOwnCardHasAdviceAndNeverFailsIt() {
        String running = new Log()
                .job(aJob().id("5_2").state("RUNNING").cpus(4))
                .job(aJob().id("5_3"))
                .toString();
        Reply own = new Jobeff()
                .variable("SLURM_JOB_ID", 8)
                .variable("SLURM_ARRAY_JOB_ID", 5)
                .variable("SLURM_ARRAY_TASK_ID", 2)
                .reading(running.getBytes(UTF_8), "job", "--self");

        assertThat(own.out()).contains("Job ID: 5_2", "#SBATCH --cpus-per-task=1");
        new Jobeff().run("job", "--self").isRefusal(0, "inside a Slurm job");
        new Jobeff().run("job", "5", "--watch", "--interval", "5s").isRefusal(2, "30s");
    }

    @Test
    void tablesNameFailuresRulesAndSamples() {
        Log log = new Log().job(aJob().name("nf-RNA:MAP_(liver)")).job(aJob().comment("rule_trim_wildcards_s1"));
        IntStream.range(0, 12)
                .forEach(task -> log.job(aJob().id("5_" + task).state(task < 5 ? "FAILED" : "COMPLETED")));

        assertThat(new Jobeff()
                        .terminal(140)
                        .reading(log.toString().getBytes(UTF_8))
                        .out())
                .contains("7 ok, 5 failed", "MAP (liver)", "trim (s1)");
        assertThat(new Jobeff().terminal(50).run("waste", "--demo").out())
                .contains("Columns left out to fit: waste_share")
                .doesNotContain("cpu_efficiency", "mem_efficiency");
        assertThat(log.json("--period", "2026-W23").rows()).hasSize(14);
        assertThat(new Log()
                        .job(aJob().state("OUT_OF_MEMORY").peakMib(1))
                        .text("job", "100")
                        .printed())
                .doesNotContain("≥<");
    }

    @Test
    void theQueueOfOneUserHasNoVerdictAndAnEmptySelectionIsNoEmptyQueue() {
        assertThat(new Jobeff().run("queue", "--demo", "-u", "bob").out())
                .contains("30 pending")
                .doesNotContain("Status", "dle");
        assertThat(new Jobeff().run("queue", "--demo", "-u", "nobody").out()).contains("no job in the queue fits");
        assertThat(new Jobeff().run("queue", "--demo").out()).containsPattern("alice +█ 1\n");
    }
}
