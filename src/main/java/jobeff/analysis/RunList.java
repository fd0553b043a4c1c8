package jobeff.analysis;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.AbstractList;
import java.util.List;
import java.util.RandomAccess;
import jobeff.analysis.rollup.RunTable;
import jobeff.model.Run;
import org.jspecify.annotations.Nullable;

/** Runs that are rolled up again when they are read, so that a list of millions holds eight bytes for each. */
public final class RunList extends AbstractList<Run> implements RandomAccess {
    private final RunTable table;
    private final LongArrayList handles;
    /** The last id with several runs, so that reading them in turn rolls it up once. */
    private volatile @Nullable Recent recent;

    private record Recent(int slot, List<Run> runs) {}

    public RunList(RunTable table, LongArrayList handles) {
        this.table = table;
        this.handles = handles;
    }

    static long handle(int slot, int index) {
        return (long) slot << 32 | index;
    }

    public static Run find(RunTable table, long handle) {
        return table.slot((int) (handle >> 32)).runs().get((int) handle);
    }

    @Override
    public Run get(int index) {
        long handle = handles.getLong(index);
        int slot = (int) (handle >> 32);
        Recent last = recent;
        if (last != null && last.slot == slot) {
            return last.runs.get((int) handle);
        }
        List<Run> runs = table.slot(slot).runs();
        if (runs.size() > 1) {
            recent = new Recent(slot, runs);
        }
        return runs.get((int) handle);
    }

    @Override
    public int size() {
        return handles.size();
    }
}
