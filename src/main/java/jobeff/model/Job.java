package jobeff.model;

import org.jspecify.annotations.Nullable;

/**
 * One attempt at a job, or one segment of a resized one, before its steps are rolled into it.
 *
 * @param attempt the attempt's number, where the source knows it
 * @param cpuMillis the scheduler's own total over the steps
 * @param measured use that was measured for the job as a whole, which wins over its steps
 */
public record Job(
        Scheduler scheduler,
        JobId id,
        long rawId,
        long attempt,
        Labels labels,
        Outcome outcome,
        boolean started,
        Times times,
        Resources requested,
        Resources allocated,
        long cpuMillis,
        @Nullable Measured measured,
        @Nullable Extras extras,
        Notes notes)
        implements Entry {

    @Override
    public @Nullable String cluster() {
        return labels.get(Label.CLUSTER);
    }

    public Job with(Outcome newOutcome, Times newTimes, Resources newAllocation, long newCpuMillis) {
        return new Job(
                scheduler,
                id,
                rawId,
                attempt,
                labels,
                newOutcome,
                started,
                newTimes,
                requested,
                newAllocation,
                newCpuMillis,
                measured,
                extras,
                notes);
    }

    public Job startedAsRequested() {
        return new Job(
                scheduler, id, rawId, attempt, labels, outcome, true, times, requested, requested, cpuMillis, measured,
                extras, notes);
    }

    public Job with(long newAttempt, Labels newLabels, @Nullable Extras newExtras) {
        return new Job(
                scheduler,
                id,
                rawId,
                newAttempt,
                newLabels,
                outcome,
                started,
                times,
                requested,
                allocated,
                cpuMillis,
                measured,
                newExtras,
                notes);
    }
}
