package jobeff.cli;

import static jobeff.cli.Reply.number;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Checks a report of the lab's workload against what its processes measured of themselves, independently of Slurm. */
public final class SlurmTruth {
    /** Jobs whose every process ran to its end and left a line. */
    private static final Pattern MEASURED = Pattern.compile(
            "busy-.*|mem-.*|tasks-.*|two-nodes.*|steps-.*|srun-.*|array-of-5|hetjob|gpu-.*|smt-.*|exclusive-.*|suspended.*|failed-.*");

    private SlurmTruth() {}

    public static void check(Reply report, String truth) {
        Map<String, List<String[]>> processes =
                truth.lines().map(line -> line.split("\t")).collect(Collectors.groupingBy(fields -> fields[0]));
        List<JsonNode> rows = report.rows().stream()
                .filter(row -> MEASURED.matcher(row.path("name").asText()).matches())
                .toList();
        assertThat(rows).hasSizeGreaterThanOrEqualTo(24);
        List<String> withExtraSecond = new ArrayList<>();
        for (JsonNode row : rows) {
            String name = row.path("name").asText();
            List<String[]> own = name.equals("hetjob")
                    ? component(row, processes)
                    : processes.get(row.path("job_id_raw").asText());
            double cpu = own.stream()
                    .mapToDouble(fields -> Double.parseDouble(fields[3]))
                    .sum();
            if (number(row, "cpu_seconds") > cpu + 0.6) {
                withExtraSecond.add(name);
                cpu++;
            }
            assertThat(number(row, "cpu_seconds")).as("CPU of %s", row).isBetween(cpu - 0.1, cpu + 0.6);
            DoubleSummaryStatistics peaks = own.stream()
                    .mapToDouble(fields -> Double.parseDouble(fields[5]) / 1024)
                    .summaryStatistics();
            double peak = name.startsWith("steps-sequential") ? peaks.getMax() : peaks.getSum();
            // A process counts the libraries that it shares; its cgroup does not.
            assertThat(number(row, "mem_peak_bytes") / Jobeff.MIB)
                    .as("memory of %s", row)
                    .isCloseTo(peak, within(6.0 * own.size()));
        }
        // Slurm 22.05 joins the whole seconds of its last sample to the fraction that the task reports on exit. Now and
        // then the two lie on either side of a whole second, and 0.98 s becomes 1.98 s.
        assertThat(withExtraSecond).hasSizeLessThanOrEqualTo(2);
    }

    /** All tasks of a heterogeneous step report the leader's id; task 0 is the first component's. */
    private static List<String[]> component(JsonNode row, Map<String, List<String[]>> processes) {
        String[] id = row.path("job_id").asText().split("\\+");
        return processes.get(id[0]).stream()
                .filter(fields -> fields[2].equals("0") == id[1].equals("0"))
                .toList();
    }
}
