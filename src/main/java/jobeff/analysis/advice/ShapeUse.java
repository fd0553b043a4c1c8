package jobeff.analysis.advice;

import jobeff.model.Note;

/** What the good runs of one shape have shown about their CPUs, and about how far their memory peaks can be trusted. */
final class ShapeUse {
    /** The share of good runs whose memory may be only a bound before no cut is safe. */
    private static final double TOLERATED = 0.05;

    private static final double ONE_CORE = 1.1;
    private static final double HEADROOM = 1.2;
    private static final double LEAST_STRETCH = 1.25;

    private final JobShape shape;
    private final LatestValues busyCpus = new LatestValues(200);
    private long succeeded;
    private long bounded;
    private long estimated;
    private long tooShort;
    private long atLimit;
    private boolean tasks;

    ShapeUse(JobShape shape) {
        this.shape = shape;
    }

    static boolean memoryIsBound(Sample run) {
        return run.has(Note.MEMORY_LOWER_BOUND) || run.has(Note.TASK_MEMORY_MISSING) || run.has(Note.ONE_NODE_USED);
    }

    void observe(Sample run) {
        tasks |= run.tasks();
        if (run.good()) {
            succeeded++;
            bounded += memoryIsBound(run) ? 1 : 0;
            estimated += run.has(Note.TASK_MEMORY_MISSING) ? 1 : 0;
            tooShort += run.has(Note.TOO_SHORT) ? 1 : 0;
            atLimit += run.has(Note.PEAK_AT_LIMIT) || run.has(Note.MEMORY_OVER_ALLOCATION) ? 1 : 0;
            if (!Float.isNaN(run.busyCpus())) {
                busyCpus.add(run.busyCpus());
            }
        }
    }

    /** The verdict on memory, unless the peaks cannot bear it. */
    Verdict trusted(Verdict memory) {
        Verdict.Decision decision = memory.decision();
        if (decision == Verdict.Decision.RAISE
                || decision == Verdict.Decision.NO_REQUEST
                || decision == Verdict.Decision.PARTITION_LIMIT) {
            return memory;
        } else if (shape.wholeNode()) {
            return Verdict.none(Verdict.Decision.WHOLE_NODE);
        } else if (bounded > TOLERATED * succeeded) {
            return Verdict.none(2 * estimated > bounded ? Verdict.Decision.ESTIMATE : Verdict.Decision.LOWER_BOUND);
        } else if (decision == Verdict.Decision.NOT_RECORDED && tooShort > 0) {
            return Verdict.none(Verdict.Decision.TOO_SHORT);
        }
        return decision == Verdict.Decision.RIGHT && atLimit > TOLERATED * succeeded
                ? Verdict.none(Verdict.Decision.PAGE_CACHE)
                : memory;
    }

    Verdict cpus(Sample current, int threadsPerCore, int fewestRuns) {
        if (shape.cpus() <= 0) {
            return Verdict.none(Verdict.Decision.NO_REQUEST);
        } else if (busyCpus.size() < fewestRuns) {
            return Verdict.none(
                    succeeded < fewestRuns
                            ? Verdict.Decision.TOO_FEW
                            : tooShort == succeeded ? Verdict.Decision.TOO_SHORT : Verdict.Decision.NOT_RECORDED);
        }
        long enough = RoundValues.up(busy() <= ONE_CORE ? 1 : (long) Math.ceil(busy() * HEADROOM), threadsPerCore);
        if (Sample.oversubscribed(busy(), shape.cpus())) {
            return Verdict.none(Verdict.Decision.EXCEEDED);
        } else if (enough > shape.cpus() * 0.75) {
            return Verdict.of(Verdict.Decision.RIGHT, shape.cpus());
        } else if (shape.wholeNode()
                || (current.requestedCpus() > 0
                        && shape.cpus() > RoundValues.up(current.requestedCpus(), threadsPerCore))) {
            return Verdict.none(
                    !shape.wholeNode() && current.cpusForMemory()
                            ? Verdict.Decision.FOR_MEMORY
                            : Verdict.Decision.WHOLE_NODE);
        }
        return tasks || shape.nodes() > 1
                ? Verdict.none(Verdict.Decision.TASKS)
                : Verdict.of(Verdict.Decision.LOWER, enough);
    }

    /** The 95th percentile of the CPUs that runs kept busy. */
    private double busy() {
        return busyCpus.largest(1 + busyCpus.size() / 20);
    }

    /** Amdahl's law, with all use beyond one core taken to come from phases that filled every CPU. */
    double stretch(long cpus) {
        double parallelShare = Math.max(0, busy() - 1) / (shape.cpus() - 1);
        return Math.max(LEAST_STRETCH, 1 + parallelShare * ((double) shape.cpus() / cpus - 1));
    }
}
