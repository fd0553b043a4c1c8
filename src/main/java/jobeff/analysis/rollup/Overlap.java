package jobeff.analysis.rollup;

import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Amount.known;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;
import jobeff.model.Job;
import jobeff.model.Step;

/** Adds up a figure over the numbered steps that ran at the same time. */
final class Overlap {
    private Overlap() {}

    private record Change(long time, long amount) {}

    /** Whether steps without a start time lasted longer in all than their job, so that some must have overlapped. */
    static boolean unplaceable(Job job, List<Step> steps) {
        long seconds = steps.stream()
                .filter(step -> step.numbered() && !known(step.times().start()))
                .mapToLong(step -> Math.max(0, step.elapsed() - 2))
                .sum();
        return known(job.elapsed()) && seconds > job.elapsed() * 1.05;
    }

    /** Times are whole seconds, so steps that share only a boundary second ran one after the other. */
    static long largestSum(List<Step> steps, ToLongFunction<Step> figure) {
        List<Change> changes = new ArrayList<>();
        for (Step step : steps) {
            long start = step.times().start();
            long end = step.times().endOrReach() - 1;
            long amount = step.numbered() && known(start) && end > start ? figure.applyAsLong(step) : 0;
            if (amount > 0) {
                changes.add(new Change(start, amount));
                changes.add(new Change(end, -amount));
            }
        }
        changes.sort((one, other) ->
                one.time != other.time ? Long.compare(one.time, other.time) : Long.compare(one.amount, other.amount));
        long largest = UNKNOWN;
        long sum = 0;
        for (Change change : changes) {
            sum += change.amount;
            largest = Math.max(largest, sum);
        }
        return largest;
    }
}
