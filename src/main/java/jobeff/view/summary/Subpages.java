package jobeff.view.summary;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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
import jobeff.analysis.workload.Workload;
import jobeff.column.RunColumns;
import jobeff.column.TotalColumns;
import jobeff.model.Run;
import jobeff.report.Block;
import jobeff.report.Human;
import jobeff.report.Links;
import jobeff.report.Table;
import jobeff.view.Overview;
import jobeff.view.PlainCommand;
import jobeff.view.advise.AdviseView;
import jobeff.view.job.JobCard;
import jobeff.view.job.OutcomeSentences;
import jobeff.view.waste.WasteView;
import org.jspecify.annotations.Nullable;

/** What the summary's links open. */
final class Subpages {
    private static final int WORKLOADS = 8;

    private Subpages() {}

    /** People and groups come first, since the last are left out of a page that is full. */
    static List<Block> of(Answer<PeriodSummary> answer, PeriodSummary.Detail detail, @Nullable PlainCommand command) {
        Map<Boolean, List<GroupDetail>> details =
                detail.details().stream().collect(Collectors.partitioningBy(one -> one.kind() == Dimension.WORKLOAD));
        Map<String, Block> pages = new LinkedHashMap<>();
        Consumer<Block.Subpage> add = page -> pages.putIfAbsent(page.link(), page);
        Consumer<Run> card = run -> Optional.ofNullable(Links.to(run))
                .ifPresent(link -> add.accept(new Block.Subpage(
                        link,
                        "Job " + run.id().label()
                                + (Workload.title(run) == null ? "" : " (" + Workload.title(run) + ")"),
                        () -> card(run, answer, command))));
        Stream.concat(detail.worst().stream(), answer.result().failures().stream())
                .limit(100)
                .forEach(card);
        Stream.of(false, true)
                .flatMap(workload -> requireNonNull(details.get(workload)).stream())
                .forEach(one -> add.accept(new Block.Subpage(
                        requireNonNull(Links.to(one.kind().key(), one.group().values())),
                        org.apache.commons.lang3.StringUtils.capitalize(
                                        one.kind().key()) + " " + WasteView.label(one.group()),
                        () -> groupPage(one, answer, command))));
        detail.details().forEach(one -> one.worst().forEach(card));
        return List.copyOf(pages.values());
    }

    static Block.Grid groups(List<Dimension> by, List<Groups.Group> rows, Totals all) {
        List<String> keys = new ArrayList<>(by.stream().map(Dimension::key).toList());
        keys.addAll(List.of("runs", "core_seconds", "cpu_efficiency", "mem_efficiency", "weighted_waste"));
        keys.addAll(all.orZero(Sum.LOST_CORE_SECONDS) > 0 ? List.of("lost_core_seconds") : List.of());
        keys.addAll(all.get(Sum.BILL) == null ? List.of() : List.of("cost", "wasted_cost"));
        return new Block.Grid(Table.of("groups", TotalColumns.ofGroups(by).pick(keys), rows), List.of());
    }

    private static List<Block> groupPage(GroupDetail one, Answer<?> answer, @Nullable PlainCommand command) {
        Totals totals = one.group().totals();
        List<Block> blocks = new ArrayList<>(List.of(
                Block.Lines.of(Overview.scope(answer, totals)),
                Overview.headline(totals, answer.site()),
                new Block.CoresOverTime("Cores held, and cores used", one.spans())));
        blocks.addAll(one.advice().isEmpty() ? List.of() : List.of(new Block.Heading("What to ask for next time")));
        one.advice().forEach(advice -> blocks.add(AdviseView.tip(advice, one.kind() != Dimension.USER)));
        if (one.kind() != Dimension.WORKLOAD) {
            blocks.add(new Block.Heading(
                    one.workloads().size() > WORKLOADS
                            ? "The " + WORKLOADS + " of "
                                    + Human.count(one.workloads().size(), "workload") + " that wasted most"
                            : "Workloads"));
            Table<?> table = groups(
                            List.of(Dimension.USER, Dimension.WORKLOAD),
                            one.workloads().stream().limit(WORKLOADS).toList(),
                            totals)
                    .table();
            blocks.add(new Block.Grid(one.kind() == Dimension.USER ? table.without("user") : table, List.of()));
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
        if (command != null) {
            List<String> values =
                    one.group().values().stream().map(Objects::requireNonNull).toList();
            PlainCommand own = one.kind() == Dimension.WORKLOAD
                    ? command.narrowed(Dimension.WORKLOAD, values.get(1)).narrowed(Dimension.USER, values.get(0))
                    : command.narrowed(one.kind(), values.get(0));
            blocks.add(Block.Lines.of("This command lists all of the runs:"));
            blocks.add(new Block.Code(List.of(own.line("report"))));
        }
        return blocks;
    }

    private static List<Block> card(Run run, Answer<?> answer, @Nullable PlainCommand command) {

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
        List<Block> blocks = new ArrayList<>(List.of(
                Block.Lines.of(OutcomeSentences.of(run, answer.zone())),
                new Block.Card(items),
                new Block.Bullets(JobCard.notes(run))));
        if (command != null) {
            blocks.add(Block.Lines.of("This command shows its steps, and what to do next:"));
            blocks.add(new Block.Code(List.of(command.card(run))));
        }
        return blocks;
    }
}
