package jobeff.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** How one scheduler writes ids and hosts, and the way to its requests, wording and quirks. Each job's id carries one. */
public interface Dialect {
    /** Its name in stored data. */
    String key();

    /** An id as the scheduler's users type it. */
    String shown(JobId id);

    /** The job's request. Only this method's result knows what the scheduler keeps in {@link Field#REQUEST_FORM}. */
    default JobRequest request(Job job) {
        return changes -> List.of();
    }

    /** How to change the request of a job that waits, if that can be done. {@code ended} is a run like it. */
    default @Nullable Resizer resizer(Job waiting, Run ended) {
        return null;
    }

    Wording wording();

    /** The option that submits these tasks of an array again, if there is one. */
    default @Nullable String resubmission(String tasks) {
        return null;
    }

    /** The hosts in a record's list of them. */
    default List<String> hosts(String list) {
        return List.of(list.split(",", -1));
    }

    /** The line for a job's script that keeps it off these hosts, if there is one. */
    default @Nullable String avoiding(List<String> hosts) {
        return null;
    }

    /** A job's use of each of its nodes, from {@link Field#NODE_USE}; none where that was not recorded. */
    default List<NodeUse> nodeUse(Job job) {
        return List.of();
    }

    default Quirks quirks() {
        return Quirks.NONE;
    }

    /** The exit code that this one may stand for, where some releases lose a part of it; else the code itself. */
    default long mayBeExitCode(long recorded) {
        return recorded;
    }

    /** An output file's name for a job, from what the scheduler recorded, or its default for null; null if there is none. */
    default @Nullable String outputFile(Job job, @Nullable String recorded) {
        return recorded;
    }

    /** An administrator's commands that let the jobs on these hosts finish, and start no more there. */
    default List<String> draining(List<String> hosts) {
        return List.of();
    }

    /** Whether a job's name can show which Nextflow process it is of. */
    default boolean keepsProcessNames() {
        return true;
    }
}
