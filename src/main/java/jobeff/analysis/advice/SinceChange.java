package jobeff.analysis.advice;

import static jobeff.model.Amount.known;

import java.util.List;
import jobeff.analysis.RunStore;
import jobeff.model.Amount;
import jobeff.model.Run;
import org.jspecify.annotations.Nullable;

/**
 * How the runs have fared since their owner last changed the request. A saving is negative where more is held.
 *
 * @param before the last run with the old request
 */
public record SinceChange(
        Run before, int runs, int killed, double coreSeconds, double gibSeconds, double limitSeconds) {
    /** Null where the latest request is the first, or one that its owner goes back and forth to. */
    static @Nullable SinceChange of(List<Sample> submitted, RunStore store) {
        Sample current = submitted.get(submitted.size() - 1);
        int since = submitted.size();
        while (since > 0 && submitted.get(since - 1).asksAs(current)) {
            since--;
        }
        if (since == 0 || submitted.subList(0, since).stream().anyMatch(current::asksAs)) {
            return null;
        }
        Sample old = submitted.get(since - 1);
        List<Sample> after = submitted.subList(since, submitted.size()).stream()
                .filter(Sample::over)
                .toList();
        List<Sample> good = after.stream().filter(Sample::good).toList();
        double seconds = good.stream()
                .mapToDouble(run -> (double) Math.max(0, run.elapsed()))
                .sum();
        double bytes = known(old.nodeBytes()) && known(current.nodeBytes())
                ? (double) (old.nodeBytes() * old.shape().nodeCount()
                        - current.nodeBytes() * current.shape().nodeCount())
                : 0;
        return new SinceChange(
                store.find(old.handle()),
                after.size(),
                (int) after.stream().filter(run -> run.killedFor() != null).count(),
                old.shape().cpus() > 0 && current.shape().cpus() > 0
                        ? (old.shape().cpus() - current.shape().cpus()) * seconds
                        : 0,
                bytes * seconds / Amount.GIB,
                known(old.limit()) && known(current.limit())
                        ? (double) (old.limit() - current.limit()) * good.size()
                        : 0);
    }
}
