package jobeff.analysis;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.commons.math3.util.KthSelector;
import org.jspecify.annotations.Nullable;

/** The known values of one measure. */
public final class Distribution {
    /** Selecting a few ranks is much quicker than sorting. Random pivots keep it so for values in any order. */
    private static final KthSelector SELECTOR =
            new KthSelector((work, from, to) -> ThreadLocalRandom.current().nextInt(from, to));

    private final Measure measure;
    private final double[] values;
    private final long unknown;
    private final int[] pivots = new int[1023];
    private final DoubleSummaryStatistics statistics = new DoubleSummaryStatistics();
    private final DoubleSummaryStatistics logarithms = new DoubleSummaryStatistics();

    /** Takes the array over, and reorders it. */
    Distribution(Measure measure, double[] values, long unknown) {
        this.measure = measure;
        this.values = values;
        this.unknown = unknown;
        Arrays.fill(pivots, -1);
        for (double value : values) {
            statistics.accept(value);
            if (value > 0) {
                logarithms.accept(Math.log(value));
            }
        }
    }

    /** Of the values that are numbers, among so many runs. */
    public static Distribution of(Measure measure, double[] values, long runs) {
        double[] known =
                Arrays.stream(values).filter(value -> !Double.isNaN(value)).toArray();
        return new Distribution(measure, known, runs - known.length);
    }

    public Measure measure() {
        return measure;
    }

    public long count() {
        return values.length;
    }

    public long unknown() {
        return unknown;
    }

    /** Interpolates between the two nearest values, as spreadsheets, R and NumPy do. */
    public synchronized @Nullable Double quantile(double share) {
        return quantile(this::ranked, values.length, share);
    }

    private double ranked(int rank) {
        if (rank == 0 || rank == values.length - 1) {
            return rank == 0 ? statistics.getMin() : statistics.getMax();
        }
        return SELECTOR.select(values, pivots, rank);
    }

    static @Nullable Double quantile(java.util.function.IntToDoubleFunction sorted, int count, double share) {
        if (count == 0) {
            return null;
        }
        double rank = share * (count - 1);
        int below = (int) rank;
        double lower = sorted.applyAsDouble(below);
        return rank == below ? lower : lower + (rank - below) * (sorted.applyAsDouble(below + 1) - lower);
    }

    public @Nullable Double mean() {
        return values.length == 0 ? null : statistics.getAverage();
    }

    public @Nullable Double geometricMean() {
        return logarithms.getCount() == 0 ? null : Math.exp(logarithms.getAverage());
    }

    public @Nullable Double total() {
        return measure.amount() && values.length > 0 ? statistics.getSum() : null;
    }

    /** Counts for each tenth up to 1, and then for the values above 1. */
    public synchronized List<Long> tenths() {
        long[] counts = new long[11];
        for (double value : values) {
            counts[value > 1 ? 10 : Math.min(9, (int) (value * 10 + 1e-9))]++;
        }
        return Arrays.stream(counts).boxed().toList();
    }
}
