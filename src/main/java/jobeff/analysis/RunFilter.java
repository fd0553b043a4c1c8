package jobeff.analysis;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import jobeff.analysis.table.Figure;
import jobeff.analysis.table.Label;
import jobeff.analysis.table.RunRow;
import jobeff.analysis.workload.Workload;
import jobeff.model.Field;
import org.jspecify.annotations.Nullable;

/**
 * One test that a run must pass to be selected.
 *
 * @param words what it selects, such as "matching name"
 * @param fields the optional fields that it looks at
 * @param byWaste whether it picks runs by their figures, and not by what they are
 */
public record RunFilter(String words, Set<Field> fields, boolean byWaste, Predicate<RunRow> test) {
    public static RunFilter matching(Field field, Glob patterns) {
        return new RunFilter("matching " + field.key(), Set.of(field), false, run -> patterns.matches(run.text(field)));
    }

    public static RunFilter workloads(List<String> names) {
        Set<@Nullable String> wanted = new HashSet<>(names);
        return new RunFilter(
                "workload " + String.join(", ", names),
                Workload.FIELDS,
                false,
                run -> wanted.contains(run.label(Label.WORKLOAD)));
    }

    /** Runs in this directory or below it. */
    public static RunFilter workdir(String directory) {
        String prefix = directory.endsWith("/") ? directory : directory + "/";
        return new RunFilter(
                "directory " + directory,
                Set.of(Field.WORKDIR),
                false,
                run -> run.text(Field.WORKDIR) != null && (run.text(Field.WORKDIR) + "/").startsWith(prefix));
    }

    public static RunFilter minElapsed(long seconds) {
        return new RunFilter(
                "at least " + seconds + " s long", Set.of(), false, run -> run.amount(Figure.ELAPSED) >= seconds);
    }

    /** Runs whose CPU efficiency is known, and under this fraction. */
    public static RunFilter belowEfficiency(double fraction) {
        return new RunFilter(
                "low CPU efficiency",
                Set.of(),
                true,
                run -> run.ratio(Figure.CPU_SECONDS, Figure.CORE_SECONDS) < fraction);
    }

    public static RunFilter minWaste(double coreSeconds) {
        return new RunFilter("much waste", Set.of(), true, run -> run.get(Figure.CPU_WASTE) >= coreSeconds);
    }
}
