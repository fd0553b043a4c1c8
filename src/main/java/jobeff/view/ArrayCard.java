package jobeff.view;

import static java.util.Objects.requireNonNullElse;
import static jobeff.model.Amount.known;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jobeff.analysis.Distribution;
import jobeff.analysis.Measure;
import jobeff.analysis.Sum;
import jobeff.analysis.Totals;
import jobeff.analysis.story.ArrayOutcome;
import jobeff.column.Catalogue;
import jobeff.column.Column;
import jobeff.column.Kind;
import jobeff.column.RunColumns;
import jobeff.column.SummaryColumns;
import jobeff.model.Note;
import jobeff.model.Resources;
import jobeff.model.Run;
import jobeff.model.Site;
import jobeff.report.Block;
import jobeff.report.Human;
import jobeff.report.Table;
import jobeff.report.Tone;
import org.jspecify.annotations.Nullable;

/** A whole array: its states, the spread of its efficiencies, its outliers, and how to run its failures again. */
final class ArrayCard {
    static final List<Measure> EFFICIENCIES =
            List.of(Measure.CPU_EFFICIENCY, Measure.MEM_EFFICIENCY, Measure.TIME_EFFICIENCY);

    private ArrayCard() {}

    static List<Block> of(ArrayOutcome array) {
        List<Block> blocks = new ArrayList<>(List.of(card(array)));
        List<Distribution> spreads = array.spreads();
        List<Column<Distribution>> columns =
                SummaryColumns.CATALOGUE.pick("count", "min", "median", "mean", "p90", "max");
        columns.add(0, SummaryColumns.HEADING);
        blocks.add(new Block.Grid(Table.of("spread", columns, spreads), List.of("mean", "count")));
        blocks.addAll(histograms(spreads));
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
        for (ArrayOutcome.Failed failed : array.failures()) {
            String option = array.first().id().dialect().resubmission(failed.tasks());
            blocks.add(new Block.Heading(Human.count(failed.count(), "task") + " ended " + failed.how()
                    + (option == null ? ":" : ". To run again:")));
            blocks.add(new Block.Code(List.of(requireNonNullElse(option, failed.tasks()))));
        }
        blocks.add(new Block.Bullets(array.notes().entrySet().stream()
                .map(note -> Human.count(note.getValue(), "run") + ": "
                        + array.first().id().dialect().sentence(note.getKey()))
                .toList()));
        return blocks;
    }

    static List<Block> histograms(List<Distribution> spreads) {
        return EFFICIENCIES.stream()
                .flatMap(
                        measure -> spreads.stream().filter(spread -> spread.measure() == measure && spread.count() > 0))
                .<Block>map(spread -> new Block.Histogram(
                        List.of("CPU", "Memory", "Time").get(EFFICIENCIES.indexOf(spread.measure())) + " efficiency",
                        spread.tenths(),
                        spread.unknown()))
                .toList();
    }

    private static Block.Card card(ArrayOutcome array) {
        Run first = array.first();
        Totals totals = array.totals();
        Resources each =
                first.job().started() ? first.job().allocated() : first.job().requested();
        long limit = first.job().times().limit();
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
                                .sum()) + " ("
                        + array.states().entrySet().stream()
                                .map(state -> Human.count(state.getValue()) + " "
                                        + requireNonNullElse(state.getKey().shown(), "finished"))
                                .collect(Collectors.joining(", "))
                        + ")"));
        items.add(Block.Item.of(
                "Each task",
                Stream.of(
                                known(each.cpus()) ? Human.count(each.cpus(), "core") : "",
                                known(each.memoryBytes()) ? Human.bytes(each.memoryBytes()) : "",
                                each.gpus() > 0 ? Human.count(each.gpus(), "GPU") : "",
                                known(limit) ? Human.duration(limit) : "")
                        .filter(part -> !part.isEmpty())
                        .collect(Collectors.joining(", "))));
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
