package jobeff.cli;

import static jobeff.cli.Reply.number;
import static jobeff.cli.Reply.texts;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** PBS and Grid Engine records as real sites have them. */
class SiteRecordsTest {
    private static final String GRID = "gridengine-8.1.9/accounting";

    private static Reply records(String file) {
        return Jobeff.file("records/" + file, "report", "--state", "all");
    }

    @ParameterizedTest
    @CsvSource({
        "sge-colon-in-category.txt, 802, cpu_seconds, 1100",
        "sge-colon-in-category.txt, 802, mem_allocated_bytes, 2147483648",
        "sge-colon-in-name.txt, 52, name, ana:wing:00000417:post",
        "sge-colon-in-name.txt, 52, elapsed_seconds, 240",
        "sge-threads-beyond-slots.txt, 310, cpu_seconds, 24000",
        "uge-failed-52.txt, 31, state, OUT_OF_MEMORY",
        "ocs-memory-kill.jsonl, 1, state, OUT_OF_MEMORY",
        "ocs-memory-kill.jsonl, 2, state, OUT_OF_MEMORY",
        "ocs-memory-kill.jsonl, 3, state, CANCELLED",
        // 32 GiB for the master, and 1 GiB for each of seven others.
        "ocs-memory-kill.jsonl, 4, mem_allocated_bytes, 41875931136",
        "pbs-walltime-zero.txt, 1301, elapsed_seconds, 3600",
        "pbs-walltime-reset.txt, 1302, cpu_efficiency, 0.9",
        "pbs-gpu-use.txt, 601, gpu_efficiency, 0.75",
        "pbs-gpu-use.txt, 601, gpu_mem_efficiency, 0.3",
        "pbs-gpu-use.txt, 602, gpu_efficiency, 0",
        "pbs-expired-subjobs.txt, 24[1], state, null",
        "pbs-expired-subjobs.txt, 24[1], elapsed_seconds, null",
        "qstat-indented.txt, 7301, mem_efficiency, 0.25",
        "torque-vmem-request.txt, 5001, mem_efficiency, 0.03125",
        "torque-mem-no-unit.txt, 7302, mem_peak_bytes, 536870912",
        "torque-mem-no-unit.txt, 7302, mem_allocated_bytes, 2147483648"
    })
    void aFigureIsWhatTheRecordMeans(String file, String job, String key, String expected) {
        assertThat(records(file).job(job).path(key).asText()).isEqualTo(expected);
        assertThat(records(file).warnings()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "resources_used.gpu_util=300, 0.75",
        "resources_used.gpu_util=80, null",
        "resources_used.gpupercent=900, null",
        "resources_used.GPU_smUtilization_average_per_node_gpu=a:(gpu0:80%+gpu1:40%)+b:(gpu0:0%+gpu1:0%), 0.3",
        "resources_used.GPU_smUtilization_average_per_node_gpu=a:(gpu0:80%), null"
    })
    void otherHooksGiveGpuUseWhereTheyAreUnambiguous(String hook, String expected) {
        assertThat(Jobeff.report(Jobeff.text("records/pbs-gpu-use.txt").replace("resources_used.gpupercent=300", hook))
                        .job("601")
                        .path("gpu_efficiency")
                        .asText())
                .isEqualTo(expected);
    }

    @Test
    void threadsBeyondTheSlotsAreAFinding() {
        assertThat(texts(
                        Jobeff.file("records/sge-threads-beyond-slots.txt", "advise")
                                .rows()
                                .get(0),
                        "findings"))
                .containsExactly("oversubscribed");
    }

    @Test
    void aFileGivenTwiceOrWithDecimalCommasGivesTheSameRuns() {
        String listing = Jobeff.text("gridengine-8.1.9/qacct-j.txt.gz");

        assertThat(Jobeff.report(Jobeff.text(GRID).repeat(2)).rows())
                .isEqualTo(Jobeff.report(Jobeff.text(GRID)).rows());
        assertThat(Jobeff.report(listing.replaceAll("(\\d)\\.(\\d{3}(?:[KMG]?B|s))", "$1,$2"))
                        .rows())
                .isEqualTo(Jobeff.report(listing).rows());
    }

    @Test
    void aTaskLineWithNoJobIsNamed() {
        String lines = Jobeff.text("records/sge-colon-in-name.txt").replaceFirst("NONE:1073741824", "1.n01:1073741824");

        assertThat(Jobeff.report(lines).err()).contains(":1: record skipped", "parallel job 51");
    }

    @Test
    void aQstatRecordThatIsCutIsNamed() {
        String whole = Jobeff.text("records/torque-mem-no-unit.txt");
        Reply report =
                Jobeff.report(whole.replace("7302", "7301") + whole.substring(0, whole.indexOf("    exit_status")));

        assertThat(report.column("job_id")).containsExactly("7301");
        assertThat(report.total("skipped_records")).isEqualTo(1);
    }

    @Test
    void aCrayJobHoldsItsWidthAndHasNoKnownUse() {
        JsonNode run = Jobeff.report(Jobeff.text("records/torque-vmem-request.txt")
                        .replace("Resource_List.vmem=64gb", "Resource_List.mppwidth=96"))
                .job("5001");

        assertThat(number(run, "cpus")).isEqualTo(96);
        assertThat(run.path("cpu_efficiency").isNull()).isTrue();
    }

    @Test
    void whatIsNoAccountingIsRefusedForItsOwnReason() {
        Jobeff.on("Job: 7.srv\n\n03/01/2026 22:21:00  S    enqueuing into batch, state 1 hop 1\n")
                .isRefusal(1, "tracejob");
        Jobeff.on("Name,State,Start\nann,Ohio,1999\n").isRefusal(1, "is not sacct output");
    }

    @Test
    void aTotalOverPartOfTheRunsSaysSo() {
        String log = Jobeff.text("records/torque-vmem-request.txt");
        String mixed = log + log.replace("5001", "5002").replace("Resource_List.vmem=64gb", "");

        assertThat(Jobeff.on(mixed, "summary", "--config", "cluster_info.example.yaml", "--format", "html")
                        .out())
                .contains("Cost, EUR, for 1 of 2 runs", "Memory efficiency, for 1 of 2 runs");
        assertThat(Jobeff.on(mixed, "waste", "--config", "cluster_info.example.yaml", "-o", "user,cost")
                        .out())
                .contains("≥0.29");
    }

    @Test
    void uncertainWasteHasItsSchedulersCause() {
        assertThat(Jobeff.on(Jobeff.text("records/pbs-walltime-zero.txt").replace("cput=01:40", "cput=00:40"))
                        .out())
                .contains("are uncertain: PBS misses ranks");
    }
}
