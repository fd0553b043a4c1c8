package jobeff.analysis.advice;

import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Amount.known;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jobeff.model.JobState;
import jobeff.model.Resource;

/**
 * The runs of a process or rule, sorted into first attempts and retries.
 *
 * @param unretried whether a first attempt failed, and nothing followed it
 * @param abandoned whether some task never succeeded, which the pipeline may have ignored
 */
record TaskAttempts(List<Sample> firsts, List<Sample> retries, boolean unretried, boolean abandoned) {
    /** An engine retries at once, but its own queue can hold the job back. */
    private static final long LONGEST_DELAY_SECONDS = 3600;

    /** A retry has its task's name. Where the engine's count is not known, it also asks for no less, and soon. */
    static TaskAttempts of(List<Sample> submitted) {
        List<Sample> firsts = new ArrayList<>();
        List<Sample> retries = new ArrayList<>();
        Map<Integer, Sample> failed = new HashMap<>();
        Set<Integer> failedFirsts = new HashSet<>();
        for (Sample run : submitted) {
            Sample earlier = failed.remove(run.nameHash());
            boolean retry = run.taskAttempt() > 0 ? run.taskAttempt() > 1 : earlier != null && follows(run, earlier);
            (retry ? retries : firsts).add(run);
            if (retry) {
                failedFirsts.remove(run.nameHash());
            }
            if (run.over() && !run.good() && (run.state() != JobState.CANCELLED || run.killedFor() != null)) {
                failed.put(run.nameHash(), run);
                if (!retry) {
                    failedFirsts.add(run.nameHash());
                }
            }
        }
        return new TaskAttempts(
                firsts.isEmpty() ? retries : firsts, retries, !failedFirsts.isEmpty(), !failed.isEmpty());
    }

    private static boolean follows(Sample run, Sample earlier) {
        long delay = run.submit() - earlier.end();
        boolean more = run.nodeBytes() > earlier.nodeBytes() || run.limit() > earlier.limit();
        return !known(earlier.end()) ? more : delay <= (more ? LONGEST_DELAY_SECONDS : 60);
    }

    /** Whether first attempts differ by task, as when a request is a function of the input. A changed setting never overlaps with the old. */
    boolean varies(Resource resource) {
        Set<Long> replaced = new HashSet<>();
        long busyUntil = UNKNOWN;
        Sample previous = null;
        for (Sample run : firsts) {
            if (run.asked(resource) <= 0) {
                continue;
            }
            if (previous != null && differ(run.asked(resource), previous.asked(resource))) {
                replaced.add(previous.asked(resource));
                if (!known(run.submit())
                        || run.submit() < busyUntil
                        || replaced.contains(run.asked(resource))
                        || replaced.size() > 4) {
                    return true;
                }
            }
            busyUntil = Math.max(busyUntil, run.end());
            previous = run;
        }
        return false;
    }

    /** Unless it is raw, a Nextflow trace rounds its sizes, so the same request can read a little differently. */
    private static boolean differ(long one, long other) {
        return Math.abs(one - other) > 0.03 * one;
    }
}
