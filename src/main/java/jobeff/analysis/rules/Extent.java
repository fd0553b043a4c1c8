package jobeff.analysis.rules;

import org.jspecify.annotations.Nullable;

/**
 * How far some runs break a rule.
 *
 * @param bad the wasted part of {@code whole}
 * @param amount in the rule's unit
 * @param runs those that break it
 * @param hours for which all the runs ran
 */
public record Extent(double bad, double whole, double amount, long runs, double hours) {
    public static final Extent NOTHING = new Extent(0, 0, 0, 0, 0);

    Extent plus(Extent other) {
        return new Extent(
                bad + other.bad, whole + other.whole, amount + other.amount, runs + other.runs, hours + other.hours);
    }

    public @Nullable Double share() {
        return whole > 0 ? bad / whole : null;
    }
}
