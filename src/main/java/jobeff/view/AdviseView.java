package jobeff.view;

import static java.util.Objects.requireNonNullElse;
import static jobeff.model.Amount.known;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import jobeff.analysis.Answer;
import jobeff.analysis.Dimension;
import jobeff.analysis.advice.Advice;
import jobeff.analysis.advice.Evidence;
import jobeff.analysis.advice.Histories;
import jobeff.analysis.advice.JobShape;
import jobeff.analysis.advice.Recommendation;
import jobeff.analysis.advice.Verdict;
import jobeff.column.AdviceColumns;
import jobeff.column.Catalogue;
import jobeff.model.Changes;
import jobeff.model.Field;
import jobeff.model.Job;
import jobeff.report.Block;
import jobeff.report.Content;
import jobeff.report.Human;
import jobeff.report.Plain;

/** {@code jobeff advise}: lines to paste for each workload, with the evidence for them. */
public final class AdviseView {

    private static final int WORKLOADS_SHOWN = 20;
    private static final int IDS_SHOWN = 8;

    private AdviseView() {}

    public static Catalogue<Recommendation> catalogue(Dimension by) {
        return AdviceColumns.catalogue(by, AdviseView::evidence);
    }

    public static Content of(Answer<List<Recommendation>> answer, RowChoices choices, Dimension by, double risk) {
        Catalogue<Recommendation> catalogue = catalogue(by);
        List<Recommendation> all = answer.result();
        List<Recommendation> rows = choices.arrange(catalogue, all);
        return Content.of(
                () -> List.of(choices.forPrograms(catalogue, rows), Overview.totals(answer, List.of())), () -> {
                    List<Recommendation> shown =
                            choices.top() > 0 ? rows : rows.subList(0, Math.min(WORKLOADS_SHOWN, rows.size()));
                    List<Block> page = new ArrayList<>();
                    if (choices.columns().isEmpty()) {
                        shown.forEach(one -> page.add(tip(one, answer.coverage().severalUsers())));
                    } else {
                        page.add(choices.forPeople(catalogue, catalogue.pick(by.key(), "runs", "verdict"), rows));
                    }
                    List<String> closing = new ArrayList<>(List.of(
                            Overview.scope(answer),
                            risk == 0
                                    ? "The advice covers every run seen, with a margin."
                                    : "The advice may kill " + Plain.number(Math.rint(risk * 1e6) / 1e4)
                                            + "% of good runs for memory, and as many for time (--risk)."));
                    if (shown.size() < all.size() && choices.columns().isEmpty()) {
                        closing.add(Human.count(all.size() - shown.size(), "more workload")
                                + " not shown; --top N shows more.");
                    }
                    page.add(Block.lead(new Block.Lines(closing)));
                    return page;
                });
    }

