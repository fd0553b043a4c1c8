package jobeff.analysis.diagnosis;

import jobeff.model.Field;
import jobeff.model.JobState;
import jobeff.model.Note;
import jobeff.model.Resource;
import jobeff.model.Run;
import org.jspecify.annotations.Nullable;

/** How a run ended, or that it has not. The names up to {@code RESCUE} are the values of {@code cause} in {@code next_steps}. */
public enum Ending {
    /** Killed, or held by HTCondor, at its limit for memory. {@code TIME} and {@code DISK} are the same for those limits. */
    MEMORY,
    TIME,
    DISK,
    NODE,
    PREEMPTED,
    /** Held by HTCondor for a reason that is no limit. */
    HELD,
    /** It reached its time limit while it did nothing, so more time would not have helped. */
    NO_WORK,
    ERROR,
    CANCELLED,
    /** Some nodes of a DAG failed. */
    RESCUE,
    /** One of its steps ran out of memory, and the job went on. */
    STEP_MEMORY,
    SUCCEEDED,
    RUNNING,
    /** It waits or is suspended, or the scheduler has put another attempt in its place. */
    UNDECIDED;

    /** Nextflow and some scripts ask for a warning signal before the limit, which Slurm can send a minute early. */
    private static final long WARNED_SECONDS = 120;

    private static final int SIGUSR2 = 12;

    static Ending of(Run run, boolean noWork) {
        if (run.state() == JobState.HELD) {
            return ofHold(run);
        }
        if (run.failed() && run.state() != JobState.REVOKED) {
            return ofFailure(run, noWork);
        }
        if (run.outOfMemory()) {
            return STEP_MEMORY;
        }
        if (run.succeeded()) {
            return SUCCEEDED;
        }
        return run.state() == JobState.RUNNING && !run.has(Note.RUNAWAY) ? RUNNING : UNDECIDED;
    }

    private static Ending ofHold(Run run) {
        if (run.has(Note.HELD_FOR_MEMORY)) {
            return MEMORY;
        }
        if (run.has(Note.HELD_FOR_DISK)) {
            return DISK;
        }
        if (run.has(Note.HELD_FOR_TIME)) {
            return TIME;
        }
        return run.text(Field.HOLD_REASON) == null ? UNDECIDED : HELD;
    }

    private static Ending ofFailure(Run run, boolean noWork) {
        boolean removed = run.state() == JobState.CANCELLED;
        if (run.job().flag(Field.DAG_NODES)) {
            return RESCUE;
        }
        if (run.outOfMemory() || (removed && run.has(Note.HELD_FOR_MEMORY))) {
            return MEMORY;
        }
        if (run.state() == JobState.TIMEOUT || endedOnWarning(run)) {
            return noWork ? NO_WORK : TIME;
        }
        return switch (run.state()) {
            case NODE_FAIL, BOOT_FAIL -> NODE;
            case PREEMPTED -> PREEMPTED;
            case CANCELLED, DEADLINE -> run.has(Note.HELD_FOR_DISK) ? DISK : CANCELLED;
            default -> ERROR;
        };
    }

    /** The warning is USR2. A shell reports it as exit code 140, which some releases of Slurm record less 128. */
    private static boolean endedOnWarning(Run run) {
        long limit = run.job().times().limit();
        return run.state() == JobState.FAILED
                && (run.amount(Field.EXIT_CODE) % 128 == SIGUSR2 || run.amount(Field.SIGNAL) == SIGUSR2)
                && limit > 0
                && run.job().elapsed() >= limit - WARNED_SECONDS;
    }

    /** The request that was too small, if one was. */
    public @Nullable Resource exhausted() {
        return switch (this) {
            case MEMORY, STEP_MEMORY -> Resource.MEMORY;
            case TIME -> Resource.TIME;
            case DISK -> Resource.DISK;
            default -> null;
        };
    }

    /** Whether the job gives no result unless its owner does something. */
    public boolean setback() {
        return compareTo(RESCUE) <= 0;
    }
}
