package jobeff.view;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import jobeff.analysis.Answer;
import jobeff.analysis.Dimension;
import jobeff.analysis.StepRows;
import jobeff.analysis.advice.Recommendation;
import jobeff.analysis.story.ArrayOutcome;
import jobeff.analysis.story.JobStories;
import jobeff.column.Catalogue;
import jobeff.column.Column;
import jobeff.column.Kind;
import jobeff.column.RunColumns;
import jobeff.model.Run;
import jobeff.report.Block;
import jobeff.report.Content;
import jobeff.report.Table;

/** {@code jobeff job}: a card for each run or array, then findings and a cautious suggestion. */
public final class JobView {
    private JobView() {}

    public static Content of(Answer<JobStories> answer, RowChoices choices, boolean expand, JobAsides asides) {
        return Content.of(() -> sections(answer, choices), () -> page(answer, choices, expand, asides));
    }

    private static List<Table<?>> sections(Answer<JobStories> answer, RowChoices choices) {
        List<Run> runs = answer.result().rows();
        List<JobStories.Story> stories = answer.result().stories();
        List<ArrayOutcome.Failed> failures = stories.stream()
                .flatMap(story -> story.array() == null ? Stream.empty() : story.array().failures().stream())
                .toList();
        List<Column<ArrayOutcome.Failed>> failureColumns = new Catalogue<>(
                        RunColumns.CATALOGUE.pick("array_id", "cluster", "state", "exit_code"))
                .from(ArrayOutcome.Failed::example);
        failureColumns.add(Column.of("jobs", "Tasks", Kind.COUNT, "", ArrayOutcome.Failed::count));
        failureColumns.add(Column.of("tasks", "Which", Kind.TEXT, "", ArrayOutcome.Failed::tasks));
        return List.of(
                choices.forPrograms(RunColumns.CATALOGUE, runs),
                Overview.totals(answer, List.of()),
                Table.of("steps", RunColumns.CATALOGUE.all(), StepRows.alone(runs)),
                Table.of("failures", failureColumns, failures),
                Table.of(
                        "advice",
                        AdviseView.catalogue(Dimension.WORKLOAD).all(),
                        stories.stream()
                                .flatMap(story -> story.suggestions().stream())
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
                        runs));
    }

    private static List<Block> page(Answer<JobStories> answer, RowChoices choices, boolean expand, JobAsides asides) {
        if (!choices.columns().isEmpty()) {
            return List.of(choices.forPeople(
                    RunColumns.CATALOGUE,
                    RunColumns.CATALOGUE.pick("job_id", "state", "cpu_efficiency", "mem_efficiency"),
                    answer.result().rows()));
        }
        List<Block> page = new ArrayList<>();
        // --top and --sort choose among the cards, and an array's own card is always of the whole array.
        Map<String, List<Run>> listed = new LinkedHashMap<>();
        Map<String, JobStories.Story> stories = new HashMap<>();
        answer.result().stories().forEach(story -> stories.put(story.key(), story));
        for (Run run : answer.result().rows()) {
            String key = answer.result().keyOf(run);
            List<Run> cards = listed.computeIfAbsent(key, absent -> new ArrayList<>());
            if (expand || requireNonNull(stories.get(key)).array() == null) {
                cards.add(run);
            }
        }
        listed.forEach((key, cards) -> {
            JobStories.Story story = requireNonNull(stories.get(key));
            if (story.array() != null) {
                page.addAll(ArrayCard.of(story.array(), asides, expand, answer.zone()));
            }
            Map<String, Integer> attempts = new HashMap<>();
            cards.forEach(run -> attempts.merge(run.id().label(), run.attempt(), Math::max));
            cards.forEach(run -> page.addAll(JobCard.of(
                    run,
                    attempts.getOrDefault(run.id().label(), 1),
                    expand,
                    answer.zone(),
                    run.failed() && story.array() == null ? asides.output(run, Integer.MAX_VALUE) : List.of())));
            story.suggestions().forEach(suggestion -> suggest(suggestion, page));
        });
        return page;
    }

    private static void suggest(Recommendation suggestion, List<Block> page) {
        page.add(new Block.Bullets(FindingSentences.of(suggestion)));
        if (!suggestion.lines().isEmpty()) {
            page.add(new Block.Heading("Next time, going by " + (suggestion.runs() == 1 ? "this run" : "these runs")
                    + " alone ('jobeff advise' uses them all):"));
            page.add(new Block.Code(suggestion.lines()));
            page.add(new Block.Lines(AdviceSentences.howToPaste(List.of(suggestion))));
        }
    }
}
