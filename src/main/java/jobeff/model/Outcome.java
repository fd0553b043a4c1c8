package jobeff.model;

import static jobeff.model.Amount.UNKNOWN;

/** How a job or step ended, or that it has not. */
public record Outcome(JobState state, long exitCode, long signal) {
    public static Outcome of(JobState state) {
        return new Outcome(state, UNKNOWN, UNKNOWN);
    }
}
