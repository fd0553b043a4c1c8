package jobeff.analysis.advice;

import static jobeff.model.Amount.known;

import java.util.function.Function;
import jobeff.model.Amount;
import jobeff.model.Field;
import jobeff.model.PartitionLimits;
import jobeff.model.Resources;
import jobeff.model.Run;

/** What to ask for after a run was killed, by the same rule as advice. It is unknown where the old request is, and never above the partition's limit. */
public record RetryRequest(Run killed, PartitionLimits limits) {
    /** Room above a peak that is already past the limit, as where limits are checked only now and then. */
    private static final double ABOVE_PEAK = 1.25;

    public static RetryRequest of(Run killed, Function<String, PartitionLimits> limits) {
        return new RetryRequest(
                killed,
                new Policy(Policy.USUAL_RISK, true, limits).limitsOf(killed.site(), killed.text(Field.PARTITION)));
    }

    /** For each node. */
    public long oldBytes() {
        Resources held = killed.job().allocated();
        return known(held.memoryBytes()) ? held.memoryBytes() / Math.max(1, held.nodes()) : Amount.UNKNOWN;
    }

    public long bytes(long peak) {
        return raised(Resource.MEMORY, oldBytes(), peak, limits.nodeBytes());
    }

    public long seconds() {
        return raised(Resource.TIME, killed.job().times().limit(), 0, limits.seconds());
    }

    public long diskBytes(long peak) {
        return raised(Resource.DISK, killed.amount(Field.DISK_REQUESTED_BYTES), peak, Amount.UNKNOWN);
    }

    private long raised(Resource resource, long asked, long peak, long most) {
        return asked <= 0
                ? Amount.UNKNOWN
                : Math.min(
                        resource.roundUp(Math.max(asked * RequestSeries.RAISE, peak * ABOVE_PEAK), killed.site()),
                        Amount.or(most, Long.MAX_VALUE));
    }
}
