package jobeff.analysis.rules;

import org.jspecify.annotations.Nullable;

/**
 * How far some runs show a habit.
 *
 * @param bad the part of {@code whole} that shows it
 * @param amount in the habit's unit
 * @param runs those that show it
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