    public static Content ofReplay(Answer<List<Histories.Replay>> answer, RowChoices choices) {
        Catalogue<Histories.Replay> catalogue = AdviceColumns.replay();
        List<Histories.Replay> rows = choices.arrange(catalogue, answer.result());
        return Content.of(
                () -> List.of(choices.forPrograms(catalogue, rows), Overview.totals(answer, List.of())),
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
                        Block.Lines.of(Overview.scope(answer))));
    }

    static Block.Tip tip(Recommendation one, boolean withUser) {
        JobShape shape = one.shape();
        Advice advice = one.advice();
        String title = requireNonNullElse(shape.subject(), "Unnamed jobs") + " ("
                + (withUser && shape.user() != null ? shape.user() + ", " : "") + Human.count(one.runs(), "run")
                + (shape.nodes() > 1 ? ", " + shape.nodes() + " nodes" : "")
                + (shape.cpus() > 0 ? ", " + Human.count(shape.cpus(), "CPU") : "")
                + (shape.gpus() > 0 ? ", " + Human.count(shape.gpus(), "GPU") : "") + ")";
        List<String> remarks = reasons(one);
        remarks.addAll(FindingSentences.of(one));
        if (!one.outliers().isEmpty()) {
            remarks.add(Human.count(one.outliers().size(), "run")
                    + " hit a limit, which is rare here; give such jobs a larger request of their own: "
                    + one.outliers().stream()
                            .limit(IDS_SHOWN)
                            .map(run -> run.id().label() + " (" + (run.outOfMemory() ? "memory" : "time") + ")")
                            .collect(Collectors.joining(", "))
                    + (one.outliers().size() > IDS_SHOWN ? ", ..." : "."));
        }
        if (advice.changesSomething()) {
            remarks.add(evidence(one));
        }
        return new Block.Tip(title, one.lines(), remarks);
    }

    private static List<String> reasons(Recommendation one) {
        Advice advice = one.advice();
        Job job = one.latest().job();
        long nodes = one.shape().nodeCount();
        if (!advice.changesSomething() && advice.time().decision() == Verdict.Decision.TOO_FEW) {
            return new ArrayList<>(List.of("No advice: it takes " + Histories.FEWEST_RUNS + " runs that succeeded."));
        }
        List<String> reasons = new ArrayList<>();
        Map<Verdict.Decision, List<String>> unchanged = new EnumMap<>(Verdict.Decision.class);
        BiConsumer<Map.Entry<String, Verdict>, String> say = (resource, change) -> {
            Verdict verdict = resource.getValue();
            if (verdict.change() != null) {
                reasons.add(
                        "The " + resource.getKey() + " " + verdict.decision().sentence()
                                + (verdict.decision() == Verdict.Decision.KEEP ? "." : " (" + change + ")."));
            } else if (verdict.decision() != Verdict.Decision.NO_REQUEST
                    || resource.getKey().startsWith("memory")) {
                unchanged
                        .computeIfAbsent(verdict.decision(), decision -> new ArrayList<>())
                        .add(resource.getKey());
            }
        };
        // Accounting does not show whether a script got its CPUs as one task's, or as tasks that it never launched.
        boolean mayAskForTasks =
                !one.latest().steps().isEmpty() && one.request().workflow() == Changes.Workflow.NONE;
        say.accept(
                Map.entry("CPU count", advice.cpus()),
                job.allocated().cpus() + " → " + advice.cpus().value() + (mayAskForTasks ? ", in a single task" : ""));
        say.accept(
                Map.entry("memory request", advice.memory()),
                Human.shortBytes(job.allocated().memoryBytes() / nodes) + " → "
                        + Human.shortBytes(advice.memory().value())
                        + (nodes > 1 ? " on each node, with tasks spread evenly" : ""));
        say.accept(
                Map.entry("time limit", advice.time()),
                (known(job.times().limit()) ? Human.duration(job.times().limit()) : "unlimited") + " → "
                        + Human.duration(advice.time().value()));
        say.accept(
                Map.entry("disk request", advice.disk()),
                Human.shortBytes(one.latest().amount(Field.DISK_REQUESTED_BYTES)) + " → "
                        + Human.shortBytes(advice.disk().value()));
        unchanged.forEach((decision, resources) -> reasons.add("The " + String.join(" and the ", resources) + " "
                + (resources.size() > 1
                        ? decision.sentence().replaceFirst("^is", "are").replace("its use", "their use")
                        : decision.sentence())
                + "."));
        return reasons;
    }

    private static String listed(List<String> items) {
        int last = items.size() - 1;
        return last == 0 ? items.get(0) : String.join(", ", items.subList(0, last)) + " and " + items.get(last);
    }

    static String evidence(Recommendation one) {
        Evidence replay = one.replay();
        if (replay.runs() == 0) {
            return "Not replayed: no good run was submitted after " + Histories.FEWEST_RUNS + " others had ended.";
        }
        List<String> saved = new ArrayList<>();
        List<String> spent = new ArrayList<>();
        List<Double> amounts = List.of(replay.gibSeconds(), replay.coreSeconds(), replay.limitSeconds());
        for (int index = 0; index < amounts.size(); index++) {
            if (amounts.get(index) != 0) {
                (amounts.get(index) > 0 ? saved : spent)
                        .add(Human.hours(Math.abs(amounts.get(index)))
                                + List.of(" GiB-hours", " core-hours", " hours of time limit")
                                        .get(index));
            }
        }
        return "Replayed over " + Human.count(replay.runs(), "earlier run")
                + (one.inFileOrder() ? ", in the order of the file" : "") + ": " + Human.count(replay.killed())
                + " killed; " + (saved.isEmpty() ? "nothing" : listed(saved)) + " saved"
                + (spent.isEmpty() ? "" : "; " + listed(spent) + " added") + ".";
    }
}
