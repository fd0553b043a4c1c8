package jobeff.history;

import static java.util.Objects.requireNonNull;
import static jobeff.model.Amount.known;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jobeff.analysis.MappedList;
import jobeff.analysis.RunList;
import jobeff.analysis.RunStore;
import jobeff.analysis.rollup.RollUp;
import jobeff.model.Dialect;
import jobeff.model.Entry;
import jobeff.model.EntrySink;
import jobeff.model.Failure;
import jobeff.model.Field;
import jobeff.model.Job;
import jobeff.model.JobId;
import jobeff.model.Run;
import jobeff.model.Settings;
import jobeff.source.CoveredWindow;
import jobeff.store.RunTableBuilder;

/** The one writer of a history. Its lock is the kernel's, which works over NFS and ends with the process. */
public final class HistoryWriter implements AutoCloseable {
    static final String LOCK = ".lock";

    private final DayFiles files;
    private final Settings settings;
    private final DaySummaries summaries;
    private final FileChannel lock;
    private AtomicFiles output;
    private Manifest manifest;

    public HistoryWriter(Path directory, List<Dialect> dialects, Settings settings) {
        this.files = new DayFiles(directory, dialects);
        this.settings = settings;
        summaries = new DaySummaries(files, settings);
        output = AtomicFiles.following(files);
        lock = openLock(directory, output.newFiles());
        try {
            if (lock.tryLock() == null) {
                throw Failure.of("another sync is writing to " + directory + ", so this one does nothing");
            }
            boolean isNew = !Files.exists(directory.resolve(Manifest.NAME));
            manifest = isNew ? Manifest.EMPTY : Manifest.read(directory);
            if (isNew) {
                manifest.write(directory, output);
            }
            Set<String> present = files.days();
            for (String day : manifest.files().keySet()) {
                manifest = present.contains(day) ? manifest : manifest.withoutDay(day);
            }
        } catch (IOException | Failure failure) {
            close();
            throw failure instanceof IOException cause
                    ? Failure.of("cannot lock " + directory, cause)
                    : (Failure) failure;
        }
    }

    private static FileChannel openLock(Path directory, Access access) {
        Path file = directory.resolve(LOCK);
        try {
            if (!Files.isDirectory(directory)) {
                Path parent = requireNonNull(directory.toAbsolutePath().getParent());
                if (!Files.isDirectory(parent)) {
                    Files.createDirectories(parent);
                }
                Files.createDirectories(directory, Access.PRIVATE_DIRECTORY);
            }
            boolean isNew = Files.notExists(file);
            FileChannel channel = FileChannel.open(
                    file, Set.of(StandardOpenOption.CREATE, StandardOpenOption.WRITE), Access.PRIVATE_FILE);
            if (isNew) {
                access.writableByOwner().giveTo(file);
            }
            return channel;
        } catch (IOException cause) {
            throw Failure.of("cannot write to " + directory, cause);
        }
    }

    /** Sets who may read all that the history holds, which later files then follow. */
    public void share(Sharing sharing) {
        sharing.applyTo(files.directory());
        output = AtomicFiles.following(files);
    }

    @Override
    public void close() {
        org.apache.commons.io.IOUtils.closeQuietly(lock);
    }

    Manifest manifest() {
        return manifest;
    }

    /** Adds finished runs. What is {@code imported} is owed until they are all stored, and only then is anything covered. Each run changes one file, so a crash cannot count it twice. */
    void add(
            List<Run> runs,
            List<CoveredWindow> imported,
            List<CoveredWindow> covered,
            boolean live,
            Set<String> liveClusters) {
        Set<String> stored = files.days();
        Map<String, IntArrayList> byDay = new TreeMap<>();
        Map<String, Map<JobId, List<Job>>> neighbours = new LinkedHashMap<>();
        for (int index = 0; index < runs.size(); index++) {
            Run run = runs.get(index);
            if (run.id().form() == JobId.Form.UNNAMED) {
                throw Failure.of(
                        "a run has no whole job id, so it could not be kept from counting twice; add JobID to the input, uncut. Nothing was stored");
            }
            byDay.computeIfAbsent(home(run, stored, neighbours), day -> new IntArrayList())
                    .add(index);
        }
        neighbours.clear();
        change(before -> before.owing(imported));
        Map<String, Manifest.FileIndex> written = byDay.entrySet().parallelStream()
                .collect(Collectors.toMap(Map.Entry::getKey, day -> {
                    List<Run> added = new MappedList<>(day.getValue(), runs::get);
                    return write(day.getKey(), stored.contains(day.getKey()) ? merged(day.getKey(), added) : added);
                }));
        recordFiles(written, liveClusters);
        change(before -> before.after(imported, covered, live));
    }

