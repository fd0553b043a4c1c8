package jobeff.notify;

import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jobeff.analysis.Analysis;
import jobeff.analysis.TallyPair;
import jobeff.analysis.advice.JobShape;
import jobeff.analysis.advice.Policy;
import jobeff.analysis.advice.Recommendation;
import jobeff.analysis.advice.RunScripts;
import jobeff.analysis.advice.WorkloadRuns;
import jobeff.analysis.diagnosis.Diagnosis;
import jobeff.analysis.diagnosis.Symptom;
import jobeff.analysis.rules.Notice;
import jobeff.analysis.rules.Rule;
import jobeff.analysis.rules.RunGroup;
import jobeff.analysis.rules.WorstRuns;
import jobeff.analysis.workload.Workload;
import jobeff.model.Changes;
import jobeff.model.Field;
import jobeff.model.JobRequest;
import jobeff.model.PartitionLimits;
import jobeff.model.Resource;
import jobeff.model.Run;
import jobeff.model.Window;
import org.jspecify.annotations.Nullable;

/** The lines that mend a user's notices, from the answers of {@code advise} for the requests that wasted. */
record Remedies(List<Recommendation> careful, List<Recommendation> forSameInputs, WorstRuns worst, RunScripts scripts) {
    private static final double ONE_CORE = 1.05;
    private static final double CPU_HEADROOM = 1.15;

    static Analysis<?, Remedies> analysis(
            List<Notice> notices, Window window, Function<String, PartitionLimits> limits) {
        Supplier<WorstRuns> worst = WorstRuns.of(notices, window);
        Set<RunGroup.UserWorkload> named = notices.stream()
                .flatMap(notice -> notice.groups().stream())
                .map(one -> one.runs().workload())
                .collect(Collectors.toSet());
        Predicate<JobShape> wanted = shape -> named.contains(workloadOf(shape));
        Supplier<TallyPair<WorkloadRuns, WorstRuns>> tallies =
                () -> new TallyPair<>(new WorkloadRuns(Workload::nameOf).byScript(), worst.get());
        Set<Field> fields = EnumSet.copyOf(Workload.FIELDS);
        fields.addAll(WorkloadRuns.SCRIPT_FIELDS);
        return new Analysis<>(fields, tallies, scan -> {
            WorkloadRuns runs = scan.tally().first();
            return new Remedies(
                    runs.recommend(wanted, scan.store(), new Policy(Policy.USUAL_RISK, false, limits), false),
                    runs.recommend(wanted, scan.store(), new Policy(Policy.USUAL_RISK, true, limits), false),
                    scan.tally().second(),
                    new RunScripts());
        });
    }

    private static RunGroup.UserWorkload workloadOf(JobShape shape) {
        return new RunGroup.UserWorkload(requireNonNullElse(shape.user(), ""), shape.cluster(), shape.subject());
    }

    /** Whether two runs of a group get the same lines. They do not if their scripts only share a name. */
    boolean advisedTogether(RunGroup group, Run one, Run other) {
        return Objects.equals(scriptApart(group, one), scriptApart(group, other));
    }

    /** The run's script, if that is advised apart from the rest of its workload. */
    private @Nullable File scriptApart(RunGroup group, Run run) {
        return careful.stream()
                .filter(one -> one.group() != null && workloadOf(one.shape()).equals(group.workload()))
                .map(Remedies::scriptApart)
                .filter(script -> script != null && script.equals(scripts.of(run)))
                .findFirst()
                .orElse(null);
    }

    private static @Nullable File scriptApart(Recommendation answer) {
        return answer.group() == null ? null : answer.group().script();
    }

    /** One set of lines serves all the rules that some runs of one script break. Null where no line mends any of them. */
    @Nullable
    Mending of(RunGroup group, Set<Rule> broken, List<Run> examples) {
        Set<Resource> wanted = EnumSet.noneOf(Resource.class);
        broken.stream().map(Rule::remedy).filter(Objects::nonNull).forEach(wanted::add);
        boolean feedsGpu = examples.stream().anyMatch(run -> Diagnosis.of(run).has(Symptom.FEEDS_GPU));
        if (feedsGpu) {
            wanted.remove(Resource.CPUS);
        }
        Recommendation first = answer(careful, group, examples.get(0));
        Recommendation second = answer(forSameInputs, group, examples.get(0));
        boolean sameInputs = cuts(second, wanted).size() > cuts(first, wanted).size();
        Recommendation chosen = sameInputs ? second : first;
        if (chosen == null) {
            return null;
        }
        Set<Resource> parts = EnumSet.noneOf(Resource.class);
        parts.addAll(cuts(chosen, wanted));
        Stream.of(Resource.values())
                .filter(part -> Mending.tooSmall(chosen.advice().of(part)))
                .forEach(parts::add);
        boolean starves = feedsGpu && chosen.advice().cpus().lowers();
        boolean byHand = chosen.workload().engine() == null;
        if (starves && !byHand) {
            return null;
        }
        Mending mending = byHand && (sameInputs || starves)
                ? Mending.part(chosen, parts, sameInputs)
                : Mending.whole(chosen, sameInputs);
        return !mending.lines().isEmpty() && broken.stream().anyMatch(mending::mends) ? mending : null;
    }

    /** The lines for one node with the CPUs that were at work there. A workflow's tasks have no script to put them in. */
    List<String> onOneNode(RunGroup group, Run example) {
        JobRequest request = JobRequest.of(example.job());
        Workload workload = Workload.of(example);
        if (request.onOneNode().isEmpty() || (workload != null && workload.engine() != null)) {
            return List.of();
        }
        long nodes = Math.max(1, group.held().nodes());
        long had = Math.max(1, (group.held().cpus() + nodes - 1) / nodes);
        double busy = worst.busiest(group);
        long needed = busy <= ONE_CORE ? 1 : (long) Math.ceil(busy * CPU_HEADROOM);
        boolean keepAll = needed >= had
                || Diagnosis.of(example).has(Symptom.FEEDS_GPU)
                || Diagnosis.of(example).has(Symptom.PARALLEL_PHASE);
        // Memory that was asked for by the CPU would shrink with the CPUs.
        Long memory =
                keepAll || group.held().memoryBytes() <= 0 ? null : group.held().memoryBytes() / nodes;
        Changes changes = new Changes(example.job(), keepAll ? had : needed, memory, null, null);
        return Stream.concat(request.onOneNode().stream(), request.lines(changes).stream())
                .toList();
    }

    private @Nullable Recommendation answer(List<Recommendation> answers, RunGroup group, Run example) {
        File script = scriptApart(group, example);
        return answers.stream()
                .filter(one -> isFor(group, one) && (one.group() == null || Objects.equals(scriptApart(one), script)))
                .findFirst()
                .orElse(null);
    }

    private static boolean isFor(RunGroup group, Recommendation answer) {
        return workloadOf(answer.shape()).equals(group.workload()) && group.asksAs(answer.latest());
    }

    private static Set<Resource> cuts(@Nullable Recommendation answer, Set<Resource> among) {
        return among.stream()
                .filter(part -> answer != null && answer.advice().of(part).lowers())
                .collect(Collectors.toSet());
    }

    /** Whether its owner has moved on to another request. */
    boolean replaced(RunGroup group) {
        return careful.stream().noneMatch(one -> isFor(group, one));
    }
}
