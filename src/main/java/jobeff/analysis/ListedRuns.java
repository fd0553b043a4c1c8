package jobeff.analysis;

import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import jobeff.model.Field;
import jobeff.model.Run;

/**
 * The rows of a report.
 *
 * @param matched how many runs there were before the limit
 * @param folds the runs again with each large array as one, where that was asked for; otherwise empty
 */
public record ListedRuns(List<Run> runs, int matched, List<ArrayOrRun> folds) {
    public static Analysis<Listing, ListedRuns> analysis(Set<Field> fields, Supplier<Listing> listings, boolean fold) {
        return new Analysis<>(fields, listings, scan -> {
            List<Run> runs = scan.tally().runs(scan.store());
            return new ListedRuns(runs, scan.tally().size(), fold ? ArrayOrRun.of(runs) : List.of());
        });
    }
}
