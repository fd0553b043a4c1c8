package jobeff.analysis.usage;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jobeff.model.Capacity;
import org.jspecify.annotations.Nullable;

/**
 * The capacity that some runs are set against.
 *
 * @param todays whether it is from the scheduler, and so may not be that of the period
 * @param clusters those that the runs are of
 * @param partitions those that the selection is limited to
 */
public record Capacities(
        Map<Capacity.Pool, Capacity> places, boolean todays, Set<String> clusters, Set<String> partitions) {
    /** The parts that add up to the capacity of one cluster or partition, or of all for null. Empty unless every part is known. */
    List<Capacity> of(@Nullable String cluster, @Nullable String partition) {
        Set<String> ownClusters = cluster != null ? Set.of(cluster) : clusters.isEmpty() ? Set.of("") : clusters;
        List<Capacity> parts = new ArrayList<>();
        for (String name : ownClusters) {
            for (String part : partition != null ? Set.of(partition) : partitions.isEmpty() ? Set.of("") : partitions) {
                // With several clusters, the general capacity is that of all together.
                Capacity general = clusters.size() < 2 ? places.get(new Capacity.Pool("", part)) : null;
                Capacity found = places.getOrDefault(new Capacity.Pool(name, part), general);
                if (found == null) {
                    return cluster == null && clusters.size() > 1
                            ? new Capacities(places, todays, Set.of(), partitions).of(null, partition)
                            : List.of();
                }
                parts.add(found);
            }
        }
        return parts;
    }
}
