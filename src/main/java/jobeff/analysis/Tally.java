package jobeff.analysis;

import jobeff.analysis.table.RunRow;

/** Something that is built up from runs. Parts are filled on separate threads and merged in the runs' order. */
public interface Tally<T extends Tally<T>> {
    void add(RunRow row);

    void merge(T later);

    /** Whether this tally keeps totals that hold the run, which then need not be worked out twice. */
    default boolean addsUp(RunRow row) {
        return false;
    }

    /** Adds the totals of those runs. */
    default void addUpInto(Totals totals) {}
}
