package jobeff.analysis.advice;

import static jobeff.model.Amount.known;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.ArrayDeque;
import java.util.Deque;
import jobeff.analysis.diagnosis.Diagnosis;
import jobeff.model.Resource;
import jobeff.model.Site;

/** What the runs of one shape that asked for the same amount of a resource have shown. */
final class RequestSeries {
    /** A smaller cut is not worth an edit. */
    static final double WORTH = 0.85;

    private static final int LAST_FEW = 3;

    /** The share of runs killed from which a request is too small. People more often let a run reach its time limit on purpose. */
    private static final double COMMON_KILLS = 0.05;

    private static final double COMMON_TIMEOUTS_BY_HAND = 0.2;

    private static final double NEAR = 0.95;

    private final Resource resource;
    private final long asked;
    private final TailBound need;
    private final double commonKills;
    private final boolean netted;
    private final RunCounts counts = new RunCounts();
    private long leastNeed;
    private long mostUsed;
    /** A bit for each of the latest runs, set where it came close to the request. */
    private int nearLimit;

    private long starts;
    private long runs;

    private long kills;
    private long killsInARow;
    private int submissions;
    private int lastSubmission = -1;
    /** How many runs of each submission have been measured. */
    private final Int2IntOpenHashMap measuredIn = new Int2IntOpenHashMap(2);

    /** Those that have started, oldest first. */
    private final Deque<Sample> running = new ArrayDeque<>(2);

    RequestSeries(Resource resource, long asked, Policy policy, boolean byHand, boolean netted) {
        this.netted = netted;
        this.resource = resource;
        this.asked = asked;
        this.need = new TailBound(policy.risk(), policy.sameInputs() && resource != Resource.TIME ? 1.3 : 1.5);
        commonKills = byHand && resource == Resource.TIME ? COMMON_TIMEOUTS_BY_HAND : COMMON_KILLS;
    }

    long asked() {
        return asked;
    }

    void started(Sample run) {
        running.add(run);
        starts++;
    }

    /** How long the oldest run that is still going at that moment has been. Moments come in order. */
    long longestRunning(long now) {
        while (!running.isEmpty()
                && running.getFirst().over()
                && running.getFirst().end() < now) {
            running.removeFirst();
        }
        Sample oldest = running.peekFirst();
        if (oldest == null) {
            return 0;
        }
        return now == Long.MAX_VALUE ? oldest.elapsed() : now - oldest.start();
    }

    long stillRunning() {
        return Math.max(0, starts - runs);
    }

    long measuredIn(int submission) {
        return measuredIn.get(submission);
    }

    RunCounts counts() {
        return counts;
    }

    void ended(Sample run, int submission) {
        boolean killed = run.killedFor() == resource;
        counts.add(run);
        runs++;
        kills += killed ? 1 : 0;
        killsInARow = killed ? killsInARow + 1 : 0;
        long used = run.used(resource);
        mostUsed = run.good() || (killed && resource != Resource.TIME) ? Math.max(mostUsed, used) : mostUsed;
        // A run that worked until its limit may have needed more later, which only a net can allow for.
        boolean worked = run.good() || (netted && resource == Resource.MEMORY && run.killedFor() == Resource.TIME);
        boolean measured = worked
                && (resource != Resource.MEMORY || (run.diagnosis().memoryPeak().usable() && !run.tooShortToSample()));
        if (known(used) && (measured || (killed && resource == Resource.TIME))) {
            needed(used, submission);
        } else if (!killed && !(resource == Resource.TIME && run.stalled())) {
            neededAtLeast(used);
        }
    }

    /** A run that this request killed, and that then started again with more. */
    void outgrownBy(Sample run) {
        runs++;
        kills++;
        killsInARow++;
        neededAtLeast(run.used(resource));
    }

    private void needed(long amount, int submission) {
        need.observe((double) Math.max(1, amount));
        nearLimit = nearLimit << 1 | (amount >= NEAR * asked ? 1 : 0);
        measuredIn.addTo(submission, 1);
        submissions += submission > lastSubmission ? 1 : 0;
        lastSubmission = Math.max(lastSubmission, submission);
    }

    /** A lower bound counts only where it says more than is known already. */
    private void neededAtLeast(long amount) {
        if (need.count() == 0) {
            leastNeed = Math.max(leastNeed, amount);
        } else if (amount > need.bound()) {
            need.observe((double) amount);
        }
    }

    /** By a run that succeeded or outgrew this size. It can be above the request, as for a net's retry, or tasks that were killed one by one. */
    long mostUsed() {
        return mostUsed;
    }

    long measured() {
        return need.count();
    }

    /** An array of a thousand says little more about the next array than a few of its tasks would. */
    double independentEvidence() {
        return submissions + Math.log(need.count() + 1.0) / Math.log(2);
    }

    boolean killsAreCommon() {
        return kills > commonKills * runs || keepsKilling();
    }

    /** Whether the request has stopped any run, also one that did no work until its time limit. */
    boolean stoppedSome() {
        return kills > 0 || (counts.noWork && resource == Resource.TIME);
    }

    boolean killedSome() {
        return kills > 0;
    }

    boolean keepsKilling() {
        return killsInARow >= LAST_FEW;
    }

    /** Whether the next run may well be lost: two of the last five came close to the request, or the only one did. */
    boolean closeToLimit() {
        return Integer.bitCount(nearLimit & 0x1F) >= Math.min(2, Math.max(1, need.count()));
    }

    /** What the next run should not exceed, as far as the runs so far can tell. */
    double bound() {
        return Math.max(need.bound(), (double) leastNeed);
    }

    /**
     * Goes from the request towards the bound, on a logarithmic scale, as far as the evidence allows.
     *
     * @param bound with all allowances
     * @param weight of the evidence, at the risk that is taken; 1 goes half of the way
     */
    Verdict cut(double bound, double weight, double knownNeed, Site site) {
        long goal = RoundValues.up(resource, bound, site);
        // With no limit there is no scale to go down, so the step is from a generous one.
        double from = asked == Long.MAX_VALUE ? Math.max(30 * 86_400, 10 * bound) : (double) asked;
        long advised = RoundValues.up(resource, from * Math.pow(Math.min(1, bound / from), 1 - 1 / (1 + weight)), site);
        if (advised <= asked * WORTH) {
            return new Verdict(Verdict.Move.LOWER, Reason.UNUSED, advised, goal);
        }
        boolean right =
                RoundValues.up(resource, Math.max(need.latestHigh(), knownNeed), site) >= asked * Diagnosis.WELL_USED;
        return right ? Verdict.right(asked) : Verdict.leave(Reason.TOO_UNCERTAIN);
    }
}
