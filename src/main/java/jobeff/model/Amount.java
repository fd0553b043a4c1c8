package jobeff.model;

import org.jspecify.annotations.Nullable;

/**
 * Counts, sizes and times in raw records. None can be negative, so one negative value stands for "not recorded", and
 * millions of records stream past without boxing. {@link Run}, which analysis reads, has null instead.
 */
public final class Amount {
    /** Below every real value, so {@link Math#max} prefers whichever side is known. */
    public static final long UNKNOWN = -1;

    /** Stands for a reading that is no amount at all, so that the roll-up flags it like any other impossible one. */
    public static final long IMPOSSIBLE = 1L << 59;

    public static final long KIB = 1L << 10;
    public static final long MIB = 1L << 20;
    public static final long GIB = 1L << 30;

    private Amount() {}

    public static boolean known(long amount) {
        return amount >= 0;
    }

    public static long or(long preferred, long fallback) {
        return known(preferred) ? preferred : fallback;
    }

    /** For the fields in which a scheduler writes 0 when it has no value. */
    public static long positive(long amount) {
        return amount > 0 ? amount : UNKNOWN;
    }

    /** Unknown when either side is, or when the product is too large to be real. */
    public static long times(long left, long right) {
        return known(left) && known(right) && Math.multiplyHigh(left, right) == 0 ? or(left * right, UNKNOWN) : UNKNOWN;
    }

    /** The sum of the sides that are known. */
    public static long plus(long left, long right) {
        return known(left) && known(right) ? left + right : Math.max(left, right);
    }

    public static @Nullable Long orNull(long amount) {
        return known(amount) ? amount : null;
    }

    public static @Nullable Double ratio(@Nullable Number part, @Nullable Number whole) {
        return part == null || whole == null || whole.doubleValue() <= 0
                ? null
                : part.doubleValue() / whole.doubleValue();
    }
}
