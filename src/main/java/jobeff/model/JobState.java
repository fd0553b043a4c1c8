package jobeff.model;

import org.jspecify.annotations.Nullable;

/** Slurm's states, onto which every scheduler is mapped. */
public enum JobState {
    COMPLETED("CD", true),
    FAILED("F", true),
    TIMEOUT("TO", true),
    OUT_OF_MEMORY("OOM", true),
    NODE_FAIL("NF", true),
    CANCELLED("CA", true),
    PREEMPTED("PR", true),
    REQUEUED("RQ", true),
    BOOT_FAIL("BF", true),
    DEADLINE("DL", true),
    REVOKED("RV", true),
    SPECIAL_EXIT("SE", true),
    /** The input has no state, but the run has an elapsed time. */
    UNSTATED("", true),
    RUNNING("R", false),
    SUSPENDED("S", false),
    COMPLETING("CG", false),
    RESIZING("RS", false),
    PENDING("PD", false),
    HELD("H", false);

    private final String code;
    private final boolean finished;

    JobState(String code, boolean finished) {
        this.code = code;
        this.finished = finished;
    }

    /** The state with this name or short code, in any letter case. */
    public static @Nullable JobState named(String text) {
        for (JobState state : values()) {
            if (state != UNSTATED && (state.name().equalsIgnoreCase(text) || state.code.equalsIgnoreCase(text))) {
                return state;
            }
        }
        return null;
    }

    public boolean finished() {
        return finished;
    }

    public @Nullable String shown() {
        return this == UNSTATED ? null : name();
    }

    /** Ended by a fault, rather than by choice or by the scheduler's policy. */
    public boolean failure() {
        return this == FAILED || this == NODE_FAIL || this == OUT_OF_MEMORY || this == TIMEOUT;
    }
}
