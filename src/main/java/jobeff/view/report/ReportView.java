package jobeff.view.report;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import jobeff.analysis.Answer;
import jobeff.analysis.ArrayOrRun;
import jobeff.analysis.ListedRuns;
import jobeff.analysis.Listing;
import jobeff.analysis.Ordering;
import jobeff.analysis.StepRows;
import jobeff.analysis.Sum;
import jobeff.analysis.Totals;
import jobeff.analysis.workload.Workload;
import jobeff.column.Bounds;
import jobeff.column.Column;
import jobeff.column.RunColumns;
import jobeff.model.Field;
import jobeff.model.JobState;
import jobeff.model.Note;
import jobeff.model.Run;
import jobeff.report.Block;
import jobeff.report.Content;
import jobeff.report.Human;
import jobeff.view.Overview;
import jobeff.view.RowChoices;
import jobeff.view.waste.WasteView;

/** {@code jobeff report}: a row for each run. */
public final class ReportView {
    private static final double MUCH_TO_SAVE_SECONDS = 10 * 3600;
    private static final String WORST_FIRST = "-weighted_waste";
    private static final String[] EXPENDABLE = {
        "gpu_mem_peak_bytes",
        "cluster",
        "effective_cpus",
        "gpus",
        "mem_allocated_bytes",
        "time_efficiency",
        "mem_peak_bytes",
        "gpu_peak_utilization",
        "gpu_efficiency",
        "elapsed_seconds",
        "cpus",
        "name"
    };

    private static final Column<Run> TITLE = Column.text(
                    "name", "Name", "The job's name, or its rule or process and sample")
            .of(Workload::title)
            .needing(Workload.FIELDS);

    private ReportView() {}

    /** Unfinished jobs are listed only when their state is asked for. */
    public static Supplier<Listing> listing(RowChoices choices, boolean unfinishedToo) {
        Ordering<Run> ordering = RunColumns.CATALOGUE.ordering(choices.sort());
        return () -> new Listing(run -> unfinishedToo || run.state().finished(), ordering, choices.limit());
    }

    /** The raw fields behind the columns of the page, or of the rows for programs. */
    public static Set<Field> needs(RowChoices choices, boolean page) {
        return choices.needs(RunColumns.CATALOGUE, page ? List.of(TITLE) : RunColumns.CATALOGUE.all());
    }

    /** A web page may have to cut its table, so it starts with the costliest, and shows why. */
    public static RowChoices forWeb(RowChoices choices) {
        return new RowChoices(
                choices.columns().isEmpty() ? List.of("+weighted_waste") : choices.columns(),
                choices.sort().isEmpty() ? List.of(WORST_FIRST) : choices.sort(),
                choices.top());
    }

    public static Content of(Answer<ListedRuns> answer, RowChoices choices, boolean steps, boolean web) {
        List<Run> runs = answer.result().runs();

        List<Run> rows = steps ? StepRows.of(runs) : runs;
        return Content.of(
                () -> List.of(choices.forPrograms(RunColumns.CATALOGUE, rows), Overview.totals(answer, List.of())),
                () -> page(answer, choices, rows, usualColumns(answer, steps), web));
    }

    private static List<Block> page(
            Answer<ListedRuns> answer, RowChoices choices, List<Run> rows, List<Column<Run>> usual, boolean web) {
        List<Run> runs = answer.result().runs();
        List<ArrayOrRun> folds = answer.result().folds();
        Block.Grid grid = choices.forPeople(RunColumns.CATALOGUE, usual, rows, EXPENDABLE);
        Block.Grid folded = folds.isEmpty()
                ? grid
                : FoldedArrays.fold(RunColumns.CATALOGUE.choose(choices.columns(), usual), folds, grid.expendable());
        Totals totals = answer.totals();
        boolean muchToSave = totals.orZero(Sum.WEIGHTED_WASTE)
                >= Math.max(MUCH_TO_SAVE_SECONDS, 0.2 * totals.orZero(Sum.CORE_SECONDS));
        List<Run> first = runs.stream().limit(1000).toList();
        boolean bounds = first.stream().anyMatch(run -> !(Bounds.cpu(run) + Bounds.memory(run)).isEmpty());
        boolean killed = first.stream()
                .anyMatch(run -> run.outOfMemory() && requireNonNullElse(run.memoryEfficiency(), 1.0) < 1);
        boolean running = first.stream().anyMatch(run -> run.state() == JobState.RUNNING);
        return Overview.around(
                List.of(folded),
                answer,
                web && choices.sort().equals(List.of(WORST_FIRST))
                        ? "The runs that wasted most come first. " + WasteView.weighting(totals)
                        : "",
                runs.size() < answer.result().matched()
                        ? (web ? "--top keeps the first " : "The table shows the first ")
                                + Human.count(runs.size()) + " of "
                                + Human.count(answer.result().matched()) + "."
                        : "",
                folded.table().rows().size() < rows.size()
                        ? "An array's row has its mean time and largest memory; --expand lists the tasks."
                        : "",
                killed
                        ? "A run that was killed for memory counts as having used all of it, whatever peak its row"
                                + " shows."
                        : "",
                running ? "A running job's row shows its use so far, where you may see it." : "",
                first.stream().anyMatch(run -> run.has(Note.RETRIED))
                        ? "A safety net restarted " + Human.few(retried(first)) + " with a larger request after a kill."
                        : "",
                bounds ? "≥ at least, ≤ at most, ~ estimated, - unknown; 'jobeff job ID' says why." : "",
                muchToSave ? "'jobeff advise' with the same options says what to ask for next time." : "");
    }

    private static List<String> retried(List<Run> runs) {
        return runs.stream()
                .filter(run -> run.has(Note.RETRIED))
                .map(run -> run.id().label())
                .toList();
    }

    public static List<Column<Run>> usualColumns(Answer<?> answer, boolean steps) {
        Totals totals = answer.totals();

        List<String> keys = new ArrayList<>(steps ? List.of("job_id", "step") : List.of("job_id"));
        keys.addAll(answer.statistics().clusters().size() > 1 ? List.of("cluster") : List.of());
        keys.addAll(answer.statistics().severalUsers() ? List.of("user") : List.of());
        keys.addAll(List.of("name", "state", "elapsed_seconds"));
        keys.addAll(List.of("cpus", "cpu_efficiency", "effective_cpus"));
        keys.addAll(List.of("mem_peak_bytes", "mem_allocated_bytes", "mem_efficiency"));
        keys.addAll(totals.get(Sum.LIMIT_SECONDS) != null ? List.of("time_efficiency") : List.of());
        keys.addAll(totals.orZero(Sum.GPU_SECONDS) > 0 ? List.of("gpus") : List.of());
        keys.addAll(totals.get(Sum.AVERAGED_GPU_SECONDS) != null ? List.of("gpu_efficiency") : List.of());
        keys.addAll(totals.orZero(Sum.SAMPLED_GPU_SECONDS) > 0 ? List.of("gpu_peak_utilization") : List.of());
        List<Column<Run>> columns = RunColumns.CATALOGUE.pick(keys);
        columns.replaceAll(column -> column.key().equals("name") && !steps ? TITLE : column);
        return columns;
    }
}
