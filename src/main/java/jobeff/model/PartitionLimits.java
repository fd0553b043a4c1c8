package jobeff.model;

import static jobeff.model.Amount.UNKNOWN;

/** The most time, and memory on a node, that a partition's jobs may ask for; and whether it is known to be the default one. */
public record PartitionLimits(long seconds, long nodeBytes, boolean byDefault) {
    public static final PartitionLimits NOT_KNOWN = new PartitionLimits(UNKNOWN, UNKNOWN);

    public PartitionLimits(long seconds, long nodeBytes) {
        this(seconds, nodeBytes, false);
    }

    public PartitionLimits or(PartitionLimits fallback) {
        return new PartitionLimits(
                Amount.or(seconds, fallback.seconds),
                Amount.or(nodeBytes, fallback.nodeBytes),
                byDefault || fallback.byDefault);
    }
}
