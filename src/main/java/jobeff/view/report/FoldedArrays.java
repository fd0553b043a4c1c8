package jobeff.view.report;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jobeff.analysis.ArrayOrRun;
import jobeff.analysis.MappedList;
import jobeff.analysis.Sum;
import jobeff.analysis.Totals;
import jobeff.analysis.workload.Workload;
import jobeff.column.Column;
import jobeff.column.RunColumns;
import jobeff.column.TotalColumns;
import jobeff.model.Amount;
import jobeff.model.Run;
import jobeff.report.Block;
import jobeff.report.Human;
import jobeff.report.Table;
import org.jspecify.annotations.Nullable;

/** Folds each large array into one row, so that it does not bury the other jobs on a terminal. */
final class FoldedArrays {

    private FoldedArrays() {}

    static Block.Grid fold(List<Column<Run>> columns, List<ArrayOrRun> folds, List<String> expendable) {
        record Row(Run run, @Nullable Map<String, @Nullable Object> array) {}
        List<Column<Row>> adapted = columns.stream()
                .map(column -> Column.<Row>of(
                                column.key(),
                                column.heading(),
                                column.kind(),
                                column.help(),
                                row -> row.array == null ? column.of(row.run) : row.array.get(column.key()))
                        .judgedBy(row -> row.run.site())
                        .marked(row -> row.array == null ? column.mark().apply(row.run) : ""))
                .toList();
        List<Row> rows = new MappedList<>(
                folds, fold -> new Row(fold.first(), fold.tasks() == null ? null : values(fold.first(), fold.tasks())));
        return new Block.Grid(Table.of(Table.ROWS, adapted, rows), expendable);
    }

    private static Map<String, @Nullable Object> values(Run first, ArrayOrRun.Tasks tasks) {
        Totals totals = tasks.totals();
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
        values.put("name", Workload.title(first));
        TotalColumns.CATALOGUE.all().forEach(column -> values.put(column.key(), column.of(totals)));
        Double efficiency = totals.cpuEfficiency();
        values.put("job_id", first.id().number() + " ×" + tasks.count());
        values.put("state", tasks.states().size() == 1 ? first.state().shown() : mixed(tasks));
        values.put("elapsed_seconds", Amount.ratio(totals.get(Sum.ELAPSED_SECONDS), totals.runs()));
        values.put(
                "effective_cpus",
                efficiency == null ? null : efficiency * first.job().allocated().cpus());
        values.put("mem_peak_bytes", Amount.orNull(tasks.peakBytes()));
        return values;
    }

    private static String mixed(ArrayOrRun.Tasks tasks) {
        long open = tasks.count() - tasks.succeeded() - tasks.failed();
        return Stream.of(
                        Human.count(tasks.succeeded()) + " ok",
                        Human.count(tasks.failed()) + " failed",
                        Human.count(open) + " other")
                .filter(part -> !part.startsWith("0"))
                .collect(Collectors.joining(", "));
    }
}
