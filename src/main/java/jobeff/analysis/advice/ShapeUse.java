package jobeff.analysis.advice;

import jobeff.model.Changes;
import jobeff.model.Note;

/** What the good runs of one shape have shown about their CPUs. */
final class ShapeUse {

    static final double ONE_CORE = 1.1;
    private static final double HEADROOM = 1.2;
    private static final double LEAST_STRETCH = 1.25;

    private final JobShape shape;
    private final LatestValues busyCpus = new LatestValues(200);
    private long succeeded;
    private long untracked;
    private long tooShort;

    private boolean tasks;

    ShapeUse(JobShape shape) {
        this.shape = shape;
    }

    void observe(Sample run) {
        tasks |= run.tasks();
        if (run.good()) {
            succeeded++;
            untracked += run.untracked() ? 1 : 0;
            tooShort += run.has(Note.TOO_SHORT) ? 1 : 0;
        }
        // A run that worked until its limit shows how many cores it can use as well as one that finished.
        if ((run.good() || run.killedFor() == Resource.TIME) && !Float.isNaN(run.busyCpus())) {
            busyCpus.add(run.busyCpus());
        }
    }

    Verdict cpus(Sample current, int threadsPerCore, int fewestRuns) {
        if (shape.cpus() <= 0) {
            return Verdict.none(Verdict.Decision.NO_REQUEST);
        } else if (2 * untracked > succeeded) {
            return Verdict.none(Verdict.Decision.UNTRACKED);
        } else if (busyCpus.size() < fewestRuns) {
            return Verdict.none(
                    succeeded < fewestRuns
                            ? Verdict.Decision.TOO_FEW
                            : tooShort == succeeded ? Verdict.Decision.TOO_SHORT : Verdict.Decision.NOT_RECORDED);
        }
        long enough = RoundValues.up(busy() <= ONE_CORE ? 1 : (long) Math.ceil(busy() * HEADROOM), threadsPerCore);
        if (Sample.oversubscribed(busy(), shape.cpus())) {
            return Verdict.none(Verdict.Decision.EXCEEDED);
        } else if (enough > shape.cpus() * 0.75 || enough * stretch(enough) > shape.cpus() * RequestSeries.WORTH) {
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
                : current.fixed().contains(Changes.Part.CPUS)
                        ? Verdict.none(Verdict.Decision.NO_LINE)
                        : Verdict.of(Verdict.Decision.LOWER, enough);
    }

    /** The 95th percentile of the CPUs that runs kept busy. */
    private double busy() {
        return busyCpus.largest(1 + busyCpus.size() / 20);
    }

    double stretch(long cpus) {
        return stretch(busy(), shape.cpus(), cpus);
    }

    /** Amdahl's law, with all use beyond one core taken to come from phases that filled every CPU. */
    static double stretch(double busy, long held, long cpus) {
        double parallelShare = Math.max(0, busy - 1) / Math.max(1, held - 1);
        return Math.max(LEAST_STRETCH, 1 + parallelShare * ((double) held / cpus - 1));
    }
}
