package jobeff.model;

import static java.util.Objects.requireNonNull;
import static jobeff.model.Amount.UNKNOWN;

import java.time.LocalDate;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * What a cluster or partition has, and had at earlier dates.
 *
 * @param nodes by their names; empty where only the sums are known
 */
public record Capacity(NavigableMap<LocalDate, Resources> fromDates, Map<String, Resources> nodes) {
    /** A cluster, a partition or both; an empty name stands for any. */
    public record Pool(String cluster, String partition) {}

    public Capacity(NavigableMap<LocalDate, Resources> fromDates) {
        this(fromDates, Map.of());
    }

    /** What these nodes have together, on any date. */
    public static Capacity ofNodes(Map<String, Resources> nodes) {
        Resources sum = new Resources(
                nodes.size(),
                nodes.values().stream().mapToLong(Resources::cpus).sum(),
                nodes.values().stream().mapToLong(Resources::gpus).sum(),
                nodes.values().stream().mapToLong(Resources::memoryBytes).sum(),
                UNKNOWN);
        return new Capacity(new TreeMap<>(Map.of(LocalDate.MIN, sum)), Map.copyOf(nodes));
    }

    public Resources on(LocalDate day) {
        return requireNonNull(fromDates.floorEntry(day)).getValue();
    }
}
