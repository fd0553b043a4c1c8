package jobeff.view;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import jobeff.analysis.Dimension;
import jobeff.analysis.Distribution;
import jobeff.analysis.Groups;
import jobeff.analysis.Listing;
import jobeff.analysis.Ordering;
import jobeff.analysis.Scan;
import jobeff.analysis.Sum;
import jobeff.analysis.Summary;
import jobeff.analysis.Totals;
import jobeff.analysis.Trends;
import jobeff.analysis.Workload;
import jobeff.analysis.advice.Histories;
import jobeff.column.Column;
import jobeff.column.RunColumns;
import jobeff.model.Run;
import jobeff.report.Block;
import jobeff.report.Human;
import jobeff.report.Table;

/** What a summary adds on a web page. Each part comes from the same analysis as the command that shows it alone. */
final class SummaryPictures {
    private static final int SAVINGS = 3;
    private static final int SPANS = 60;
    private static final int WORST = 20;

    private SummaryPictures() {}

    static List<Block> savings(Context context) {
        List<Block> blocks = new ArrayList<>();
        context
                .tally(() -> new Histories(Workload::nameOf))
                .recommend(context.runs().table(), AdviseView.USUAL_RISK, Histories.FEWEST_RUNS)
                .stream()
                .filter(one -> one.advice().changesSomething() && one.weightedSaving() > 0)
                .limit(SAVINGS)
                .forEach(one -> blocks.add(AdviseView.tip(one, context.lines(), true)));
        if (!blocks.isEmpty()) {
            blocks.add(0, new Block.Heading("The largest savings"));
        }
        return blocks;
    }

    static List<Block> of(Scan<Summary> scan, List<Distribution> distributions, Context context) {
        Trends trends = context.tally(Trends::new);
        List<Groups.Group> users = groups(scan, context, Dimension.USER);
        List<Block> blocks = new ArrayList<>(List.of(
                new Block.Heading("Where the allocation went"),
                new Block.Timeline("Allocated against used", trends.spans(SPANS)),
                WasteView.bars("Who wastes most", users),
                WasteView.bars("What wastes most", groups(scan, context, Dimension.USER, Dimension.WORKLOAD)),
                new Block.Heading("Efficiency of the runs that succeeded")));
        blocks.addAll(ArrayCard.histograms(distributions));
        blocks.add(new Block.Heading("Memory and outcomes"));
        blocks.add(new Block.MemoryMap("Memory requested against used", trends.memory()));
        blocks.add(new Block.Bars(
                "Outcomes by state",
                "core-hours, and runs",
                List.of("core-hours"),
                largest(groups(scan, context, Dimension.STATE), Sum.CORE_SECONDS)
                        .map(group -> new Block.Bar(
                                WasteView.label(group),
                                List.of(group.totals().orZero(Sum.CORE_SECONDS)),
                                Human.hours(group.totals().get(Sum.CORE_SECONDS)) + " ("
                                        + Human.count(group.totals().runs()) + ")"))
                        .toList(),
                false));
        if (scan.totals().orZero(Sum.GPU_SECONDS) > 0) {
            blocks.add(new Block.Bars(
                    "GPUs",
                    "GPU-hours of the largest users",
                    List.of("busy", "idle", "not measured"),
                    largest(users, Sum.GPU_SECONDS)
                            .filter(group -> group.totals().orZero(Sum.GPU_SECONDS) > 0)
                            .map(SummaryPictures::gpuBar)
                            .toList(),
                    false));
        }
        List<Run> worst = context.tally(() -> new Listing(
                        run -> requireNonNullElse(run.weightedWaste(), 0.0) > 0,
                        Ordering.largestFirst(Run::weightedWaste)))
                .runs(context.runs().table(), WORST);
        List<Column<Run>> columns = ReportView.usualColumns(scan, false);
        columns.add(1, RunColumns.CATALOGUE.named("weighted_waste"));
        if (!worst.isEmpty()) {
            blocks.addAll(List.of(
                    new Block.Heading("The " + Human.count(worst.size(), "run") + " that wasted most"),
                    new Block.Grid(Table.of("worst", columns, worst), List.of())));
        }
        return blocks;
    }

    private static Block.Bar gpuBar(Groups.Group group) {
        Totals totals = group.totals();
        double busy = totals.orZero(Sum.BUSY_GPU_SECONDS);
        double idle = totals.orZero(Sum.GPU_WASTE);
        return new Block.Bar(
                WasteView.label(group),
                List.of(busy, idle, Math.max(0, Math.rint(totals.orZero(Sum.GPU_SECONDS) - busy - idle))),
                Human.hours(totals.get(Sum.GPU_SECONDS)));
    }

    private static Stream<Groups.Group> largest(List<Groups.Group> groups, Sum sum) {
        return Ordering.<Groups.Group>largestFirst(group -> group.totals().get(sum)).sorted(groups).stream()
                .limit(12);
    }

    private static List<Groups.Group> groups(Scan<?> scan, Context context, Dimension... by) {
        return context.tally(() -> new Groups(List.of(by), context.zone())).worstFirst(scan.totals());
    }
}
