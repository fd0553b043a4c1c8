package jobeff.analysis.rules;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import jobeff.analysis.Analysis;
import jobeff.analysis.Scan;
import jobeff.analysis.SiteDefaults;
import jobeff.analysis.Tally;
import jobeff.analysis.diagnosis.Diagnosis;
import jobeff.analysis.diagnosis.Symptom;
import jobeff.analysis.table.RunRow;
import jobeff.analysis.workload.Workload;
import jobeff.model.Field;
import jobeff.model.Resource;
import jobeff.model.Run;
import jobeff.model.Trigger;
import org.jspecify.annotations.Nullable;

/** How far each group of runs breaks each rule, counting only what its user can be blamed for. */
public final class RuleTotals implements Tally<RuleTotals> {

    private final ToIntFunction<Run> period;
    private final Predicate<Run> excluded;
    private final Map<RunGroup, GroupSums> groups = new LinkedHashMap<>();
    private final Map<List<@Nullable String>, Map<Rule, Trigger>> triggers = new HashMap<>();
    private final Set<List<@Nullable String>> measuringGpus = new HashSet<>();
    private final Set<List<@Nullable String>> givingWholeCores = new HashSet<>();
    private final Set<RunGroup.UserWorkload> untracked = new HashSet<>();
    private final Map<RunGroup.UserWorkload, Set<Kill>> kills = new HashMap<>();
    private final SiteDefaults requests = new SiteDefaults();
    private final List<Run> idleNow = new ArrayList<>();
    private @Nullable List<SiteDefaults.SiteDefault> defaults;

    private record Kill(Resource resource, long asked) {}

    private RuleTotals(ToIntFunction<Run> period, Predicate<Run> excluded) {
        this.period = period;
        this.excluded = excluded;
    }

    /** A run whose {@code period} is negative is left out. */
    public static Analysis<RuleTotals, RuleTotals> analysis(ToIntFunction<Run> period, Predicate<Run> excluded) {
        Set<Field> fields = EnumSet.of(Field.USER, Field.ACCOUNT, Field.PARTITION);
        fields.addAll(Workload.FIELDS);
        return new Analysis<>(fields, () -> new RuleTotals(period, excluded), Scan::tally, Analysis.Reads.RUNS);
    }

    @Override
    public void add(RunRow row) {
        Run run = row.run();
        String user = run.text(Field.USER);
        int own = user == null ? -1 : period.applyAsInt(run);
        if (user == null || own < 0) {
            return;
        }
        List<@Nullable String> place = Arrays.asList(run.text(Field.CLUSTER), run.text(Field.PARTITION));
        RunGroup.UserWorkload workload = new RunGroup.UserWorkload(user, run.text(Field.CLUSTER), Workload.nameOf(run));
        requests.add(row);
        if (requireNonNullElse(run.used().gpuEfficiency(), 0.0) > 0
                || requireNonNullElse(run.used().gpuPeak(), 0.0) > 0) {
            measuringGpus.add(place);
        }
        Diagnosis diagnosis = Diagnosis.of(run);
        if (diagnosis.has(Symptom.WHOLE_CORES)) {
            givingWholeCores.add(place);
        }
        Resource exhausted = diagnosis.ending().exhausted();
        if (exhausted != null) {
            long asked = exhausted == Resource.TIME
                    ? run.job().times().limit()
                    : run.job().allocated().memoryBytes();
            kills.computeIfAbsent(workload, absent -> new HashSet<>()).add(new Kill(exhausted, asked));
        }
        if (diagnosis.has(Symptom.UNTRACKED)) {
            untracked.add(workload);
        } else if (RuleMeasures.tells(run, diagnosis)) {
            groups.computeIfAbsent(
                            new RunGroup(
                                    workload,
                                    run.text(Field.PARTITION),
                                    run.job().allocated(),
                                    run.job().times().limit(),
                                    own,
                                    excluded.test(run)),
                            group -> new GroupSums(
                                    run, triggers.computeIfAbsent(place, absent -> GroupSums.triggersOf(run))))
                    .add(run, diagnosis);
            if (!run.counted()) {
                idleNow.add(run);
            }
        }
    }

