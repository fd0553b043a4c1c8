package jobeff.view.summary;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import jobeff.analysis.Answer;
import jobeff.analysis.Dimension;
import jobeff.analysis.Groups;
import jobeff.analysis.Ordering;
import jobeff.analysis.Sum;
import jobeff.analysis.Totals;
import jobeff.analysis.detail.GroupDetail;
import jobeff.analysis.detail.PeriodSummary;
import jobeff.column.Column;
import jobeff.column.RunColumns;
import jobeff.model.Run;
import jobeff.report.Block;
import jobeff.report.Human;
import jobeff.report.Links;
import jobeff.report.Table;
import jobeff.view.Overview;
import jobeff.view.advise.AdviseView;
import jobeff.view.job.ArrayCard;
import jobeff.view.report.ReportView;
import jobeff.view.waste.WasteView;

/** What a summary adds where there is room for pictures. */
public final class SummaryPictures {
    private static final int BARS = 12;
    private static final int USERS = 100;

    private SummaryPictures() {}

    static List<Block> savings(PeriodSummary.Detail detail) {
        List<Block> blocks = new ArrayList<>();
        detail.savings().forEach(one -> blocks.add(AdviseView.tip(one, true)));
        if (!blocks.isEmpty()) {
            blocks.addAll(0, List.of(new Block.Heading("The largest savings"), AdviseView.ABOUT_ADVICE));
        }
        return blocks;
    }

    static List<Block> who(PeriodSummary.Detail detail, Totals totals) {
        List<Block> blocks = new ArrayList<>(List.of(
                new Block.Heading("Who ran the jobs"),
                Block.Lines.of(
                        WasteView.weighting(totals) + " It makes idle cores, memory and GPUs comparable.",
                        "A name or job with no link has no page here; 'jobeff summary --user NAME' or 'jobeff job ID' shows it."),
                Subpages.groups(
                        List.of(Dimension.USER),
                        detail.users().subList(0, Math.min(USERS, detail.users().size())),
                        totals)));
        if (detail.users().size() > USERS) {
            String cut = "These are the " + USERS + " of "
                    + Human.count(detail.users().size(), "user")
                    + " who wasted most, and the filter sees no others; 'jobeff waste' lists all.";
            blocks.add(2, Block.Lines.of(cut));
        }
        for (Dimension kind : List.of(Dimension.ACCOUNT, Dimension.PARTITION)) {
            List<Groups.Group> rows = detail.details().stream()
                    .filter(one -> one.kind() == kind)
                    .map(GroupDetail::group)
                    .toList();
            boolean all = rows.stream().mapToLong(row -> row.totals().runs()).sum() == totals.runs();
            if (rows.size() > 1) {
                String cut = ": those that wasted most ('jobeff waste --by " + kind.key() + "' lists all)";
                blocks.add(new Block.Heading("By " + kind.key() + (all ? "" : cut)));
                blocks.add(Subpages.groups(List.of(kind), rows, totals));
            }
        }
        return blocks;
    }

    static Block timeline(PeriodSummary.Detail detail) {
        return new Block.CoresOverTime("Cores held, and cores used", detail.spans());
    }

    static Block endings(PeriodSummary.Detail detail) {
        List<Block.Bar> states = largest(detail.states(), Sum.CORE_SECONDS)
                .map(SummaryPictures::stateBar)
                .toList();
        return new Block.Bars("How the runs ended", "core-hours, and runs", List.of("core-hours"), states, false);
    }

    /** A whole cluster's page has the timeline and the endings at its top. */
    static List<Block> of(Answer<PeriodSummary> answer, PeriodSummary.Detail detail, boolean wholeCluster) {
        List<Block> blocks = new ArrayList<>(List.of(
                new Block.Heading("Where the allocation went"),
                new Block.Lines(Overview.efficiencies(answer.totals()))));
        blocks.addAll(wholeCluster ? List.of() : List.of(timeline(detail)));
        blocks.add(WasteView.bars("Who wastes most", detail.users(), "user"));
        blocks.add(WasteView.bars("What wastes most", detail.workloads(), "workload"));
        blocks.addAll(SummaryOpening.ofGroup(answer) ? List.of() : who(detail, answer.totals()));
        blocks.add(new Block.Heading("Efficiency of the runs that succeeded"));
        blocks.addAll(ArrayCard.histograms(answer.result().distributions()));
        blocks.add(new Block.Heading(wholeCluster ? "Memory" : "Memory, and how the runs ended"));
        blocks.add(new Block.MemoryMap("Memory held, and memory used", detail.memory()));
        blocks.addAll(wholeCluster ? List.of() : List.of(endings(detail)));
        if (answer.totals().orZero(Sum.GPU_SECONDS) > 0) {
            List<Block.Bar> users = largest(detail.users(), Sum.GPU_SECONDS)
                    .filter(group -> group.totals().orZero(Sum.GPU_SECONDS) > 0)
                    .map(SummaryPictures::gpuBar)
                    .toList();
            List<String> parts = List.of("busy", "idle", "not measured");
            blocks.add(new Block.Bars("GPUs", "GPU-hours of the largest users", parts, users, false));
        }
        List<Column<Run>> columns = ReportView.usualColumns(answer, false);
        columns.add(1, RunColumns.CATALOGUE.named("weighted_waste"));
        if (!detail.worst().isEmpty()) {
            blocks.add(new Block.Heading("The " + Human.count(detail.worst().size(), "run") + " that wasted most"));
            blocks.add(new Block.Grid(Table.of("worst", columns, detail.worst()), List.of()));
        }
        return blocks;
    }

    private static Block.Bar stateBar(Groups.Group group) {
        Totals totals = group.totals();
        return new Block.Bar(
                WasteView.label(group),
                List.of(totals.orZero(Sum.CORE_SECONDS)),
                Human.hours(totals.get(Sum.CORE_SECONDS)) + " (" + Human.count(totals.runs()) + ")");
    }

    private static Block.Bar gpuBar(Groups.Group group) {
        Totals totals = group.totals();
        double busy = totals.orZero(Sum.BUSY_GPU_SECONDS);
        double idle = totals.orZero(Sum.GPU_WASTE);
        return new Block.Bar(
                WasteView.label(group),
                List.of(busy, idle, Math.max(0, Math.rint(totals.orZero(Sum.GPU_SECONDS) - busy - idle))),
                Human.hours(totals.get(Sum.GPU_SECONDS)),
                Links.to("user", group.values()));
    }

    private static Stream<Groups.Group> largest(List<Groups.Group> groups, Sum sum) {
        return Ordering.<Groups.Group>largestFirst(group -> group.totals().get(sum)).sorted(groups).stream()
                .limit(BARS);
    }
}
