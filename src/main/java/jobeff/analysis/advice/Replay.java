package jobeff.analysis.advice;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static jobeff.model.Amount.known;

import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import jobeff.analysis.RunStore;
import jobeff.analysis.workload.Ladder;
import jobeff.analysis.workload.WorkflowEngine;
import jobeff.analysis.workload.Workload;
import jobeff.model.Amount;
import jobeff.model.JobId;
import jobeff.model.JobRequest;
import jobeff.model.Resource;
import jobeff.model.Run;
import org.jspecify.annotations.Nullable;

/** Goes through one workload's runs in the order in which they were submitted, knowing at each only what had happened by then. */
final class Replay {
    /** Runs submitted closer together than this are one submission, for up to a day. */
    private static final long SAME_SUBMISSION_SECONDS = 600;

    private static final long LONGEST_SUBMISSION_SECONDS = 86_400;

    private static final int EXAMPLES = 3;
    private static final int LATEST_RUNS_KEPT = 50;

    private final @Nullable ScriptGroup group;
    private final RunStore store;
    private final Policy policy;
    private final LikeRuns likeRuns;
    private final BiPredicate<Sample, Boolean> pairsCpus;
    private final boolean inFileOrder;
    private final List<Sample> submitted;
    /** The runs that have been given the request of another. */
    private final Set<Long> unrecorded;

    private final NetRetries retries;
    private final int[] submissions;
    private final int[] byStart;
    private final int[] byEnd;
    private final Workload workload;
    private final Run first;
    private final Map<JobShape, ShapeUse> shapes = new HashMap<>();
    private final RecentSubmissions recent = new RecentSubmissions();
    private final @Nullable TaskAttempts attempts;
    private final List<Sample> chosen;
    /** What the replay did to the runs of each request in use. Those of replaced ones count with the latest. */
    private final Map<RequestsInUse.Asked, Evidence> replays = new HashMap<>();

    private final List<Sample> inUse;
    private int begun;
    private int learnt;

    /** {@code pairsCpus} tells whether a run's partition was known, by then, to give whole cores; its flag asks for the input's order. */
    Replay(
            List<Sample> samples,
            @Nullable ScriptGroup group,
            LikeRuns likeRuns,
            RunStore store,
            Policy policy,
            BiPredicate<Sample, Boolean> pairsCpus) {
        this.group = group;
        this.store = store;
        this.likeRuns = likeRuns;
        this.policy = policy;
        this.pairsCpus = pairsCpus;
        long array = samples.get(0).array();
        inFileOrder = (known(array) && samples.stream().allMatch(run -> run.array() == array))
                || samples.stream().noneMatch(run -> known(run.submit()) && known(run.end()));
        submitted = new ArrayList<>(samples);
        submitted.sort(Comparator.comparingLong(inFileOrder ? Sample::position : Sample::submit));
        if (inFileOrder && known(array) && samples.stream().allMatch(run -> known(run.start()))) {
            // Tasks that were asked for again come last in the input.
            submitted.sort(Comparator.comparingLong(Sample::start));
        }
        first = store.find(submitted.get(0).handle());
        unrecorded = RequestsInUse.fillInUnrecorded(submitted);
        retries = new NetRetries(submitted, store);
        unrecorded.addAll(retries.changed());
        // An HTCondor cluster's jobs may each have their own request. Waiting jobs go by the one that they have now.
        if (first.id().form() == JobId.Form.TASK && !policy.waiting()) {
            unrecorded.addAll(RequestsInUse.undoResizing(submitted));
        }
        submissions = submissions();
        byStart = order(run -> Amount.or(run.start(), Long.MAX_VALUE));
        byEnd = order(run -> Amount.or(run.end(), Long.MAX_VALUE));
        workload = workload(first);

        attempts = workload.engine() == null ? null : TaskAttempts.of(submitted);
        chosen = attempts == null ? submitted : attempts.firsts();
        // A workflow's engine takes one value for all of a process's tasks.
        inUse = attempts == null ? RequestsInUse.of(chosen) : List.of(chosen.get(chosen.size() - 1));
        for (Sample run : inUse) {
            replays.put(RequestsInUse.Asked.by(run), new Evidence());
        }
    }

