package jobeff.view.advise;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jobeff.analysis.advice.Policy;
import jobeff.analysis.advice.Recommendation;
import jobeff.model.JobRequest;
import jobeff.report.Human;
import org.jspecify.annotations.Nullable;

/** What {@code advise --retries} says about the safety net of plain jobs. */
public final class NetSentences {
    private static final int NAMED = 3;

    private NetSentences() {}

    /** What a net asks of a job, and why some have none. */
    public static List<String> of(List<Recommendation> shown, Policy policy) {
        List<String> sentences = new ArrayList<>();
        if (shown.stream().anyMatch(one -> one.net() != null)) {
            sentences.add(
                    "A job that these cuts kill starts again from the top, once, with its old request. Use this only if files from its first attempt cannot mislead it.");
        }
        Map<String, Set<String>> without = new LinkedHashMap<>();
        for (Recommendation one : shown) {
            String why =
                    policy.retries() != Policy.Retries.ALWAYS || one.workload().engine() != null || one.netted()
                            ? null
                            : whyNone(one, policy);
            if (why != null) {
                without.computeIfAbsent(why, absent -> new LinkedHashSet<>())
                        .add(AdviceSentences.subject(one, "unnamed jobs"));
            }
        }
        without.forEach((why, names) -> sentences.add("No safety net for "
                + (names.size() > NAMED ? Human.count(names.size(), "workload") : Human.listed(List.copyOf(names)))
                + ": " + why + ". The advice is the careful one."));
        return sentences;
    }

    private static @Nullable String whyNone(Recommendation one, Policy policy) {
        String own = JobRequest.of(one.latest().job()).whyNoNet();
        return own != null ? own : policy.whyNoNet();
    }

    /** For lines that are pasted by hand. */
    static List<String> whereTheyGo(List<Recommendation> shown) {
        return shown.stream()
                .filter(one -> one.net() != null)
                .map(one -> JobRequest.of(one.latest().job()).whereNetGoes())
                .distinct()
                .toList();
    }
}
