package jobeff.view.summary;

import static java.util.Objects.requireNonNullElse;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import jobeff.analysis.Analysis;
import jobeff.analysis.Answer;
import jobeff.analysis.Dimension;
import jobeff.analysis.Distribution;
import jobeff.analysis.Sum;
import jobeff.analysis.Summary;
import jobeff.analysis.Totals;
import jobeff.analysis.detail.PeriodSummary;
import jobeff.column.Column;
import jobeff.column.RunColumns;
import jobeff.column.SummaryColumns;
import jobeff.column.TotalColumns;
import jobeff.model.Run;
import jobeff.report.Block;
import jobeff.report.Content;
import jobeff.report.Human;
import jobeff.report.Series;
import jobeff.report.Table;
import jobeff.view.Comparison;
import jobeff.view.Overview;
import jobeff.view.PlainCommand;
import jobeff.view.RowChoices;
import jobeff.view.report.ReportView;
import org.jspecify.annotations.Nullable;

/** {@code jobeff summary}: the period at a glance. */
public final class SummaryView {
    private static final int FAILURES = 10;
    private static final int VALUES_SHOWN = 8;

    private final Answer<PeriodSummary> answer;
    private final @Nullable Answer<?> previous;
    private final RowChoices choices;
    private final @Nullable PlainCommand command;
    private final @Nullable Fullness cluster;
    private final List<Block> staff;
    private final Totals totals;
    private final List<Distribution> distributions;
    private final List<Distribution> rows;
    private final Table<Run> failures;

    private SummaryView(
            Answer<PeriodSummary> answer,
            @Nullable Answer<?> previous,
            RowChoices choices,
            @Nullable PlainCommand command,
            @Nullable Fullness cluster,
            List<Block> staff) {
        this.command = command;
        this.cluster = cluster;
        this.staff = staff;
        this.previous = previous;
        this.answer = answer;
        this.choices = choices;
        totals = answer.totals();
        distributions = answer.result().distributions();
        rows = SummaryColumns.CATALOGUE.ordering(choices.sort()).sorted(distributions);
        failures =
                Table.of("failures", RunColumns.CATALOGUE.all(), answer.result().failures());
    }

    /** A page lists runs by name alone, where programs get all their columns. */
    public static Analysis<?, PeriodSummary> analysis(
            RowChoices choices, boolean page, boolean pictures, boolean forStaff, ZoneId zone) {
        return PeriodSummary.analysis(
                ReportView.needs(RowChoices.USUAL, page),
                choices.top() > 0 ? choices.top() : FAILURES,
                pictures,
                forStaff,
                zone);
    }

    /** {@code command} is null where the names are stand-ins, and {@code cluster} unless this is a whole cluster's web page. */
    public static Content of(
            Answer<PeriodSummary> answer,
            @Nullable Answer<?> previous,
            RowChoices choices,
            @Nullable PlainCommand command,
            @Nullable Fullness cluster,
            List<Block> staff) {
        SummaryView view = new SummaryView(answer, previous, choices, command, cluster, staff);
        return new Content(
                () -> List.of(
                        choices.forPrograms(SummaryColumns.CATALOGUE, view.rows),
                        view.allTotals(),
                        Table.of(
                                "counts", SummaryColumns.COUNTS, answer.result().counts()),
                        view.failures),
                view::page,
                view::series);
    }

    private Table<Totals> allTotals() {
        return Overview.compared(Overview.totals(answer, TotalColumns.SUMMARY), previous);
    }

    private List<Block> page() {
        PeriodSummary.Detail detail = answer.result().detail();
        List<Block> page = new ArrayList<>();
        if (detail != null && totals.runs() > 0) {
            page.add(new Block.Placed(
                    Block.Placement.LEAD, new SummaryOpening(answer, detail, previous).blocks(cluster, staff)));
            page.addAll(Subpages.of(answer, detail, command));
            page.addAll(SummaryPictures.of(answer, detail, cluster != null));
        } else {
            page.add(Comparison.marked(Overview.headline(totals, answer.site()), totals, previous));
        }
        if (answer.statistics().selected() > 0) {
            page.addAll(List.of(new Block.Heading("Jobs"), counts()));
        }
        if (totals.runs() > 0) {
            page.addAll(List.of(new Block.Heading("What was charged, and what was needed"), allocation()));
        }
        if (answer.result().succeeded() > 0) {
            List<Column<Distribution>> usual = new ArrayList<>(SummaryColumns.CATALOGUE.all());
            usual.set(0, SummaryColumns.HEADING);
            usual.removeIf(
                    column -> column.key().equals("unknown") && rows.stream().allMatch(row -> row.unknown() == 0));
            page.add(new Block.Heading("The " + Human.count(answer.result().succeeded(), "run") + " that succeeded"));
            List<Distribution> shown =
                    rows.stream().filter(row -> applies(row.measure().key())).toList();
            page.add(choices.forPeople(
                    SummaryColumns.CATALOGUE, usual, shown, "min", "count", "geomean", "mean", "unknown"));
        }
        if (!failures.rows().isEmpty()) {
            int all = answer.result().failedRuns();
            page.add(new Block.Heading(
                    all > failures.rows().size()
                            ? "The costliest " + failures.rows().size() + " of " + Human.count(all, "failed run")
                            : "Failed runs, costliest first"));
            List<Column<Run>> columns = RunColumns.CATALOGUE.pick(
                    "job_id",
                    "user",
                    "name",
                    "state",
                    "wait_seconds",
                    "cpu_efficiency",
                    "mem_efficiency",
                    "time_efficiency",
                    "core_seconds",
                    "mem_gib_seconds",
                    "gpu_seconds");
            page.add(new Block.Grid(
                    Table.of(
                            "failures",
                            columns.stream()
                                    .filter(column -> applies(column.key()))
                                    .toList(),
                            failures.rows()),
                    List.of("gpu_seconds", "mem_gib_seconds", "time_efficiency", "wait_seconds", "name")));
        }
        page.addAll(EnergyPart.of(totals));
        page.add(new Block.Placed(Block.Placement.TEXT, staff));
        if (detail == null || totals.runs() == 0) {
            page.add(Block.lead(
                    Overview.sentences(answer, Overview.lost(totals), Comparison.sentence(answer, previous))));
        }
        return page;
    }

