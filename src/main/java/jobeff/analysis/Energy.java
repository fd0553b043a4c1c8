package jobeff.analysis;

import static java.util.Objects.requireNonNullElse;

import jobeff.model.Run;
import jobeff.model.Site;
import org.jspecify.annotations.Nullable;

/**
 * A run's energy in kWh, by the Green Algorithms method (Lannelongue, Grealey and Inouye, 2021).
 *
 * @param unneeded drawn by memory that was allocated and not needed, with its overhead
 */
public record Energy(
        double cpu,
        double gpu,
        double memory,
        double overhead,
        double unneeded,
        boolean assumedFullUse,
        boolean assumedOneGpu) {
    private static final double WATTS_PER_GIB = 0.3725;
    private static final double WATT_SECONDS_PER_KWH = 3_600_000;

    /** Null where the settings give no power figure for the run's partition. */
    public static @Nullable Energy of(Run run) {
        Site.Partition partition = run.partition();
        Double coreSeconds = run.held().coreSeconds();
        if (partition == null || partition.wattsPerCore() == null || coreSeconds == null || !run.counted()) {
            return null;
        }
        double elapsed = (double) run.job().elapsed();
        Double busy = run.used().cpuSeconds();
        Double gpuSeconds = run.held().gpuSeconds();
        double cpu = requireNonNullElse(busy, coreSeconds) * partition.wattsPerCore() / WATT_SECONDS_PER_KWH;
        double gpu = requireNonNullElse(gpuSeconds, elapsed)
                * requireNonNullElse(partition.wattsPerGpu(), 0.0)
                / WATT_SECONDS_PER_KWH;
        double memory = requireNonNullElse(run.held().memoryGibSeconds(), 0.0) * WATTS_PER_GIB / WATT_SECONDS_PER_KWH;
        double factor = run.site().power().overhead();
        Double excess = run.wholeNode() ? null : run.memoryOverallocation();
        return new Energy(
                cpu,
                gpu,
                memory,
                (cpu + gpu + memory) * (factor - 1),
                excess == null ? 0 : memory * (1 - 1 / excess) * factor,
                busy == null,
                gpuSeconds == null && partition.wattsPerGpu() != null);
    }

    public double kwh() {
        return cpu + gpu + memory + overhead;
    }

    public static @Nullable Double times(double kwh, @Nullable Double rate) {
        return rate == null ? null : kwh * rate;
    }
}
