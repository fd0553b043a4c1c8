package jobeff.analysis.advice;

import static jobeff.model.Amount.UNKNOWN;

import java.util.function.Function;
import jobeff.model.PartitionLimits;
import jobeff.model.Resource;
import jobeff.model.Site;
import org.jspecify.annotations.Nullable;

/**
 * How advice is given.
 *
 * @param risk the share of the runs whose request is cut that the cut may kill
 * @param sameInputs whether the next runs are known to be like these, so that a cut may go straight to the bound
 * @param limits of a partition, by its name, where the settings give none
 * @param waiting whether the advice is for jobs that were submitted and have not yet started
 * @param whyNoNet what in the site's settings or the script rules a safety net out, as a clause
 */
public record Policy(
        double risk,
        boolean sameInputs,
        Function<String, PartitionLimits> limits,
        Retries retries,
        boolean waiting,
        @Nullable String whyNoNet) {
    /** When a run that was killed is taken to be retried, by a workflow's engine or by a plain job's safety net. */
    public enum Retries {
        NEVER,
        WHERE_SEEN,
        /** Also where the script, or the file for the engine, has to see to it. */
        ALWAYS
    }

    public Policy(double risk, boolean sameInputs, Function<String, PartitionLimits> limits) {
        this(risk, sameInputs, limits, Retries.WHERE_SEEN, false, null);
    }

    public static final double USUAL_RISK = 0.01;

    /** Fewer runs than this say too little about the next. */
    public static final int FEWEST_RUNS = 3;

    public static final Policy USUAL = new Policy(USUAL_RISK, false, partition -> PartitionLimits.NOT_KNOWN);

    /** The most of a resource that a job may ask for in the partition; unknown where it has no known limit. */
    long most(Resource resource, Site site, @Nullable String partition) {
        if (resource != Resource.TIME && resource != Resource.MEMORY) {
            return UNKNOWN;
        }
        Site.Partition described = site.partition(partition);
        PartitionLimits set = described == null ? PartitionLimits.NOT_KNOWN : described.limits();
        PartitionLimits all = partition == null ? set : set.or(limits.apply(partition));
        return resource == Resource.TIME ? all.seconds() : all.nodeBytes();
    }
}
