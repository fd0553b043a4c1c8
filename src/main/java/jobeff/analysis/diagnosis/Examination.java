package jobeff.analysis.diagnosis;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.regex.Pattern;
import jobeff.analysis.workload.Workload;
import jobeff.model.Amount;
import jobeff.model.Field;
import jobeff.model.JobRequest;
import jobeff.model.JobState;
import jobeff.model.MemorySource;
import jobeff.model.Note;
import jobeff.model.Resource;
import jobeff.model.Resources;
import jobeff.model.Run;
import jobeff.model.Threshold;

/** Tests one run for every symptom. All thresholds for a single run's totals are here. */
final class Examination {
    private static final Symptom[] SYMPTOMS = Symptom.values();

    /** A core or a GPU that is busy for less of the time than this does no work. */
    private static final double IDLE = 0.02;

    /** A serial program's helper threads add a little to its one core. */
    private static final double ONE_CORE = 1.05;

    private static final double LOW_GPU_USE = 0.25;
    /** A job that keeps fewer cores busy than this spends most of its time waiting. */
    private static final double WAITING_CORES = 0.2;

    /** Loading a Python or R environment and then crashing takes no more. */
    private static final long NEXT_TO_NOTHING_CPU_SECONDS = 5;

    private static final long LOADING_SECONDS = 30;
    private static final long LOADING_BYTES = 512 * Amount.MIB;

    /** A shell, or an interpreter that has loaded nothing, holds less. */
    private static final long EMPTY_BYTES = 32 * Amount.MIB;

    /** An owner whose request is this near to a tiny run expects no more of it. */
    private static final double EXPECTED_OF_REQUEST = 0.05;

    private static final long NO_WORK_SECONDS = 3600;
    private static final long UNTRACKED_SECONDS = 600;
    private static final long UNTRACKED_BYTES = 64 * Amount.MIB;
    private static final double NEAR_MEMORY_LIMIT = 0.9;
    private static final double NEAR_TIME_LIMIT = 0.85;

    /** Run times vary so much that a limit is needed once a run takes half of it. */
    private static final double NEEDED_TIME = 0.5;

    /** Elapsed time is in whole seconds, so CPU time over a shorter one means nothing. */
    private static final long RATIO_SECONDS = 5;

    private static final Pattern SHELL = Pattern.compile(
            "STDIN|QR?LOGIN|QRSH|(?i:interactive)|_?interact|sinteractive|(ba|z|t?c)?sh|sys/dashboard.*|ondemand/.*");

    private final Run run;
    private final Resources held;

    // These are NaN where they are not known, so that every comparison with them fails.
    private final double busyCpus;
    private final double gpuUse;
    private final double memoryUse;
    private final double timeUse;

    private final Curve curve;
    private final boolean noWork;

    /** It has done no work for long, whether or not it did some before. */
    private final boolean stalled;

    private final boolean untracked;
    private final boolean severalTasks;
    private final Ending ending;
    private final Certainty cpuUse;
    private final Certainty memoryPeak;

    Examination(Run run) {
        this.run = run;
        held = run.job().allocated();
        busyCpus = requireNonNullElse(run.effectiveCpus(), Double.NaN);
        gpuUse = held.gpus() > 0 ? requireNonNullElse(run.gpuUseAtMost(), Double.NaN) : Double.NaN;
        memoryUse = requireNonNullElse(run.memoryEfficiency(), Double.NaN);
        timeUse = requireNonNullElse(run.timeEfficiency(), Double.NaN);
        curve = Curve.of(run);
        noWork = didNoWork();
        stalled = noWork || (!run.succeeded() && curve.idleAtEndSeconds() >= NO_WORK_SECONDS);
        untracked = looksUntracked();
        severalTasks = run.used().tasks() > 1
                || run.has(Note.CONCURRENT_STEPS)
                || JobRequest.of(run.job()).asksForTasks();
        ending = Ending.of(run, stalled);
        cpuUse = cpuCertainty();
        memoryPeak = memoryCertainty();
    }

    Diagnosis diagnosis() {
        int symptoms = 0;
        for (Symptom symptom : SYMPTOMS) {
            symptoms |= shows(symptom) ? Diagnosis.bit(symptom) : 0;
        }
        return new Diagnosis(ending, cpuUse, memoryPeak, symptoms);
    }

