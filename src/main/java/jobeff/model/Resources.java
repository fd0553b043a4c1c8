package jobeff.model;

import static jobeff.model.Amount.UNKNOWN;

/** What was asked for or allocated, summed over all nodes. */
public record Resources(long nodes, long cpus, long gpus, long memoryBytes, long billing) {
    public static final Resources NONE = new Resources(UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN);

    public Resources largest(Resources other) {
        return new Resources(
                Math.max(nodes, other.nodes),
                Math.max(cpus, other.cpus),
                Math.max(gpus, other.gpus),
                Math.max(memoryBytes, other.memoryBytes),
                Math.max(billing, other.billing));
    }
}
