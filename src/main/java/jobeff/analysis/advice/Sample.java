package jobeff.analysis.advice;

import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Amount.known;

import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import jobeff.analysis.diagnosis.Diagnosis;
import jobeff.analysis.diagnosis.Ending;
import jobeff.analysis.diagnosis.Symptom;
import jobeff.analysis.table.Figure;
import jobeff.analysis.table.Label;
import jobeff.analysis.table.RunRow;
import jobeff.model.Amount;
import jobeff.model.JobState;
import jobeff.model.Resource;
import jobeff.model.Times;
import org.jspecify.annotations.Nullable;

/**
 * A row of the columns, unpacked for as long as its workload is being advised.
 *
 * @param command a hash of the command that submitted it, where runs are told apart by their scripts; otherwise 0
 * @param workflowRun tells apart the runs of a workflow, where its jobs are named after them; otherwise 0
 * @param taskAttempt the count of the workflow engine, where it is known
 * @param array the array that the run is a task of
 * @param end unknown while it runs
 * @param nodeBytes memory allocated on each node
 * @param busyCpus NaN where CPU use is unknown or only a bound
 * @param cpusForMemory whether it was given just the memory that it asked for, and so much that extra CPUs may have come with it
 * @param fixed as {@link Figure#FIXED_PARTS}
 */
record Sample(
        long handle,
        int position,
        JobShape shape,
        @Nullable String partition,
        int nameHash,
        long command,
        int workflowRun,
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
        int fixed,
        JobState state,
        int exitCode,
        Diagnosis diagnosis) {
    static final List<Label> LABELS = List.of(Label.PARTITION, Label.NAME, Label.COMMENT);
    static final Set<Figure> FIGURES = EnumSet.range(Figure.POSITION, Figure.MEMORY_BYTES);

    /** HTCondor rounds a request for memory up to this. */
    private static final long ROUNDING_BYTES = 128 * Amount.MIB;

    /** Less for each CPU than any site's cap on it. */
    private static final long LEAST_CAP_BYTES = 500 * Amount.MIB;

    static Sample of(RunRow run, JobShape shape, long command) {
        Diagnosis diagnosis = run.diagnosis();
        long given = run.amount(Figure.MEMORY_BYTES);
        long asked = run.amount(Figure.OWN_REQUESTED_BYTES);
        long memory = known(asked) && given > asked && given - asked < ROUNDING_BYTES && given % ROUNDING_BYTES == 0
                ? asked
                : given;
        return new Sample(
                run.handle(),
                (int) run.get(Figure.POSITION),
                shape,
                run.label(Label.PARTITION),
                Objects.hashCode(run.label(Label.NAME)) * 31 + wildcards(run.label(Label.COMMENT)),
                command,
                wildcards(run.label(Label.COMMENT)) == 0 ? 0 : Objects.hashCode(run.label(Label.NAME)),
                (int) run.amount(Figure.TASK_ATTEMPT),
                run.get(Figure.IN_ARRAY) > 0 ? run.amount(Figure.JOB_NUMBER) : UNKNOWN,
                run.amount(Figure.SUBMIT),
                run.amount(Figure.START),
                run.state() == JobState.HELD ? run.amount(Figure.END) : run.end(),
                run.amount(Figure.ELAPSED),
                run.amount(Figure.LIMIT),
                known(memory) ? memory / shape.nodeCount() : UNKNOWN,
                run.amount(Figure.NODE_PEAK_BYTES),
                run.amount(Figure.DISK_BYTES),
                run.amount(Figure.DISK_PEAK_BYTES),
                run.counted() && diagnosis.cpuUse().usable() ? (float) run.get(Figure.BUSY_CPUS) : Float.NaN,
                (int) run.amount(Figure.REQUESTED_CPUS),
                given == asked && given >= shape.cpus() * LEAST_CAP_BYTES,
                (int) run.get(Figure.FIXED_PARTS),
                run.state(),
                (int) run.amount(Figure.EXIT_CODE),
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

    @SuppressWarnings("EnumOrdinal")
    boolean isFixed(Resource resource) {
        return (fixed >> resource.ordinal() & 1) != 0;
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

    /** Whether it succeeded at real work, and so shows what the next run needs. */
    boolean good() {
        return diagnosis.ending() == Ending.SUCCEEDED && !has(Symptom.DID_NOTHING);
    }

    /**
     * Whether its record lacks parts of another's request, and agrees on the rest. HTCondor's event log has a request only
     * once a start has ended; until then it has at most the slot's size.
     */
    boolean mayAskAs(Sample other) {
        boolean sameCpus = shape.cpus() <= 0 || shape.equals(other.shape);
        boolean sameMemory =
                !known(nodeBytes) || (nodeBytes >= other.nodeBytes && nodeBytes - other.nodeBytes < ROUNDING_BYTES);
        return !known(diskBytes) && known(other.diskBytes) && state != JobState.COMPLETED && sameCpus && sameMemory;
    }

    /** Whether its request is the other's, with less of something. Fewer CPUs may come with a longer limit. */
    boolean cutFrom(Sample other) {
        boolean samePlace = shape.nodes() == other.shape.nodes()
                && shape.gpus() == other.shape.gpus()
                && Objects.equals(partition, other.partition);
        boolean noMore = shape.cpus() <= other.shape.cpus()
                && nodeBytes <= other.nodeBytes
                && (limit <= other.limit || shape.cpus() < other.shape.cpus());
        return samePlace && noMore && limit > 0 && other.limit > 0 && !asksAs(other);
    }

    Sample askingAs(Sample other) {
        return new Sample(
                handle,
                position,
                other.shape,
                partition,
                nameHash,
                command,
                workflowRun,
                taskAttempt,
                array,
                submit,
                start,
                end,
                elapsed,
                other.limit,
                other.nodeBytes,
                nodePeakBytes,
                other.diskBytes,
                diskPeakBytes,
                busyCpus,
                other.requestedCpus,
                other.cpusForMemory,
                other.fixed,
                state,
                exitCode,
                diagnosis);
    }

    boolean tooShortToSample() {
        return has(Symptom.SHORT_JOBS) && !has(Symptom.RECORDED);
    }

    /** Whether it did no work at all, or none for long before its time limit. */
    boolean stalled() {
        return has(Symptom.NO_WORK) || diagnosis.ending() == Ending.NO_WORK;
    }

    boolean asksAs(Sample other) {
        return shape.equals(other.shape)
                && nodeBytes == other.nodeBytes
                && limit == other.limit
                && diskBytes == other.diskBytes;
    }

    /** Snakemake's plugin gives all jobs one name, and tells them apart in the comment. */
    private static int wildcards(@Nullable String comment) {
        return comment != null && comment.startsWith("rule_") ? comment.hashCode() : 0;
    }
}
