package jobeff.cli;

import static jobeff.cli.Jobeff.GIB;
import static jobeff.cli.MadeUpJob.aJob;
import static jobeff.cli.Reply.number;
import static jobeff.cli.Reply.texts;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Advice that holds back where the evidence does, and that knows workflows and limits. */
class AdviceEvidenceTest {
    @TempDir
    Path directory;

    private static JsonNode advice(Log log, String... options) {
        return log.json(options).rows().get(0);
    }

    private static JsonNode advice(Log log) {
        return advice(log, "advise");
    }

    private static Log array(int tasks) {
        Log log = new Log().job(aJob().id(1));
        IntStream.range(0, tasks).forEach(task -> log.job(aJob().id("5_" + task).submit(Log.START + 7200)));
        return log;
    }

    @Test
    void cutsGrowWithSubmissionsMoreThanWithTasksAndWithTheRisk() {
        double few = number(advice(new Log().jobs(5)), "advised_mem_bytes");
        double tasks = number(advice(array(300)), "advised_mem_bytes");
        JsonNode many = advice(new Log().jobs(300));

        assertThat(List.of(number(many, "advised_mem_bytes"), tasks, few))
                .isSorted()
                .doesNotHaveDuplicates();
        assertThat(many.path("mem_certainty").asText()).isEqualTo("firm");
        assertThat(number(advice(new Log().jobs(5), "advise", "--risk", "5"), "advised_mem_bytes"))
                .isLessThan(few);
    }

    @Test
    void aRequestThatIsNotCutForLackOfEvidenceIsNotCalledRight() {
        Log log = new Log().jobs(3, aJob().peakMib(7000).limitMinutes(180));

        assertThat(List.of("time_reason", "verdict"))
                .map(key -> advice(log).path(key).asText())
                .containsExactly("too-uncertain", "declined");
        assertThat(log.text("advise").out()).startsWith("Too uncertain to cut the time limit: work.");
    }

    @Test
    void aRaiseGoesPastALargerRequestThatHasKilledRunsToo() {
        MadeUpJob killed = aJob().state("OUT_OF_MEMORY").peakMib(900);
        Log log = new Log()
                .job(killed.memoryMib(1024))
                .job(killed.memoryMib(1536))
                .job(killed.memoryMib(1024));

        // Twice the 1.5G that was the second request to kill a run, rounded up to a multiple of 250M.
        assertThat(log.json("advise").column("advised_mem_bytes")).containsOnly(Long.toString(3250L << 20));
    }

    @Test
    void aRunThatIsStillGoingHoldsTheTimeLimitUp() {
        Supplier<Log> steady = () -> new Log().jobs(200, aJob().limitMinutes(1440));

        assertThat(number(advice(steady.get()), "advised_time_seconds")).isLessThan(3 * 3600);
        assertThat(number(
                        advice(steady.get()
                                .job(aJob().limitMinutes(1440).state("RUNNING").seconds(5 * 3600))),
                        "advised_time_seconds"))
                .isGreaterThan(10 * 3600);
    }

    @Test
    void aChangedRequestIsNotCutAgainAtOnceAndItsOutcomeIsTold() {
        Log log = new Log().jobs(20, aJob().cpus(4)).jobs(2, aJob().memoryMib(4096));

        assertThat(texts(advice(log), "lines")).isEmpty();
        assertThat(log.text("advise").out())
                .contains("Since the request changed (4 → 1 CPU, 8G → 4G): 2 runs, none killed; 8.00 GiB-hours and 6.00"
                        + " core-hours saved.");
    }

    @Test
    void aValueThatKilledRunsIsNotAdvisedAgain() {
        JsonNode advice = advice(new Log()
                .jobs(5)
                .jobs(2, aJob().memoryMib(2048).state("OUT_OF_MEMORY"))
                .jobs(200, aJob().memoryMib(6144)));

        assertThat(number(advice, "advised_mem_bytes")).isBetween(3 * GIB, 4 * GIB);
    }

    @Test
    void aRaiseStopsAtThePartitionsLimitOrElseWarnsOfIt() throws IOException {
        Log log = new Log().jobs(4, aJob().state("TIMEOUT").seconds(4 * 3600));
        String five = Files.writeString(directory.resolve("five"), "partitions: {cpu: {max_hours: 5}}")
                .toString();
        String four = Files.writeString(directory.resolve("four"), "partitions: {cpu: {max_hours: 4}}")
                .toString();

        assertThat(log.text("advise").out()).contains("--time=06:00:00", "Check that the partition allows");
        assertThat(log.text("advise", "--config", five).out())
                .contains("--time=05:00:00")
                .doesNotContain("Check that");
        assertThat(log.text("advise", "--config", four).out())
                .contains("more than the partition allows")
                .doesNotContain("--time");
    }

