package jobeff.analysis.advice;

import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Amount.known;

import jobeff.model.Note;
import jobeff.model.Site;
import jobeff.model.Times;

/** Learns from a workload's runs one at a time, and can advise at any point. Advice and its replay both use this. */
final class Advisor {
    /** The share of good runs whose memory may be only a bound before no cut is safe. */
    private static final double TOLERATED = 0.05;

    private static final double ONE_CORE = 1.1;
    private static final double CPU_HEADROOM = 1.2;
    private static final double LEAST_STRETCH = 1.25;

    private final JobShape shape;
    private final int fewestRuns;
    private final Limit memory;
    private final Limit time;
    private final Limit disk;
    private final LatestValues busyCpus = new LatestValues(200);
    private long succeeded;
    private long bounded;
    private long estimated;
    private long tooShort;
    private long atLimit;
    private boolean tasks;

    Advisor(JobShape shape, Site site, double risk, int fewestRuns) {
        this.shape = shape;
        this.fewestRuns = fewestRuns;
        memory = new Limit(risk, fewestRuns, bytes -> RoundValues.bytes(bytes, site.granularityBytes()));
        time = new Limit(risk, fewestRuns, RoundValues::seconds);
        disk = new Limit(risk, fewestRuns, bytes -> RoundValues.bytes(bytes, UNKNOWN));
    }

    void observe(Sample run) {
        memory.ended(run.outOfMemory(), run.nodeBytes());
        time.ended(run.timedOut(), run.limit());
        tasks |= run.tasks();
        if (!run.succeeded() || run.outOfMemory()) {
            if (run.timedOut()) {
                memory.neededAtLeast(run.nodePeakBytes());
            }
            return;
        }
        succeeded++;
        if (known(run.elapsed())) {
            time.needed(run.elapsed());
        }
        if (known(run.diskPeakBytes())) {
            disk.needed(run.diskPeakBytes());
        }
        if (!Float.isNaN(run.busyCpus())) {
            busyCpus.add(run.busyCpus());
        }
        observeMemory(run);
    }

    private void observeMemory(Sample run) {
        boolean isBound =
                run.has(Note.MEMORY_LOWER_BOUND) || run.has(Note.TASK_MEMORY_MISSING) || run.has(Note.ONE_NODE_USED);
        boolean isShort = run.has(Note.TOO_SHORT);
        bounded += isBound ? 1 : 0;
        estimated += run.has(Note.TASK_MEMORY_MISSING) ? 1 : 0;
        tooShort += isShort ? 1 : 0;
        atLimit += run.has(Note.PEAK_AT_LIMIT) || run.has(Note.MEMORY_OVER_ALLOCATION) ? 1 : 0;
        if (isBound || isShort) {
            memory.neededAtLeast(run.nodePeakBytes());
        } else if (known(run.nodePeakBytes())) {
            memory.needed(run.nodePeakBytes());
        }
    }

    /** The advice for a job that would otherwise ask for what {@code current} did. */
    Advice advise(Sample current, int threadsPerCore) {
        Verdict cpus = cpus(current, threadsPerCore);
        boolean cut = cpus.decision() == Verdict.Decision.LOWER;
        double stretch = cut ? stretch(cpus.value()) : 1;
        Verdict bytes = memory(current.nodeBytes());
        if (cut && bytes.change() == null && known(current.nodeBytes())) {
            // A request for each CPU would shrink with the CPUs.
            bytes = new Verdict(Verdict.Decision.KEEP, current.nodeBytes());
        }
        long limit = current.limit() == Times.UNLIMITED ? Long.MAX_VALUE : current.limit();
        return new Advice(cpus, bytes, judge(time, limit, stretch), judge(disk, current.diskBytes(), 1), stretch);
    }

    private static Verdict judge(Limit limit, long current, double stretch) {
        return current > 0 ? limit.advise(current, stretch) : Verdict.none(Verdict.Decision.NO_REQUEST);
    }

    private Verdict memory(long current) {
        Verdict verdict = judge(memory, current, 1);
        Verdict.Decision decision = verdict.decision();
        if (decision == Verdict.Decision.RAISE || decision == Verdict.Decision.NO_REQUEST) {
            return verdict;
        }
        if (shape.wholeNode()) {
            return Verdict.none(Verdict.Decision.WHOLE_NODE);
        }
        if (bounded > TOLERATED * succeeded) {
            return Verdict.none(2 * estimated > bounded ? Verdict.Decision.ESTIMATE : Verdict.Decision.LOWER_BOUND);
        }
        if (succeeded >= fewestRuns && decision == Verdict.Decision.TOO_FEW) {
            return Verdict.none(tooShort > 0 ? Verdict.Decision.TOO_SHORT : Verdict.Decision.NOT_RECORDED);
        }
        return decision == Verdict.Decision.RIGHT && atLimit > TOLERATED * succeeded
                ? new Verdict(Verdict.Decision.PAGE_CACHE, UNKNOWN)
                : verdict;
    }

    private Verdict cpus(Sample current, int threadsPerCore) {
        if (shape.cpus() <= 0) {
            return Verdict.none(Verdict.Decision.NO_REQUEST);
        }
        if (busyCpus.size() < fewestRuns) {
            return Verdict.none(
                    succeeded < fewestRuns
                            ? Verdict.Decision.TOO_FEW
                            : tooShort == succeeded ? Verdict.Decision.TOO_SHORT : Verdict.Decision.NOT_RECORDED);
        }
        long enough = RoundValues.up(busy() <= ONE_CORE ? 1 : (long) Math.ceil(busy() * CPU_HEADROOM), threadsPerCore);
        if (enough > shape.cpus() * 0.75) {
            return new Verdict(Verdict.Decision.RIGHT, shape.cpus());
        }
        if (shape.wholeNode()
                || (current.requestedCpus() > 0
                        && shape.cpus() > RoundValues.up(current.requestedCpus(), threadsPerCore))) {
            return Verdict.none(Verdict.Decision.WHOLE_NODE);
        }
        return tasks || shape.nodes() > 1
                ? Verdict.none(Verdict.Decision.TASKS)
                : new Verdict(Verdict.Decision.LOWER, enough);
    }

    /** The 95th percentile of the CPUs that runs kept busy. */
    private double busy() {
        return busyCpus.largest(1 + busyCpus.size() / 20);
    }

    /** Amdahl's law, with all use beyond one core taken to come from phases that filled every CPU. */
    private double stretch(long cpus) {
        double parallelShare = Math.max(0, busy() - 1) / (shape.cpus() - 1);
        return Math.max(LEAST_STRETCH, 1 + parallelShare * ((double) shape.cpus() / cpus - 1));
    }

    boolean memoryKillsAreRare() {
        return !memory.killsAreCommon();
    }

    boolean timeKillsAreRare() {
        return !time.killsAreCommon();
    }
}
