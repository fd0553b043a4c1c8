package jobeff.model;

import static jobeff.model.Amount.UNKNOWN;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The settings that hold for one cluster.
 *
 * @param bareMemoryUnit bytes in one unit of a saved MaxRSS that has no suffix
 * @param successStates the states that count as success besides COMPLETED
 */
public record Site(
        @Nullable String institution,
        @Nullable String clusterName,
        long granularityBytes,
        long bareMemoryUnit,
        Map<String, Partition> partitions,
        Power power,
        Map<Threshold, Double> thresholds,
        Weights weights,
        Set<JobState> successStates,
        Prices prices,
        Map<String, UnaryOperator<Trigger>> rules) {

    public static final Site DEFAULT = new Site(
            null,
            null,
            UNKNOWN,
            1,
            Map.of(),
            new Power(1, null, null, null),
            Map.of(),
            new Weights(1, 0.25, 10),
            Set.of(),
            Prices.NONE,
            Map.of());

    /** A partition's hardware. {@code gpu} is null where the settings give no type. */
    public record Partition(
            @Nullable Boolean gpu,
            @Nullable Double wattsPerCore,
            @Nullable Double wattsPerGpu,
            boolean wholeNode,
            boolean gpuUseRecorded,
            PartitionLimits limits,
            Prices prices,
            Map<String, UnaryOperator<Trigger>> rules) {}

    /** The data centre's overhead factor, and what its electricity emits and costs. */
    public record Power(
            double overhead,
            @Nullable Double gramsPerKwh,
            @Nullable Double costPerKwh,
            @Nullable String currency) {}

    /** What a wasted core-second, GiB-second and GPU-second weigh. */
    public record Weights(double cpu, double memory, double gpu) {
        /** Over the parts that are known; null when none is. */
        public @Nullable Double of(@Nullable Double cores, @Nullable Double gib, @Nullable Double gpus) {
            if (cores == null && gib == null && gpus == null) {
                return null;
            }
            return (cores == null ? 0 : cpu * cores)
                    + (gib == null ? 0 : memory * gib)
                    + (gpus == null ? 0 : gpu * gpus);
        }
    }

    public @Nullable Partition partition(@Nullable String name) {
        return name == null || partitions.isEmpty() ? null : partitions.get(name);
    }

    /** A rule's usual thresholds, with the changes of this site and then of the partition. */
    public Trigger trigger(String rule, Trigger usual, @Nullable Partition partition) {
        Trigger general = rules.getOrDefault(rule, UnaryOperator.identity()).apply(usual);
        return partition == null
                ? general
                : partition.rules.getOrDefault(rule, UnaryOperator.identity()).apply(general);
    }

    public boolean succeeds(JobState state) {
        return state == JobState.COMPLETED || state == JobState.UNSTATED || successStates.contains(state);
    }

    public Prices pricesOn(@Nullable Partition partition) {
        return partition == null || !partition.prices.given() ? prices : partition.prices.or(prices);
    }

    public double threshold(Threshold threshold) {
        Double value = thresholds.get(threshold);
        return value == null ? threshold.standard() : value;
    }

    public Site alsoSucceeding(Set<JobState> states) {
        Set<JobState> all = new HashSet<>(successStates);
        all.addAll(states);
        return new Site(
                institution,
                clusterName,
                granularityBytes,
                bareMemoryUnit,
                partitions,
                power,
                thresholds,
                weights,
                Set.copyOf(all),
                prices,
                rules);
    }

    /** Without its own names, and with each partition's settings under that partition's stand-in. */
    public Site unnamed(UnaryOperator<String> standIn) {
        Map<String, Partition> renamed = new HashMap<>();
        partitions.forEach((name, partition) -> renamed.put(standIn.apply(name), partition));
        return new Site(
                null,
                null,
                granularityBytes,
                bareMemoryUnit,
                renamed,
                power,
                thresholds,
                weights,
                successStates,
                prices,
                rules);
    }
}
