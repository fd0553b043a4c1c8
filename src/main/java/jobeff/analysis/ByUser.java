package jobeff.analysis;

import static java.util.Objects.requireNonNullElse;

import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import jobeff.model.Label;
import jobeff.model.Run;

/** Each user's runs. Those with no user are under the empty name. */
public final class ByUser implements Tally<ByUser> {
    private final Supplier<Listing> listings;
    private final Map<String, Listing> users = new TreeMap<>();

    public ByUser(Supplier<Listing> listings) {
        this.listings = listings;
    }

    @Override
    public void add(Run run, long handle) {
        users.computeIfAbsent(requireNonNullElse(run.label(Label.USER), ""), user -> listings.get())
                .add(run, handle);
    }

    @Override
    public void merge(ByUser later) {
        later.users.forEach((user, runs) ->
                users.computeIfAbsent(user, key -> listings.get()).merge(runs));
    }

    public Map<String, Listing> users() {
        return users;
    }
}
