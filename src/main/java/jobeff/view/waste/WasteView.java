package jobeff.view.waste;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jobeff.analysis.Answer;
import jobeff.analysis.Dimension;
import jobeff.analysis.Groups.Group;
import jobeff.analysis.Sum;
import jobeff.analysis.Totals;
import jobeff.column.Catalogue;
import jobeff.column.Column;
import jobeff.column.TotalColumns;
import jobeff.model.Site;
import jobeff.report.Block;
import jobeff.report.Content;
import jobeff.report.Human;
import jobeff.report.Links;
import jobeff.report.Plain;
import jobeff.report.Series;
import jobeff.report.Table;
import jobeff.view.Comparison;
import jobeff.view.Overview;
import jobeff.view.RowChoices;
import org.jspecify.annotations.Nullable;

/** {@code jobeff waste}: a row for each group, worst first. */
public final class WasteView {
    private static final String[] EXPENDABLE = {
        "waste_share",
        "runs",
        "core_seconds",
        "mem_waste_gib_seconds",
        "gpu_waste_seconds",
        "lost_core_seconds",
        "cpu_waste_core_seconds",
        "measured_share",
        "wasted_cost",
        "cost",
        "mem_efficiency",
        "cpu_efficiency"
    };

    private WasteView() {}

    /** {@code siteNames} asks for the metric names that sites' Graphite dashboards already use. With {@code filtered}, some groups may be left out. */
    public static Content of(
            Answer<List<Group>> answer,
            @Nullable Answer<?> previous,
            boolean filtered,
            RowChoices choices,
            List<Dimension> by,
            boolean siteNames) {
        Catalogue<Group> catalogue = TotalColumns.ofGroups(by);
        List<String> sizes =
                by.stream().filter(Dimension::ofSize).map(Dimension::key).toList();
        List<Group> rows = choices.sort().isEmpty()
                ? catalogue.ordering(sizes).sorted(choices.arrange(catalogue, answer.result()))
                : choices.arrange(catalogue, answer.result());
        Table<Group> table = choices.forPrograms(catalogue, rows);
        return new Content(
                () -> List.of(table, Overview.compared(Overview.totals(answer, List.of()), previous)),
                () -> page(answer, previous, filtered, choices, by, rows),
                () -> series(siteNames ? siteColumns() : table.columns(), rows, by));
    }

    private static List<Block> page(
            Answer<List<Group>> answer,
            @Nullable Answer<?> previous,
            boolean filtered,
            RowChoices choices,
            List<Dimension> by,
            List<Group> rows) {
        Catalogue<Group> catalogue = TotalColumns.ofGroups(by);
        List<String> time =
                by.stream().filter(Dimension::ofTime).map(Dimension::key).toList();
        List<Group> ordered =
                choices.sort().isEmpty() ? catalogue.ordering(time).sorted(rows) : rows;
        Block grid = choices.forPeople(catalogue, usual(answer, previous != null, choices, by), ordered, EXPENDABLE);
        Block chart = bars("Who or what wastes most", answer.result(), "group");
        int all = answer.result().size();
        boolean changes = previous != null && previous.totals().runs() > 0;
        return Overview.around(
                List.of(new Block.Placed(Block.Placement.WEB, List.of(chart)), grid),
                answer,
                Overview.lost(answer.totals()),
                Comparison.sentence(answer, previous),
                rows.size() < all ? "The table shows " + rows.size() + " of " + Human.count(all, "group") + "." : "",
                filtered ? "These totals include the groups that --below or --min-waste left out." : "",
                changes ? "Changes in efficiency are in percentage points." : "",
                rows.isEmpty() ? "" : weighting(answer.totals()));
    }

