package jobeff.analysis;

import static java.util.Objects.requireNonNullElse;

import jobeff.analysis.table.Figure;
import jobeff.analysis.table.RunRow;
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
    public static @Nullable Energy of(RunRow run) {
        Site.Partition partition = run.partition();
        if (partition == null
                || partition.wattsPerCore() == null
                || Double.isNaN(run.get(Figure.CORE_SECONDS))
                || !run.counted()) {
            return null;
        }
        double busy = run.get(Figure.CPU_SECONDS);
        double gpuSeconds = run.get(Figure.GPU_SECONDS);
        double cpu = or(busy, run.get(Figure.CORE_SECONDS)) * partition.wattsPerCore() / WATT_SECONDS_PER_KWH;
        double gpu = or(gpuSeconds, run.get(Figure.ELAPSED))
                * requireNonNullElse(partition.wattsPerGpu(), 0.0)
                / WATT_SECONDS_PER_KWH;
        double memory = or(run.get(Figure.GIB_SECONDS), 0) * WATTS_PER_GIB / WATT_SECONDS_PER_KWH;
        double factor = run.site().power().overhead();
        double excess = run.ratio(Figure.REQUESTED_BYTES, Figure.NEEDED_BYTES);
        return new Energy(
                cpu,
                gpu,
                memory,
                (cpu + gpu + memory) * (factor - 1),
                excess > 1 && !partition.wholeNode() ? memory * (1 - 1 / excess) * factor : 0,
                Double.isNaN(busy),
                Double.isNaN(gpuSeconds) && partition.wattsPerGpu() != null);
    }

    private static double or(double value, double fallback) {
        return Double.isNaN(value) ? fallback : value;
    }

    public double kwh() {
        return cpu + gpu + memory + overhead;
    }

    public static @Nullable Double times(double kwh, @Nullable Double rate) {
        return rate == null ? null : kwh * rate;
    }
}
