package jobeff.notify;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static jobeff.model.Amount.known;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import jobeff.analysis.rules.Extent;
import jobeff.analysis.rules.Notice;
import jobeff.analysis.rules.Rule;
import jobeff.analysis.workload.Workload;
import jobeff.model.Field;
import jobeff.model.JobRequest;
import jobeff.model.Resources;
import jobeff.model.Run;
import jobeff.model.ShellWords;
import jobeff.report.Block;
import jobeff.report.Human;
import org.apache.commons.lang3.StringUtils;

/** Writes one user's mail: for each rule, what happened, the jobs that it is about, and what mends it. */
record MailWriter(Mail.MailContext context, Remedies remedies, List<Run> idleNow, List<Notice> notices) {
    private static final int GROUPS = 3;
    private static final int LONGEST_NAME = 60;

    Mail write() {
        Map<String, String> values =
                new HashMap<>(Map.of("site", context.site(), "contact", context.contact(), "period", context.period()));
        values.put("user", notices.get(0).user().replaceAll("[^\\w.@-]", "_"));
        List<Block> body = new ArrayList<>();
        Consumer<String> say = part ->
                context.wording().filled(part, values).forEach(paragraph -> body.add(Block.Lines.of(paragraph)));
        say.accept("greeting");
        for (Notice notice : notices) {
            Extent extent = notice.extent();
            values.put("runs", Human.count(extent.runs(), "run"));
            values.put("percent", Human.fixed(Math.floor(100 * requireNonNull(extent.share())), 0) + "%");
            values.put("amount", Mail.amount(notice.rule(), extent));
            say.accept(notice.rule().key());
            if (notice.cost() != null && notice.cost() >= 1) {
                body.add(Block.Lines.of(
                        "At our prices, that is about " + Human.money(notice.cost(), 0, notice.currency()) + "."));
            }
            body.addAll(jobsAndRemedies(notice));
        }
        String since = " --since " + context.time(context.window().since()).substring(0, 10);
        body.add(new Block.Tip(
                "To see all of your jobs, and what else could change:",
                List.of("jobeff report" + since, "jobeff advise" + since)));
        say.accept("closing");
        return new Mail(
                String.join(" ", context.wording().filled("subject", values)).replaceAll("\\s+", " "), body);
    }

    /** The groups that wasted most, but at least one that has lines where any has. Those with the same lines stand together. */
    private List<Block> jobsAndRemedies(Notice notice) {
        Rule rule = notice.rule();
        Map<Optional<Remedies.Mending>, List<Run>> jobs = new LinkedHashMap<>();
        int shown = 0;
        boolean anyInUse = notice.groups().stream().anyMatch(group -> !remedies.replaced(group.runs()));
        for (Notice.WastefulGroup group : notice.groups()) {
            boolean noLinesYet = jobs.keySet().stream().noneMatch(Optional::isPresent);
            if (shown >= GROUPS && !noLinesYet) {
                break;
            }
            Optional<Remedies.Mending> mending = Optional.ofNullable(remedies.of(group.runs(), rule, notices));
            // A group with a twentieth of the waste is not worth the reader's time.
            if ((shown < GROUPS
                            && !(anyInUse && remedies.replaced(group.runs()))
                            && (shown == 0
                                    || 20 * group.extent().amount()
                                            >= notice.extent().amount()))
                    || (noLinesYet && mending.isPresent())) {
                jobs.computeIfAbsent(mending, absent -> new ArrayList<>())
                        .addAll(remedies.worst().of(group.runs(), rule));
                shown++;
            }
        }
        List<Run> running = rule != Rule.NO_WORK
                ? List.of()
                : idleNow.stream()
                        .filter(run -> notice.user().equals(run.text(Field.USER)))
                        .limit(10)
                        .toList();
        List<Block> blocks = new ArrayList<>();
        if (!running.isEmpty()) {
            blocks.add(tip("Still running, and yours to end if they are stuck:", running, rule));
            jobs.computeIfAbsent(Optional.empty(), absent -> new ArrayList<>());
        }
        jobs.forEach((mending, runs) -> {
            if (!runs.isEmpty()) {
                String first = rule == Rule.TIME_LIMIT ? "The longest of them:" : "The costliest:";
                blocks.add(tip(blocks.isEmpty() ? first : "Also:", runs, rule));
            }
            List<Run> examples = Stream.concat(running.stream(), runs.stream()).toList();
            blocks.add(mending.map(MailWriter::request).orElseGet(() -> check(rule, examples)));
            List<String> oneNode = rule != Rule.IDLE_NODES || runs.isEmpty()
                    ? List.of()
                    : JobRequest.of(runs.get(0).job()).onOneNode();
            if (!oneNode.isEmpty()) {
                blocks.add(new Block.Tip(
                        "If the program cannot use several nodes, this keeps only the one that worked for job "
                                + runs.get(0).id().label() + ":",
                        oneNode));
            }
        });
        return blocks;
    }

