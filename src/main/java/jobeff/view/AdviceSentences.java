package jobeff.view;

import static java.util.Objects.requireNonNullElse;
import static jobeff.model.Amount.known;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jobeff.analysis.advice.Advice;
import jobeff.analysis.advice.Evidence;
import jobeff.analysis.advice.Policy;
import jobeff.analysis.advice.Recommendation;
import jobeff.analysis.advice.SinceChange;
import jobeff.analysis.advice.Verdict;
import jobeff.model.Changes;
import jobeff.model.Field;
import jobeff.model.Note;
import jobeff.model.Resources;
import jobeff.model.Run;
import jobeff.report.Human;

/** A workload's advice, its reasons and its evidence in plain words. */
final class AdviceSentences {
    private static final int NAMED = 8;

    private AdviceSentences() {}

    static boolean worthSaying(Recommendation one) {
        return one.advice().changesSomething()
                || !one.findings().isEmpty()
                || !one.outliers().isEmpty()
                || one.followUp() != null
                || Stream.of(
                                Verdict.Decision.PARTITION_LIMIT,
                                Verdict.Decision.UNKNOWN_RULE,
                                Verdict.Decision.FOR_MEMORY,
                                Verdict.Decision.UNTRACKED,
                                Verdict.Decision.ESTIMATE)
                        .anyMatch(one.advice()::has);
    }

    /** One line for all the workloads that have no advice, by why. */
    static List<String> nothingToSay(List<Recommendation> quiet) {
        Map<String, List<String>> names = quiet.stream()
                .collect(Collectors.groupingBy(
                        one -> one.advice().outcome().equals("right")
                                ? "right as asked"
                                : one.advice().has(Verdict.Decision.TOO_UNCERTAIN)
                                        ? "too uncertain to cut"
                                        : one.advice().has(Verdict.Decision.TOO_FEW)
                                                ? "too few runs"
                                                : "not measured well enough",
                        TreeMap::new,
                        Collectors.mapping(
                                one -> requireNonNullElse(one.shape().subject(), "unnamed jobs")
                                        + (one.sideBySide()
                                                ? " with "
                                                        + Human.count(
                                                                one.shape().cpus(), "CPU")
                                                        + memoryAndLimit(one.latest())
                                                : ""),
                                Collectors.toList())));
        return quiet.isEmpty()
                ? List.of()
                : List.of(names.entrySet().stream()
                        .map(why -> (why.getValue().size() > 3
                                        ? Human.count(why.getValue().size(), "workload")
                                        : listed(why.getValue()))
                                + " (" + why.getKey() + ")")
                        .collect(Collectors.joining("; ", "Nothing to change for ", ".")));
    }

    static List<String> sureness(List<Recommendation> shown) {
        return shown.stream().flatMap(one -> one.advice().verdicts().stream()).anyMatch(Verdict::tentative)
                ? List.of(
                        "A tentative cut goes part of the way, on few runs; more will follow as runs succeed with it. If the next runs have inputs like these, --same-inputs goes all the way.")
                : List.of();
    }

    /** Where the lines go, once for each kind. {@code options} make 'advise' give these lines. */
    static List<String> howToPaste(List<Recommendation> shown, String options) {
        return howToPaste(shown, options, one -> one.latest().id().dialect().replaced(one.changes()));
    }

    static List<String> howToPaste(
            List<Recommendation> shown, String options, Function<Recommendation, String> replaced) {
        Map<Changes.Workflow, String> sentences = new EnumMap<>(Changes.Workflow.class);
        for (Recommendation one : shown) {
            String sentence = one.lines().isEmpty()
                    ? ""
                    : switch (one.workload().workflow()) {
                        case NONE ->
                            (replaced.apply(one) + " 'jobeff advise " + options + "--script FILE' makes the edit.")
                                    .strip();
                        case NEXTFLOW, NEXTFLOW_WITHOUT_PROCESS ->
                            "'jobeff advise --format nextflow' writes a complete file for 'nextflow -c'.";
                        case SNAKEMAKE, SNAKEMAKE_GROUP, SNAKEMAKE_WITHOUT_RULE ->
                            "Snakemake's lines are for a profile; 'jobeff advise --format snakemake' writes a complete one.";
                    };
            sentences.merge(
                    one.workload().workflow(),
                    sentence,
                    (first, second) -> second.length() > first.length() ? second : first);
        }
        return sentences.values().stream()
                .filter(sentence -> !sentence.isEmpty())
                .toList();
    }

