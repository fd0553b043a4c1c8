package jobeff.view.advise;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static jobeff.model.Amount.known;

import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jobeff.analysis.advice.Advice;
import jobeff.analysis.advice.Evidence;
import jobeff.analysis.advice.Reason;
import jobeff.analysis.advice.Recommendation;
import jobeff.analysis.advice.ScriptGroup;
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
import jobeff.report.Human;

/** A workload's advice, its reasons and its evidence in plain words. */
public final class AdviceSentences {
    private static final int NAMED = 8;

    /** A hundredth of an hour. */
    private static final int LEAST_SECONDS_NAMED = 36;

    private AdviceSentences() {}

    static boolean worthSaying(Recommendation one) {
        return one.advice().changesSomething()
                || !one.findings().isEmpty()
                || FindingSentences.whyGpuUseIsUnknown(one.latest()) != null
                || !one.outliers().isEmpty()
                || one.followUp() != null
                || Stream.of(
                                Reason.RETRIED,
                                Reason.KILLED_WITH_LESS,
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

    /** The workload, and which of its scripts this is where they are advised apart. {@code unnamed} stands for a missing name. */
    public static String subject(Recommendation one, String unnamed) {
        String name = requireNonNullElse(one.shape().subject(), unnamed);
        ScriptGroup group = one.group();
        if (group == null) {
            return name;
        }
        File script = group.script();
        if (script == null) {
            return name + " from other scripts";
        }
        return Workload.withoutNumbers(script.getName()).equals(name)
                ? group.shortPath()
                : name + " from " + group.shortPath();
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
        if (leavesTimeLimitOut(one)) {
            remarks.add(
                    "Set the shorter time limit in the process itself. In this block it would also apply wherever else"
                            + " the pipeline uses that module.");
        }
        remarks.addAll(overridden(one));
        if (one.mayExceedPartition()) {
            remarks.add("Check that the partition allows this time: a job that asks for more never starts.");
        }
        remarks.addAll(FindingSentences.of(one));
        if (!one.ladder().fallback().retried()) {
            remarks.addAll(outliers(one));
        }
        // That no run would have been killed is the rule, and goes without saying.
        String gain = (saving(one) + (one.replay().killed() + one.hindsight().killed() > 0 ? kills(one) : "")).strip();
        if (advice.verdicts().stream().anyMatch(Verdict::lowers) && hasEvidence(one) && !gain.isEmpty()) {
            remarks.add(gain);
        }
        return remarks;
    }

    private static boolean leavesTimeLimitOut(Recommendation one) {
        return one.ladder().attempts() > 0
                && one.ladder().fallback() != Ladder.Fallback.PLAIN_VALUES
                && one.advice().time().lowers()
                && !one.lines().isEmpty()
                && one.lines().stream().noneMatch(line -> line.contains("time"));
    }

    /** For someone who pastes the lines. An edit of the script sees to this by itself. */
    public static List<String> displaced(Recommendation one) {
        String option = one.workload().engine() == null && !one.lines().isEmpty()
                ? JobRequest.of(one.latest().job()).displaced(one.changes())
                : null;
        return option == null ? List.of() : List.of("Take " + option + " out, since --mem replaces it.");
    }

    /** An option of the submit command wins over the script's line. */
    public static List<String> overridden(Recommendation one) {
        List<String> options = one.workload().engine() == null
                ? JobRequest.of(one.latest().job()).overriding(one.changes())
                : List.of();
        return options.isEmpty()
                ? List.of()
                : List.of("Job " + one.latest().id().label() + " was submitted with " + Human.listed(options)
                        + ". Leave " + (options.size() == 1 ? "that" : "those")
                        + " out of the command, or the script's lines have no effect.");
    }

    private static List<String> outliers(Recommendation one) {
        List<Run> waited =
                one.outliers().stream().filter(Diagnosis::timedOutWaiting).toList();
        List<Run> worked = one.outliers().stream()
                .filter(run -> !Diagnosis.timedOutWaiting(run))
                .toList();
        List<String> sentences = new ArrayList<>();
        if (!waited.isEmpty()) {
            sentences.add(jobs(waited)
                    + " reached the time limit with only a fraction of one core recorded as busy, so more time"
                    + " may not help. Look for a wait on files, the network or a lock.");
        }
        if (!worked.isEmpty()) {
            boolean causeOpen =
                    one.findings().stream().anyMatch(finding -> finding.symptom() == Symptom.REPEATED_FAILURE);
            sentences.add(jobs(worked) + " hit the " + limits(worked) + " limit, which is rare here. "
                    + (causeOpen ? "If the cause is just more work, give" : "Give")
                    + " such jobs a larger request of their own.");
        }
        return sentences;
    }

    private static String jobs(List<Run> runs) {
        List<String> ids = new ArrayList<>(
                runs.stream().limit(NAMED).map(run -> run.id().label()).toList());
        if (runs.size() > NAMED) {
            ids.add(Human.count(runs.size() - NAMED) + " more");
        }
        return (runs.size() == 1 ? "Job " : "Jobs ") + Human.listed(ids);
    }

    private static String limits(List<Run> runs) {
        return runs.stream()
                .map(run -> requireNonNull(Diagnosis.of(run).ending().exhausted()))
                .distinct()
                .sorted()
                .map(resource -> resource.name().toLowerCase(Locale.ROOT))
                .collect(Collectors.joining(" or "));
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
                        + (since.killed() == 0 ? "none" : Human.count(since.killed())) + " killed"
                        + savings(since.gibSeconds(), since.coreSeconds(), since.limitSeconds());
    }

    /** What the advice would have done to the runs that succeeded; nothing where there are none, or their request is not known. */
    static String evidence(Recommendation one) {
        return hasEvidence(one) ? (saving(one) + kills(one)).strip() : "";
    }

    private static boolean hasEvidence(Recommendation one) {
        return !one.advice().has(Reason.SIZED) && one.hindsight().runs() > 0;
    }

    private static String saving(Recommendation one) {
        Evidence all = one.hindsight();
        List<String> saved = Stream.of(
                        all.coreSeconds() > 0 ? Human.hours(all.coreSeconds()) + " core-hours" : "",
                        all.gibSeconds() > 0 ? Human.hours(all.gibSeconds()) + " GiB-hours" : "")
                .filter(part -> !part.isEmpty())
                .toList();
        Double cost = one.savedCost();
        return saved.isEmpty()
                ? ""
                : "This would have saved " + Human.listed(saved)
                        + (cost == null || cost < 0.005
                                ? ""
                                : " (" + Human.money(cost, one.latest().prices().currency()) + ")")
                        + ". ";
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
                : "Had you followed such advice all along, it would have killed " + Human.count(replay.killed())
                        + " of the "
                        + Human.count(replay.cut(), "run") + " that it cut"
                        + (replay.runs() > one.runs() ? ", counting those with earlier requests." : ".");
    }

    private static String savings(double gibSeconds, double coreSeconds, double limitSeconds) {
        List<String> saved = new ArrayList<>();
        List<String> spent = new ArrayList<>();
        BiConsumer<Double, String> add = (seconds, unit) -> {
            if (Math.abs(seconds) >= LEAST_SECONDS_NAMED) {
                (seconds > 0 ? saved : spent).add(Human.hours(Math.abs(seconds)) + " " + unit);
            }
        };
        add.accept(gibSeconds, "GiB-hours");
        add.accept(coreSeconds, "core-hours");
        add.accept(limitSeconds, "hours of time limit");
        return (saved.isEmpty() ? "" : "; " + Human.listed(saved) + " saved")
                + (spent.isEmpty() ? "" : "; " + Human.listed(spent) + " added") + ".";
    }
}
