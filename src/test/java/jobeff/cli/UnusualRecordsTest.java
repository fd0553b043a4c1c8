package jobeff.cli;

import static java.util.Objects.requireNonNullElse;
import static jobeff.cli.Jobeff.GIB;
import static jobeff.cli.MadeUpJob.aJob;
import static jobeff.cli.Reply.number;
import static jobeff.cli.Reply.texts;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Set-ups and faults of real sites, for which no job may be blamed. */
class UnusualRecordsTest {
    private static final String STEPS =
            "JobID|JobName|State|Elapsed|NNodes|NCPUS|NTasks|NodeList|AllocTRES|ReqMem|TotalCPU|MaxRSS|TRESUsageInTot\n";

    @TempDir
    Path directory;

    private String settings(String yaml) throws IOException {
        return Files.writeString(directory.resolve("site.yaml"), yaml).toString();
    }

    @Test
    void aRunKilledForMemoryWastedNoneAndOtherLowerBoundsAreUncertain() {
        assertThat(new Log()
                        .job(aJob().state("OUT_OF_MEMORY"))
                        .job()
                        .json("waste")
                        .total("mem_waste_gib_seconds"))
                .isEqualTo(7 * 3600);

        Reply bounded = Jobeff.report(
                "JobID|State|Elapsed|NCPUS|ReqMem|MaxRSS\n1|COMPLETED|01:00:00|4|8G|\n1.0|COMPLETED|01:00:00|4||2G\n",
                "waste");
        assertThat(bounded.total("uncertain_waste_gib_seconds")).isEqualTo(6 * 3600);
    }

    @ParameterizedTest
    @CsvSource({"prted,,,12", "solver,c09,c[10-11],12", "solver,c10,c[10-11],8"})
    void aStepOnOtherNodesThanTheScriptAddsToIt(
            String name, @Nullable String first, @Nullable String others, double gib) {
        String log = STEPS + "1|mpi|COMPLETED|01:00:00|3|3||||30G|03:00:00||\n1.batch|batch|COMPLETED|01:00:00|1|1|1|"
                + requireNonNullElse(first, "") + "|||01:00:00|4G|mem=4G\n" + "1.0|" + name
                + "|COMPLETED|01:00:00|2|2|2|" + requireNonNullElse(others, "") + "|||02:00:00|5G|mem=8G\n";

        assertThat(number(Jobeff.report(log).job("1"), "mem_peak_bytes")).isEqualTo(gib * GIB);
        assertThat(Jobeff.report(log, "waste").total("mem_waste_gib_seconds"))
                .isCloseTo((30 - gib) * 3600, within(1e-6));
        assertThat(number(
                        Jobeff.report(Jobeff.on(log, "export", "--anonymise").out())
                                .job("1"),
                        "mem_peak_bytes"))
                .isEqualTo(gib * GIB);
    }

    @Test
    void moreWorkThanOneNodeCouldDoIsNotOnOneNode() {
        assertThat(texts(
                        new Log()
                                .job(aJob().nodes(2).cpus(8).busyCpus(7))
                                .json()
                                .job("100"),
                        "notes"))
                .doesNotContain("one-node-used");
        assertThat(texts(
                        new Log()
                                .job(aJob().nodes(2).cpus(8).busyCpus(4))
                                .json()
                                .job("100"),
                        "notes"))
                .contains("one-node-used");
    }

    @Test
    void memoryThatIsNotScheduledIsNotHeldEvenIfAnotherDumpShowsARequest() {
        JsonNode run = Jobeff.report(
                        STEPS
                                + "1|a|COMPLETED|01:00:00|1|1||n1|cpu=1,node=1|512G|00:30:00|1G|\nJobID|State|Elapsed|ReqMem\n1|COMPLETED|01:00:00|512G\n")
                .job("1");

        assertThat(List.of("mem_allocated_bytes", "mem_waste_gib_seconds", "mem_overallocation"))
                .map(run::get)
                .allMatch(JsonNode::isNull);
        assertThat(texts(run, "notes")).contains("memory-not-scheduled");
    }

