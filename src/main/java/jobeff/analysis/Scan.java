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
    private static final int MOST_TALLIES = 16;

    public static <T extends Tally<T>> Scan<T> of(
            RunStore store, Selection selection, Supplier<T> tallies, Settings settings) {
        Scan<T> whole = new Scan<>(tallies.get(), new Totals(), new ScanStatistics(), store, settings.general());
        if (store.parts() == 1) {
            whole.take(0, 1, selection);
        }
        // A tally for each of many short parts would cost more to merge than to fill, so one takes several in turn.
        int inTurn = 1 + store.parts() / MOST_TALLIES;
        int tallyCount = store.parts() == 1 ? 0 : (store.parts() + inTurn - 1) / inTurn;
        for (int first = 0; first < tallyCount; first += PARTS_AT_ONCE) {
            IntStream.range(first, Math.min(tallyCount, first + PARTS_AT_ONCE))
                    .parallel()
                    .mapToObj(number -> new Scan<>(
                                    tallies.get(), new Totals(), new ScanStatistics(), store, settings.general())
                            .take(number * inTurn, inTurn, selection))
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

    private Scan<T> take(int first, int parts, Selection selection) {
        for (int part = first; part < Math.min(first + parts, store.parts()); part++) {
            statistics.orphans(store.scan(part, row -> take(row, selection)));
        }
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
