package jobeff.history;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jobeff.analysis.Analysis;
import jobeff.analysis.RunStore;
import jobeff.engine.ScannableSource;
import jobeff.model.Dialect;
import jobeff.model.Entry;
import jobeff.model.EntrySink;
import jobeff.model.Field;
import jobeff.model.JobSelector;
import jobeff.model.Settings;
import jobeff.model.WarningCode;
import jobeff.source.CoveredWindow;
import jobeff.source.Diagnostics;
import jobeff.source.Query;
import jobeff.store.RunTableBuilder;
import org.jspecify.annotations.Nullable;

/** A history as a source. It reads only the days that a query's window or job ids can touch. */
public final class History implements ScannableSource {
    private final DayFiles files;
    private final Manifest manifest;
    private final List<Dialect> dialects;
    /** The days whose files turned out to be missing or damaged. */
    private final Set<String> unread = ConcurrentHashMap.newKeySet();

    public History(Path directory, List<Dialect> dialects) {
        files = new DayFiles(directory, dialects);
        manifest = Manifest.read(directory);
        this.dialects = dialects;
    }

    /** With no claim to a day whose file is gone, or could not be read. */
    Manifest manifest() {
        Set<String> present = files.days();
        Manifest left = manifest;
        for (String day : manifest.files().keySet()) {
            left = present.contains(day) && !unread.contains(day) ? left : left.withoutDay(day);
        }
        return left;
    }

    @Override
    public List<CoveredWindow> covered() {
        return manifest.withoutLate(manifest().covered(), Set.of());
    }

    @Override
    public boolean knowsRunningJobs() {
        return !manifest.asked().isEmpty();
    }

    @Override
    public List<Path> filesRead() {
        return Stream.concat(
                        files.days().stream().map(files::path),
                        Stream.of(files.directory().resolve(Manifest.NAME)))
                .toList();
    }

    @Override
    public void read(Query query, EntrySink sink, Diagnostics diagnostics) {
        checkCovered(query, diagnostics);
        read(query, cluster -> true, sink, diagnostics);
    }

    void read(Query query, Predicate<@Nullable String> ofCluster, EntrySink sink, Diagnostics diagnostics) {
        reader(query, ofCluster, diagnostics).copy(days(query), null, sink);
    }

    private DayReader reader(Query query, Predicate<@Nullable String> ofCluster, Diagnostics diagnostics) {
        return new DayReader(files, query, ofCluster, (day, failure) -> {
            unread.add(day);
            synchronized (diagnostics) {
                diagnostics.warn(WarningCode.UNREAD_FILE, failure.text());
            }
        });
    }

    /** A file that the manifest lists and that is gone is among them, and so gets named. A run whose end was corrected may lie a day off. */
    private List<String> days(Query query) {
        SortedSet<String> days = files.days();
        days.addAll(manifest.files().keySet());
        TreeSet<Long> numbers =
                query.jobs().stream().map(JobSelector::number).collect(Collectors.toCollection(TreeSet::new));
        return days.stream()
                .filter(day -> day.equals(DayFiles.UNDATED)
                        || query.window()
                                .overlaps(
                                        DayFiles.startOf(day) - DayFiles.DAY, DayFiles.startOf(day) + 2 * DayFiles.DAY))
                .filter(day -> {
                    Manifest.FileIndex index = manifest.files().get(day);
                    return numbers.isEmpty()
                            || index == null
                            || !numbers.subSet(
                                            index.firstJob(), true, Math.max(index.firstJob(), index.lastJob()), true)
                                    .isEmpty()
                            || index.bytes() != files.path(day).toFile().length();
                })
                .toList();
    }

    @Override
    public RunStore store(Query query, Analysis.Reads reads, Settings settings, Diagnostics diagnostics) {
        checkCovered(query, diagnostics);
        RunTableBuilder rest = new RunTableBuilder();
        EntrySink.Batch batch = rest.newBatch();
        unfinished(query, diagnostics).forEach(run -> run.forEach(batch::add));
        batch.commit();
        return store(query, reads, cluster -> true, day -> false, rest, settings, diagnostics);
    }

    /**
     * The stored runs, and after them the {@code rest}.
     *
     * @param overlaps tells the days whose runs the rest may repeat, and which therefore join it
     */
    RunStore store(
            Query query,
            Analysis.Reads reads,
            Predicate<@Nullable String> ofCluster,
            Predicate<String> overlaps,
            RunTableBuilder rest,
            Settings settings,
            Diagnostics diagnostics) {
        Map<Boolean, List<String>> joining = days(query).stream()
                .collect(Collectors.partitioningBy(day -> reads == Analysis.Reads.KEPT_RUNS || overlaps.test(day)));
        DayReader reader = reader(query, ofCluster, diagnostics);
        DayColumns columns = new DayColumns(files, settings);
        reader.copy(requireNonNull(joining.get(true)), columns, rest);
        List<String> apart = requireNonNull(joining.get(false));
        return apart.isEmpty()
                ? rest.build(settings)
                : reader.store(apart, reads == Analysis.Reads.ROWS ? columns : null, rest.build(settings), settings);
    }

    Set<String> liveClusters() {
        return manifest.liveClusters();
    }

    private List<List<Entry>> unfinished(Query query, Diagnostics diagnostics) {
        if (!query.needs(Query.Need.UNFINISHED_RUNS)) {
            return List.of();
        }
        List<UnfinishedRun> runs = UnfinishedRuns.read(files.directory());
        if (runs.isEmpty() && !manifest.running().isEmpty()) {
            diagnostics.warn(
                    WarningCode.NOT_COVERED,
                    files.directory() + " has only the ids of the jobs that were running at its last sync,"
                            + " so the use on their days is a lower bound; the next sync mends that");
        }
        return runs.stream()
                .flatMap(run -> dialects.stream()
                        .filter(dialect -> dialect.key().equals(run.scheduler()))
                        .limit(1)
                        .map(run::entries))
                .toList();
    }

    private void checkCovered(Query query, Diagnostics diagnostics) {
        CoveredWindow.check(files.directory().toString(), manifest.covered(), query, diagnostics);
        manifest.late(query.window(), query.wanted(Field.CLUSTER))
                .forEach(end -> diagnostics.warn(WarningCode.NOT_COVERED, files.directory() + " has " + end.inWords()));
        manifest.owed().stream()
                .filter(part -> query.window().overlaps(part.since(), part.until()))
                .limit(1)
                .forEach(part -> diagnostics.warn(
                        WarningCode.NOT_COVERED,
                        files.directory() + " lacks runs from " + part.window().since() + " to "
                                + part.window().until()
                                + ": a sync may be running; if none is, an import was interrupted or a file was lost,"
                                + " and 'jobeff sync --check' says more"));
    }
}
