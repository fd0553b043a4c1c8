package jobeff.analysis.advice;

import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Amount.known;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;

/**
 * What a pipeline asks for by itself, attempt by attempt, as far as its runs show.
 *
 * @param seen its first request, and the larger ones of its retries; empty where the request is not known
 */
record OwnSteps(List<Long> seen) {
    private static final double SAME = 1.05;
    private static final int MOST_STEPS = 5;

    /** The first request is the largest that was in use, since a smaller one may be from an earlier file of ours. */
    static OwnSteps of(TaskAttempts runs, ToLongFunction<Sample> asked) {
        long first = runs.firsts().stream().mapToLong(asked).max().orElse(UNKNOWN);
        if (first <= 0 || first == Long.MAX_VALUE) {
            return new OwnSteps(List.of());
        }
        List<Long> seen = new ArrayList<>(List.of(first));
        for (long step : runs.retries().stream().mapToLong(asked).sorted().toArray()) {
            if (step > SAME * seen.get(seen.size() - 1) && step < Long.MAX_VALUE) {
                seen.add(step);
            }
        }
        return new OwnSteps(seen);
    }

    /**
     * Those from {@code least} up, continued to three or more. Steps under {@code small} double, and go on for longer, in
     * case the runs all had a file of ours; from there they grow evenly, as nf-core's do.
     */
    List<Long> from(long least, long small, long most) {
        long base = seen.isEmpty() ? least : Math.max(least, seen.get(0));
        List<Long> steps = new ArrayList<>(List.of(base));
        seen.stream().filter(step -> step > SAME * base).forEach(steps::add);
        for (long last = steps.get(steps.size() - 1);
                steps.size() < 3 || (last < small && steps.size() < MOST_STEPS); ) {
            long next = last < small ? 2 * last : last + base;
            last = known(most) ? Math.max(last, Math.min(next, most)) : next;
            steps.add(last);
        }
        return steps;
    }
}
