package jobeff.analysis.advice;

import static jobeff.model.Amount.UNKNOWN;

import java.util.Locale;
import jobeff.model.Amount;
import org.jspecify.annotations.Nullable;

/** The advice on one resource. The value is known where the decision gives one. */
public record Verdict(Decision decision, long value) {
    /** What to do, or why nothing is advised. */
    public enum Decision {
        LOWER("can be lower"),
        RAISE("must be higher: runs keep hitting the limit"),
        RIGHT("is right"),
        KEEP("stays the same in total, although there are fewer CPUs"),
        LONGER("allows for a longer run on fewer CPUs"),
        TOO_FEW("is not judged: too few runs succeeded"),
        NOT_RECORDED("is not judged: its use was not recorded"),
        LOWER_BOUND("is not lowered: only a lower bound of its use is known"),
        ESTIMATE("is not lowered: only an estimate of its use is known"),
        TOO_SHORT("is not lowered: the runs were too short to be sampled"),
        PAGE_CACHE("is left alone: the peaks reach the limit without a kill, and may be page cache"),
        WHOLE_NODE("is not lowered: the jobs get whole nodes"),
        TASKS("is not lowered: the jobs run several tasks, and average use does not show how many they need"),
        NO_REQUEST("is not judged: the request is not recorded");

        private final String sentence;

        Decision(String sentence) {
            this.sentence = sentence;
        }

        public String code() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }

        /** Completes a sentence that begins with the resource. */
        public String sentence() {
            return sentence;
        }
    }

    static Verdict none(Decision why) {
        return new Verdict(why, UNKNOWN);
    }

    /** The value, where it has to be written into the job. */
    public @Nullable Long change() {
        return decision == Decision.RIGHT ? null : Amount.orNull(value);
    }
}
