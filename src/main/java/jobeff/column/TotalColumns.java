package jobeff.column;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import jobeff.analysis.Dimension;
import jobeff.analysis.Groups;
import jobeff.analysis.Sum;
import jobeff.analysis.Totals;
import jobeff.model.Amount;
import jobeff.model.Run;
import jobeff.model.Site;
import org.jspecify.annotations.Nullable;

/** The columns of totals, and so of each row of {@code waste}. */
public final class TotalColumns {
    public static final Catalogue<Totals> CATALOGUE = new Catalogue<>(List.of(
            Column.count("runs", "Runs", "Runs that started and ended").of(Totals::runs),
            like(Sum.CORE_SECONDS, "core_seconds"),
            Column.hours("measured_core_seconds", "Measured core-h", "Core time of the runs whose CPU use is known")
                    .of(totals -> totals.get(Sum.MEASURED_CORE_SECONDS)),
            Column.ratio("measured_share", "Measured", "The share of core time whose CPU use is known")
                    .of(totals -> totals.ratio(Sum.MEASURED_CORE_SECONDS, Sum.CORE_SECONDS)),
            like(Sum.CPU_SECONDS, "cpu_seconds").shownAs(totals -> Kind.DURATION),
            Column.efficiency("cpu_efficiency", "CPU eff", "1 less CPU waste over measured core time")
                    .of(Totals::cpuEfficiency)
                    .judgedBy(TotalColumns::site),
            like(Sum.CPU_WASTE, "cpu_waste_core_seconds"),
            Column.hours(
                            "uncertain_waste_core_seconds",
                            "Uncertain core-h",
                            "The part of CPU waste that rests on lower bounds")
                    .of(totals -> totals.get(Sum.UNCERTAIN_WASTE)),
            like(Sum.MEMORY_GIB_SECONDS, "mem_gib_seconds"),
            Column.hours(
                            "measured_mem_gib_seconds",
                            "Measured GiB-h",
                            "GiB-seconds of the runs whose memory peak is known")
                    .of(totals -> totals.get(Sum.MEASURED_MEMORY)),
            Column.efficiency("mem_efficiency", "Mem eff", "1 less unused over measured GiB-seconds")
                    .of(Totals::memoryEfficiency)
                    .judgedBy(TotalColumns::site),
            like(Sum.MEMORY_WASTE, "mem_waste_gib_seconds"),
            like(Sum.GPU_SECONDS, "gpu_seconds"),
            Column.efficiency(
                            "gpu_efficiency",
                            "GPU eff",
                            "Busy over allocated GPU time, for the runs with a time average")
                    .of(totals -> totals.ratio(Sum.BUSY_GPU_SECONDS, Sum.AVERAGED_GPU_SECONDS)),
            like(Sum.GPU_WASTE, "gpu_waste_seconds"),
            Column.efficiency(
                            "time_efficiency", "Time eff", "Elapsed time over time limits, for the runs that have one")
                    .of((Totals totals) -> totals.ratio(Sum.LIMITED_SECONDS, Sum.LIMIT_SECONDS))
                    .judgedBy(TotalColumns::site),
            like(Sum.NODE_SECONDS, "node_seconds"),
            like(Sum.BILLING_SECONDS, "billing_seconds"),
            like(Sum.WEIGHTED_WASTE, "weighted_waste"),
            like(Sum.LOST_CORE_SECONDS, "lost_core_seconds"),
            like(Sum.KWH, "energy_kwh"),
            like(Sum.GRAMS, "co2e_grams"),
            like(Sum.COST, "energy_cost")));

    /** What a summary adds. */
    public static final List<Column<Totals>> SUMMARY = List.of(
            Column.hours("charged_core_seconds", "Charged core-h", "Core time on CPU partitions")
                    .of(totals -> totals.get(Sum.CHARGED_CORE_SECONDS)),
            Column.hours("charged_gpu_seconds", "Charged GPU-h", "GPU time on GPU partitions")
                    .of(totals -> totals.get(Sum.CHARGED_GPU_SECONDS)),
            Column.ratio("lost_share", "Lost", "Lost over all core time")
                    .of(totals -> totals.ratio(Sum.LOST_CORE_SECONDS, Sum.CORE_SECONDS)),
            Column.hours(
                            "mem_requested_gib_seconds",
                            "Asked GiB-h",
                            "Memory asked for times elapsed, for the runs with a known peak")
                    .of(totals -> totals.get(Sum.REQUESTED_MEMORY)),
            Column.hours("mem_needed_gib_seconds", "Needed GiB-h", "Memory needed times elapsed, for the same runs")
                    .of(totals -> totals.get(Sum.NEEDED_MEMORY)),
            Column.number("mem_overallocation", "Mem excess", "Asked over needed GiB-seconds")
                    .of(totals -> totals.ratio(Sum.REQUESTED_MEMORY, Sum.NEEDED_MEMORY)),
            number(Sum.CPU_KWH, "cpu_energy_kwh", "The CPUs' part of the energy"),
            number(Sum.GPU_KWH, "gpu_energy_kwh", "The GPUs' part"),
            number(Sum.MEMORY_KWH, "mem_energy_kwh", "Memory's part"),
            number(Sum.OVERHEAD_KWH, "overhead_energy_kwh", "The data centre's overhead"),
            number(Sum.FAILED_KWH, "failed_energy_kwh", "Energy of the runs that did not succeed"),
            number(Sum.FAILED_GRAMS, "failed_co2e_grams", "Their emissions"),
            number(Sum.FAILED_COST, "failed_energy_cost", "Their energy's cost"),
            number(Sum.UNNEEDED_KWH, "unneeded_mem_energy_kwh", "Energy of memory that was asked for and not needed"),
            number(Sum.UNNEEDED_GRAMS, "unneeded_mem_co2e_grams", "Its emissions"),
            number(Sum.UNNEEDED_COST, "unneeded_mem_energy_cost", "Its cost"),
            number(Sum.ENERGY_RUNS, "energy_runs", "Runs that the energy estimate covers"),
            number(Sum.FULL_USE_RUNS, "energy_assumed_full_use_runs", "Those for which full CPU use was assumed"),
            number(Sum.ONE_GPU_RUNS, "energy_assumed_one_gpu_runs", "Those for which one GPU was assumed"));

