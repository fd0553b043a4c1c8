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
import jobeff.source.slurm.SlurmNet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The lines of {@code advise --retries}, and the records that a retry leaves. The runs use 1 of 8 GiB, and 1 of 4 hours. */
class SafetyNetTest {
    private static final Log RUNS = new Log().jobs(10);
    private static final String NET = "eval \"$(jobeff record --retry-mem 8G --retry-time 04:00:00)\"";
    private static final long MIB = 1 << 20;

    /** As Slurm 22.05 records an attempt with 100M and one minute, whose retry has 400M and five. */
    private static final String REQUEUED = """
        JobID|State|ExitCode|Submit|Start|End|Timelimit|ReqMem|AllocTRES
        1|REQUEUED|0:0|2026-06-01T05:00:00|2026-06-01T05:00:00|2026-06-01T05:00:50|00:05:00|400M|cpu=1,mem=100M,node=1
        1.batch|%s|2026-06-01T05:00:00|2026-06-01T05:00:00|2026-06-01T05:00:52|||cpu=1,mem=100M,node=1
        1|COMPLETED|0:0|2026-06-01T05:00:53|2026-06-01T05:03:00|2026-06-01T05:05:00|00:05:00|400M|cpu=1,mem=400M,node=1
        """;

    @TempDir
    Path directory;

    private String edited(String accounting, String script) throws IOException {
        Path file = Files.writeString(directory.resolve("work"), script);
        Jobeff.on(accounting, "advise", "--retries", "--script", file.toString(), "--write")
                .printed();
        return Files.readString(file);
    }

    @Test
    void theLinesComeWithTheOldRequestAndOneWarning() {
        String both = new Log()
                .jobs(10)
                .jobs(10, aJob().name("other"))
                .text("advise", "--retries")
                .out();

        assertThat(both)
                .contains("#SBATCH --requeue", "#SBATCH --open-mode=append", NET, "--retries --script")
                .containsOnlyOnce("cannot mislead it");
        assertThat(RUNS.text("advise").printed()).doesNotContain("--requeue", "--retry-mem", "cannot mislead it");
    }

    @Test
    void theNetBecomesTheFirstCommandAndIsAddedOnce() throws IOException {
        String once =
                edited(RUNS.toString(), "#!/bin/bash\n#SBATCH --mem=8G -t 240 --open-mode=truncate\n\nset -e\nsolve\n");

        assertThat(once)
                .endsWith(" --open-mode=append\n#SBATCH --requeue\n" + NET + "\n\nset -e\nsolve\n")
                .doesNotContain("--mem=8G");
        assertThat(edited(RUNS.toString(), once)).isEqualTo(once);
    }

    @Test
    void aSecondCutKeepsTheOriginalRequestAsTheWayBack() throws IOException {
        String script = edited(
                RUNS.toString(),
                "#!/bin/bash\n"
                        + "#SBATCH --mem=8G -t 240 --requeue --open-mode=append\n"
                        + "eval \"$(jobeff record --retry-mem=64G)\"\n"
                        + "solve\n");

        assertThat(script)
                .endsWith("append\neval \"$(jobeff record --retry-mem=64G --retry-time 04:00:00)\"\nsolve\n")
                .doesNotContain("--mem=8G");
    }

    @ParameterizedTest
    @CsvSource({
        "/bin/bash, --no-requeue, --no-requeue",
        "/bin/bash, --signal=B:USR1@60, --signal",
        "/bin/bash, --export NONE, --export=NONE",
        "/bin/bash, --oom-kill-step=1, whole step",
        "/usr/bin/env python3, -N 1, script for sh",
        "/bin/tcsh, -N 1, script for sh"
    })
    void aScriptInWhichNoNetHoldsGetsTheCarefulAdvice(String interpreter, String option, String reason)
            throws IOException {
        Path file = Files.writeString(
                directory.resolve("work"), "#!" + interpreter + "\n#SBATCH --mem=8G -t 240 " + option + "\n");
        Reply bold = RUNS.json("advise", "--script", file.toString(), "--retries");

        assertThat(bold.section("diff"))
                .isNotEmpty()
                .isEqualTo(RUNS.json("advise", "--script", file.toString()).section("diff"));
        assertThat(bold.section("script_notes").toString()).contains("No safety net", reason);
    }

    @ParameterizedTest
    @CsvSource({"gridengine-8.1.9/accounting", "openpbs-23.06.06/accounting-20261225.gz"})
    void pbsAndGridEngineHaveNoNet(String log) {
        Reply bold = Jobeff.file(log, "advise", "--same-inputs", "--retries");

        assertThat(bold.rows())
                .isNotEmpty()
                .isEqualTo(Jobeff.file(log, "advise", "--same-inputs").rows());
    }

    @Test
    void jobsThatCanHaveNoNetSayWhy() {
        assertThat(new Log()
                        .jobs(10, aJob().nodes(2).cpus(2).tasks(2))
                        .text("advise", "--retries")
                        .out())
                .contains("No safety net for work: the net watches only one node")
                .doesNotContain("--requeue");
        assertThat(new Log()
                        .jobs(10, aJob().submitLine("srun solve"))
                        .text("advise", "--retries")
                        .out())
                .contains("only a batch job");
        assertThat(new Log()
                        .jobs(10, aJob().submitLine("sbatch --no-requeue work"))
                        .text("advise", "--retries")
                        .out())
                .contains("may not be requeued");
    }

