package jobeff.analysis;

import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jobeff.model.Field;

/**
 * All that one command works out, in one pass over the runs.
 *
 * @param fields the optional raw fields that it looks at
 */
public record Analysis<T extends Tally<T>, R>(
        Set<Field> fields, Supplier<T> tallies, Function<Scan<T>, R> conclusion, Reads reads) {
    /** How much of the runs an analysis needs, from the least to the most. A history gives no more than that. */
    public enum Reads {
        /** Their labels and figures, and a few whole runs at the end. */
        ROWS,
        /** Each whole run, once. */
        RUNS,
        /** Whole runs in the order of their ids, any of which it may find again. */
        KEPT_RUNS
    }

    public Analysis(Set<Field> fields, Supplier<T> tallies, Function<Scan<T>, R> conclusion) {
        this(fields, tallies, conclusion, Reads.KEPT_RUNS);
    }

    /** This and another, in one pass. */
    public <U extends Tally<U>, S, V> Analysis<TallyPair<T, U>, V> with(
            Analysis<U, S> other, BiFunction<R, S, V> both) {
        return new Analysis<>(
                Stream.concat(fields.stream(), other.fields.stream()).collect(Collectors.toSet()),
                () -> new TallyPair<>(tallies.get(), other.tallies.get()),
                scan -> both.apply(
                        conclusion.apply(scan.with(scan.tally().first())),
                        other.conclusion.apply(scan.with(scan.tally().second()))),
                Collections.max(List.of(reads, other.reads)));
    }
}
