package jobeff.view.advise;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static jobeff.model.Amount.known;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jobeff.analysis.advice.Advice;
import jobeff.analysis.advice.Evidence;
import jobeff.analysis.advice.Reason;
import jobeff.analysis.advice.Recommendation;
import jobeff.analysis.advice.SinceChange;
import jobeff.analysis.advice.Verdict;
import jobeff.analysis.diagnosis.Diagnosis;
import jobeff.analysis.diagnosis.Symptom;
import jobeff.analysis.workload.Ladder;
import jobeff.analysis.workload.Workload;
import jobeff.model.Amount;
import jobeff.model.Field;
import jobeff.model.JobRequest;
import jobeff.model.Resource;
import jobeff.model.Resources;
import jobeff.model.Run;
import jobeff.model.ShellWords;
import jobeff.report.Human;

/** A workload's advice, its reasons and its evidence in plain words. */
public final class AdviceSentences {
    private static final int NAMED = 8;

    private AdviceSentences() {}

    static boolean worthSaying(Recommendation one) {
        return one.advice().changesSomething()
                || !one.findings().isEmpty()
                || FindingSentences.whyGpuUseIsUnknown(one.latest()) != null
                || !one.outliers().isEmpty()
                || one.followUp() != null
                || Stream.of(
                                Reason.RETRIED,
                                Reason.PARTITION_LIMIT,
                                Reason.UNKNOWN_RULE,
                                Reason.FOR_MEMORY,
                                Reason.TASKS,
                                Reason.SOME_KILLED,
                                Reason.PAGE_CACHE,
                                Reason.DID_NOTHING,
                                Reason.UNTRACKED,
                                Reason.ESTIMATE)
                        .anyMatch(one.advice()::has);
    }

