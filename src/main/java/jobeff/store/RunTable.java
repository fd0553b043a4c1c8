package jobeff.store;

import static java.util.Objects.requireNonNull;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import jobeff.analysis.RunStore;
import jobeff.analysis.rollup.RollUp;
import jobeff.analysis.table.RunRow;
import jobeff.model.Entry;
import jobeff.model.Job;
import jobeff.model.JobId;
import jobeff.model.Run;
import jobeff.model.Settings;
import jobeff.model.TaskRange;
import org.jspecify.annotations.Nullable;

/**
 * Everything that was read, packed and ordered by job id. Runs are rolled up when they are asked for, from all the
 * entries of their id, so neither the order of the input nor repeats in it can change them.
 */
public final class RunTable implements RunStore {
    /** Fixed, so that sums are added in the same order on any number of threads. */
    private static final int PART = 16_384;

    private static final RollUp.Rolled EMPTY = new RollUp.Rolled(List.of(), 0);
    private static final int INDEX_BITS = 23;

    private final List<EntryPacker.PackedPage> pages;
    private final int[] firstOnPage;
    private final long[] keys;
    private final int[] offsets;
    private final int[] order;
    private final Settings settings;
    private final ToLongFunction<Job> waitingTasks = this::waitingTasks;

    /** The last id with several runs, so that finding them in turn rolls it up once. */
    private volatile @Nullable LastFound last;

    private record LastFound(int slot, List<Run> runs) {}

    RunTable(List<EntryPacker.PackedPage> pages, int[] firstOnPage, long[] keys, int[] offsets, Settings settings) {
        this.pages = pages;
        this.firstOnPage = firstOnPage;
        this.keys = keys;
        this.offsets = offsets;
        this.settings = settings;
        order = new int[keys.length];
        Arrays.setAll(order, index -> index);
        IntArrays.stableSort(order, (left, right) -> Long.compare(keys[left], keys[right]));
    }

    /** Orders ids, and is the same for the ranges of one array. Ids too large for it share keys, which only costs time. */
    @SuppressWarnings("EnumOrdinal")
    static long key(JobId id) {
        if (id.form() == JobId.Form.UNNAMED) {
            return Long.MIN_VALUE + id.index();
        }
        return (id.number() << 3 | id.form().ordinal()) << INDEX_BITS | (id.index() & ((1 << INDEX_BITS) - 1));
    }

    @Override
    public int parts() {
        return (order.length + PART - 1) / PART;
    }

    @Override
    public long scan(int part, Consumer<RunRow> visitor) {
        long orphans = 0;
        for (int slot = part * PART; slot < Math.min(order.length, (part + 1) * PART); slot++) {
            orphans += visit(slot, visitor);
        }
        return orphans;
    }

    private int visit(int slot, Consumer<RunRow> visitor) {
        RollUp.Rolled rolled = slot(slot);
        for (int index = 0; index < rolled.runs().size(); index++) {
            visitor.accept(RunRow.of(rolled.runs().get(index), (long) slot << 32 | index));
        }
        return rolled.orphanSteps();
    }

    @Override
    public Run find(long handle) {
        int slot = (int) (handle >> 32);
        LastFound found = last;
        List<Run> runs =
                found != null && found.slot == slot ? found.runs : slot(slot).runs();
        if (runs.size() > 1) {
            last = new LastFound(slot, runs);
        }
        return runs.get((int) handle);
    }

    /** The runs of an id are all in its first slot. */
    private RollUp.Rolled slot(int slot) {
        long key = keys[order[slot]];
        if (slot > 0 && keys[order[slot - 1]] == key) {
            return EMPTY;
        }
        List<Entry> entries = new ArrayList<>(4);
        for (int next = slot; next < order.length && keys[order[next]] == key; next++) {
            int found = Arrays.binarySearch(firstOnPage, order[next]);
            new EntryUnpacker(pages.get(found >= 0 ? found : -found - 2), offsets[order[next]]).readInto(entries);
        }
        return RollUp.of(entries, settings, waitingTasks, order[slot]);
    }

    /** An older dump's waiting range may still list tasks that a newer one shows on their own. */
    private long waitingTasks(Job range) {
        TaskRange tasks = TaskRange.parse(requireNonNull(range.id().text()));
        long size = RollUp.tasksOf(range);
        if (range.state().finished()) {
            return size;
        }
        long first = key(JobId.task(range.id().dialect(), range.id().number(), 0));
        for (int slot = firstSlotFrom(first);
                slot < order.length && keys[order[slot]] >> INDEX_BITS == first >> INDEX_BITS;
                slot++) {
            if (tasks.contains(keys[order[slot]] - first)
                    && slot(slot).runs().stream()
                            .anyMatch(run -> Objects.equals(run.job().cluster(), range.cluster()))) {
                size--;
            }
        }
        return size;
    }

    private int firstSlotFrom(long key) {
        int low = 0;
        int high = order.length;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (keys[order[middle]] < key) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