    @ParameterizedTest
    @CsvSource({
        "JobAcctGatherParams     = OverMemoryKill, true",
        "JobAcctGatherParams     = NoOverMemoryKill, false",
        "TaskPluginParam         = OOMKillStep, true",
        "KillWait                = 2 sec, true",
        "KillWait                = 30 sec, false",
        "JobRequeue              = 0, false"
    })
    void someSettingsOfASiteRuleANetOut(String setting, boolean ruledOut) {
        assertThat(SlurmNet.obstacleInSettings("ClusterName = lab\n" + setting + "\n") != null)
                .isEqualTo(ruledOut);
    }

    @ParameterizedTest
    @CsvSource({
        "OUT_OF_MEMORY|0:125, OUT_OF_MEMORY, null",
        "FAILED|93:0, OUT_OF_MEMORY, null",
        "FAILED|94:0, TIMEOUT, 60"
    })
    void anAttemptThatTheNetRequeuedShowsAsKilledWithWhatItHeld(String step, String state, String limit) {
        Reply report = Jobeff.report(REQUEUED.formatted(step));
        JsonNode first = report.rows().get(0);

        assertThat(report.column("state")).containsExactly(state, "COMPLETED");
        assertThat(report.column("time_limit_seconds")).containsExactly(limit, "300");
        assertThat(number(first, "mem_requested_bytes")).isEqualTo(100 * MIB);
        assertThat(Reply.texts(first, "notes")).contains("retried");
        assertThat(Jobeff.report(REQUEUED.formatted(step), "job", "1").section("next_steps"))
                .isEmpty();
    }

    @Test
    void anAttemptWhoseStartSlurmLostStillShowsAsKilled() {
        Reply report = Jobeff.report(REQUEUED.formatted("OUT_OF_MEMORY|0:125")
                .replaceFirst("2026-06-01T05:00:00\\|2026-06-01T05:00:50", "None|2026-06-01T05:00:02"));

        assertThat(report.column("state")).containsExactly("OUT_OF_MEMORY", "COMPLETED");
        assertThat(number(report.rows().get(0), "mem_allocated_bytes")).isEqualTo(100 * MIB);
    }

    /** Four tasks with 100M and 10 minutes. Task 2 was killed, and its retry, with 2G and an hour, used 400M. */
    private static String arrayWithOneRetry() {
        String header = "JobID|JobName|State|ExitCode|Submit|Start|End|Timelimit|ReqMem|AllocTRES|TotalCPU|MaxRSS\n";
        String run = """
            9_%1$d|work|%2$s|0:0|2026-06-01T05:%4$s|2026-06-01T05:%4$s|2026-06-01T05:%5$s|%6$s|%7$s|cpu=1,mem=%8$s,node=1|03:00|
            9_%1$d.batch|batch|%3$s|0:0|2026-06-01T05:%4$s|2026-06-01T05:%4$s|2026-06-01T05:%5$s|||cpu=1,mem=%8$s,node=1|03:00|%9$s
            """;
        String done = "COMPLETED";
        return header
                + run.formatted(1, done, done, "00:00", "03:00", "10:00", "100M", "100M", "60M")
                + run.formatted(2, "REQUEUED", "OUT_OF_MEMORY", "00:00", "03:00", "01:00:00", "2G", "100M", "99M")
                + run.formatted(2, done, done, "05:00", "08:00", "01:00:00", "2G", "2G", "400M")
                + run.formatted(3, done, done, "00:00", "03:00", "10:00", "100M", "100M", "60M")
                + run.formatted(4, done, done, "00:00", "03:00", "10:00", "100M", "100M", "60M");
    }

    @Test
    void afterARetryTheScriptGetsAQuarterMoreThanTheRetryNeededAndKeepsItsNet() throws IOException {
        String net = "eval \"$(jobeff record --retry-mem 2G --retry-time 01:00:00)\"\n";
        String options = " -t 10 --requeue --open-mode=append\n";

        assertThat(edited(arrayWithOneRetry(), "#!/bin/bash\n#SBATCH --mem=100M" + options + net))
                .isEqualTo("#!/bin/bash\n#SBATCH --mem=500M" + options + net);
    }

    @Test
    void theCardOfAnArrayWithARetryHasOneSuggestionAndTheReportNamesTheRetry() {
        assertThat(Jobeff.on(arrayWithOneRetry(), "job", "9").out())
                .containsOnlyOnce("#SBATCH --mem=")
                .contains("#SBATCH --mem=500M");
        assertThat(Jobeff.on(arrayWithOneRetry(), "report").out()).contains("A safety net restarted 9_2 with");
    }

