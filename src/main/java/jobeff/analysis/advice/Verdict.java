package jobeff.analysis.advice;

import static jobeff.model.Amount.UNKNOWN;

import org.jspecify.annotations.Nullable;

/**
 * What to do with one part of a request, and why.
 *
 * @param value what to ask for; unknown where a request is left without being right
 * @param goal for a cut, where it would end if the runs so far were all the evidence needed
 */
public record Verdict(Move move, Reason reason, long value, long goal) {
    /** What becomes of the request. */
    public enum Move {
        LOWER,
        RAISE,
        /** Write a value that is not known to be lower or higher than before. */
        WRITE,
        LEAVE
    }

    static Verdict lower(long value) {
        return new Verdict(Move.LOWER, Reason.UNUSED, value, value);
    }

    static Verdict raise(Reason why, long value) {
        return new Verdict(Move.RAISE, why, value, value);
    }

    static Verdict write(Reason why, long value) {
        return new Verdict(Move.WRITE, why, value, value);
    }

    static Verdict right(long asked) {
        return new Verdict(Move.LEAVE, Reason.RIGHT, asked, asked);
    }

    static Verdict leave(Reason why) {
        return new Verdict(Move.LEAVE, why, UNKNOWN, UNKNOWN);
    }

    /** The value, where it has to be written into the job. */
    public @Nullable Long change() {
        return move == Move.LEAVE ? null : value;
    }

    public boolean lowers() {
        return move == Move.LOWER;
    }

    /** Whether the evidence is too thin for the whole cut, so that another is likely to follow. */
    public boolean tentative() {
        return lowers() && goal <= value * RequestSeries.WORTH;
    }
}
