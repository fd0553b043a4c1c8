package jobeff.model;

import java.util.Locale;

/** The limits that a site can set under {@code thresholds}. */
public enum Threshold {
    LOW_EFFICIENCY_PERCENT(60),
    POOR_EFFICIENCY_PERCENT(20),
    /** Two of Slurm's default sampling intervals. */
    SHORT_RUN_SECONDS(60),
    FINDING_HOURS(1),
    QUEUE_EFFICIENCY_WARNING_PERCENT(90),
    QUEUE_EFFICIENCY_CRITICAL_PERCENT(50),
    QUEUE_HELD_WARNING(10),
    QUEUE_HELD_CRITICAL(20),
    QUEUE_MEMORY_WARNING_RATIO(1.2),
    QUEUE_WAIT_CRITICAL_SECONDS(86_400),
    /** HTCondor's figures for a running job can be this old. */
    QUEUE_GRACE_SECONDS(1_200);

    private final double standard;

    Threshold(double standard) {
        this.standard = standard;
    }

    public double standard() {
        return standard;
    }

    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }
}
