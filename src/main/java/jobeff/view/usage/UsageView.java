package jobeff.view.usage;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import jobeff.analysis.Answer;
import jobeff.analysis.Dimension;
import jobeff.analysis.usage.BudgetRow;
import jobeff.analysis.usage.Gap;
import jobeff.analysis.usage.HeldTime;
import jobeff.analysis.usage.UseRow;
import jobeff.column.Catalogue;
import jobeff.column.Column;
import jobeff.column.UsageColumns;
import jobeff.model.Amount;
import jobeff.model.WarningCode;
import jobeff.model.Window;
import jobeff.report.Block;
import jobeff.report.Content;
import jobeff.report.Human;
import jobeff.report.Series;
import jobeff.report.Table;
import jobeff.view.RowChoices;

/** {@code jobeff usage}: how full the cluster was, and how the budgets stand. */
public final class UsageView {
    private static final int MOST_BARS = 62;

    private UsageView() {}

    /** In the order of time and of size, and otherwise the largest first. */
    private static List<UseRow> ordered(List<UseRow> rows, List<Dimension> by) {
        return UsageColumns.ofGroups(by)
                .ordering(by.stream()
                        .filter(one -> one.ofTime() || one.ofSize())
                        .map(Dimension::key)
                        .toList())
                .sorted(rows);
    }

    public static Content of(
            Answer<List<UseRow>> answer,
            UseRow total,
            List<Gap> gaps,
            List<Dimension> by,
            boolean todays,
            RowChoices choices) {
        Catalogue<UseRow> catalogue = UsageColumns.ofGroups(by);
        List<UseRow> rows = choices.arrange(catalogue, ordered(answer.result(), by));
        return new Content(
                () -> List.of(
                        choices.forPrograms(catalogue, rows),
                        Table.figures("totals", UsageColumns.ofGroups(List.of()).all(), total)),
                () -> {
                    boolean partlyMeasured = total.time().orZero(HeldTime.Quantity.UNMEASURED_CORES)
                            > 0.005 * total.time().orZero(HeldTime.Quantity.CORES);
                    List<Column<UseRow>> usual = catalogue.all().stream()
                            .filter(column -> !column.key().matches("capacity_.*|busy_g.*")
                                    && (partlyMeasured || !column.key().startsWith("unmeasured"))
                                    && !(gaps.isEmpty() && column.key().equals("covered_share"))
                                    && rows.stream()
                                            .anyMatch(row ->
                                                    column.of(row) != null && !Objects.equals(column.of(row), 0.0)))
                            .toList();
                    return List.of(
                            chart(rows, by),
                            choices.forPeople(
                                    catalogue,
                                    usual,
                                    rows,
                                    "unmeasured_core_seconds",
                                    "held_gib_seconds",
                                    "held_gpu_seconds",
                                    "mem_utilization",
                                    "gpu_utilization"),
                            Block.lead(new Block.Lines(sentences(answer, total, gaps, todays))));
                },
                () -> rows.stream()
                        .flatMap(row -> Series.of(
                                catalogue.all(),
                                row,
                                IntStream.range(0, by.size())
                                        .mapToObj(index -> Map.entry(
                                                by.get(index).key(),
                                                requireNonNullElse(row.values().get(index), "")))
                                        .toList())
                                .stream())
                        .toList());
    }

    /** What was free is shown only where a row has its capacity to itself. */
    public static Block.Bars chart(List<UseRow> unordered, List<Dimension> by) {
        boolean places =
                by.stream().allMatch(one -> one.ofTime() || one == Dimension.CLUSTER || one == Dimension.PARTITION);
        List<UseRow> rows = by.stream().allMatch(Dimension::ofTime) ? ordered(unordered, by) : unordered;
        return new Block.Bars(
                "Core-hours held"
                        + (rows.size() > MOST_BARS
                                ? ", the first " + MOST_BARS + " of " + Human.count(rows.size(), "row")
                                : ""),
                "core-hours",
                List.of("busy", "held but idle", "not measured", "free"),
                rows.stream()
                        .limit(MOST_BARS)
                        .map(row -> {
                            double held = row.time().orZero(HeldTime.Quantity.CORES);
                            double busy = row.time().orZero(HeldTime.Quantity.BUSY_CORES);
                            double unmeasured = row.time().orZero(HeldTime.Quantity.UNMEASURED_CORES);
                            return new Block.Bar(
                                    row.values().stream()
                                            .map(value -> requireNonNullElse(value, "unknown"))
                                            .collect(Collectors.joining(": ")),
                                    List.of(
                                            busy,
                                            Math.max(0, Math.rint(held - busy - unmeasured)),
                                            unmeasured,
                                            places
                                                    ? Math.max(0, requireNonNullElse(row.capacityCores(), 0.0) - held)
                                                    : 0.0),
                                    caption(row));
                        })
                        .toList(),
                false);
    }

    private static String caption(UseRow row) {
        double covered = requireNonNullElse(row.coveredShare(), 1.0);
        if (covered == 0) {
            return "no data";
        }
        String held = row.utilization() == null
                ? Human.hours(row.time().get(HeldTime.Quantity.CORES))
                : Human.percent(row.utilization()) + " held";
        return covered < 1 ? held + ", partly covered" : held;
    }