    static List<String> remarks(Recommendation one) {
        Advice advice = one.advice();
        if (one.workload().workflow() == Changes.Workflow.NEXTFLOW_WITHOUT_PROCESS) {
            return List.of(
                    "No advice, since the jobs' names do not show their processes. Give the pipeline's trace too, with another --custom-logs.");
        } else if (advice.has(Verdict.Decision.UNKNOWN_RULE)) {
            return List.of(
                    "No advice, since it would pool all rules. Only a job's comment names its rule, and comments are not stored"
                            + one.latest().id().dialect().whyNoComments() + ".");
        }
        List<String> remarks = new ArrayList<>();
        if (one.sideBySide()) {
            remarks.add("Only for the jobs with this request, such as "
                    + one.examples().stream().map(AdviceSentences::named).collect(Collectors.joining(", ")) + ".");
        }
        if (one.followUp() != null) {
            remarks.add(followUp(one.followUp(), one.latest()));
        }
        remarks.addAll(reasons(one));
        if (one.workload().workflow() == Changes.Workflow.SNAKEMAKE_GROUP && advice.changesSomething()) {
            remarks.add("A group's request comes from those of its rules, so change theirs to reach these values.");
        }
        boolean grows = advice.time().decision() == Verdict.Decision.RAISE
                || advice.time().decision() == Verdict.Decision.LONGER;
        if (grows && !known(one.limits().seconds())) {
            remarks.add("Check that the partition allows this time: a job that asks for more never starts.");
        }
        remarks.addAll(FindingSentences.of(one));
        if (!one.outliers().isEmpty() && !one.ladder().fallback().retried()) {
            remarks.add(Human.count(one.outliers().size(), "run")
                    + " hit a limit, which is rare here; give such jobs a larger request of their own: "
                    + one.outliers().stream()
                            .limit(NAMED)
                            .map(run -> run.id().label() + " ("
                                    + (run.outOfTime() ? "time" : run.has(Note.HELD_FOR_DISK) ? "disk" : "memory")
                                    + ")")
                            .collect(Collectors.joining(", "))
                    + (one.outliers().size() > NAMED ? ", ..." : "."));
        }
        if (advice.changesSomething()
                && !advice.has(Verdict.Decision.SIZED)
                && (!one.ladder().fallback().retried() || one.hindsight().runs() > 0)) {
            remarks.add(evidence(one));
        }
        return remarks;
    }

    private static List<String> reasons(Recommendation one) {
        Advice advice = one.advice();
        if (!advice.changesSomething()
                && advice.verdicts().stream()
                        .allMatch(verdict -> verdict.decision() == Verdict.Decision.TOO_FEW
                                || verdict.decision() == Verdict.Decision.NO_REQUEST)) {
            return List.of("No advice yet: it takes " + Policy.FEWEST_RUNS
                    + " runs that succeeded with this request, or one with --same-inputs.");
        }
        Changes changes = one.changes();
        long nodes = one.shape().nodeCount();
        List<String> names = List.of("CPU count", "memory request", "time limit", "disk request");
        List<Long> before = List.of(
                changes.before().cpus(),
                changes.before().memoryBytes() / nodes,
                changes.limitBefore(),
                changes.diskBefore());
        List<LongFunction<String>> units =
                List.of(Long::toString, Human::shortBytes, AdviceSentences::limit, Human::shortBytes);
        List<String> reasons = new ArrayList<>();
        Map<Verdict.Decision, List<String>> unchanged = new EnumMap<>(Verdict.Decision.class);
        for (int index = 0; index < names.size(); index++) {
            Verdict verdict = advice.verdicts().get(index);
            LongFunction<String> unit = units.get(index);
            if (verdict.decision() == Verdict.Decision.SIZED) {
                reasons.add("The " + names.get(index) + " is not recorded; " + unit.apply(verdict.value())
                        + " covers these tasks.");
            } else if (verdict.change() != null) {
                String sureness = verdict.tentative()
                        ? "; tentative, heading for " + unit.apply(verdict.goal())
                        : index > 0
                                        && verdict.decision() == Verdict.Decision.LOWER
                                        && !one.ladder().fallback().retried()
                                ? "; firm"
                                : "";
                String move = " (" + unit.apply(before.get(index)) + " → " + unit.apply(verdict.value())
                        + (index == 1 && nodes > 1 ? " on each node, with tasks spread evenly" : "") + sureness + ")";
                reasons.add("The " + names.get(index) + " "
                        + (index == 2 && verdict.decision() == Verdict.Decision.RAISE && one.timeouts() == 0
                                ? "should be higher: runs end close to it"
                                : predicate(verdict.decision(), one.runs()))
                        + (verdict.decision() == Verdict.Decision.KEEP ? "" : move) + ".");
            } else if (verdict.decision() != Verdict.Decision.NO_REQUEST || index == 1) {
                unchanged
                        .computeIfAbsent(verdict.decision(), decision -> new ArrayList<>())
                        .add(names.get(index));
            }
        }
        unchanged.forEach((decision, resources) -> {
            String predicate = predicate(decision, one.runs());
            reasons.add("The " + String.join(" and the ", resources) + " "
                    + (resources.size() > 1
                            ? predicate.replaceFirst("^is", "are").replace("its use", "their use")
                            : predicate)
                    + ".");
        });
        return reasons;
    }

