package jobeff.analysis.advice;

import java.util.List;
import java.util.Map;
import jobeff.model.Changes;
import jobeff.model.Resource;
import jobeff.model.Retry;
import jobeff.model.Run;
import jobeff.model.WaitingIds;
import org.jspecify.annotations.Nullable;

/**
 * What to do about some waiting jobs that are alike.
 *
 * @param example the first of them
 * @param advice that for their workload and request; null where no such run has ended
 * @param changes the part of the advice that the command applies; null where there is no command
 * @param mayNeedMore why they may need more than the ended runs did, as a clause; null where nothing says so
 * @param kept why each other part stays, as a clause
 */
public record Resize(
        Run example,
        @Nullable String subject,
        List<WaitingIds> jobs,
        @Nullable Recommendation advice,
        @Nullable Changes changes,
        @Nullable String mayNeedMore,
        Map<Resource, String> kept,
        Retry.@Nullable ShellCommand command) {
    public long count() {
        return jobs.stream().mapToLong(WaitingIds::count).sum();
    }

    /** Whether a workflow's engine submitted them. It has written their request into their commands. */
    public boolean ofEngine() {
        return WaitingJobs.ofEngine(example);
    }
}
