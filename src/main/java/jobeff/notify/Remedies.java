package jobeff.notify;

import static java.util.Objects.requireNonNullElse;

import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import jobeff.analysis.Analysis;
import jobeff.analysis.TallyPair;
import jobeff.analysis.Workload;
import jobeff.analysis.advice.JobShape;
import jobeff.analysis.advice.Policy;
import jobeff.analysis.advice.Recommendation;
import jobeff.analysis.advice.Verdict;
import jobeff.analysis.advice.WorkloadRuns;
import jobeff.analysis.rules.Notice;
import jobeff.analysis.rules.Rule;
import jobeff.analysis.rules.RunGroup;
import jobeff.analysis.rules.WorstRuns;
import jobeff.model.Changes;
import jobeff.model.PartitionLimits;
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
        return new Analysis<TallyPair<WorkloadRuns, WorstRuns>, Remedies>(
                Workload.FIELDS,
                () -> new TallyPair<>(new WorkloadRuns(Workload::nameOf), worst.get()),
                scan -> new Remedies(
                        scan.tally()
                                .first()
                                .recommend(wanted, scan.store(), new Policy(Policy.USUAL_RISK, false, limits), false),
                        scan.tally()
                                .first()
                                .recommend(wanted, scan.store(), new Policy(Policy.USUAL_RISK, true, limits), false),
                        scan.tally().second()));
    }

    private static RunGroup.UserWorkload workloadOf(JobShape shape) {
        return new RunGroup.UserWorkload(requireNonNullElse(shape.user(), ""), shape.cluster(), shape.subject());
    }

    /** One set of lines serves all the rules that a group breaks, so that paragraphs never disagree. Null where none mends this rule. */
    @Nullable
    Mending of(RunGroup group, Rule rule, List<Notice> all) {
        Set<Changes.Part> broken = EnumSet.noneOf(Changes.Part.class);
        all.stream()
                .filter(notice ->
                        notice.groups().stream().anyMatch(one -> one.runs().sameRequest(group)))
                .forEach(notice -> broken.addAll(notice.rule().remedy().parts()));
        Recommendation first = answer(careful, group);
        Recommendation second = answer(forSameInputs, group);
        boolean sameInputs = cuts(second, broken).size() > cuts(first, broken).size();
        Recommendation chosen = sameInputs ? second : first;
        Set<Changes.Part> cuts = cuts(chosen, broken);
        List<String> lines =
                chosen == null || Collections.disjoint(cuts, rule.remedy().parts())
                        ? List.of()
                        : sameInputs ? chosen.linesFor(cuts) : chosen.lines();
        return lines.isEmpty() ? null : new Mending(lines, sameInputs);
    }

    private static @Nullable Recommendation answer(List<Recommendation> answers, RunGroup group) {
        return answers.stream()
                .filter(one -> workloadOf(one.shape()).equals(group.workload()) && group.asksAs(one.latest()))
                .findFirst()
                .orElse(null);
    }

    private static Set<Changes.Part> cuts(@Nullable Recommendation answer, Set<Changes.Part> among) {
        return among.stream()
                .filter(part -> answer != null && answer.advice().of(part).decision() == Verdict.Decision.LOWER)
                .collect(Collectors.toSet());
    }

    /** Whether its owner has moved on to another request. */
    boolean replaced(RunGroup group) {
        return answer(careful, group) == null;
    }
}