    /** One line for all the workloads that have no advice, by why. */
    static List<String> nothingToSay(List<Recommendation> quiet) {
        Map<String, List<String>> names = quiet.stream()
                .collect(Collectors.groupingBy(
                        AdviceSentences::whyQuiet,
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
                        .map(why -> why.getKey() + ": "
                                + (why.getValue().size() > 3
                                        ? Human.count(why.getValue().size(), "workload")
                                        : Human.listed(why.getValue()))
                                + ".")
                        .collect(Collectors.joining(" ")));
    }

    private static String whyQuiet(Recommendation one) {
        if (one.conclusion() == Recommendation.Conclusion.RIGHT) {
            return "Right as asked";
        }
        if (one.advice().has(Reason.TOO_UNCERTAIN)) {
            List<String> uncertain = Stream.of(Resource.values())
                    .filter(resource -> one.advice().of(resource).reason() == Reason.TOO_UNCERTAIN)
                    .map(resource -> "the " + ReasonSentences.name(resource))
                    .toList();
            return (one.mostlyUnused() ? "Mostly unused, but too" : "Too") + " uncertain to cut "
                    + Human.listed(uncertain);
        }
        if (one.advice().has(Reason.SMALLEST)) {
            return "Mostly idle, but on the fewest CPUs";
        }
        if (one.advice().has(Reason.FLOOR)) {
            return "As small as a pipeline's commands allow";
        }
        if (!one.advice().has(Reason.TOO_FEW)) {
            return "Not measured well enough to judge";
        }
        return one.basis().succeeded() > 0
                ? "Too few runs to judge (add --same-inputs to answer anyway)"
                : "No run has succeeded yet";
    }

    /** A request that was raised on the command line is still the old one in the script. */
    static List<String> scriptsMayKill(List<Recommendation> all) {
        List<String> killed = all.stream()
                .filter(one -> one.workload().engine() == null)
                .flatMap(one -> one.basis().killing().entrySet().stream()
                        .map(kill -> requireNonNullElse(one.shape().subject(), "unnamed jobs") + " ("
                                + request(kill.getKey(), kill.getValue()) + ")"))
                .distinct()
                .toList();
        return killed.isEmpty()
                ? List.of()
                : List.of("A script may still hold the request that killed a run of "
                        + (killed.size() > 3
                                ? killed.get(0) + " and " + (killed.size() - 1) + " others"
                                : Human.listed(killed))
                        + "; 'jobeff advise --script FILE' checks it.");
    }

    /** An amount with what it is an amount of. */
    public static String request(Resource resource, long amount) {
        return switch (resource) {
            case CPUS -> Human.count(amount, "CPU");
            case MEMORY -> Human.shortBytes(amount) + " of memory";
            case TIME -> limit(amount) + " of run time";
            case DISK -> Human.shortBytes(amount) + " of disk";
        };
    }

    static List<String> sureness(List<Recommendation> shown) {
        return shown.stream().flatMap(one -> one.advice().verdicts().stream()).anyMatch(Verdict::tentative)
                ? List.of("Cuts go in steps, since inputs change. If yours will not, add --same-inputs.")
                : List.of();
    }

    /** Where the lines go, once for each kind. {@code options} make 'advise' give these lines. */
    public static List<String> howToPaste(List<Recommendation> shown, String options) {
        List<Recommendation> withLines =
                shown.stream().filter(one -> !one.lines().isEmpty()).toList();
        List<Recommendation> plain = withLines.stream()
                .filter(one -> one.workload().engine() == null)
                .toList();
        Stream<String> clashes = plain.stream()
                .map(one -> JobRequest.of(one.latest().job()).replaced(one.changes()))
                .filter(clash -> !clash.isEmpty())
                .max(Comparator.comparingInt(String::length))
                .stream();
        Stream<String> forScripts = Stream.concat(
                clashes,
                plain.stream()
                        .limit(1)
                        .map(one -> "To edit a script: jobeff advise " + options + "--script " + script(one.latest())
                                + " --write"));
        Stream<String> forEngines = withLines.stream()
                .flatMap(one -> Stream.ofNullable(one.workload().engine()))
                .map(engine -> engine.words().howToApply())
                .distinct()
                .sorted(Comparator.reverseOrder());
        return Stream.concat(forScripts, forEngines).toList();
    }

    /** The path of the run's script, where its record shows one. */
    private static String script(Run run) {
        String directory = run.text(Field.WORKDIR);
        return Stream.concat(
                        requireNonNullElse(JobRequest.of(run.job()).work(run.job()), List.<String>of()).stream(),
                        Stream.ofNullable(run.text(Field.NAME)))
                .filter(word -> word.matches("[^\\s=]+\\.(sh|bash|sbatch|slurm|pbs|sge|job|sub)"))
                .findFirst()
                .map(path ->
                        ShellWords.quoted(directory == null || path.startsWith("/") ? path : directory + "/" + path))
                .orElse("FILE");
    }

    static List<String> remarks(Recommendation one) {
        Advice advice = one.advice();
        if (advice.has(Reason.UNKNOWN_RULE)) {
            return List.of(requireNonNull(one.workload().engine()).whyNoStep(one.latest()));
        }
        List<String> remarks = new ArrayList<>();
        if (one.sideBySide()) {
            remarks.add("Only for the jobs with this request, such as "
                    + one.examples().stream().map(AdviceSentences::named).collect(Collectors.joining(", ")) + ".");
        }
        if (one.followUp() != null) {
            remarks.add(followUp(one.followUp(), one.latest()));
        }
        remarks.addAll(ReasonSentences.of(one));
        List<Run> like = one.basis().likeRuns();
        if (!like.isEmpty()) {
            remarks.add("This also draws on " + Human.count(like.size(), "run")
                    + " with a like name and the same request, such as "
                    + Human.listed(like.subList(Math.max(0, like.size() - 3), like.size()).stream()
                            .map(AdviceSentences::named)
                            .toList())
                    + ".");
        }
        if (one.workload().steps() == Workload.Steps.GROUP && advice.changesSomething()) {
            remarks.add("A group's request comes from those of its rules, so change theirs to reach these values.");
        }
        if (one.mayExceedPartition()) {
            remarks.add("Check that the partition allows this time: a job that asks for more never starts.");
        }
        remarks.addAll(FindingSentences.of(one));
        if (!one.ladder().fallback().retried()) {
            remarks.addAll(outliers(one));
        }
        if (advice.verdicts().stream().anyMatch(Verdict::lowers)
                && !evidence(one).isEmpty()) {
            remarks.add(evidence(one));
        }
        return remarks;
    }

    private static List<String> outliers(Recommendation one) {
        List<Run> waited =
                one.outliers().stream().filter(Diagnosis::timedOutWaiting).toList();
        List<Run> worked = one.outliers().stream()
                .filter(run -> !Diagnosis.timedOutWaiting(run))
                .toList();
        List<String> sentences = new ArrayList<>();
        if (!waited.isEmpty()) {
            sentences.add(Human.count(waited.size(), "run")
                    + " reached the time limit with only a fraction of one core recorded as busy, so more time may not help. Look for a wait on files, the network or a lock: "
                    + withLimits(waited));
        }
        if (!worked.isEmpty()) {
            boolean causeOpen =
                    one.findings().stream().anyMatch(finding -> finding.symptom() == Symptom.REPEATED_FAILURE);
            sentences.add(Human.count(worked.size(), "run") + " hit a limit, which is rare here; "
                    + (causeOpen ? "if the cause is just more work, " : "")
                    + "give such jobs a larger request of their own: " + withLimits(worked));
        }
        return sentences;
    }

    private static String withLimits(List<Run> runs) {
        return runs.stream()
                        .limit(NAMED)
                        .map(run -> run.id().label() + " ("
                                + requireNonNull(Diagnosis.of(run).ending().exhausted())
                                        .name()
                                        .toLowerCase(Locale.ROOT) + ")")
                        .collect(Collectors.joining(", "))
                + (runs.size() > NAMED ? ", ..." : ".");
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
        return ReasonSentences.amount(Resource.TIME, seconds);
    }

    private static String followUp(SinceChange since, Run latest) {
        Resources old = since.before().job().allocated();
        Resources now = latest.job().allocated();
        long oldLimit = since.before().job().times().limit();
        List<String> moves = Stream.of(
                        old.cpus() == now.cpus() || !known(Math.min(old.cpus(), now.cpus()))
                                ? ""
                                : old.cpus() + " → " + Human.count(now.cpus(), "CPU"),
                        old.memoryBytes() == now.memoryBytes() || !known(Math.min(old.memoryBytes(), now.memoryBytes()))
                                ? ""
                                : Human.shortBytes(old.memoryBytes()) + " → " + Human.shortBytes(now.memoryBytes()),
                        oldLimit == latest.job().times().limit()
                                        || Math.min(
                                                        oldLimit,
                                                        latest.job().times().limit())
                                                == Amount.UNKNOWN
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

    /** What the advice would have done to the runs that succeeded; nothing where there are none, or their request is not known. */
    static String evidence(Recommendation one) {
        Evidence all = one.hindsight();
        if (one.advice().has(Reason.SIZED) || all.runs() == 0) {
            return "";
        }
        List<String> saved = Stream.of(
                        all.coreSeconds() > 0 ? Human.hours(all.coreSeconds()) + " core-hours" : "",
                        all.gibSeconds() > 0 ? Human.hours(all.gibSeconds()) + " GiB-hours" : "")
                .filter(part -> !part.isEmpty())
                .toList();
        Double cost = one.savedCost();
        String saving = saved.isEmpty()
                ? ""
                : "This would have saved " + Human.listed(saved)
                        + (cost == null || cost < 0.005
                                ? ""
                                : " (" + Human.money(cost, one.latest().prices().currency()) + ")")
                        + ". ";
        return (saving + kills(one)).strip();
    }

    /** Hindsight would flatter a single request, so its kills are those of the advice that each run would have had at its time. */
    private static String kills(Recommendation one) {
        if (one.ladder().fallback().retried() || one.netted()) {
            Evidence all = one.hindsight();
            return all.killed() == 0
                    ? ""
                    : Human.count(all.killed()) + " of " + Human.count(all.runs(), "run")
                            + " would have needed a second attempt, which is paid for in that.";
        }
        Evidence replay = one.replay();
        // In the order of the input, a run is judged by others that had not ended yet.
        if (replay.cut() == 0 || (one.inFileOrder() && replay.killed() == 0)) {
            return "";
        }
        return replay.killed() == 0
                ? "Had you followed such advice all along, no run would have been killed."
                : "Had you followed such advice all along, " + Human.count(replay.killed(), "run")
                        + " would have been killed (" + Human.percent((double) replay.killed() / (double) replay.cut())
                        + " of those cut).";
    }

    private static String savings(double gibSeconds, double coreSeconds, double limitSeconds) {
        List<String> saved = new ArrayList<>();
        List<String> spent = new ArrayList<>();
        BiConsumer<Double, String> add = (seconds, unit) -> {
            if (seconds != 0) {
                (seconds > 0 ? saved : spent).add(Human.hours(Math.abs(seconds)) + " " + unit);
            }
        };
        add.accept(gibSeconds, "GiB-hours");
        add.accept(coreSeconds, "core-hours");
        add.accept(limitSeconds, "hours of time limit");
        return (saved.isEmpty() ? "nothing" : Human.listed(saved)) + " saved"
                + (spent.isEmpty() ? "" : "; " + Human.listed(spent) + " added") + ".";
    }

    /** What a pipeline's owner should know about retries, and about what its records lack. */
    static List<String> pipelines(List<Recommendation> shown) {
        Set<String> sentences = new LinkedHashSet<>();
        for (Recommendation one : shown) {

            if (one.ladder().attempts() == 0 || one.lines().isEmpty()) {
                continue;
            }
            sentences.add(
                    switch (one.ladder().fallback()) {
                        case OWN_RETRY ->
                            "A first attempt is tight where the pipeline retries a killed task, and later attempts get more.";
                        case ADDED_RETRY ->
                            "First attempts are tight, and the file turns on retries in place of the pipeline's own way with errors.";
                        case UNSURE ->
                            "Where the records show no retry, cuts are careful. --retries turns retries on, and cuts more.";
                        case PLAIN_VALUES ->
                            "The cuts are careful: only Snakemake 8 and later can give a retry more, and these records do not show such a release. Set a new time limit in the rule itself, since releases differ in how they read a profile's.";
                    });
            if (one.advice().time().lowers()
                    && one.ladder().fallback() != Ladder.Fallback.PLAIN_VALUES
                    && one.lines().stream().noneMatch(line -> line.contains("time"))) {
                sentences.add(
                        "Set a shorter time limit in the process itself: a selector with no scope would reach the module's other uses too.");
            }
            if (one.advice().has(Reason.SIZED) && one.latest().text(Field.WORKFLOW_STEP) != null) {
                sentences.add(requireNonNull(one.workload().engine()).words().howToRecordRequests());
            }
        }
        return List.copyOf(sentences);
    }
}
