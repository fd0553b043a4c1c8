package jobeff.model;

import org.jspecify.annotations.Nullable;

/**
 * A part of a job whose use was recorded on its own.
 *
 * @param step {@code batch}, {@code extern}, a number, or another short name
 */
public record Step(
        JobId id,
        @Nullable String cluster,
        String step,
        @Nullable String name,
        Outcome outcome,
        Times times,
        long nodes,
        long cpus,
        long tasks,
        Usage usage)
        implements Entry {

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

    /** The step that only holds stray processes, such as a login to the node. */
    public boolean extern() {
        return step.equals(EXTERN);
    }

    /** The job's script or shell, which is always one task on the first node. */
    public boolean script() {
        return step.equals(BATCH) || step.equals("interactive");
    }

    public boolean numbered() {
        return !extern() && !script();
    }

    public Step with(@Nullable String newCluster, @Nullable String newName, long newTasks, Usage newUsage) {
        return new Step(id, newCluster, step, newName, outcome, times, nodes, cpus, newTasks, newUsage);
    }
}
