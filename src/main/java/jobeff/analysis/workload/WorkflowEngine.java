package jobeff.analysis.workload;

import java.nio.file.Path;
import java.util.List;
import jobeff.model.Resource;
import jobeff.model.Run;
import org.jspecify.annotations.Nullable;

/** All that advice needs to know of Nextflow or Snakemake. A step is a process of the one, or a rule of the other. */
public interface WorkflowEngine {
    /**
     * How the engine's users speak.
     *
     * @param name in any letter case, also its format and its value of {@link Field#WORKFLOW_ENGINE}
     * @param howToApply lines on how to use the advice, in which {@code %s} is the command that gave it
     * @param howToRecordRequests a sentence on how to get requests into its own records
     */
    record Vocabulary(String name, String step, String steps, List<String> howToApply, String howToRecordRequests) {}

    /**
     * The advice for one step.
     *
     * @param guessedMemory whether the old request for memory is not recorded
     * @param scalingCpus whether the pipeline works out the CPUs for each task
     */
    record TunedStep(String name, Run latest, Ladder ladder, boolean guessedMemory, boolean scalingCpus) {}

    Vocabulary words();

    /** The workload of one of its jobs, where that takes more of the scheduler's record than the job's {@code name}. */
    @Nullable
    Workload ofRecord(Run run, @Nullable String name);

    @Nullable
    Workload ofName(String name);

    /** A scheduler's job under its step and sample. */
    String title(Run run, String step, String name);

    /** Why its jobs' steps cannot be told apart, and what helps, in whole sentences. */
    String whyNoStep(Run run);

    /** Whether the job may be one for several steps, which it is if it recurs within one run of the workflow. */
    default boolean mayBeGroup(Run run, String step) {
        return false;
    }

    /** Whether the job's own record shows the work of several tasks. */
    default boolean ranSeveral(Run run) {
        return false;
    }

    /** Whether the release that submitted the run can give each attempt a request of its own. */
    default boolean takesLadders(Run run) {
        return true;
    }

    /** Whether a retry can also have more CPUs than the first attempt. */
    boolean cpusFollowAttempt();

    /** Whether turning retries on allows one without a count. */
    default boolean retriesOnceByDefault() {
        return false;
    }

    /** Whether the step's name shows that the pipeline retries a task that was killed. */
    default boolean knownToRetry(String step) {
        return false;
    }

    /** What a job needs of a resource beyond what its task is recorded to have used. */
    long overhead(Resource resource, Run run);

    List<String> lines(TunedStep step);

    /** A complete file for the engine, which says how to run it from {@code path}, if that is known. */
    List<String> file(List<TunedStep> steps, @Nullable Path path);
}
