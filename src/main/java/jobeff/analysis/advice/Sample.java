package jobeff.analysis.advice;

import static java.util.Objects.requireNonNullElse;
import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Amount.known;

import jobeff.model.Field;
import jobeff.model.Job;
import jobeff.model.JobState;
import jobeff.model.Note;
import jobeff.model.Notes;
import jobeff.model.Run;

/**
 * The little that advice needs of a run; a million of these fit where runs would not.
 *
 * @param array the array that the run is a task of
 * @param nodeBytes memory allocated on each node
 * @param busyCpus NaN where CPU use is unknown or only a bound
 * @param tasks whether the run launched several tasks, in one step or in steps side by side
 */
record Sample(
        long handle,
        int position,
        long array,
        long submit,
        long end,
        long elapsed,
        long limit,
        long nodeBytes,
        long nodePeakBytes,
        long diskBytes,
        long diskPeakBytes,
        float busyCpus,
        int requestedCpus,
        boolean tasks,
        boolean idleGpus,
        boolean succeeded,
        JobState state,
        int exitCode,
        long noteBits) {
    /** Under this, whole-second elapsed times make CPU ratios meaningless. */
    private static final long RATIO_SECONDS = 5;

    static Sample of(Run run, long handle) {
        Job job = run.job();
        long memory = job.allocated().memoryBytes();
        Double busy = run.has(Note.CPU_LOWER_BOUND) || job.elapsed() < RATIO_SECONDS ? null : run.effectiveCpus();
        Double gpuSeconds = run.held().gpuSeconds();
        boolean idleGpus =
                gpuSeconds != null && gpuSeconds > 0 && requireNonNullElse(run.gpuWaste(), 0.0) >= 0.99 * gpuSeconds;
        return new Sample(
                handle,
                run.position(),
                run.id().inArray() ? run.id().number() : UNKNOWN,
                job.times().submit(),
                run.end(),
                job.elapsed(),
                job.times().limit(),
                known(memory) ? memory / Math.max(1, job.allocated().nodes()) : UNKNOWN,
                run.used().nodePeakBytes(),
                run.amount(Field.DISK_REQUESTED_BYTES),
                run.amount(Field.DISK_USED_BYTES),
                busy == null ? Float.NaN : busy.floatValue(),
                (int) job.requested().cpus(),
                run.used().tasks() > 1 || run.has(Note.CONCURRENT_STEPS),
                idleGpus,
                run.succeeded(),
                run.state(),
                (int) job.outcome().exitCode(),
                run.notes().bits());
    }

    boolean has(Note note) {
        return new Notes(noteBits).has(note);
    }

    boolean outOfMemory() {
        return state == JobState.OUT_OF_MEMORY || has(Note.STEP_OUT_OF_MEMORY);
    }

    boolean timedOut() {
        return state == JobState.TIMEOUT && !succeeded;
    }
}