    /** The day of its end, unless an earlier reading with less exact times has put it next door. */
    private String home(Run run, Set<String> stored, Map<String, Map<JobId, List<Job>>> neighbours) {
        long end = run.placedAt();
        Stream<String> others = known(end)
                ? Stream.of(DayFiles.dayOf(end - DayFiles.DAY), DayFiles.dayOf(end + DayFiles.DAY), DayFiles.UNDATED)
                : stored.stream()
                        .filter(day -> !day.equals(DayFiles.UNDATED)
                                && mayHold(day, run.id().number()));
        return others.filter(stored::contains)
                .filter(day -> jobsOf(day, neighbours).getOrDefault(run.id(), List.of()).stream()
                        .anyMatch(job -> RollUp.oneRun(job, run.records().get(0))
                                || ZoneCorrection.shifted(job, run.records().get(0))))
                .findFirst()
                .orElseGet(() -> DayFiles.dayOf(end));
    }

    private boolean mayHold(String day, long number) {
        Manifest.FileIndex index = manifest.files().get(day);
        return index == null || (number >= index.firstJob() && number <= index.lastJob());
    }

    /** Runs come nearly in the order of their ends, so a few days are enough to remember. */
    private Map<JobId, List<Job>> jobsOf(String day, Map<String, Map<JobId, List<Job>>> remembered) {
        Map<JobId, List<Job>> known = remembered.remove(day);
        Map<JobId, List<Job>> jobs = known != null ? known : new TreeMap<>();
        if (known == null) {
            files.read(
                    day,
                    EnumSet.of(
                            Field.CLUSTER,
                            Field.USER,
                            Field.STATE,
                            Field.STARTED,
                            Field.SUBMIT,
                            Field.START,
                            Field.END,
                            Field.ELAPSED_SECONDS),
                    entries -> jobs.computeIfAbsent(entries.get(0).id(), id -> new ArrayList<>(1))
                            .add((Job) entries.get(0)));
        }
        remembered.put(day, jobs);
        if (remembered.size() > 5) {
            remembered.remove(remembered.keySet().iterator().next());
        }
        return jobs;
    }

    /** A day's stored runs and some more, each once. */
    private List<Run> merged(String day, List<Run> added) {
        RunTableBuilder builder = new RunTableBuilder();
        EntrySink.Batch batch = builder.newBatch();
        List<List<Entry>> stored = new ArrayList<>();
        files.read(day, Field.all(), stored::add);
        ZoneCorrection.aligned(stored, added.stream().map(Run::entries).toList(), manifest.asked())
                .forEach(batch::add);
        batch.commit();
        RunStore store = builder.build(settings);
        LongArrayList handles = new LongArrayList();
        IntStream.range(0, store.parts()).forEach(part -> store.scan(part, (run, handle) -> handles.add(handle)));
        return new RunList(store, handles);
    }

    /** Works the derived columns out again, by today's rules and settings. */
    public void rebuild() {
        recordFiles(
                files.days().parallelStream()
                        .collect(Collectors.toMap(day -> day, day -> write(day, merged(day, List.of())))),
                Set.of());
        change(UnaryOperator.identity());
    }

    private Manifest.FileIndex write(String day, List<Run> runs) {
        DaySummaries.DayBuilder summary = summaries.new DayBuilder();
        Manifest.FileIndex index = files.write(day, runs, summary::add, output);
        summary.write(day, output);
        return index;
    }

    /** Writes the summaries that another release, other settings or a crash has left stale. A damaged day is for readers to name. */
    public void summarise() {
        files.days().parallelStream().filter(day -> !summaries.fresh(day)).forEach(day -> {
            DaySummaries.DayBuilder summary = summaries.new DayBuilder();
            try {
                files.read(
                        day,
                        Field.all(),
                        entries -> RollUp.of(entries, settings, RollUp::tasksOf, 0)
                                .runs()
                                .forEach(summary::add));
            } catch (Failure damaged) {
                return;
            }
            summary.write(day, output);
        });
    }

    private void recordFiles(Map<String, Manifest.FileIndex> written, Set<String> liveClusters) {
        Map<String, Manifest.FileIndex> indexes = new TreeMap<>(manifest.files());
        indexes.putAll(written);
        manifest = manifest.withFiles(indexes, liveClusters);
    }

    void change(UnaryOperator<Manifest> change) {
        manifest = change.apply(manifest);
        manifest.write(files.directory(), output);
    }
}
