package jobeff.analysis.advice;

import static java.util.Objects.requireNonNull;
import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Amount.known;

import java.util.Objects;
import java.util.Set;
import jobeff.analysis.diagnosis.Diagnosis;
import jobeff.analysis.diagnosis.Ending;
import jobeff.analysis.diagnosis.Symptom;
import jobeff.model.Amount;
import jobeff.model.Field;
import jobeff.model.Job;
import jobeff.model.JobRequest;
import jobeff.model.JobState;
import jobeff.model.Resource;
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
 * @param cpusForMemory whether it was given just the memory that it asked for, and so much that extra CPUs may have come with it
 * @param fixed the parts of its request that no line can change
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
        boolean cpusForMemory,
        Set<Resource> fixed,
        JobState state,
        int exitCode,
        Diagnosis diagnosis) {
    /** HTCondor rounds a request for memory up to this. */
    private static final long ROUNDING_BYTES = 128 * Amount.MIB;

    /** Less for each CPU than any site's cap on it. */
    private static final long LEAST_CAP_BYTES = 500 * Amount.MIB;

    static Sample of(Run run, Diagnosis diagnosis, long handle, JobShape shape) {
        Job job = run.job();
        Times times = job.times();
        long given = job.allocated().memoryBytes();
        long asked = job.requested().memoryBytes();
        long memory = known(asked) && given > asked && given - asked < ROUNDING_BYTES && given % ROUNDING_BYTES == 0
                ? asked
                : given;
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
                run.counted() && diagnosis.cpuUse().usable()
                        ? requireNonNull(run.effectiveCpus()).floatValue()
                        : Float.NaN,
                (int) job.requested().cpus(),
                given == asked && given >= shape.cpus() * LEAST_CAP_BYTES,
                JobRequest.of(run.job()).fixedParts(),
                run.state(),
                (int) job.outcome().exitCode(),
                diagnosis);
    }

    /** A job with no time limit asks for the largest number. */
    long asked(Resource resource) {
        return switch (resource) {
            case CPUS -> requestedCpus > 0 ? requestedCpus : shape.cpus();
            case MEMORY -> nodeBytes;
            case TIME -> limit == Times.UNLIMITED ? Long.MAX_VALUE : limit;
            case DISK -> diskBytes;
        };
    }

    long used(Resource resource) {
        return switch (resource) {
            case CPUS -> Float.isNaN(busyCpus) ? UNKNOWN : (long) Math.ceil(busyCpus);
            case MEMORY -> nodePeakBytes;
            case TIME -> elapsed;
            case DISK -> diskPeakBytes;
        };
    }

    boolean has(Symptom symptom) {
        return diagnosis.has(symptom);
    }

    @Nullable
    Resource killedFor() {
        return diagnosis.ending().exhausted();
    }

    /** Whether it has shown all that it will. A job that is held at a limit often stays so, and never ends. */
    boolean over() {
        return state.finished() || killedFor() != null;
    }

    boolean good() {
        return diagnosis.ending() == Ending.SUCCEEDED;
    }

    boolean asksAs(Sample other) {
        return shape.equals(other.shape)
                && nodeBytes == other.nodeBytes
                && limit == other.limit
                && diskBytes == other.diskBytes;
    }

    /** Snakemake's plugin gives all jobs one name, and tells them apart in the comment. */
    private static int wildcards(Run run) {
        String comment = run.text(Field.COMMENT);
        return comment != null && comment.startsWith("rule_") ? comment.hashCode() : 0;
    }
}
