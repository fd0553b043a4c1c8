package jobeff.analysis;

import static java.util.Objects.requireNonNullElse;

import java.util.function.Predicate;
import jobeff.model.Field;
import jobeff.model.Run;
import org.jspecify.annotations.Nullable;

/**
 * One test that a run must pass to be selected.
 *
 * @param field the optional field that it looks at
 * @param byWaste whether it picks runs by their figures, and not by what they are
 */
public record RunFilter(@Nullable Field field, boolean byWaste, Predicate<Run> test) {
    public static RunFilter matching(Field field, Glob patterns) {
        return new RunFilter(field, false, run -> patterns.matches(run.text(field)));
    }

    /** Runs in this directory or below it. */
    public static RunFilter workdir(String directory) {
        String prefix = directory.endsWith("/") ? directory : directory + "/";
        return new RunFilter(
                Field.WORKDIR,
                false,
                run -> run.text(Field.WORKDIR) != null && (run.text(Field.WORKDIR) + "/").startsWith(prefix));
    }

    public static RunFilter minElapsed(long seconds) {
        return new RunFilter(null, false, run -> run.job().elapsed() >= seconds);
    }

    /** Runs whose CPU efficiency is known, and under this fraction. */
    public static RunFilter belowEfficiency(double fraction) {
        return new RunFilter(null, true, run -> requireNonNullElse(run.cpuEfficiency(), Double.NaN) < fraction);
    }

    public static RunFilter minWaste(double coreSeconds) {
        return new RunFilter(null, true, run -> requireNonNullElse(run.cpuWaste(), Double.NaN) >= coreSeconds);
    }
}
