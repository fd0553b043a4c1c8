package jobeff.analysis.advice;

/** A value that the next run will pass only with a stated risk, learnt from the runs so far. docs/advice.md has the method. */
final class TailBound {

    private static final int LATEST = 20;
    private static final double FULL_COVER_MARGIN = 1.2;
    private static final double MARGIN_FOR_EACH_MISS = 0.03;

    private final double risk;
    private final double widestMargin;
    private final LatestValues history;
    private final LatestValues latest = new LatestValues(LATEST);
    private long count;
    private double largest;
    /** Misses beyond what the risk allows, which widen the margin until they are made up for. */
    private double debt;

    private double bound;

    TailBound(double risk, double widestMargin) {
        this.risk = risk;
        this.widestMargin = widestMargin;
        history = new LatestValues(risk == 0 ? 1 : (int) Math.min(20_000, Math.max(1_000, 10 / risk)));
    }

    void observe(double value) {
        if (count > 0) {
            debt = Math.max(0, debt + (value > bound ? 1 : 0) - risk);
        }
        count++;
        largest = Math.max(largest, value);
        history.add(value);
        latest.add(value);
        double margin = Math.min(widestMargin, 1.02 + 1.5 / count);
        bound = risk == 0
                ? largest * Math.max(FULL_COVER_MARGIN, margin)
                : tail() * (margin + MARGIN_FOR_EACH_MISS * Math.max(0, debt - 1));
    }

    private double tail() {
        int size = history.size();
        double expected = (size + 1) * risk;
        if (expected >= 1) {
            // The latest runs count on their own, so that a workload that grows is followed at once.
            int latestRank = Math.max(2, (int) (latest.size() * risk));
            return Math.max(
                    history.largest(Math.min(size, (int) expected)),
                    latest.largest(Math.min(latest.size(), latestRank)));
        }
        // Too few runs to have seen so rare a value: extend the tail at the rate at which its top values grow.
        int top = Math.min(25, size / 4);
        double growth = 0;
        for (int rank = 1; rank <= top; rank++) {
            growth += Math.log(history.largest(rank) / history.largest(top + 1)) / top;
        }
        return history.largest(1) * Math.min(3, Math.exp(growth * Math.log(1 / expected)));
    }

    long count() {
        return count;
    }

    double bound() {
        return bound;
    }

    /** The largest of the latest values. */
    double latestHigh() {
        return count == 0 ? 0 : latest.largest(1);
    }
}
