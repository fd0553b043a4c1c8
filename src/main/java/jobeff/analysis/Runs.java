package jobeff.analysis;

import java.util.function.Supplier;
import jobeff.analysis.rollup.RunTable;

/** The runs that a command is about. */
public record Runs(RunTable table, Selection selection) {
    public <T extends Tally<T>> Scan<T> scan(Supplier<T> tallies) {
        return Scan.of(table, selection, tallies);
    }
}
