package jobeff.analysis.advice;

import org.jspecify.annotations.Nullable;

/** A workload's latest submissions, which show whether its owner fits each time limit to the run. */
final class RecentSubmissions {
    private static final int KEPT = 20;

    private final int[] numbers = new int[KEPT];
    private final @Nullable RequestSeries[] series = new RequestSeries[KEPT];
    private final boolean[] tight = new boolean[KEPT];
    private int seen;

    void add(int submission, RequestSeries own, boolean usedOverHalf) {
        for (int index = 0; index < Math.min(seen, KEPT); index++) {
            if (numbers[index] == submission && own.equals(series[index])) {
                tight[index] |= usedOverHalf;
                return;
            }
        }
        int index = seen++ % KEPT;
        numbers[index] = submission;
        series[index] = own;
        tight[index] = usedOverHalf;
    }

    /** The share that asked for something else, and used over half of it. */
    double fittedOtherThan(RequestSeries own) {
        int others = 0;
        for (int index = 0; index < Math.min(seen, KEPT); index++) {
            others += !own.equals(series[index]) && tight[index] ? 1 : 0;
        }
        return others / (double) Math.max(1, Math.min(seen, KEPT));
    }
}
