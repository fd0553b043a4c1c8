package jobeff.analysis.advice;

import jobeff.model.Note;

/** How far the memory peaks of the good runs with one request can be trusted. */
final class PeakQuality {
    /** The share of good runs whose memory may be only a bound before no cut is safe. */
    private static final double TOLERATED = 0.05;

    private long succeeded;
    private long bounded;
    private long estimated;
    private long tooShort;
    private long atLimit;
    private long untracked;

    static boolean memoryIsBound(Sample run) {
        return run.has(Note.MEMORY_LOWER_BOUND)
                || run.has(Note.TASK_MEMORY_MISSING)
                || run.has(Note.ONE_NODE_USED)
                || run.untracked();
    }

    void observe(Sample run) {
        if (run.good()) {
            succeeded++;
            bounded += memoryIsBound(run) ? 1 : 0;
            estimated += run.has(Note.TASK_MEMORY_MISSING) ? 1 : 0;
            tooShort += run.has(Note.TOO_SHORT) ? 1 : 0;
            untracked += run.untracked() ? 1 : 0;
            atLimit += run.has(Note.PEAK_AT_LIMIT) || run.has(Note.MEMORY_OVER_ALLOCATION) ? 1 : 0;
        }
    }

    /** The verdict on memory, unless the peaks cannot bear it. */
    Verdict trusted(Verdict memory, JobShape shape) {
        Verdict.Decision decision = memory.decision();
        if (decision == Verdict.Decision.RAISE
                || decision == Verdict.Decision.NO_REQUEST
                || decision == Verdict.Decision.PARTITION_LIMIT) {
            return memory;
        } else if (shape.wholeNode()) {
            return Verdict.none(Verdict.Decision.WHOLE_NODE);
        } else if (2 * untracked > succeeded) {
            return Verdict.none(Verdict.Decision.UNTRACKED);
        } else if (bounded > TOLERATED * succeeded) {
            return Verdict.none(2 * estimated > bounded ? Verdict.Decision.ESTIMATE : Verdict.Decision.LOWER_BOUND);
        } else if (decision == Verdict.Decision.NOT_RECORDED && tooShort > 0) {
            return Verdict.none(Verdict.Decision.TOO_SHORT);
        }
        return decision == Verdict.Decision.RIGHT && atLimit > TOLERATED * succeeded
                ? Verdict.none(Verdict.Decision.PAGE_CACHE)
                : memory;
    }
}