    public static List<String> sentences(Answer<?> answer, UseRow total, List<Gap> gaps, boolean todays) {
        if (Objects.equals(total.coveredShare(), 0.0)) {
            return List.of("The input has no data from " + Gap.inWords(gaps, answer.zone()) + ".");
        }
        Window window = answer.window();
        Double held = total.time().get(HeldTime.Quantity.CORES);
        double measured = requireNonNullElse(held, 0.0) - total.time().orZero(HeldTime.Quantity.UNMEASURED_CORES);
        List<String> sentences = new ArrayList<>(List.of("Jobs held " + Human.hours(held) + " core-hours"
                + (window.since() == null ? "" : " from " + moment(window.since(), answer.zone()))
                + (window.until() == null ? "" : " to " + moment(window.until(), answer.zone()))
                + (total.utilization() == null
                        ? "."
                        : ": " + Human.percent(total.utilization()) + " of " + (todays ? "today's" : "the")
                                + " capacity.")));
        if (held == null) {
            return List.of("The input does not say how many cores the jobs held.");
        }
        if (!gaps.isEmpty()) {
            sentences.add("That is of the " + Human.percent(total.coveredShare())
                    + " of the time that the input covers: it has no data from " + Gap.inWords(gaps, answer.zone())
                    + ".");
        }
        if (measured >= 1) {
            sentences.add(
                    "They kept " + Human.percent(Amount.ratio(total.time().get(HeldTime.Quantity.BUSY_CORES), measured))
                            + " of that busy"
                            + (measured < 0.995 * held
                                    ? ", in the " + Human.percent(measured / held) + " that is measured."
                                    : "."));
        }
        if (total.memoryUtilization() != null) {
            sentences.add("They held " + Human.percent(total.memoryUtilization()) + " of the memory.");
        }
        if (total.gpuUtilization() != null) {
            sentences.add("They held " + Human.percent(total.gpuUtilization()) + " of the GPUs.");
        }
        if (total.capacityCores() == null) {
            sentences.add("To see how full the cluster was, add its size to the settings (cluster_info.yaml), such as"
                    + " 'capacity: {cpus: 576}'. With several clusters, add it under each one.");
        }
        return sentences;
    }

    public static Content ofBudgets(Answer<List<BudgetRow>> answer, RowChoices choices) {
        Catalogue<BudgetRow> catalogue = UsageColumns.budgets();
        List<BudgetRow> ordered =
                answer.result().stream().sorted(BudgetPage.MOST_URGENT_FIRST).toList();
        List<BudgetRow> rows = choices.arrange(catalogue, ordered);
        return new Content(
                () -> List.of(choices.forPrograms(catalogue, rows)),
                () -> BudgetPage.of(answer.with(ordered), rows, choices),
                () -> rows.stream()
                        .flatMap(row ->
                                Series.of(
                                        catalogue.all(),
                                        row,
                                        List.of(Map.entry(
                                                "account", row.budget().account())))
                                        .stream())
                        .toList());
    }

    public static BudgetRow.Status status(List<BudgetRow> rows) {
        return rows.stream()
                .map(BudgetRow::status)
                .max(Comparator.naturalOrder())
                .orElse(BudgetRow.Status.OK);
    }

    /** A monitoring plugin's line, in which a bar starts the performance data. */
    public static String checkLine(Answer<List<BudgetRow>> answer) {
        List<BudgetRow> rows = answer.result();
        String unused = answer.warnings().stream()
                .filter(warning -> warning.code() == WarningCode.UNUSED_BUDGET)
                .map(warning -> " (" + warning.message() + ")")
                .collect(Collectors.joining());
        String trouble = rows.stream()
                .filter(row -> row.status() != BudgetRow.Status.OK)
                .map(UsageView::standing)
                .collect(Collectors.joining("; "));
        return status(rows) + " - "
                + Human.printable((trouble.isEmpty() ? "every budget will last" : trouble) + unused)
                        .replace('|', '/') + " |"
                + rows.stream()
                        .filter(row -> row.used() != null)
                        .map(row -> " '" + row.budget().account().replaceAll("[^\\w.-]", "_") + "'="
                                + Human.fixed(100 * requireNonNull(row.usedShare()), 1)
                                        .replace(",", "") + "%;;100")
                        .collect(Collectors.joining());
    }

    public static String standing(BudgetRow row) {
        String account = row.budget().account();
        if (row.status() == BudgetRow.Status.UNKNOWN) {
            return "the use of " + account + " is unknown, since " + row.lacks();
        }
        if (row.used() == null) {
            return account + " has runs that do not record its "
                    + row.budget().unit().key();
        }
        return account + " has used " + (row.lacks() == null ? "" : "at least ") + Human.percent(row.usedShare())
                + " of its budget, which " + (row.status() == BudgetRow.Status.CRITICAL ? "ran" : "runs") + " out on "
                + row.runsOut();
    }

    static String moment(Instant moment, ZoneId zone) {
        return Human.time(moment.getEpochSecond(), zone).replace(" 00:00:00", "");
    }
}
