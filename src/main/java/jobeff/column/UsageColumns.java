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
                Column.hours("held_core_seconds", "Held core-h", "Cores that runs held, clipped to the row's time")
                        .of(row -> row.time().get(HeldTime.Quantity.CORES)),
                Column.hours("busy_core_seconds", "Busy core-h", "The part that they kept busy, where that is measured")
                        .of(row -> row.time().get(HeldTime.Quantity.BUSY_CORES)),
                Column.hours(
                                "unmeasured_core_seconds",
                                "Unmeasured core-h",
                                "The part whose use is not known, as for running jobs")
                        .of(row -> row.time().get(HeldTime.Quantity.UNMEASURED_CORES)),
                Column.hours("capacity_core_seconds", "Capacity core-h", "What there was in that time")
                        .of(UseRow::capacityCores),
                Column.ratio("utilization", "Cores held", "Held over capacity").of(UseRow::utilization),
                Column.hours("held_gib_seconds", "Held GiB-h", "Memory that runs held")
                        .of(row -> row.time().get(HeldTime.Quantity.GIB)),
                Column.hours("busy_gib_seconds", "Peak GiB-h", "The same at their peaks, where those are measured")
                        .of(row -> row.time().get(HeldTime.Quantity.BUSY_GIB)),
                Column.hours("capacity_gib_seconds", "Capacity GiB-h", "The memory that there was")
                        .of(UseRow::capacityGib),
                Column.ratio("mem_utilization", "Mem held", "Held over capacity")
                        .of(UseRow::memoryUtilization),
                Column.hours("held_gpu_seconds", "Held GPU-h", "GPUs that runs held")
                        .of(row -> row.time().get(HeldTime.Quantity.GPUS)),
                Column.hours("busy_gpu_seconds", "Busy GPU-h", "The part that they kept busy, where that is measured")
                        .of(row -> row.time().get(HeldTime.Quantity.BUSY_GPUS)),
                Column.hours("capacity_gpu_seconds", "Capacity GPU-h", "The GPUs that there were")
                        .of(UseRow::capacityGpus),
                Column.ratio("gpu_utilization", "GPUs held", "Held over capacity")
                        .of(UseRow::gpuUtilization),
                Column.ratio(
                                "covered_share",
                                "Covered",
                                "The share of the row's time that the input covers; the other figures are of that part")
                        .of(UseRow::coveredShare)));
        return new Catalogue<>(columns);
    }

    public static Catalogue<BudgetRow> budgets() {
        return new Catalogue<>(List.of(
                Column.text("account", "Account", "The account")
                        .of(row -> row.budget().account()),
                Column.text("unit", "Unit", "core_hours, gpu_hours, billing_hours or cost")
                        .of(row -> row.budget().unit().key()),
                Column.number("budget", "Budget", "In that unit")
                        .of(row -> row.budget().amount()),
                Column.number("used", "Used", "What its runs have held in the period")
                        .of(BudgetRow::used),
                Column.ratio("used_share", "Used share", "Used over the budget").of(BudgetRow::usedShare),
                Column.ratio("period_share", "Period gone", "The share of the period that is over")
                        .of(BudgetRow::periodShare),
                Column.text("since", "Since", "The period's first day")
                        .of(row -> row.budget().since().toString()),
                Column.text("until", "Until", "The day after its last")
                        .of(row -> row.budget().until().toString()),
                Column.text("runs_out", "Runs out", "The day on which it was spent, or will be at the recent rate")
                        .of(row -> Objects.toString(row.runsOut(), null)),
                Column.count(
                                "days_gained_with_advice",
                                "Days gained",
                                "How much later that would be with today's advice taken")
                        .of(BudgetRow::daysGained),
                Column.state(
                                "status",
                                "Status",
                                "OK, WARNING if it will not last, CRITICAL once it is spent, or UNKNOWN if runs may be missing")
                        .of(row -> row.status().name())));
    }
}
