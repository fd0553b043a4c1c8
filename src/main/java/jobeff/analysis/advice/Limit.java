package jobeff.analysis.advice;

import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Amount.known;

import java.util.function.LongUnaryOperator;

/** What is known about a resource that kills the job that exceeds it: memory, time or disk. */
final class Limit {
    private static final double COMMON = 0.05;
    private static final int LAST_FEW = 3;
    private static final double RAISE = 1.5;
    /** A smaller cut is not worth an edit. */
    private static final double WORTH = 0.85;

    private final TailBound need;
    private final LongUnaryOperator roundUp;
    private final int fewestRuns;
    private long runs;
    private long kills;
    private long killsInARow;
    private long highestKilled = UNKNOWN;

    Limit(double risk, int fewestRuns, LongUnaryOperator roundUp) {
        this.need = new TailBound(risk);
        this.fewestRuns = fewestRuns;
        this.roundUp = roundUp;
    }

    /** Counts a run, and whether this resource's limit killed it. */
    void ended(boolean killed, long limit) {
        runs++;
        kills += killed ? 1 : 0;
        killsInARow = killed ? killsInARow + 1 : 0;
        highestKilled = killed ? Math.max(highestKilled, limit) : highestKilled;
    }

    void needed(long amount) {
        need.observe((double) Math.max(1, amount));
    }

    /** A lower bound counts only where it says more than is known already. */
    void neededAtLeast(long amount) {
        if (need.count() > 0 && amount > need.bound()) {
            needed(amount);
        }
    }

    boolean killsAreCommon() {
        return kills > COMMON * runs || killsInARow >= LAST_FEW;
    }

    /** {@code stretch} is how much more the runs will need than they did. */
    Verdict advise(long current, double stretch) {
        boolean common = known(highestKilled) && killsAreCommon();
        long clearOfKills = common ? roundUp.applyAsLong((long) (highestKilled * RAISE * stretch)) : 0;
        long covering = roundUp.applyAsLong((long) Math.ceil(need.bound() * stretch));
        if (common && current <= highestKilled) {
            return new Verdict(Verdict.Decision.RAISE, clearOfKills);
        }
        if (need.count() < fewestRuns) {
            return Verdict.none(Verdict.Decision.TOO_FEW);
        }
        long advised = Math.max(covering, clearOfKills);
        if (stretch > 1 && advised > current) {
            return new Verdict(
                    Verdict.Decision.LONGER, Math.min(advised, roundUp.applyAsLong((long) (current * stretch))));
        }
        return advised <= current * WORTH
                ? new Verdict(Verdict.Decision.LOWER, advised)
                : new Verdict(Verdict.Decision.RIGHT, current);
    }
}
