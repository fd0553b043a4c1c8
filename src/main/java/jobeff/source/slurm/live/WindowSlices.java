package jobeff.source.slurm.live;

import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Amount.known;

import jobeff.model.Failure;
import jobeff.source.Progress;

/**
 * Asks for a window a slice at a time, since sacct prints nothing until slurmdbd holds the whole answer in memory. It goes
 * back from the end, where the rate of jobs is best known, and sizes each slice by the one before.
 */
final class WindowSlices {
    private static final long JOBS_AIMED_AT = 20_000;
    private static final long FIRST_SECONDS = 6 * 3600;
    private static final long ONE_QUERY_SECONDS = 32 * 86_400;
    private static final long NARROWEST_SECONDS = 600;
    private static final int MOST_GROWTH = 16;
    private static final int MOST_SILENCES = 3;

    private WindowSlices() {}

    /** One query. */
    interface SliceQuery {
        /** Returns how many jobs ended in the slice, or unknown if it is refused as too wide or too large. */
        long ask(long from, long to);
    }

    /** {@code fewJobs} expects so few jobs that a month is one query. */
    static void ask(long since, long until, boolean fewJobs, Progress progress, SliceQuery query) {
        long span = fewJobs ? ONE_QUERY_SECONDS : FIRST_SECONDS;
        long widest = Long.MAX_VALUE;
        int silences = 0;
        try {
            for (long to = until; to > since; ) {
                long from = Math.max(since, to - span);
                long jobs = UNKNOWN;
                try {
                    jobs = query.ask(from, to);
                    silences = 0;
                } catch (Failure failure) {
                    if (!failure.isSilence() || ++silences > MOST_SILENCES || to - from <= NARROWEST_SECONDS) {
                        throw failure;
                    }
                }
                if (known(jobs)) {
                    long aimed = Math.min((to - from) * MOST_GROWTH, (to - from) * JOBS_AIMED_AT / Math.max(1, jobs));
                    span = Math.min(widest, Math.max(NARROWEST_SECONDS, aimed));
                    to = from;
                    progress.reached(to > since ? 100 * (until - to) / (until - since) + "% of the window read" : "");
                } else if (to - from > NARROWEST_SECONDS) {
                    widest = (to - from + 1) / 2;
                    span = widest;
                } else {
                    throw Failure.of("sacct refuses even a range of " + (to - from)
                            + " s as too wide or too large; ask the cluster's support about MaxQueryTimeRange");
                }
            }
        } finally {
            progress.reached("");
        }
    }
}
