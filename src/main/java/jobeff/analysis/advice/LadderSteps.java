package jobeff.analysis.advice;

import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Amount.known;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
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

    /** Most clusters have nodes with this much. */
    private static final long COMMON_NODE_BYTES = 64 * Amount.GIB;
    /** The least for a second attempt, where the old request is not known. */
    private static final long USUAL_BYTES = 2 * Amount.GIB;

    LadderSteps(Question question, TaskAttempts attempts, WorkflowEngine engine) {
        this(question, attempts, engine, fallback(question, attempts, engine));
    }

    private static Ladder.Fallback fallback(Question question, TaskAttempts attempts, WorkflowEngine engine) {
        if (!engine.takesLadders(question.example())) {
            return Ladder.Fallback.PLAIN_VALUES;
        }
        boolean seen = !attempts.unretried()
                && (!attempts.retries().isEmpty()
                        || engine.knownToRetry(question.workload().name()));
        return switch (question.policy().retries()) {
            case NEVER -> Ladder.Fallback.UNSURE;
            case WHERE_SEEN -> seen ? Ladder.Fallback.OWN_RETRY : Ladder.Fallback.UNSURE;
            case ALWAYS -> Ladder.Fallback.ADDED_RETRY;
        };
    }

    boolean cpusComeBack() {
        return engine.cpusFollowAttempt();
    }

    /** The time limit for a run that takes {@code stretch} times as long, as far as the partition allows. */
    long longer(long seconds, double stretch) {
        return Math.max(seconds, Math.min(question.roundUp(Resource.TIME, seconds * stretch), allowed(Resource.TIME)));
    }

    /** The most that a retry may ask for. A job that asks for more time than its partition allows waits for ever. */
    long allowed(Resource resource) {
        if (known(question.most(resource))) {
            return question.most(resource);
        }
        long seen = Stream.concat(attempts.firsts().stream(), attempts.retries().stream())
                .mapToLong(run -> run.asked(resource))
                .max()
                .orElse(UNKNOWN);
        if (resource == Resource.TIME) {
            return seen;
        }
        // nf-core's pipelines double their memory by themselves.
        return engine.knownToRetry(question.workload().name()) ? UNKNOWN : Math.max(seen, COMMON_NODE_BYTES);
    }

    /** The pipeline's own requests for memory or time, from {@code least} up. */
    List<Long> from(Resource resource, long least) {
        return OwnSteps.of(
                        attempts, run -> resource == Resource.MEMORY ? unrounded(run.nodeBytes()) : run.asked(resource))
                .from(least, resource == Resource.TIME ? SMALL_SECONDS : SMALL_BYTES, allowed(resource));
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
            return new Ladder(plain(Resource.CPUS, advice), plain(Resource.MEMORY, advice), List.of(), fallback, 0);
        }
        List<Long> cpuSteps = later(Resource.CPUS, cpus, advice);
        List<Long> byteSteps = later(Resource.MEMORY, bytes, advice);
        List<Long> timeSteps = later(Resource.TIME, seconds, advice);
        int size = Math.max(cpuSteps.size(), Math.max(byteSteps.size(), timeSteps.size()));
        return new Ladder(
                climb(cpus, cpuSteps, size),
                climb(bytes, byteSteps, size),
                climb(seconds, timeSteps, size),
                fallback,
                retries(size));
    }

    /** Snakemake's count yields to a rule's own. Nextflow's does not, so it is set only where the pipeline's is known to be lower. */
    private int retries(int steps) {
        boolean needed =
                fallback == Ladder.Fallback.ADDED_RETRY && (attempts.unretried() || !engine.retriesOnceByDefault());
        return needed ? Math.max(steps, attempts.longestChain()) - 1 : 0;
    }

    /** The first attempt's request; unknown where the resource is left to the pipeline. */
    private long first(Resource resource, Advice advice) {
        Sample current = question.current();
        Verdict verdict = advice.of(resource);
        boolean leftAlone = switch (resource) {
            case CPUS ->
                !verdict.lowers()
                        && (current.has(Symptom.SEVERAL_TASKS)
                                || current.shape().nodes() > 1
                                || followsInput());
            case MEMORY, DISK -> current.shape().wholeNode();
            // A limit that the pipeline did not have could end a task that used to succeed.
            case TIME -> verdict.reason() == Reason.SIZED || current.limit() == Times.UNLIMITED;
        };
        if (leftAlone || verdict.reason() == Reason.SCALES || (verdict.change() == null && !worthKeeping(resource))) {
            return UNKNOWN;
        }
        return resource == Resource.CPUS && !verdict.lowers()
                ? current.asked(resource)
                : Amount.or(verdict.value(), current.asked(resource));
    }

    /** CPUs may follow the input as well, though the inputs so far all got the same count. */
    private boolean followsInput() {
        return question.scales(Resource.MEMORY) || question.scales(Resource.TIME);
    }

    /**
     * A request that stays is written too, since it may come from the file that this one replaces. That is not worth
     * hiding a pipeline's own longer limits for, nor repeating a request with which a task failed for good.
     */
    private boolean worthKeeping(Resource resource) {
        boolean earlierCut = question.current().asked(resource) < attempts.ownFirst(resource);
        return earlierCut || (resource != Resource.TIME && !attempts.unretried());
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

    /** The advised request takes the place of the pipeline's first, so no later attempt gets less than it had. */
    private static List<Long> climb(long first, List<Long> steps, int size) {
        return IntStream.range(0, steps.isEmpty() ? 0 : size)
                .mapToObj(place -> place == 0 ? Long.valueOf(first) : steps.get(Math.min(place, steps.size() - 1)))
                .toList();
    }
}
