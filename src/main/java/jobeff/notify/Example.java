package jobeff.notify;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import jobeff.analysis.diagnosis.Diagnosis;
import jobeff.analysis.diagnosis.Symptom;
import jobeff.analysis.rules.Notice;
import jobeff.analysis.rules.Rule;
import jobeff.analysis.rules.RunGroup;
import jobeff.analysis.rules.WorstRuns;
import jobeff.analysis.workload.Workload;
import jobeff.model.Resource;
import jobeff.model.Run;
import org.jspecify.annotations.Nullable;

/**
 * A request that a mail names, once for all the rules that it breaks.
 *
 * @param jobs its worst runs for each of those rules
 * @param oneNode the lines that give up its idle nodes, if any
 */
record Example(
        RunGroup group,
        Map<Rule, List<WorstRuns.Wasted>> jobs,
        @Nullable Mending mending,
        List<String> oneNode) {
    private static final int FOR_EACH_RULE = 3;

    /** In the order of the notices, and for each the request with the costliest run first. */
    static List<Example> chosen(List<Notice> notices, Remedies remedies) {
        List<Example> all = new ArrayList<>();
        for (Notice notice : notices) {
            for (Example example : chosen(notice, notices, remedies)) {
                if (all.stream().noneMatch(other -> other.group.sameRequest(example.group))) {
                    all.add(example);
                }
            }
        }
        return all;
    }

    /** The requests that wasted most, but at least one that has lines where any has. */
    private static List<Example> chosen(Notice notice, List<Notice> all, Remedies remedies) {
        Rule rule = notice.rule();
        List<Example> chosen = new ArrayList<>();
        for (Notice.WastefulGroup group : candidates(notice, remedies)) {
            boolean noLinesYet = chosen.stream().noneMatch(one -> one.mends(rule));
            if (chosen.size() >= FOR_EACH_RULE && !noLinesYet) {
                break;
            }
            boolean needsNoCut = rule.remedy() == null && remedies.replaced(group.runs());
            List<Notice> relevant = all.stream()
                    .filter(one -> !needsNoCut || one.rule().remedy() == null)
                    .toList();
            Run costliest = remedies.worst().of(group.runs(), rule).get(0).run();
            Example example = of(group.runs(), costliest, relevant, remedies);
            // A request with a twentieth of the waste is not worth the reader's time.
            boolean large = chosen.isEmpty()
                    || 20 * group.extent().amount() >= notice.extent().amount();
            if ((chosen.size() < FOR_EACH_RULE && large) || (noLinesYet && example.mends(rule))) {
                chosen.add(example);
            }
        }
        chosen.sort(Comparator.comparingDouble(one -> -one.worst(rule).amount()));
        return chosen;
    }

    /**
     * The request with the costliest run, and then the others by their waste. A request that its owner has given up needs no cut,
     * but its failures still need a cause.
     */
    private static List<Notice.WastefulGroup> candidates(Notice notice, Remedies remedies) {
        Rule rule = notice.rule();
        List<Notice.WastefulGroup> groups = new ArrayList<>(notice.groups());
        groups.removeIf(group -> remedies.worst().of(group.runs(), rule).isEmpty());
        if (rule.remedy() != null && groups.stream().anyMatch(group -> !remedies.replaced(group.runs()))) {
            groups.removeIf(group -> remedies.replaced(group.runs()));
        }
        Stream<Notice.WastefulGroup> costliest = groups.stream()
                .max(Comparator.comparingDouble(
                        group -> remedies.worst().of(group.runs(), rule).get(0).amount()))
                .stream();
        return Stream.concat(costliest, groups.stream()).distinct().toList();
    }

    /** It names only the runs that the lines for {@code costliest} are also for. */
    private static Example of(RunGroup group, Run costliest, List<Notice> notices, Remedies remedies) {
        Map<Rule, List<WorstRuns.Wasted>> jobs = new LinkedHashMap<>();
        for (Notice notice : notices) {
            notice.groups().stream()
                    .filter(one -> one.runs().sameRequest(group))
                    .map(one -> remedies.worst().of(one.runs(), notice.rule()).stream()
                            .filter(job -> remedies.advisedTogether(group, costliest, job.run()))
                            .toList())
                    .filter(runs -> !runs.isEmpty())
                    .findFirst()
                    .ifPresent(runs -> jobs.put(notice.rule(), runs));
        }
        List<Run> runs = jobs.values().stream()
                .flatMap(List::stream)
                .map(WorstRuns.Wasted::run)
                .toList();
        List<WorstRuns.Wasted> spread = jobs.get(Rule.IDLE_NODES);
        List<String> oneNode = spread == null
                ? List.of()
                : remedies.onOneNode(group, spread.get(0).run());
        return new Example(group, jobs, remedies.of(group, jobs.keySet(), runs), oneNode);
    }

    WorstRuns.Wasted worst(Rule rule) {
        return requireNonNull(jobs.get(rule)).get(0);
    }

    boolean mends(Rule rule) {
        return mending != null && mending.mends(rule);
    }

    List<String> lines() {
        return mending == null ? List.of() : mending.lines();
    }

    /** What to look at for each rule that no line mends, with a job that shows it. */
    Map<String, Run> checks() {
        Map<String, Run> checks = new LinkedHashMap<>();
        jobs.keySet().stream()
                .filter(rule -> !mends(rule))
                .forEach(rule -> checks.putIfAbsent(
                        check(rule, worst(rule).run()), worst(rule).run()));
        return checks;
    }

    private static String check(Rule rule, Run run) {
        if (rule.remedy() == Resource.CPUS
                && (run.chosenCpus() <= 1 || Diagnosis.of(run).has(Symptom.WAITING))) {
            return "Such a job mostly waits, and does not keep even one CPU busy. Find out what it waits for, such as a slow file system, a download or another job.";
        }
        Workload workload = Workload.of(run);
        if (rule == Rule.IDLE_NODES && workload != null && workload.engine() != null) {
            return "A workflow's task works on one node, unless it starts its program with a launcher such as srun or mpirun. If it does not, take the request for several nodes out of the workflow's settings.";
        }
        return rule.check();
    }
}
