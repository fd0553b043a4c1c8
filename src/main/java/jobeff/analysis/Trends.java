package jobeff.analysis;

import static jobeff.model.Amount.known;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import jobeff.analysis.table.Figure;
import jobeff.analysis.table.RunRow;
import jobeff.model.Amount;

/** Aggregates for pictures, whose size does not grow with the number of runs. */
public final class Trends implements Tally<Trends> {
    private final long step;

    /** For each step of time, the change in the cores allocated, used and not measured; then the part-steps of each. */
    private final Map<Long, double[]> steps = new HashMap<>();

    private final Map<MemoryCell, Long> memory = new HashMap<>();

    /** Mean cores over a span of time. */
    public record Span(long start, long seconds, double allocated, double used, double unmeasured) {}

    /** Runs whose allocation and peak round to the same half power of two, given as those exponents doubled. */
    public record MemoryCell(int allocated, int used) {}

    /** Time is kept in steps of so many hours. */
    public Trends(long stepHours) {
        step = 3600 * stepHours;
    }

    @Override
    public void add(RunRow run) {
        if (!run.counted()) {
            return;
        }
        if (run.get(Figure.PEAK_BYTES) >= 0 && run.get(Figure.MEMORY_BYTES) > 0) {
            memory.merge(
                    new MemoryCell(
                            halfPowers(run.amount(Figure.MEMORY_BYTES)), halfPowers(run.amount(Figure.PEAK_BYTES))),
                    1L,
                    Long::sum);
        }
        hold(run);
    }

    /** Adds a run to the spans alone. */
    public void hold(RunRow run) {
        long end = run.end();
        long start = Amount.or(run.amount(Figure.START), end - run.amount(Figure.ELAPSED));
        double held = run.get(Figure.CORE_SECONDS);
        double waste = run.get(Figure.CPU_WASTE);
        if (!Double.isNaN(held) && known(start) && end > start) {
            double[] cores = {held, Double.isNaN(waste) ? 0 : held - waste, Double.isNaN(waste) ? held : 0};
            change(start, cores, 1.0 / (end - start));
            change(end, cores, -1.0 / (end - start));
        }
    }

    private void change(long time, double[] coreSeconds, double perSecond) {
        double[] hour = steps.computeIfAbsent(time / step, key -> new double[6]);
        for (int kind = 0; kind < 3; kind++) {
            hour[kind] += coreSeconds[kind] * perSecond;
            hour[3 + kind] -= coreSeconds[kind] * perSecond * (time % step);
        }
    }

    private static int halfPowers(long bytes) {
        return (int) Math.round(2 * Math.log((double) Math.max(bytes, Amount.MIB)) / Math.log(2));
    }

    @Override
    public void merge(Trends later) {
        later.memory.forEach((cell, runs) -> memory.merge(cell, runs, Long::sum));
        later.steps.forEach((hour, changes) -> {
            double[] mine = steps.computeIfAbsent(hour, key -> new double[6]);
            Arrays.setAll(mine, index -> mine[index] + changes[index]);
        });
    }

    /** Each run's use is spread evenly over its life. Spans are whole steps, and as short as {@code most} allows. */
    public List<Span> spans(int most) {
        if (steps.isEmpty()) {
            return List.of();
        }
        long first = Collections.min(steps.keySet());
        long count = Collections.max(steps.keySet()) - first + 1;
        long width = (count + most - 1) / most;
        List<Span> spans = new ArrayList<>();
        double[] cores = new double[3];
        double[] none = new double[6];
        for (long from = first; from < first + count; from += width) {
            double[] sum = new double[3];
            for (long hour = from; hour < from + width; hour++) {
                double[] changes = steps.getOrDefault(hour, none);
                for (int kind = 0; kind < 3; kind++) {
                    cores[kind] += changes[kind];
                    sum[kind] += Math.max(0, cores[kind] + changes[3 + kind] / step) / width;
                }
            }
            spans.add(new Span(from * step, width * step, sum[0], sum[1], sum[2]));
        }
        return spans;
    }

    public Map<MemoryCell, Long> memory() {
        Map<MemoryCell, Long> ordered =
                new TreeMap<>(Comparator.comparingInt(MemoryCell::allocated).thenComparingInt(MemoryCell::used));
        ordered.putAll(memory);
        return ordered;
    }
}