    @Override
    public void merge(RuleTotals later) {
        measuringGpus.addAll(later.measuringGpus);
        givingWholeCores.addAll(later.givingWholeCores);
        untracked.addAll(later.untracked);
        later.kills.forEach((workload, more) ->
                kills.computeIfAbsent(workload, absent -> new HashSet<>()).addAll(more));
        requests.merge(later.requests);
        idleNow.addAll(later.idleNow);
        later.groups.forEach((group, more) -> {
            GroupSums sums = groups.putIfAbsent(group, more);
            if (sums != null) {
                sums.merge(more);
            }
        });
    }

    /** The running jobs that do no work. */
    public List<Run> idleNow() {
        return idleNow;
    }

    public List<SiteDefaults.SiteDefault> defaults() {
        defaults = defaults == null ? requests.found() : defaults;
        return defaults;
    }

    Map<RunGroup, GroupSums> groups() {
        return groups;
    }

    Map<String, List<RunGroup>> byUser() {
        return groups.keySet().stream()
                .collect(Collectors.groupingBy(group -> group.workload().user(), TreeMap::new, Collectors.toList()));
    }

    GroupSums of(RunGroup group) {
        return requireNonNull(groups.get(group));
    }

    /** Nothing, where the user is not to blame: the partition may record no GPU use, the scheduler may miss the work, or the request was needed, a default, or one whole core. */
    Extent extent(RunGroup group, Rule rule) {
        Extent extent = of(group).extents.getOrDefault(rule, Extent.NOTHING);
        boolean blameless = extent.bad() > 0
                && ((rule == Rule.IDLE_GPUS
                                && !measuringGpus.contains(
                                        Arrays.asList(group.workload().cluster(), group.partition())))
                        || (rule == Rule.NO_WORK && untracked.contains(group.workload()))
                        || (rule.remedy() == Resource.CPUS
                                && group.held().cpus() <= 2
                                && givingWholeCores.contains(
                                        Arrays.asList(group.workload().cluster(), group.partition())))
                        || of(group).needed.contains(rule.remedy())
                        || kills.getOrDefault(group.workload(), Set.of()).stream()
                                .anyMatch(kill -> kill.resource == rule.remedy()
                                        && Diagnosis.answersKill(group.size(rule), kill.asked))
                        || defaults().stream().anyMatch(usual -> group.has(usual, rule)));
        return blameless || !of(group).trigger(rule).on() ? Extent.NOTHING : extent;
    }

    Extent sum(List<RunGroup> some, Rule rule) {
        return some.stream().map(group -> extent(group, rule)).reduce(Extent.NOTHING, Extent::plus);
    }

    /** The amount over the rule's threshold; from 1 up, it is worth a mail. */
    double size(List<RunGroup> some, Rule rule) {
        return some.stream()
                .mapToDouble(group ->
                        extent(group, rule).amount() / of(group).trigger(rule).amount())
                .sum();
    }

    /** The share from which these groups break the rule. */
    double allowedShare(List<RunGroup> some, Rule rule) {
        return some.stream()
                        .mapToDouble(group -> extent(group, rule).whole()
                                * of(group).trigger(rule).percent()
                                / 100)
                        .sum()
                / sum(some, rule).whole();
    }

    /** The groups of each workload that breaks the rule, the largest amount first. */
    List<List<RunGroup>> wasteful(List<RunGroup> own, Rule rule) {
        return own.stream()
                .collect(Collectors.groupingBy(RunGroup::workload, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .filter(some -> {
                    Extent extent = sum(some, rule);
                    return extent.bad() > 0
                            && extent.bad() / extent.whole() >= allowedShare(some, rule) - 1e-12
                            && extent.runs() >= rule.fewestRuns();
                })
                .sorted(Comparator.comparingDouble(some -> -sum(some, rule).amount()))
                .toList();
    }

    /** Whether a mail about the rule may name this group's jobs. A workload that wastes can have other requests that are right. */
    boolean mayName(RunGroup group, Rule rule) {
        Extent extent = extent(group, rule);
        Resource remedy = rule.remedy();
        double least = remedy == null
                ? 0
                : Math.min(
                        Diagnosis.mostlyUnused(remedy), of(group).trigger(rule).percent() / 100);
        return extent.amount() > 0 && extent.bad() >= (least - 1e-12) * extent.whole();
    }
}
