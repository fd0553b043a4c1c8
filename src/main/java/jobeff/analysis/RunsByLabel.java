package jobeff.analysis;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import jobeff.analysis.table.RunRow;
import jobeff.model.Field;
import jobeff.model.Run;
import org.jspecify.annotations.Nullable;

/** The runs that have each value of a label. Those that have none are left out. */
public final class RunsByLabel implements Tally<RunsByLabel> {
    private final Function<RunRow, @Nullable String> label;
    private final Supplier<Listing> listings;
    private final Map<String, Listing> values = new TreeMap<>();

    private RunsByLabel(Function<RunRow, @Nullable String> label, Supplier<Listing> listings) {
        this.label = label;
        this.listings = listings;
    }

    public static Analysis<RunsByLabel, Map<String, List<Run>>> analysis(
            Set<Field> fields, Function<RunRow, @Nullable String> label, Supplier<Listing> listings) {
        return new Analysis<>(fields, () -> new RunsByLabel(label, listings), scan -> {
            Map<String, List<Run>> runs = new TreeMap<>();
            scan.tally().values.forEach((value, listing) -> runs.put(value, listing.runs(scan.store())));
            return runs;
        });
    }

    @Override
    public void add(RunRow run) {
        String value = label.apply(run);
        if (value != null) {
            values.computeIfAbsent(value, absent -> listings.get()).add(run);
        }
    }

    @Override
    public void merge(RunsByLabel later) {
        later.values.forEach((value, runs) ->
                values.computeIfAbsent(value, absent -> listings.get()).merge(runs));
    }
}