    private static String named(Run run) {
        String name = run.text(Field.NAME);
        return name == null ? run.id().label() : name + " (" + run.id().label() + ")";
    }

    /** The rest of a request, after its CPUs. */
    static String memoryAndLimit(Run run) {
        long bytes = run.job().allocated().memoryBytes();
        long limit = run.job().times().limit();
        return (known(bytes) ? ", " + Human.shortBytes(bytes) : "") + (known(limit) ? ", " + limit(limit) : "");
    }

    private static String limit(long seconds) {
        return known(seconds) ? Human.duration(seconds) : "unlimited";
    }

    private static String predicate(Verdict.Decision decision, int runs) {
        return switch (decision) {
            case LOWER -> "can be lower";
            case RAISE -> "must be higher: " + (runs == 1 ? "the run" : "runs") + " hit the limit";
            case RIGHT -> "is right";
            case KEEP -> "stays the same in total, although there are fewer CPUs";
            case LONGER -> "allows for a longer run on fewer CPUs";
            case TOO_UNCERTAIN -> "is too uncertain to cut";
            case TOO_FEW -> "is not judged: too few runs succeeded with this request";
            case NOT_RECORDED -> "is not judged: its use was not recorded";
            case LOWER_BOUND -> "is not lowered: only a lower bound of its use is known";
            case ESTIMATE -> "is not lowered: only an estimate of its use is known";
            case TOO_SHORT -> "is not lowered: the runs were too short to be sampled";
            case PAGE_CACHE -> "is left alone: the peaks reach the limit without a kill, and may be page cache";
            case WHOLE_NODE -> "is not lowered: the jobs get whole nodes";
            case FOR_MEMORY ->
                "is not lowered: the jobs seem to get their extra CPUs for the sake of their memory, and would get fewer with less";
            case TASKS ->
                "is not lowered: the jobs run several tasks, and average use does not show how many they need";
            case NO_REQUEST -> "is not judged: the request is not recorded";
            case PARTITION_LIMIT ->
                "is left alone: the runs would need more than the partition allows, so use another partition, or split the work";
            case EXCEEDED -> "is lower than the cores that runs keep busy";
            case SOME_KILLED -> "is enough for most runs, but some have hit it";
            case NO_WORK -> "is not raised: the runs that reached it were doing no work";
            case UNTRACKED ->
                "is not judged: the jobs succeed with next to no CPU time or memory, so their work probably runs where the scheduler does not count it";
            case NO_LINE -> "is left alone: the request has unlike parts, and only you can say which to change";
            case SIZED -> "is not recorded";
            case SCALES -> "is left alone: the pipeline works out a request for each task";
            case UNKNOWN_RULE -> "is not judged: the rule is not recorded";
        };
    }

