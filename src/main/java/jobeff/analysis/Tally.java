package jobeff.analysis;

import jobeff.model.Run;

/** Something that is built up from runs. Parts are filled on separate threads and merged in the runs' order. */
public interface Tally<T extends Tally<T>> {
    /** Takes one run. {@code handle} finds it again in a {@link RunList}. */
    void add(Run run, long handle);

    void merge(T later);
}
