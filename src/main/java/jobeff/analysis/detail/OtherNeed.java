package jobeff.analysis.detail;

import static jobeff.analysis.advice.WorkedRequest.used;
import static jobeff.model.Amount.known;

import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import jobeff.analysis.advice.RetryRequest;
import jobeff.analysis.diagnosis.Diagnosis;
import jobeff.model.Changes;
import jobeff.model.Resource;
import jobeff.model.Run;
import org.jspecify.annotations.Nullable;

/**
 * A request that the next try must change besides the one that killed the job, or it is killed for that instead.
 *
 * @param amount what to ask for; memory is for each node
 * @param shownBy the run that needed more than {@code tooLittle}: another try of the job or, where the script has been cut since, the job itself
 */
public record OtherNeed(Resource resource, long amount, long tooLittle, Run shownBy) {
    /** {@code tries} are other runs of the same command. */
    static List<OtherNeed> of(Run killed, List<Run> tries, NextStep.Lookups lookups) {
        return Stream.of(Resource.MEMORY, Resource.TIME)
                .filter(resource -> resource != exhausted(killed) && Changes.had(killed, resource) > 0)
                .map(resource -> of(resource, killed, tries, lookups))
                .filter(Objects::nonNull)
                .toList();
    }

    private static @Nullable OtherNeed of(Resource resource, Run killed, List<Run> tries, NextStep.Lookups lookups) {
        long had = Changes.had(killed, resource);
        long inScript = lookups.inScript(killed, resource);
        Run largest = tries.stream()
                .filter(run ->
                        exhausted(run) == resource ? Changes.had(run, resource) >= had : used(run, resource) > had)
                .max(Comparator.comparingLong(run -> enough(run, resource, lookups)))
                .orElse(null);
        if (largest != null) {
            long amount = enough(largest, resource, lookups);
            return amount > Math.max(had, inScript) && amount < Long.MAX_VALUE
                    ? new OtherNeed(resource, amount, had, largest)
                    : null;
        }
        boolean cutTooFar = known(inScript) && inScript < Math.min(used(killed, resource), had - had / 50);
        return cutTooFar && had < Long.MAX_VALUE ? new OtherNeed(resource, had, inScript, killed) : null;
    }

    private static long enough(Run run, Resource resource, NextStep.Lookups lookups) {
        return exhausted(run) == resource
                ? RetryRequest.of(run, resource, run.used().nodePeakBytes(), 0, lookups::limits)
                        .after()
                : Changes.had(run, resource);
    }

    private static @Nullable Resource exhausted(Run run) {
        return Diagnosis.of(run).ending().exhausted();
    }
}
