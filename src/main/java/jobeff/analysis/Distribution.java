package jobeff.analysis;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The known values of one measure, in ascending order. */
public final class Distribution {
    private final Measure measure;
    private final double[] values;
    private final long unknown;

    /** Takes the array over, and sorts it. */
    Distribution(Measure measure, double[] values, long unknown) {
        this.measure = measure;
        this.values = values;
        this.unknown = unknown;
        Arrays.sort(values);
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
    public @Nullable Double quantile(double share) {
        return quantile(index -> values[index], values.length, share);
    }

    static @Nullable Double quantile(java.util.function.IntToDoubleFunction sorted, int count, double share) {
        if (count == 0) {
            return null;
        }
        double rank = share * (count - 1);
        int below = (int) rank;
        return sorted.applyAsDouble(below)
                + (rank - below) * (sorted.applyAsDouble(Math.min(below + 1, count - 1)) - sorted.applyAsDouble(below));
    }

    public @Nullable Double mean() {
        return values.length == 0 ? null : Arrays.stream(values).sum() / values.length;
    }

    public @Nullable Double geometricMean() {
        double logarithms = 0;
        int positive = 0;
        for (double value : values) {
            if (value > 0) {
                logarithms += Math.log(value);
                positive++;
            }
        }
        return positive == 0 ? null : Math.exp(logarithms / positive);
    }

    public @Nullable Double total() {
        return measure.amount() && values.length > 0 ? Arrays.stream(values).sum() : null;
    }

    /** Counts for each tenth up to 1, and then for the values above 1. */
    public List<Long> tenths() {
        long[] counts = new long[11];
        for (double value : values) {
            counts[value > 1 ? 10 : Math.min(9, (int) (value * 10 + 1e-9))]++;
        }
        return Arrays.stream(counts).boxed().toList();
    }
}
