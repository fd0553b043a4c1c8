package jobeff.model;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The site's settings, and those of the clusters that differ from them. */
public record Settings(
        Site general,
        Map<String, Site> clusters,
        @Nullable Path history,
        @Nullable Mailing mailing,
        SchedulerSettings schedulers,
        Map<Capacity.Pool, Capacity> capacities,
        List<Budget> budgets) {
    public static final Settings DEFAULT =
            new Settings(Site.DEFAULT, Map.of(), null, null, SchedulerSettings.USUAL, Map.of(), List.of());

    public Site of(@Nullable String cluster) {
        return cluster == null || clusters.isEmpty() ? general : clusters.getOrDefault(cluster, general);
    }

    public Settings alsoSucceeding(Set<JobState> states) {
        Map<String, Site> changed = new HashMap<>();
        clusters.forEach((name, site) -> changed.put(name, site.alsoSucceeding(states)));
        return new Settings(
                general.alsoSucceeding(states), Map.copyOf(changed), history, mailing, schedulers, capacities, budgets);
    }
}
