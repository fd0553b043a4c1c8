package jobeff.analysis;

import jobeff.model.Run;

/** Something that is built up from runs. Parts are filled on separate threads and merged in the runs' order. */
public interface Tally<T extends Tally<T>> {
    /** Takes one run. {@code handle} finds it again in the {@link RunStore}. */
    void add(Run run, long handle);

    void merge(T later);

    /** Whether this tally keeps totals that hold the run, which then need not be worked out twice. */
    default boolean addsUp(Run run) {
        return false;
    }

    /** Adds the totals of those runs. */
    default void addUpInto(Totals totals) {}

    /** Whether it can take some subtotals at all. */
    default boolean takesSubtotals() {
        return false;
    }

    /** Whether this subtotal tells it all that its runs would. */
    default boolean takes(Subtotal runs) {
        return false;
    }

    /** Takes a subtotal of counted runs, which it then adds up. */
    default void add(Subtotal runs) {
        throw new UnsupportedOperationException();
    }
}
