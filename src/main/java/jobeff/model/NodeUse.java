package jobeff.model;

import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a job used on one of its nodes. A figure that was not recorded is null. */
public record NodeUse(
        String name,
        @Nullable Long cpus,
        @Nullable Double cpuEfficiency,
        @Nullable Long peakBytes,
        @Nullable Long memoryBytes,
        List<GpuUse> gpus) {
    /** {@code efficiency} is averaged over time. */
    public record GpuUse(
            String name,
            @Nullable Double efficiency,
            @Nullable Long peakBytes,
            @Nullable Long memoryBytes) {
        public @Nullable Double memoryEfficiency() {
            return Amount.ratio(peakBytes, memoryBytes);
        }
    }

    public @Nullable Double memoryEfficiency() {
        return Amount.ratio(peakBytes, memoryBytes);
    }

    public @Nullable Double gpuEfficiency() {
        return mean(GpuUse::efficiency);
    }

    public @Nullable Double gpuMemoryEfficiency() {
        return mean(GpuUse::memoryEfficiency);
    }

    private @Nullable Double mean(Function<GpuUse, @Nullable Double> figure) {
        List<Double> known = gpus.stream().map(figure).filter(Objects::nonNull).toList();
        return known.isEmpty() || known.size() < gpus.size()
                ? null
                : Double.valueOf(known.stream().mapToDouble(Double::doubleValue).sum() / known.size());
    }
}
