package jobeff.view.job;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jobeff.analysis.Answer;
import jobeff.analysis.Dimension;
import jobeff.analysis.StepRows;
import jobeff.analysis.advice.Recommendation;
import jobeff.analysis.detail.ArrayOutcome;
import jobeff.analysis.detail.JobDetails;
import jobeff.analysis.diagnosis.Diagnosis;
import jobeff.analysis.diagnosis.Symptom;
import jobeff.column.Catalogue;
import jobeff.column.Column;
import jobeff.column.Kind;
import jobeff.column.RunColumns;
import jobeff.model.Note;
import jobeff.model.Run;
import jobeff.model.StrandedJob;
import jobeff.report.Block;
import jobeff.report.Content;
import jobeff.report.Human;
import jobeff.report.Table;
import jobeff.view.Overview;
import jobeff.view.PlainCommand;
import jobeff.view.RowChoices;
import jobeff.view.advise.AdviceSentences;
import jobeff.view.advise.AdviseView;
import jobeff.view.advise.ClosingSentences;
import jobeff.view.advise.FindingSentences;
import jobeff.view.advise.RecordHint;

/** {@code jobeff job}: a card for each run, array or DAG with its findings and a suggestion, and then the commands to run next. */
public final class JobView {
    private JobView() {}

    public static Content of(
            Answer<JobDetails> answer, RowChoices choices, boolean expand, CardExtras extras, PlainCommand typed) {
        return Content.of(() -> sections(answer, choices, extras), () -> page(answer, choices, expand, extras, typed));
    }

    private static List<Table<?>> sections(Answer<JobDetails> answer, RowChoices choices, CardExtras extras) {
        List<Run> runs = answer.result().rows();
        List<JobDetails.JobDetail> details = answer.result().details();
        List<ArrayOutcome.Failed> failures = details.stream()
                .flatMap(detail -> detail.array() == null ? Stream.empty() : detail.array().failures().stream())
                .toList();
        List<Column<ArrayOutcome.Failed>> failureColumns = new Catalogue<>(
                        RunColumns.CATALOGUE.pick("array_id", "cluster", "state", "exit_code"))
                .from(ArrayOutcome.Failed::example);
        failureColumns.add(Column.of("jobs", "Tasks", Kind.COUNT, "", ArrayOutcome.Failed::count));
        failureColumns.add(Column.of("tasks", "Which", Kind.TEXT, "", ArrayOutcome.Failed::tasks));
        failureColumns.add(Column.of("node_names", "On nodes", Kind.LIST, "", ArrayOutcome.Failed::nodes));
        List<Table<?>> sections = new ArrayList<>(List.of(
                choices.forPrograms(RunColumns.CATALOGUE, runs),
                Overview.totals(answer, List.of()),
                Table.of("steps", RunColumns.CATALOGUE.all(), StepRows.alone(runs)),
                Table.of("failures", failureColumns, failures),
                Table.of(
                        "advice",
                        AdviseView.catalogue(Dimension.WORKLOAD).all(),
                        details.stream()
                                .flatMap(detail -> detail.suggestions().stream().filter(one -> !extras.outdates(one)))
                                .toList()),
                Table.of(
                        "explanations",
                        List.of(
                                RunColumns.CATALOGUE.named("job_id"),
                                RunColumns.CATALOGUE.named("attempt"),
                                Column.of(
                                        "text",
                                        "What happened",
                                        Kind.TEXT,
                                        "",
                                        (Run run) -> OutcomeSentences.of(run, answer.zone()))),
                        runs),
                NextStepSentences.section(extras.steps(), extras.resizes()),
                DagCard.section(
                        extras.dags().values().stream().flatMap(List::stream).toList(), answer.zone())));
        sections.addAll(InsideJob.sections(runs));
        sections.add(TimelinePart.points(runs));
        sections.add(TimelinePart.findings(runs));
        return sections;
    }

