package jobeff.view.job;

import static java.util.Objects.requireNonNullElse;
import static jobeff.model.Amount.known;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.Objects;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jobeff.analysis.Distribution;
import jobeff.analysis.Measure;
import jobeff.analysis.Sum;
import jobeff.analysis.Totals;
import jobeff.analysis.detail.ArrayOutcome;
import jobeff.analysis.detail.Setback;
import jobeff.analysis.diagnosis.Ending;
import jobeff.column.Catalogue;
import jobeff.column.Column;
import jobeff.column.Kind;
import jobeff.column.RunColumns;
import jobeff.column.SummaryColumns;
import jobeff.model.JobState;
import jobeff.model.Note;
import jobeff.model.Resource;
import jobeff.model.Resources;
import jobeff.model.Run;
import jobeff.model.Site;
import jobeff.report.Block;
import jobeff.report.Human;
import jobeff.report.Table;
import jobeff.report.Tone;
import org.jspecify.annotations.Nullable;

/** A whole array on about a screen: its failures, its states, the spread of its efficiencies, its outliers. */
public final class ArrayCard {
    static final List<Measure> EFFICIENCIES =
            List.of(Measure.CPU_EFFICIENCY, Measure.MEM_EFFICIENCY, Measure.TIME_EFFICIENCY);

    private ArrayCard() {}

    private static final int CAUSES = 4;
    private static final int LONGEST_LIST = 60;
    private static final int LINES = 36;

    /** Unless {@code whole}, text leaves out what does not fit, the least telling first. */
    static List<Block> of(ArrayOutcome array, CardExtras extras, boolean whole, ZoneId zone) {
        List<Block> blocks = new ArrayList<>(List.of(opening(array, zone)));
        blocks.add(new Block.Placed(Block.Placement.TEXT, failures(array, extras, whole)));
        blocks.add(new Block.Placed(Block.Placement.WEB, failures(array, extras, true)));
        blocks.add(card(array));
        List<Distribution> spreads = array.spreads();
        List<Column<Distribution>> columns =
                SummaryColumns.CATALOGUE.pick("count", "min", "median", "mean", "p90", "max");
        columns.add(0, SummaryColumns.HEADING);
        blocks.add(new Block.Grid(Table.of("spread", columns, spreads), List.of("mean", "count")));
        if (array.setbacks().stream().anyMatch(setback -> setback.reason() == Ending.MEMORY)) {
            blocks.add(Block.Lines.of("A task that was killed for memory counts as having used all of it."));
        }
        List<Block> optional = new ArrayList<>();
        List<ArrayOutcome.Outlier> outliers = array.outliers();
        if (!outliers.isEmpty()) {
            List<Column<ArrayOutcome.Outlier>> shown = new Catalogue<>(RunColumns.CATALOGUE.pick(
                            "job_id", "state", "elapsed_seconds", "cpu_efficiency", "mem_peak_bytes"))
                    .from(ArrayOutcome.Outlier::run);
            shown.add(Column.of("why", "Against the others", Kind.TEXT, "", ArrayOutcome.Outlier::why));
            blocks.addAll(List.of(
                    new Block.Heading("Outliers"),
                    new Block.Grid(Table.of("outliers", shown, outliers), List.of("state"))));
        }
        optional.add(notes(array));
        optional.addAll(histograms(spreads));
        int lines = blocks.stream().mapToInt(ArrayCard::height).sum();
        for (Block extra : optional) {
            boolean fits = whole || lines + height(extra) <= LINES;
            lines += fits ? height(extra) : 0;
            blocks.add(fits ? extra : new Block.Placed(Block.Placement.WEB, List.of(extra)));
        }
        if (blocks.stream().filter(Block.Placed.class::isInstance).count() > 2) {
            blocks.add(new Block.Placed(
                    Block.Placement.TEXT,
                    List.of(Block.Lines.of("--expand adds the other histograms and notes, and every task."))));
        }
        return whole
                ? blocks
                : ScreenCard.ofArray(
                        array,
                        Stream.concat(Stream.of(opening(array, zone)), failures(array, extras, false).stream())
                                .toList(),
                        blocks);
    }

    static Block notes(ArrayOutcome array) {
        return new Block.Bullets(array.notes().entrySet().stream()
                .map(note -> Human.count(note.getValue(), "run") + ": "
                        + array.first().id().dialect().wording().sentence(note.getKey()))
                .toList());
    }

