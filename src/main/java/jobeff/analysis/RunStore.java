package jobeff.analysis;

import java.util.List;
import java.util.function.Consumer;
import jobeff.analysis.table.RunRow;
import jobeff.model.Run;

/** Runs to scan, wherever they are kept. Parts are scanned side by side, and their order is the order of the answer. */
public interface RunStore {

    int parts();

    /** Visits the runs of one part, and returns how many steps there have no job. */
    long scan(int part, Consumer<RunRow> visitor);

    Run find(long handle);

    /** Runs that are found again when they are read, so that a list of millions holds eight bytes for each. */
    default List<Run> runs(List<Long> handles) {
        return new MappedList<>(handles, this::find);
    }
}