    private static List<Block> page(
            Answer<JobDetails> answer, RowChoices choices, boolean expand, CardExtras extras, PlainCommand typed) {
        if (!choices.columns().isEmpty()) {
            return List.of(choices.forPeople(
                    RunColumns.CATALOGUE,
                    RunColumns.CATALOGUE.pick("job_id", "state", "cpu_efficiency", "mem_efficiency"),
                    answer.result().rows()));
        }
        List<Block> page = new ArrayList<>();
        Map<String, JobDetails.JobDetail> details = new HashMap<>();
        answer.result().details().forEach(detail -> details.put(detail.key(), detail));
        Map<String, List<Run>> listed = runsWithCards(answer.result(), details, expand);
        Map<String, List<String>> notes = new LinkedHashMap<>();
        boolean several = listed.size() > 1;
        List<Recommendation> suggestions = new ArrayList<>();
        listed.forEach((key, cards) -> {
            JobDetails.JobDetail detail = requireNonNull(details.get(key));
            if (listed.size() > 1) {
                page.add(new Block.Placed(
                        Block.Placement.WEB, List.of(new Block.Heading("Job " + key.substring(0, key.indexOf(' '))))));
            }
            if (extras.dags().containsKey(key)) {
                page.addAll(DagCard.of(detail.latest(), extras.dags().get(key), extras, expand, answer.zone()));
                return;
            }
            if (detail.array() != null) {
                page.addAll(ArrayCard.of(detail.array(), extras, expand, answer.zone()));
            }
            Map<String, Integer> attempts = new HashMap<>();
            cards.forEach(run -> attempts.merge(run.id().label(), run.attempt(), Math::max));
            for (Run run : cards) {
                page.addAll(JobCard.of(
                        run,
                        attempts.getOrDefault(run.id().label(), 1),
                        expand,
                        answer.zone(),
                        detail.array() == null
                                        && (run.failed() || Diagnosis.of(run).has(Symptom.DID_NOTHING))
                                ? extras.output(run, Integer.MAX_VALUE)
                                : List.of()));
                if (several && detail.array() == null) {
                    notes(run, detail)
                            .forEach(note -> notes.computeIfAbsent(note, absent -> new ArrayList<>())
                                    .add(run.id().label()));
                } else if (detail.array() == null) {
                    boolean last =
                            run.attempt() >= attempts.getOrDefault(run.id().label(), 1);
                    Block own = new Block.Bullets(notes(run, detail));
                    page.add(
                            last
                                    ? ScreenCard.Extra.NOTES.of(own)
                                    : new Block.Placed(Block.Placement.OFF_SCREEN, List.of(own)));
                }
            }
            page.addAll(otherJobs(detail, extras));
            // One answer to "what now": a command that follows makes the change by itself.
            boolean retried = extras.steps().stream()
                    .anyMatch(step -> step.command() != null
                            && answer.result().keyOf(step.example()).equals(key));
            page.addAll(advice(detail, retried, extras, typed, suggestions::add));
        });
        page.add(ScreenCard.Extra.NOTES.of(sharedNotes(notes)));
        page.add(ScreenCard.Extra.HINT.of(new Block.Lines(Stream.concat(
                        RecordHint.of(answer.result().rows(), suggestions).stream(),
                        footnotes(suggestions, typed).stream())
                .toList())));
        page.addAll(NextStepSentences.page(extras.steps(), extras.resizes(), listed.size() > 1));
        return page;
    }

    /** The findings, and the lines for the script unless the job is {@code retried}. {@code shown} is told of those that get lines. */
    private static List<Block> advice(
            JobDetails.JobDetail detail,
            boolean retried,
            CardExtras extras,
            PlainCommand typed,
            Consumer<Recommendation> shown) {
        List<Block> page = new ArrayList<>();
        String mayNeedMore = extras.mayNeedMore().get(detail.latest().id().number());
        for (Recommendation suggestion : detail.suggestions()) {
            page.addAll(findings(suggestion, detail));
            if (!retried && extras.outdates(suggestion)) {
                page.add(fromAllTries(suggestion, typed));
            } else if (!retried && mayNeedMore == null && !suggestion.lines().isEmpty()) {
                page.addAll(suggested(suggestion));
                shown.accept(suggestion);
            }
        }
        if (mayNeedMore != null) {
            page.add(Block.Lines.of("No cut is suggested while tasks wait, since " + mayNeedMore + "."));
        }
        return page;
    }

