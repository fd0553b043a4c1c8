package jobeff.analysis.usage;

import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Amount.known;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import jobeff.model.Capacity;
import jobeff.model.Resources;
import org.jspecify.annotations.Nullable;

/**
 * The capacity that some runs are set against.
 *
 * @param todays whether it is from the scheduler, and so may not be that of the period
 * @param clusters those that the answer is about, busy or idle
 * @param allClusters whether the source has no others, so that the general capacity is theirs together
 * @param partitions those that the selection is limited to
 */
public record Capacities(
        Map<Capacity.Pool, Capacity> places,
        boolean todays,
        Set<String> clusters,
        boolean allClusters,
        Set<String> partitions) {
    /** The parts that add up to the capacity of one cluster or partition, or of all for null. Empty unless every part is known. */
    List<Capacity> of(@Nullable String cluster, @Nullable String partition) {
        Set<String> ownPartitions = partition != null ? Set.of(partition) : partitions;
        Set<String> ownClusters = cluster != null ? Set.of(cluster) : clusters;
        boolean generalApplies = allClusters && ownClusters.containsAll(clusters);
        List<Capacity> parts = ownClusters.stream()
                .map(name -> ofCluster(name, ownPartitions, generalApplies && ownClusters.size() == 1))
                .filter(Objects::nonNull)
                .toList();
        if (!parts.isEmpty() && parts.size() == ownClusters.size()) {
            return parts;
        }
        return generalApplies
                ? Stream.ofNullable(ofCluster("", ownPartitions, true)).toList()
                : List.of();
    }

    private @Nullable Capacity ofCluster(String cluster, Set<String> wanted, boolean orGeneral) {
        Capacity whole = find(cluster, "", orGeneral);
        if (wanted.isEmpty()) {
            return whole;
        }
        List<Capacity> parts = new ArrayList<>();
        for (String partition : wanted) {
            Capacity part = find(cluster, partition, orGeneral);
            if (part == null) {
                return null;
            }
            parts.add(part);
        }
        return parts.size() == 1 ? parts.get(0) : together(parts, whole);
    }

    private @Nullable Capacity find(String cluster, String partition, boolean orGeneral) {
        return places.entrySet().stream()
                .filter(place -> place.getKey().cluster().equalsIgnoreCase(cluster)
                        && place.getKey().partition().equals(partition))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse(orGeneral ? places.get(new Capacity.Pool("", partition)) : null);
    }

    /** Partitions may share nodes. Where their nodes are not known, they are added, up to what the whole cluster has. */
    private static Capacity together(List<Capacity> partitions, @Nullable Capacity whole) {
        if (partitions.stream().noneMatch(one -> one.nodes().isEmpty())) {
            Map<String, Resources> nodes = new HashMap<>();
            partitions.forEach(one -> nodes.putAll(one.nodes()));
            return Capacity.ofNodes(nodes);
        }
        TreeMap<LocalDate, Resources> fromDates = new TreeMap<>();
        Stream.concat(partitions.stream(), Stream.ofNullable(whole))
                .flatMap(one -> one.fromDates().keySet().stream())
                .forEach(day -> {
                    List<Resources> parts =
                            partitions.stream().map(one -> one.on(day)).toList();
                    Resources most = whole == null ? Resources.NONE : whole.on(day);
                    fromDates.put(
                            day,
                            new Resources(
                                    UNKNOWN,
                                    sum(parts, most, Resources::cpus),
                                    sum(parts, most, Resources::gpus),
                                    sum(parts, most, Resources::memoryBytes),
                                    UNKNOWN));
                });
        return new Capacity(fromDates);
    }

    private static long sum(List<Resources> parts, Resources most, ToLongFunction<Resources> amount) {
        if (!parts.stream().mapToLong(amount).allMatch(part -> known(part))) {
            return UNKNOWN;
        }
        long sum = parts.stream().mapToLong(amount).sum();
        return known(amount.applyAsLong(most)) ? Math.min(sum, amount.applyAsLong(most)) : sum;
    }
}
