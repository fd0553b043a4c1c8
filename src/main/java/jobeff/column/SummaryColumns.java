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
            Column.text("measure", "Measure", "The run's column that the row describes")
                    .of(row -> row.measure().key()),
            Column.count("count", "Runs", "Runs for which it is known").of(Distribution::count),
            Column.count("unknown", "Unknown", "Runs for which it is not; they stay out of the row")
                    .of(Distribution::unknown),
            statistic("median", "Median", "The exact median", row -> row.quantile(0.5)),
            statistic("geomean", "Geo. mean", "The geometric mean of the positive values", Distribution::geometricMean),
            statistic("mean", "Mean", "The plain mean", Distribution::mean),
            statistic("min", "Min", "The smallest value", row -> row.quantile(0)),
            statistic("p90", "90%", "The 90th percentile, interpolated", row -> row.quantile(0.9)),
            statistic("max", "Max", "The largest value", row -> row.quantile(1)),
            statistic("total", "Total", "The sum, for amounts", Distribution::total)));

    public static final List<Column<Summary.Count>> COUNTS = List.of(
            Column.text("by", "By", "state, account, partition or qos")
                    .of(count -> count.by().key()),
            Column.text("value", "Value", "The state, account, partition or QOS")
                    .of(Summary.Count::value),
            Column.count("jobs", "Jobs", "Runs, and jobs and tasks that have not run")
                    .of(Summary.Count::jobs));

    /** In place of {@code measure}, for people. */
    public static final Column<Distribution> HEADING =
            Column.state("measure", "Measure", "").of(row -> ofRun(row).heading());

    private SummaryColumns() {}

    private static Column<Run> ofRun(Distribution row) {
        return RunColumns.CATALOGUE.named(row.measure().key());
    }

    private static Column<Distribution> statistic(
            String key, String heading, String help, Function<Distribution, @Nullable Object> value) {
        return Column.number(key, heading, help)
                .of(value)
                .shownAs(row -> ofRun(row).kind() == Kind.EFFICIENCY
                        ? Kind.RATIO
                        : ofRun(row).kind());
    }
}
