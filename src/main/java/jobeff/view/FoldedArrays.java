package jobeff.view;

import static java.util.Objects.requireNonNullElse;
import static jobeff.model.Amount.UNKNOWN;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import jobeff.analysis.Sum;
import jobeff.analysis.Totals;
import jobeff.column.Column;
import jobeff.column.RunColumns;
import jobeff.column.TotalColumns;
import jobeff.model.Amount;
import jobeff.model.JobState;
import jobeff.model.Run;
import jobeff.report.Block;
import jobeff.report.Human;
import jobeff.report.Table;
import org.jspecify.annotations.Nullable;

/** Folds each large array into one row, so that it does not bury the other jobs on a terminal. */
final class FoldedArrays {
    private static final int LARGE = 10;

    private FoldedArrays() {}

    /** A run by its place in the list, or an array with the values of its columns. */
    private record Line(int index, @Nullable Map<String, @Nullable Object> array) {}

    /** The runs are in the order of their ids. */
    static Block.Grid fold(List<Column<Run>> columns, List<Run> runs, List<String> expendable) {
        List<Line> lines = new ArrayList<>();
        int from = 0;
        while (from < runs.size()) {
            Run first = runs.get(from);
            int to = from + 1;
            while (first.id().inArray() && to < runs.size() && sameArray(first, runs.get(to))) {
                to++;
            }
            if (to - from >= LARGE) {
                lines.add(new Line(from, values(runs.subList(from, to))));
            } else {
                IntStream.range(from, to).forEach(index -> lines.add(new Line(index, null)));
            }
            from = to;
        }
        record Row(Run run, @Nullable Map<String, @Nullable Object> array) {}
        List<Column<Row>> adapted = columns.stream()
                .map(column -> Column.<Row>of(
                                column.key(),
                                column.heading(),
                                column.kind(),
                                column.help(),
                                row -> row.array == null ? column.of(row.run) : row.array.get(column.key()))
                        .marked(row -> row.array == null ? column.mark().apply(row.run) : ""))
                .toList();
        return new Block.Grid(
                Table.of(
                        Table.ROWS,
                        adapted,
                        new MappedList<>(lines, line -> new Row(runs.get(line.index), line.array))),
                expendable);
    }

    private static boolean sameArray(Run one, Run other) {
        return other.id().inArray()
                && one.id().number() == other.id().number()
                && Objects.equals(one.job().cluster(), other.job().cluster());
    }

    private static Map<String, @Nullable Object> values(List<Run> tasks) {
        Totals totals = new Totals();
        long peak = UNKNOWN;
        long jobs = 0;
        long succeeded = 0;
        Set<JobState> states = EnumSet.noneOf(JobState.class);
        for (Run task : tasks) {
            totals.add(task);
            peak = Math.max(peak, requireNonNullElse(task.used().peakBytes(), UNKNOWN));
            jobs += task.jobs();
            succeeded += task.succeeded() ? 1 : 0;
            states.add(task.state());
        }
        Run first = tasks.get(0);
        Map<String, @Nullable Object> values = new HashMap<>();
        RunColumns.CATALOGUE
                .pick(
                        "array_id",
                        "cluster",
                        "user",
                        "account",
                        "partition",
                        "qos",
                        "name",
                        "workload",
                        "nodes",
                        "cpus",
                        "gpus",
                        "mem_requested_bytes",
                        "mem_allocated_bytes",
                        "time_limit_seconds",
                        "submit")
                .forEach(column -> values.put(column.key(), column.of(first)));
        TotalColumns.CATALOGUE.all().forEach(column -> values.put(column.key(), column.of(totals)));
        Double efficiency = totals.cpuEfficiency();
        values.put("job_id", first.id().number() + " ×" + jobs);
        values.put("state", states.size() == 1 ? first.state().shown() : Human.count(succeeded) + " ok");
        values.put("elapsed_seconds", Amount.ratio(totals.get(Sum.ELAPSED_SECONDS), totals.runs()));
        values.put(
                "effective_cpus",
                efficiency == null ? null : efficiency * first.job().allocated().cpus());
        values.put("mem_peak_bytes", Amount.orNull(peak));
        return values;
    }
}
