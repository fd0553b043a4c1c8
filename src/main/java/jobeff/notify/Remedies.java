package jobeff.notify;

import static java.util.Objects.requireNonNullElse;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import jobeff.analysis.Analysis;
import jobeff.analysis.TallyPair;
import jobeff.analysis.advice.JobShape;
import jobeff.analysis.advice.Policy;
import jobeff.analysis.advice.Recommendation;
import jobeff.analysis.advice.WorkloadRuns;
import jobeff.analysis.rules.Notice;
import jobeff.analysis.rules.Rule;
import jobeff.analysis.rules.RunGroup;
import jobeff.analysis.rules.WorstRuns;
import jobeff.analysis.workload.Workload;
import jobeff.model.PartitionLimits;
import jobeff.model.Resource;
import jobeff.model.Window;
import org.jspecify.annotations.Nullable;

/** The lines that mend a user's notices, from the answers of {@code advise} for the requests that wasted. */
record Remedies(List<Recommendation> careful, List<Recommendation> forSameInputs, WorstRuns worst) {
    /** {@code sameInputs} is set where the careful answer has no cut for a rule yet. */
    record Mending(List<String> lines, boolean sameInputs) {}

    static Analysis<?, Remedies> analysis(
            List<Notice> notices, Window window, Function<String, PartitionLimits> limits) {
        Supplier<WorstRuns> worst = WorstRuns.of(notices, window);
        Set<RunGroup.UserWorkload> named = notices.stream()
                .flatMap(notice -> notice.groups().stream())
                .map(one -> one.runs().workload())
                .collect(Collectors.toSet());
        Predicate<JobShape> wanted = shape -> named.contains(workloadOf(shape));
        Supplier<TallyPair<WorkloadRuns, WorstRuns>> tallies =
                () -> new TallyPair<>(new WorkloadRuns(Workload::nameOf), worst.get());
        return new Analysis<>(Workload.FIELDS, tallies, scan -> {
            WorkloadRuns runs = scan.tally().first();
            return new Remedies(
                    runs.recommend(wanted, scan.store(), new Policy(Policy.USUAL_RISK, false, limits), false),
                    runs.recommend(wanted, scan.store(), new Policy(Policy.USUAL_RISK, true, limits), false),
                    scan.tally().second());
        });
    }

    private static RunGroup.UserWorkload workloadOf(JobShape shape) {
        return new RunGroup.UserWorkload(requireNonNullElse(shape.user(), ""), shape.cluster(), shape.subject());
    }

    /** One set of lines serves all the rules that a group breaks, so that paragraphs never disagree. Null where none mends this rule. */
    @Nullable
    Mending of(RunGroup group, Rule rule, List<Notice> all) {
        Set<Resource> broken = EnumSet.noneOf(Resource.class);
        all.stream()
                .filter(notice -> notice.rule().remedy() != null)
                .filter(notice ->
                        notice.groups().stream().anyMatch(one -> one.runs().sameRequest(group)))
                .forEach(notice -> broken.add(notice.rule().remedy()));
        Recommendation first = answer(careful, group);
        Recommendation second = answer(forSameInputs, group);
        boolean sameInputs = cuts(second, broken).size() > cuts(first, broken).size();
        Recommendation chosen = sameInputs ? second : first;
        Set<Resource> cuts = cuts(chosen, broken);
        if (chosen == null || !cuts.contains(rule.remedy())) {
            return null;
        }
        List<String> lines = sameInputs ? chosen.linesFor(cuts) : chosen.lines();
        return lines.isEmpty() ? null : new Mending(lines, sameInputs);
    }

    private static @Nullable Recommendation answer(List<Recommendation> answers, RunGroup group) {
        return answers.stream()
                .filter(one -> workloadOf(one.shape()).equals(group.workload()) && group.asksAs(one.latest()))
                .findFirst()
                .orElse(null);
    }

    private static Set<Resource> cuts(@Nullable Recommendation answer, Set<Resource> among) {
        return among.stream()
                .filter(part -> answer != null && answer.advice().of(part).lowers())
                .collect(Collectors.toSet());
    }

    /** Whether its owner has moved on to another request. */
    boolean replaced(RunGroup group) {
        return answer(careful, group) == null;
    }
}
