package jobeff.notify;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import jobeff.analysis.advice.Recommendation;
import jobeff.analysis.advice.Verdict;
import jobeff.model.Resource;
import jobeff.report.Human;

/** Says why each line of a mail asks for what it does. */
final class LineReasons {
    private LineReasons() {}

    /** The mendings have the same lines. Where they head for different values, the largest is given. */
    static List<String> of(List<Mending> mendings) {
        List<String> sentences = new ArrayList<>();
        for (Resource part : Resource.values()) {
            mendings.stream()
                    .filter(one -> one.written().containsKey(part))
                    .max(Comparator.comparingLong(
                            one -> one.answer().advice().of(part).goal()))
                    .ifPresent(one -> sentences.add(reason(one, part)));
        }
        if (mendings.stream()
                .anyMatch(one ->
                        one.written().containsKey(Resource.TIME) && one.answer().mayExceedPartition())) {
            sentences.add("Check that the partition allows so long.");
        }
        return sentences;
    }

    private static String reason(Mending mending, Resource part) {
        Recommendation answer = mending.answer();
        String subject = subject(answer, part);
        return switch (requireNonNull(mending.written().get(part))) {
            case SAME_TOTAL -> subject + " stays as it was, and is written out so that it cannot shrink with the CPUs.";
            case SLOWER_ON_FEWER_CPUS -> subject + " is longer because a run may take longer on fewer CPUs.";
            case KILLED -> subject + " is raised because runs were stopped by the old one.";
            case NEAR_LIMIT -> subject + " is raised because runs came close to the old one.";
            default -> part == Resource.CPUS ? cpus(answer.advice().cpus().value()) : cut(answer, part);
        };
    }

    private static String subject(Recommendation answer, Resource part) {
        return switch (part) {
            case CPUS -> "The CPU count";
            case MEMORY ->
                answer.shape().nodeCount() > 1 ? "The memory request, which is for each node," : "The memory request";
            case TIME -> "The time limit";
            case DISK -> "The disk request";
        };
    }

    private static String cpus(long count) {
        if (count <= 2) {
            return (count == 1 ? "One CPU is" : "Two CPUs are") + " enough for what such runs kept busy.";
        }
        return "The " + count
                + " CPUs cover the busiest runs of this work, which used more than one core, with a margin. Jobs that never do need only one CPU.";
    }

    private static String cut(Recommendation answer, Resource part) {
        Verdict verdict = answer.advice().of(part);
        String subject = subject(answer, part);
        if (answer.ladder().fallback().retried()) {
            return subject + " fits most tasks, and a retry gets more.";
        }
        if (!verdict.tentative()) {
            return subject + " covers what such runs needed, with a margin.";
        }
        String goal = part == Resource.TIME ? Human.span(verdict.goal()) : Human.shortBytes(verdict.goal());
        return subject
                + " is a first step, since the next runs may need more than these. If they do not, it is heading for "
                + goal + ".";
    }
}
