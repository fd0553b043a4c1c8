package jobeff.analysis.advice;

import static jobeff.model.Amount.known;

import jobeff.model.Amount;

/** What some advice would have done to runs that succeeded. A killed run saves nothing. */
public final class Evidence {
    private final JobShape shape;
    private long runs;
    private long killed;
    private long killedForMemory;
    private long killedForTime;
    private double gibSeconds;
    private double coreSeconds;
    private double limitSeconds;

    Evidence(JobShape shape) {
        this.shape = shape;
    }

    void add(Sample run, Advice advice) {
        long bytes = advice.memory().value();
        long seconds = advice.time().value();
        long cpus = advice.cpus().value();
        if (!run.succeeded() || !(known(bytes) || known(seconds) || known(cpus))) {
            return;
        }
        runs++;
        boolean forMemory = known(bytes) && bytes < run.nodeBytes() && run.nodePeakBytes() > bytes;
        boolean forTime = known(seconds) && seconds != run.limit() && run.elapsed() * advice.stretch() > seconds;
        killedForMemory += forMemory ? 1 : 0;
        killedForTime += forTime ? 1 : 0;
        if (forMemory || forTime) {
            killed++;
            return;
        }
        double elapsed = (double) Math.max(0, run.elapsed());
        if (known(bytes) && known(run.nodeBytes())) {
            gibSeconds += (run.nodeBytes() - bytes) * elapsed * shape.nodeCount() / Amount.GIB;
        }
        if (known(cpus)) {
            coreSeconds += (shape.cpus() - cpus * advice.stretch()) * elapsed;
        }
        if (known(seconds) && known(run.limit())) {
            limitSeconds += (double) (run.limit() - seconds);
        }
    }

    public long runs() {
        return runs;
    }

    public long killed() {
        return killed;
    }

    public long killedForMemory() {
        return killedForMemory;
    }

    public long killedForTime() {
        return killedForTime;
    }

    public double gibSeconds() {
        return gibSeconds;
    }

    public double coreSeconds() {
        return coreSeconds;
    }

    public double limitSeconds() {
        return limitSeconds;
    }
}
