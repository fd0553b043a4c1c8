package jobeff.analysis;

import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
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
}