    /** By their job's key. --top and --sort choose among the cards, and an array's own card is always of the whole array. */
    private static Map<String, List<Run>> runsWithCards(
            JobDetails jobs, Map<String, JobDetails.JobDetail> details, boolean expand) {
        Map<String, List<Run>> listed = new LinkedHashMap<>();
        for (Run run : jobs.rows()) {
            String key = jobs.keyOf(run);
            List<Run> cards = listed.computeIfAbsent(key, absent -> new ArrayList<>());
            if (expand || requireNonNull(details.get(key)).array() == null) {
                cards.add(run);
            }
        }
        return listed;
    }

    /** A task's reruns, and the jobs that wait for what failed. An array's card has its reruns among its failures. */
    private static List<Block> otherJobs(JobDetails.JobDetail detail, CardExtras extras) {
        long number = detail.latest().id().number();
        List<Block> blocks = new ArrayList<>();
        if (detail.array() == null) {
            blocks.addAll(RerunSentences.ofTask(extras.later().get(number)));
        }
        blocks.add(stranded(extras.stranded().getOrDefault(number, List.of())));
        return blocks;
    }

    private static Block stranded(List<StrandedJob> jobs) {
        if (jobs.isEmpty()) {
            return new Block.Lines(List.of());
        }
        String named = Human.few(jobs.stream().map(StrandedJob::id).toList());
        return ScreenCard.Extra.MORE_FINDINGS.of(new Block.Tip(
                (jobs.size() == 1 ? "Job " + named + " waits" : "Jobs " + named + " wait")
                        + " for what failed here. After the rerun, put its id in:",
                jobs.stream().map(StrandedJob::command).toList()));
    }

    private static List<Block> findings(Recommendation suggestion, JobDetails.JobDetail detail) {
        return ScreenCard.findings(
                detail.array() == null ? FindingSentences.ofOneRun(suggestion) : FindingSentences.ofArray(suggestion));
    }

    /** The finding of idle nodes says all that their note does, and what to do. */
    private static List<String> notes(Run run, JobDetails.JobDetail detail) {
        List<String> notes = new ArrayList<>(JobCard.notes(run));
        if (detail.suggestions().stream()
                .flatMap(one -> one.findings().stream())
                .anyMatch(finding -> finding.symptom() == Symptom.IDLE_NODES)) {
            notes.remove(run.id().dialect().wording().sentence(Note.ONE_NODE_USED));
        }
        return notes;
    }

    /** Each note once, after the runs that it is about. */
    private static Block sharedNotes(Map<String, List<String>> notes) {
        return new Block.Bullets(notes.entrySet().stream()
                .map(note ->
                        note.getValue().stream().distinct().collect(Collectors.joining(", ", "", ": ")) + note.getKey())
                .toList());
    }

    /** How to apply the suggestions, said once. */
    private static List<String> footnotes(List<Recommendation> shown, PlainCommand typed) {
        return ClosingSentences.howToPaste(
                shown,
                typed.onlySource(),
                one -> List.of(
                        "--same-inputs", "-j", requireNonNullElse(one.shape().subject(), "")),
                typed.onlySource().line("advise"));
    }

    private static Block fromAllTries(Recommendation outdated, PlainCommand typed) {
        List<File> scripts = outdated.scripts();
        return new Block.Tip(
                "For a request that goes by the other tries too:",
                List.of(
                        scripts.size() == 1
                                ? typed.onlySource()
                                        .line(
                                                "advise",
                                                "--script",
                                                scripts.get(0).toString())
                                : typed.onlySource().line("advise")));
    }

    private static List<Block> suggested(Recommendation suggestion) {
        return List.of(
                new Block.Heading("If the next "
                        + (suggestion.runs() == 1 ? "run has inputs like this one's" : "runs have inputs like these")
                        + " ('jobeff advise' allows for change):"),
                new Block.Code(suggestion.lines()),
                new Block.Lines(AdviceSentences.displaced(suggestion)),
                new Block.Lines(AdviceSentences.overridden(suggestion)));
    }
}
