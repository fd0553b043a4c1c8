package jobeff.analysis.advice;

import static jobeff.model.Amount.UNKNOWN;

import java.util.ArrayDeque;
import java.util.Deque;
import jobeff.model.Site;

/** What the runs of one shape that asked for the same amount of a resource have shown. */
final class RequestSeries {
    /** A smaller cut is not worth an edit. */
    static final double WORTH = 0.85;

    static final double RAISE = 1.5;
    private static final int LAST_FEW = 3;

    /** A request is right where the latest runs use this much of it. */
    private static final double WELL_USED = 0.7;

    private static final double NEAR = 0.95;

    private final Resource resource;
    private final long asked;
    private final TailBound need;
    private final double commonKills;
    private final PeakQuality peaks = new PeakQuality();
    private boolean hung;
    private long leastNeed;
    /** A bit for each of the latest runs, set where it came close to the request. */
    private int nearLimit;

    private long runs;
    private long succeeded;
    private long kills;
    private long killsInARow;
    private int submissions;
    private int lastSubmission = -1;

    /** Those that have started, oldest first. */
    private final Deque<Sample> running = new ArrayDeque<>(2);

    RequestSeries(Resource resource, long asked, Policy policy, double commonKills) {
        this.resource = resource;
        this.asked = asked;
        this.need = new TailBound(policy.risk(), policy.sameInputs() && resource != Resource.TIME ? 1.3 : 1.5);
        this.commonKills = commonKills;
    }

    long asked() {
        return asked;
    }

    void started(Sample run) {
        running.add(run);
    }

    /** How long the oldest run that is still going at that moment has been. Moments come in order. */
    long longestRunning(long now) {
        while (!running.isEmpty()
                && running.getFirst().over()
                && running.getFirst().end() < now) {
            running.removeFirst();
        }
        Sample oldest = running.peekFirst();
        return oldest == null ? 0 : now == Long.MAX_VALUE ? oldest.elapsed() : now - oldest.start();
    }

    long succeeded() {
        return succeeded;
    }

    PeakQuality peaks() {
        return peaks;
    }

    /** Whether some run did no work. */
    boolean hung() {
        return hung;
    }

    void ended(Sample run, boolean killed) {
        peaks.observe(run);
        hung |= run.noWork();
        succeeded += run.good() ? 1 : 0;
        runs++;
        kills += killed ? 1 : 0;
        killsInARow = killed ? killsInARow + 1 : 0;
    }

    void needed(long amount, int submission) {
        need.observe((double) Math.max(1, amount));
        nearLimit = nearLimit << 1 | (amount >= NEAR * asked ? 1 : 0);
        submissions += submission > lastSubmission ? 1 : 0;
        lastSubmission = Math.max(lastSubmission, submission);
    }

    /** A lower bound counts only where it says more than is known already. */
    void neededAtLeast(long amount) {
        if (need.count() == 0) {
            leastNeed = Math.max(leastNeed, amount);
        } else if (amount > need.bound()) {
            need.observe((double) amount);
        }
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

    boolean keepsKilling() {
        return killsInARow >= LAST_FEW;
    }

    /** Whether the next run may well be lost: two of the last five came close to the request, or the only one did. */
    boolean closeToLimit() {
        return Integer.bitCount(nearLimit & 0x1F) >= Math.min(2, Math.max(1, need.count()));
    }

    double clearOfKills() {
        return asked * RAISE;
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
        long goal = resource.roundUp(bound, site);
        // With no limit there is no scale to go down, so the step is from a generous one.
        double from = asked == Long.MAX_VALUE ? Math.max(30 * 86_400, 10 * bound) : (double) asked;
        long advised = resource.roundUp(from * Math.pow(Math.min(1, bound / from), 1 - 1 / (1 + weight)), site);
        if (advised <= asked * WORTH) {
            return new Verdict(Verdict.Decision.LOWER, advised, goal);
        }
        boolean right = resource.roundUp(Math.max(need.latestHigh(), knownNeed), site) >= asked * WELL_USED;
        return right
                ? kills > 0 || (hung && resource == Resource.TIME)
                        ? Verdict.none(Verdict.Decision.SOME_KILLED)
                        : Verdict.of(Verdict.Decision.RIGHT, asked)
                : new Verdict(Verdict.Decision.TOO_UNCERTAIN, UNKNOWN, goal);
    }
}
