package jobeff.analysis.rules;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import jobeff.analysis.diagnosis.Certainty;
import jobeff.analysis.diagnosis.Diagnosis;
import jobeff.analysis.diagnosis.Ending;
import jobeff.analysis.diagnosis.Symptom;
import jobeff.model.Amount;
import jobeff.model.JobState;
import jobeff.model.Note;
import jobeff.model.Resource;
import jobeff.model.Run;
import jobeff.model.Trigger;
import org.jspecify.annotations.Nullable;

/** Measures one run against each rule. A measure is null where the figures cannot tell, or its user had no choice. */
final class RuleMeasures {
    private static final double IDLE_CORES = 0.02;

    private final Run run;
    private final Diagnosis diagnosis;
    private final Map<Rule, Trigger> triggers;
    private final double hours;
    private final long gpus;

    private final long cpus;

    private final @Nullable Double busy;

    RuleMeasures(Run run, Diagnosis diagnosis, Map<Rule, Trigger> triggers) {
        this.run = run;
        this.diagnosis = diagnosis;
        this.triggers = triggers;
        hours = run.job().elapsed() / 3600.0;
        gpus = run.job().allocated().gpus();
        cpus = run.chosenCpus();
        busy = diagnosis.cpuUse() == Certainty.MEASURED ? run.effectiveCpus() : null;
    }

    /** Whether the run can be held against its user at all. */
    static boolean tells(Run run, Diagnosis diagnosis) {
        return (run.counted() || diagnosis.dangers().contains(Symptom.NO_WORK))
                && run.job().elapsed() >= 0
                && diagnosis.ending().exhausted() != Resource.MEMORY
                && !run.has(Note.IMPOSSIBLE_VALUE)
                && !run.has(Note.HELD_FOR_MEMORY)
                && !run.has(Note.WORKFLOW_MANAGER);
    }

    @Nullable
    Extent lowCpuEfficiency() {
        return idleCores(gpus <= 0 && !diagnosis.has(Symptom.SERIAL) && !diagnosis.has(Symptom.IDLE_NODES));
    }

    @Nullable
    Extent serial() {
        return idleCores(gpus <= 0 && diagnosis.has(Symptom.SERIAL));
    }

    @Nullable
    Extent coresPerGpu() {
        return idleCores(gpus > 0 && cpus > allowed(Rule.CORES_PER_GPU) && !diagnosis.has(Symptom.FEEDS_GPU));
    }

    @Nullable
    Extent idleNodes() {
        double onOtherNodes = cpus * (1 - 1.0 / run.job().allocated().nodes());
        return busy == null
                ? null
                : held(
                        diagnosis.has(Symptom.IDLE_NODES) ? Math.min(Math.max(0, cpus - busy), onOtherNodes) : 0,
                        (double) cpus);
    }

    @Nullable
    Extent unusedMemory() {
        return spareMemory(gpus <= 0);
    }

    @Nullable
    Extent memoryPerGpu() {
        return spareMemory(gpus > 0 && run.request() > allowed(Rule.MEMORY_PER_GPU) * Amount.GIB);
    }

    @Nullable
    Extent idleGpus() {
        return spareGpus(true);
    }

    @Nullable
    Extent lowGpuEfficiency() {
        return spareGpus(false);
    }

    boolean didNoWork() {
        return diagnosis.has(Symptom.NO_WORK);
    }

    @Nullable
    Extent noWork() {
        return busy == null ? null : held(didNoWork() ? (double) cpus : 0, (double) cpus);
    }

    @Nullable
    Extent failures() {
        if (run.succeeded()) {
            return counted(false, 0);
        }
        return diagnosis.ending() == Ending.ERROR && diagnosis.has(Symptom.REPEATED_FAILURE) && cpus > 0
                ? counted(true, cpus * hours)
                : null;
    }

    @Nullable
    Extent timeouts() {
        if (cpus <= 0) {
            return null;
        }
        if (run.succeeded()) {
            return held(0, (double) cpus);
        }
        return timedOutAtWork() ? held((double) cpus, (double) cpus) : null;
    }

    /** The diagnosis calls a run idle only after an hour, but more time helps no shorter one either. */
    boolean timedOutAtWork() {
        boolean idle = busy != null && busy < IDLE_CORES && (gpus <= 0 || diagnosis.has(Symptom.IDLE_GPU));
        return diagnosis.ending() == Ending.TIME && !idle;
    }

    @Nullable
    Extent tinyJobs() {
        return run.succeeded() ? counted(diagnosis.has(Symptom.SHORT_JOBS), 1) : null;
    }

    /** The cores or GiB that the run's GPUs may have with them. */
    private double allowed(Rule rule) {
        return requireNonNull(triggers.get(rule)).perGpu() * gpus;
    }

    private Extent held(double idle, double all) {
        return new Extent(idle * hours, all * hours, idle * hours, idle > 0 ? 1 : 0, hours);
    }

    private Extent counted(boolean shows, double amount) {
        return new Extent(shows ? 1 : 0, 1, shows ? amount : 0, shows ? 1 : 0, hours);
    }

    private @Nullable Extent idleCores(boolean applies) {
        return busy == null || run.wholeNode() ? null : held(applies ? Math.max(0, cpus - busy) : 0, (double) cpus);
    }

    /** A run that ended early says little of what it would have needed. */
    private @Nullable Extent spareMemory(boolean applies) {
        Long peak = run.used().peakBytes();
        double asked = (double) Math.min(run.request(), run.job().allocated().memoryBytes());
        return peak == null
                        || asked <= 0
                        || !run.succeeded()
                        || run.wholeNode()
                        || diagnosis.memoryPeak() != Certainty.MEASURED
                ? null
                : held(applies ? Math.max(0, asked - peak) / Amount.GIB : 0, asked / Amount.GIB);
    }

    /** Where only the peak is known, this is the least that was idle. */
    private @Nullable Extent spareGpus(boolean wholly) {
        Double use = run.gpuUseAtMost();
        if (gpus <= 0) {
            return gpus == 0 ? held(0, 0) : null;
        }
        return use == null || diagnosis.has(Symptom.SHORT_JOBS)
                ? null
                : held(diagnosis.has(Symptom.IDLE_GPU) == wholly ? Math.max(0, 1 - use) * gpus : 0, (double) gpus);
    }

    /** A year stands for no limit. */
    @Nullable
    Extent unusedTime() {
        double limit = run.job().times().limit() / 3600.0;
        boolean endless = limit >= 365 * 24;
        return limit <= 0
                        || endless
                        || diagnosis.has(Symptom.SHORT_JOBS)
                        || cpus <= 0
                        || run.state() != JobState.COMPLETED
                ? null
                : new Extent(
                        Math.max(0, limit - hours) * cpus, limit * cpus, Math.max(0, limit - hours) * cpus, 1, hours);
    }
}
