package jobeff.model;

import java.util.List;

/** The faults of a scheduler's releases, which the roll-up asks about. */
public interface Quirks {
    Quirks NONE = new Quirks() {};

    /** Whether a step's memory total leaves out some of its tasks. */
    default boolean tasksUnmeasured(Step step, long tasks, long nodes) {
        return false;
    }

    /** Whether a rerun keeps the time of the first submission, so that only their starts tell attempts apart. */
    default boolean rerunsKeepSubmission() {
        return false;
    }

    /** Whether one record covers all starts of a job, so that records of an id that were queued together are of one run. */
    default boolean oneRunForEachJob() {
        return false;
    }

    /** What a resized job held before its first change of size. */
    default Resources firstAllocation(Job first, List<Step> steps) {
        return first.allocated();
    }

    /** The time that a later segment of a resized job adds to the {@code elapsed} of those before it. */
    default long addedSeconds(Times segment, Times previous, long elapsed) {
        return segment.elapsed();
    }

    /** Whether a step ran only on other nodes than the job's script, so that their use adds up. */
    default boolean besideScript(Step step, Step script) {
        return false;
    }

    /** Whether jobs are usually bound to their CPUs, so that use far above them is a faulty record. */
    default boolean confinesCpus() {
        return true;
    }

    /** Whether asking for a period also gives the jobs that were submitted in it and ended after it. */
    default boolean listsJobsBeyondPeriod() {
        return false;
    }

    /** Whether its records are a workflow engine's, of tasks that a scheduler may have records of too. */
    default boolean recordsTasks() {
        return false;
    }

    /** Whether its entries come from {@code jobeff record}, each for one node of a run. */
    default boolean recordsUse() {
        return false;
    }

    /** Whether such an entry is a run of its own where accounting has none for it. */
    default boolean standsAlone() {
        return true;
    }

    /** A job with a {@link Field#REQUEST_TEXT}, as today's settings read that. */
    default Job underSettings(Job job, SchedulerSettings settings) {
        return job;
    }

    /** A requeued attempt as killed, where it was a safety net that requeued it. */
    default Job asKilled(Job requeued, List<Step> steps) {
        return requeued;
    }
}
