package jobeff.analysis.advice;

import static jobeff.model.Resource.CPUS;
import static jobeff.model.Resource.MEMORY;
import static jobeff.model.Resource.TIME;

import jobeff.analysis.diagnosis.Diagnosis;
import jobeff.analysis.workload.Workload;
import jobeff.model.Resource;
import org.jspecify.annotations.Nullable;

/** Every reason not to change a request or not to call it right, in order: the first that holds is given. */
enum Guard {
    UNKNOWN_RULE(Barred.ANY_CHANGE, Reason.UNKNOWN_RULE),
    SCALES(Barred.ANY_CHANGE, Reason.SCALES),
    NO_REQUEST(Barred.ANY_CHANGE, Reason.NO_REQUEST),
    NO_LINE(Barred.ANY_CHANGE, Reason.NO_LINE),
    MEMORY_OF_WHOLE_NODE(Barred.SIZING, Reason.WHOLE_NODE),
    UNTRACKED(Barred.SIZING, Reason.UNTRACKED),
    ESTIMATE(Barred.SIZING, Reason.ESTIMATE),
    LOWER_BOUND(Barred.SIZING, Reason.LOWER_BOUND),
    NO_WORK(Barred.SIZING, Reason.NO_WORK),
    DID_NOTHING(Barred.SIZING, Reason.DID_NOTHING),
    TOO_FEW(Barred.SIZING, Reason.TOO_FEW),
    TOO_SHORT(Barred.SIZING, Reason.TOO_SHORT),
    NOT_RECORDED(Barred.SIZING, Reason.NOT_RECORDED),
    EXCEEDED(Barred.SIZING, Reason.EXCEEDED),
    PHASES(Barred.SIZING, Reason.PHASES),
    GROWING(Barred.SIZING, Reason.GROWING),
    CPUS_FOR_MEMORY(Barred.CUT, Reason.FOR_MEMORY),
    CPUS_OF_WHOLE_NODE(Barred.CUT, Reason.WHOLE_NODE),
    TASKS(Barred.CUT, Reason.TASKS),
    FEEDS_GPU(Barred.CUT, Reason.FEEDS_GPU),
    NO_LINE_FOR_CPUS(Barred.CUT, Reason.NO_LINE),
    /** A request that follows the input may be for each CPU, and has no later attempts that could make up for fewer. */
    OTHER_REQUEST_SCALES(Barred.CUT, Reason.SCALES),
    IDLE_ON_GPU(Barred.RAISE, Reason.NO_WORK),
    SOME_KILLED(Barred.RIGHT, Reason.SOME_KILLED),
    PAGE_CACHE(Barred.RIGHT, Reason.PAGE_CACHE),
    SMALLEST(Barred.RIGHT, Reason.SMALLEST),
    MOSTLY_UNUSED(Barred.RIGHT, Reason.TOO_UNCERTAIN);

    /** What a guard rules out. */
    enum Barred {
        ANY_CHANGE,
        /** Anything that goes by the measured use. A raise after kills does not. */
        SIZING,
        CUT,
        RAISE,
        RIGHT
    }

    private static final Guard[] ALL = values();

    /** The share of good runs whose peak may be in doubt before the peaks as a whole are. */
    private static final double TOLERATED = 0.05;

    private final Barred bars;
    private final Reason reason;

    Guard(Barred bars, Reason reason) {
        this.bars = bars;
        this.reason = reason;
    }

    /** The verdict of the first guard of this kind that holds, if any does. */
    static @Nullable Verdict first(Barred kind, Resource resource, Question question, Sizing sizing) {
        RunCounts runs = question.counts(resource);
        for (Guard guard : ALL) {
            if (guard.bars == kind && guard.holds(resource, question, runs, sizing)) {
                return Verdict.leave(guard.reason);
            }
        }
        return null;
    }

    private boolean holds(Resource resource, Question question, RunCounts runs, Sizing sizing) {
        JobShape shape = question.shape();
        Sample current = question.current();
        return switch (this) {
            case UNKNOWN_RULE ->
                resource != Resource.DISK && question.workload().steps() == Workload.Steps.UNNAMED;
            case SCALES -> resource != Resource.DISK && question.scales(resource);
            case NO_REQUEST ->
                (resource == CPUS ? shape.cpus() : current.asked(resource)) <= 0 && !sizing.canSize(resource);
            case NO_LINE -> resource != CPUS && current.isFixed(resource);
            case MEMORY_OF_WHOLE_NODE -> resource == MEMORY && shape.wholeNode();
            case UNTRACKED -> (resource == CPUS || resource == MEMORY) && 2 * runs.untracked > runs.succeeded;
            case ESTIMATE -> resource == MEMORY && peaksMayBeLow(runs) && runs.memoryEstimated > runs.memoryBounded;
            case LOWER_BOUND -> resource == MEMORY && peaksMayBeLow(runs);
            case NO_WORK -> resource == TIME && runs.noWork && !sizing.canSize(resource);
            case DID_NOTHING -> !sizing.canSize(resource) && runs.didNothing > runs.succeeded;
            case TOO_FEW -> !sizing.canSize(resource) && runs.succeeded < question.fewestRuns(resource);
            case TOO_SHORT ->
                (resource == CPUS || resource == MEMORY)
                        && !sizing.canSize(resource)
                        && runs.succeeded - runs.tooShort < question.fewestRuns(resource);
            case NOT_RECORDED -> !sizing.canSize(resource);
            case EXCEEDED ->
                resource == CPUS && Diagnosis.oversubscribed(question.use().busy(), shape.cpus());
            case PHASES -> resource == CPUS && runs.parallelPhase;
            case GROWING -> resource == MEMORY && runs.growingMemory;
            case CPUS_FOR_MEMORY ->
                resource == CPUS && givenExtraCpus(question) && !shape.wholeNode() && current.cpusForMemory();
            case CPUS_OF_WHOLE_NODE -> resource == CPUS && (shape.wholeNode() || givenExtraCpus(question));
            case TASKS ->
                resource == CPUS && (runs.severalTasks || question.likeRuns().severalTasks() || shape.nodes() > 1);
            case FEEDS_GPU ->
                resource == CPUS && 2 * runs.feedingGpu > question.use().runsWithCpuUse();
            case IDLE_ON_GPU -> resource == TIME && 2 * runs.idleOnGpu > runs.succeeded;
            case NO_LINE_FOR_CPUS -> resource == CPUS && current.isFixed(CPUS);
            case OTHER_REQUEST_SCALES -> resource == CPUS && (question.scales(MEMORY) || question.scales(TIME));
            case SOME_KILLED ->
                resource != CPUS
                        && !sizing.reliesOnRetry()
                        && question.series(resource).stoppedSome();
            case PAGE_CACHE -> resource == MEMORY && runs.pageCache > TOLERATED * runs.succeeded;
            case SMALLEST -> resource == CPUS && shape.cpus() <= question.cpuStep() && question.mostlyUnused(CPUS);
            case MOSTLY_UNUSED -> question.mostlyUnused(resource);
        };
    }

    private static boolean peaksMayBeLow(RunCounts runs) {
        return runs.memoryBounded + runs.memoryEstimated > TOLERATED * runs.succeeded;
    }

    private static boolean givenExtraCpus(Question question) {
        return question.shape().cpus() > RoundValues.up(question.current().asked(CPUS), question.threadsPerCore());
    }
}
