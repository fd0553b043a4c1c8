package jobeff.view.advise;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import jobeff.analysis.Answer;
import jobeff.analysis.Dimension;
import jobeff.analysis.Totals;
import jobeff.analysis.advice.Evidence;
import jobeff.analysis.advice.JobShape;
import jobeff.analysis.advice.Policy;
import jobeff.analysis.advice.Recommendation;
import jobeff.analysis.advice.WorkloadRuns;
import jobeff.analysis.workload.WorkflowEngine;
import jobeff.column.AdviceColumns;
import jobeff.column.Catalogue;
import jobeff.column.Column;
import jobeff.column.Kind;
import jobeff.model.Failure;
import jobeff.model.Resource;
import jobeff.report.Block;
import jobeff.report.Content;
import jobeff.report.Human;
import jobeff.report.Table;
import jobeff.view.Overview;
import jobeff.view.PlainCommand;
import jobeff.view.RowChoices;
import org.jspecify.annotations.Nullable;

/** {@code jobeff advise}: lines to paste for each workload, with the evidence for them. */
public final class AdviseView {
    private static final int WORKLOADS_SHOWN = 20;

    /** A web page has a filter, and room for more. */
    private static final int WORKLOADS_ON_WEB = 300;

    public static final Block ABOUT_ADVICE = Block.Lines.of(
            "Each box is a workload: one user's jobs of one name, with # for its digits. Its lines go into the job's"
                    + " script. A large cut comes in steps, as more runs succeed.");

    private AdviseView() {}

    public static Catalogue<Recommendation> catalogue(Dimension by) {
        return AdviceColumns.catalogue(by, AdviceSentences::evidence);
    }

    private static <T> Table<Totals> totals(Answer<WorkloadRuns.Advised<T>> answer) {
        List<Column<Totals>> columns =
                new ArrayList<>(Overview.totals(answer, List.of()).columns());
        columns.addAll(AdviceColumns.totals().from(totals -> answer.result().replay()));
        return Table.figures("totals", columns, answer.totals());
    }

    public static Content of(
            Answer<WorkloadRuns.Advised<Recommendation>> answer,
            RowChoices choices,
            Dimension by,
            Policy policy,
            PlainCommand typed,
            boolean web) {
        Catalogue<Recommendation> catalogue = catalogue(by);
        List<Recommendation> rows = choices.arrange(catalogue, answer.result().rows());
        return Content.of(() -> List.of(choices.forPrograms(catalogue, rows), totals(answer)), () -> {
            List<Block> page = new ArrayList<>();
            List<String> closing = new ArrayList<>();
            if (choices.columns().isEmpty()) {
                List<Recommendation> all =
                        choices.sort().isEmpty() ? answer.result().rows() : rows;
                int usual = web ? WORKLOADS_ON_WEB : WORKLOADS_SHOWN;
                List<Recommendation> shown = all.stream()
                        .filter(AdviceSentences::worthSaying)
                        .limit(choices.top() > 0 ? choices.top() : usual)
                        .toList();
                shown.forEach(one -> page.add(tip(one, answer.statistics().severalUsers())));
                closing.addAll(ClosingSentences.ofWorkloads(all, shown, typed));
                closing.addAll(web ? List.of() : ClosingSentences.sureness(shown));
                closing.addAll(ClosingSentences.howToApply(all, shown, policy, typed));
                if (!web && choices.sort().isEmpty()) {
                    closing.addAll(ClosingSentences.largestSavings(shown));
                }
            } else {
                page.add(choices.forPeople(catalogue, catalogue.pick(by.key(), "runs", "verdict"), rows));
            }
            if (web) {
                page.add(Block.lead(Block.Lines.of(Overview.scope(answer)), ABOUT_ADVICE));
            } else {
                closing.add(Overview.scope(answer));
            }
            closing.addAll(ClosingSentences.ofPolicy(policy));
            page.add(new Block.Lines(closing));
            return page;
        });
    }

    public static Content ofReplay(Answer<WorkloadRuns.Advised<WorkloadRuns.ReplayRow>> answer, RowChoices choices) {
        Catalogue<WorkloadRuns.ReplayRow> catalogue = AdviceColumns.replay();
        List<WorkloadRuns.ReplayRow> rows =
                choices.arrange(catalogue, answer.result().rows());
        Evidence all = answer.result().replay();
        return Content.of(
                () -> List.of(choices.forPrograms(catalogue, rows), totals(answer)),
                () -> List.of(
                        choices.forPeople(
                                catalogue,
                                catalogue.pick(
                                        "job_id",
                                        "workload",
                                        "state",
                                        "mem_allocated_bytes",
                                        "mem_peak_bytes",
                                        "advised_mem_bytes",
                                        "time_limit_seconds",
                                        "elapsed_seconds",
                                        "advised_time_seconds"),
                                rows,
                                "workload",
                                "time_limit_seconds",
                                "mem_allocated_bytes"),
                        Block.Lines.of(
                                Overview.scope(answer),
                                "The advice cut " + Human.count(all.cut(), "good run") + " and would have killed "
                                        + Human.count(all.killed()) + ", at a cost of "
                                        + Human.hours(all.killedCoreSeconds()) + " core-hours.")));
    }

