package jobeff.analysis.advice;

import jobeff.model.Amount;

/** Rounds requests up to values that people would type. */
final class RoundValues {
    private static final long MINUTE = 60;
    private static final long HOUR = 3600;

    private RoundValues() {}

    static long bytes(long bytes, long granularity) {
        long step = bytes <= 1000 * Amount.MIB
                ? 100 * Amount.MIB
                : bytes <= 8000 * Amount.MIB
                        ? 250 * Amount.MIB
                        : bytes <= 64 * Amount.GIB ? Amount.GIB : 4 * Amount.GIB;
        return up(bytes, Amount.or(granularity, step));
    }

    static long seconds(long seconds) {
        return up(
                seconds,
                seconds <= HOUR
                        ? 5 * MINUTE
                        : seconds <= 4 * HOUR
                                ? 15 * MINUTE
                                : seconds <= 24 * HOUR ? 30 * MINUTE : seconds <= 72 * HOUR ? 2 * HOUR : 6 * HOUR);
    }

    static long up(long value, long step) {
        return Math.max(1, (value + step - 1) / step) * step;
    }
}
