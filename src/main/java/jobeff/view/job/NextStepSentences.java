package jobeff.view.job;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static jobeff.model.Amount.known;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jobeff.analysis.advice.Reason;
import jobeff.analysis.advice.Resize;
import jobeff.analysis.detail.NextStep;
import jobeff.analysis.detail.OtherNeed;
import jobeff.analysis.diagnosis.Diagnosis;
import jobeff.analysis.diagnosis.Ending;
import jobeff.column.Column;
import jobeff.column.Kind;
import jobeff.model.Changes;
import jobeff.model.Field;
import jobeff.model.JobRequest;
import jobeff.model.JobState;
import jobeff.model.Resource;
import jobeff.model.Retry;
import jobeff.model.Run;
import jobeff.model.TaskRange;
import jobeff.model.WaitingIds;
import jobeff.report.Block;
import jobeff.report.Human;
import jobeff.report.Table;
import jobeff.view.advise.AdviceSentences;
import jobeff.view.advise.ReasonSentences;
import jobeff.view.advise.WaitingView;
import org.jspecify.annotations.Nullable;

/** What to do about a failure, in words, and the command that does it. */
final class NextStepSentences {

    private NextStepSentences() {}

    private record CommandRow(
            String reason,
            Retry.ShellCommand command,
            String cause,
            String jobId,
            @Nullable String tasks) {}

    /** Only the steps that have a command, and then the commands for tasks that wait. */
    static Table<?> section(List<NextStep> steps, List<Resize> resizes) {
        Stream<CommandRow> retries = steps.stream()
                .filter(step -> step.command() != null)
                .map(step -> new CommandRow(
                        reason(step, true),
                        requireNonNull(step.command()),
                        step.reason().name().toLowerCase(Locale.ROOT),
                        id(step),
                        step.tasks() == null ? null : listed(step.tasks())));
        return Table.of(
                "next_steps",
                List.of(
                        Column.of("reason", "Reason", Kind.TEXT, "", CommandRow::reason),
                        Column.of(
                                "command",
                                "Command",
                                Kind.TEXT,
                                "",
                                row -> row.command().line()),
                        Column.of(
                                "guessed",
                                "Guessed",
                                Kind.TEXT,
                                "",
                                row -> sentences(row.command().guesses())),
                        Column.of("cause", "Cause", Kind.TEXT, "", CommandRow::cause),
                        Column.of("job_id", "Job", Kind.TEXT, "", CommandRow::jobId),
                        Column.of("tasks", "Tasks", Kind.TEXT, "", CommandRow::tasks),
                        Column.of(
                                "note",
                                "Note",
                                Kind.TEXT,
                                "",
                                row -> sentences(row.command().notes()))),
                Stream.concat(retries, resizes.stream().map(resize -> row(resize, true)))
                        .toList());
    }

    /** For tasks of one array. */
    private static CommandRow row(Resize resize, boolean named) {
        WaitingIds array = resize.jobs().get(0);
        boolean one = resize.count() == 1;
        boolean raises = requireNonNull(resize.advice()).advice().has(Reason.KILLED);
        String reason = Human.count(resize.count(), "task") + (named ? " of " + array.number() : "")
                + (one ? " has" : " have") + " not started" + (raises ? "" : ", and may have larger inputs")
                + ". To change "
                + (one ? "its " : "their ") + WaitingView.changes(resize);
        return new CommandRow(
                reason, requireNonNull(resize.command()), "waiting", Long.toString(array.number()), array.taskList());
    }

    private static @Nullable String sentences(List<String> all) {
        return all.isEmpty() ? null : String.join(" ", all);
    }

