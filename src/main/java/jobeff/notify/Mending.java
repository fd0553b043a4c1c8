package jobeff.notify;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jobeff.analysis.advice.Reason;
import jobeff.analysis.advice.Recommendation;
import jobeff.analysis.advice.Verdict;
import jobeff.analysis.rules.Rule;
import jobeff.model.Resource;

/**
 * Lines from an answer of {@code advise}.
 *
 * @param written why each part of the request is in the lines
 * @param sameInputs set where the careful answer has no cut for a rule yet
 */
record Mending(Recommendation answer, List<String> lines, Map<Resource, Reason> written, boolean sameInputs) {
    static Mending whole(Recommendation answer, boolean sameInputs) {
        Map<Resource, Reason> written = new EnumMap<>(Resource.class);
        for (Resource part : Resource.values()) {
            if (answer.advice().of(part).change() != null) {
                written.put(part, answer.advice().of(part).reason());
            }
        }
        return new Mending(answer, answer.lines(), written, sameInputs);
    }

    /** Fewer CPUs bring with them the memory that the job had, and any longer limit. */
    static Mending part(Recommendation answer, Set<Resource> parts, boolean sameInputs) {
        Map<Resource, Reason> written = new EnumMap<>(Resource.class);
        if (parts.contains(Resource.CPUS)) {
            if (answer.advice().memory().change() != null) {
                written.put(Resource.MEMORY, Reason.SAME_TOTAL);
            }
            if (answer.advice().time().move() == Verdict.Move.RAISE) {
                written.put(Resource.TIME, answer.advice().time().reason());
            }
        }
        parts.forEach(part -> written.put(part, answer.advice().of(part).reason()));
        return new Mending(answer, answer.linesFor(parts), written, sameInputs);
    }

    static boolean tooSmall(Verdict verdict) {
        return verdict.reason() == Reason.KILLED || verdict.reason() == Reason.NEAR_LIMIT;
    }

    boolean mends(Rule rule) {
        if (rule == Rule.TIMEOUTS) {
            return tooSmall(answer.advice().time());
        }
        Resource part = rule.remedy();
        return part != null
                && written.containsKey(part)
                && answer.advice().of(part).lowers()
                && written.get(part) != Reason.SAME_TOTAL;
    }
}