    private static List<Series> series(List<Column<Group>> columns, List<Group> rows, List<Dimension> by) {
        List<Series> series = new ArrayList<>();
        for (Group group : rows) {
            List<Map.Entry<String, String>> labels = IntStream.range(0, by.size())
                    .mapToObj(index ->
                            Series.label(by.get(index).key(), group.values().get(index)))
                    .toList();
            series.addAll(Series.of(columns, group, labels));
        }
        return series;
    }

    public static List<Column<Group>> usual(
            Answer<?> answer, boolean compared, RowChoices choices, List<Dimension> by) {
        Catalogue<Group> catalogue = TotalColumns.ofGroups(by);
        Set<String> keys = new LinkedHashSet<>(by.stream().map(Dimension::key).toList());
        keys.addAll(List.of(
                "runs",
                "core_seconds",
                "measured_share",
                "cpu_efficiency",
                "mem_efficiency",
                "cpu_waste_core_seconds"));
        keys.addAll(answer.totals().orZero(Sum.LOST_CORE_SECONDS) > 0 ? List.of("lost_core_seconds") : List.of());
        keys.add("mem_waste_gib_seconds");
        keys.addAll(answer.totals().orZero(Sum.GPU_WASTE) > 0 ? List.of("gpu_waste_seconds") : List.of());
        keys.addAll(answer.totals().get(Sum.BILL) != null ? List.of("cost", "wasted_cost") : List.of());
        keys.addAll(List.of("weighted_waste", "waste_share"));
        choices.sort().forEach(name -> keys.add(catalogue.sortedBy(name).key()));
        List<Column<Group>> columns = new ArrayList<>();
        for (String key : keys) {
            columns.add(catalogue.named(key));
            Comparison.columns().stream()
                    .filter(change -> compared && change.key().equals("previous_" + key))
                    .forEach(columns::add);
        }
        return columns;
    }

    public static String weighting(Totals totals) {
        Site.Weights weights = totals.common(Site::weights);
        return weights == null
                ? "Weighted waste goes by each cluster's own weights."
                : "Weighted waste adds up unused hours: " + Plain.number(weights.cpu()) + " × core + "
                        + Plain.number(weights.memory()) + " × GiB + " + Plain.number(weights.gpu()) + " × GPU.";
    }

    private static List<Column<Group>> siteColumns() {
        return List.of(
                weighted("cpuwaste", Sum.WEIGHTED_CPU_WASTE),
                weighted("memwaste", Sum.WEIGHTED_MEMORY_WASTE),
                weighted("totalwaste", Sum.WEIGHTED_CPU_WASTE, Sum.WEIGHTED_MEMORY_WASTE),
                weighted("gpuwaste", Sum.WEIGHTED_GPU_WASTE));
    }

    private static Column<Group> weighted(String key, Sum... parts) {
        return Column.hours(key, key, "")
                .of(group -> Stream.of(parts)
                        .map(group.totals()::get)
                        .filter(Objects::nonNull)
                        .reduce(Double::sum)
                        .orElse(null));
    }

    public static Block.Bars bars(String title, List<Group> groups, String kind) {
        List<Sum> parts = List.of(Sum.WEIGHTED_CPU_WASTE, Sum.WEIGHTED_MEMORY_WASTE, Sum.WEIGHTED_GPU_WASTE);
        List<Block.Bar> bars = new ArrayList<>();
        for (Group group : groups.subList(0, Math.min(10, groups.size()))) {
            List<Double> values = parts.stream().map(group.totals()::orZero).toList();
            String caption = Human.hours(group.totals().get(Sum.WEIGHTED_WASTE));
            bars.add(new Block.Bar(label(group), values, caption, Links.to(kind, group.values())));
        }
        String which = groups.size() > 10 ? ", the worst 10 of " + Human.count(groups.size()) : "";
        return new Block.Bars(title, "weighted hours wasted" + which, List.of("CPU", "memory", "GPU"), bars, false);
    }

    public static String label(Group group) {
        return group.values().stream()
                .map(value -> requireNonNullElse(value, "unknown"))
                .collect(Collectors.joining(": "));
    }
}
