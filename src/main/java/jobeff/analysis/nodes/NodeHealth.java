package jobeff.analysis.nodes;

import java.util.List;
import java.util.Locale;
import jobeff.model.Dialect;
import org.jspecify.annotations.Nullable;

/**
 * How the runs on one node fared.
 *
 * @param failedRuns those that a node could be to blame for
 * @param expectedFailedRuns had they fared as the same workloads did elsewhere; null where none ran elsewhere
 * @param slowdown its run times over those of the same workloads elsewhere
 */
public record NodeHealth(
        String node,
        @Nullable String cluster,
        Dialect dialect,
        long runs,
        long failedRuns,
        @Nullable Double expectedFailedRuns,
        long nodeFailures,
        @Nullable Double slowdown,
        long timedRuns,
        @Nullable Double coreSeconds,
        Standing standing,
        @Nullable Failures failures) {
    /** When a failing node's first and last failure ended, and some of the jobs. {@code inARow} is set where it failed every job early. */
    public record Failures(long first, long last, int inARow, List<String> jobs) {}

    /** The verdict on a node, the worst first. */
    public enum Standing {
        FAILING,
        SLOW,
        OK,
        TOO_FEW;

        public String key() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    public boolean suspect() {
        return standing == Standing.FAILING || standing == Standing.SLOW;
    }
}
