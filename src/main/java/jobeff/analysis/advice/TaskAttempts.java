package jobeff.analysis.advice;

import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Amount.known;

import java.util.ArrayList;
import java.util.Collections;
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
 * @param longestChain the most attempts that a task is known to have had
 */
record TaskAttempts(List<Sample> firsts, List<Sample> retries, boolean unretried, int longestChain) {
    /** An engine retries at once, but its own queue can hold the job back. */
    private static final long LONGEST_DELAY_SECONDS = 3600;
    /** More requests than this, one after another, are no longer someone's edits. */
    private static final int MOST_EDITS = 4;

    /** A retry has its task's name. Where the engine's count is not known, it also asks for no less, and soon. */
    static TaskAttempts of(List<Sample> submitted) {
        List<Sample> firsts = new ArrayList<>();
        List<Sample> retries = new ArrayList<>();
        Map<Integer, Sample> failed = new HashMap<>();
        Map<Integer, Integer> chains = new HashMap<>();
        Set<Integer> failedFirsts = new HashSet<>();
        int longest = 1;
        for (Sample run : submitted) {
            Sample earlier = failed.remove(run.nameHash());
            boolean retry = run.taskAttempt() > 0 ? run.taskAttempt() > 1 : earlier != null && follows(run, earlier);
            (retry ? retries : firsts).add(run);
            if (retry) {
                failedFirsts.remove(run.nameHash());
                longest = Math.max(
                        longest, Math.max(run.taskAttempt(), 1 + chains.merge(run.nameHash(), 1, Integer::sum)));
            } else {
                chains.remove(run.nameHash());
            }
            if (failed(run)) {
                failed.put(run.nameHash(), run);
                if (!retry) {
                    failedFirsts.add(run.nameHash());
                }
            }
        }
        return new TaskAttempts(firsts.isEmpty() ? retries : firsts, retries, !failedFirsts.isEmpty(), longest);
    }

    /** The retries that have ended, of those first attempts that failed. */
    List<Sample> retriesOf(List<Sample> some) {
        Map<Integer, Sample> earliest = new HashMap<>();
        Set<Long> given = new HashSet<>();
        for (Sample run : some) {
            given.add(run.handle());
            if (failed(run)) {
                earliest.putIfAbsent(run.nameHash(), run);
            }
        }
        return retries.stream()
                .filter(run -> {
                    Sample first = earliest.get(run.nameHash());
                    return first != null
                            && run.submit() >= first.submit()
                            && run.over()
                            && !given.contains(run.handle());
                })
                .toList();
    }

    static boolean failed(Sample run) {
        return run.over()
                && run.state() != JobState.COMPLETED
                && (run.state() != JobState.CANCELLED || run.killedFor() != null);
    }

    private static boolean follows(Sample run, Sample earlier) {
        long delay = run.submit() - earlier.end();
        boolean more = run.nodeBytes() > earlier.nodeBytes() || run.limit() > earlier.limit();
        return !known(earlier.end()) ? more : delay <= (more ? LONGEST_DELAY_SECONDS : 60);
    }

    /**
     * Whether first attempts differ by task, as when a request is a function of the input. A changed setting never
     * overlaps with the old, and comes back only after a failure, in the plain pass that follows a tuned one.
     */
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
                if (inOneRun(run, previous, busyUntil) || replaced.size() > MOST_EDITS) {
                    return true;
                }
                // Another process may be the one that failed, so a return to the largest request needs no failure here.
                if (replaced.contains(run.asked(resource))
                        && run.asked(resource) < Collections.max(replaced)
                        && !anyFailedAtCut(resource)) {
                    return true;
                }
            }
            busyUntil = Math.max(busyUntil, run.end());
            previous = run;
        }
        return false;
    }

    private static boolean inOneRun(Sample run, Sample previous, long busyUntil) {
        if (run.workflowRun() != 0 && previous.workflowRun() != 0) {
            return run.workflowRun() == previous.workflowRun();
        }
        return !known(run.submit()) || run.submit() < busyUntil;
    }

    private boolean anyFailedAtCut(Resource resource) {
        return known(largestFailedCut(resource));
    }

    /** The pipeline's own first request: the largest that was in use, since a smaller one may be from a file of ours. */
    long ownFirst(Resource resource) {
        return firsts.stream().mapToLong(run -> run.asked(resource)).max().orElse(UNKNOWN);
    }

    /**
     * The largest request under the pipeline's own with which a task failed for want of it, or for a cause
     * that the records do not name.
     * Java, for one, exits with 1 when it runs out of memory.
     */
    long largestFailedCut(Resource resource) {
        long own = ownFirst(resource);
        return firsts.stream()
                .filter(run -> failed(run) && (run.killedFor() == null || run.killedFor() == resource))
                .mapToLong(run -> run.asked(resource))
                .filter(asked -> asked > 0 && asked < own && differ(asked, own))
                .max()
                .orElse(UNKNOWN);
    }

    /** Unless it is raw, a Nextflow trace rounds its sizes, so the same request can read a little differently. */
    private static boolean differ(long one, long other) {
        return Math.abs(one - other) > 0.03 * one;
    }
}