    @Test
    void aSubmitFileWhoseCutEveryLaterRunOutgrewIsRaised() throws IOException {
        String cut = edited(ads("23.9.6", 8192), "executable = work\nrequest_memory = 8GB\nqueue\n")
                .replaceFirst("(?<=8192, )\\d+", "500");

        // The ads have only the 8 GiB of the retries, which used 1 GiB.
        String again = edited(ads("23.9.6", 8192), cut);
        assertThat(Long.parseLong(again.replaceFirst("(?s).*8192, (\\d+).*", "$1")))
                .isBetween(1025L, 4096L);
    }

    @Test
    void anyOtherRequeueStaysOne() {
        assertThat(Jobeff.report(REQUEUED.formatted("CANCELLED|0:15")).column("state"))
                .containsExactly("REQUEUED", "COMPLETED");
    }

    private static String ad(int cluster, String version, long requestMib, long peakMib, String more) {
        long start = Log.START + cluster * 7200L;
        return """
            ClusterId = %d
            ProcId = 0
            Owner = "ann"
            Cmd = "/home/ann/work"
            CondorVersion = "$CondorVersion: %s 2026-01-01 $"
            JobStatus = 4
            ExitCode = 0
            QDate = %d
            JobStartDate = %<d
            CompletionDate = %d
            RemoteWallClockTime = 3600
            RemoteUserCpu = 3500
            RemoteSysCpu = 0
            RequestCpus = 1
            RequestMemory = %d
            ResidentSetSize = %d
            %s
            """.formatted(cluster, version, start, start + 3600, requestMib, peakMib * 1024, more);
    }

    private static String ads(String version, long requestMib) {
        StringBuilder ads = new StringBuilder();
        for (int cluster = 1; cluster <= 10; cluster++) {
            ads.append(ad(cluster, version, requestMib, 1024, ""));
        }
        return ads.toString();
    }

    @ParameterizedTest
    @CsvSource({
        "25.2.1, retry_request_memory = 8GB",
        "25.14.1, retry_request_memory = 8GB",
        "25.0.13, '21, 8192, '",
        "24.12.1, '21, 8192, '"
    })
    void aSubmitFileGetsItsReleasesNetAndKeepsItThroughASecondCut(String version, String wayBack) throws IOException {
        assertThat(Jobeff.on(ads(version, 8192), "advise", "--retries").out()).contains(wayBack);
        String once = edited(
                ads(version, 8192),
                "executable = work\nrequest_memory = 8GB\nperiodic_release = HoldReasonCode == 13\nqueue\n");
        assertThat(once).contains(wayBack, "HoldReasonCode == 13").endsWith("queue\n");
        assertThat(once.contains("HoldReasonCode == 34")).isEqualTo(!wayBack.startsWith("retry"));

        String larger = once.replaceFirst("(?m)(?<=^request_memory = )\\d+MB|(?<=8192, )\\d+", "4096");
        assertThat(edited(ads(version, 4096), larger))
                .contains(wayBack)
                .doesNotContain("4096")
                .hasLineCount((int) once.lines().count());
    }

    @Test
    void aRequestThatARetryRewroteIsNotTakenForWhatWasAskedAndItsKillCounts() {
        String retry = "NumJobStarts = 2\n"
                + "NumVacates = 1\n"
                + "TransformBody_RequestMemory = \"REQUIREMENTS true SET RequestMemory 8192\"\n";
        StringBuilder ads = new StringBuilder();
        for (int cluster = 1; cluster <= 12; cluster++) {
            ads.append(
                    cluster % 3 == 2
                            ? ad(cluster, "25.14.1", 8192, 5000, retry)
                            : ad(cluster, "25.14.1", 4096, 1024, ""));
        }

        assertThat(Jobeff.report(ads.toString()).column("mem_requested_bytes").subList(0, 2))
                .containsExactly(Long.toString(4096 * MIB), "null");
        // A third of the runs outgrew 4 GiB, although every record with that request used only one.
        List<JsonNode> advice =
                Jobeff.report(ads.toString(), "advise", "--retries").rows();
        assertThat(advice)
                .isNotEmpty()
                .allSatisfy(row -> assertThat(number(row, "advised_mem_bytes")).isGreaterThan(5000.0 * MIB));
    }

    @Test
    void aRetryThatStillWaitsGetsNoGuessAtARaise() {
        String waiting = """
            JobID|State|ExitCode|Submit|Start|End|Timelimit|ReqMem|AllocTRES
            1|REQUEUED|0:0|2026-06-01T05:00:00|2026-06-01T05:00:00|2026-06-01T05:00:50|00:05:00|400M|cpu=1,mem=100M,node=1
            1.batch|OUT_OF_MEMORY|0:125|2026-06-01T05:00:00|2026-06-01T05:00:00|2026-06-01T05:00:52|||cpu=1,mem=100M,node=1
            1|PENDING|0:0|2026-06-01T05:00:53|Unknown|Unknown|00:05:00|400M|
            """;
        String card = new Jobeff()
                .terminal(80)
                .reading(waiting.getBytes(UTF_8), "job", "1")
                .out();

        assertThat(Jobeff.report(waiting, "advise").column("mem_reason")).containsExactly("retried");
        assertThat(card).contains("and went back in").doesNotContain("--mem=", "Ask for more");
        assertThat(card.lines()).hasSizeLessThanOrEqualTo(23);
    }
}
