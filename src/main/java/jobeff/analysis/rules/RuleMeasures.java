package jobeff.analysis.rules;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.Map;
import java.util.regex.Pattern;
import jobeff.model.Amount;
import jobeff.model.Field;
import jobeff.model.JobState;
import jobeff.model.Note;
import jobeff.model.Run;
import jobeff.model.Threshold;
import jobeff.model.Trigger;
import org.jspecify.annotations.Nullable;

/** Measures one run against each rule. A measure is null where the figures cannot tell, or its user had no choice. */
final class RuleMeasures {
    private static final Note[] CPU_DOUBTS = {
        Note.CPU_LOWER_BOUND, Note.CPU_OVER_ALLOCATION, Note.RESIZED, Note.TOO_SHORT
    };
    private static final Note[] MEMORY_DOUBTS = {
        Note.MEMORY_LOWER_BOUND,
        Note.MEMORY_UPPER_BOUND,
        Note.TASK_MEMORY_MISSING,
        Note.PEAK_AT_LIMIT,
        Note.TOO_SHORT,
        Note.RESIZED,
        Note.RESTARTED,
        Note.MEMORY_NOT_SCHEDULED,
        Note.ONE_NODE_USED
    };

    private static final Pattern SHELL = Pattern.compile(
            "STDIN|QR?LOGIN|QRSH|(?i:interactive)|_?interact|sinteractive|(ba|z|t?c)?sh|sys/dashboard.*|ondemand/.*");

    private final Run run;
    private final Map<Rule, Trigger> triggers;
    private final double hours;
    private final long gpus;

    /** What the scheduler added to the request does not count. */
    private final long cpus;

    private final @Nullable Double busy;

    RuleMeasures(Run run, Map<Rule, Trigger> triggers) {
        this.run = run;
        this.triggers = triggers;
        hours = run.job().elapsed() / 3600.0;
        gpus = run.job().allocated().gpus();
        long asked = run.job().requested().cpus();
        cpus = asked > 0
                ? Math.min(asked, run.job().allocated().cpus())
                : run.job().allocated().cpus();
        busy = hasAny(CPU_DOUBTS) ? null : run.effectiveCpus();
    }

    static boolean tells(Run run) {
        return (run.counted() || (run.state() == JobState.RUNNING && run.didNoWork()))
                && run.job().elapsed() >= 0
                && !run.outOfMemory()
                && !run.has(Note.IMPOSSIBLE_VALUE)
                && !run.has(Note.HELD_FOR_MEMORY)
                && !run.has(Note.WORKFLOW_MANAGER);
    }

    private boolean hasAny(Note[] notes) {
        for (Note note : notes) {
            if (run.has(note)) {
                return true;
            }
        }
        return false;
    }

    @Nullable
    Extent lowCpuEfficiency() {
        return idleCores(gpus <= 0 && !oneCoreBusy() && !run.has(Note.ONE_NODE_USED));
    }

    @Nullable
    Extent serial() {
        return idleCores(gpus <= 0 && oneCoreBusy());
    }

    @Nullable
    Extent coresPerGpu() {
        return idleCores(gpus > 0 && cpus > allowed(Rule.CORES_PER_GPU));
    }

    @Nullable
    Extent idleNodes() {
        double onOtherNodes = cpus * (1 - 1.0 / run.job().allocated().nodes());
        return busy == null
                ? null
                : held(run.has(Note.ONE_NODE_USED) ? Math.min(Math.max(0, cpus - busy), onOtherNodes) : 0, (double)
                        cpus);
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
        return run.didNoWork();
    }

    @Nullable
    Extent noWork() {
        return busy == null ? null : held(run.didNoWork() ? (double) cpus : 0, (double) cpus);
    }

    /** Such a job ends with the status of the last command that was typed. */
    private boolean interactive() {
        return SHELL.matcher(requireNonNullElse(run.text(Field.NAME), "")).matches()
                || run.steps().stream().anyMatch(step -> step.step().equals("interactive"));
    }

    @Nullable
    Extent failures() {
        if (run.succeeded()) {
            return counted(false, 0);
        }
        return run.state() == JobState.FAILED && !run.outOfTime() && cpus > 0 && !interactive()
                ? counted(true, cpus * hours)
                : null;
    }

    @Nullable
    Extent tinyJobs() {
        return run.succeeded()
                ? counted(run.job().elapsed() < run.site().threshold(Threshold.SHORT_RUN_SECONDS), 1)
                : null;
    }

    /** The cores or GiB that the run's GPUs may have with them. */
    private double allowed(Rule rule) {
        return requireNonNull(triggers.get(rule)).perGpu() * gpus;
    }

    private boolean oneCoreBusy() {
        return busy != null
                && busy >= 0.5
                && busy <= 1.05
                && cpus > 1
                && run.job().allocated().nodes() <= 1;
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
        return peak == null || asked <= 0 || !run.succeeded() || run.wholeNode() || hasAny(MEMORY_DOUBTS)
                ? null
                : held(applies ? Math.max(0, asked - peak) / Amount.GIB : 0, asked / Amount.GIB);
    }

    private @Nullable Extent spareGpus(boolean wholly) {
        Double idle = Amount.ratio(run.gpuWaste(), run.held().gpuSeconds());
        if (gpus <= 0) {
            return gpus == 0 ? held(0, 0) : null;
        }
        return idle == null || run.has(Note.TOO_SHORT)
                ? null
                : held((idle >= 1) == wholly ? idle * gpus : 0, (double) gpus);
    }

    /** A year stands for no limit. */
    @Nullable
    Extent unusedTime() {
        double limit = run.job().times().limit() / 3600.0;
        boolean endless = limit >= 365 * 24;
        return limit <= 0 || endless || run.has(Note.TOO_SHORT) || cpus <= 0 || run.state() != JobState.COMPLETED
                ? null
                : new Extent(
                        Math.max(0, limit - hours) * cpus, limit * cpus, Math.max(0, limit - hours) * cpus, 1, hours);
    }
}
