package jobeff.view;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jobeff.analysis.Answer;
import jobeff.analysis.Dimension;
import jobeff.analysis.Groups;
import jobeff.analysis.Sum;
import jobeff.analysis.Totals;
import jobeff.analysis.detail.GroupDetail;
import jobeff.analysis.detail.PeriodSummary;
import jobeff.column.RunColumns;
import jobeff.column.TotalColumns;
import jobeff.model.Run;
import jobeff.model.ShellWords;
import jobeff.model.Window;
import jobeff.report.Block;
import jobeff.report.Human;
import jobeff.report.Links;
import jobeff.report.Table;

/** What the summary's links open. */
final class Subpages {
    private static final int WORKLOADS = 8;

    private Subpages() {}

    /** People and groups come first, since the last are left out of a page that is full. */
    static List<Block> of(Answer<PeriodSummary> answer, PeriodSummary.Detail detail) {
        Map<Boolean, List<GroupDetail>> details =
                detail.details().stream().collect(Collectors.partitioningBy(one -> one.kind() == Dimension.WORKLOAD));
        Map<String, Block> pages = new LinkedHashMap<>();
        Consumer<Block.Subpage> add = page -> pages.putIfAbsent(page.link(), page);
        Consumer<Run> card = run -> Optional.ofNullable(Links.to(run))
                .ifPresent(link ->
                        add.accept(new Block.Subpage(link, "Job " + run.id().label(), () -> card(run, answer))));
        Stream.concat(detail.worst().stream(), answer.result().failures().stream())
                .limit(100)
                .forEach(card);
        Stream.of(false, true)
                .flatMap(workload -> requireNonNull(details.get(workload)).stream())
                .forEach(one -> add.accept(new Block.Subpage(
                        requireNonNull(Links.to(one.kind().key(), one.group().values())),
                        org.apache.commons.lang3.StringUtils.capitalize(
                                        one.kind().key()) + " " + WasteView.label(one.group()),
                        () -> groupPage(one, answer))));
        detail.details().forEach(one -> one.worst().forEach(card));
        return List.copyOf(pages.values());
    }

    static Block.Grid groups(List<Dimension> by, List<Groups.Group> rows, Totals all) {
        List<String> keys = new ArrayList<>(by.stream().map(Dimension::key).toList());
        keys.addAll(List.of("runs", "core_seconds", "cpu_efficiency", "mem_efficiency", "weighted_waste"));
        keys.addAll(all.get(Sum.BILL) == null ? List.of() : List.of("cost", "wasted_cost"));
        return new Block.Grid(Table.of("groups", TotalColumns.ofGroups(by).pick(keys), rows), List.of());
    }

    private static List<Block> groupPage(GroupDetail one, Answer<?> answer) {
        Totals totals = one.group().totals();
        List<Block> blocks = new ArrayList<>(List.of(
                Overview.headline(totals, answer.site()), new Block.Timeline("Allocated against used", one.spans())));
        one.advice().forEach(advice -> blocks.add(AdviseView.tip(advice, one.kind() != Dimension.USER)));
        if (one.kind() != Dimension.WORKLOAD) {
            blocks.add(new Block.Heading(
                    one.workloads().size() > WORKLOADS
                            ? "The " + WORKLOADS + " of "
                                    + Human.count(one.workloads().size(), "workload") + " that wasted most"
                            : "Workloads"));
            blocks.add(groups(
                    List.of(Dimension.USER, Dimension.WORKLOAD),
                    one.workloads().stream().limit(WORKLOADS).toList(),
                    totals));
        }
        if (!one.worst().isEmpty()) {
            blocks.add(new Block.Heading("The runs that wasted most"));
            blocks.add(new Block.Grid(
                    Table.of(
                            "worst",
                            RunColumns.CATALOGUE.pick(
                                    "job_id",
                                    "name",
                                    "state",
                                    "elapsed_seconds",
                                    "cpu_efficiency",
                                    "mem_efficiency",
                                    "weighted_waste"),
                            one.worst()),
                    List.of()));
        }
        String option =
                " --" + (one.kind() == Dimension.WORKLOAD ? "user" : one.kind().key()) + "="
                        + ShellWords.quoted(requireNonNull(one.group().values().get(0)));
        Window window = answer.window().open() ? answer.statistics().span() : answer.window();
        String when = (window.since() == null ? "" : " --since " + window.since())
                + (window.until() == null ? "" : " --until " + window.until());
        blocks.addAll(List.of(
                Block.Lines.of("For all of the runs:"),
                new Block.Code(
                        List.of("jobeff report" + (one.kind() == Dimension.PARTITION ? " -a" : "") + option + when))));
        return blocks;
    }

    private static List<Block> card(Run run, Answer<?> answer) {

        List<Block.Item> items = RunColumns.CATALOGUE
                .pick(
                        "name",
                        "user",
                        "state",
                        "end",
                        "elapsed_seconds",
                        "time_limit_seconds",
                        "cpus",
                        "cpu_efficiency",
                        "mem_allocated_bytes",
                        "mem_peak_bytes",
                        "gpu_efficiency",
                        "cost")
                .stream()
                .filter(column -> column.of(run) != null)
                .map(column -> {
                    Human.Cell cell = Human.cell(column, run, answer.zone(), answer.site());
                    return Block.Item.of(column.heading(), cell.text()).toned(cell.tone());
                })
                .toList();
        return List.of(
                new Block.Card(items),
                new Block.Bullets(run.notes().list().stream()
                        .map(run.id().dialect()::sentence)
                        .toList()),
                new Block.Code(
                        List.of("jobeff job " + ShellWords.quoted(run.id().label()))));
    }
}
