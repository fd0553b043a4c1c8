package jobeff.analysis;

import jobeff.model.Run;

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
}
