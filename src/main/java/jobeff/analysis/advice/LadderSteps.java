package jobeff.analysis.advice;

import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Amount.known;

import java.util.ArrayList;
import java.util.List;
import jobeff.analysis.diagnosis.Symptom;
import jobeff.analysis.workload.Ladder;
import jobeff.analysis.workload.WorkflowEngine;
import jobeff.model.Amount;
import jobeff.model.Resource;
import jobeff.model.Times;

/** Builds a workflow step's {@link Ladder}: the advised first attempt, and then the pipeline's own requests. */
record LadderSteps(Question question, TaskAttempts attempts, WorkflowEngine engine, Ladder.Fallback fallback) {
    private static final long SMALL_BYTES = 8 * Amount.GIB;
    private static final long SMALL_SECONDS = 2 * 3600;

    /** The least for a second attempt, where the old request is not known. */
    private static final long USUAL_BYTES = 2 * Amount.GIB;

    /** {@code someAbandoned} tells whether a task of the whole pipeline failed for good, as it may if failures are ignored. */
    LadderSteps(Question question, TaskAttempts attempts, WorkflowEngine engine, boolean someAbandoned) {
        this(question, attempts, engine, fallback(question, attempts, engine, someAbandoned));
    }

    private static Ladder.Fallback fallback(
            Question question, TaskAttempts attempts, WorkflowEngine engine, boolean someAbandoned) {
        if (!engine.takesLadders(question.example())) {
            return Ladder.Fallback.PLAIN_VALUES;
        }
        Policy.Retries retries = question.policy().retries();
        boolean seen = !attempts.unretried()
                && (!attempts.retries().isEmpty()
                        || engine.knownToRetry(question.workload().name()));
        if (retries == Policy.Retries.ALWAYS || (seen && retries != Policy.Retries.NEVER)) {
            return Ladder.Fallback.OWN_RETRY;
        }
        boolean mayIgnore = engine.canIgnoreFailures() && (someAbandoned || attempts.unretried());
        return retries == Policy.Retries.WHERE_POSSIBLE && !mayIgnore
                ? Ladder.Fallback.ADDED_RETRY
                : Ladder.Fallback.UNSURE;
    }

    boolean cpusComeBack() {
        return engine.cpusFollowAttempt();
    }

    /** The time limit for a run that takes {@code stretch} times as long, as far as the partition allows. */
    long longer(long seconds, double stretch) {
        return Math.max(
                seconds,
                Math.min(
                        question.roundUp(Resource.TIME, seconds * stretch),
                        Amount.or(question.most(Resource.TIME), Long.MAX_VALUE)));
    }

    /** The pipeline's own requests for memory or time, from {@code least} up. */
    List<Long> from(Resource resource, long least) {
        return OwnSteps.of(
                        attempts, run -> resource == Resource.MEMORY ? unrounded(run.nodeBytes()) : run.asked(resource))
                .from(least, resource == Resource.TIME ? SMALL_SECONDS : SMALL_BYTES, question.most(resource));
    }

    /** Unless it is raw, a Nextflow trace rounds sizes to one decimal, as 2400M to 2.3 GB. This is no less than the request was. */
    private static long unrounded(long bytes) {
        return bytes > 0 && bytes % Amount.MIB != 0 ? RoundValues.up(bytes + bytes / 25, 50 * Amount.MIB) : bytes;
    }

    Ladder ladder(Advice advice) {
        long cpus = first(Resource.CPUS, advice);
        long bytes = first(Resource.MEMORY, advice);
        long seconds = first(Resource.TIME, advice);
        if (fallback == Ladder.Fallback.PLAIN_VALUES) {
            return new Ladder(
                    plain(Resource.CPUS, advice),
                    plain(Resource.MEMORY, advice),
                    plain(Resource.TIME, advice),
                    fallback);
        }
        List<Long> cpuSteps = later(Resource.CPUS, cpus, advice);
        List<Long> byteSteps = later(Resource.MEMORY, bytes, advice);
        List<Long> timeSteps = later(Resource.TIME, seconds, advice);
        boolean cut = below(cpus, cpuSteps) || below(bytes, byteSteps) || below(seconds, timeSteps);
        int size = Math.max(cpuSteps.size(), Math.max(byteSteps.size(), timeSteps.size()));
        return new Ladder(
                climb(cut, cpus, cpuSteps, size),
                climb(cut, bytes, byteSteps, size),
                climb(cut, seconds, timeSteps, size),
                fallback);
    }

    /** The first attempt's request; unknown where the resource is left to the pipeline. */
    private long first(Resource resource, Advice advice) {
        Sample current = question.current();
        Verdict verdict = advice.of(resource);
        boolean leftAlone = switch (resource) {
            case CPUS ->
                !verdict.lowers()
                        && (current.has(Symptom.SEVERAL_TASKS)
                                || current.shape().nodes() > 1);
            case MEMORY, DISK -> current.shape().wholeNode();
            // A limit that the pipeline did not have could end a task that used to succeed.
            case TIME -> verdict.reason() == Reason.SIZED || current.limit() == Times.UNLIMITED;
        };
        if (leftAlone || verdict.reason() == Reason.SCALES) {
            return UNKNOWN;
        }
        return resource == Resource.CPUS && !verdict.lowers()
                ? current.asked(resource)
                : Amount.or(verdict.value(), current.asked(resource));
    }

    private List<Long> later(Resource resource, long first, Advice advice) {
        if (first <= 0) {
            return List.of();
        }
        if (resource == Resource.CPUS) {
            List<Long> own = OwnSteps.of(attempts, run -> run.asked(resource)).seen();
            return cpusComeBack() && !own.isEmpty() ? own : List.of(first);
        }
        if (resource == Resource.MEMORY) {
            return from(resource, known(question.current().nodeBytes()) ? first : Math.max(2 * first, USUAL_BYTES));
        }
        // Where a retry keeps the fewer CPUs, it needs the time that they take.
        return from(resource, first).stream()
                .map(step -> cpusComeBack() || advice.stretch() == 1 ? step : longer(step, advice.stretch()))
                .toList();
    }

    /** A plain value ends a rule's own scaling, so it stands only for a change: this one, or one that the runs show. */
    private List<Long> plain(Resource resource, Advice advice) {
        long value = first(resource, advice);
        boolean changed = advice.of(resource).change() != null
                || attempts.firsts().get(0).asked(resource)
                        != question.current().asked(resource);
        return value > 0 && changed ? List.of(value) : List.of();
    }

    private static boolean below(long first, List<Long> steps) {
        return !steps.isEmpty() && first < steps.get(0);
    }

    /** After any cut, the second attempt is the old request in all its parts, which the cluster is known to accept. */
    private static List<Long> climb(boolean cut, long first, List<Long> steps, int size) {
        List<Long> all = new ArrayList<>(cut && !steps.isEmpty() ? List.of(first) : List.of());
        for (int place = 0; place < size && !steps.isEmpty(); place++) {
            all.add(steps.get(Math.min(place, steps.size() - 1)));
        }
        return all;
    }
}
