package jobeff.analysis.advice;

import static jobeff.model.Amount.UNKNOWN;

import jobeff.model.Site;
import jobeff.model.Times;

/** What kills the job that exceeds it. docs/advice.md gives the reason for each constant. */
enum Resource {
    MEMORY(0.15, 0.05),
    TIME(0.02, 0.2),
    DISK(0.15, 0.05);

    private final double pace;
    private final double commonKills;

    Resource(double pace, double commonKills) {
        this.pace = pace;
        this.commonKills = commonKills;
    }

    /** The weight of one submission, at the usual risk. */
    double pace() {
        return pace;
    }

    /** The share of runs killed from which the request is too small. */
    double commonKills() {
        return commonKills;
    }

    long asked(Sample run) {
        return switch (this) {
            case MEMORY -> run.nodeBytes();
            case TIME -> run.limit() == Times.UNLIMITED ? Long.MAX_VALUE : run.limit();
            case DISK -> run.diskBytes();
        };
    }

    long used(Sample run) {
        return switch (this) {
            case MEMORY -> run.nodePeakBytes();
            case TIME -> run.elapsed();
            case DISK -> run.diskPeakBytes();
        };
    }

    long roundUp(double amount, Site site) {
        long whole = (long) Math.ceil(Math.min(amount, 0x1p60));
        return this == TIME
                ? RoundValues.seconds(whole)
                : RoundValues.bytes(whole, this == MEMORY ? site.granularityBytes() : UNKNOWN);
    }
}
