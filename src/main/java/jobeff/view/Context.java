package jobeff.view;

import java.time.ZoneId;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import jobeff.analysis.Runs;
import jobeff.analysis.Scan;
import jobeff.analysis.Tally;
import jobeff.analysis.Totals;
import jobeff.column.Column;
import jobeff.column.TotalColumns;
import jobeff.model.Changes;
import jobeff.model.Run;
import jobeff.model.Site;
import jobeff.report.Table;
import org.jspecify.annotations.Nullable;

/**
 * What every view is given.
 *
 * @param web whether the page is a web page, which has room for pictures
 * @param lines writes a request in its scheduler's words
 * @param resubmission the option that submits some tasks of a run's array again, if there is one
 */
public record Context(
        Runs runs,
        ZoneId zone,
        Site site,
        RowChoices choices,
        long skippedRecords,
        boolean web,
        Function<Changes, List<String>> lines,
        BiFunction<Run, String, @Nullable String> resubmission) {

    Table<Totals> totals(Scan<?> scan, List<Column<Totals>> more) {
        List<Column<Totals>> columns =
                TotalColumns.overall(skippedRecords + scan.coverage().orphanSteps());
        columns.addAll(more);
        return Table.figures("totals", columns, scan.totals());
    }

    <T extends Tally<T>> T tally(Supplier<T> tallies) {
        return runs.scan(tallies).result();
    }
}