    /** A rule with no wildcards runs once in each of Snakemake's runs, which name the jobs; a group has none either, and runs often. */
    private Workload workload(Run first) {
        Workload own = requireNonNullElse(Workload.of(first), new Workload("", null, Workload.Steps.ONE));
        if (own.engine() == null || !own.engine().mayBeGroup(first, own.name())) {
            return own;
        }
        IntOpenHashSet names = new IntOpenHashSet();
        boolean recurs = submitted.stream().anyMatch(run -> run.good() && !names.add(run.nameHash()));
        return recurs || own.engine().ranSeveral(first)
                ? new Workload(own.name(), own.engine(), Workload.Steps.GROUP)
                : own;
    }

    private int[] submissions() {
        int[] numbers = new int[submitted.size()];
        long opened = submitted.get(0).submit();
        for (int index = 1; index < numbers.length; index++) {
            Sample run = submitted.get(index);
            Sample previous = submitted.get(index - 1);
            boolean together = known(run.submit())
                    ? run.submit() - previous.submit() <= SAME_SUBMISSION_SECONDS
                            && run.submit() - opened <= LONGEST_SUBMISSION_SECONDS
                    : known(run.array()) && run.array() == previous.array();
            numbers[index] = numbers[index - 1] + (together ? 0 : 1);
            opened = together ? opened : run.submit();
        }
        return numbers;
    }

    private int[] order(ToLongFunction<Sample> time) {
        int[] order = new int[submitted.size()];
        long[] times = new long[order.length];
        for (int index = 0; index < order.length; index++) {
            order[index] = index;
            times[index] = inFileOrder ? index : time.applyAsLong(submitted.get(index));
        }
        IntArrays.mergeSort(order, (left, right) -> Long.compare(times[left], times[right]));
        return order;
    }

    /** Learns what happened before a moment or, in the input's order, before a place. */
    private void catchUp(long now, int place) {
        for (;
                begun < byStart.length
                        && (now == Long.MAX_VALUE
                                || (!inFileOrder
                                        && before(submitted.get(byStart[begun]).start(), now)));
                begun++) {
            Sample run = submitted.get(byStart[begun]);
            use(run).series(Resource.TIME, run).started(run);
        }
        for (;
                learnt < byEnd.length
                        && (now == Long.MAX_VALUE
                                || (inFileOrder
                                        ? learnt < place
                                        : before(submitted.get(byEnd[learnt]).end(), now)));
                learnt++) {
            learn(submitted.get(byEnd[learnt]), submissions[byEnd[learnt]]);
        }
    }

    private void learn(Sample run, int submission) {
        if (run.over()) {
            use(run).ended(run, submission);
            if (run.asked(Resource.TIME) > 0) {
                recent.add(
                        submission, use(run).series(Resource.TIME, run), run.elapsed() > run.asked(Resource.TIME) / 2);
            }
        }
    }

    /** Only jobs by hand draw on others, and only until they have enough runs of their own. */
    private LikeRuns.Seen like(Sample run, long now) {
        long own = use(run).series(Resource.MEMORY, run).counts().succeeded;
        return workload.engine() != null || own >= Policy.FEWEST_RUNS || policy.sameInputs()
                ? LikeRuns.Seen.NOTHING
                : likeRuns.before(now, run, own > 0);
    }

    private ShapeUse use(Sample run) {
        return shapes.computeIfAbsent(
                run.shape(), absent -> new ShapeUse(policy, workload.engine() == null, netted(run)));
    }

    private boolean netted(Sample run) {
        return policy.retries() == Policy.Retries.ALWAYS
                && workload.engine() == null
                && policy.whyNoNet() == null
                && JobRequest.of(store.find(run.handle()).job()).whyNoNet() == null;
    }

    private static boolean before(long time, long now) {
        return known(time) && time < now;
    }

    boolean hasEndedRun() {
        return submitted.stream().anyMatch(Sample::over);
    }

