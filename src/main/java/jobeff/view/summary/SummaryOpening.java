package jobeff.view.summary;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import jobeff.analysis.Answer;
import jobeff.analysis.Sum;
import jobeff.analysis.Totals;
import jobeff.analysis.detail.PeriodSummary;
import jobeff.model.Field;
import jobeff.report.Block;
import jobeff.report.Human;
import jobeff.view.Comparison;
import jobeff.view.Overview;
import org.jspecify.annotations.Nullable;

/** The top of the summary's web page, which starts with what its likely reader asks first. */
record SummaryOpening(
        Answer<PeriodSummary> answer,
        PeriodSummary.Detail detail,
        @Nullable Answer<?> previous) {
    /** Figures that the page has elsewhere, or that follow from another. Without them the rest fit a phone. */
    private static final Set<String> LEFT_OUT = Set.of("runs", "energy_kwh");

    private static final String WHY_THE_HOURS_DIFFER =
            " This includes jobs that were still running; the other figures are of the runs that ended in the period.";

    /** {@code cluster} is null unless the page is about a whole one. */
    List<Block> blocks(@Nullable Fullness cluster, List<Block> staff) {
        List<Block> blocks = new ArrayList<>(List.of(Block.Lines.of(Overview.scope(answer))));
        if (cluster == null) {
            blocks.addAll(forJobOwners());
            blocks.addAll(SummaryPictures.savings(detail));
            blocks.addAll(staff);
        } else {
            blocks.addAll(forManagement(cluster));
            blocks.addAll(staff);
            blocks.addAll(SummaryPictures.savings(detail));
        }
        return blocks;
    }

    static boolean ofGroup(Answer<?> answer) {
        return answer.selection().texts().containsKey(Field.ACCOUNT);
    }

    private List<Block> forJobOwners() {
        List<Block> blocks = new ArrayList<>(List.of(new Block.Headline(figures())));
        blocks.addAll(MainChanges.of(detail.savings(), answer.statistics().severalUsers()));
        List<String> remarks = remarks();
        if (!remarks.isEmpty()) {
            blocks.addAll(List.of(new Block.Heading("Behind the figures"), new Block.Lines(remarks)));
        }
        if (ofGroup(answer)) {
            blocks.addAll(SummaryPictures.who(detail, answer.totals()));
        }
        return blocks;
    }

    private List<Block> forManagement(Fullness cluster) {
        Totals totals = answer.totals();
        List<Block.Item> figures = new ArrayList<>();
        if (cluster.share() != null) {
            figures.add(Overview.figure("Cluster in use", "", cluster.share(), Human::percent));
        }
        figures.addAll(figures());
        List<Block> blocks = new ArrayList<>(List.of(
                new Block.Headline(figures),
                new Block.Heading("How full the cluster was"),
                Block.Lines.of(String.join(" ", cluster.sentences())
                        + (cluster.charts().isEmpty() ? "" : WHY_THE_HOURS_DIFFER)),
                new Block.Heading("What was lost"),
                new Block.Lines(
                        Stream.concat(idle(totals).stream(), remarks().stream()).toList())));
        blocks.addAll(cluster.charts());
        blocks.addAll(List.of(SummaryPictures.timeline(detail), SummaryPictures.endings(detail)));
        return blocks;
    }

    private static List<String> idle(Totals totals) {
        Double share = totals.ratio(Sum.CPU_WASTE, Sum.MEASURED_CORE_SECONDS);
        return List.of(
                share == null
                        ? "How many of the core-hours were idle is unknown."
                        : "Jobs left " + Human.percent(share) + " of the measured core-hours idle.");
    }

    private List<Block.Item> figures() {
        Totals totals = answer.totals();
        return Comparison.marked(Overview.headline(totals, answer.site()), totals, previous).items().stream()
                .filter(item -> !LEFT_OUT.contains(item.key()))
                .toList();
    }

    private List<String> remarks() {
        List<String> remarks = new ArrayList<>(List.of(Overview.lost(answer.totals())));
        remarks.addAll(Overview.remarks(answer, answer.totals()));
        remarks.add(Comparison.sentence(answer, previous));
        remarks.removeIf(String::isEmpty);
        return remarks;
    }
}
