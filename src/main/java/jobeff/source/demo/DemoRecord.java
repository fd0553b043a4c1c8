package jobeff.source.demo;

import static jobeff.model.Amount.UNKNOWN;

import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import jobeff.model.Amount;
import jobeff.model.Field;
import jobeff.model.Job;
import jobeff.model.Measured;
import jobeff.model.MemorySource;
import jobeff.model.Timeline;

/** The stories of the demo's jobs that had {@code jobeff record} in their scripts. */
enum DemoRecord {
    /** Parallel work, and then a long tail on one core. */
    SERIAL_TAIL,
    LEAK,
    /** A little work, in a session that was then left open. */
    LEFT_OPEN,
    /** It prepares its data, and then feeds the first of its two GPUs from one core. */
    STARVED_GPU;

    private static final int POINTS = 100;
    private static final int SERIAL_FROM = 50;
    private static final int IDLE_FROM = 5;
    private static final int GPU_FROM = 70;

    /** The job with a timeline that adds up to its CPU time, and reaches this peak. */
    Job addedTo(Job job, long peakBytes) {
        double meanCpus = job.cpuMillis() / 1000.0 / (double) job.elapsed();
        List<Timeline.Moment> points = IntStream.range(0, POINTS)
                .mapToObj(place -> new Timeline.Moment(
                        1000 * job.elapsed() * (place + 1) / POINTS,
                        cpus(place, meanCpus),
                        Math.round((double) peakBytes * memory(place)),
                        gpuMemory(place),
                        gpus(place, (int) job.allocated().gpus())))
                .toList();
        double gpuUse = points.stream().mapToDouble(Timeline.Moment::meanGpuUse).sum() / POINTS;
        return job.edit()
                .measured(new Measured(
                        MemorySource.RECORD,
                        job.cpuMillis(),
                        peakBytes,
                        peakBytes / job.allocated().nodes(),
                        Double.isNaN(gpuUse) ? UNKNOWN : Math.round(1e6 * gpuUse),
                        gpuMemory(POINTS - 1),
                        UNKNOWN))
                .set(Field.TIMELINE, new Timeline(points).text())
                .job();
    }

    private double cpus(int place, double mean) {
        return switch (this) {
            case SERIAL_TAIL -> busyUntil(SERIAL_FROM, 1, place, mean);
            case LEAK -> mean;
            case LEFT_OPEN -> busyUntil(IDLE_FROM, 0.01, place, mean);
            case STARVED_GPU -> busyUntil(GPU_FROM, 1, place, mean);
        };
    }

    private static double busyUntil(int end, double afterwards, int place, double mean) {
        return place >= end ? afterwards : (mean * POINTS - afterwards * (POINTS - end)) / end;
    }

    private double memory(int place) {
        return switch (this) {
            case SERIAL_TAIL -> place < SERIAL_FROM ? 1 : 0.4;
            case LEAK -> 0.2 + 0.8 * (place + 1) / POINTS;
            case LEFT_OPEN -> 1;
            case STARVED_GPU -> Math.min(1, (place + 1.0) / GPU_FROM);
        };
    }

    private List<Double> gpus(int place, int count) {
        return this == STARVED_GPU && place >= GPU_FROM ? List.of(0.3, 0.0) : Collections.nCopies(count, 0.0);
    }

    private long gpuMemory(int place) {
        return switch (this) {
            case SERIAL_TAIL, LEAK -> UNKNOWN;
            case LEFT_OPEN -> 0;
            case STARVED_GPU -> place < GPU_FROM ? 0 : 31 * Amount.GIB;
        };
    }
}
