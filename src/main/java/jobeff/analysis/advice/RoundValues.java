package jobeff.analysis.advice;

import static jobeff.model.Amount.GIB;
import static jobeff.model.Amount.MIB;

import jobeff.model.Amount;
import jobeff.model.Resource;
import jobeff.model.Site;

/** Rounds requests up to values that people would type. */
final class RoundValues {
    private static final long MINUTE = 60;
    private static final long HOUR = 3600;

    /** Each pair is the largest value of a range, and the step within it. */
    private static final long[][] BYTES = {
        {1000 * MIB, 100 * MIB}, {8000 * MIB, 250 * MIB}, {64 * GIB, GIB}, {Long.MAX_VALUE, 4 * GIB}
    };

    private static final long[][] SECONDS = {
        {HOUR, 5 * MINUTE},
        {4 * HOUR, 15 * MINUTE},
        {24 * HOUR, 30 * MINUTE},
        {72 * HOUR, 2 * HOUR},
        {Long.MAX_VALUE, 6 * HOUR}
    };

    private RoundValues() {}

    static long up(Resource resource, double amount, Site site) {
        long whole = (long) Math.ceil(Math.min(amount, 0x1p60));
        return up(
                whole,
                switch (resource) {
                    case CPUS -> 1;
                    case MEMORY -> Amount.or(site.granularityBytes(), step(BYTES, whole));
                    case TIME -> step(SECONDS, whole);
                    case DISK -> step(BYTES, whole);
                });
    }

    static long up(long value, long step) {
        return Math.max(1, (value + step - 1) / step) * step;
    }

    private static long step(long[][] ranges, long value) {
        int range = 0;
        while (value > ranges[range][0]) {
            range++;
        }
        return ranges[range][1];
    }
}
