package jobeff.model;

import static jobeff.model.Amount.UNKNOWN;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A run's use over time. Each point stands for the time since the point before it, or since the run's start. */
public record Timeline(List<Moment> points) {
    /** Enough for a chart, and small enough to keep with every run. */
    public static final int MOST_POINTS = 240;

    /**
     * The mean use of CPUs and GPUs, and the most memory, in one stretch of time.
     *
     * @param cpusBusy NaN where it is not known, as is each share in {@code gpuUse}, which has one for each GPU
     */
    public record Moment(
            long offsetMillis, double cpusBusy, long memoryBytes, long gpuMemoryBytes, List<Double> gpuUse) {
        /** The mean over the GPUs; NaN unless all are known. */
        public double meanGpuUse() {
            return gpuUse.stream().mapToDouble(Double::doubleValue).average().orElse(Double.NaN);
        }
    }

    /** Null where the job has none, or its text is damaged. */
    public static @Nullable Timeline of(Job job) {
        String text = job.text(Field.TIMELINE);
        try {
            return text == null
                    ? null
                    : new Timeline(
                            Stream.of(text.split(";", -1)).map(Timeline::moment).toList());
        } catch (NumberFormatException | IndexOutOfBoundsException damaged) {
            return null;
        }
    }

    private static Moment moment(String text) {
        long[] cells = Stream.of(text.split(" ", -1)).mapToLong(Long::parseLong).toArray();
        return new Moment(
                cells[0],
                share(cells[1]),
                cells[2],
                cells[3],
                Arrays.stream(cells, 4, cells.length).mapToObj(Timeline::share).toList());
    }

    private static double share(long thousandths) {
        return thousandths < 0 ? Double.NaN : thousandths / 1000.0;
    }

    private static long thousandths(double share) {
        return Double.isNaN(share) ? UNKNOWN : Math.round(1000 * share);
    }

    /** The form that {@link Field#TIMELINE} stores, which docs/export.md describes. */
    public String text() {
        return points.stream()
                .map(point -> point.offsetMillis + " " + thousandths(point.cpusBusy) + " " + point.memoryBytes + " "
                        + point.gpuMemoryBytes
                        + point.gpuUse.stream()
                                .map(use -> " " + thousandths(use))
                                .collect(Collectors.joining()))
                .collect(Collectors.joining(";"));
    }

    public long lengthMillis() {
        return points.isEmpty() ? 0 : points.get(points.size() - 1).offsetMillis;
    }

    /** The same use in {@code count} even stretches of a run that took {@code totalMillis}, and began {@code delayMillis} before this timeline. */
    public Timeline resampled(long delayMillis, long totalMillis, int count) {
        int gpus = points.stream().mapToInt(point -> point.gpuUse.size()).max().orElse(0);
        List<Moment> even = new ArrayList<>();
        int first = 0;
        for (int place = 0; place < count; place++) {
            long from = totalMillis * place / count - delayMillis;
            long to = totalMillis * (place + 1) / count - delayMillis;
            while (first < points.size() && points.get(first).offsetMillis <= from) {
                first++;
            }
            even.add(between(first, from, to, gpus, to + delayMillis));
        }
        return new Timeline(even);
    }

    private Moment between(int first, long from, long to, int gpus, long offsetMillis) {
        double[] sums = new double[1 + gpus];
        double[] weights = new double[1 + gpus];
        long memory = UNKNOWN;
        long gpuMemory = UNKNOWN;
        for (int place = first; place < points.size() && startOf(place) < to; place++) {
            Moment point = points.get(place);
            long overlap = Math.min(to, point.offsetMillis) - Math.max(from, startOf(place));
            memory = Math.max(memory, point.memoryBytes);
            gpuMemory = Math.max(gpuMemory, point.gpuMemoryBytes);
            for (int series = 0; series <= point.gpuUse.size(); series++) {
                double value = series == 0 ? point.cpusBusy : point.gpuUse.get(series - 1);
                if (!Double.isNaN(value)) {
                    sums[series] += value * (double) overlap;
                    weights[series] += (double) overlap;
                }
            }
        }
        return new Moment(
                offsetMillis,
                sums[0] / weights[0],
                memory,
                gpuMemory,
                IntStream.rangeClosed(1, gpus)
                        .mapToObj(gpu -> sums[gpu] / weights[gpu])
                        .toList());
    }

    /** When the stretch of the point at this place began. */
    public long startOf(int place) {
        return place == 0 ? 0 : points.get(place - 1).offsetMillis;
    }

    /** Two timelines with the same stretches as one, point by point. */
    public Timeline with(Timeline other, BinaryOperator<Moment> together) {
        return new Timeline(IntStream.range(0, points.size())
                .mapToObj(place -> together.apply(points.get(place), other.points.get(place)))
                .toList());
    }
}
