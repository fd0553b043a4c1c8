package jobeff.analysis.advice;

import static jobeff.model.Amount.UNKNOWN;

import java.util.Locale;
import jobeff.model.Amount;
import org.jspecify.annotations.Nullable;

/**
 * The advice on one resource. The value is known where the decision gives one.
 *
 * @param goal for a cut, where it would end if the runs so far were all the evidence needed
 */
public record Verdict(Decision decision, long value, long goal) {
    /** What to do, or why nothing is advised. docs/advice.md has their meanings. */
    public enum Decision {
        LOWER,
        RAISE,
        RIGHT,
        KEEP,
        LONGER,
        TOO_UNCERTAIN,
        TOO_FEW,
        NOT_RECORDED,
        LOWER_BOUND,
        ESTIMATE,
        TOO_SHORT,
        PAGE_CACHE,
        WHOLE_NODE,
        FOR_MEMORY,
        TASKS,
        NO_REQUEST,
        PARTITION_LIMIT,
        UNKNOWN_RULE,
        EXCEEDED,
        SOME_KILLED,
        NO_WORK,
        UNTRACKED,
        NO_LINE,
        SIZED,
        SCALES;

        public String code() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    static Verdict of(Decision decision, long value) {
        return new Verdict(decision, value, value);
    }

    static Verdict none(Decision why) {
        return of(why, UNKNOWN);
    }

    /** The value, where it has to be written into the job. */
    public @Nullable Long change() {
        return decision == Decision.RIGHT ? null : Amount.orNull(value);
    }

    /** Whether the evidence is too thin for the whole cut, so that another is likely to follow. */
    public boolean tentative() {
        return decision == Decision.LOWER && goal <= value * RequestSeries.WORTH;
    }
}
