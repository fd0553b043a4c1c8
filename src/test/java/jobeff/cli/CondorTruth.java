package jobeff.cli;

import static jobeff.cli.Reply.number;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Checks a report of the HTCondor lab's workload against each start's own measurement. */
public final class CondorTruth {
    private CondorTruth() {}

    /** {@code wallSlack} is how much longer than its process a start may take. Returns the rows by the lab's job names. */
    public static Map<String, JsonNode> check(Reply report, String truth, double wallSlack) {
        Map<String, List<String[]>> starts = truth.lines()
                .skip(1)
                .map(line -> line.split("\t"))
                .filter(fields -> !fields[0].startsWith("ap2"))
                .collect(Collectors.groupingBy(fields -> fields[1]));
        assertThat(starts).hasSizeGreaterThanOrEqualTo(24);
        Map<String, JsonNode> named = new HashMap<>();
        starts.forEach((id, own) -> {
            String name = own.get(0)[0];
            JsonNode row = report.job(id);
            named.put(name, row);
            double wall = own.stream()
                    .mapToDouble(fields -> Double.parseDouble(fields[3]))
                    .sum();
            double cpu = own.stream()
                    .mapToDouble(fields -> Double.parseDouble(fields[4]))
                    .sum();
            double peak = own.stream()
                    .mapToDouble(fields -> Double.parseDouble(fields[5]))
                    .max()
                    .orElseThrow();
            assertThat(number(row, "starts")).as(name).isEqualTo(own.size());
            assertThat(number(row, "cpu_seconds")).as("CPU of %s", name).isCloseTo(cpu, within(3.0 * own.size()));
            if (name.equals("suspended")) {
                assertThat(number(row, "elapsed_seconds"))
                        .as("suspension is left out")
                        .isLessThan(wall - 15);
            } else {
                assertThat(number(row, "elapsed_seconds"))
                        .as("time of %s", name)
                        .isBetween(wall - 3.0 * own.size(), wall + wallSlack * own.size());
            }
            if (name.equals("memory-exceeded")) {
                assertThat(Reply.texts(row, "notes")).contains("memory-lower-bound");
            } else if (wall > 4) {
                assertThat(number(row, "mem_peak_bytes") / Jobeff.MIB)
                        .as("memory of %s", name)
                        .isCloseTo(peak, within(5.0));
            }
        });
        return named;
    }
}