    @Test
    void partOfTheUseIsALowerBound() {
        String ad =
                "ClusterId = 1\nJobStatus = 4\nRequestCpus = 1\nRemoteWallClockTime = 900\nRemoteUserCpu = 300\nResidentSetSize = 1000\n";

        assertThat(texts(Jobeff.report(ad + "JobUniverse = 11\nMaxHosts = 2\n").job("1.0"), "notes"))
                .contains("cpu-lower-bound", "memory-lower-bound");
        assertThat(texts(Jobeff.report(ad + "NumJobStarts = 3\n").job("1.0"), "notes"))
                .contains("cpu-lower-bound");
        assertThat(texts(Jobeff.report(ad).job("1.0"), "notes")).isEmpty();
        assertThat(texts(
                        Jobeff.report("JobID|Elapsed|NCPUS|UserCPU\n1|01:00:00|1|00:20:00\n")
                                .job("1"),
                        "notes"))
                .contains("cpu-lower-bound");
    }

    @Test
    void aRemovedJobLostAllItsStartsButTheLastToEviction() {
        assertThat(Jobeff.on(
                                "ClusterId = 1\nJobStatus = 3\nNumJobStarts = 3\nCommittedTime = 0\nRemoteWallClockTime = 900\nLastRemoteWallClockTime = 180\n",
                                "job",
                                "1")
                        .out())
                .contains("Starts: 3 (00:12:00 spent");
    }

    @ParameterizedTest
    @CsvSource({
        "01:00:00|2|9-00:00:00|8G|1G, cpu_seconds, 1800",
        "49710-06:28:15|2|00:30:00|8G|1G, core_seconds, 3600",
        "01:00:00|4294967294|00:30:00|8G|1G, core_seconds, 3600",
        "01:00:00|2|00:30:00|8G|4294967294K, measured_mem_gib_seconds, 28800",
        "01:00:00|2|00:30:00|4294967295M|1G, mem_gib_seconds, 28800"
    })
    void anImpossibleValueInAnyFieldIsFlaggedAndInNoTotal(String values, String total, double ofTheOther) {
        Reply report = Jobeff.report(
                "JobID|Elapsed|NCPUS|TotalCPU|ReqMem|MaxRSS\n1|01:00:00|1|00:30:00|8G|1G\n2|" + values + "\n");

        assertThat(report.total(total)).isEqualTo(ofTheOther);
        assertThat(texts(report.job("2"), "notes")).contains("impossible-value");
    }

    @Test
    void useSomewhatOverTheAllocationIsRealAndStays() {
        assertThat(number(new Log().job(aJob().busyCpus(4)).json().job("100"), "cpu_efficiency"))
                .isEqualTo(4);
    }

    @Test
    void gpusWhoseUseCannotBeRecordedAreNotIdle() throws IOException {
        String log =
                "JobID|Partition|Elapsed|AllocTRES|TRESUsageInTot\n1|mig|01:00:00|cpu=1,%s,mem=1G,node=1|\n1.batch||01:00:00||gres/gpumem=%s,gres/gpuutil=0,mem=1G\n";

        assertThat(Jobeff.report(log.formatted("gres/gpu=1", "0")).total("gpu_waste_seconds"))
                .isEqualTo(3600);
        assertThat(Jobeff.on(log.formatted("gres/gpu=1", "0"), "job", "1").out())
                .contains("no GPU use was recorded");
        assertThat(List.of(
                        Jobeff.report(log.formatted("gres/mps=50", "1G")),
                        Jobeff.report(log.formatted("gres/gpu=1", "18446744073709551615")),
                        Jobeff.report(
                                log.formatted("gres/gpu=1", "0"),
                                "--config",
                                settings("partitions: {mig: {gpu_use_recorded: no}}"))))
                .allMatch(reply -> reply.job("1").get("gpu_waste_seconds").isNull());
    }

    @Test
    void anIdThatCameRoundAgainIsAnotherJob() {
        assertThat(new Log()
                        .job(aJob().id(5))
                        .job(aJob().id(5).submit(Log.START + 200 * 86_400L))
                        .json()
                        .column("attempt"))
                .containsExactly("1", "1");
        assertThat(new Log()
                        .job(aJob().id(5).state("REQUEUED"))
                        .job(aJob().id(5))
                        .json()
                        .column("attempt"))
                .containsExactly("1", "2");
    }

    @Test
    void failuresOnAnUnknownNumberOfCpusCostNoCoreHours() {
        String rows =
                IntStream.range(1, 7).mapToObj(id -> id + "|FAILED|02:00:00\n").collect(Collectors.joining());

        assertThat(Jobeff.on("JobID|State|Elapsed\n" + rows, "advise").out())
                .contains("6 runs ended FAILED, after 12 hours in all");
    }

