package jobeff.analysis.advice;

import static java.util.Objects.requireNonNullElse;
import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Amount.known;

import java.util.Objects;
import java.util.Set;
import jobeff.model.Amount;
import jobeff.model.Changes;
import jobeff.model.Field;
import jobeff.model.Job;
import jobeff.model.JobState;
import jobeff.model.Note;
import jobeff.model.Notes;
import jobeff.model.Run;
import jobeff.model.Times;
import org.jspecify.annotations.Nullable;

/**
 * The little that advice needs of a run; a million of these fit where runs would not.
 *
 * @param taskAttempt the count of the workflow engine, where it is known
 * @param array the array that the run is a task of
 * @param end unknown while it runs
 * @param nodeBytes memory allocated on each node
 * @param busyCpus NaN where CPU use is unknown or only a bound
 * @param tasks whether the run launched several tasks, in one step or in steps side by side
 * @param cpusForMemory whether it was given more CPUs than it asked for, and just the memory that it asked for
 * @param fixed the parts of its request that no line can change
 * @param killedFor the resource whose limit ended it
 */
record Sample(
        long handle,
        int position,
        JobShape shape,
        @Nullable String partition,
        int nameHash,
        int taskAttempt,
        long array,
        long submit,
        long start,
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
        boolean cpusForMemory,
        boolean idleGpus,
        boolean noWork,
        boolean untracked,
        Set<Changes.Part> fixed,
        boolean succeeded,
        @Nullable Resource killedFor,
        JobState state,
        int exitCode,
        long noteBits) {
    /** Nextflow asks for a signal 30 seconds before the limit, which can come a minute earlier still. */
    static final long EARLY_SIGNAL_SECONDS = 90;

    /** Under this, whole-second elapsed times make CPU ratios meaningless. */
    private static final long RATIO_SECONDS = 5;

    /** HTCondor rounds a request for memory up to this. */
    private static final long ROUNDING_BYTES = 128 * Amount.MIB;

    /** Less for each CPU than any site's cap on it. */
    private static final long LEAST_CAP_BYTES = 500 * Amount.MIB;

    static Sample of(Run run, long handle, JobShape shape) {
        Job job = run.job();
        Times times = job.times();
        long given = job.allocated().memoryBytes();
        long asked = job.requested().memoryBytes();
        long memory = known(asked) && given > asked && given - asked < ROUNDING_BYTES && given % ROUNDING_BYTES == 0
                ? asked
                : given;
        Double busy = run.has(Note.CPU_LOWER_BOUND) || job.elapsed() < RATIO_SECONDS || !run.counted()
                ? null
                : run.effectiveCpus();
        Double gpuSeconds = run.held().gpuSeconds();
        boolean idleGpus =
                gpuSeconds != null && gpuSeconds > 0 && requireNonNullElse(run.gpuWaste(), 0.0) >= 0.99 * gpuSeconds;
        return new Sample(
                handle,
                run.position(),
                shape,
                run.text(Field.PARTITION),
                Objects.hashCode(run.text(Field.NAME)) * 31 + wildcards(run),
                (int) run.amount(Field.TASK_ATTEMPT),
                run.id().inArray() ? run.id().number() : UNKNOWN,
                times.submit(),
                times.start(),
                run.state() == JobState.HELD ? times.endOrReach() : run.end(),
                job.elapsed(),
                times.limit(),
                known(memory) ? memory / shape.nodeCount() : UNKNOWN,
                run.used().nodePeakBytes(),
                run.amount(Field.DISK_REQUESTED_BYTES),
                run.amount(Field.DISK_USED_BYTES),
                busy == null ? Float.NaN : busy.floatValue(),
                (int) job.requested().cpus(),
                run.used().tasks() > 1
                        || run.has(Note.CONCURRENT_STEPS)
                        || run.id().dialect().asksForTasks(job),
                given == asked && given >= shape.cpus() * LEAST_CAP_BYTES,
                idleGpus,
                run.didNoWork(),
                run.looksUntracked(),
                run.id().dialect().fixedParts(job),
                run.succeeded(),
                killer(run),
                run.state(),
                (int) job.outcome().exitCode(),
                run.notes().bits());
    }

    /** A job that is held for a resource often stays so, and never ends. */
    static @Nullable Resource killer(Run run) {
        boolean stopped = run.state() == JobState.HELD || run.state() == JobState.CANCELLED;
        if (run.outOfMemory() || (stopped && run.has(Note.HELD_FOR_MEMORY))) {
            return Resource.MEMORY;
        } else if (stopped && run.has(Note.HELD_FOR_DISK)) {
            return Resource.DISK;
        }
        // More time would not have helped a job that did nothing.
        return run.outOfTime() && !run.didNoWork() ? Resource.TIME : null;
    }

    boolean has(Note note) {
        return new Notes(noteBits).has(note);
    }

    /** Whether it has shown all that it will. */
    boolean over() {
        return state.finished() || killedFor != null;
    }

    boolean good() {
        return succeeded && killedFor == null;
    }

    boolean asksAs(Sample other) {
        return shape.equals(other.shape)
                && nodeBytes == other.nodeBytes
                && limit == other.limit
                && diskBytes == other.diskBytes;
    }

    /** Whether it kept clearly more cores busy than it held. Helper threads alone can add half a core. */
    boolean oversubscribed() {
        return oversubscribed(busyCpus, shape.cpus());
    }

    static boolean oversubscribed(double busy, long held) {
        return held > 0 && busy > 1.25 * held + 0.5;
    }

    /** Snakemake's plugin gives all jobs one name, and tells them apart in the comment. */
    private static int wildcards(Run run) {
        String comment = run.text(Field.COMMENT);
        return comment != null && comment.startsWith("rule_") ? comment.hashCode() : 0;
    }
}
