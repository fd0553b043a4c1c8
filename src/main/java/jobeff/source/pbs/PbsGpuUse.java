package jobeff.source.pbs;

import static jobeff.model.Amount.UNKNOWN;

import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;
import jobeff.model.Amount;
import jobeff.source.text.Notation;
import org.jspecify.annotations.Nullable;

/**
 * GPU use as sites' hooks add it to {@code resources_used}; PBS itself records none.
 *
 * @param busyMillionths averaged over time and the job's GPUs
 */
record PbsGpuUse(long busyMillionths, long memoryMillionths, long memoryBytes) {
    private static final PbsGpuUse NOT_RECORDED = new PbsGpuUse(UNKNOWN, UNKNOWN, UNKNOWN);
    private static final String USED = "resources_used.";
    private static final Pattern EACH_GPU = Pattern.compile("gpu\\d+:(\\d[\\w.]*)");

    static PbsGpuUse of(Map<String, String> values, long gpus) {
        if (gpus <= 0) {
            return NOT_RECORDED;
        }
        // CESNET's hook sums both of its percentages over the GPUs.
        double busy = Notation.leading(values.get(USED + "gpupercent"));
        double memory = Notation.leading(values.get(USED + "gpumemmaxpercent"));
        // Gadi's figure may be a sum or a mean. They agree for one GPU, and only a sum passes 100.
        double gadi = Notation.leading(values.get(USED + "gpu_util"));
        busy = Double.isNaN(busy) && (gpus == 1 || gadi > 100 || gadi == 0) ? gadi : busy;
        busy = Double.isNaN(busy)
                ? overGpus(values.get(USED + "GPU_smUtilization_average_per_node_gpu"), gpus, Notation::leading)
                : busy;
        double bytes = overGpus(values.get(USED + "GPU_maxGpuMemoryUsed_per_node_gpu"), gpus, size ->
                (double) Notation.bytes(size, false));
        return new PbsGpuUse(share(busy, gpus), share(memory, gpus), Amount.positive(Notation.whole(bytes)));
    }

    /** The DCGM hook writes {@code node:(gpu0:87%+gpu1:90%)}. A list that lacks one of the job's GPUs gives no sum. */
    private static double overGpus(@Nullable String list, long gpus, ToDoubleFunction<String> reading) {
        List<String> each = list == null
                ? List.of()
                : EACH_GPU.matcher(list).results().map(found -> found.group(1)).toList();
        return each.size() == gpus ? each.stream().mapToDouble(reading).sum() : Double.NaN;
    }

    private static long share(double percentSum, long gpus) {
        return percentSum <= 100.5 * gpus ? Notation.whole(Math.min(100, percentSum / gpus) * 1e4) : UNKNOWN;
    }
}
