package jobeff.analysis.rollup;

import static java.util.Objects.requireNonNull;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import jobeff.model.Entry;
import jobeff.model.Job;
import jobeff.model.JobId;
import jobeff.model.Run;
import jobeff.model.Settings;
import jobeff.model.TaskRange;

/**
 * Everything that was read, packed and ordered by job id. Runs are rolled up when they are asked for, from all the
 * entries of their id, so neither the order of the input nor repeats in it can change them.
 */
public final class RunTable {
    private static final int INDEX_BITS = 23;

    private final List<EntryPacker.PackedPage> pages;
    private final int[] firstOnPage;
    private final long[] keys;
    private final int[] offsets;
    private final int[] order;
    private final Settings settings;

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

    /** The number of slots. The runs of an id are all in its first slot. */
    public int slots() {
        return order.length;
    }

    /** The runs in a slot, and how many steps there have no job. */
    public record Slot(List<Run> runs, int orphanSteps) {
        private static final Slot EMPTY = new Slot(List.of(), 0);
    }

    public Slot slot(int slot) {
        long key = keys[order[slot]];
        if (slot > 0 && keys[order[slot - 1]] == key) {
            return Slot.EMPTY;
        }
        List<Entry> entries = new ArrayList<>(4);
        for (int next = slot; next < order.length && keys[order[next]] == key; next++) {
            int found = Arrays.binarySearch(firstOnPage, order[next]);
            new EntryUnpacker(pages.get(found >= 0 ? found : -found - 2), offsets[order[next]]).readInto(entries);
        }
        Attempts attempts = Attempts.of(entries);
        List<Run> runs = new ArrayList<>(attempts.all().size());
        for (Attempt attempt : attempts.all()) {
            Job job = attempt.last();
            long jobs = job.id().form() == JobId.Form.RANGE && !job.started() ? waitingTasks(job) : 1;
            if (jobs > 0) {
                runs.add(RollUp.of(attempt, jobs, settings.of(job.cluster()), order[slot]));
            }
        }
        return new Slot(runs, attempts.orphanSteps());
    }

    /** An older dump's waiting range may still list tasks that a newer one shows on their own. */
    private long waitingTasks(Job range) {
        TaskRange tasks = TaskRange.parse(requireNonNull(range.id().text()));
        long size = Math.max(1, tasks.size());
        if (range.outcome().state().finished()) {
            return size;
        }
        long first = key(JobId.task(range.id().number(), 0));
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
