package jobeff.analysis;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.function.Consumer;
import jobeff.analysis.table.RunRow;
import jobeff.model.Run;

/** Some of a store's runs, as a store of their own. */
public record ChosenRuns(RunStore store, LongArrayList handles) implements RunStore {
    private static final int PART = 8192;

    @Override
    public int parts() {
        return Math.max(1, (handles.size() + PART - 1) / PART);
    }

    @Override
    public long scan(int part, Consumer<RunRow> visitor) {
        for (int at = part * PART; at < Math.min(handles.size(), (part + 1) * PART); at++) {
            visitor.accept(RunRow.of(find(handles.getLong(at)), handles.getLong(at)));
        }
        return 0;
    }

    @Override
    public Run find(long handle) {
        return store.find(handle);
    }
}
