package jobeff.model;

import static java.util.Objects.requireNonNull;

import java.time.LocalDate;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** What a cluster or partition has, and had at earlier dates. */
public record Capacity(NavigableMap<LocalDate, Resources> fromDates) {
    /** A cluster, a partition or both; an empty name stands for any. */
    public record Pool(String cluster, String partition) {}

    public static Capacity always(Resources has) {
        return new Capacity(new TreeMap<>(Map.of(LocalDate.MIN, has)));
    }

    public Resources on(LocalDate day) {
        return requireNonNull(fromDates.floorEntry(day)).getValue();
    }
}
