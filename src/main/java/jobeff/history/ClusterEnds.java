package jobeff.history;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import jobeff.model.Field;
import jobeff.model.Run;
import jobeff.source.CoveredWindow;

/**
 * The last end of each cluster, during one sync. A Slurm controller that cannot reach the database keeps its records and delivers
 * them later, while sacct answers for the other clusters with no error.
 */
final class ClusterEnds {
    /** An idle cluster looks just like a late one. After this long it is taken as idle, though it is still asked. */
    private static final long IDLE_SECONDS = 14 * DayFiles.DAY;

    private final Map<String, Set<String>> scope;
    private final List<ClusterEnd> before;
    private final long now;
    private final Map<String, Long> ends = new ConcurrentHashMap<>();
    private final Set<String> unanswered = ConcurrentHashMap.newKeySet();

    ClusterEnds(List<ClusterEnd> recorded, Map<String, Set<String>> scope, long now) {
        this.scope = scope;
        this.now = now;
        before = new ArrayList<>(
                recorded.stream().filter(end -> end.scope().equals(scope)).toList());
        before.forEach(end -> ends.put(end.cluster(), Math.min(end.lastEnd(), now)));
    }

    /** Those whose records stop before a moment. */
    List<ClusterEnd> behind(long moment) {
        return before.stream().filter(end -> end.lastEnd() < moment).toList();
    }

    /**
     * The clusters that no earlier sync saw, from now on taken to have stopped at {@code since}. slurmdbd (22.05 to 25.11) gives no
     * sign of a cluster that has delivered nothing, even of one that is named.
     */
    List<ClusterEnd> admitNew(long since, long moment) {
        // A day short of idle, so that one that cannot be asked now is asked again.
        long from = Math.max(since, now - IDLE_SECONDS + DayFiles.DAY);
        List<ClusterEnd> added = ends.keySet().stream()
                .filter(cluster -> from < moment
                        && before.stream().noneMatch(end -> end.cluster().equals(cluster)))
                .sorted()
                .map(cluster -> new ClusterEnd(cluster, scope, from, from))
                .toList();
        before.addAll(added);
        return added;
    }

    /** Threads may call this at once. */
    void saw(Run run) {
        String cluster = run.text(Field.CLUSTER);
        if (cluster != null && severalClusters() && run.placedAt() > 0) {
            ends.merge(cluster, Math.min(run.placedAt(), now), Math::max);
        }
    }

    private boolean severalClusters() {
        Set<String> clusters = scope.getOrDefault(Field.CLUSTER.key(), Set.of());
        return clusters.size() > 1 || clusters.contains(CoveredWindow.ALL_CLUSTERS);
    }

    /** The cluster keeps its last end, whatever later runs came. One that is long idle may have been removed, and is forgotten. */
    void failed(ClusterEnd cluster) {
        unanswered.add(cluster.cluster());
    }

    /** The manifest's list after a sync that asked up to {@code until}. */
    List<ClusterEnd> updated(List<ClusterEnd> recorded, long until) {
        long newest = ends.values().stream().mapToLong(Long::longValue).max().orElse(0);
        long asked = before.stream().mapToLong(ClusterEnd::lateUntil).reduce(until, Math::max);
        Map<String, Long> reached = new TreeMap<>(ends);
        for (ClusterEnd end : before) {
            if (unanswered.contains(end.cluster())) {
                reached.compute(end.cluster(), (cluster, later) -> idle(end.lastEnd()) ? null : end.lastEnd());
            }
        }
        Stream<ClusterEnd> own = reached.entrySet().stream().map(end -> {
            long last = end.getValue();
            boolean late = last + Sync.OVERLAP_SECONDS < newest && !idle(last);
            return new ClusterEnd(end.getKey(), scope, last, late ? asked : last);
        });
        return Stream.concat(recorded.stream().filter(end -> !end.scope().equals(scope)), own)
                .toList();
    }

    private boolean idle(long lastEnd) {
        return now - lastEnd > IDLE_SECONDS;
    }
}