    /** Gives each run the advice of its moment. It must come before {@link #conclude}, if at all. */
    Evidence replay(Consumer<WorkloadRuns.Replayed> rows) {
        Evidence latest = requireNonNull(replays.get(RequestsInUse.Asked.by(inUse.get(0))));
        for (int turn = 0; turn < submitted.size(); turn++) {
            int place = policy.waiting() ? byStart[turn] : turn;
            Sample run = submitted.get(place);
            long now = policy.waiting() ? Amount.or(run.start(), run.submit()) : run.submit();
            if (run.state().finished()) {
                catchUp(now, place);
                Question question = new Question(
                        workload,
                        first,
                        policy,
                        use(run),
                        run,
                        List.of(),
                        null,
                        inFileOrder ? LikeRuns.Seen.NOTHING : like(run, now),
                        submissions[place],
                        now,
                        pairsCpus.test(run, inFileOrder) ? 2 : 1);
                Advice advice = new Advisor(question, new SingleRequest(question, recent)).advise();
                (inUse.size() == 1 ? latest : replays.getOrDefault(RequestsInUse.Asked.by(run), latest))
                        .add(run, advice, question.overhead(Resource.TIME));
                rows.accept(new WorkloadRuns.Replayed(
                        run.handle(),
                        run.position(),
                        run.shape(),
                        advice.cpus().value(),
                        advice.memory().value(),
                        advice.time().value(),
                        inFileOrder));
            }
        }
        return Evidence.kills(List.copyOf(replays.values()));
    }

    /** One answer for each request in use.  */
    List<Recommendation> conclude(Predicate<Sample> pairsCpusNow) {
        catchUp(Long.MAX_VALUE, submitted.size());
        Map<RequestsInUse.Asked, List<Sample>> byRequest = new HashMap<>();
        List<Sample> replaced = new ArrayList<>();
        inUse.forEach(run -> byRequest.put(RequestsInUse.Asked.by(run), new ArrayList<>()));
        chosen.forEach(run ->
                byRequest.getOrDefault(RequestsInUse.Asked.by(run), replaced).add(run));
        List<Recommendation> answers = new ArrayList<>();
        for (Sample current : inUse) {
            List<Sample> own = requireNonNull(byRequest.get(RequestsInUse.Asked.by(current)));
            answers.add(conclude(
                    own, inUse.size() == 1 ? SinceChange.of(chosen, store) : null, pairsCpusNow.test(current) ? 2 : 1));
        }
        return answers;
    }

    private Recommendation conclude(List<Sample> own, @Nullable SinceChange sinceChange, int threadsPerCore) {
        Sample current = own.stream()
                .filter(run -> !unrecorded.contains(run.handle()))
                .reduce((earlier, later) -> later)
                .orElseThrow();
        Run latest = store.find(current.handle());
        WorkflowEngine engine = workload.tunedThrough();
        Question question = new Question(
                workload,
                latest,
                policy,
                use(current),
                current,
                own,
                engine == null ? null : attempts,
                like(current, Long.MAX_VALUE),
                submissions[submissions.length - 1],
                Long.MAX_VALUE,
                threadsPerCore);
        SingleRequest single = new SingleRequest(question, recent);
        LadderSteps steps = engine == null ? null : new LadderSteps(question, requireNonNull(attempts), engine);
        Advice advice = unlessNeedIsOpen(
                new Advisor(question, steps == null ? single : new LadderSizing(single, steps, submitted)).advise(),
                current,
                latest);
        Evidence hindsight = new Evidence();
        LongArrayList outliers = new LongArrayList();
        for (Sample run : own) {
            hindsight.add(run, advice, question.overhead(Resource.TIME));
            Resource killedFor = run.killedFor();
            if (killedFor != null && !use(run).series(killedFor, run).killsAreCommon()) {
                outliers.add(run.handle());
            }
        }
        List<Sample> ended = own.stream().filter(Sample::over).toList();
        return new Recommendation(
                current.shape(),
                workload,
                group,
                ended.size(),
                latest,
                examples(own),
                inUse.size() > 1,
                Stream.of(Resource.values()).anyMatch(question::mostlyUnused),
                advice,
                requireNonNull(replays.get(RequestsInUse.Asked.by(current))),
                inFileOrder,
                hindsight,
                store.runs(outliers),
                basis(question, advice),
                UseSeen.of(ended),
                Finding.of(
                        latest, ended, attempts == null ? List.of() : attempts.retriesOf(ended), threadsPerCore, store),
                sinceChange,
                steps == null ? Ladder.NONE : steps.ladder(advice),
                advice.time().move() == Verdict.Move.RAISE && !known(question.most(Resource.TIME)),
                question.netted());
    }

