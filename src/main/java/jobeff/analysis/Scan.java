package jobeff.analysis;

import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import jobeff.analysis.rollup.RunTable;
import jobeff.model.Run;

/** One pass over the selected runs: a command's own tally, the totals, and what the input held besides. */
public record Scan<T extends Tally<T>>(T result, Totals totals, Coverage coverage) {
    /** Fixed, so that sums are added in the same order on any number of threads. */
    private static final int PART = 16_384;

    private static final int PARTS_AT_ONCE = 16;

    static <T extends Tally<T>> Scan<T> of(RunTable table, Selection selection, Supplier<T> tallies) {
        int parts = (table.slots() + PART - 1) / PART;
        if (parts <= 1) {
            return part(table, selection, tallies, 0);
        }
        Scan<T> whole = new Scan<>(tallies.get(), new Totals(), new Coverage());
        for (int first = 0; first < parts; first += PARTS_AT_ONCE) {
            List<Scan<T>> done = IntStream.range(first, Math.min(parts, first + PARTS_AT_ONCE))
                    .parallel()
                    .mapToObj(part -> part(table, selection, tallies, part * PART))
                    .toList();
            for (Scan<T> part : done) {
                whole.result.merge(part.result);
                whole.totals.merge(part.totals);
                whole.coverage.merge(part.coverage);
            }
        }
        return whole;
    }

    private static <T extends Tally<T>> Scan<T> part(
            RunTable table, Selection selection, Supplier<T> tallies, int from) {
        Scan<T> scan = new Scan<>(tallies.get(), new Totals(), new Coverage());
        for (int slot = from; slot < Math.min(table.slots(), from + PART); slot++) {
            scan.take(table.slot(slot), slot, selection);
        }
        scan.result.addUpInto(scan.totals);
        return scan;
    }

    private void take(RunTable.Slot content, int slot, Selection selection) {
        coverage.orphans(content.orphanSteps());
        for (int index = 0; index < content.runs().size(); index++) {
            Run run = content.runs().get(index);
            if (coverage.admits(run, selection)) {
                if (!result.addsUp(run)) {
                    totals.add(run);
                }
                result.add(run, RunList.handle(slot, index));
            }
        }
    }
}
