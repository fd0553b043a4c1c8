package jobeff.history;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import jobeff.model.Capacity;
import jobeff.model.Dialect;
import jobeff.model.Entry;
import jobeff.model.EntrySink;
import jobeff.model.Failure;
import jobeff.model.Field;
import jobeff.model.Job;
import jobeff.model.JobSelector;
import jobeff.model.PartitionLimits;
import jobeff.model.WarningCode;
import jobeff.model.Window;
import jobeff.source.CoveredWindow;
import jobeff.source.Diagnostics;
import jobeff.source.LiveSource;
import jobeff.source.Query;
import jobeff.source.WatchedSink;
import org.jspecify.annotations.Nullable;

/** A live scheduler that is asked only for what the site's history does not hold. */
public record HistoryThenLive(Path directory, List<Dialect> dialects, LiveSource scheduler) implements LiveSource {
    @Override
    public void read(Query query, EntrySink sink, Diagnostics diagnostics) {
        if (query.needs(Query.Need.QUEUE) || query.needs(Query.Need.NEVER_ELIGIBLE) || query.allClusters()) {
            scheduler.read(query, sink, diagnostics);
        } else if (query.jobs().isEmpty()) {
            readWindow(query, sink, diagnostics);
        } else {
            readJobs(query, sink, diagnostics);
        }
    }

    /** The scheduler can answer without it. */
    private @Nullable History open(Diagnostics diagnostics) {
        try {
            return new History(directory, dialects);
        } catch (Failure failure) {
            diagnostics.warn(WarningCode.NO_HISTORY, "the history is not used: " + failure.text());
            return null;
        }
    }

    /** A history may also hold other clusters, and files from anywhere. */
    private static Predicate<Entry> ofThisScheduler(History history, Query query) {
        Set<String> named = query.wanted(Field.CLUSTER);
        Set<String> clusters = named.isEmpty() ? history.manifest().liveClusters() : named;
        return job -> job.cluster() == null || clusters.isEmpty() || clusters.contains(job.cluster());
    }

    private void readWindow(Query query, EntrySink sink, Diagnostics diagnostics) {
        History history = open(diagnostics);
        Map<String, Set<String>> scope = CoveredWindow.scopeOf(query.texts());
        List<Window> gaps = history == null
                ? List.of(query.window())
                : CoveredWindow.gaps(settled(history, query), query.window(), scope);
        if (history != null && !gaps.equals(List.of(query.window()))) {
            history.read(query, ofThisScheduler(history, query), sink, diagnostics);
        }
        gaps.forEach(gap -> scheduler.read(
                new Query(gap, query.texts(), false, List.of(), query.fields(), query.needs()), sink, diagnostics));
    }

    private static List<CoveredWindow> settled(History history, Query query) {
        Manifest manifest = history.manifest();
        List<CoveredWindow> settled = Sync.settled(manifest.asked(), CoveredWindow.scopeOf(query.texts()));
        Set<String> named = query.wanted(Field.CLUSTER);
        return named.size() > 1 ? manifest.withoutLate(settled, named) : settled;
    }

    /** An array may have been purged in part. */
    private void readJobs(Query query, EntrySink sink, Diagnostics diagnostics) {
        Set<Long> whole = ConcurrentHashMap.newKeySet();
        scheduler.read(
                query,
                new WatchedSink(
                        sink,
                        entry -> entry instanceof Job
                                && !entry.id().inArray()
                                && !whole.add(entry.id().number())),
                diagnostics);
        List<JobSelector> rest = query.jobs().stream()
                .filter(job -> !whole.contains(job.number()))
                .toList();
        History history = rest.isEmpty() ? null : open(diagnostics);
        if (history != null) {
            history.read(
                    new Query(query.window(), query.texts(), false, rest, query.fields(), query.needs()),
                    ofThisScheduler(history, query),
                    sink,
                    diagnostics);
        }
    }

    @Override
    public String whyHidden() {
        return scheduler.whyHidden();
    }

    @Override
    public Map<String, Double> priorities(Diagnostics diagnostics) {
        return scheduler.priorities(diagnostics);
    }

    @Override
    public Map<String, PartitionLimits> partitionLimits() {
        return scheduler.partitionLimits();
    }

    @Override
    public Job withOutputPaths(Job job) {
        return scheduler.withOutputPaths(job);
    }

    @Override
    public Map<Capacity.Pool, Capacity> capacities() {
        return scheduler.capacities();
    }
}