    /** With {@code named}, each says which job it is about. A guess that several share is said once. */
    static List<Block> page(List<NextStep> steps, List<Resize> resizes, boolean named) {
        List<Block> blocks = new ArrayList<>();
        Set<String> guesses = new LinkedHashSet<>();
        List<Block> commands = new ArrayList<>();
        for (NextStep step : steps) {
            Retry.ShellCommand command = step.command();
            if (command != null) {
                guesses.addAll(command.guesses());
                guesses.addAll(command.notes());
                commands.add(new Block.Tip(
                        heading(step, named) + (command.guesses().isEmpty() ? ":" : " (partly guessed):"),
                        List.of(command.line()),
                        List.of()));
            } else if (step.tasks() != null
                    || !Set.of(Ending.ERROR, Ending.CANCELLED, Ending.NO_WORK, Ending.RESCUE)
                            .contains(step.reason())) {
                blocks.add(Block.Lines.of(reason(step, named) + "."));
            }
        }
        for (Resize resize : resizes) {
            CommandRow row = row(resize, named);
            guesses.addAll(row.command().notes());
            commands.add(new Block.Tip(row.reason() + ":", List.of(row.command().line())));
        }
        blocks.add(new Block.Bullets(List.copyOf(guesses)));
        blocks.addAll(commands);
        return blocks;
    }

    /** The card of a single job has opened with what happened. */
    private static String heading(NextStep step, boolean named) {
        boolean told = !named && step.tasks() == null && step.example().text(Field.DAG_NODE) == null;
        return told && step.reason().exhausted() != null ? since(step) + remedy(step, "it") : reason(step, named);
    }

    private static String id(NextStep step) {
        return step.tasks() == null
                ? step.example().id().label()
                : Long.toString(step.example().id().number());
    }

    static String listed(BitSet tasks) {
        return TaskRange.format(tasks.stream().asLongStream());
    }

    /** Without its full stop. */
    private static String reason(NextStep step, boolean named) {
        BitSet tasks = step.tasks();
        boolean one = tasks == null || tasks.cardinality() == 1;
        if (step.reason() == Ending.RESCUE) {
            return "Once the cause is fixed, this runs the nodes of DAG "
                    + step.example().id().number() + " that are not done, from its rescue file";
        }
        String them = one ? "it" : "them";
        return who(step, named) + " " + happened(step, one) + ". " + since(step)
                + (step.command() == null ? withoutCommand(step, them) : remedy(step, them));
    }

    private static String who(NextStep step, boolean named) {
        if (step.tasks() != null) {
            return Human.count(step.tasks().cardinality(), "task") + (named ? " of " + id(step) : "");
        }
        String node = step.example().text(Field.DAG_NODE);
        if (node != null) {
            return "Node " + node;
        }
        return named ? "Job " + id(step) : "The job";
    }

    private static String happened(NextStep step, boolean one) {
        Run run = step.example();
        boolean held = run.state() == JobState.HELD;
        String is = one ? "is " : "are ";
        long asked = known(step.before()) ? asked(run, step) : step.before();
        String size = known(asked)
                ? " at " + Human.shortBytes(asked) + (run.job().allocated().nodes() > 1 ? " a node" : "")
                : "";
        String limit = known(asked) ? " of " + Human.duration(asked) : "";
        return switch (step.reason()) {
            case MEMORY -> (held ? is + "held for running" : "ran") + " out of memory" + size;
            case DISK -> (held ? is + "held for running" : "ran") + " out of disk" + size;
            case TIME -> (held ? is + "held for reaching" : "reached") + " the time limit" + limit;
            case NODE ->
                "ended because " + (step.avoided().isEmpty() ? "a node" : Human.listed(step.avoided())) + " failed";
            case PREEMPTED -> (one ? "was" : "were") + " preempted";
            case HELD ->
                is + "held: " + requireNonNull(run.text(Field.HOLD_REASON)).replaceFirst("\\.$", "");
            case NO_WORK -> "did no work until the time limit";

            case CANCELLED -> (one ? "was" : "were") + " cancelled";
            default -> "failed with an error";
        };
    }

    private static long asked(Run run, NextStep step) {
        return Changes.had(run, requireNonNull(step.reason().exhausted()));
    }

    /** What other runs, or an edit of the script, add to what the job itself showed. */
    private static String since(NextStep step) {
        return otherRun(step)
                + step.otherNeeds().stream().map(need -> inWords(need, step)).collect(Collectors.joining());
    }

