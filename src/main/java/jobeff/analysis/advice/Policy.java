package jobeff.analysis.advice;

import java.util.function.Function;
import jobeff.model.PartitionLimits;
import jobeff.model.Site;
import org.jspecify.annotations.Nullable;

/**
 * How advice is given.
 *
 * @param risk the share of the runs whose request is cut that the cut may kill
 * @param sameInputs whether the next runs are known to be like these, so that a cut may go straight to the bound
 * @param limits of a partition, by its name, where the settings give none
 */
public record Policy(double risk, boolean sameInputs, Function<String, PartitionLimits> limits, Retries retries) {
    /** When a workflow's engine is taken to retry a task that was killed. */
    public enum Retries {
        NEVER,
        WHERE_SEEN,
        /** Also where the file for the engine can see to it. */
        WHERE_POSSIBLE,
        ALWAYS
    }

    public Policy(double risk, boolean sameInputs, Function<String, PartitionLimits> limits) {
        this(risk, sameInputs, limits, Retries.WHERE_SEEN);
    }

    public static final double USUAL_RISK = 0.01;

    /** Fewer runs than this say too little about the next. */
    public static final int FEWEST_RUNS = 3;

    public static final Policy USUAL = new Policy(USUAL_RISK, false, partition -> PartitionLimits.NOT_KNOWN);

    /** How many runs must have succeeded with a request before it is judged. */
    int fewestRuns() {
        return sameInputs ? 1 : FEWEST_RUNS;
    }

    PartitionLimits limitsOf(Site site, @Nullable String partition) {
        Site.Partition described = site.partition(partition);
        PartitionLimits set = described == null ? PartitionLimits.NOT_KNOWN : described.limits();
        return partition == null ? set : set.or(limits.apply(partition));
    }
}
