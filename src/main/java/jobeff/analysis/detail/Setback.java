package jobeff.analysis.detail;

import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import jobeff.model.Amount;
import jobeff.model.Field;
import jobeff.model.JobState;
import jobeff.model.Note;
import jobeff.model.Run;
import org.jspecify.annotations.Nullable;

/** The runs of one job or array that came to no result for one reason. */
public final class Setback {
    private final Trouble reason;
    private final BitSet tasks = new BitSet();
    private final Set<String> hosts = new TreeSet<>();
    private Run example;
    private long peak = Amount.UNKNOWN;

    /** The names are part of the output's contract. */
    public enum Trouble {
        MEMORY,
        TIME,
        DISK,
        NODE,
        PREEMPTED,
        HELD,
        NO_WORK,
        ERROR,
        CANCELLED,
        /** Some nodes of a DAG failed. */
        RESCUE;

        /** Null for a run that succeeded, or may yet by itself. */
        static @Nullable Trouble of(Run run) {
            if (run.state() == JobState.HELD) {
                return run.has(Note.HELD_FOR_MEMORY)
                        ? MEMORY
                        : run.has(Note.HELD_FOR_DISK)
                                ? DISK
                                : run.has(Note.HELD_FOR_TIME)
                                        ? TIME
                                        : run.text(Field.HOLD_REASON) == null ? null : HELD;
            } else if (!run.failed() || run.state() == JobState.REVOKED) {
                return null;
            } else if (run.job().flag(Field.DAG_NODES)) {
                return RESCUE;
            } else if (run.outOfMemory()) {
                return MEMORY;
            } else if (run.outOfTime()) {
                return run.didNoWork() ? NO_WORK : TIME;
            }
            return switch (run.state()) {
                case NODE_FAIL, BOOT_FAIL -> NODE;
                case PREEMPTED -> PREEMPTED;
                case CANCELLED, DEADLINE -> CANCELLED;
                default -> ERROR;
            };
        }
    }

    private Setback(Trouble reason, Run example) {
        this.reason = reason;
        this.example = example;
    }

    /** Adds a job's latest attempt to the setback of its reason, if it has one. */
    static void add(Run run, Map<List<Object>, Setback> setbacks) {
        Trouble reason = Trouble.of(run);
        if (reason != null) {
            // A job that is held is released, and one that has ended is submitted again.
            setbacks.computeIfAbsent(List.of(reason, run.state() == JobState.HELD), absent -> new Setback(reason, run))
                    .take(run);
        }
    }

    private void take(Run run) {
        if (run.id().inArray()) {
            ArrayOutcome.tasksOf(run.id()).forEach(tasks::set);
        }
        example = asked(run) > asked(example) ? run : example;
        peak = Math.max(
                peak,
                reason == Trouble.DISK
                        ? run.amount(Field.DISK_USED_BYTES)
                        : run.used().nodePeakBytes());
        // The record does not say which of several nodes failed.
        if (reason == Trouble.NODE && run.hosts().size() == 1) {
            hosts.addAll(run.hosts());
        }
    }

    private long asked(Run run) {
        return reason == Trouble.TIME
                ? run.job().times().limit()
                : run.job().allocated().memoryBytes();
    }

    public Trouble reason() {
        return reason;
    }

    /** The one that had asked for most. */
    public Run example() {
        return example;
    }

    /** None for a job that is in no array. */
    public BitSet tasks() {
        return (BitSet) tasks.clone();
    }

    List<String> hosts() {
        return List.copyOf(hosts);
    }

    long peak() {
        return peak;
    }
}
