package jobeff.view;

import static jobeff.model.Amount.known;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import jobeff.analysis.ArrayOutcome;
import jobeff.analysis.Dimension;
import jobeff.analysis.Listing;
import jobeff.analysis.Scan;
import jobeff.analysis.advice.Finding;
import jobeff.analysis.advice.Histories;
import jobeff.analysis.advice.Recommendation;
import jobeff.analysis.rollup.RollUp;
import jobeff.column.Catalogue;
import jobeff.column.Column;
import jobeff.column.Kind;
import jobeff.column.RunColumns;
import jobeff.model.Run;
import jobeff.report.Block;
import jobeff.report.Content;
import jobeff.report.Table;

/** {@code jobeff job}: a card for each run or array, then findings and a cautious suggestion. */
public final class JobView {
    /** One run says little, so the suggestion covers all that was seen, with a margin. */
    private static final double NO_RISK = 0;

    private final Context context;
    private final List<Run> runs;
    private final List<List<Run>> jobs;
    private final boolean expand;

    private JobView(List<Run> runs, Context context, boolean expand) {
        this.context = context;
        this.runs = runs;
        this.expand = expand;
        Map<String, List<Run>> byJob = new LinkedHashMap<>();
        runs.forEach(run -> byJob.computeIfAbsent(subject(run) + " " + run.job().cluster(), key -> new ArrayList<>())
                .add(run));
        jobs = List.copyOf(byJob.values());
    }

    public static Content of(Scan<Listing> scan, Context context, boolean expand) {
        JobView view = new JobView(
                List.copyOf(scan.result()
                        .runs(context.runs().table(), context.choices().limit())),
                context,
                expand);
        return Content.of(() -> view.sections(scan), view::page);
    }

    /** The array's id where the whole array was named, and otherwise the job's own. */
    private String subject(Run run) {
        boolean wholeArray = run.id().inArray()
                && context.runs().selection().jobs().getOrDefault(run.id().number(), List.of()).stream()
                        .anyMatch(job -> !known(job.index()));
        return wholeArray ? Long.toString(run.id().number()) : run.id().label();
    }

    private static boolean isArray(List<Run> job) {
        return job.stream().anyMatch(run -> !run.id().sameAs(job.get(0).id()));
    }

    private List<Recommendation> suggestions() {
        return context.tally(() -> new Histories(this::subject))
                .recommend(context.runs().table(), NO_RISK, 1);
    }

    private List<Table<?>> sections(Scan<Listing> scan) {
        List<Run> steps = runs.stream()
                .flatMap(run -> run.steps().stream().map(step -> RollUp.ofStep(run, step)))
                .toList();
        List<ArrayOutcome.Failed> failures = jobs.stream()
                .filter(JobView::isArray)
                .flatMap(job -> ArrayOutcome.of(job).failures().stream())
                .toList();
        List<Column<ArrayOutcome.Failed>> failureColumns = new Catalogue<>(
                        RunColumns.CATALOGUE.pick("array_id", "cluster", "state", "exit_code"))
                .from(ArrayOutcome.Failed::example);
        failureColumns.add(Column.of("jobs", "Tasks", Kind.COUNT, "", ArrayOutcome.Failed::count));
        failureColumns.add(Column.of("tasks", "Which", Kind.TEXT, "", ArrayOutcome.Failed::tasks));
        return List.of(
                context.choices().forPrograms(RunColumns.CATALOGUE, runs),
                context.totals(scan, List.of()),
                Table.of("steps", RunColumns.CATALOGUE.all(), steps),
                Table.of("failures", failureColumns, failures),
                Table.of(
                        "advice",
                        AdviseView.catalogue(Dimension.WORKLOAD, context.lines())
                                .all(),
                        suggestions()));
    }

    private List<Block> page() {
        if (!context.choices().columns().isEmpty()) {
            return List.of(context.choices()
                    .forPeople(
                            RunColumns.CATALOGUE,
                            RunColumns.CATALOGUE.pick("job_id", "state", "cpu_efficiency", "mem_efficiency"),
                            runs));
        }
        Map<String, List<Recommendation>> suggestions = suggestions().stream()
                .collect(Collectors.groupingBy(
                        one -> one.shape().subject() + " " + one.shape().cluster()));
        List<Block> page = new ArrayList<>();
        for (List<Run> job : jobs) {
            if (isArray(job)) {
                page.addAll(ArrayCard.of(ArrayOutcome.of(job), context));
            }
            if (expand || !isArray(job)) {
                Map<String, Integer> attempts = new HashMap<>();
                job.forEach(run -> attempts.merge(run.id().label(), run.attempt(), Math::max));
                job.forEach(run -> page.addAll(
                        JobCard.of(run, attempts.getOrDefault(run.id().label(), 1), expand, context.zone())));
            }
            suggestions
                    .getOrDefault(subject(job.get(0)) + " " + job.get(0).job().cluster(), List.of())
                    .forEach(suggestion -> suggest(suggestion, page));
        }
        return page;
    }

    private void suggest(Recommendation suggestion, List<Block> page) {
        page.add(new Block.Bullets(
                suggestion.findings().stream().map(Finding::sentence).toList()));
        if (suggestion.advice().changesSomething()) {
            page.add(new Block.Heading("Next time, going by " + (suggestion.runs() == 1 ? "this run" : "these runs")
                    + " alone ('jobeff advise' uses them all):"));
            page.add(new Block.Code(context.lines().apply(suggestion.request())));
        }
    }
}
