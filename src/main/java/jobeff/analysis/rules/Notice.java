package jobeff.analysis.rules;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A rule that one user's runs break often enough for a mail.
 *
 * @param extent over the workloads that break it, whose groups come worst first
 * @param overall over all of the user's runs that could tell
 * @param told whether it rests on runs that an earlier mail covered
 */
public record Notice(
        String user,
        Rule rule,
        Extent extent,
        Extent overall,
        List<WastefulGroup> groups,
        @Nullable String worstWorkload,
        double weightedHours,
        @Nullable Double cost,
        @Nullable String currency,
        boolean told,
        boolean excluded) {
    /** A workload's runs with one request. */
    public record WastefulGroup(RunGroup runs, Extent extent) {}
}
