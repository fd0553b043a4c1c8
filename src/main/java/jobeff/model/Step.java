package jobeff.model;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A part of a job whose use was recorded on its own. */
public final class Step extends Entry {
    public static final String BATCH = "batch";
    public static final String EXTERN = "extern";

    /**
     * What a step used. Memory figures are peaks.
     *
     * @param cpuMillis from the processes' own counters, which miss killed children
     * @param sampledCpuMillis from periodic samples
     * @param memoryBytes summed over the tasks
     * @param gpuPeakPercent summed over the GPUs
     */
    public record Usage(
            long cpuMillis,
            long sampledCpuMillis,
            long memoryBytes,
            long largestTaskBytes,
            long smallestTaskBytes,
            long gpuPeakPercent,
            long gpuMemoryBytes) {
        public boolean hasMemory() {
            return memoryBytes > 0 || largestTaskBytes > 0;
        }
    }

    Step(JobId id, long[] amounts, @Nullable String[] texts) {
        super(Slots.STEP, id, amounts, texts);
    }

    public static EntryBuilder of(JobId job, String step) {
        return new EntryBuilder(Slots.STEP, job).set(Field.STEP, step);
    }

    public String step() {
        return requireNonNullElse(text(Field.STEP), "");
    }

    public long nodes() {
        return amount(Field.NODES);
    }

    public long cpus() {
        return amount(Field.CPUS);
    }

    public long tasks() {
        return amount(Field.TASKS);
    }

    public Usage usage() {
        return new Usage(
                amount(Field.CPU_MILLIS),
                amount(Field.SAMPLED_CPU_MILLIS),
                amount(Field.MEM_BYTES),
                amount(Field.LARGEST_TASK_BYTES),
                amount(Field.SMALLEST_TASK_BYTES),
                amount(Field.GPU_PEAK_PERCENT),
                amount(Field.GPU_MEM_BYTES));
    }

    /** The step that only holds stray processes, such as a login to the node. */
    public boolean extern() {
        return step().equals(EXTERN);
    }

    /** The job's script or shell, which is always one task on the first node. */
    public boolean script() {
        return step().equals(BATCH) || step().equals("interactive");
    }

    public boolean numbered() {
        return !extern() && !script();
    }

    /** Whether it ran only on other nodes than the script among these steps. */
    public boolean beside(@Nullable Step script) {
        return script != null
                && numbered()
                && (flag(Field.BESIDE_SCRIPT) || id().dialect().quirks().besideScript(this, script));
    }

    public static @Nullable Step scriptOf(List<Step> steps) {
        for (Step step : steps) {
            if (step.script()) {
                return step;
            }
        }
        return null;
    }
}