    private static Block.Tip request(Remedies.Mending mending) {
        return new Block.Tip(
                mending.sameInputs()
                        ? "If the next such jobs have inputs like these, ask for:"
                        : "For such jobs, ask for:",
                mending.lines().stream().map(Human::printable).toList());
    }

    private static Block.Tip check(Rule rule, List<Run> examples) {
        if (examples.isEmpty()) {
            return new Block.Tip(rule.check() + " This shows your jobs:", List.of("jobeff report"));
        }
        String id = ShellWords.quoted(examples.get(0).id().label());
        return new Block.Tip(rule.check() + " This shows what one of them did:", List.of("jobeff job " + id));
    }

    private Block.Tip tip(String title, List<Run> runs, Rule rule) {
        return new Block.Tip(
                title,
                runs.stream()
                        .map(run -> describe(run, rule).toList())
                        .distinct()
                        .limit(rule == Rule.NO_WORK ? 10 : GROUPS)
                        .flatMap(List::stream)
                        .toList());
    }

    private Stream<String> describe(Run run, Rule rule) {
        long when = run.counted() ? run.end() : run.job().times().start();
        String name = StringUtils.abbreviate(requireNonNullElse(Workload.title(run), ""), LONGEST_NAME);
        return Stream.of(
                Human.printable(("job " + run.id().label() + " " + name).strip())
                        + (known(when)
                                ? (run.counted() ? ", ended " : ", started ")
                                        + Human.time(when, context.zone()).substring(0, 10)
                                : ""),
                "  " + requestAndUse(run, rule));
    }

    private static String requestAndUse(Run run, Rule rule) {
        Resources held = run.job().allocated();
        String time = Human.span(run.job().elapsed());
        return switch (rule.unit()) {
            case GIB_HOURS ->
                "asked for " + Human.shortBytes(run.request()) + " and used at most "
                        + Human.shortBytes(requireNonNull(run.used().peakBytes())) + ", for " + time;
            case LIMIT_CORE_HOURS ->
                "asked for " + Human.span(run.job().times().limit()) + " and took " + time + ", on "
                        + Human.count(held.cpus(), "CPU");
            case GPU_HOURS ->
                "held " + Human.count(held.gpus(), "GPU") + " for " + time + ", "
                        + Human.percent(requireNonNullElse(run.used().gpuEfficiency(), 0.0)) + " busy";
            case RUNS -> "ran for " + time;
            case CORE_HOURS ->
                "held " + Human.count(held.cpus(), "CPU") + (held.nodes() > 1 ? " on " + held.nodes() + " nodes" : "")
                        + " for " + time
                        + (rule == Rule.REPEATED_FAILURES
                                ? ", and failed"
                                        + (requireNonNullElse(run.exitCode(), 0L) > 0
                                                ? " with exit code " + run.exitCode()
                                                : "")
                                : " and kept " + Human.number(requireNonNull(run.effectiveCpus())) + " busy");
        };
    }
}