    /** Where no run is known to have held a GPU, a row or column for GPUs would have nothing to show. */
    private boolean applies(String key) {
        return !key.equals("gpu_seconds") || totals.orZero(Sum.GPU_SECONDS) > 0;
    }

    private Block.Card counts() {
        Map<Dimension, List<Summary.Count>> counts = answer.result().counts().stream()
                .collect(Collectors.groupingBy(Summary.Count::by, LinkedHashMap::new, Collectors.toList()));
        List<Block.Item> items = new ArrayList<>();
        counts.forEach((by, values) -> {
            int shown = by == Dimension.STATE ? values.size() : VALUES_SHOWN;
            if (values.stream().anyMatch(count -> count.value() != null)) {
                String listed = values.stream()
                        .limit(shown)
                        .map(count -> requireNonNullElse(count.value(), "unknown") + " " + Human.count(count.jobs()))
                        .collect(Collectors.joining(", "));
                String more = values.size() > shown ? ", and " + Human.count(values.size() - shown) + " more" : "";
                items.add(Block.Item.of("By " + (by == Dimension.QOS ? "QOS" : by.key()), listed + more));
            }
        });
        return new Block.Card(items);
    }

    private Block.Card allocation() {
        Double excess = totals.ratio(Sum.REQUESTED_MEMORY, Sum.NEEDED_MEMORY);
        Function<Sum, String> hours = sum -> Human.hours(totals.get(sum));

        String needed = excess == null
                ? "unknown"
                : hours.apply(Sum.NEEDED_MEMORY) + " of the " + hours.apply(Sum.REQUESTED_MEMORY)
                        + " GiB-hours asked for (" + Human.fixed(excess, 1)
                        + " times as much), with each peak rounded up to a size that can be asked for";
        String limits = Human.percent(totals.ratio(Sum.LIMITED_SECONDS, Sum.LIMIT_SECONDS));
        return new Block.Card(List.of(
                Block.Item.of(
                        "Charged on CPU partitions",
                        hours.apply(Sum.CHARGED_CORE_SECONDS) + " core-hours" + unmeasured()),
                Block.Item.of("Charged on GPU partitions", hours.apply(Sum.CHARGED_GPU_SECONDS) + " GPU-hours"),
                Block.Item.of("Memory needed", needed),
                Block.Item.of("Share of the time limits used", limits)));
    }

    /** Why more was charged than the CPU efficiency covers. */
    private String unmeasured() {
        double charged = totals.orZero(Sum.CHARGED_CORE_SECONDS);
        double measured = totals.orZero(Sum.MEASURED_CORE_SECONDS);
        return charged == totals.orZero(Sum.CORE_SECONDS) && measured > 0 && charged - measured >= 3600
                ? ", of which " + Human.hours(charged - measured) + " have no measured CPU use"
                : "";
    }

    private List<Series> series() {
        List<Series> series = Series.of(allTotals().columns(), totals, List.of());
        for (Summary.Count count : answer.result().counts()) {
            List<Map.Entry<String, String>> labels =
                    List.of(Series.label("by", count.by().key()), Series.label("value", count.value()));
            series.add(new Series("jobs", labels, (double) count.jobs()));
        }
        // A statistic has a name of its own, so that no query adds a median to a total.
        for (Distribution row : distributions) {
            String measure = row.measure().key();
            for (Series statistic : Series.of(SummaryColumns.CATALOGUE.all(), row, List.of())) {
                String key = statistic.key();
                if (key.equals("count") || key.equals("unknown")) {
                    String name = key.equals("count") ? "known_runs" : "unknown_runs";
                    series.add(new Series(name, List.of(Map.entry("measure", measure)), statistic.value()));
                } else {
                    series.add(new Series("run_" + measure, List.of(Map.entry("statistic", key)), statistic.value()));
                }
            }
        }
        return series;
    }
}