    /** {@code notes} are about the script's own lines, and {@code outcome} says what became of it. {@code overruled} has the amounts that the script keeps or gets in place of the advised ones. */
    public static Content ofScript(
            Answer<WorkloadRuns.Advised<Recommendation>> answer,
            RowChoices choices,
            Recommendation workload,
            Map<Resource, Long> overruled,
            List<String> diff,
            List<String> notes,
            String outcome) {
        // The remarks tell of cuts and savings, some of which are then not made.
        List<String> remarks = overruled.isEmpty()
                ? AdviceSentences.remarks(workload)
                : Stream.concat(AdviceSentences.overridden(workload).stream(), FindingSentences.of(workload).stream())
                        .toList();
        return Content.of(
                () -> List.of(
                        choices.forPrograms(catalogue(Dimension.WORKLOAD), List.of(workload)),
                        totals(answer),
                        diffTable(diff),
                        Table.of(
                                "script_notes",
                                List.of(Column.of("note", "Note", Kind.TEXT, "", (String note) -> note)),
                                notes)),
                () -> List.of(
                        new Block.Tip(title(workload, false), RequestTable.of(workload, overruled), diff, remarks),
                        new Block.Lines(Stream.of(
                                        ClosingSentences.sureness(List.of(workload)),
                                        RecordHint.of(List.of(), List.of(workload)),
                                        notes,
                                        List.of(outcome))
                                .flatMap(List::stream)
                                .toList())));
    }

    /** For a script that could not be edited. */
    public static Content toPaste(List<Recommendation> answers) {
        return Content.of(
                List::of,
                () -> answers.stream().<Block>map(one -> tip(one, false)).toList());
    }

    /** A file for a workflow engine, for all of its processes or rules. */
    public static Content ofWorkflow(
            Answer<WorkloadRuns.Advised<Recommendation>> answer, WorkflowEngine engine, @Nullable Path path) {
        List<WorkflowEngine.TunedStep> steps =
                stepsOf(answer, engine).stream().map(Recommendation::tunedStep).toList();
        return Content.of(List::of, () -> List.of(new Block.Code(engine.file(steps, path))));
    }

    /** The answers for an engine's processes or rules, one for each, by name. */
    public static List<Recommendation> stepsOf(
            Answer<WorkloadRuns.Advised<Recommendation>> answer, WorkflowEngine engine) {
        WorkflowEngine.Vocabulary words = engine.words();
        List<Recommendation> own = answer.result().rows().stream()
                .filter(one -> engine.equals(one.workload().tunedThrough()))
                .sorted(Comparator.comparing(one -> one.workload().name()))
                .toList();
        if (own.isEmpty()) {
            throw Failure.of("no run is of a single, named " + words.name() + " " + words.step()
                    + "; 'jobeff advise' without this format says more");
        } else if (own.stream().map(one -> one.workload().name()).distinct().count() < own.size()) {
            throw Failure.of("a " + words.step()
                    + " has several answers, and the file can hold one; choose with --user or --clusters, and"
                    + " leave out --by");
        }
        return own;
    }

    public static Block.Tip tip(Recommendation one, boolean withUser) {
        return new Block.Tip(
                title(one, withUser),
                RequestTable.of(one, Map.of()),
                one.lines(),
                Stream.concat(AdviceSentences.displaced(one).stream(), AdviceSentences.remarks(one).stream())
                        .toList());
    }

    private static String title(Recommendation one, boolean withUser) {
        JobShape shape = one.shape();
        return name(one) + " (" + (withUser && shape.user() != null ? shape.user() + ", " : "")
                + Human.count(one.runs(), "run")
                + (shape.nodes() > 1 ? ", " + shape.nodes() + " nodes" : "")
                + (shape.cpus() > 0 && one.sideBySide() ? ", " + Human.count(shape.cpus(), "CPU") : "")
                + (shape.gpus() > 0 ? ", " + Human.count(shape.gpus(), "GPU") : "")
                + (one.sideBySide() ? AdviceSentences.memoryAndLimit(one.latest()) : "") + ")";
    }

    private static Table<String> diffTable(List<String> diff) {
        return Table.of("diff", List.of(Column.of("line", "Line", Kind.TEXT, "", (String line) -> line)), diff);
    }

    /** {@code outcome} says what became of the profile. */
    public static Content ofProfile(
            Answer<WorkloadRuns.Advised<Recommendation>> answer,
            RowChoices choices,
            List<Recommendation> rules,
            List<String> diff,
            String outcome) {
        return Content.of(
                () -> List.of(
                        choices.forPrograms(catalogue(Dimension.WORKLOAD), rules), totals(answer), diffTable(diff)),
                () -> List.of(
                        new Block.Code(diff),
                        new Block.Lines(ClosingSentences.pipelines(rules)),
                        Block.Lines.of(outcome)));
    }

    private static String name(Recommendation one) {
        WorkflowEngine engine = one.workload().engine();
        return switch (one.workload().steps()) {
            case ONE -> AdviceSentences.subject(one, "Unnamed jobs");
            case GROUP ->
                requireNonNull(engine).words().name() + " group " + one.shape().subject();
            case UNNAMED ->
                requireNonNull(engine).words().name() + " jobs of unknown "
                        + engine.words().steps();
        };
    }
}
