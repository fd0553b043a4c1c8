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
import jobeff.analysis.advice.Verdict;
import jobeff.analysis.diagnosis.Symptom;
import jobeff.model.Resource;
import jobeff.model.Run;
import jobeff.model.ShellWords;
import jobeff.report.Human;

/** What becomes of each part of a request and why, as a whole sentence for each {@link Reason}. */
public final class ReasonSentences {
    private ReasonSentences() {}

    /** A sentence for each change, and then one for each reason to leave something as it is. */
    static List<String> of(Recommendation one) {
        Advice advice = one.advice();
        if (advice.verdicts().stream()
                .allMatch(verdict -> verdict.reason() == Reason.TOO_FEW || verdict.reason() == Reason.NO_REQUEST)) {
            return List.of(noAdviceYet(one));
        }
        List<String> sentences = new ArrayList<>();
        Map<Reason, List<Resource>> unchanged = new EnumMap<>(Reason.class);
        for (Resource resource : Resource.values()) {
            Verdict verdict = advice.of(resource);
            if (verdict.change() != null) {
                sentences.add(sentence(verdict.reason(), List.of(resource), one));
            } else if (verdict.reason() != Reason.NO_REQUEST || resource == Resource.MEMORY) {
                unchanged
                        .computeIfAbsent(verdict.reason(), reason -> new ArrayList<>())
                        .add(resource);
            }
        }
        unchanged.forEach((reason, resources) -> sentences.add(sentence(reason, resources, one)));
        return sentences;
    }

    private static String noAdviceYet(Recommendation one) {
        if (one.basis().succeeded() > 0) {
            return "No advice yet: it takes " + Policy.FEWEST_RUNS
                    + " runs that succeeded with this request, or one with --same-inputs.";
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
        Resource first = resources.get(0);
        String it = "T"
                + Human.listed(resources.stream()
                                .map(resource -> "the " + name(resource))
                                .toList())
                        .substring(1);
        String itIs = it + (resources.size() == 1 ? " is" : " are");
        return switch (reason) {
            case UNUSED -> it + " can be lower" + move(first, one);
            case KILLED ->
                it + " must be higher: " + (one.runs() == 1 ? "the run" : "runs") + " hit the limit" + move(first, one);
            case NEAR_LIMIT -> it + " should be higher: runs end close to it" + move(first, one);
            case SLOWER_ON_FEWER_CPUS -> it + " allows for a longer run on fewer CPUs" + move(first, one);
            case SAME_TOTAL ->
                sentence(one.advice().memoryAlone(), resources, one)
                        + " It is written out so that it stays the same in total on fewer CPUs.";
            case SIZED ->
                itIs + " not recorded; " + amount(first, one.advice().of(first).value())
                        + (first == Resource.CPUS
                                ? " is enough for most of the time that these tasks run."
                                : " covers these tasks.");
            case RIGHT -> itIs + " right.";
            case TOO_UNCERTAIN -> itIs + " too uncertain to cut.";
            case TOO_FEW -> itIs + " not judged: too few runs succeeded with this request.";
            case NOT_RECORDED -> itIs + " not judged: the use was not recorded.";
            case LOWER_BOUND -> itIs + " not lowered: only a lower bound of its use is known.";
            case ESTIMATE -> itIs + " not lowered: only an estimate of its use is known.";
            case TOO_SHORT -> itIs + " not lowered: the runs were too short to be sampled.";
            case PAGE_CACHE ->
                itIs
                        + " not judged: the peaks reach the limit without a kill, and may be mostly page cache. To find the real need, run the program once under '/usr/bin/time -v' and read its maximum resident set size.";
            case DID_NOTHING ->
                itIs
                        + " not judged: the runs ended as a success, but did next to nothing. A last command such as echo can hide a crash, so read the end of their output.";
            case FEEDS_GPU ->
                itIs + " not lowered: the GPUs seem to wait for their data, and loading it faster takes more cores.";
            case WHOLE_NODE -> itIs + " not lowered: the jobs get whole nodes.";
            case SMALLEST ->
                itIs + " the least that the partition gives out, although the runs leave it idle for most of the time.";
            case FLOOR ->
                itIs + " not cut further: commands compute with " + (resources.size() == 1 ? "it" : "them")
                        + ", and can break under 1G or on one CPU.";
            case FOR_MEMORY ->
                itIs
                        + " not lowered: the jobs seem to get their extra CPUs for the sake of their memory, and would get fewer with less.";
            case TASKS -> itIs + whyTasksStay(one);
            case NO_REQUEST -> itIs + " not judged: the request is not recorded.";
            case PARTITION_LIMIT ->
                itIs
                        + " left alone: the runs would need more than the partition allows, so use another partition, or split the work.";
            case EXCEEDED -> itIs + " lower than the cores that runs keep busy.";
            case SOME_KILLED -> itIs + " enough for most runs, but some have hit it.";
            case NO_WORK -> itIs + " not raised: the runs that reached it were doing no work.";
            case UNTRACKED ->
                itIs
                        + " not judged: the jobs succeed with next to no CPU time or memory, so their work probably runs where the scheduler does not count it.";
            case NO_LINE -> itIs + " left alone: the request has unlike parts, and only you can say which to change.";
            case SCALES -> itIs + " left alone: the pipeline works out a request for each task.";
            case UNKNOWN_RULE -> itIs + " not judged: the rule is not recorded.";
        };
    }

    /** The old and the new value, and the end of the sentence. */
    private static String move(Resource resource, Recommendation one) {
        Verdict verdict = one.advice().of(resource);
        String where = resource == Resource.MEMORY && one.shape().nodeCount() > 1
                ? " on each node, with tasks spread evenly"
                : "";
        return " (" + amount(resource, one.changes().before(resource)) + " → " + amount(resource, verdict.value())
                + where + sureness(resource, verdict, one) + ").";
    }

    private static String sureness(Resource resource, Verdict verdict, Recommendation one) {
        if (resource == Resource.CPUS
                || !verdict.lowers()
                || one.ladder().fallback().retried()) {
            return "";
        }
        long runs = requireNonNull(one.basis().measured().get(resource))
                + one.basis().likeRuns().size();
        String step = verdict.tentative() ? "; tentative, heading for " + amount(resource, verdict.goal()) : "";
        if (resource == Resource.TIME) {
            return step + "; from the time of " + Human.count(runs, "run");
        }
        return step
                + (runs == 1
                        ? "; from one run's sampled peak, which can miss a brief spike"
                        : "; from the sampled peaks of " + Human.count(runs, "run"));
    }

    private static String name(Resource resource) {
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
