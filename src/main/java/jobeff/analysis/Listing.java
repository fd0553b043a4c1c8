package jobeff.analysis;

import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntComparator;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import jobeff.analysis.rollup.RunTable;
import jobeff.model.Run;
import org.jspecify.annotations.Nullable;

/** The runs to list, with their sort keys. */
public final class Listing implements Tally<Listing> {
    private final Predicate<Run> listed;
    private final Ordering<Run> ordering;
    private final LongArrayList handles = new LongArrayList();
    private final List<@Nullable Object> keys = new ArrayList<>();

    public Listing(Predicate<Run> listed, Ordering<Run> ordering) {
        this.listed = listed;
        this.ordering = ordering;
    }

    @Override
    public void add(Run run, long handle) {
        if (listed.test(run)) {
            handles.add(handle);
            for (Ordering.Key<Run> key : ordering.keys()) {
                keys.add(key.value().apply(run));
            }
        }
    }

    @Override
    public void merge(Listing later) {
        handles.addAll(later.handles);
        keys.addAll(later.keys);
    }

    public int size() {
        return handles.size();
    }

    /** The first {@code limit} runs in order. */
    public List<Run> runs(RunTable table, int limit) {
        int[] order = IntStream.range(0, handles.size()).toArray();
        if (!ordering.keys().isEmpty()) {
            IntArrays.parallelQuickSort(order, comparator());
        }
        LongArrayList sorted = new LongArrayList(Math.min(limit, order.length));
        for (int rank = 0; rank < Math.min(limit, order.length); rank++) {
            sorted.add(handles.getLong(order[rank]));
        }
        return new RunList(table, sorted);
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
