package jobeff.analysis.advice;

import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Amount.known;

import java.util.function.Function;
import jobeff.analysis.diagnosis.Diagnosis;
import jobeff.model.Amount;
import jobeff.model.Changes;
import jobeff.model.Field;
import jobeff.model.PartitionLimits;
import jobeff.model.Resource;
import jobeff.model.Run;
import org.jspecify.annotations.Nullable;

/**
 * What to ask for after a run was killed, by the same rule as advice, and never above the partition's limit.
 *
 * @param before the request that it hit, for each node if that is memory, and {@code after} the one to make now; both unknown where the old request is
 * @param limitKnown whether the partition's limit is known, and so has been kept to
 */
public record RetryRequest(Run killed, @Nullable Resource resource, long before, long after, boolean limitKnown) {
    /** Room above a peak that is already past the limit, as where limits are checked only now and then. */
    private static final double ABOVE_PEAK = 1.25;

    /** With no {@code resource}, the request stays as it was. */
    public static RetryRequest of(
            Run killed,
            @Nullable Resource resource,
            long peak,
            long smallerRequestsKilled,
            Function<String, PartitionLimits> limits) {
        long before = resource == null ? UNKNOWN : Changes.had(killed, resource);
        if (resource == null || before <= 0) {
            return new RetryRequest(killed, resource, UNKNOWN, UNKNOWN, false);
        }
        long most =
                new Policy(Policy.USUAL_RISK, true, limits).most(resource, killed.site(), killed.text(Field.PARTITION));
        double wanted = Math.max(
                before * Diagnosis.raise(resource, smallerRequestsKilled),
                resource == Resource.TIME ? 0 : peak * ABOVE_PEAK);
        return new RetryRequest(
                killed,
                resource,
                before,
                Math.min(RoundValues.up(resource, wanted, killed.site()), Amount.or(most, Long.MAX_VALUE)),
                known(most));
    }

    /** For the first run again, where this request was worked out from a later one that was killed with more. */
    public RetryRequest inPlaceOf(Run first) {
        return new RetryRequest(first, resource, before, after, limitKnown);
    }

    /** No less than another run had, which was not killed for this resource. */
    public RetryRequest atLeastAs(Run other) {
        return resource == null ? this : atLeast(Changes.had(other, resource));
    }

    public RetryRequest atLeast(long amount) {
        return new RetryRequest(killed, resource, before, Math.max(after, amount), limitKnown);
    }
}
