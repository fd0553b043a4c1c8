package jobeff.model;

import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Amount.known;

/**
 * Epoch seconds and seconds.
 *
 * @param elapsed leaves out suspension
 * @param limit may also be {@link #UNLIMITED}
 */
public record Times(long submit, long start, long end, long elapsed, long limit) {
    public static final long UNLIMITED = -2;

    /** The end, or start plus elapsed where none was recorded. */
    public long endOrReach() {
        return known(end) ? end : known(start) && known(elapsed) ? start + elapsed : UNKNOWN;
    }
}