    /** What releases after the first have added. They stand last in every table, since scripts count CSV columns. */
    public static final Catalogue<Totals> ADDED = new Catalogue<>(List.of(
            Column.hours(
                            "uncertain_waste_gib_seconds",
                            "Uncertain GiB-h",
                            "The part of memory waste that rests on lower bounds and estimates")
                    .of(totals -> totals.get(Sum.UNCERTAIN_MEMORY_WASTE)),
            Column.count("failed_runs", "Failed", "Runs that failed, ran out of time or memory, or lost a node")
                    .of(totals -> Math.round(totals.orZero(Sum.FAILED_RUNS))),
            Column.ratio("failure_share", "Failed share", "Those over all runs")
                    .of(totals -> Amount.ratio(totals.get(Sum.FAILED_RUNS), totals.runs())),
            Column.duration("wait_median_seconds", "Median wait", "The median wait of the runs, however they ended")
                    .of(totals -> totals.waitQuantile(0.5)),
            Column.duration("wait_p90_seconds", "P90 wait", "The wait that nine in ten stayed within")
                    .of(totals -> totals.waitQuantile(0.9)),
            like(Sum.BILL, "cost"),
            like(Sum.WASTED_BILL, "wasted_cost")));

    /** What {@code --compare} adds, for rows that are the earlier period's totals. */
    public static final Catalogue<Optional<Totals>> PREVIOUS =
            new Catalogue<>(Stream.of("cpu_efficiency", "mem_efficiency", "weighted_waste")
                    .map(CATALOGUE::named)
                    .map(now -> Column.<Optional<Totals>>of(
                            "previous_" + now.key(),
                            "Previous " + now.heading(),
                            now.kind(),
                            "`" + now.key() + "` in the period before",
                            then -> then.filter(totals -> totals.runs() > 0)
                                    .map(now::of)
                                    .orElse(null)))
                    .toList());

    private TotalColumns() {}

    private static @Nullable String presence(Groups.Group group) {
        if (group.previous() == null) {
            return null;
        }
        if (group.previous().runs() == 0) {
            return "new";
        }
        return group.totals().runs() == 0 ? "vanished" : "both";
    }

    private static @Nullable Site site(Totals totals) {
        return totals.common(site -> site);
    }

    /** The columns of a report's totals, which also count what is in no row. */
    public static List<Column<Totals>> overall(long skippedRecords) {
        List<Column<Totals>> columns = new ArrayList<>(CATALOGUE.all());
        columns.add(Column.count("never_started", "Never started", "Jobs and tasks that ended without running")
                .of(Totals::neverStarted));
        columns.add(Column.count("unfinished", "Unfinished", "Jobs and tasks that are running or waiting")
                .of(Totals::unfinished));
        columns.add(Column.count("skipped_records", "Skipped", "Records that could not be read, and steps with no job")
                .of(totals -> skippedRecords));
        return columns;
    }

    public static Catalogue<Groups.Group> ofGroups(List<Dimension> dimensions) {
        List<Column<Groups.Group>> columns = new ArrayList<>();
        columns.addAll(keys(dimensions, Groups.Group::values));
        columns.addAll(CATALOGUE.from(Groups.Group::totals));
        columns.add(Column.of(
                "waste_share", "Share", Kind.SHARE, "The group's share of all weighted waste", Groups.Group::share));
        columns.addAll(ADDED.from(Groups.Group::totals));
        columns.addAll(PREVIOUS.from(group -> Optional.ofNullable(group.previous())));
        columns.add(Column.text("presence", "Presence", "With `--compare`: new, vanished or both")
                .of(TotalColumns::presence));
        return new Catalogue<>(columns);
    }

    /** The sum of a run's column, under the same key. */
    private static Column<Totals> like(Sum sum, String key) {
        Column<Run> ofRun = RunColumns.CATALOGUE.named(key);
        return Column.of(key, ofRun.heading(), ofRun.kind(), ofRun.help(), (Totals totals) -> totals.get(sum))
                .marked(totals -> totals.partOfRuns(sum) == null ? "" : "≥");
    }

    private static Column<Totals> number(Sum sum, String key, String help) {
        return Column.number(key, key.replace('_', ' '), help).of(totals -> totals.get(sum));
    }

    /** A column for each dimension. */
    static <T> List<Column<T>> keys(List<Dimension> dimensions, Function<T, List<@Nullable String>> values) {
        return dimensions.stream()
                .map(by -> Column.of(
                        by.key(),
                        by.heading(),
                        by == Dimension.STATE ? Kind.STATE : Kind.TEXT,
                        "The group's " + by.key(),
                        (T row) -> by.sortable(values.apply(row).get(dimensions.indexOf(by)))))
                .toList();
    }
}
