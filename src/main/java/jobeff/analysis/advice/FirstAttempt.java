package jobeff.analysis.advice;

import static jobeff.model.Amount.known;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import jobeff.model.Amount;
import jobeff.model.Resource;
import jobeff.model.Site;

/** The request for a task's first attempt, from what all attempts needed. docs/pipelines.md gives the reason for each constant. */
final class FirstAttempt {
    /** What a killed attempt is taken to have needed, as a multiple of what it had. */
    private static final double BEYOND_KILL = 1.5;
    /** A killed attempt also loses its CPUs, and waits in the queue again. */
    private static final double KILL_WEIGHT = 2;

    private static final double MOST_NEWLY_RETRIED = 0.01;
    private static final double COMMON_TIMEOUTS = 0.1;
    /** Shorter tasks may end before their peak is sampled. */
    private static final long SAMPLED_SECONDS = 60;

    private static final long UNSAMPLED_BYTES = 500 * Amount.MIB;
    private static final long SPARE_SECONDS = 600;
    /** Where the longest task is far above the median, the next may be as far above that. */
    private static final double WIDEST_SPREAD = 4;

    private static final int RAISES_TRIED = 20;

    private final Resource resource;
    private final Site site;
    /** Smallest first. */
    private final List<TaskNeed> needs = new ArrayList<>();

    private final boolean sampled;

    private record TaskNeed(double amount, double seconds) {}

    FirstAttempt(Resource resource, List<Sample> runs, Site site) {
        this.resource = resource;
        this.site = site;
        Map<Integer, TaskNeed> killed = new HashMap<>();
        for (Sample run : runs) {
            double seconds = (double) Math.max(1, run.elapsed());
            if (run.killedFor() == resource && run.asked(resource) > 0) {
                killed.put(run.nameHash(), new TaskNeed(run.asked(resource) + 1.0, seconds));
            } else if (run.good() && known(run.used(resource))) {
                // A short task's peak can be under what killed it.
                TaskNeed earlier = killed.remove(run.nameHash());
                needs.add(new TaskNeed(
                        Math.max((double) run.used(resource), earlier == null ? 0 : earlier.amount), seconds));
            }
        }
        killed.values()
                .forEach(need -> needs.add(
                        resource == Resource.TIME ? need : new TaskNeed(BEYOND_KILL * need.amount, need.seconds)));
        needs.sort(Comparator.comparingDouble(TaskNeed::amount));
        sampled = runs.stream().anyMatch(run -> run.elapsed() >= SAMPLED_SECONDS)
                || runs.stream().noneMatch(Sample::good);
    }

    boolean measured() {
        return !needs.isEmpty();
    }

    double largest() {
        return needs.get(needs.size() - 1).amount;
    }

    /** Enough for this need, and for tasks like it that have not been seen. */
    long covering(double need, double stretch) {
        double few = 1.0 / needs.size();
        if (resource == Resource.TIME) {
            double spread = Math.min(WIDEST_SPREAD, need / Math.max(1, needs.get(needs.size() / 2).amount));
            return RoundValues.up(resource, need * stretch * Math.max(2 + few, spread) + SPARE_SECONDS, site);
        }
        return RoundValues.up(
                resource, sampled ? need * (1.05 + 0.4 * few) : Math.max(2 * need, UNSAMPLED_BYTES), site);
    }

    /** A limit costs little, so it covers all tasks, but for the few that go on to a retry as it is. */
    long seconds(long asked, double stretch) {
        int fitting = fitting(asked);
        return needs.size() - fitting > COMMON_TIMEOUTS * needs.size()
                ? RoundValues.up(resource, largest() * stretch * BEYOND_KILL, site)
                : Math.min(asked, covering(needs.get(fitting - 1).amount, stretch));
    }

    /** The size with the least memory held in all, counting the attempts that it kills. */
    long bytes(long asked, List<Long> later) {
        int fitting = fitting(asked);
        SortedSet<Long> sizes = new TreeSet<>(Set.of(asked));
        for (int quarter = 0; quarter <= 4 && fitting > 0; quarter++) {
            sizes.add(Math.min(
                    asked,
                    covering(needs.get(fitting - 1 - (int) (fitting * MOST_NEWLY_RETRIED * quarter / 4)).amount, 1)));
        }
        for (int place = needs.size() - 1; place >= fitting; place -= 1 + (needs.size() - fitting) / RAISES_TRIED) {
            sizes.add(covering(needs.get(place).amount, 1));
        }
        return Collections.min(sizes, Comparator.comparingDouble(size -> cost(size, later)));
    }

    private int fitting(long asked) {
        return (int) needs.stream().filter(need -> need.amount <= asked).count();
    }

    private double cost(long first, List<Long> later) {
        double cost = 0;
        for (TaskNeed need : needs) {
            double held = (double) first;
            for (int step = 0; held < need.amount; step++) {
                double next = step < later.size() ? later.get(step) : 2 * held;
                cost += next > held ? KILL_WEIGHT * held * need.seconds : 0;
                held = Math.max(held, next);
            }
            cost += held * need.seconds;
        }
        return cost;
    }
}