    private static String followUp(SinceChange since, Run latest) {
        Resources old = since.before().job().allocated();
        Resources now = latest.job().allocated();
        long oldLimit = since.before().job().times().limit();
        List<String> moves = Stream.of(
                        old.cpus() == now.cpus() ? "" : old.cpus() + " → " + Human.count(now.cpus(), "CPU"),
                        old.memoryBytes() == now.memoryBytes() || !known(Math.min(old.memoryBytes(), now.memoryBytes()))
                                ? ""
                                : Human.shortBytes(old.memoryBytes()) + " → " + Human.shortBytes(now.memoryBytes()),
                        oldLimit == latest.job().times().limit()
                                ? ""
                                : limit(oldLimit) + " → "
                                        + limit(latest.job().times().limit()))
                .filter(move -> !move.isEmpty())
                .toList();
        String change = "the request changed" + (moves.isEmpty() ? "" : " (" + String.join(", ", moves) + ")");
        return since.runs() == 0
                ? "No run has ended since " + change + "."
                : "Since " + change + ": " + Human.count(since.runs(), "run") + ", "
                        + (since.killed() == 0 ? "none" : Human.count(since.killed())) + " killed; "
                        + savings(since.gibSeconds(), since.coreSeconds(), since.limitSeconds());
    }

    static String evidence(Recommendation one) {
        if (one.advice().has(Verdict.Decision.SIZED)) {
            return "Not replayed, since the request is not known.";
        }
        Evidence all = one.hindsight();
        if (one.ladder().fallback().retried()) {
            return "Of " + Human.count(all.runs(), "task") + ", the cuts would send " + Human.count(all.killed())
                    + " to a second attempt; " + savings(all.gibSeconds(), all.coreSeconds(), all.limitSeconds());
        }
        Evidence replay = one.replay();
        return replay.runs() == 0
                ? "Not replayed: no good run was submitted after enough others had ended."
                : "Replayed over " + Human.count(replay.runs(), "earlier run")
                        + (one.inFileOrder() ? ", in the order of the file" : "") + ": " + Human.count(replay.killed())
                        + " killed; " + savings(replay.gibSeconds(), replay.coreSeconds(), replay.limitSeconds());
    }

    private static String savings(double... amounts) {
        List<String> saved = new ArrayList<>();
        List<String> spent = new ArrayList<>();
        for (int index = 0; index < amounts.length; index++) {
            if (amounts[index] != 0) {
                (amounts[index] > 0 ? saved : spent)
                        .add(Human.hours(Math.abs(amounts[index]))
                                + List.of(" GiB-hours", " core-hours", " hours of time limit")
                                        .get(index));
            }
        }
        return (saved.isEmpty() ? "nothing" : listed(saved)) + " saved"
                + (spent.isEmpty() ? "" : "; " + listed(spent) + " added") + ".";
    }

    static String listed(List<String> items) {
        int last = items.size() - 1;
        return last == 0 ? items.get(0) : String.join(", ", items.subList(0, last)) + " and " + items.get(last);
    }

    /** What a pipeline's owner should know about retries, and about what its records lack. */
    static List<String> pipelines(List<Recommendation> shown) {
        Set<String> sentences = new LinkedHashSet<>();
        for (Recommendation one : shown) {
            boolean nextflow = one.workload().workflow() == Changes.Workflow.NEXTFLOW;
            if (one.ladder().attempts() == 0) {
                continue;
            }
            sentences.add(
                    switch (one.ladder().fallback()) {
                        case OWN_RETRY ->
                            "A first attempt is tight where a killed task is retried, and the second has the old request.";
                        case ADDED_RETRY ->
                            "The tight first attempts need a retry, which the complete file turns on; --no-retries cuts carefully instead.";
                        case UNSURE ->
                            "Where a retry is not sure, cuts are careful. If the pipeline retries killed tasks, --retries allows more.";
                        case PLAIN_VALUES ->
                            "The cuts are careful: only Snakemake 8 and later can give a retry more, and these records do not show such a release.";
                    });
            if (one.advice().has(Verdict.Decision.SIZED) && one.latest().text(Field.WORKFLOW_STEP) != null) {
                sentences.add(
                        nextflow
                                ? "To compare use with requests, add process,cpus,memory,time,attempt to trace.fields, or add --with-accounting."
                                : "To compare use with requests, run Snakemake with --benchmark-extended.");
            }
        }
        return List.copyOf(sentences);
    }

    /** The first three names, and how many more there are. */
    static String few(List<String> names) {
        return names.size() > 3
                ? String.join(", ", names.subList(0, 3)) + " and " + (names.size() - 3) + " more"
                : listed(names);
    }
}
