package jobeff.column;

import java.util.List;
import java.util.function.Function;
import jobeff.analysis.Distribution;
import jobeff.analysis.Summary;
import jobeff.model.Run;
import org.jspecify.annotations.Nullable;

/** The columns of a measure's distribution, and of the counts of jobs. */
public final class SummaryColumns {
    public static final Catalogue<Distribution> CATALOGUE = new Catalogue<>(List.of(
            Column.of(
                    "measure",
                    "Measure",
                    Kind.TEXT,
                    "The run's column that the row describes",
                    row -> row.measure().key()),
            Column.of("count", "Runs", Kind.COUNT, "Runs for which it is known", Distribution::count),
            Column.of(
                    "unknown",
                    "Unknown",
                    Kind.COUNT,
                    "Runs for which it is not; they stay out of the row",
                    Distribution::unknown),
            statistic("median", "Median", "The exact median", row -> row.quantile(0.5)),
            statistic("geomean", "Geo. mean", "The geometric mean of the positive values", Distribution::geometricMean),
            statistic("mean", "Mean", "The plain mean", Distribution::mean),
            statistic("min", "Min", "The smallest value", row -> row.quantile(0)),
            statistic("p90", "90%", "The 90th percentile, interpolated", row -> row.quantile(0.9)),
            statistic("max", "Max", "The largest value", row -> row.quantile(1)),
            statistic("total", "Total", "The sum, for amounts", Distribution::total)));

    public static final List<Column<Summary.Count>> COUNTS = List.of(
            Column.of(
                    "by",
                    "By",
                    Kind.TEXT,
                    "state, account, partition or qos",
                    count -> count.by().key()),
            Column.of("value", "Value", Kind.TEXT, "The state, account, partition or QOS", Summary.Count::value),
            Column.of("jobs", "Jobs", Kind.COUNT, "Runs, and jobs and tasks that have not run", Summary.Count::jobs));

    /** In place of {@code measure}, for people. */
    public static final Column<Distribution> HEADING =
            Column.of("measure", "Measure", Kind.STATE, "", row -> ofRun(row).heading());

    private SummaryColumns() {}

    private static Column<Run> ofRun(Distribution row) {
        return RunColumns.CATALOGUE.named(row.measure().key());
    }

    private static Column<Distribution> statistic(
            String key, String heading, String help, Function<Distribution, @Nullable Object> value) {
        return Column.of(key, heading, Kind.NUMBER, help, value)
                .shownAs(row -> ofRun(row).kind() == Kind.EFFICIENCY
                        ? Kind.RATIO
                        : ofRun(row).kind());
    }
}
