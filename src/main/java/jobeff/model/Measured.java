package jobeff.model;

/**
 * Use measured for a whole job rather than for its steps.
 *
 * @param nodePeakBytes the peak of the fullest node
 * @param gpuMillionths GPU utilisation averaged over time and devices
 */
public record Measured(
        MemorySource source,
        long cpuMillis,
        long peakBytes,
        long nodePeakBytes,
        long gpuMillionths,
        long gpuMemoryBytes,
        long gpuCapacityBytes) {}
