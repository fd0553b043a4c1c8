package jobeff.model;

/**
 * The thresholds from which one of {@code notify}'s rules applies.
 *
 * @param percent the wasted share of a workload
 * @param amount in the rule's unit, over all such workloads of a user
 * @param perGpu the cores or GiB for each GPU that are never too many
 */
public record Trigger(boolean on, double percent, double amount, double perGpu) {}
