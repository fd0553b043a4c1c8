package jobeff.analysis.advice;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.List;
import jobeff.analysis.Workload;
import jobeff.model.Amount;
import jobeff.model.Changes;
import jobeff.model.Run;
import org.jspecify.annotations.Nullable;

/**
 * The advice for one workload.
 *
 * @param latest the run whose request counts as the current one
 * @param replay what the advice of each moment would have done to the run submitted then
 * @param inFileOrder whether the replay had no usable times, and followed the input's order
 * @param hindsight what today's advice would have done to all the runs
 * @param outliers rare runs that hit a limit, and need a larger request of their own
 */
public record Recommendation(
        JobShape shape,
        int runs,
        Run latest,
        Advice advice,
        Evidence replay,
        boolean inFileOrder,
        Evidence hindsight,
        List<Run> outliers,
        List<Finding> findings) {

    public double weightedSaving() {
        return requireNonNull(latest.site().weights().of(hindsight.coreSeconds(), hindsight.gibSeconds(), null));
    }

    public @Nullable Long advisedMemoryBytes() {
        return Amount.orNull(Amount.times(advice.memory().value(), shape.nodeCount()));
    }

    /** What to write into the job. */
    public Changes request() {
        Workload workload = requireNonNullElse(Workload.of(latest), new Workload("", Changes.Workflow.NONE));
        return new Changes(
                workload.workflow(),
                workload.name(),
                advice.cpus().change(),
                advice.memory().change(),
                advice.time().change(),
                advice.disk().change());
    }

    /** The changes as lines to paste, for the workflow engine or else for the scheduler. */
    public List<String> lines() {
        return !advice.changesSomething()
                ? List.of()
                : requireNonNullElse(
                        WorkflowLines.forWorkflow(request()),
                        latest.id().dialect().lines(request()));
    }
}
