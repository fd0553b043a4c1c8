package jobeff.cli;

import static jobeff.cli.Jobeff.MIB;
import static jobeff.cli.Reply.number;
import static jobeff.cli.Reply.texts;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CondorCapturesTest {
    private static final String AD =
            "ClusterId = 1\nProcId = 0\nJobStatus = 4\nRequestCpus = 1\nRemoteWallClockTime = 100.0\nResidentSetSize = 1024\n";

    @ParameterizedTest
    @ValueSource(strings = {"23.9.6", "25.14.1"})
    void allFourFormsGiveTheSameRows(String version) {
        List<JsonNode> json =
                Jobeff.file("htcondor-" + version + "/history.json.gz").rows();
        assertThat(json).hasSize(29);
        for (String form : List.of("jsonl", "long", "raw")) {
            assertThat(Jobeff.file("htcondor-" + version + "/history." + form + ".gz")
                            .rows())
                    .as(form)
                    .isEqualTo(json);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"23.9.6", "25.14.1"})
    void eachJobMatchesItsOwnMeasurement(String version) {
        Reply report = Jobeff.file("htcondor-" + version + "/history.json.gz");
        Map<String, JsonNode> jobs =
                CondorTruth.check(report, Jobeff.text("htcondor-" + version + "/runs.tsv"), 3, Set.of());
        assertThat(number(jobs.get("memory-default"), "mem_allocated_bytes")).isEqualTo(128 * MIB);
        assertThat(number(jobs.get("memory-expression"), "mem_allocated_bytes")).isEqualTo(512 * MIB);
        assertThat(jobs.get("memory-expression").get("mem_requested_bytes").isNull())
                .isTrue();
        assertThat(jobs.get("memory-exceeded").path("state").asText()).isEqualTo("OUT_OF_MEMORY");
        assertThat(jobs.get("held-by-user").path("state").asText()).isEqualTo("CANCELLED");
        assertThat(jobs.get("restarted").path("state").asText()).isEqualTo("COMPLETED");
        assertThat(jobs.get("restarted").path("account").asText()).isEqualTo("group_physics.cms");
        assertThat(number(jobs.get("restarted"), "lost_core_seconds"))
                .isCloseTo(number(jobs.get("restarted"), "elapsed_seconds") - 55, within(3.0));
        assertThat(number(jobs.get("local"), "lost_core_seconds")).isZero();
        assertThat(number(jobs.get("exit-3"), "exit_code")).isEqualTo(3);
        assertThat(jobs.get("exit-3").path("name").asText()).isEqualTo("say \"hi\", C:\\temp\\new");
        assertThat(number(jobs.get("signal-9"), "signal")).isEqualTo(9);
        assertThat(number(jobs.get("gpu"), "gpu_efficiency")).isCloseTo(0.5, within(0.03));
        assertThat(number(report.job("23.0"), "core_seconds")).as("DAGMan").isZero();
        assertThat(report.total("never_started")).isEqualTo(3);
    }

    @Test
    void suspensionIsLeftOutOfElapsedTime() {
        assertThat(number(Jobeff.file("htcondor-23.9.6/history.json.gz").job("17.0"), "elapsed_seconds"))
                .isEqualTo(66 - 29);
    }

    @Test
    void namesIgnoreCaseTheLastValueWinsAndAnExpressionIsNoNumber() {
        JsonNode row = Jobeff.report(
                        AD + "RemoteUserCpu = 10\nREMOTEUSERCPU = 50.0\nRequestMemory = 64\nrequestmemory = 2 * 64\n")
                .job("1.0");
        assertThat(number(row, "cpu_efficiency")).isEqualTo(0.5);
        assertThat(row.get("mem_allocated_bytes").isNull()).isTrue();
    }

    @Test
    void aClusterOfProcessesIsAnArray() {
        String card = new Jobeff()
                .run("job", "21", "--custom-logs", "testdata/htcondor-25.14.1/history.raw.gz")
                .out();
        assertThat(card).contains("Array Job ID: 21", "Tasks: 3 (3 COMPLETED)");
        assertThat(Jobeff.file("htcondor-25.14.1/history.raw.gz", "job", "21.1").column("job_id"))
                .containsExactly("21.1");
    }

    @Test
    void theQueueCountsResourcesForRunningJobsOnly() {
        Reply queue = Jobeff.file(
                "htcondor-23.9.6/queue.json.gz", "queue", "--priorities", "testdata/htcondor-23.9.6/userprio.long");
        JsonNode ada = queue.only("user", "ada");
        assertThat(List.of("running", "cpus", "gpus", "remote_jobs", "priority"))
                .map(key -> number(ada, key))
                .containsExactly(4.0, 8.0, 1.0, 2.0, 501.914);
        assertThat(number(ada, "mem_requested_bytes")).isEqualTo((3 * 128 + 2048) * MIB);
        assertThat(texts(ada, "sites")).containsExactly("Lab-Site");
        JsonNode cyd = queue.only("user", "cyd");
        assertThat(List.of("running", "suspended", "completed", "cpus"))
                .map(key -> number(cyd, key))
                .containsExactly(4.0, 1.0, 1.0, 3.0);
        assertThat(number(queue.only("user", "ben"), "cpus"))
                .as("the idle job's 64 cores stay out")
                .isLessThan(10);
        assertThat(queue.json().path("totals").path("status").asText()).isEqualTo("CRITICAL");
        assertThat(number(
                        Jobeff.file(
                                        "htcondor-25.14.1/queue.json.gz",
                                        "queue",
                                        "--priorities",
                                        "testdata/htcondor-25.14.1/userprio.long")
                                .only("user", "ben"),
                        "priority"))
                .isBetween(500.0, 510.0);
    }

    @Test
    void anHtcondorUserNeverReadsOfSlurm() {
        String ad = "[{\"ClusterId\":1,\"JobStatus\":4,\"RemoteWallClockTime\":900,\"RequestCpus\":1}]";

        assertThat(Stream.of("job 1", "report", "summary", "advise")
                        .map(command -> Jobeff.on(ad, command.split(" ")))
                        .map(reply -> reply.out() + reply.err())
                        .collect(Collectors.joining()))
                .contains("No CPU use was recorded", "no run has a record")
                .doesNotContain("sacct", "seff", "Slurm");
    }
}
