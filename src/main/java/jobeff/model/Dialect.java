package jobeff.model;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How one scheduler spells things, and the faults in its records. Each job's id carries its scheduler's dialect. */
public interface Dialect {
    /** Its name in stored data. */
    String key();

    /** An id as the scheduler's users type it. */
    String shown(JobId id);

    /** A request as lines for a job's script. */
    List<String> lines(Changes changes);

    /** A sentence on which of a script's lines those replace, or nothing where that is plain. */
    default String replaced(Changes changes) {
        return "";
    }

    /** The same, but only for the lines that this job is known to have. */
    default String clashing(Job job, Changes changes) {
        return replaced(changes);
    }

    /** A clause on why Snakemake's jobs may not show their rule, or nothing. */
    default String whyNoComments() {
        return "";
    }

    /** The option that submits these tasks of an array again, if there is one. */
    default @Nullable String resubmission(String tasks) {
        return null;
    }

    /** The command that gives a job another try, if one can be built. It may look for the job's script. */
    default Retry.@Nullable ShellCommand retry(Retry retry) {
        return null;
    }

    /** A note, with whatever this scheduler's users should know besides. */
    default String sentence(Note note) {
        return note.sentence();
    }

    /** A clause on why a whole input may lack any record of use, or nothing. */
    default String whyNoUsage() {
        return "";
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

    /** What its users call a job that waits. */
    default String waiting() {
        return "pending";
    }

    /** Why a job waits, as a sentence that starts with "It", for one of the scheduler's reasons. */
    default String whyWaiting(String reason) {
        return "It waits, for the reason " + reason + ".";
    }

    /** The exit code that this one may stand for, where some releases lose a part of it; else the code itself. */
    default long mayBeExitCode(long recorded) {
        return recorded;
    }

    /** Which releases those are, as in "before Slurm 25.11". */
    default String losingExitCodes() {
        return "";
    }

    /** An output file's name for a job, from what the scheduler recorded, or its default for null; null if there is none. */
    default @Nullable String outputFile(Job job, @Nullable String recorded) {
        return recorded;
    }

    /** A clause on why CPU time may be only a lower bound. */
    default String whyCpuUncertain() {
        return "killed jobs may have used more than was recorded";
    }

    /** The parts of a job's request that no line can change, as when it has unlike chunks. */
    default Set<Resource> fixedParts(Job job) {
        return Set.of();
    }

    /** Whether a job's request itself asks for several tasks. */
    default boolean asksForTasks(Job job) {
        return false;
    }

    /** An administrator's commands that let the jobs on these hosts finish, and start no more there. */
    default List<String> draining(List<String> hosts) {
        return List.of();
    }

    /** The lines that ask for just one of a job's nodes, with what the job had there. */
    default List<String> onOneNode(Job job) {
        return List.of();
    }

    /** Whether a job's name can show which Nextflow process it is of. */
    default boolean keepsProcessNames() {
        return true;
    }

    /** Whether the memory that a workflow engine asks for is counted once for each of the job's CPUs. */
    default boolean multipliesMemory(Job job) {
        return false;
    }
}
