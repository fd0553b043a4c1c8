package jobeff.view.browse;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import jobeff.analysis.Answer;
import jobeff.analysis.Dimension;
import jobeff.analysis.Groups;
import jobeff.analysis.Sum;
import jobeff.column.Column;
import jobeff.column.RunColumns;
import jobeff.model.Run;
import jobeff.report.Block;
import jobeff.report.Table;
import jobeff.view.Overview;
import jobeff.view.RowChoices;
import jobeff.view.report.ReportView;
import jobeff.view.waste.WasteView;

/** {@code jobeff browse}: the figures and columns of {@code waste} and {@code report}, as they fit a small screen. */
public final class BrowseView {
    /** The columns that a list can be sorted by, the usual one first. A leading {@code -} puts the largest first. */
    public static final List<String> GROUP_ORDERS =
            List.of("-weighted_waste", "cpu_efficiency", "mem_efficiency", "-core_seconds", "-runs");

    public static final List<String> RUN_ORDERS = List.of(
            "-weighted_waste", "-job_id", "cpu_efficiency", "mem_efficiency", "-elapsed_seconds", "-mem_peak_bytes");

    private static final List<String> GROUP_EXPENDABLE = List.of(
            "mem_waste_gib_seconds",
            "cpu_waste_core_seconds",
            "gpu_waste_seconds",
            "wasted_cost",
            "waste_share",
            "cost",
            "measured_share",
            "core_seconds",
            "runs");
    private static final List<String> RUN_EXPENDABLE = List.of(
            "cluster",
            "effective_cpus",
            "gpu_peak_utilization",
            "gpus",
            "mem_allocated_bytes",
            "time_efficiency",
            "mem_peak_bytes",
            "gpu_efficiency",
            "cpus",
            "elapsed_seconds",
            "user",
            "weighted_waste");

    private BrowseView() {}

    /** The columns that {@code scope} has fixed are left out, and the one that is {@code sorted} by always stays. */
    public static Block.Grid groups(
            Answer<?> answer, List<Dimension> by, List<Groups.Group> rows, Set<Dimension> scope, String sorted) {
        List<Column<Groups.Group>> columns = WasteView.usual(answer, false, RowChoices.USUAL, by);
        columns.removeIf(column -> column.key().equals("measured_share")
                && requireNonNullElse(answer.totals().ratio(Sum.MEASURED_CORE_SECONDS, Sum.CORE_SECONDS), 0.0)
                        >= Overview.NEARLY_ALL);
        return grid(columns, rows, scope, GROUP_EXPENDABLE, sorted);
    }

    public static Block.Grid runs(Answer<?> answer, List<Run> rows, Set<Dimension> scope, String sorted) {
        List<Column<Run>> columns = ReportView.usualColumns(answer, false);
        columns.add(RunColumns.CATALOGUE.named("weighted_waste"));
        return grid(columns, rows, scope, RUN_EXPENDABLE, sorted);
    }

    private static <T> Block.Grid grid(
            List<Column<T>> columns, List<T> rows, Set<Dimension> scope, List<String> expendable, String sorted) {
        List<Column<T>> shown = new ArrayList<>(columns);
        shown.removeIf(column -> scope.stream().anyMatch(fixed -> fixed.key().equals(column.key())));
        shown.removeIf(
                column -> expendable.contains(column.key()) && rows.stream().allMatch(row -> column.of(row) == null));
        return new Block.Grid(
                Table.of(Table.ROWS, shown, rows),
                expendable.stream().filter(key -> !key.equals(sorted)).toList());
    }
}
