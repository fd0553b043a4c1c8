package jobeff.analysis.detail;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import jobeff.analysis.advice.RetryRequest;
import jobeff.analysis.diagnosis.Ending;
import jobeff.analysis.workload.Workload;
import jobeff.model.JobRequest;
import jobeff.model.PartitionLimits;
import jobeff.model.Retry;
import jobeff.model.Run;
import org.jspecify.annotations.Nullable;

/**
 * What to do about the runs that failed for one reason.
 *
 * @param tasks null where the card is of a single job
 * @param before the request that the runs hit, and {@code after} the one to make now; both unknown for other reasons
 * @param limitKnown whether the partition's limit is known, and so has been kept to
 */
public record NextStep(
        Ending reason,
        Run example,
        @Nullable BitSet tasks,
        long before,
        long after,
        boolean limitKnown,
        List<String> avoided,
        Retry.@Nullable ShellCommand command) {

    /** {@code takenUp} are the tasks that later arrays have done, or are doing. {@code smallerRequestsKilled} is asked about a run that was killed for memory. */
    public static List<NextStep> of(
            JobDetails.JobDetail detail,
            BitSet takenUp,
            ToLongFunction<Run> smallerRequestsKilled,
            Function<String, PartitionLimits> limits,
            boolean otherCluster) {
        List<NextStep> steps = new ArrayList<>();
        for (Setback setback : detail.setbacks()) {
            BitSet tasks = setback.tasks();
            tasks.andNot(takenUp);
            if (!tasks.isEmpty() || !setback.example().id().inArray()) {
                long killedBefore = setback.reason() == Ending.MEMORY && !ofEngine(setback.example())
                        ? smallerRequestsKilled.applyAsLong(setback.example())
                        : 0;
                steps.add(of(setback, killedBefore, tasks, detail.array(), limits, otherCluster));
            }
        }
        steps.sort(Comparator.comparing((NextStep step) -> step.command != null).thenComparing(NextStep::reason));
        return steps;
    }

    private static NextStep of(
            Setback setback,
            long killedBefore,
            BitSet tasks,
            @Nullable ArrayOutcome array,
            Function<String, PartitionLimits> limits,
            boolean otherCluster) {
        Run run = setback.example();
        Ending reason = setback.reason();
        RetryRequest request = RetryRequest.of(run, reason.exhausted(), setback.peak(), killedBefore, limits);
        boolean worthTrying = switch (reason) {
            case MEMORY, TIME, DISK -> request.after() > request.before();
            case NO_WORK, ERROR, CANCELLED -> false;
            default -> true;
        };
        Retry retry = new Retry(
                run.job(),
                tasks.isEmpty() ? null : tasks,
                array == null ? 1 : array.stride(),
                request.changes(),
                setback.hosts(),
                otherCluster);
        return new NextStep(
                reason,
                run,
                array == null ? null : tasks,
                request.before(),
                request.after(),
                request.limitKnown(),
                setback.hosts(),
                worthTrying && !ofEngine(run) ? JobRequest.of(run.job()).retry(retry) : null);
    }

    /** Whether a workflow's engine submitted it, and so is the one to run it again. */
    public static boolean ofEngine(Run run) {
        Workload workload = Workload.of(run);
        return workload != null && workload.engine() != null;
    }
}