    private boolean shows(Symptom symptom) {
        return switch (symptom) {
            case SERIAL ->
                cpuUse.usable()
                        && busyCpus >= 0.5
                        && busyCpus <= ONE_CORE
                        && run.chosenCpus() > 1
                        && held.nodes() <= 1
                        && !severalTasks
                        && !shows(Symptom.PARALLEL_PHASE)
                        && !curve.has(Symptom.IDLE_PHASE)
                        && !shows(Symptom.FEEDS_GPU);
            case IDLE_NODES -> run.has(Note.ONE_NODE_USED);
            case IDLE_GPU -> gpuUse < IDLE && !curve.explainsGpus();
            case LOW_GPU_USE -> gpuUse >= IDLE && gpuUse <= LOW_GPU_USE && !curve.explainsGpus();
            case FEEDS_GPU ->
                curve.has(Symptom.GPU_WAITS_FOR_CORE)
                        || (shows(Symptom.LOW_GPU_USE) && busyCpus >= 0.5 && busyCpus <= 2 * ONE_CORE);
            case WAITING ->
                cpuUse == Certainty.MEASURED
                        && busyCpus < WAITING_CORES
                        && run.job().elapsed() >= NO_WORK_SECONDS
                        && held.nodes() <= 1
                        && (held.gpus() <= 0 || gpuUse < IDLE)
                        && !noWork
                        && !curve.has(Symptom.IDLE_PHASE)
                        && !didNothing();
            case DID_NOTHING -> didNothing();
            case OVERSUBSCRIBED -> cpuUse.usable() && Diagnosis.oversubscribed(busyCpus, held.cpus());
            case NO_WORK -> noWork;
            case SHORT_JOBS -> run.brief();
            case REPEATED_FAILURE -> failedByItself();
            case UNTRACKED -> untracked;
            case PAGE_CACHE ->
                (run.has(Note.PEAK_AT_LIMIT) || run.has(Note.MEMORY_OVER_ALLOCATION))
                        && requireNonNull(run.used().memorySource()).mayHoldPageCache();
            case SEVERAL_TASKS -> severalTasks;
            case WHOLE_CORES ->
                run.counted()
                        && held.cpus() > run.chosenCpus()
                        && held.cpus() <= 2 * run.chosenCpus()
                        && held.cpus() % 2 == 0;
            case UNUSED_MEMORY ->
                ending == Ending.SUCCEEDED
                        && memoryPeak == Certainty.MEASURED
                        && 1 - memoryUse >= Diagnosis.mostlyUnused(Resource.MEMORY);
            case NEEDED_MEMORY -> neededMemory();
            case UNUSED_TIME ->
                ending == Ending.SUCCEEDED && !run.brief() && 1 - timeUse >= Diagnosis.mostlyUnused(Resource.TIME);
            case NEEDED_TIME -> !stalled && timeUse > NEEDED_TIME;
            case NEAR_MEMORY_LIMIT ->
                !noWork
                        && memoryUse >= NEAR_MEMORY_LIMIT
                        && !run.has(Note.MEMORY_UPPER_BOUND)
                        && !shows(Symptom.PAGE_CACHE);
            case OUTGREW_REQUEST -> run.has(Note.RETRIED) && run.has(Note.RESTARTED);
            case NEAR_TIME_LIMIT -> !stalled && timeUse >= NEAR_TIME_LIMIT;
            case RECORDED -> run.used().memorySource() == MemorySource.RECORD;
            case PARALLEL_PHASE ->
                curve.parallelCpus() > 0
                        && (busyCpus <= ONE_CORE || curve.has(Symptom.SERIAL_PHASE) || curve.has(Symptom.IDLE_PHASE));
            case SERIAL_PHASE, IDLE_PHASE, GROWING_MEMORY, LATE_GPU, EARLY_GPU, GPU_WAITS_FOR_CORE, UNUSED_GPU ->
                curve.has(symptom);
        };
    }

    private boolean idleCpus() {
        Double seconds = run.used().cpuSeconds();
        return seconds != null && seconds < IDLE * run.job().elapsed();
    }

    /** A workflow's engine checks its tasks' outputs, so there a quick success is a real one. */
    private boolean didNothing() {
        Double cpuSeconds = run.used().cpuSeconds();
        if (ending != Ending.SUCCEEDED
                || run.state() == JobState.UNSTATED
                || cpuSeconds == null
                || cpuSeconds > NEXT_TO_NOTHING_CPU_SECONDS
                || untracked
                || gpuUse >= IDLE
                || !neverGotGoing()
                || requestExpectsLittle(cpuSeconds)
                || run.has(Note.CPU_LOWER_BOUND)
                || run.has(Note.WORKFLOW_MANAGER)) {
            return false;
        }
        Workload workload = Workload.of(run);
        return workload == null || workload.engine() == null;
    }

