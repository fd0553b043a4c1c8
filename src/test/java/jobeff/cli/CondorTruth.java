package jobeff.cli;

import static jobeff.cli.Reply.number;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Checks a report of the HTCondor lab's workload against each start's own measurement. */
public final class CondorTruth {
    private CondorTruth() {}

    /**
     * Returns the rows by the lab's job names.
     *
     * @param wallSlack how much longer than its process a start may take
     * @param unsampled the jobs whose ads show no use at all, since they ended before HTCondor's first sample
     */
    public static Map<String, JsonNode> check(Reply report, String truth, double wallSlack, Set<String> unsampled) {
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
            if (name.equals("instant") && unsampled.contains(id)) {
                assertThat(row.path("cpu_seconds").isNull())
                        .as("CPU of %s is unknown", name)
                        .isTrue();
                assertThat(Reply.texts(row, "notes")).contains("cpu-not-recorded");
            } else {
                assertThat(number(row, "cpu_seconds")).as("CPU of %s", name).isCloseTo(cpu, within(3.0 * own.size()));
            }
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

    /** Checks a report of the workload's event logs against one of the history of the same jobs. */
    public static void checkEvents(Reply events, Reply history, double wallSlack) {
        assertThat(events.warnings()).isEmpty();
        assertThat(events.column("job_id"))
                .hasSizeGreaterThanOrEqualTo(29)
                .containsExactlyInAnyOrderElementsOf(history.column("job_id"));
        int measured = 0;
        for (JsonNode ad : history.rows()) {
            String id = ad.path("job_id").asText();
            JsonNode logged = events.job(id);
            same(logged, ad, "cluster", "state", "exit_code", "signal", "starts");
            // The log has no use for a job that never ran, or ran on the access point.
            if (ad.path("node_list").isNull()) {
                assertThat(logged.path("cpu_efficiency").isNull()).as(id).isTrue();
                continue;
            }
            measured++;
            same(logged, ad, "cpus", "gpus", "mem_allocated_bytes", "cpu_seconds", "node_list");
            assertThat(notesBesidesLength(logged)).as("notes of %s", id).isEqualTo(notesBesidesLength(ad));
            for (String key : List.of("elapsed_seconds", "wait_seconds", "lost_core_seconds")) {
                assertThat(number(logged, key)).as("%s of %s", key, id).isCloseTo(number(ad, key), within(wallSlack));
            }
            if (ad.path("mem_peak_bytes").isNumber()) {
                // After a restart the log has HTCondor's rounded figure.
                double peak = number(ad, "mem_peak_bytes");
                assertThat(number(logged, "mem_peak_bytes"))
                        .as("memory of %s", id)
                        .isBetween(peak, peak * (number(ad, "starts") > 1 ? 1.5 : 1) + Jobeff.MIB);
            }
            if (number(ad, "gpus") > 0) {
                assertThat(number(logged, "gpu_efficiency")).isCloseTo(number(ad, "gpu_efficiency"), within(0.01));
            }
        }
        assertThat(measured).isGreaterThanOrEqualTo(24);
    }

    /**
     * The history counts the time of a start that the slot refused, and the event log has no event for it. So one may have a run
     * under a minute and the other over, and each is held to its own length.
     */
    private static List<String> notesBesidesLength(JsonNode run) {
        List<String> notes = new ArrayList<>();
        run.path("notes").forEach(note -> notes.add(note.asText()));
        assertThat(notes.remove("too-short"))
                .as("too-short of %s", run.path("job_id"))
                .isEqualTo(number(run, "elapsed_seconds") < 60);
        return notes;
    }

    private static void same(JsonNode logged, JsonNode ad, String... keys) {
        for (String key : keys) {
            assertThat(logged.get(key))
                    .as("%s of %s", key, ad.path("job_id"))
                    .isNotNull()
                    .isEqualTo(ad.get(key));
        }
    }
}
