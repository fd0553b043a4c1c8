package jobeff.view.advise;

import static java.util.Objects.requireNonNull;
import static jobeff.model.Amount.known;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import jobeff.analysis.advice.Advice;
import jobeff.analysis.advice.Policy;
import jobeff.analysis.advice.Reason;
import jobeff.analysis.advice.Recommendation;
import jobeff.analysis.diagnosis.Symptom;
import jobeff.model.MemorySource;
import jobeff.model.Resource;
import jobeff.model.Run;
import jobeff.model.ShellWords;
import jobeff.report.Human;

/** The reasons that take more words than {@link RequestTable} has room for. */
public final class ReasonSentences {
    private ReasonSentences() {}

    static List<String> of(Recommendation one) {
        Advice advice = one.advice();
        if (advice.verdicts().stream()
                .allMatch(verdict -> verdict.reason() == Reason.TOO_FEW || verdict.reason() == Reason.NO_REQUEST)) {
            return List.of(noAdviceYet(one));
        }
        Map<Reason, List<Resource>> reasons = new EnumMap<>(Reason.class);
        for (Resource resource : Resource.values()) {
            Reason reason = advice.of(resource).reason();
            reasons.computeIfAbsent(
                            reason == Reason.SAME_TOTAL ? advice.memoryAlone() : reason, absent -> new ArrayList<>())
                    .add(resource);
        }
        List<String> sentences = new ArrayList<>();
        reasons.forEach((reason, resources) -> sentences.add(sentence(reason, resources, one)));
        sentences.add(memoryCaveat(one));
        return sentences.stream().filter(sentence -> !sentence.isEmpty()).toList();
    }

    private static String noAdviceYet(Recommendation one) {
        if (one.basis().succeeded() > 0) {
            return "No advice yet: it takes " + Policy.FEWEST_RUNS
                    + " runs that succeeded with this request. Add --same-inputs to answer from fewer.";
        }
        Run latest = one.latest();
        String failure = latest.failed()
                ? " The latest ended " + latest.state() + "; 'jobeff job "
                        + ShellWords.quoted(latest.id().label()) + "' says more."
                : "";
        return "No advice yet: no run with this request has succeeded." + failure;
    }

    private static String whyTasksStay(Recommendation one) {
        return one.findings().stream().anyMatch(finding -> finding.symptom() == Symptom.IDLE_NODES)
                ? " not lowered while the jobs ask for several nodes. On one node, the CPUs that were at work there are enough."
                : " not lowered: the jobs run several tasks, and average use does not show how many they need.";
    }

    private static String sentence(Reason reason, List<Resource> resources, Recommendation one) {

        String it = "T"
                + Human.listed(resources.stream()
                                .map(resource -> "the " + name(resource))
                                .toList())
                        .substring(1);
        String itIs = it + (resources.size() == 1 ? " is" : " are");
        return switch (reason) {
            case PAGE_CACHE ->
                itIs + " not judged: the peaks reach the limit without a kill, and may be mostly page cache.";
            case DID_NOTHING ->
                itIs
                        + " not judged: the runs that ended as a success did next to nothing. A last command such as echo can hide a crash, so read the end of their output.";
            case FEEDS_GPU ->
                itIs + " not lowered: the GPUs seem to wait for their data, and loading it faster takes more cores.";
            case PHASES ->
                itIs + " left alone: the work has a parallel phase, so average use does not show how many it needs.";
            case KILLED_WITH_LESS ->
                itIs
                        + " left alone: a job that was given less was killed. Run it again with the script's request, to see what it needs.";
            case GROWING -> itIs + " left alone: memory keeps growing, so a longer run needs more.";
            case FOR_MEMORY ->
                itIs
                        + " not lowered: the jobs get more than they ask for, through --exclusive or for the sake of their memory. Remove that option, or ask for less memory.";
            case TASKS -> itIs + whyTasksStay(one);

            case PARTITION_LIMIT ->
                itIs
                        + " left alone: the runs would need more than the partition allows, so use another partition, or split the work.";
            case UNTRACKED ->
                itIs
                        + " not judged: the jobs succeed with next to no CPU time or memory, so their work probably runs where the scheduler does not count it.";
            case NO_LINE -> itIs + " left alone: the request has unlike parts, and only you can say which to change.";
            default -> "";
        };
    }

    private static String memoryCaveat(Recommendation one) {
        Advice advice = one.advice();
        if (advice.memory().reason() == Reason.SAME_TOTAL) {
            return "The total memory stays the same on fewer CPUs.";
        }
        if (!advice.memory().lowers() || one.ladder().fallback().retried()) {
            return "";
        }
        long runs = requireNonNull(one.basis().measured().get(Resource.MEMORY))
                + one.basis().likeRuns().size();
        if (runs == 1 && one.latest().used().memorySource() != MemorySource.RECORD) {
            return "The memory is cut from one run's sampled peak, which can miss a brief spike.";
        }
        return one.shape().nodeCount() > 1 ? "The memory is for each node, with tasks spread evenly." : "";
    }

    public static String name(Resource resource) {
        return switch (resource) {
            case CPUS -> "CPU count";
            case MEMORY -> "memory request";
            case TIME -> "time limit";
            case DISK -> "disk request";
        };
    }

    public static String amount(Resource resource, long value) {
        return switch (resource) {
            case CPUS -> Long.toString(value);
            case MEMORY, DISK -> Human.shortBytes(value);
            case TIME -> known(value) ? Human.duration(value) : "unlimited";
        };
    }
}
