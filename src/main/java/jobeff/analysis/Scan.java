package jobeff.analysis;

import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import jobeff.analysis.table.RunRow;
import jobeff.model.Settings;
import jobeff.model.Site;

/**
 * One pass over the selected runs: an analysis's own tally, the totals, and what the input held besides.
 *
 * @param site the settings of the one cluster that was read, or else the general ones
 */
public record Scan<T extends Tally<T>>(T tally, Totals totals, ScanStatistics statistics, RunStore store, Site site) {
    private static final int PARTS_AT_ONCE = 8;

    public static <T extends Tally<T>> Scan<T> of(
            RunStore store, Selection selection, Supplier<T> tallies, Settings settings) {
        Scan<T> whole = new Scan<>(tallies.get(), new Totals(), new ScanStatistics(), store, settings.general());
        if (store.parts() == 1) {
            whole.take(0, selection);
        }
        for (int first = 0; store.parts() > 1 && first < store.parts(); first += PARTS_AT_ONCE) {
            IntStream.range(first, Math.min(store.parts(), first + PARTS_AT_ONCE))
                    .parallel()
                    .mapToObj(part -> new Scan<>(
                                    tallies.get(), new Totals(), new ScanStatistics(), store, settings.general())
                            .take(part, selection))
                    .toList()
                    .forEach(whole::merge);
        }
        Set<String> clusters = whole.statistics.clusters();
        return new Scan<>(
                whole.tally,
                whole.totals,
                whole.statistics,
                store,
                settings.of(clusters.size() == 1 ? clusters.iterator().next() : null));
    }

    private Scan<T> take(int part, Selection selection) {
        statistics.orphans(store.scan(part, row -> take(row, selection)));
        tally.addUpInto(totals);
        return this;
    }

    private void merge(Scan<T> later) {
        tally.merge(later.tally);
        totals.merge(later.totals);
        statistics.merge(later.statistics);
    }

    private void take(RunRow row, Selection selection) {
        if (statistics.admits(row, selection)) {
            if (!tally.addsUp(row)) {
                totals.add(row);
            }
            tally.add(row);
        }
    }

    <U extends Tally<U>> Scan<U> with(U other) {
        return new Scan<>(other, totals, statistics, store, site);
    }
}
