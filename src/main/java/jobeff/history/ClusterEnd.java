package jobeff.history;

import java.time.Instant;
import java.util.Map;
import java.util.Set;
import jobeff.model.Window;

/**
 * How far one cluster's records reach, in a sync that asks for several.
 *
 * @param scope that of the sync
 * @param lateUntil after {@code lastEnd} if the cluster has fallen behind the others: the runs between may be missing
 */
record ClusterEnd(String cluster, Map<String, Set<String>> scope, long lastEnd, long lateUntil) {
    boolean late() {
        return lateUntil > lastEnd;
    }

    /** Whether an answer about a window and these clusters, or about all if none is named, may lack runs of it. */
    boolean lacks(Window window, Set<String> clusters) {
        return late()
                && (clusters.isEmpty() || clusters.stream().anyMatch(cluster::equalsIgnoreCase))
                && window.overlaps(lastEnd + 1, lateUntil - 1);
    }

    String inWords() {
        return "no run of the cluster " + cluster + " after " + Instant.ofEpochSecond(lastEnd)
                + ", though others have later ones: it is idle, or its records are late, and each sync asks for them again";
    }
}
