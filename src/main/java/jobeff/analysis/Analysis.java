package jobeff.analysis;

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
        Set<Field> fields, Supplier<T> tallies, Function<Scan<T>, R> conclusion, boolean keepsRuns) {
    /** One that may find runs again by their handles. */
    public Analysis(Set<Field> fields, Supplier<T> tallies, Function<Scan<T>, R> conclusion) {
        this(fields, tallies, conclusion, true);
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
                keepsRuns || other.keepsRuns);
    }
}
