package jobeff.history;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jobeff.analysis.RunStore;
import jobeff.analysis.Subtotal;
import jobeff.analysis.rollup.RollUp;
import jobeff.engine.ScannableSource;
import jobeff.model.Dialect;
import jobeff.model.Entry;
import jobeff.model.EntrySink;
import jobeff.model.Failure;
import jobeff.model.Field;
import jobeff.model.Job;
import jobeff.model.JobSelector;
import jobeff.model.Run;
import jobeff.model.Settings;
import jobeff.model.WarningCode;
import jobeff.source.CoveredWindow;
import jobeff.source.Diagnostics;
import jobeff.source.Query;
import org.jspecify.annotations.Nullable;

/** A history as a source. It reads only the days that a query's window or job ids can touch. */
public final class History implements ScannableSource {
    private final DayFiles files;
    private final Manifest manifest;
    private final List<Dialect> dialects;

    public History(Path directory, List<Dialect> dialects) {
        files = new DayFiles(directory, dialects);
        manifest = Manifest.read(directory);
        this.dialects = dialects;
    }

    Manifest manifest() {
        return manifest;
    }

    @Override
    public List<CoveredWindow> covered() {
        return manifest.withoutLate(manifest.covered(), Set.of());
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
        read(query, entry -> true, sink, diagnostics);
    }

    void read(Query query, Predicate<Entry> wanted, EntrySink sink, Diagnostics diagnostics) {
        Set<Long> numbers = query.jobs().stream().map(JobSelector::number).collect(Collectors.toSet());
        List<String> days = days(query);
        List<EntrySink.Batch> batches =
                days.stream().map(day -> sink.newBatch()).toList();
        IntStream.range(0, days.size())
                .parallel()
                .forEach(part -> read(days.get(part), query, diagnostics, entries -> {
                    Job job = (Job) entries.get(0);
                    if ((numbers.isEmpty() || numbers.contains(job.id().number()) || numbers.contains(job.rawId()))
                            && wanted.test(job)) {
                        entries.forEach(batches.get(part)::add);
                    }
                }));
        batches.forEach(EntrySink.Batch::commit);
    }

    private void read(String day, Query query, Diagnostics diagnostics, Consumer<List<Entry>> runs) {
        Set<Field> fields = EnumSet.of(Field.STATE);
        fields.addAll(query.fields());
        try {
            files.read(day, fields, query.wanted(Field.USER), runs);
        } catch (Failure failure) {
            synchronized (diagnostics) {
                diagnostics.warn(WarningCode.UNREAD_FILE, failure.text());
            }
        }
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
    public RunStore store(Query query, Settings settings, Diagnostics diagnostics) {
        checkCovered(query, diagnostics);
        List<String> days = days(query);
        DaySummaries summaries = new DaySummaries(files, settings);
        // They are one more part, after the days.
        List<List<Entry>> unfinished = unfinished(query, diagnostics);
        return new RunStore() {
            @Override
            public @Nullable List<Subtotal> subtotals(int part) {
                return part < days.size() ? summaries.read(days.get(part)) : null;
            }

            @Override
            public int parts() {
                return days.size() + (unfinished.isEmpty() ? 0 : 1);
            }

            @Override
            public long scan(int part, Visitor visitor) {
                int[] row = {0};
                Consumer<List<Entry>> rollUp = entries -> RollUp.of(entries, settings, RollUp::tasksOf, row[0])
                        .runs()
                        .forEach(run -> visitor.visit(run, (long) part << 32 | row[0]++));
                if (part < days.size()) {
                    read(days.get(part), query, diagnostics, rollUp);
                } else {
                    unfinished.forEach(rollUp);
                }
                return 0;
            }

            @Override
            public Run find(long handle) {
                List<Run> day = new ArrayList<>();
                scan((int) (handle >> 32), (run, place) -> day.add(run));
                return day.get((int) handle);
            }
        };
    }

    private List<List<Entry>> unfinished(Query query, Diagnostics diagnostics) {
        if (!query.needs(Query.Need.UNFINISHED_RUNS)) {
            return List.of();
        }
        if (manifest.unfinished().isEmpty() && !manifest.running().isEmpty()) {
            diagnostics.warn(
                    WarningCode.NOT_COVERED,
                    files.directory() + " has only the ids of the jobs that were running at its last sync,"
                            + " so the use on their days is a lower bound; the next sync mends that");
        }
        return manifest.unfinished().stream()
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
