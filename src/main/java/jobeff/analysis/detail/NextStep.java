package jobeff.analysis.detail;

import static jobeff.model.Amount.known;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import jobeff.analysis.Workload;
import jobeff.analysis.advice.RetryRequest;
import jobeff.model.Amount;
import jobeff.model.Changes;
import jobeff.model.Field;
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
        Setback.Trouble reason,
        Run example,
        @Nullable BitSet tasks,
        long before,
        long after,
        boolean limitKnown,
        List<String> avoided,
        Retry.@Nullable ShellCommand command) {

    /** {@code takenUp} are the tasks that later arrays have done, or are doing. */
    public static List<NextStep> of(
            JobDetails.JobDetail detail,
            BitSet takenUp,
            Function<String, PartitionLimits> limits,
            boolean otherCluster) {
        List<NextStep> steps = new ArrayList<>();
        for (Setback setback : detail.setbacks()) {
            BitSet tasks = setback.tasks();
            tasks.andNot(takenUp);
            if (!tasks.isEmpty() || !setback.example().id().inArray()) {
                steps.add(of(setback, tasks, detail.array(), limits, otherCluster));
            }
        }
        steps.sort(Comparator.comparing((NextStep step) -> step.command != null).thenComparing(NextStep::reason));
        return steps;
    }

    private static NextStep of(
            Setback setback,
            BitSet tasks,
            @Nullable ArrayOutcome array,
            Function<String, PartitionLimits> limits,
            boolean otherCluster) {
        Run run = setback.example();
        Setback.Trouble reason = setback.reason();
        boolean memory = reason == Setback.Trouble.MEMORY;
        boolean time = reason == Setback.Trouble.TIME;
        boolean disk = reason == Setback.Trouble.DISK;
        RetryRequest request = RetryRequest.of(run, memory || time ? limits : partition -> PartitionLimits.NOT_KNOWN);
        long limit = run.job().times().limit();
        long diskBytes = run.amount(Field.DISK_REQUESTED_BYTES);
        long before = memory ? request.oldBytes() : time ? limit : disk ? diskBytes : Amount.UNKNOWN;
        long after = memory
                ? request.bytes(setback.peak())
                : time ? request.seconds() : disk ? request.diskBytes(setback.peak()) : Amount.UNKNOWN;
        boolean worthTrying = (memory || time || disk)
                ? after > before
                : !Set.of(Setback.Trouble.NO_WORK, Setback.Trouble.ERROR, Setback.Trouble.CANCELLED)
                        .contains(reason);
        Changes changes = new Changes(
                run.job().allocated(),
                limit,
                diskBytes,
                null,
                memory ? after : null,
                time ? after : null,
                disk ? after : null,
                run.text(Field.REQUEST_FORM));
        Retry retry = new Retry(
                run.job(),
                tasks.isEmpty() ? null : tasks,
                array == null ? 1 : array.stride(),
                changes,
                setback.hosts(),
                otherCluster);
        return new NextStep(
                reason,
                run,
                array == null ? null : tasks,
                before,
                after,
                known(time ? request.limits().seconds() : request.limits().nodeBytes()),
                setback.hosts(),
                worthTrying && !ofEngine(run) ? run.id().dialect().retry(retry) : null);
    }

    /** Whether a workflow's engine submitted it, and so is the one to run it again. */
    public static boolean ofEngine(Run run) {
        Workload workload = Workload.of(run);
        return workload != null && workload.workflow() != Changes.Workflow.NONE;
    }
}
