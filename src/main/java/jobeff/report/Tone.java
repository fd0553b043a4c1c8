package jobeff.report;

import jobeff.model.Site;
import jobeff.model.Threshold;
import org.jspecify.annotations.Nullable;

/** How much attention a value deserves. */
public enum Tone {
    PLAIN,
    GOOD,
    LOW,
    POOR,
    /** More than was allocated. */
    OVER,
    UNKNOWN_VALUE;

    public static Tone ofEfficiency(@Nullable Double fraction, Site site) {
        if (fraction == null) {
            return UNKNOWN_VALUE;
        }
        return fraction * 100 < site.threshold(Threshold.POOR_EFFICIENCY_PERCENT)
                ? POOR
                : fraction * 100 < site.threshold(Threshold.LOW_EFFICIENCY_PERCENT)
                        ? LOW
                        : fraction > 1.05 ? OVER : PLAIN;
    }

    public static Tone ofState(String state) {
        return switch (state) {
            case "FAILED", "TIMEOUT", "OUT_OF_MEMORY", "NODE_FAIL", "BOOT_FAIL", "CRITICAL", "failing" -> POOR;
            case "HELD", "WARNING", "slow" -> LOW;
            case "OK" -> GOOD;
            default -> state.contains(" failed") ? POOR : PLAIN;
        };
    }
}
