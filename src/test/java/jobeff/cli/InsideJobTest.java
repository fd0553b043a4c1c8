package jobeff.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What a card says of a job's nodes, GPUs and tasks. */
class InsideJobTest {
    private static final String TWO_NODES = """
        {"total_time":3600,"gpus":4,"nodes":{
         "g1":{"cpus":4,"total_time":12960,"used_memory":8000,"total_memory":16000,
          "gpu_total_memory":{"0":400,"1":400},"gpu_used_memory":{"0":200,"1":100},"gpu_utilization":{"0":90.0,"1":80.0}},
         "g2":{"cpus":4,"total_time":720,"used_memory":4000,"total_memory":16000,
          "gpu_total_memory":{"2":400,"3":400},"gpu_used_memory":{"2":300,"3":20},"gpu_utilization":{"2":70.0,"3":0.0}}}}
        """;

    private static String withJobstats(String json) throws IOException {
        return "JobID|State|Elapsed|Timelimit|AllocTRES|AdminComment|JobName\n11|COMPLETED|01:00:00|02:00:00|cpu=8,gres/gpu=4,mem=32G,node=2|JS1:"
                + Base64.getEncoder().encodeToString(Jobeff.gzip(json)) + "|fit\n";
    }

    private static String withTasks(String total, String least, String most) {
        return "JobID|State|Elapsed|NCPUS|NTasks|TRESUsageInTot|TRESUsageInMin|TRESUsageInMax\n7|COMPLETED|01:00:00|4||||\n7.0|COMPLETED|01:00:00|4|4|cpu=%s,mem=4G|cpu=%s|cpu=%s,mem=1G\n"
                .formatted(total, least, most);
    }

    @Test
    void eachNodeAndGpuHasARowAndTheIdleOnesAreNamed() throws IOException {
        String log = withJobstats(TWO_NODES);
        List<JsonNode> rows = Jobeff.report(log, "job", "11").section("node_use");
        assertThat(rows)
                .extracting(
                        row -> row.path("node").asText() + "/" + row.path("gpu").asText(""))
                .containsExactly("g1/", "g1/0", "g1/1", "g2/", "g2/2", "g2/3");
        assertThat(Reply.number(rows.get(0), "cpu_efficiency")).isEqualTo(12_960.0 / 4 / 3600);
        assertThat(Reply.number(rows.get(3), "mem_efficiency")).isEqualTo(0.25);
        assertThat(Reply.number(rows.get(4), "gpu_efficiency")).isEqualTo(0.7);
        assertThat(Jobeff.on(log, "job", "11").out())
                .contains("1 of the 4 GPUs (GPU 3 on g2) did under a quarter")
                .doesNotContain("fewer nodes");
        assertThat(Jobeff.on(withJobstats(TWO_NODES.replace("gpu_", "other_")), "job", "11")
                        .out())
                .contains("1 of the 2 nodes (g2) did under a quarter");
    }

    @Test
    void someGpusDoNotStandForAll() throws IOException {
        assertThat(Reply.number(Jobeff.report(withJobstats(TWO_NODES)).job("11"), "gpu_efficiency"))
                .isEqualTo(0.6);
        String unlisted = TWO_NODES.replaceAll(",\"3\":[\\d.]+", "");
        for (String partial :
                List.of(TWO_NODES.replace(",\"3\":0.0", ""), unlisted, unlisted.replace("\"gpus\":4,", ""))) {
            assertThat(Jobeff.report(withJobstats(partial))
                            .job("11")
                            .get("gpu_efficiency")
                            .isNull())
                    .as(partial)
                    .isTrue();
        }
    }

    @Test
    void columnsForUseAreMissedOnlyByRunsWithoutJobstats() throws IOException {
        String log = withJobstats(TWO_NODES);
        assertThat(Jobeff.report(log).warnings()).isEmpty();
        assertThat(Jobeff.on(log + "12|COMPLETED|00:00:20|02:00:00|cpu=8,mem=32G,node=1|JS1:Short|fit\n")
                        .err())
                .contains("runs without Jobstats data", "add TotalCPU,MaxRSS");
    }

    @Test
    void aGpuThatCannotReportIsNotIdle() throws IOException {
        String log = withJobstats(TWO_NODES.replace(",\"3\":0.0", ""));
        assertThat(Jobeff.report(log, "job", "11")
                        .section("node_use")
                        .get(5)
                        .path("gpu_efficiency")
                        .isNull())
                .isTrue();
        assertThat(Jobeff.on(log, "job", "11").printed()).doesNotContain("GPU 3 on g2");
    }

    @Test
    void anExportKeepsTheNodesAndAnAnonymousOneDoesNotNameThem() throws IOException {
        String log = withJobstats(TWO_NODES);
        assertThat(Jobeff.report(Jobeff.on(log, "export").out(), "job", "11").section("node_use"))
                .hasSize(6);
        Reply anonymous = Jobeff.on(log, "export", "--anonymize");
        assertThat(anonymous.out()).contains("measured_cpu_millis").doesNotContain("JS1:");
    }

    @Test
    void reportseffListsNodesAndGpusUnderTheirJob() throws IOException {
        assertThat(Jobeff.on(withJobstats(TWO_NODES), "reportseff", "-g", "-p", "--format", "CPUEff", "11")
                        .out())
                .isEqualTo("""
        JobID|CPUEff|GPUEff|GPUMem
        11|47.5|60.0|38.8
          g1|90.0|85.0|37.5
            0||90.0|50.0
            1||80.0|25.0
          g2|5.0|35.0|40.0
            2||70.0|75.0
            3||0.0|5.0
        """);
        assertThat(Jobeff.on(withJobstats(TWO_NODES), "reportseff", "-n", "-p", "--format", "CPUEff", "11")
                        .out())
                .isEqualTo("JobID|CPUEff\n11|47.5\n  g1|90.0\n  g2|5.0\n");
    }

    @Test
    void unevenTasksAreAFindingAndEvenOnesOnlyASpread() {
        assertThat(Jobeff.on(withTasks("01:20:00", "00:05:00,mem=1G", "01:00:00"), "job", "7")
                        .out())
                .contains(
                        "CPU time of a task: 00:05:00 to 01:00:00, mean 00:20:00",
                        "the busiest used 3.0 times the mean");
        assertThat(Jobeff.on(withTasks("03:40:00", "00:50:00,mem=1G", "01:00:00"), "job", "7")
                        .out())
                .contains("00:50:00 to 01:00:00, mean 00:55:00")
                .doesNotContain("unevenly");
    }

    @Test
    void tasksThatWereNotSampledAreNoImbalance() {
        assertThat(Jobeff.report(withTasks("01:00:00", "00:00:00,mem=0", "01:00:00"), "job", "7")
                        .section("task_spread"))
                .isEmpty();
    }
}