    @Test
    void cpusThatCameWithTheMemoryAreNotCalledAWholeNode() {
        String rows = IntStream.range(1, 5)
                .mapToObj(id -> id + "|01:00:00|cpu=1,mem=24G,node=1|cpu=6,mem=24G,node=1|01:00:00\n")
                .collect(Collectors.joining());

        assertThat(Jobeff.report("JobID|Elapsed|ReqTRES|AllocTRES|TotalCPU\n" + rows, "advise")
                        .column("cpu_reason"))
                .containsExactly("for-memory");
    }

    @Test
    void nextflowsEarlySignalIsATimeoutAndIsAllowedFor() {
        Log signalled = new Log()
                .jobs(8, aJob().name("nf-A_(x)"))
                .jobs(2, aJob().name("nf-A_(y)").state("FAILED").exit("12:0").seconds(4 * 3600 - 70));

        assertThat(number(advice(signalled), "advised_time_seconds")).isBetween(6 * 3600.0, 6.5 * 3600);
        assertThat(number(
                        new Log()
                                .jobs(2000, aJob().name("nf-A_(x)").seconds(250))
                                .json("advise", "--no-retries")
                                .rows()
                                .get(0),
                        "advised_time_seconds"))
                .isEqualTo(600);
    }

    @Test
    void aProcessHasOneBlockThatItsRetriesDoNotChange() {
        Log log = new Log()
                .jobs(40, aJob().name("nf-A_(x)"))
                .job(aJob().name("nf-A_(big)").state("OUT_OF_MEMORY"))
                .job(aJob().name("nf-A_(big)").memoryMib(16_384).peakMib(14_000).cpus(2));
        String file = log.text("advise", "--format", "nextflow").out();

        // 1024 * (1.05 + 0.4 / 41) rounds up to 1250.
        assertThat(file)
                .containsOnlyOnce("withName")
                .contains("memory = { [1250.MB, 16.GB, 24.GB]")
                .doesNotContain("errorStrategy");
        log.text("advise", "--format", "snakemake").isRefusal(1, "Snakemake rule");
    }

    @Test
    void snakemakeJobsAreAdvisedOnlyWhereTheirRuleIsKnown() {
        String run = "0b6f1a52-77aa-4c0e-9d11-52fe3a9c8b10";

        assertThat(new Log().jobs(20, aJob().name(run)).text("advise").out())
                .contains("AccountingStoreFlags=job_comment")
                .doesNotContain("--mem");
        assertThat(new Log()
                        .jobs(20, aJob().name(run).comment("rule_qc_trim_count"))
                        .text("advise")
                        .out())
                .contains("Snakemake group qc_trim_count")
                .doesNotContain("set-resources");
    }

    private static String ads(int first, int count, String more) {
        return IntStream.range(first, first + count)
                .mapToObj(id -> "ClusterId = " + id
                        + "\n"
                        + "JobStatus = 4\n"
                        + "Cmd = \"/bin/fit\"\n"
                        + "RequestCpus = 1\n"
                        + "RequestMemory = 1024\n"
                        + "RequestDisk = 1048576\n"
                        + "RemoteWallClockTime = 900\n"
                        + "RemoteUserCpu = 890\n"
                        + "ResidentSetSize = 900000\n"
                        + "DiskUsage = 900000\n"
                        + more + "\n\n")
                .collect(Collectors.joining());
    }

    @ParameterizedTest
    @CsvSource({"5, HoldReason, 102, request_memory = 1750MB", "3, LastHoldReason, 104, request_disk = 1750MB"})
    void htcondorJobsThatWereHeldForAResourceRaiseIt(int status, String reason, int subcode, String line) {
        String held =
                ads(20, 3, "JobStatus = " + status + "\n" + reason + "Code = 34\n" + reason + "SubCode = " + subcode);

        assertThat(texts(Jobeff.report(ads(1, 9, "") + held, "advise").rows().get(0), "lines"))
                .containsExactly(line);
    }

    @Test
    void aDagHasAWorkloadForEachProgramAndARequestIsJudgedWithoutItsRounding() {
        String node = "JobBatchName = \"a.dag+7\"\nDAGNodeName = \"n\"\n";

        assertThat(Jobeff.report(ads(1, 5, node) + ads(9, 3, node + "Cmd = \"/bin/plot\""), "advise")
                        .column("workload"))
                .containsExactly("fit", "plot");
        assertThat(Jobeff.report(
                                ads(1, 200, "RequestMemory = 300\nMemoryProvisioned = 384\nResidentSetSize = 270000"),
                                "advise")
                        .column("mem_reason"))
                .containsExactly("right");
    }

    @Test
    void jobIdsChooseTheRuns() {
        assertThat(new Log().jobs(9).json("advise", "100", "101,102").column("runs"))
                .containsExactly("3");
    }
}
