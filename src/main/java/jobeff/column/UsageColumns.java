package jobeff.column;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import jobeff.analysis.Dimension;
import jobeff.analysis.usage.BudgetRow;
import jobeff.analysis.usage.HeldTime;
import jobeff.analysis.usage.UseRow;

/** The columns of use against capacity, and of budgets. */
public final class UsageColumns {
    private UsageColumns() {}

    public static Catalogue<UseRow> ofGroups(List<Dimension> by) {
        List<Column<UseRow>> columns = new ArrayList<>(TotalColumns.keys(by, UseRow::values));
        columns.addAll(List.of(
                sum(
                        "held_core_seconds",
                        "Held core-h",
                        "Cores that runs held, clipped to the row's time",
                        HeldTime.Quantity.CORES),
                sum(
                        "busy_core_seconds",
                        "Busy core-h",
                        "The part that they kept busy, where that is measured",
                        HeldTime.Quantity.BUSY_CORES),
                sum(
                        "unmeasured_core_seconds",
                        "Unmeasured core-h",
                        "The part whose use is not known, as for running jobs",
                        HeldTime.Quantity.UNMEASURED_CORES),
                Column.of(
                        "capacity_core_seconds",
                        "Capacity core-h",
                        Kind.HOURS,
                        "What there was in that time",
                        UseRow::capacityCores),
                Column.of("utilization", "Cores held", Kind.RATIO, "Held over capacity", UseRow::utilization),
                sum("held_gib_seconds", "Held GiB-h", "Memory that runs held", HeldTime.Quantity.GIB),
                sum(
                        "busy_gib_seconds",
                        "Peak GiB-h",
                        "The same at their peaks, where those are measured",
                        HeldTime.Quantity.BUSY_GIB),
                Column.of(
                        "capacity_gib_seconds",
                        "Capacity GiB-h",
                        Kind.HOURS,
                        "The memory that there was",
                        UseRow::capacityGib),
                Column.of("mem_utilization", "Mem held", Kind.RATIO, "Held over capacity", UseRow::memoryUtilization),
                sum("held_gpu_seconds", "Held GPU-h", "GPUs that runs held", HeldTime.Quantity.GPUS),
                sum(
                        "busy_gpu_seconds",
                        "Busy GPU-h",
                        "The part that they kept busy, where that is measured",
                        HeldTime.Quantity.BUSY_GPUS),
                Column.of(
                        "capacity_gpu_seconds",
                        "Capacity GPU-h",
                        Kind.HOURS,
                        "The GPUs that there were",
                        UseRow::capacityGpus),
                Column.of("gpu_utilization", "GPUs held", Kind.RATIO, "Held over capacity", UseRow::gpuUtilization),
                Column.of(
                        "covered_share",
                        "Covered",
                        Kind.RATIO,
                        "The share of the row's time that the input covers; the other figures are of that part",
                        UseRow::coveredShare)));
        return new Catalogue<>(columns);
    }

    private static Column<UseRow> sum(String key, String heading, String help, HeldTime.Quantity quantity) {
        return Column.of(key, heading, Kind.HOURS, help, row -> row.time().get(quantity));
    }

    public static Catalogue<BudgetRow> budgets() {
        return new Catalogue<>(List.of(
                Column.of(
                        "account",
                        "Account",
                        Kind.TEXT,
                        "The account",
                        row -> row.budget().account()),
                Column.of(
                        "unit",
                        "Unit",
                        Kind.TEXT,
                        "core_hours, gpu_hours, billing_hours or cost",
                        row -> row.budget().unit().key()),
                Column.of(
                        "budget",
                        "Budget",
                        Kind.NUMBER,
                        "In that unit",
                        row -> row.budget().amount()),
                Column.of("used", "Used", Kind.NUMBER, "What its runs have held in the period", BudgetRow::used),
                Column.of("used_share", "Used share", Kind.RATIO, "Used over the budget", BudgetRow::usedShare),
                Column.of(
                        "period_share",
                        "Period gone",
                        Kind.RATIO,
                        "The share of the period that is over",
                        BudgetRow::periodShare),
                Column.of(
                        "since",
                        "Since",
                        Kind.TEXT,
                        "The period's first day",
                        row -> row.budget().since().toString()),
                Column.of(
                        "until",
                        "Until",
                        Kind.TEXT,
                        "The day after its last",
                        row -> row.budget().until().toString()),
                Column.of(
                        "runs_out",
                        "Runs out",
                        Kind.TEXT,
                        "The day on which it was spent, or will be at the recent rate",
                        row -> Objects.toString(row.runsOut(), null)),
                Column.of(
                        "days_gained_with_advice",
                        "Days gained",
                        Kind.COUNT,
                        "How much later that would be with today's advice taken",
                        BudgetRow::daysGained),
                Column.of(
                        "status",
                        "Status",
                        Kind.STATE,
                        "OK, WARNING if it will not last, CRITICAL once it is spent, or UNKNOWN if runs may be missing",
                        row -> row.status().name())));
    }
}
