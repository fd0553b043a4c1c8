package jobeff.analysis;

import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntComparator;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import jobeff.analysis.table.RunRow;
import jobeff.model.Run;
import org.jspecify.annotations.Nullable;

/** The runs to list, with their sort keys. */
public final class Listing implements Tally<Listing> {
    private final Predicate<RunRow> listed;
    private final Ordering<RunRow> ordering;
    private final int limit;
    private LongArrayList handles = new LongArrayList();
    private List<@Nullable Object> keys = new ArrayList<>();
    private int matched;

    /** Keeps the first {@code limit} in order. */
    public Listing(Predicate<Run> listed, Ordering<Run> ordering, int limit) {
        this(
                limit,
                row -> listed.test(row.run()),
                new Ordering<>(ordering.keys().stream()
                        .map(key -> new Ordering.Key<RunRow>(row -> key.value().apply(row.run()), key.descending()))
                        .toList()));
    }

    /** The same, by labels and figures alone. */
    Listing(int limit, Predicate<RunRow> listed, Ordering<RunRow> ordering) {
        this.listed = listed;
        this.ordering = ordering;
        this.limit = limit;
    }

    public Listing(Predicate<Run> listed, Ordering<Run> ordering) {
        this(listed, ordering, Integer.MAX_VALUE);
    }

    @Override
    public void add(RunRow run) {
        if (listed.test(run)) {
            matched++;
            handles.add(run.handle());
            for (Ordering.Key<RunRow> key : ordering.keys()) {
                keys.add(key.value().apply(run));
            }
            trim();
        }
    }

    @Override
    public void merge(Listing later) {
        handles.addAll(later.handles);
        keys.addAll(later.keys);
        matched += later.matched;
        trim();
    }

    private void trim() {
        if (handles.size() > 2L * limit + 1000) {
            keepFirst();
        }
    }

    /** How many runs were to be listed, whatever the limit. */
    public int size() {
        return matched;
    }

    public List<Run> runs(RunStore store) {
        keepFirst();
        return store.runs(handles);
    }

    private void keepFirst() {
        int width = ordering.keys().size();
        int[] order = new int[handles.size()];
        Arrays.setAll(order, row -> row);
        if (width > 0) {
            IntArrays.parallelQuickSort(order, comparator());
        }
        LongArrayList firstHandles = new LongArrayList(Math.min(limit, order.length));
        List<@Nullable Object> firstKeys = new ArrayList<>();
        for (int rank = 0; rank < Math.min(limit, order.length); rank++) {
            firstHandles.add(handles.getLong(order[rank]));
            for (int key = 0; key < width; key++) {
                firstKeys.add(keys.get(order[rank] * width + key));
            }
        }
        handles = firstHandles;
        keys = firstKeys;
    }

    private IntComparator comparator() {
        int width = ordering.keys().size();
        // Most comparisons end at the first key, so numbers there are unboxed once.
        double[] first = new double[handles.size()];
        double sign = ordering.keys().get(0).descending() ? -1 : 1;
        Arrays.setAll(
                first,
                row -> keys.get(row * width) instanceof Number number ? sign * number.doubleValue() : Double.NaN);
        return (left, right) -> {
            if (first[left] < first[right] || first[left] > first[right]) {
                return first[left] < first[right] ? -1 : 1;
            }
            for (int key = first[left] == first[right] ? 1 : 0; key < width; key++) {
                int order = Ordering.compare(
                        keys.get(left * width + key),
                        keys.get(right * width + key),
                        ordering.keys().get(key).descending());
                if (order != 0) {
                    return order;
                }
            }
            return Integer.compare(left, right);
        };
    }
}
