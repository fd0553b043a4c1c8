package jobeff.view.advise;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import jobeff.analysis.Answer;
import jobeff.analysis.Dimension;
import jobeff.analysis.advice.Advice;
import jobeff.analysis.advice.Reason;
import jobeff.analysis.advice.Recommendation;
import jobeff.analysis.advice.Resize;
import jobeff.analysis.advice.WorkloadRuns;
import jobeff.column.Catalogue;
import jobeff.column.Column;
import jobeff.column.Kind;
import jobeff.model.Changes;
import jobeff.model.Dialect;
import jobeff.model.Field;
import jobeff.model.JobId;
import jobeff.model.Resource;
import jobeff.model.Retry;
import jobeff.report.Block;
import jobeff.report.Content;
import jobeff.report.Human;
import jobeff.report.Table;
import jobeff.view.Overview;
import jobeff.view.RowChoices;

/** {@code jobeff advise --waiting}: the commands that resize the jobs that have not started. */
public final class WaitingView {
    private static final int GROUPS_SHOWN = 20;

    private WaitingView() {}

    public static Content of(
            Answer<WorkloadRuns.Advised<Recommendation>> answer,
            List<Resize> resizes,
            RowChoices choices,
            Dimension by) {
        Catalogue<Recommendation> catalogue = AdviseView.catalogue(by);
        Set<Recommendation> used = Collections.newSetFromMap(new IdentityHashMap<>());
        resizes.stream().map(Resize::advice).filter(Objects::nonNull).forEach(used::add);
        List<Recommendation> rows = choices.arrange(
                catalogue,
                answer.result().rows().stream().filter(used::contains).toList());
        return Content.of(
                () -> List.of(
                        choices.forPrograms(catalogue, rows), Overview.totals(answer, List.of()), section(resizes)),
                () -> page(
                        resizes,
                        choices.top() > 0 ? choices.top() : GROUPS_SHOWN,
                        answer.statistics().severalUsers()));
    }

    private static Table<Resize> section(List<Resize> resizes) {
        return Table.of(
                "waiting",
                List.of(
                        Column.of(
                                "user",
                                "User",
                                Kind.TEXT,
                                "",
                                (Resize one) -> one.example().text(Field.USER)),
                        Column.of(
                                "cluster",
                                "Cluster",
                                Kind.TEXT,
                                "",
                                one -> one.example().text(Field.CLUSTER)),
                        Column.of("workload", "Workload", Kind.TEXT, "", Resize::subject),
                        Column.of("jobs", "Jobs", Kind.COUNT, "", Resize::count),
                        Column.of("job_ids", "Job ids", Kind.LIST, "", WaitingView::ids),
                        Column.of("reason", "Reason", Kind.TEXT, "", one -> String.join(" ", reasons(one))),
                        Column.of(
                                "command",
                                "Command",
                                Kind.TEXT,
                                "",
                                one -> one.command() == null
                                        ? null
                                        : one.command().line())),
                resizes);
    }

    private static List<String> ids(Resize one) {
        Dialect dialect = one.example().id().dialect();
        return one.jobs().stream()
                .flatMap(job -> job.tasks().isEmpty()
                        ? Stream.of(JobId.plain(dialect, job.number()))
                        : job.tasks().stream().mapToObj(task -> JobId.task(dialect, job.number(), task)))
                .map(JobId::label)
                .toList();
    }

    private static List<Block> page(List<Resize> resizes, int most, boolean withUser) {
        if (resizes.isEmpty()) {
            return List.of(
                    Block.Lines.of("No selected job is waiting for its first start, so there is nothing to resize."));
        }
        List<Block> page = new ArrayList<>();
        for (Resize one : resizes.subList(0, Math.min(most, resizes.size()))) {
            String user = one.example().text(Field.USER);
            String title = requireNonNullElse(one.subject(), "Unnamed jobs") + " ("
                    + (withUser && user != null ? user + ", " : "") + Human.count(one.count(), "waiting job")
                    + (one.command() == null
                            ? (one.count() == 1 ? ": " : ", such as ")
                                    + one.example().id().label()
                            : "")
                    + ")";
            Retry.ShellCommand command = one.command();
            page.add(
                    command == null
                            ? Block.Lines.of(title + ": " + String.join(" ", reasons(one)))
                            : new Block.Tip(title, List.of(command.line()), reasons(one)));
        }
        List<String> closing = new ArrayList<>();
        if (resizes.size() > most) {
            closing.add(Human.count(resizes.size() - most, "more workload") + " not shown; --top N shows more.");
        }
        if (resizes.get(0).command() != null) {
            closing.add(
                    "Nothing has been changed. A job that starts before you run the command keeps its request, and any"
                            + " error about it does no harm.");
            closing.add("A cut can kill a job whose input is far larger than those of the ended runs.");
        }
        page.add(new Block.Lines(closing));
        return page;
    }

    /** What the command does and what it leaves, or why there is none. */
    private static List<String> reasons(Resize one) {
        Recommendation advice = one.advice();
        if (one.ofEngine()) {
            return List.of("A workflow has written their request into their commands, so they stay as they are.");
        } else if (advice == null) {
            return List.of(
                    "No job with this name and request has ended yet. After a resize, wait until one with the new request has.");
        }
        List<String> sentences = new ArrayList<>();
        Retry.ShellCommand command = one.command();
        if (command != null) {
            sentences.add("From " + Human.count(advice.runs(), "ended run") + ": " + changes(one) + ".");
            sentences.addAll(command.notes());
        } else if (one.kept().isEmpty()) {
            sentences.add(whyUnchanged(advice));
        }
        sentences.addAll(kept(one));
        return sentences;
    }

    private static String whyUnchanged(Recommendation advice) {
        if (advice.advice().changesSomething()) {
            return "The input does not say enough about them for a command.";
        } else if (advice.advice().has(Reason.TOO_FEW)) {
            return "Too few like them have ended (" + Human.count(advice.runs(), "run")
                    + "); ask again when more have.";
        }
        return advice.conclusion() == Recommendation.Conclusion.RIGHT
                ? "Their request is right."
                : "No change is advised; 'jobeff advise' says why.";
    }

    /** Such as "memory request from 16G to 4G". Only for one that has a command. */
    public static String changes(Resize one) {
        Changes changes = requireNonNull(one.changes());
        Advice advice = requireNonNull(one.advice()).advice();
        List<String> parts = new ArrayList<>();
        for (Resource resource : Resource.values()) {
            Long after = changes.after(resource);
            long before = changes.before(resource);
            if (after != null && after != before) {
                parts.add(ReasonSentences.name(resource)
                        + (before > 0 ? " from " + ReasonSentences.amount(resource, before) : "") + " to "
                        + ReasonSentences.amount(resource, after)
                        + (advice.of(resource).reason() == Reason.KILLED ? " (runs were killed for it)" : ""));
            }
        }
        return Human.listed(parts);
    }

    private static List<String> kept(Resize one) {
        Map<String, List<String>> byReason = new LinkedHashMap<>();
        one.kept()
                .forEach((resource, why) -> byReason.computeIfAbsent(why, absent -> new ArrayList<>())
                        .add(ReasonSentences.name(resource)));
        return byReason.entrySet().stream()
                .map(part -> "The advice on the " + Human.listed(part.getValue()) + " is left out, since "
                        + part.getKey() + ".")
                .toList();
    }
}
