package jobeff.view.job;

import static java.util.Objects.requireNonNullElse;
import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Amount.known;

import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jobeff.analysis.diagnosis.Diagnosis;
import jobeff.analysis.diagnosis.Ending;
import jobeff.analysis.diagnosis.Symptom;
import jobeff.column.Bounds;
import jobeff.model.Dialect;
import jobeff.model.Field;
import jobeff.model.JobState;
import jobeff.model.Note;
import jobeff.model.Resources;
import jobeff.model.Run;
import jobeff.model.Step;
import jobeff.model.StepShares;
import jobeff.report.Human;

/** What happened to a run and what to do about it, in a sentence or two. */
public final class OutcomeSentences {
    private static final Map<Long, String> SIGNALS = Map.of(
            1L,
            "a hang-up (SIGHUP)",
            2L,
            "an interrupt (SIGINT)",
            4L,
            "an illegal instruction (SIGILL), as from a program built for a newer processor",
            6L,
            "an abort (SIGABRT)",
            7L,
            "a bus error (SIGBUS)",
            8L,
            "an arithmetic error (SIGFPE)",
            9L,
            "SIGKILL, often for lack of memory",
            11L,
            "a segmentation fault (SIGSEGV)",
            13L,
            "a broken pipe (SIGPIPE)",
            15L,
            "a request to stop (SIGTERM)");

    private OutcomeSentences() {}

    public static String of(Run run, ZoneId zone) {
        String after = run.elapsedSeconds() == null || !run.job().started()
                ? ""
                : " after " + Human.duration(run.elapsedSeconds());
        if (run.has(Note.RUNAWAY)) {
            return "The job is no longer in the queue, but its end was never recorded.";
        }
        Diagnosis diagnosis = Diagnosis.of(run);
        long limit = run.job().times().limit();
        boolean held = run.state() == JobState.HELD;
        return switch (diagnosis.ending()) {
            case MEMORY, STEP_MEMORY -> outOfMemory(run, after);
            case NO_WORK ->
                "The job "
                        + (diagnosis.has(Symptom.IDLE_PHASE)
                                ? "stopped working long before"
                                : "used next to no CPU time until")
                        + " its time limit. More time will not help; its output may show what it waited for.";
            case TIME ->
                held
                        ? undecided(run, after, zone)
                        : "The job reached its time limit" + (known(limit) ? " of " + Human.duration(limit) : "")
                                + afterTimeout(run);
            case DISK ->
                held
                        ? undecided(run, after, zone)
                        : cancelled(run, after)
                                + " It had been held for using more disk than it asked for; ask for more.";
            case NODE ->
                "A node failed under the job" + after
                        + (run.text(Field.NODE_LIST) == null ? "" : " (it ran on " + run.text(Field.NODE_LIST) + ")")
                        + ". That is not the job's fault; submit it again.";
            case PREEMPTED ->
                "The job was preempted" + after
                        + " to make room for one with a higher priority. Submit it again, or where jobs are not"
                        + " preempted.";
            case CANCELLED, ERROR, RESCUE ->
                diagnosis.ending() == Ending.CANCELLED || run.state() == JobState.CANCELLED
                        ? cancelled(run, after)
                        : "The job failed" + after + ": " + failure(run) + ".";
            case SUCCEEDED ->
                "The job " + (run.state() == JobState.COMPLETED ? "completed" : "ended") + after
                        + (diagnosis.has(Symptom.DID_NOTHING)
                                ? ", but did next to nothing. A last command such as echo can hide a crash, so read"
                                        + " the end of its output"
                                : use(run, ", and used "))
                        + ".";
            case RUNNING ->
                running(run)
                        + diagnosis.dangers().stream()
                                .map(danger -> " It " + inDanger(danger, true) + whatToDo(danger, run))
                                .collect(Collectors.joining());
            case HELD, UNDECIDED -> undecided(run, after, zone);
        };
    }

    private static String outOfMemory(Run run, String after) {
        String what = run.succeeded()
                ? "The job ended well, but one of its steps ran out of memory"
                : "The job ran out of memory" + after;
        String next = run.has(Note.RETRIED) ? ", and went back in the queue with more." : ". Ask for more.";
        Resources held = run.job().allocated();
        Step step = StepShares.killedOnShare(run);
        if (!known(held.memoryBytes())) {
            return what + next;
        }
        if (step == null || run.has(Note.RETRIED)) {
            return what + ", with " + Human.shortBytes(held.memoryBytes()) + " to use" + next;
        }
        return what + ". Step " + step.step() + " had " + step.cpus() + " of its " + held.cpus()
                + " CPUs, which with --mem-per-cpu is only that share of its " + Human.shortBytes(held.memoryBytes())
                + next;
    }

    private static String undecided(Run run, String after, ZoneId zone) {
        return switch (run.state()) {
            case REQUEUED -> "This attempt was stopped" + after + ", and the job was put back in the queue.";
            case REVOKED -> "The job was withdrawn here, because another cluster started it.";
            case RESIZING, COMPLETING -> running(run);
            case SUSPENDED -> "The job is suspended" + after + ", and goes on when it is resumed.";
            default -> "The job has not " + (run.job().started() ? "ended. " : "started. ") + waiting(run, zone);
        };
    }

