package jobeff.analysis.advice;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import jobeff.analysis.Workload;
import jobeff.model.Amount;
import jobeff.model.Changes;
import jobeff.model.Field;
import jobeff.model.PartitionLimits;
import jobeff.model.Prices;
import jobeff.model.Run;
import jobeff.model.Site;
import org.jspecify.annotations.Nullable;

/**
 * The answer for one request that a workload uses.
 *
 * @param runs those that ended with this request
 * @param sideBySide whether the workload has other requests in use, which have answers of their own
 * @param timeouts those of the runs that were still working when they reached the limit
 * @param replay what the advice of each moment would have done to the run submitted then
 * @param inFileOrder whether the replay had no usable times, and followed the input's order
 * @param hindsight what today's advice would have done to all the runs with today's request
 * @param outliers rare runs that hit a limit, and need a larger request of their own
 * @param ladder the requests of a workflow's attempts
 * @param limits of the partition, where a change could run into them
 */
public record Recommendation(
        JobShape shape,
        Workload workload,
        int runs,
        Run latest,
        List<Run> examples,
        boolean sideBySide,
        int timeouts,
        Advice advice,
        Evidence replay,
        boolean inFileOrder,
        Evidence hindsight,
        List<Run> outliers,
        List<Finding> findings,
        @Nullable SinceChange followUp,
        Ladder ladder,
        PartitionLimits limits) {
    public double weightedSaving() {
        return requireNonNull(latest.site().weights().of(hindsight.coreSeconds(), hindsight.gibSeconds(), null));
    }

    /** The larger of that, and what its costliest finding wasted. */
    public double weightedPromise() {
        Site.Weights weights = latest.site().weights();
        return findings.stream()
                .filter(finding ->
                        finding.rule() != Finding.Cause.SHORT_JOBS && finding.rule() != Finding.Cause.OVERSUBSCRIBED)
                .mapToDouble(finding ->
                        finding.value() * (finding.rule() == Finding.Cause.IDLE_GPU ? weights.gpu() : weights.cpu()))
                .reduce(advice.changesSomething() ? weightedSaving() : 0, Math::max);
    }

    /** What the advice would have saved on the runs with today's request. */
    public @Nullable Double savedCost() {
        Prices prices = latest.prices();
        boolean billedByCore =
                Objects.equals(latest.held().billingSeconds(), latest.held().coreSeconds());
        return prices.known(
                hindsight.coreSeconds(),
                0.0,
                hindsight.gibSeconds(),
                billedByCore ? Double.valueOf(hindsight.coreSeconds()) : null);
    }

    public @Nullable Long advisedMemoryBytes() {
        return Amount.orNull(Amount.times(advice.memory().value(), shape.nodeCount()));
    }

    public Changes changes() {
        return changes(advice);
    }

    private Changes changes(Advice advice) {
        return new Changes(
                latest.job().allocated(),
                latest.job().times().limit(),
                latest.amount(Field.DISK_REQUESTED_BYTES),
                advice.cpus().change(),
                advice.memory().change(),
                advice.time().change(),
                advice.disk().change(),
                latest.text(Field.REQUEST_FORM));
    }

    /** The changes as lines to paste, for the workflow engine or else for the scheduler. */
    public List<String> lines() {
        return !advice.changesSomething()
                ? List.of()
                : switch (workload.workflow()) {
                    case NONE -> latest.id().dialect().lines(changes());
                    case NEXTFLOW -> NextflowConfig.block(this);
                    case SNAKEMAKE -> SnakemakeProfile.lines(List.of(this));
                    case SNAKEMAKE_GROUP, SNAKEMAKE_WITHOUT_RULE, NEXTFLOW_WITHOUT_PROCESS -> List.of();
                };
    }

    /** The lines for some of its cuts alone. A workflow's block is always whole. */
    public List<String> linesFor(Set<Changes.Part> cuts) {
        return workload.workflow() != Changes.Workflow.NONE
                ? lines()
                : latest.id()
                        .dialect()
                        .lines(changes(
                                advice.limitedTo(cuts, latest.job().allocated().memoryBytes() / shape.nodeCount())));
    }
}
