package jobeff.analysis.queue;

import static java.util.Objects.requireNonNullElse;
import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Amount.known;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import jobeff.analysis.Analysis;
import jobeff.analysis.Listing;
import jobeff.analysis.Ordering;
import jobeff.model.Amount;
import jobeff.model.Field;
import jobeff.model.Note;
import jobeff.model.Run;
import jobeff.model.Site;
import jobeff.model.Times;
import org.jspecify.annotations.Nullable;

/** The queue at one moment: a row for each user, and one for all. */
public record Snapshot(List<UserLoad> users, UserLoad total, Health health) {
    /** One user's jobs, or everyone's. */
    public record UserLoad(
            long time,
            @Nullable String user,
            Load load,
            @Nullable Double priority) {}

    /** A finished job is in the queue only if it was seen there. */
    private static boolean holds(Run run) {
        return (!run.state().finished() || known(run.amount(Field.SNAPSHOT)))
                && !run.job().flag(Field.FORWARDED)
                && !run.has(Note.RUNAWAY);
    }

    /** Takes the moment from the runs themselves where {@code now} is unknown, as for a saved file. */
    public static Analysis<Listing, Snapshot> analysis(long now, Supplier<Map<String, Double>> priorities) {
        return new Analysis<>(Set.of(), () -> new Listing(Snapshot::holds, Ordering.none()), scan -> {
            List<Run> runs = scan.tally().runs(scan.store());
            return of(runs, now, runs.isEmpty() ? Map.of() : priorities.get(), scan.site());
        });
    }

    private static Snapshot of(List<Run> runs, long now, Map<String, Double> priorities, Site site) {
        Map<String, Load> loads = new TreeMap<>();
        Load all = new Load();
        long latest = UNKNOWN;
        for (Run run : runs) {
            loads.computeIfAbsent(requireNonNullElse(run.text(Field.USER), ""), user -> new Load())
                    .add(run);
            all.add(run);
            Times times = run.job().times();
            latest = Math.max(
                    latest, Amount.or(run.amount(Field.SNAPSHOT), Math.max(times.submit(), times.endOrReach())));
        }
        long time = Amount.or(now, latest);
        List<UserLoad> users = new ArrayList<>();
        loads.forEach((user, load) ->
                users.add(new UserLoad(time, user.isEmpty() ? null : user, load, load.worstPriority(priorities))));
        return new Snapshot(users, new UserLoad(time, null, all, all.worstPriority(priorities)), Health.of(all, site));
    }
}
