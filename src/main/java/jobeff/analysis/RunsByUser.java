package jobeff.analysis;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import jobeff.analysis.table.Label;
import jobeff.analysis.table.RunRow;
import jobeff.model.Field;
import jobeff.model.Run;

/** Each user's runs. Those with no user are under the empty name. */
public final class RunsByUser implements Tally<RunsByUser> {
    private final Supplier<Listing> listings;
    private final Map<String, Listing> users = new TreeMap<>();

    private RunsByUser(Supplier<Listing> listings) {
        this.listings = listings;
    }

    public static Analysis<RunsByUser, Map<String, List<Run>>> analysis(Set<Field> fields, Supplier<Listing> listings) {
        return new Analysis<>(fields, () -> new RunsByUser(listings), scan -> {
            Map<String, List<Run>> runs = new TreeMap<>();
            scan.tally().users.forEach((user, listing) -> runs.put(user, listing.runs(scan.store())));
            return runs;
        });
    }

    @Override
    public void add(RunRow run) {
        users.computeIfAbsent(requireNonNullElse(run.label(Label.USER), ""), user -> listings.get())
                .add(run);
    }

    @Override
    public void merge(RunsByUser later) {
        later.users.forEach((user, runs) ->
                users.computeIfAbsent(user, key -> listings.get()).merge(runs));
    }
}
