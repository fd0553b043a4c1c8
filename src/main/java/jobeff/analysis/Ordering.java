package jobeff.analysis;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import jobeff.model.JobId;
import org.jspecify.annotations.Nullable;

/** A sort order over values read from rows. Unknown values come last in either direction. */
public record Ordering<T>(List<Key<T>> keys) {
    /** One level of the order. Its values are numbers, or compare as text. */
    public record Key<T>(Function<T, @Nullable Object> value, boolean descending) {}

    public static <T> Ordering<T> none() {
        return new Ordering<>(List.of());
    }

    public static <T> Ordering<T> largestFirst(Function<T, @Nullable Object> value) {
        return new Ordering<>(List.of(new Key<>(value, true)));
    }

    /** A sorted copy, in which ties keep their order. */
    public List<T> sorted(List<T> rows) {
        List<T> sorted = new ArrayList<>(rows);
        sorted.sort((left, right) -> {
            for (Key<T> key : keys) {
                int order = compare(key.value.apply(left), key.value.apply(right), key.descending);
                if (order != 0) {
                    return order;
                }
            }
            return 0;
        });
        return sorted;
    }

    static int compare(@Nullable Object left, @Nullable Object right, boolean descending) {
        if (left == null || right == null) {
            return left != null ? -1 : right != null ? 1 : 0;
        }
        int order;
        if (left instanceof Number one && right instanceof Number other) {
            order = Double.compare(one.doubleValue(), other.doubleValue());
        } else if (left instanceof SizeBand one && right instanceof SizeBand other) {
            order = Long.compare(one.most(), other.most());
        } else if (left instanceof JobId one && right instanceof JobId other) {
            order = one.compareTo(other);
        } else {
            order = left.toString().compareTo(right.toString());
        }
        return descending ? -order : order;
    }
}
