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
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class AdviseTest {
    private static JsonNode advice(Log log, String... options) {
        List<JsonNode> rows =
                log.json(Jobeff.with(new String[] {"advise"}, options)).rows();
        assertThat(rows).hasSize(1);
        return rows.get(0);
    }

    @Test
    void anOversizedSerialJobGetsLinesToPasteAndEvidence() {
        Log log = new Log().jobs(10, aJob().cpus(8));
        // Ten submissions are 10 + log2(11) = 13.46 of evidence, and the margin for ten runs is 1.17.
        // Memory has the weight 2.02: 8192 * (1198 / 8192) ^ 0.669 = 2265 MiB.
        // Time has 0.283, and allows a quarter more for fewer CPUs: 240 * (87.75 / 240) ^ 0.220 = 192 minutes.
        assertThat(texts(advice(log), "lines"))
                .containsExactly("#SBATCH --cpus-per-task=1", "#SBATCH --mem=2500M", "#SBATCH --time=03:15:00");
        assertThat(log.text("advise").out())
                .containsPattern("Memory +8G +1G +1G +2.4G, a step towards 1.2G")
                .contains("Cuts go in steps", "has --ntasks above 1");
        assertThat(texts(advice(log), "findings")).containsExactly("serial");
        assertThat(log.text("advise").out())
                .contains(
                        "saved 67.5 core-hours", // 10 * (8 - 1.25)
                        "70 core-hours went unused");
        assertThat(advice(log).path("evidence").asText()).contains("no run would have been killed");
        assertThat(log.text("job", "100").out())
                .contains("keeps one of its 8 cores busy", "#SBATCH --mem=1500M"); // 1024 * 1.3, rounded up
    }

    @Test
    void usualUseIsOfTheRunsThatDidNothingWhereMostDid() {
        MadeUpJob crash = aJob().seconds(2).peakMib(10);

        assertThat(new Log().job().jobs(6, crash).text("advise").out()).containsPattern("Memory +8G +10M +1G ");
        assertThat(new Log().jobs(2, crash).jobs(6).text("advise").out()).containsPattern("Memory +8G +1G +1G ");
    }

    @Test
    void aRequestThatIsRightIsCalledRight() {
        JsonNode advice = advice(new Log().jobs(20, aJob().peakMib(7000).limitMinutes(70)));
        assertThat(advice.path("verdict").asText()).isEqualTo("right");
        assertThat(texts(advice, "lines")).isEmpty();
    }

    static Stream<Object[]> restraint() {
        return Stream.of(new Object[][] {
            {new Log().jobs(2), "mem_reason", "too-few"},
            {new Log().jobs(10, aJob().peakMib(0)), "mem_reason", "not-recorded"},
            {new Log().jobs(10, aJob().seconds(20)), "mem_reason", "too-short"},
            {new Log().jobs(10, aJob().peakMib(8190)), "mem_reason", "page-cache"},
            {new Log().jobs(10, aJob().nodes(2).cpus(8)), "mem_reason", "lower-bound"},
            {new Log().jobs(10, aJob().nodes(2).cpus(8)), "cpu_reason", "tasks"},
            {new Log().jobs(10, aJob().cpus(32).askedCpus(1)), "cpu_reason", "whole-node"},
            {new Log().jobs(10, aJob().cpus(2).askedCpus(1)), "cpu_reason", "right"},
            {new Log().jobs(10, aJob().cpus(8).peakMib(0)), "mem_reason", "keep"}
        });
    }

    @ParameterizedTest
    @MethodSource("restraint")
    void itChangesNothingThatItCannotJustify(Log log, String key, String reason) {
        JsonNode advice = advice(log);
        assertThat(advice.path(key).asText()).isEqualTo(reason);
        boolean memory = key.equals("mem_reason");
        assertThat(advice.get(memory ? "advised_mem_bytes" : "advised_cpus").asText())
                .isIn(
                        "null",
                        advice.get(memory ? "mem_allocated_bytes" : "cpus").asText());
    }

    @Test
    void itNeverAdvisesFewerCpusThanThePartitionGrants() {
        Reply answer = new Log()
                .job(aJob().cpus(2).askedCpus(1).name("other"))
                .jobs(10, aJob().cpus(8))
                .json("advise");
        assertThat(number(answer.only("workload", "work"), "advised_cpus")).isEqualTo(2);
    }

    @Test
    void wholeNodesKeepTheirMemoryAndGranularityRoundsUp(@TempDir Path directory) throws IOException {
        String site = Files.writeString(
                        directory.resolve("site.yaml"),
                        "granularity_memory_request: 3\npartitions: {cpu: {}, big: {whole_node: true}}")
                .toString();
        assertThat(number(advice(new Log().jobs(10), "--config", site), "advised_mem_bytes"))
                .isEqualTo(3 * GIB);
        assertThat(advice(new Log().jobs(10, aJob().partition("big")), "--config", site)
                        .get("advised_mem_bytes")
                        .isNull())
                .isTrue();
    }

    @Test
    void stepsSideBySideAreTasksWhoseCpusAreNotCut() {
        String hour = "|COMPLETED|2026-01-01T00:00:00|01:00:00|1|";
        String log = "JobID|State|Start|Elapsed|NNodes|NCPUS|NTasks|ReqMem|MaxRSS|TotalCPU\n"
                + IntStream.range(1, 11)
                        .mapToObj(id -> id + hour + "16||64G||02:00:00\n" + id + ".0" + hour + "1|1||1G|01:00:00\n" + id
                                + ".1" + hour + "1|1||1G|01:00:00\n")
                        .collect(Collectors.joining());
        JsonNode advice = Jobeff.report(log, "advise").rows().get(0);
        assertThat(advice.get("cpu_reason").asText()).isEqualTo("tasks");
        assertThat(texts(advice, "lines")).singleElement().asString().startsWith("#SBATCH --mem=");
    }

    @Test
    void memoryCoversTheFullestNode() {
        String log = "JobID|State|Elapsed|NNodes|NCPUS|NTasks|ReqMem|MaxRSS|TRESUsageInTot\n"
                + IntStream.range(1, 11)
                        .mapToObj(id -> id + "|COMPLETED|01:00:00|4|4||256G||\n" + id
                                + ".0|COMPLETED|01:00:00|4|4|4||20G|cpu=04:00:00,mem=23G\n")
                        .collect(Collectors.joining());
        JsonNode advice = Jobeff.report(log, "advise").rows().get(0);
        // With no times each run is a submission: 64 * (20 * 1.17 / 64) ^ 0.669 = 32.7.
        assertThat(texts(advice, "lines")).containsExactly("#SBATCH --mem=33G");
        assertThat(number(advice, "advised_mem_bytes")).isEqualTo(4 * 33 * GIB);
    }

    @Test
    void commonOrLatestKillsRaiseTheRequestAndRareOnesAreListed() {
        assertThat(number(
                        advice(new Log().jobs(2, aJob().state("OUT_OF_MEMORY")).jobs(10)), "advised_mem_bytes"))
                .isEqualTo(12 * GIB);
        assertThat(number(advice(new Log().jobs(100).jobs(3, aJob().state("TIMEOUT"))), "advised_time_seconds"))
                .isEqualTo(6 * 3600);
        JsonNode rare = advice(new Log().job(aJob().state("OUT_OF_MEMORY")).jobs(100));
        assertThat(rare.path("mem_reason").asText()).isEqualTo("lower");
        assertThat(texts(rare, "needs_larger_request")).containsExactly("100");
        JsonNode mended =
                advice(new Log().jobs(5, aJob().state("OUT_OF_MEMORY")).jobs(10, aJob().memoryMib(12_288)));
        assertThat(mended.path("mem_reason").asText()).isEqualTo("right");
    }

    @Test
    void riskZeroCoversTheLargestRun() {
        Log log = new Log().job(aJob().peakMib(5000)).jobs(400);
        assertThat(number(advice(log), "advised_mem_bytes")).isLessThan(2 * GIB);
        assertThat(number(advice(log, "--risk", "0"), "advised_mem_bytes")).isGreaterThanOrEqualTo(6000 * Jobeff.MIB);
    }

    @Test
    void eachWorkloadHasOneCurrentAnswerAndTheLargestSavingComesFirst() {
        assertThat(new Log()
                        .jobs(5, aJob().cpus(2).name("small"))
                        .jobs(5, aJob().cpus(32))
                        .jobs(5, aJob().cpus(16))
                        .json("advise")
                        .column("cpus"))
                .containsExactly("16", "2");
    }

    @Test
    void workflowEnginesAndHtcondorGetTheirOwnSyntax() {
        // Ten tasks have the weight 0.75 * sqrt(10): 8192 * (1198 / 8192) ^ 0.703 = 2119 MiB, and 240 * (70.2 / 240) ^
        // 0.703 = 101 minutes.
        assertThat(texts(advice(new Log().jobs(10, aJob().name("snakejob_map_1"))), "lines"))
                .containsExactly("set-resources:", "  - map:mem_mb=2250");
        assertThat(texts(advice(new Log().jobs(10, aJob().name("nf-RNA_MAP_(a)"))), "lines"))
                .startsWith("withName: 'RNA[_:]MAP' {");
        // For disk, 9,000,000 KiB * (1170 / 9,000,000) ^ 0.669 = 22 MiB.
        String ads = IntStream.range(0, 10)
                .mapToObj(id -> "ClusterId = " + id
                        + "\n"
                        + "JobStatus = 4\n"
                        + "RequestCpus = 4\n"
                        + "RequestMemory = 8192\n"
                        + "RequestDisk = 9000000\n"
                        + "DiskUsage = 1000\n"
                        + "RemoteWallClockTime = 900\n"
                        + "RemoteUserCpu = 890\n"
                        + "ResidentSetSize = 1048576\n\n")
                .collect(Collectors.joining());
        assertThat(texts(Jobeff.report(ads, "advise").rows().get(0), "lines"))
                .containsExactly("request_cpus = 1", "request_memory = 2500MB", "request_disk = 100MB");
    }

    @Test
    void findingsAppearOnlyWhereTheyCostSomething() {
        assertThat(texts(advice(new Log().jobs(1000, aJob().seconds(10))), "findings"))
                .containsExactly("short-jobs");
        assertThat(texts(advice(new Log().jobs(5, aJob().state("FAILED").exit("9:0"))), "findings"))
                .containsExactly("repeated-failure");
        assertThat(texts(advice(new Log().jobs(3, aJob().nodes(2).cpus(2))), "findings"))
                .containsExactly("idle-nodes");
        assertThat(texts(advice(new Log().jobs(3, aJob().cpus(4).seconds(100))), "findings"))
                .isEmpty();
        assertThat(new Jobeff().run("advise", "--demo", "--name", "notebook").out())
                .contains("No GPU use was recorded");
    }

    @Test
    void theReplayUsesOnlyRunsThatHadEndedAndAKilledRunPaysForItsAttempt() {
        Log log = new Log()
                .jobs(3)
                .job(aJob().submit(Log.START + 4 * 3600 + 3599))
                .job(aJob().peakMib(8000));
        // The last run follows four submissions: 8192 * (1024 * 1.395 / 8192) ^ 0.487 = 3502 MiB.
        assertThat(log.json("advise", "--replay").column("advised_mem_bytes"))
                .containsExactly("null", "null", "null", "null", "" + 3750L * 1024 * 1024);
        assertThat(List.of("replayed_runs", "killed_runs", "saved_mem_gib_seconds"))
                .map(key -> number(advice(log), key))
                .containsExactly(1.0, 1.0, -3750 / 1024.0 * 3600);
        assertThat(List.of("cut_runs", "killed_runs", "killed_core_seconds"))
                .map(log.json("advise", "--replay")::total)
                .containsExactly(1.0, 1.0, 3600.0);
    }

    @Test
    void aLoneArrayIsReplayedInTheOrderOfTheFile() {
        Log log = new Log();
        List.of(9, 8, 7, 1).forEach(task -> log.job(aJob().id("5_" + task).submit(Log.START)));
        assertThat(log.json("advise", "--replay")
                        .job("5_1")
                        .get("advised_mem_bytes")
                        .isNull())
                .isFalse();
        assertThat(advice(log).path("evidence").asText()).doesNotContain("Had you followed");
    }
}
