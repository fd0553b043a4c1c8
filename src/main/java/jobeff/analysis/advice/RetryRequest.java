package jobeff.analysis.advice;

import static jobeff.model.Amount.UNKNOWN;

import java.util.function.Function;
import jobeff.analysis.diagnosis.Diagnosis;
import jobeff.model.Amount;
import jobeff.model.Changes;
import jobeff.model.JobRequest;
import jobeff.model.PartitionLimits;
import jobeff.model.Resource;
import jobeff.model.Run;
import org.jspecify.annotations.Nullable;

/**
 * What to ask for after a run was killed, by the same rule as advice, and never above the partition's limit.
 *
 * @param before the request that it hit, for each node if that is memory, and {@code after} the one to make now; both unknown where the old request is
 * @param most the limit of the partition that the next try goes to, where that is known
 */
public record RetryRequest(Run killed, @Nullable Resource resource, long before, long after, long most) {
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
            return new RetryRequest(killed, resource, UNKNOWN, UNKNOWN, UNKNOWN);
        }
        String partition = JobRequest.of(killed.job()).partitionOfNextTry(killed.job());
        long most = new Policy(Policy.USUAL_RISK, true, limits).most(resource, killed.site(), partition);
        double wanted = Math.max(
                before * Diagnosis.raise(resource, smallerRequestsKilled),
                resource == Resource.TIME ? 0 : peak * ABOVE_PEAK);
        return new RetryRequest(
                killed,
                resource,
                before,
                Math.min(RoundValues.up(resource, wanted, killed.site()), Amount.or(most, Long.MAX_VALUE)),
                most);
    }

    /** For the first run again, where this request was worked out from a later one that was killed with more. */
    public RetryRequest inPlaceOf(Run first) {
        return new RetryRequest(first, resource, before, after, most);
    }

    /** No less than another run had, which was not killed for this resource. */
    public RetryRequest atLeastAs(Run other) {
        return resource == null ? this : atLeast(Changes.had(other, resource));
    }

    /** No less than the job's script asks for, as far as the partition allows. */
    public RetryRequest atLeastInScript(long amount) {
        return atLeast(Math.min(amount, Amount.or(most, Long.MAX_VALUE)));
    }

    private RetryRequest atLeast(long amount) {
        return new RetryRequest(killed, resource, before, Math.max(after, amount), most);
    }
}
