package jobeff.source.workflow;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.LongStream;
import jobeff.model.Amount;

/**
 * Keeps a task from counting twice where it is in a report, and in a trace that lacks {@code hash} or {@code native_id}. The one
 * that is read first counts. With both fields, the two records have one id, and are joined later like any others.
 */
final class SeenTasks {
    private final Map<String, Set<Sighting>> reports = new ConcurrentHashMap<>();
    private final Map<String, Set<Sighting>> traces = new ConcurrentHashMap<>();

    /** A name or a number comes again in another run, and the real time tells the two apart. */
    private record Sighting(String identity, long seconds) {}

    boolean firstInReport(String input, TraceRow row) {
        List<Sighting> sightings = new ArrayList<>();
        for (String identity : row.identities()) {
            // A trace may have rounded its real times, or have none.
            long seconds = row.realSeconds();
            LongStream.of(seconds - 1, seconds, seconds + 1, Amount.UNKNOWN)
                    .forEach(near -> sightings.add(new Sighting(identity, near)));
        }
        return first(sightings, of(reports, input), traces);
    }

    /** May be called on any thread. */
    boolean firstInTrace(String input, TraceRow row) {
        return row.fullyIdentified()
                || first(
                        row.identities().stream()
                                .limit(1)
                                .map(identity -> new Sighting(identity, row.realSeconds()))
                                .toList(),
                        of(traces, input),
                        reports);
    }

    void forget(String input) {
        reports.remove(input);
        traces.remove(input);
    }

    private static Set<Sighting> of(Map<String, Set<Sighting>> inputs, String input) {
        return inputs.computeIfAbsent(input, name -> ConcurrentHashMap.newKeySet());
    }

    private static boolean first(List<Sighting> sightings, Set<Sighting> own, Map<String, Set<Sighting>> others) {
        if (others.values().stream().anyMatch(other -> sightings.stream().anyMatch(other::contains))) {
            return false;
        }
        own.addAll(sightings);
        return true;
    }
}
