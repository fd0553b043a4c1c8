package jobeff.analysis;

import java.util.List;
import jobeff.model.Run;
import org.jspecify.annotations.Nullable;

/** Runs to scan, wherever they are kept. Parts are scanned side by side, and their order is the order of the answer. */
public interface RunStore {
    /** Takes a run, and the handle that finds it again. */
    interface Visitor {
        void visit(Run run, long handle);
    }

    int parts();

    /** Visits the runs of one part, and returns how many steps there have no job. */
    long scan(int part, Visitor visitor);

    Run find(long handle);

    /** A part's runs added up beforehand, or null where that has not been done. */
    default @Nullable List<Subtotal> subtotals(int part) {
        return null;
    }

    /** Runs that are found again when they are read, so that a list of millions holds eight bytes for each. */
    default List<Run> runs(List<Long> handles) {
        return new MappedList<>(handles, this::find);
    }
}