    /** It ended while a program would still be loading, or it never held one in memory. */
    private boolean neverGotGoing() {
        Long peak = run.used().peakBytes();
        // A site whose real runs are shorter than that has said so.
        if (run.job().elapsed() <= Math.min(LOADING_SECONDS, run.site().threshold(Threshold.SHORT_RUN_SECONDS))) {
            return peak == null || peak <= LOADING_BYTES;
        }
        return peak != null && peak < EMPTY_BYTES;
    }

    private boolean requestExpectsLittle(double cpuSeconds) {
        long limit = run.job().times().limit();
        return memoryUse > EXPECTED_OF_REQUEST || (limit > 0 && cpuSeconds > EXPECTED_OF_REQUEST * limit);
    }

    boolean timedOutWaiting() {
        return ending == Ending.TIME
                && busyCpus < WAITING_CORES
                && held.nodes() <= 1
                && (held.gpus() <= 0 || gpuUse < IDLE);
    }

    /** A GPU job that is left open, such as a notebook, still keeps a little of a core busy. */
    private boolean didNoWork() {
        return run.job().elapsed() >= NO_WORK_SECONDS
                && !run.succeeded()
                && (held.gpus() <= 0 ? idleCpus() : gpuUse < IDLE && busyCpus < WAITING_CORES)
                && run.state() != JobState.NODE_FAIL
                && run.state() != JobState.SUSPENDED
                && !run.has(Note.CPU_LOWER_BOUND)
                && !run.has(Note.ONE_NODE_USED)
                && !run.has(Note.WORKFLOW_MANAGER);
    }

    private boolean looksUntracked() {
        Long peak = run.used().peakBytes();
        return run.succeeded()
                && held.cpus() > 1
                && run.job().elapsed() >= UNTRACKED_SECONDS
                && idleCpus()
                && peak != null
                && peak < UNTRACKED_BYTES;
    }

    /** A request is the same for each node, so the fullest node decides, and it cannot be finer than the site's granularity. */
    private boolean neededMemory() {
        long needed = Math.max(run.used().nodePeakBytes(), run.site().granularityBytes());
        return memoryUse > Diagnosis.WELL_USED
                || (held.memoryBytes() > 0
                        && needed > Diagnosis.WELL_USED * held.memoryBytes() / Math.max(1, held.nodes()));
    }

    /** An interactive shell ends with the status of the last command that was typed, which is no failure of the job. */
    private boolean failedByItself() {
        if (!ending.setback() || !run.state().failure() || ending == Ending.NODE || noWork) {
            return false;
        }
        return ending != Ending.ERROR
                || !(SHELL.matcher(requireNonNullElse(run.text(Field.NAME), "")).matches()
                        || run.steps().stream().anyMatch(step -> step.step().equals("interactive")));
    }

    private Certainty cpuCertainty() {
        if (Double.isNaN(busyCpus) || run.job().elapsed() < RATIO_SECONDS) {
            return Certainty.UNKNOWN;
        }
        if (run.has(Note.CPU_LOWER_BOUND)) {
            return Certainty.LOWER_BOUND;
        }
        return untracked || run.has(Note.CPU_OVER_ALLOCATION) || run.has(Note.RESIZED) || run.brief()
                ? Certainty.ROUGH
                : Certainty.MEASURED;
    }

    private Certainty memoryCertainty() {
        if (run.has(Note.TASK_MEMORY_MISSING)) {
            return Certainty.ESTIMATE;
        }
        if (run.has(Note.MEMORY_LOWER_BOUND) || run.has(Note.ONE_NODE_USED) || untracked) {
            return Certainty.LOWER_BOUND;
        }
        if (run.used().peakBytes() == null) {
            return Certainty.UNKNOWN;
        }
        boolean rough = run.has(Note.MEMORY_UPPER_BOUND)
                || run.has(Note.PEAK_AT_LIMIT)
                || (run.has(Note.TOO_SHORT) && !shows(Symptom.RECORDED))
                || run.has(Note.RESIZED)
                || run.has(Note.RESTARTED)
                || run.has(Note.MEMORY_NOT_SCHEDULED);
        return rough ? Certainty.ROUGH : Certainty.MEASURED;
    }
}