    /** A change would be a guess while a net's retry is about to show the real need, or a job that was cut has yet to run again. */
    private Advice unlessNeedIsOpen(Advice advice, Sample current, Run latest) {
        Verdict memory = unlessNeedIsOpen(Resource.MEMORY, advice.memory(), current, latest);
        boolean withheld = memory.reason() == Reason.KILLED_WITH_LESS;
        return new Advice(
                advice.cpus(),
                withheld && advice.cpus().lowers() ? Verdict.write(Reason.SAME_TOTAL, current.nodeBytes()) : memory,
                unlessNeedIsOpen(Resource.TIME, advice.time(), current, latest),
                advice.disk(),
                advice.stretch(),
                withheld ? Reason.KILLED_WITH_LESS : advice.memoryAlone());
    }

    private Verdict unlessNeedIsOpen(Resource resource, Verdict verdict, Sample current, Run latest) {
        if (retries.awaited(current, resource)) {
            return Verdict.leave(Reason.RETRIED);
        }
        if (workload.engine() != null) {
            return verdict;
        }
        boolean raisesResizedJob = verdict.reason() == Reason.KILLED
                && !policy.waiting()
                && JobRequest.of(latest.job()).wasCutAfterSubmission(resource);
        return raisesResizedJob || (verdict.lowers() && hasOpenKill(resource, current))
                ? Verdict.leave(Reason.KILLED_WITH_LESS)
                : verdict;
    }

    /** Whether a run with a smaller request was killed for it, and nothing that was submitted after that has succeeded. */
    private boolean hasOpenKill(Resource resource, Sample current) {
        long lastSuccess = submitted.stream()
                .filter(Sample::good)
                .mapToLong(Sample::submit)
                .max()
                .orElse(0);
        return submitted.stream()
                .anyMatch(run -> run.killedFor() == resource
                        && run.asked(resource) < current.asked(resource)
                        && run.end() > lastSuccess);
    }

    private Recommendation.Basis basis(Question question, Advice advice) {
        Sample current = question.current();
        boolean drewOnOthers = question.likeRuns().good() > 0
                && (advice.memory().lowers() || advice.cpus().lowers());
        List<Long> others = !drewOnOthers
                ? List.of()
                : likeRuns.askingAs(current).stream()
                        .filter(run -> LikeRuns.isEvidence(run) && !run.shape().equals(current.shape()))
                        .map(Sample::handle)
                        .toList();
        Map<Resource, Long> measured = new EnumMap<>(Resource.class);
        Map<Resource, Long> killing = new EnumMap<>(Resource.class);
        for (Resource resource : List.of(Resource.MEMORY, Resource.TIME, Resource.DISK)) {
            measured.put(resource, question.series(resource).measured());
            submitted.stream()
                    .filter(run -> run.killedFor() == resource && run.asked(resource) < current.asked(resource))
                    .mapToLong(run -> run.asked(resource))
                    .max()
                    .ifPresent(asked -> killing.put(resource, asked));
        }
        return new Recommendation.Basis(
                measured,
                store.runs(others),
                killing,
                question.own().stream().filter(Sample::good).count(),
                store.runs(LongArrayList.toList(submitted.stream()
                        .skip(Math.max(0, submitted.size() - LATEST_RUNS_KEPT))
                        .mapToLong(Sample::handle))));
    }

    /** The latest runs, with different names where there are any. */
    private List<Run> examples(List<Sample> own) {
        LongArrayList handles = new LongArrayList();
        IntOpenHashSet names = new IntOpenHashSet();
        for (int place = own.size() - 1; place >= 0 && handles.size() < EXAMPLES; place--) {
            if (names.add(own.get(place).nameHash())) {
                handles.add(own.get(place).handle());
            }
        }
        return store.runs(handles);
    }
}
