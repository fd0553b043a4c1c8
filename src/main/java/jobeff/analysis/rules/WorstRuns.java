package jobeff.analysis.rules;

import static java.util.Objects.requireNonNullElse;

import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jobeff.analysis.Tally;
import jobeff.analysis.diagnosis.Diagnosis;
import jobeff.analysis.table.RunRow;
import jobeff.analysis.workload.Workload;
import jobeff.model.Field;
import jobeff.model.Run;
import jobeff.model.Window;

/** For each group that a mail may name, the runs that wasted most or, for a time limit, the longest. */
public final class WorstRuns implements Tally<WorstRuns> {
    private static final int KEPT = 2;

    private final Map<RunGroup.UserWorkload, List<Wanted>> wanted;
    private final Window window;
    private final Map<Wanted, List<Wasted>> worst = new HashMap<>();
    private final Map<RunGroup, Double> busiest = new HashMap<>();
    private final Set<RunGroup> timingOut = new HashSet<>();

    private record Wanted(RunGroup group, Rule rule) {}

    /** A run, with its amount in the rule's unit or, for a time limit, its hours. */
    public record Wasted(Run run, double amount) {}

    private WorstRuns(Map<RunGroup.UserWorkload, List<Wanted>> wanted, Window window) {
        this.wanted = wanted;
        this.window = window;
    }

    /** Of the runs that ended in the window. */
    public static Supplier<WorstRuns> of(List<Notice> notices, Window window) {
        Map<RunGroup.UserWorkload, List<Wanted>> wanted = notices.stream()
                .flatMap(notice -> notice.groups().stream().map(one -> new Wanted(one.runs(), notice.rule())))
                .collect(Collectors.groupingBy(one -> one.group.workload()));
        return () -> new WorstRuns(wanted, window);
    }

    @Override
    public void add(RunRow row) {
        Run run = row.run();
        String user = run.text(Field.USER);
        if (user == null || !run.counted() || !(window.open() || window.contains(run.end()))) {

            return;
        }
        for (Wanted one : wanted.getOrDefault(
                new RunGroup.UserWorkload(user, run.text(Field.CLUSTER), Workload.nameOf(run)), List.of())) {
            Diagnosis diagnosis = Diagnosis.of(run);
            if (!RuleMeasures.tells(run, diagnosis)) {
                continue;
            }
            RuleMeasures measures = new RuleMeasures(run, diagnosis, GroupSums.triggersOf(run));
            if (measures.timedOutAtWork() && run.job().times().limit() >= one.group.limit()) {
                timingOut.add(one.group);
            }
            if (!one.group.asksAs(run)) {
                continue;
            }
            busiest.merge(one.group, requireNonNullElse(run.effectiveCpus(), 0.0), Math::max);
            Extent extent = one.rule.measure(measures);
            if (extent != null && extent.amount() > 0) {
                keep(one, List.of(new Wasted(run, one.rule == Rule.TIME_LIMIT ? extent.hours() : extent.amount())));
            }
        }
    }

    private void keep(Wanted one, List<Wasted> more) {
        worst.merge(
                one,
                more,
                (some, others) -> Stream.concat(some.stream(), others.stream())
                        .sorted(Comparator.comparingDouble(run -> -run.amount))
                        .limit(KEPT)
                        .toList());
    }

    @Override
    public void merge(WorstRuns later) {
        later.worst.forEach(this::keep);
        later.busiest.forEach((group, cores) -> busiest.merge(group, cores, Math::max));
        timingOut.addAll(later.timingOut);
    }

    /** The worst first. */
    public List<Wasted> of(RunGroup group, Rule rule) {
        return worst.getOrDefault(new Wanted(group, rule), List.of());
    }

    /** The most cores that a run with the group's request kept busy. */
    public double busiest(RunGroup group) {
        return busiest.getOrDefault(group, 0.0);
    }

    /** Whether a run of the group's workload was stopped at work by the group's time limit, or by a longer one. */
    public boolean timingOut(RunGroup group) {
        return timingOut.contains(group);
    }
}
