package jobeff.history;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import jobeff.analysis.Analysis;
import jobeff.analysis.RunStore;
import jobeff.engine.ScannableSource;
import jobeff.model.Amount;
import jobeff.model.Dialect;
import jobeff.model.EntrySink;
import jobeff.model.Failure;
import jobeff.model.Field;
import jobeff.model.Job;
import jobeff.model.JobSelector;
import jobeff.model.Settings;
import jobeff.model.WarningCode;
import jobeff.model.Window;
import jobeff.source.CoveredWindow;
import jobeff.source.Diagnostics;
import jobeff.source.JobSource;
import jobeff.source.LiveSource;
import jobeff.source.Query;
import jobeff.source.WatchedSink;
import jobeff.source.record.OwnRecords;
import jobeff.store.RunTableBuilder;
import org.jspecify.annotations.Nullable;

/** A live scheduler that is asked only for what the site's history does not hold. */
public record HistoryThenLive(Path directory, List<Dialect> dialects, JobSource scheduler, OwnRecords records)
        implements ScannableSource {
    @Override
    public void read(Query query, EntrySink sink, Diagnostics diagnostics) {
        read(query, null, sink, diagnostics);
    }

    /** With {@code settings}, the history's columns can be used. */
    private void read(Query query, @Nullable Settings settings, EntrySink sink, Diagnostics diagnostics) {
        if (onlyLive(query)) {
            scheduler.read(query, sink, diagnostics);
        } else if (query.jobs().isEmpty()) {
            readWindow(query, sink, diagnostics);
        } else {
            readJobs(query, settings, sink, diagnostics);
        }
    }

    private static boolean onlyLive(Query query) {
        return query.needs(Query.Need.QUEUE) || query.needs(Query.Need.NEVER_ELIGIBLE) || query.allClusters();
    }

    @Override
    public RunStore store(Query query, Analysis.Reads reads, Settings settings, Diagnostics diagnostics) {
        RunTableBuilder live = new RunTableBuilder();
        if (onlyLive(query) || !query.jobs().isEmpty()) {
            read(query, settings, live, diagnostics);
            return live.build(settings);
        }
        History history = open(diagnostics);
        List<Window> gaps = askForGaps(history, query, live, diagnostics);
        if (history == null || gaps.equals(List.of(query.window()))) {
            return live.build(settings);
        }
        // The days of the user's recorded runs are rolled up again, with their records.
        List<Window> fresh = new ArrayList<>(gaps);
        records.read(query, live, diagnostics).stream()
                .map(end -> end / DayFiles.DAY * DayFiles.DAY)
                .distinct()
                .forEach(day ->
                        fresh.add(new Window(Instant.ofEpochSecond(day), Instant.ofEpochSecond(day + DayFiles.DAY))));
        // A run whose end was corrected may be stored a day off.
        Predicate<String> nearGap = day -> day.equals(DayFiles.UNDATED)
                || fresh.stream()
                        .anyMatch(gap -> gap.overlaps(
                                DayFiles.startOf(day) - DayFiles.DAY, DayFiles.startOf(day) + 2 * DayFiles.DAY));
        return history.store(query, reads, ofThisScheduler(history, query), nearGap, live, settings, diagnostics);
    }

    /** Null if it cannot be opened, since the scheduler can answer without it. */
    private @Nullable History open(Diagnostics diagnostics) {
        try {
            return new History(directory, dialects);
        } catch (Failure failure) {
            diagnostics.warn(WarningCode.NO_HISTORY, "the history is not used: " + failure.text());
            return null;
        }
    }

    /** A history may also hold other clusters, and files from anywhere. */
    private static Predicate<@Nullable String> ofThisScheduler(History history, Query query) {
        Set<String> named = query.wanted(Field.CLUSTER);
        Set<String> clusters = named.isEmpty() ? history.liveClusters() : named;
        return cluster -> cluster == null || clusters.isEmpty() || clusters.contains(cluster);
    }

    private void readWindow(Query query, EntrySink sink, Diagnostics diagnostics) {
        History history = open(diagnostics);
        if (!askForGaps(history, query, sink, diagnostics).equals(List.of(query.window())) && history != null) {
            history.read(query, ofThisScheduler(history, query), sink, diagnostics);
            records.read(query, sink, diagnostics);
        }
    }

    /** Asks the scheduler for the parts of the window that the history does not hold for good, and returns those. */
    private List<Window> askForGaps(@Nullable History history, Query query, EntrySink sink, Diagnostics diagnostics) {
        List<Window> gaps = history == null
                ? List.of(query.window())
                : CoveredWindow.gaps(settled(history, query), query.window(), CoveredWindow.scopeOf(query.texts()));
        gaps.forEach(gap -> scheduler.read(
                new Query(gap, query.texts(), false, List.of(), query.fields(), query.needs()), sink, diagnostics));
        return gaps;
    }

    private static List<CoveredWindow> settled(History history, Query query) {
        Manifest manifest = history.manifest();
        List<CoveredWindow> settled = Sync.settled(manifest.asked(), CoveredWindow.scopeOf(query.texts()));
        Set<String> named = query.wanted(Field.CLUSTER);
        return named.size() > 1 ? manifest.withoutLate(settled, named) : settled;
    }

    /** An array may have been purged in part, and so may the attempts of a job that was requeued. */
    private void readJobs(Query query, @Nullable Settings settings, EntrySink sink, Diagnostics diagnostics) {
        WatchedSink plainJobs = new WatchedSink(
                sink, entry -> entry instanceof Job && !entry.id().inArray());
        scheduler.read(query, plainJobs, diagnostics);
        Map<Long, Long> firstStarts = plainJobs.kept().stream()
                .collect(Collectors.toMap(
                        job -> job.id().number(),
                        job -> Amount.or(((Job) job).times().start(), Long.MAX_VALUE),
                        Math::min));
        // Someone who may not read the history is not told so for every job that the scheduler still has.
        Set<Long> ranBefore = firstStarts.isEmpty() || !Files.isReadable(directory.resolve(Manifest.NAME))
                ? Set.of()
                : EarlierAttempts.find(new DayFiles(directory, dialects), firstStarts, settings);
        List<JobSelector> rest = query.jobs().stream()
                .filter(job -> !firstStarts.containsKey(job.number()) || ranBefore.contains(job.number()))
                .toList();
        History history = rest.isEmpty() ? null : open(diagnostics);
        if (history != null) {
            history.read(
                    new Query(query.window(), query.texts(), false, rest, query.fields(), query.needs()),
                    ofThisScheduler(history, query),
                    sink,
                    diagnostics);
            records.read(query, sink, diagnostics);
        }
    }

    @Override
    public @Nullable LiveSource controller() {
        return scheduler.controller();
    }
}