    @Test
    void eachRunGoesByItsOwnClusterAndCurrenciesAreNotAdded() throws IOException {
        String[] options = {
            "--config",
            settings(
                    "partitions: {p: {TDP: 10}}\nclusters:\n  east: {energy_cost: {cost: 1, currency: USD}, default_unit_RSS: M, thresholds: {poor_efficiency_percent: 80}}\n"
                            + "  west: {energy_cost: {cost: 1, currency: CHF}}")
        };
        String log =
                "JobID|Cluster|Partition|Elapsed|NCPUS|TotalCPU|MaxRSS\n1|east|p|01:00:00|1|00:42:00|64\n2|west|p|01:00:00|1|00:42:00|64\n";

        assertThat(Jobeff.report(log, options)
                        .json()
                        .path("totals")
                        .get("energy_cost")
                        .isNull())
                .isTrue();
        assertThat(Jobeff.report(log, Jobeff.with(options, "waste", "--by", "cluster"))
                        .rows())
                .map(row -> number(row, "energy_cost"))
                .containsExactly(0.007, 0.007);
        assertThat(Jobeff.report(log, options).column("mem_peak_bytes")).containsExactly("67108864", "64");
        assertThat(Jobeff.on(log, Jobeff.with(options, "--color", "-n", "-o", "cpu_efficiency"))
                        .out()
                        .lines()
                        .map(line -> line.contains("\u001b[31m")))
                .containsExactly(true, false);
    }

    @Test
    void theHourThatClocksRepeatIsLikeAnyOther() {
        Reply report = Jobeff.report("""
                JobID|State|Submit|Start|End|Elapsed|MaxRSS
                3|COMPLETED|2026-11-01T01:05:00|2026-11-01T01:06:00|2026-11-01T01:16:00|00:10:00|
                3.batch|COMPLETED|2026-11-01T01:06:00|2026-11-01T01:06:00|2026-11-01T01:16:00|00:10:00|2G
                3|REQUEUED|2026-11-01T00:30:00|2026-11-01T00:50:00|2026-11-01T01:50:00|01:00:00|
                3.batch|CANCELLED|2026-11-01T00:50:00|2026-11-01T00:50:00|2026-11-01T01:50:00|01:00:00|1G
                """, "--timezone", "America/New_York");

        assertThat(report.column("start")).containsExactly("2026-11-01T00:50:00-04:00", "2026-11-01T01:06:00-05:00");
        assertThat(report.rows())
                .map(run -> number(run, "mem_peak_bytes") / GIB)
                .containsExactly(1.0, 2.0);
    }

    @Test
    void topLimitsRowsAndLeavesAnArraysCardWhole() {
        Log log = new Log();
        IntStream.range(0, 9).forEach(task -> log.job(aJob().id("5_" + task)));

        assertThat(log.text("job", "5", "--top", "2").out()).contains("Tasks: 9");
        assertThat(log.json("job", "5", "--top", "2").rows()).hasSize(2);
    }

    @Test
    void unmeasuredTasksMakeAnEstimateAndNoBound() {
        String log = "JobID|Elapsed|NNodes|NTasks|ReqMem|MaxRSS|TRESUsageInTot|TRESUsageInMin\n"
                + IntStream.range(1, 5)
                        .mapToObj(id -> id + "|01:00:00|2||8G|||\n" + id + ".0|01:00:00|2|4||1G|mem=1536M|mem=0\n")
                        .collect(Collectors.joining());

        assertThat(Jobeff.on(log, "job", "1").out())
                .contains("~4.00 GiB", "is an estimate")
                .doesNotContain("bound");
        assertThat(Jobeff.on(log, "advise").out()).contains("estimate").doesNotContain("bound");
    }

    @Test
    void aCutRangeOfTasksIsCountedAsALowerBound() {
        String log = "JobID|State|Elapsed\n58_[1,3,5,7...]|PENDING|00:00:00\n";

        assertThat(Jobeff.on(log, "job", "58").out()).contains("at least 3 tasks");
        assertThat(Jobeff.on(log, "summary").out()).contains("at least 3 pending");
        assertThat(Jobeff.report(log, "queue").warnings()).contains("cut-range");
    }
}