    private static String running(Run run) {
        return "The job has been running for " + Human.duration(run.elapsedSeconds())
                + use(run, ", and so far has used ") + ".";
    }

    private static String cancelled(Run run, String after) {
        if (run.state() == JobState.DEADLINE) {
            return "The job could no longer end before its deadline, and was removed.";
        }
        return "The job was cancelled" + canceller(run) + (run.job().started() ? after : " before it started") + ".";
    }

    static String inDanger(Symptom danger, boolean one) {
        return switch (danger) {
            case NO_WORK -> (one ? "has" : "have") + " used next to no CPU time";
            case NEAR_MEMORY_LIMIT -> (one ? "is" : "are") + " close to the memory limit";
            default -> (one ? "is" : "are") + " close to the time limit";
        };
    }

    private static String whatToDo(Symptom danger, Run run) {
        return switch (danger) {
            case NO_WORK -> ". Read the end of its output, and cancel it if it hangs.";
            case NEAR_MEMORY_LIMIT -> ", and may be killed if it grows. Save its progress if you can.";
            default ->
                run.job().elapsed() >= run.job().times().limit()
                        ? ", and will be stopped at any moment."
                        : ", with "
                                + Human.duration(
                                        run.job().times().limit() - run.job().elapsed())
                                + " left. Save its progress, or ask the cluster's support to extend the limit.";
        };
    }

    static String waiting(Run run, ZoneId zone) {
        long start = run.amount(Field.EXPECTED_START);
        return whyWaiting(run)
                + (known(start)
                        ? " It may start at about " + Human.time(start, zone).substring(0, 16) + "."
                        : "");
    }

    private static String whyWaiting(Run run) {
        String reason = run.text(Field.WAIT_REASON);
        if (reason != null) {
            return run.id()
                    .dialect()
                    .wording()
                    .whyWaiting(reason)
                    .replace("JOBID", Long.toString(run.id().number()));
        }
        if (run.state() != JobState.HELD) {
            return "It waits in the queue.";
        }
        String hold = run.text(Field.HOLD_REASON);
        return hold != null ? "It is held: " + hold : "It is held, and starts only once it is released.";
    }

    private static String use(Run run, String opening) {
        List<String> parts = Stream.of(
                        run.cpuEfficiency() == null
                                ? ""
                                : Human.marked(Bounds.cpu(run), Human.percent(run.cpuEfficiency()))
                                        + " of its CPU time",
                        run.memoryEfficiency() == null
                                ? ""
                                : Human.marked(Bounds.memory(run), Human.percent(run.memoryEfficiency()))
                                        + " of its memory")
                .filter(part -> !part.isEmpty())
                .toList();
        return parts.isEmpty() ? "" : opening + String.join(" and ", parts);
    }

    private static String canceller(Run run) {
        String who = run.text(Field.CANCELLED_BY);
        if (who == null) {
            return "";
        } else if (who.equals(run.text(Field.UID)) || who.equals(run.text(Field.USER))) {
            return " by its owner" + (run.text(Field.USER) == null ? "" : ", " + run.text(Field.USER) + ",");
        }
        return who.equals("0") || who.equals("root")
                ? " by an administrator or the scheduler (root)"
                : " by user " + who;
    }

    /** How a failed run ended, as a clause. */
    private static String failure(Run run) {
        long signal = run.amount(Field.SIGNAL);
        long code = requireNonNullElse(run.exitCode(), UNKNOWN);
        Dialect dialect = run.id().dialect();
        if (signal > 0) {
            return "it was ended by " + signal(signal);
        } else if (code == 126 || code == 127) {
            return "exit code " + code
                    + (code == 127
                            ? " means \"command not found\". Check the command's spelling, its PATH and the modules"
                                    + " that it needs"
                            : " means that a command could not be run. Check that it is executable");
        } else if (code > 128 && code < 160) {
            return "exit code " + code + " means that a program was ended by " + signal(code - 128);
        } else if (code > 0 && dialect.mayBeExitCode(code) != code) {
            return "exit code " + code + ". That is its own or, "
                    + dialect.wording().losingExitCodes() + ", may be " + dialect.mayBeExitCode(code)
                    + ": a program ended by " + signal(code);
        }
        return (code > 0 ? "it exited with code " + code : "its exit code was not recorded")
                + ". Its output should say why";
    }

    private static String signal(long number) {
        return SIGNALS.getOrDefault(number, "signal " + number);
    }

    /** What some tasks of an array have in common, to follow their number. */
    static String alike(Run run) {
        long signal = run.amount(Field.SIGNAL);
        Long code = run.exitCode();
        String ended = "ended " + run.state();
        if (run.state() != JobState.FAILED || (signal <= 0 && code == null)) {
            return ended;
        }
        if (signal > 0) {
            return ended + " (signal " + signal + ")";
        }
        return ended + " (exit code " + code + (Objects.equals(code, 127L) ? ", command not found)" : ")");
    }

    private static String afterTimeout(Run run) {
        if (run.has(Note.RETRIED)) {
            return ", and went back in the queue with a longer one.";
        }
        return " and was stopped. "
                + (Diagnosis.timedOutWaiting(run)
                        ? "Only a fraction of one core was recorded as busy, so more time may not help: look for a"
                                + " wait on files, the network or a lock."
                        : "Ask for more time, or save its progress as it goes.");
    }
}
