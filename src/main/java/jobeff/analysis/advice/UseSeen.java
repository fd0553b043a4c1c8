package jobeff.analysis.advice;

import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import jobeff.analysis.diagnosis.Certainty;
import jobeff.analysis.diagnosis.Ending;
import jobeff.model.Amount;
import jobeff.model.Resource;

/**
 * What the runs with one request used of a resource: cores, bytes on the fullest node, or seconds.
 *
 * @param usual the median
 * @param atLeast whether the highest is only a lower bound, as for a run that was killed for want of it
 */
public record UseSeen(double usual, double highest, boolean atLeast) {
    /** From the runs that succeeded or hit a limit, or else from all. Successes that did next to nothing count only where most did. */
    static Map<Resource, UseSeen> of(List<Sample> ended) {
        Predicate<Sample> succeeded = run -> run.diagnosis().ending() == Ending.SUCCEEDED;
        boolean mostDidNothing = 2 * ended.stream().filter(Sample::good).count()
                < ended.stream().filter(succeeded).count();
        List<Sample> telling = ended.stream()
                .filter((mostDidNothing ? succeeded : (Predicate<Sample>) Sample::good)
                        .or(run -> run.killedFor() != null))
                .toList();
        Map<Resource, UseSeen> use = new EnumMap<>(Resource.class);
        for (Resource resource : Resource.values()) {
            List<Sample> runs = (telling.isEmpty() ? ended : telling)
                    .stream()
                            .filter(run -> amount(run, resource) >= 0)
                            .sorted(Comparator.comparingDouble(run -> amount(run, resource)))
                            .toList();
            if (!runs.isEmpty()) {
                Sample largest = runs.get(runs.size() - 1);
                double median = (amount(runs.get((runs.size() - 1) / 2), resource)
                                + amount(runs.get(runs.size() / 2), resource))
                        / 2;
                boolean bound = largest.killedFor() == resource
                        || (resource == Resource.MEMORY && largest.diagnosis().memoryPeak() == Certainty.LOWER_BOUND);
                use.put(resource, new UseSeen(median, amount(largest, resource), bound));
            }
        }
        return use;
    }

    private static double amount(Sample run, Resource resource) {
        if (resource == Resource.CPUS) {
            return run.busyCpus();
        }
        // The last sample before a kill can be far below the limit that the run then reached.
        return (double)
                Math.max(run.used(resource), run.killedFor() == resource ? run.asked(resource) : Amount.UNKNOWN);
    }
}
