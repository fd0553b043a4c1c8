package jobeff.analysis;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.AbstractList;
import java.util.RandomAccess;
import jobeff.model.Run;

/** Runs that are found again when they are read, so that a list of millions holds eight bytes for each. */
public final class RunList extends AbstractList<Run> implements RandomAccess {
    private final RunStore store;
    private final LongArrayList handles;

    public RunList(RunStore store, LongArrayList handles) {
        this.store = store;
        this.handles = handles;
    }

    @Override
    public Run get(int index) {
        return store.find(handles.getLong(index));
    }

    @Override
    public int size() {
        return handles.size();
    }
}
