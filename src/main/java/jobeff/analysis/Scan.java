package jobeff.analysis;

import java.util.List;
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
    /** A tally for each of many short parts would cost more to merge than to fill, so one takes several in turn. */
    private static final int MOST_TALLIES = 4;

    public static <T extends Tally<T>> Scan<T> of(
            RunStore store, Selection selection, Supplier<T> tallies, Settings settings) {
        int count = Math.max(1, Math.min(MOST_TALLIES, store.parts()));
        IntStream numbers = IntStream.range(0, count);
        List<Scan<T>> scans = (count > 1 ? numbers.parallel() : numbers)
                .mapToObj(number -> new Scan<>(
                                tallies.get(), new Totals(), new ScanStatistics(), store, settings.general())
                        .take(store.parts() * number / count, store.parts() * (number + 1) / count, selection))
                .toList();
        Scan<T> whole = scans.get(0);
        scans.subList(1, count).forEach(whole::merge);
        Set<String> clusters = whole.statistics.clusters();
        return new Scan<>(
                whole.tally,
                whole.totals,
                whole.statistics,
                store,
                settings.of(clusters.size() == 1 ? clusters.iterator().next() : null));
    }

    private Scan<T> take(int first, int end, Selection selection) {
        for (int part = first; part < end; part++) {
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
