package jobeff.analysis.workload;

import java.util.List;

/** What each attempt at a workflow's task asks for, first attempt first. A resource with no steps is left to the
 * pipeline, and later attempts have the last step.
 *
 * @param retries how many retries the file has to allow; none where the pipeline's own limit may be higher
 */
public record Ladder(List<Long> cpus, List<Long> nodeBytes, List<Long> seconds, Fallback fallback, int retries) {
    public static final Ladder NONE = new Ladder(List.of(), List.of(), List.of(), Fallback.UNSURE, 0);

    /** What becomes of a task that its first attempt is too small for. */
    public enum Fallback {
        /** The pipeline retries it by itself. */
        OWN_RETRY,
        /** It is retried because the file says so, as the user asked. */
        ADDED_RETRY,
        UNSURE,
        /** Snakemake 7 takes no expressions, so every attempt has the same request. */
        PLAIN_VALUES;

        public boolean retried() {
            return this == OWN_RETRY || this == ADDED_RETRY;
        }
    }

    public int attempts() {
        return Math.max(cpus.size(), Math.max(nodeBytes.size(), seconds.size()));
    }
}
