package jobeff.analysis.advice;

import static jobeff.model.Amount.known;

import java.util.List;
import jobeff.analysis.diagnosis.Ending;
import jobeff.model.Amount;
import jobeff.model.JobState;
import jobeff.model.Resource;

/** What some advice would have done to runs that succeeded. A killed run saves nothing, and pays for its lost attempt. */
public final class Evidence {
    private long runs;
    private long cut;
    private long killed;
    private long killedForMemory;
    private long killedForTime;
    private double killedCoreSeconds;
    private double gibSeconds;
    private double coreSeconds;
    private double limitSeconds;
    private double idleCoreSeconds;
    private double unusedGibSeconds;
    private double secondsWithoutRequest;

    /** {@code allowance} is the time that a run needs beyond its own. */
    void add(Sample run, Advice advice, long allowance) {
        long bytes = advice.memory().value();
        long seconds = advice.time().value();
        long cpus = advice.cpus().value();
        boolean succeeded = run.diagnosis().ending() == Ending.SUCCEEDED
                || (run.diagnosis().ending() == Ending.STEP_MEMORY && run.state() == JobState.COMPLETED);
        if (succeeded) {
            addUnused(run);
        }
        if (!succeeded || !(known(bytes) || known(seconds) || known(cpus))) {
            return;
        }
        runs++;
        boolean lessMemory = known(bytes) && bytes < run.nodeBytes();
        cut += lessMemory || (known(seconds) && seconds < run.asked(Resource.TIME)) ? 1 : 0;
        boolean forMemory = lessMemory && run.nodePeakBytes() > bytes;
        boolean forTime =
                known(seconds) && seconds != run.limit() && run.elapsed() * advice.stretch() + allowance > seconds;
        killedForMemory += forMemory ? 1 : 0;
        killedForTime += forTime ? 1 : 0;
        double elapsed = (double) Math.max(0, run.elapsed());
        if (forMemory || forTime) {
            killed++;
            // When memory would have run out is not known, so the whole run counts.
            double lost = forTime ? (double) seconds : elapsed;
            double lostCoreSeconds = Math.max(0, Amount.or(cpus, run.shape().cpus())) * lost;
            killedCoreSeconds += lostCoreSeconds;
            coreSeconds -= lostCoreSeconds;
            gibSeconds -= Math.max(0, Amount.or(bytes, run.nodeBytes()))
                    * lost
                    * run.shape().nodeCount()
                    / Amount.GIB;
            return;
        }
        if (known(bytes) && known(run.nodeBytes())) {
            gibSeconds += (run.nodeBytes() - bytes) * elapsed * run.shape().nodeCount() / Amount.GIB;
        }
        if (known(cpus) && known(run.shape().cpus())) {
            coreSeconds += (run.shape().cpus() - cpus * advice.stretch()) * elapsed;
        }
        if (known(seconds) && known(run.limit())) {
            limitSeconds += (double) (run.limit() - seconds);
        }
    }

    private void addUnused(Sample run) {
        double elapsed = (double) Math.max(0, run.elapsed());
        if (!known(run.nodeBytes())) {
            secondsWithoutRequest += elapsed * (run.busyCpus() > 1 ? run.busyCpus() : 1);
        }
        if (!Float.isNaN(run.busyCpus())) {
            idleCoreSeconds += Math.max(0, run.shape().cpus() - (double) run.busyCpus()) * elapsed;
        }
        if (known(run.nodeBytes()) && known(run.nodePeakBytes())) {
            unusedGibSeconds += Math.max(0, run.nodeBytes() - run.nodePeakBytes())
                    * elapsed
                    * run.shape().nodeCount()
                    / Amount.GIB;
        }
    }

    /** What the runs left idle as they were, whatever the advice. */
    public double idleCoreSeconds() {
        return idleCoreSeconds;
    }

    /** The size of the runs whose request, and so whose saving, is not known: their time on the CPUs that they kept busy, or on one. */
    double secondsWithoutRequest() {
        return secondsWithoutRequest;
    }

    public double unusedGibSeconds() {
        return unusedGibSeconds;
    }

    /** The runs and kills of several workloads together. */
    static Evidence kills(List<Evidence> parts) {
        Evidence all = new Evidence();
        for (Evidence part : parts) {
            all.runs += part.runs;
            all.cut += part.cut;
            all.killed += part.killed;
            all.killedForMemory += part.killedForMemory;
            all.killedForTime += part.killedForTime;
            all.killedCoreSeconds += part.killedCoreSeconds;
        }
        return all;
    }

    public long runs() {
        return runs;
    }

    public long cut() {
        return cut;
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

    public double killedCoreSeconds() {
        return killedCoreSeconds;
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
