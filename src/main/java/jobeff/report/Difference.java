package jobeff.report;

/** A change from the period before, as a cell holds it: {@code amount} to sort by, and words to read. */
public record Difference(double amount, String words, Tone tone) {
    /** {@code size} is the amount as text. The verdict is a word, so that it needs no colour, and a change that shows as 0 gets none. */
    public static Difference of(double amount, String size, boolean moreIsBetter) {
        boolean none = size.startsWith("<") || size.matches("[0.]+( .*)?");
        boolean better = (amount > 0) == moreIsBetter;
        return none
                ? new Difference(amount, size, Tone.PLAIN)
                : new Difference(
                        amount,
                        (amount > 0 ? "+" : "-") + size + (better ? " (better)" : " (worse)"),
                        better ? Tone.GOOD : Tone.POOR);
    }

    @Override
    public String toString() {
        return words;
    }
}