    static String states(ArrayOutcome array) {
        return array.states().entrySet().stream()
                .map(state -> Human.count(state.getValue()) + " "
                        + requireNonNullElse(state.getKey().shown(), "finished"))
                .collect(Collectors.joining(", "));
    }

    static Optional<String> runningNow(ArrayOutcome array) {
        ArrayOutcome.RunningTasks running = array.running();
        return running.measured() == 0
                ? Optional.empty()
                : Optional.of(Human.count(running.measured(), "task") + " at "
                        + Human.percent(running.cpuSeconds() / running.coreSeconds()) + " CPU so far"
                        + (known(running.peakBytes()) ? ", and up to " + Human.bytes(running.peakBytes()) : ""));
    }

    /** About how many lines a block takes, with the one after it. */
    private static int height(Block block) {
        if (block instanceof Block.Placed placed) {
            return placed.placement() == Block.Placement.TEXT
                    ? placed.blocks().stream().mapToInt(ArrayCard::height).sum()
                    : 0;
        } else if (block instanceof Block.Histogram histogram) {
            return 3 + histogram.last() - histogram.first();
        } else if (block instanceof Block.Grid grid) {
            return 3 + grid.table().rows().size();
        } else if (block instanceof Block.Bullets bullets) {
            return 2 * bullets.items().size();
        }
        return 1
                + (block instanceof Block.Card card
                        ? card.items().size()
                        : block instanceof Block.Tip tip
                                ? 1 + tip.lines().size()
                                : block instanceof Block.Lines text
                                        ? text.sentences().size()
                                        : 0);
    }

    private static Block opening(ArrayOutcome array, ZoneId zone) {
        long all = array.states().values().stream().mapToLong(Long::longValue).sum();
        long failed =
                array.failures().stream().mapToLong(ArrayOutcome.Failed::count).sum();
        long open = array.totals().unfinished();
        List<String> lines = new ArrayList<>(List.of((failed > 0
                        ? Human.count(failed) + " of the " + Human.count(all, "task") + " did not succeed"
                        : open > 0
                                ? (array.setbacks().isEmpty()
                                        ? "No task has failed"
                                        : Human.count(all - open) + " of the " + Human.count(all, "task")
                                                + " succeeded")
                                : "All " + Human.count(all, "task") + " succeeded")
                + (open > 0 ? "; " + Human.count(open) + (open == 1 ? " is" : " are") + " running or waiting." : ".")));
        for (Setback held : array.setbacks()) {
            if (held.example().state() == JobState.HELD) {
                lines.add(Human.count(held.tasks().cardinality(), "task") + " will not end without help: held"
                        + (held.reason() == Ending.HELD
                                ? "."
                                : " for " + held.reason().name().toLowerCase(Locale.ROOT) + "."));
            }
        }
        long released = array.notes().getOrDefault(Note.HELD_FOR_MEMORY, 0L)
                - array.states().getOrDefault(JobState.OUT_OF_MEMORY, 0L);
        if (released > 0) {
            lines.add(Human.count(released, "task") + " had been held for memory, and ran again when released.");
        }
        ArrayOutcome.NodeOfFailures node = array.node();
        if (node != null) {
            lines.add((node.failed() == node.allFailed() ? "All " : Human.count(node.failed()) + " of the ")
                    + Human.count(node.allFailed()) + " failures were on "
                    + node.name() + ", where "
                    + (node.succeeded() == 0 ? "no task" : Human.count(node.succeeded(), "task"))
                    + " succeeded; the node may be at fault.");
        }
        if (array.waiting() != null) {
            lines.add((open == all && !array.states().containsKey(JobState.RUNNING)
                            ? "No task is running. "
                            : "Part of the array is waiting. ")
                    + OutcomeSentences.waiting(array.waiting(), zone));
        }
        return new Block.Lines(lines);
    }

