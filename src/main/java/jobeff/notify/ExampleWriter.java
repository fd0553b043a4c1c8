package jobeff.notify;

import static java.util.Objects.requireNonNull;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import jobeff.analysis.rules.Notice;
import jobeff.analysis.rules.Rule;
import jobeff.analysis.rules.WorstRuns;
import jobeff.model.Field;
import jobeff.model.Run;
import jobeff.model.ShellWords;
import jobeff.report.Block;
import jobeff.report.Human;

/** Writes the jobs of one mail and what mends them, so that no job, set of lines or check stands twice. */
final class ExampleWriter {
    private static final int JOBS = 3;
    private static final int RUNNING_JOBS = 10;

    private final Remedies remedies;
    private final List<Notice> notices;
    private final ZoneId zone;
    private final List<Block> blocks = new ArrayList<>();
    private final Set<String> checked = new HashSet<>();
    private final Set<List<String>> oneNodeLines = new HashSet<>();
    private boolean assumedSameInputs;

    /** Requests stand together where they get the same lines or, with none, the same checks. */
    private record Remedy(List<String> lines, List<String> oneNode, Set<String> checks) {
        static Remedy of(Example example) {
            return example.mending() == null
                    ? new Remedy(List.of(), example.oneNode(), example.checks().keySet())
                    : new Remedy(example.lines(), List.of(), Set.of());
        }
    }

    ExampleWriter(Remedies remedies, List<Notice> notices, ZoneId zone) {
        this.remedies = remedies;
        this.notices = notices;
        this.zone = zone;
    }

    List<Block> write(List<Run> idleNow) {
        Map<Remedy, List<Example>> sections = new LinkedHashMap<>();
        List<Example> examples = Example.chosen(notices, remedies);
        examples.forEach(one -> sections.computeIfAbsent(Remedy.of(one), absent -> new ArrayList<>())
                .add(one));
        for (List<Example> section : sections.values()) {
            blocks.add(new Block.Tip(blocks.isEmpty() ? firstTitle(section.get(0)) : "Also:", jobs(section)));
            int before = blocks.size();
            addLines(section);
            section.forEach(example -> example.checks().forEach(this::addCheck));
            section.forEach(this::addOneNode);
            if (blocks.size() == before) {
                blocks.add(Block.Lines.of("The advice above goes for these jobs too."));
            }
        }
        addRunning(idleNow);
        for (Notice notice : notices) {
            boolean named = examples.stream().anyMatch(one -> one.jobs().containsKey(notice.rule()));
            if (!named && checked.add(notice.rule().check())) {
                blocks.add(new Block.Tip(notice.rule().check() + " This shows your jobs:", List.of("jobeff report")));
            }
        }
        return blocks;
    }

    /** Whether any of the lines that were written are those of {@code advise --same-inputs}. */
    boolean assumedSameInputs() {
        return assumedSameInputs;
    }

    /** A costlier job may have had a request that is no longer in use, or may be the costliest by another rule's measure. */
    private String firstTitle(Example first) {
        Run named = first.jobs().values().iterator().next().get(0).run();
        for (Notice notice : notices) {
            Rule rule = notice.rule();
            double most = notice.groups().stream()
                    .flatMap(group -> remedies.worst().of(group.runs(), rule).stream())
                    .mapToDouble(WorstRuns.Wasted::amount)
                    .max()
                    .orElse(0);
            if (first.jobs().getOrDefault(rule, List.of()).stream()
                    .noneMatch(job -> key(job.run()).equals(key(named)) && job.amount() >= most)) {
                return "For example:";
            }
        }
        return notices.stream().allMatch(notice -> notice.rule() == Rule.TIME_LIMIT)
                ? "The longest of them:"
                : "The costliest:";
    }

    /** Each request's worst run for each rule, and then the next worst while there is room. */
    private List<String> jobs(List<Example> section) {
        Map<String, Run> runs = new LinkedHashMap<>();
        Map<String, Set<Rule>> broken = new HashMap<>();
        for (Example example : section) {
            example.jobs().forEach((rule, worst) -> {
                worst.forEach(job -> broken.computeIfAbsent(key(job.run()), absent -> EnumSet.noneOf(Rule.class))
                        .add(rule));
                runs.putIfAbsent(key(worst.get(0).run()), worst.get(0).run());
            });
        }
        section.stream()
                .flatMap(example -> example.jobs().values().stream())
                .flatMap(List::stream)
                .forEach(job -> {
                    if (runs.size() < JOBS) {
                        runs.putIfAbsent(key(job.run()), job.run());
                    }
                });
        return runs.values().stream()
                .flatMap(run -> JobLines.of(run, requireNonNull(broken.get(key(run))), zone))
                .toList();
    }

    /** A job that was requeued has several runs. */
    private static String key(Run run) {
        return run.id().label() + " " + run.end();
    }

    private void addLines(List<Example> section) {
        List<Mending> mendings = section.stream()
                .flatMap(one -> Stream.ofNullable(one.mending()))
                .toList();
        if (mendings.isEmpty()) {
            return;
        }
        boolean sameInputs = mendings.stream().anyMatch(Mending::sameInputs);
        assumedSameInputs |= sameInputs;
        String title =
                sameInputs ? "If the next such jobs have inputs like these, ask for:" : "For such jobs, ask for:";
        blocks.add(new Block.Tip(
                title, mendings.get(0).lines().stream().map(Human::printable).toList()));
        List<String> reasons = new ArrayList<>(LineReasons.of(mendings));
        if (section.stream().anyMatch(one -> remedies.worst().timingOut(one.group()) && !one.mends(Rule.TIMEOUTS))) {
            reasons.add("Some runs of this work were stopped at their time limit, and these lines may not mend that.");
            boolean checkFollows = section.stream().anyMatch(one -> one.checks().containsKey(Rule.TIMEOUTS.check()));
            if (!checkFollows && checked.add(Rule.TIMEOUTS.check())) {
                reasons.add(Rule.TIMEOUTS.check());
            }
        }
        blocks.add(Block.Lines.of(String.join(" ", reasons)));
    }

    private void addCheck(String check, Run run) {
        if (checked.add(check)) {
            blocks.add(new Block.Tip(
                    check + " This shows what one of them did:",
                    List.of("jobeff job " + ShellWords.quoted(run.id().label()))));
        }
    }

    private void addOneNode(Example example) {
        if (example.oneNode().isEmpty() || !oneNodeLines.add(example.oneNode())) {
            return;
        }
        if (oneNodeLines.size() > 1) {
            blocks.add(new Block.Tip("To keep just one node for these jobs:", example.oneNode()));
            return;
        }
        blocks.add(new Block.Tip(
                "If the program cannot use several nodes, this keeps one, with the memory that each node had and enough CPUs for the work that was recorded:",
                example.oneNode()));
        blocks.add(
                Block.Lines.of(
                        "'jobeff advise' cannot know whether the program can use several nodes, so it leaves the nodes and their CPUs as they are."));
    }

    private void addRunning(List<Run> idleNow) {
        List<Run> running = idleNow.stream()
                .filter(run -> notices.get(0).user().equals(run.text(Field.USER)))
                .limit(RUNNING_JOBS)
                .toList();
        if (!running.isEmpty() && notices.stream().anyMatch(notice -> notice.rule() == Rule.NO_WORK)) {
            blocks.add(new Block.Tip(
                    "Still running, and yours to end if they are stuck:",
                    running.stream()
                            .flatMap(run -> JobLines.of(run, List.of(Rule.NO_WORK), zone))
                            .toList()));
            addCheck(Rule.NO_WORK.check(), running.get(0));
        }
    }
}
