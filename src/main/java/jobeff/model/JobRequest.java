package jobeff.model;

import java.io.File;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What one job asked its scheduler for, and how to ask for something else in the same way. */
public interface JobRequest {
    static JobRequest of(Job job) {
        return job.id().dialect().request(job);
    }

    /** Whether the script has been written since the job was submitted. One that was written in that very second came first. */
    static boolean editedSince(Job job, File script) {
        return script.lastModified() / 1000 > job.times().submit();
    }

    /** The lines for the job's script that make these changes. */
    List<String> lines(Changes changes);

    /** A sentence on which lines of a script the new ones replace, or nothing where that is plain. */
    default String replaced(Changes changes) {
        return "";
    }

    /** An option of the job's that cannot stand beside the lines for these changes, if it has one. */
    default @Nullable String displaced(Changes changes) {
        return null;
    }

    /** Whether the job was given less than its unchanged script asks for, as when it was resized while it waited. It may read the script. */
    default boolean wasCutAfterSubmission(Resource resource) {
        return false;
    }

    /** The options of the job's submit command that would override these changes to its script. */
    default List<String> overriding(Changes changes) {
        return List.of();
    }

    /** The command that gives the job another try, if one can be built. It may look for the job's script. */
    default Retry.@Nullable ShellCommand retry(Retry retry) {
        return null;
    }

    /** What to do where {@link #retry} has no command, as sentences without the last full stop; empty if there is nothing particular. */
    default String retryByHand(Retry retry) {
        return "";
    }

    /** What the job was given to do, such as its script and arguments. Null where that was not recorded. */
    default @Nullable List<String> work(Job job) {
        return null;
    }

    /** The variables that the job's script takes from the shell that submitted it. They are input that {@link #work} lacks. */
    default List<String> shellVariables(Job job) {
        return List.of();
    }

    /** The partition that the job would go to if it were submitted again now. It may read the script. */
    default @Nullable String partitionOfNextTry(Job job) {
        return job.text(Field.PARTITION);
    }

    /** The script that the job was submitted from, unless that file is gone. With no recorded command, the one that has the job's name. */
    default @Nullable File script(Job job) {
        return null;
    }

    /** The resources that no line can change, as when the job asked for different amounts on different nodes. */
    default Set<Resource> fixedParts() {
        return Set.of();
    }

    /** Whether the request itself asks for several tasks. */
    default boolean asksForTasks() {
        return false;
    }

    /** Whether the job's CPUs were asked for by the GPU, which its recorded request leaves out. */
    default boolean cpusComeWithGpus() {
        return false;
    }

    /** The lines that ask for just one task on one node. */
    default List<String> onOneNode() {
        return List.of();
    }

    /** Whether the memory that a workflow engine asks for is counted once for each of the job's CPUs. */
    default boolean multipliesMemory() {
        return false;
    }

    /** Why the job cannot start again with its old request when a cut kills it, as a clause; null if it can. */
    default @Nullable String whyNoNet() {
        return "this scheduler cannot start a job again with a larger request";
    }

    /** The lines for these changes together with those of their net. Only where {@link #whyNoNet} is null. */
    default List<String> lines(Changes changes, Net net) {
        return lines(changes);
    }

    /** A sentence on where the net's lines go. */
    default String whereNetGoes() {
        return "";
    }
}