    private static List<Block> failures(ArrayOutcome array, CardExtras extras, boolean whole) {
        List<ArrayOutcome.Failed> failures = array.failures();
        List<String> lines = new ArrayList<>();
        for (ArrayOutcome.Failed alike :
                failures.subList(0, whole ? failures.size() : Math.min(CAUSES, failures.size()))) {
            lines.add(Human.count(alike.count(), "task") + " " + OutcomeSentences.alike(alike.example())
                    + (alike.nodes().isEmpty() ? "" : " on " + Human.few(alike.nodes()))
                    + (alike.count() == 1 ? ": task " : ": tasks ")
                    + (whole ? alike.tasks() : shortened(alike.tasks())));
        }
        if (lines.size() < failures.size()) {
            lines.add(Human.count(failures.size() - lines.size(), "more kind") + " of failure, which --expand lists.");
        }
        array.dangers()
                .forEach((danger, tasks) -> lines.add(Human.count(tasks.cardinality(), "running task") + " "
                        + OutcomeSentences.inDanger(danger, tasks.cardinality() == 1) + ": "
                        + (whole ? NextStepSentences.listed(tasks) : shortened(NextStepSentences.listed(tasks)))));
        List<Block> blocks = new ArrayList<>(List.of(new Block.Bullets(lines)));
        blocks.addAll(RerunSentences.ofArray(
                extras.later().get(array.first().id().number()),
                array.failedTasks().cardinality()));
        array.examples().forEach(run -> blocks.addAll(extras.output(run, 3)));
        return blocks;
    }

    private static String shortened(String tasks) {
        return tasks.length() <= LONGEST_LIST
                ? tasks
                : tasks.substring(0, tasks.lastIndexOf(',', LONGEST_LIST) + 1) + "...";
    }

    public static List<Block> histograms(List<Distribution> spreads) {
        return EFFICIENCIES.stream()
                .flatMap(
                        measure -> spreads.stream().filter(spread -> spread.measure() == measure && spread.count() > 0))
                .<Block>map(spread -> new Block.Histogram(
                        List.of("CPU", "Memory", "Time").get(EFFICIENCIES.indexOf(spread.measure())) + " efficiency",
                        spread.tenths(),
                        spread.unknown()))
                .toList();
    }

    /** One amount, or the least and the most where the tasks differ; null where none is known. */
    static @Nullable String request(ArrayOutcome array, Resource resource, LongFunction<String> words) {
        LongSummaryStatistics amounts = array.requests().get(resource);
        if (amounts == null) {
            return null;
        }
        return words.apply(amounts.getMin())
                + (amounts.getMin() == amounts.getMax() ? "" : " to " + words.apply(amounts.getMax()));
    }

    private static Block.Card card(ArrayOutcome array) {
        Run first = array.first();
        Totals totals = array.totals();
        Resources each =
                first.job().started() ? first.job().allocated() : first.job().requested();
        List<Block.Item> items = new ArrayList<>(
                List.of(Block.Item.of("Array Job ID", Long.toString(first.id().number()))));
        for (Column<Run> column : RunColumns.CATALOGUE.pick("name", "cluster", "user")) {
            if (column.of(first) instanceof String text) {
                items.add(Block.Item.of(column.heading(), text));
            }
        }
        items.add(Block.Item.of(
                "Tasks",
                (array.notes().containsKey(Note.TASKS_LOWER_BOUND) ? "at least " : "")
                        + Human.count(array.states().values().stream()
                                .mapToLong(Long::longValue)
                                .sum()) + " (" + states(array) + ")"));
        items.add(Block.Item.of(
                "Each task",
                Stream.of(
                                request(array, Resource.CPUS, cpus -> Human.count(cpus, "core")),
                                request(array, Resource.MEMORY, Human::bytes),
                                each.gpus() > 0 ? Human.count(each.gpus(), "GPU") : null,
                                request(array, Resource.TIME, Human::duration))
                        .filter(Objects::nonNull)
                        .collect(Collectors.joining(", "))));
        runningNow(array).ifPresent(now -> items.add(Block.Item.of("Running now", now)));
        if (totals.runs() > 0) {
            items.add(efficiency(
                    "CPU Efficiency",
                    totals.cpuEfficiency(),
                    Human.hours(totals.get(Sum.MEASURED_CORE_SECONDS)) + " core-hours",
                    first.site()));
            items.add(efficiency(
                    "Memory Efficiency",
                    totals.memoryEfficiency(),
                    Human.hours(totals.get(Sum.MEASURED_MEMORY)) + " GiB-hours",
                    first.site()));
        }
        return new Block.Card(items);
    }

    private static Block.Item efficiency(String label, @Nullable Double fraction, String whole, Site site) {
        return Block.Item.of(label, fraction == null ? "unknown" : Human.fixed(fraction * 100, 2) + "% of " + whole)
                .toned(Tone.ofEfficiency(fraction, site));
    }
}
