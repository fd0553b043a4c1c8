package jobeff.analysis.queue;

import java.util.Locale;
import jobeff.model.Run;

/** A job's place in the queue, in HTCondor's words. */
public enum QueueStatus {
    IDLE,
    RUNNING,
    HELD,
    SUSPENDED,
    REMOVED,
    COMPLETED,
    TRANSFERRING;

    static QueueStatus of(Run run) {
        return switch (run.state()) {
            case PENDING -> IDLE;
            case RUNNING, RESIZING -> RUNNING;
            case HELD -> HELD;
            case SUSPENDED -> SUSPENDED;
            case COMPLETING -> TRANSFERRING;
            case CANCELLED, OUT_OF_MEMORY -> REMOVED;
            case COMPLETED,
                    FAILED,
                    TIMEOUT,
                    NODE_FAIL,
                    PREEMPTED,
                    REQUEUED,
                    BOOT_FAIL,
                    DEADLINE,
                    REVOKED,
                    SPECIAL_EXIT,
                    UNSTATED -> COMPLETED;
        };
    }

    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }
}