    private static String inWords(OtherNeed need, NextStep step) {
        String tooLittle = AdviceSentences.request(need.resource(), need.tooLittle());
        return need.shownBy().equals(step.example())
                ? "The script now asks for " + tooLittle + ", which is less than the job used. "
                : "Job " + need.shownBy().id().label() + " showed that " + tooLittle + " is too little as well. ";
    }

    /** What became of another run that had more. */
    private static String otherRun(NextStep step) {
        Run other = step.other();
        if (other == null) {
            return "";
        }
        String amount = ReasonSentences.amount(requireNonNull(step.reason().exhausted()), asked(other, step));
        String job = "Job " + other.id().label();
        if (!other.succeeded()) {
            return job + " has since been killed with " + amount + ". ";
        }
        if (other.end() < step.example().end()) {
            return job + " succeeded earlier with " + amount + ". ";
        }
        return doneSince(step)
                ? job + ", with the same script and arguments, has since succeeded with " + amount + ". "
                : job + " has since succeeded with " + amount + ", but its input may have differed. ";
    }

    private static boolean doneSince(NextStep step) {
        Run other = step.other();
        return other != null
                && other.succeeded()
                && other.end() >= step.example().end()
                && JobRequest.of(other.job()).shellVariables(other.job()).isEmpty();
    }

    private static String remedy(NextStep step, String them) {
        if (doneSince(step)) {
            return "If you need the same work once more, run";
        }
        String again = "To run " + them + " again";
        if (step.asInScript()) {
            return again + withMore(step) + ", as its script asks";
        }
        return switch (step.reason()) {
            case MEMORY -> again + " with more memory";
            case DISK -> again + " with more disk";
            case TIME ->
                (Diagnosis.timedOutWaiting(step.example())
                                ? "If nothing was stuck, this runs " + them + " again"
                                : again)
                        + " with more time"
                        + (step.limitKnown() || step.example().state() == JobState.HELD
                                ? ""
                                : ", if the queue allows it");
            case NODE ->
                again
                        + (!step.avoided().isEmpty()
                                        && step.example().id().dialect().avoiding(step.avoided()) != null
                                ? " elsewhere"
                                : "");
            case ERROR ->
                "Once the cause is mended, this runs " + them + " again"
                        + (step.avoided().isEmpty()
                                        || step.example().id().dialect().avoiding(step.avoided()) == null
                                ? ""
                                : ", away from " + Human.listed(step.avoided()));
            case HELD -> "To release " + them + ", once the cause is gone";
            default -> again;
        };
    }

    private static String withoutCommand(NextStep step, String them) {
        if (!step.byHand().isEmpty()) {
            return (step.reason() == Ending.ERROR ? "Read the output and fix the cause. " : "") + step.byHand();
        }
        boolean raised = known(step.after());
        String which = step.tasks() == null
                ? ""
                : " ("
                        + requireNonNullElse(
                                step.example().id().dialect().resubmission(listed(step.tasks())), listed(step.tasks()))
                        + ")";
        if (raised && step.after() <= step.before()) {
            return "That is all that the partition allows, so use another partition, or split the work" + which;
        }
        if (step.example().state() == JobState.HELD && step.reason().exhausted() != null) {
            return "Edit the request in the queue, and release " + them + which + withMore(step);
        }
        return switch (step.reason()) {
            case ERROR -> "Read the output and fix the cause before you run " + them + " again" + which;
            case NO_WORK -> "More time will not help, so read the output for what held " + them + " up" + which;
            case CANCELLED -> "Submit " + them + " again if that was not meant" + which;
            default ->
                NextStep.ofEngine(step.example())
                        ? "Resume the workflow, after 'jobeff advise' has tuned its requests"
                        : "Submit " + them + " again" + which + withMore(step);
        };
    }

    private static String withMore(NextStep step) {
        Resource resource = step.reason().exhausted();
        if (resource == null) {
            return "";
        }
        return " with " + (known(step.after()) ? ReasonSentences.amount(resource, step.after()) : "more");
    }
}
