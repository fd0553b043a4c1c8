package jobeff.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static jobeff.cli.Jobeff.GIB;
import static jobeff.cli.MadeUpJob.aJob;
import static jobeff.cli.Reply.number;
import static jobeff.cli.Reply.texts;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.Base64;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The inputs on which other tools give a wrong answer, and the roll-up rules behind the right one. */
class PeerFaultsTest {
    private static final String HEADER =
            "JobID|State|Elapsed|Timelimit|AllocCPUS|NNodes|NTasks|ReqMem|MaxRSS|TotalCPU|AllocTRES|TRESUsageInTot|AdminComment|JobName\n";
    private static final String HOUR = "1|COMPLETED|01:00:00|02:00:00|4|1||32G||";

    private static Reply report(String... rows) {
        return Jobeff.report(HEADER + String.join("\n", rows) + "\n");
    }

    private static String jobstats(String json) throws IOException {
        return "JS1:" + Base64.getEncoder().encodeToString(Jobeff.gzip(json));
    }

    @Test
    void heterogeneousComponentsAreListed() {
        assertThat(Jobeff.report(
                                new Log()
                                        .job(aJob().id("2+0"))
                                        .job(aJob().id("2+1"))
                                        .toString(),
                                "-u",
                                "ann")
                        .column("job_id"))
                .containsExactly("2+0", "2+1");
    }

    @Test
    void aCancelledRangeIsTasksThatNeverRan() {
        Reply report = report("2_[5-99%4]|CANCELLED by 7|00:00:00|01:00:00|1|1||1G||00:00:00||||a");
        assertThat(report.column("job_id")).containsExactly("2_[5-99%4]");
        assertThat(report.total("never_started")).isEqualTo(95);
        assertThat(report.total("runs")).isZero();
    }

    @Test
    void anIdleJobWithAMemoryReadingIsZeroPercent() {
        assertThat(number(
                        report(HOUR + "00:00:00||||a", "1.batch|COMPLETED|01:00:00||4|1|1||1M|00:00:00||||batch")
                                .job("1"),
                        "cpu_efficiency"))
                .isZero();
    }

    @Test
    void noReadingIsUnknown() {
        Reply report = report(HOUR + "00:00:00||||a", "1.batch|COMPLETED|01:00:00||4|1|1|||00:00:00||||batch");
        assertThat(report.job("1").get("mem_efficiency").isNull()).isTrue();
        assertThat(report.job("1").get("cpu_efficiency").isNull()).isTrue();
        assertThat(report.json().path("totals").get("cpu_waste_core_seconds").isNull())
                .isTrue();
    }

    @Test
    void theExternStepAloneDoesNotStandForLostWork() {
        JsonNode row = report(
                        HOUR + "00:00.002||||a",
                        "1.batch|CANCELLED|01:00:00||4|1|1|||00:00:00||||batch",
                        "1.extern|COMPLETED|01:00:00||4|1|1||100K|00:00.002||||extern")
                .job("1");
        assertThat(texts(row, "notes")).containsExactly("cpu-not-recorded", "memory-not-recorded");
    }

    @Test
    void unevenTasksAreSummedNotMultiplied() {
        JsonNode row = report(
                        "1|COMPLETED|01:00:00|02:00:00|16|2||32G||08:00:00||||a",
                        "1.0|COMPLETED|01:00:00||16|2|16||8G|08:00:00||cpu=08:00:00,mem=23G||a")
                .job("1");
        assertThat(number(row, "mem_efficiency")).isEqualTo(23 / 32.0);
    }

    @Test
    void twoAttemptsKeepTheirOwnFigures() {
        Reply report = report(
                "1|REQUEUED|00:10:00|02:00:00|1|1||4G||00:01:00||||a",
                "1.batch|CANCELLED|00:10:00||1|1|1||1G|00:01:00||||batch",
                "1|COMPLETED|01:00:00|02:00:00|1|1||4G||00:30:00||||a",
                "1.batch|COMPLETED|01:00:00||1|1|1||2G|00:30:00||||batch");
        assertThat(report.column("cpu_efficiency")).containsExactly("0.1", "0.5");
        assertThat(report.column("mem_efficiency")).containsExactly("0.25", "0.5");
        assertThat(texts(report.rows().get(0), "notes")).contains("cpu-lower-bound");
        assertThat(report.total("uncertain_waste_core_seconds")).isEqualTo(540);
        assertThat(report.total("lost_core_seconds")).isEqualTo(600);
    }

    @Test
    void jobstatsWinsFigureByFigureAndSumsOverNodes() throws IOException {
        String payload = jobstats("""
                {"total_time":3600,"gpus":3,"nodes":{"a":{"total_time":3600,"used_memory":1073741824,"gpu_utilization":{"0":90,"1":60}},
                "b":{"total_time":7200,"gpu_utilization":{"0":0}}}}""");
        JsonNode row = report(
                        HOUR + "00:10:00|cpu=4,gres/gpu=3,mem=32G||" + payload + "|a",
                        "1.batch|COMPLETED|01:00:00||4|1|1||2G|00:10:00||||batch")
                .job("1");
        assertThat(number(row, "cpu_efficiency")).isEqualTo(0.75);
        assertThat(number(row, "gpu_efficiency")).isEqualTo(0.5);
        assertThat(number(row, "gpu_waste_seconds")).isEqualTo(5400);
        assertThat(number(row, "mem_peak_bytes")).as("one node has no figure").isEqualTo(2 * GIB);
    }

    @Test
    void jobstatsWithoutUtilisationLeavesTheGpuUnknown() throws IOException {
        JsonNode row = report(HOUR + "00:10:00|cpu=4,gres/gpu=1,mem=32G||"
                        + jobstats("{\"nodes\":{\"a\":{\"total_time\":36,\"used_memory\":5}}}") + "|a")
                .job("1");
        assertThat(row.get("gpu_efficiency").isNull()).isTrue();
        assertThat(row.path("mem_source").asText()).isEqualTo("jobstats");
    }

    @ParameterizedTest
    @CsvSource({"150, 0.75, null", "0, 0, 7200"})
    void gpuUtilisationIsAPeakForEachGpuAndOnlyZeroProvesWaste(int percent, double peak, String waste) {
        JsonNode row = report(
                        HOUR + "01:00:00|cpu=4,gres/gpu:a100=2,gres/gpu=2,mem=32G|||a",
                        "1.batch|COMPLETED|01:00:00||4|1|1||1G|01:00:00||cpu=01:00:00,gres/gpumem=2G,gres/gpuutil="
                                + percent + ",mem=1G||batch")
                .job("1");
        assertThat(number(row, "gpu_peak_utilization")).isEqualTo(peak);
        assertThat(number(row, "gpu_mem_peak_bytes")).isEqualTo(2 * GIB);
        assertThat(row.get("gpu_efficiency").isNull()).isTrue();
        assertThat(row.get("gpu_waste_seconds").asText()).isEqualTo(waste);
    }

    @Test
    void cpuTimeThatTotalCpuLostIsRecovered() {
        assertThat(number(
                        report(
                                        HOUR + "00:00:00||||a",
                                        "1.batch|COMPLETED|01:00:00||4|1|1||1G|00:00:00||cpu=02:00:00,mem=1G||batch")
                                .job("1"),
                        "cpu_efficiency"))
                .isEqualTo(0.5);
    }

    @Test
    void aBadValueCostsOnlyThatValue() {
        String rows = HEADER
                + "1|COMPLETED|01:00:00|INVALID|4|1||32G||02:00:00||||a\n2|COMPLETED|01:00:00|02:00:00|4|1||0?||02:00:00||||b\n"
                + "3|COMPLETED|01:00:00|02:00:00|4|1||32G||02:00:00||||café\n4|COMPLETED|01:00:00|02:00:00|4|1||32G||02:00:00|||JS1:H4sIAAAA|d\n";
        Reply report = new Jobeff().reading(rows.getBytes(ISO_8859_1), "--format", "json");
        assertThat(report.column("cpu_efficiency")).containsExactly("0.5", "0.5", "0.5", "0.5");
        assertThat(report.job("3").path("name").asText()).isEqualTo("caf\uFFFD");
        assertThat(report.err()).contains(":2: Timelimit 'INVALID'", ":3: ReqMem '0?'", ":5: the Jobstats comment");
        assertThat(new Jobeff().reading(rows.getBytes(ISO_8859_1), "--strict").status())
                .isEqualTo(1);
    }

    @Test
    void aJobstatsPayloadPastItsLimitIsRefused() throws IOException {
        assertThat(report(HOUR + "02:00:00|||" + jobstats(" ".repeat(5 << 20)) + "|a")
                        .err())
                .contains("limit of 4 MiB");
    }

    @Test
    void aRunawayRecordHidesNoOtherJobsIdleness() {
        Reply report = new Log().job(aJob().busyCpus(5)).job(aJob().busyCpus(0)).json();
        assertThat(report.total("cpu_efficiency")).isEqualTo(0.5);
        assertThat(texts(report.job("100"), "notes")).contains("cpu-over-allocation");
    }

    @Test
    void stepsThatAreMissingMakeMemoryALowerBound() {
        assertThat(texts(
                        report(HOUR + "03:00:00||||a", "1.batch|COMPLETED|01:00:00||4|1|1||5M|00:00.100||||batch")
                                .job("1"),
                        "notes"))
                .contains("memory-lower-bound");
    }

    @ParameterizedTest
    @CsvSource({"8100, peak-at-limit", "9000, memory-over-allocation"})
    void aPeakAtOrOverTheLimitHasANote(int peak, String note) {
        assertThat(texts(new Log().job(aJob().peakMib(peak)).json().job("100"), "notes"))
                .containsExactly(note);
    }

    @ParameterizedTest
    @CsvSource({"00:00:59, 1", "00:00:58, 2"})
    void stepsThatShareOnlyABoundarySecondAreNotAdded(String secondStart, int gib) {
        String day = "2026-01-01T";
        Reply report = Jobeff.report("JobID|Start|End|NCPUS|NTasks|MaxRSS\n1|" + day + "00:00:00|" + day
                + "00:02:00|2||\n1.0|" + day + "00:00:00|" + day + "00:01:00|1|1|1G\n1.1|" + day + secondStart + "|"
                + day + "00:02:00|1|1|1G\n");
        assertThat(number(report.job("1"), "mem_peak_bytes")).isEqualTo(gib * GIB);
    }
}
