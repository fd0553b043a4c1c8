package jobeff.history;

import static java.util.Objects.requireNonNull;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import jobeff.analysis.MappedList;
import jobeff.analysis.table.BlockBuilder;
import jobeff.analysis.table.RunRow;
import jobeff.model.Dialect;
import jobeff.model.Failure;
import jobeff.model.JobId;
import jobeff.model.Run;
import jobeff.model.Settings;
import jobeff.source.CoveredWindow;

/** The one writer of a history. Its lock is the kernel's, which works over NFS and ends with the process. */
public final class HistoryWriter implements AutoCloseable {
    static final String LOCK = ".lock";

    private final DayFiles files;
    private final Settings settings;
    private final DayColumns columns;
    private final FileChannel lock;
    private AtomicFiles output;
    private Manifest manifest;

    public HistoryWriter(Path directory, List<Dialect> dialects, Settings settings) {
        this.files = new DayFiles(directory, dialects);
        this.settings = settings;
        columns = new DayColumns(files, settings);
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

    private static FileChannel openLock(Path directory, FileAccess access) {
        Path file = directory.resolve(LOCK);
        try {
            if (!Files.isDirectory(directory)) {
                Path parent = requireNonNull(directory.toAbsolutePath().getParent());
                if (!Files.isDirectory(parent)) {
                    Files.createDirectories(parent);
                }
                Files.createDirectories(directory, FileAccess.PRIVATE_DIRECTORY);
            }
            boolean isNew = Files.notExists(file);
            FileChannel channel = FileChannel.open(
                    file, Set.of(StandardOpenOption.CREATE, StandardOpenOption.WRITE), FileAccess.PRIVATE_FILE);
            if (isNew) {
                access.writableByOwner().giveTo(file);
            }
            return channel;
        } catch (IOException cause) {
            throw Failure.of("cannot write to " + directory, cause);
        }
    }

    /** The history as it is stored by now. */
    History stored() {
        return new History(files.directory(), files.dialects());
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

    Path directory() {
        return files.directory();
    }

    void replace(String name, AtomicFiles.Contents contents) {
        output.replace(directory().resolve(name), contents);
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
        StoredJobs stored = new StoredJobs(files, manifest);
        // Each reading of the list rolls a run up, and its end alone places most runs.
        long[] ends = runs.parallelStream().mapToLong(HistoryWriter::placedAt).toArray();
        Map<Integer, ZoneCorrection.Twin> twins = ZoneCorrection.twins(runs, ends, live, stored);
        Map<String, IntArrayList> byDay = new TreeMap<>();
        for (int index = 0; index < runs.size(); index++) {
            int place = index;
            ZoneCorrection.Twin twin = twins.get(index);
            byDay.computeIfAbsent(
                            twin != null ? twin.day() : stored.home(ends[index], () -> runs.get(place)),
                            day -> new IntArrayList())
                    .add(index);
        }
        List<CoveredWindow> vacated = ZoneCorrection.vacated(twins.values(), imported, stored);
        change(before -> before.vacating(vacated).owing(imported));
        Map<String, Manifest.FileIndex> written = byDay.entrySet().parallelStream()
                .collect(Collectors.toMap(Map.Entry::getKey, day -> {
                    if (!stored.has(day.getKey()) && !live) {
                        return write(day.getKey(), new MappedList<>(day.getValue(), runs::get));
                    }
                    DayMerge merge = new DayMerge(stored.has(day.getKey()) ? stored.whole(day.getKey()) : List.of());
                    for (int index : day.getValue()) {
                        merge.add(DayMerge.entriesOf(runs.get(index), live), twins.get(index));
                    }
                    return write(day.getKey(), merge.runs(settings));
                }));
        recordFiles(written, liveClusters);
        change(before -> before.after(imported, covered, live));
    }

    private static long placedAt(Run run) {
        if (run.id().form() == JobId.Form.UNNAMED) {
            throw Failure.of(
                    "a run has no whole job id, so it could not be kept from counting twice; add JobID to the input, uncut. Nothing was stored");
        }
        return run.placedAt();
    }

    /** Works the derived columns out again, by today's rules and settings. */
    public void rebuild() {
        StoredJobs stored = new StoredJobs(files, manifest);
        recordFiles(
                files.days().parallelStream()
                        .collect(Collectors.toMap(
                                day -> day, day -> write(day, new DayMerge(stored.whole(day)).runs(settings)))),
                Set.of());
        change(UnaryOperator.identity());
    }

    private Manifest.FileIndex write(String day, List<Run> runs) {
        BlockBuilder rows = DayColumns.builder();
        Manifest.FileIndex index = files.write(day, runs, run -> rows.add(RunRow.of(run)), output);
        columns.write(day, rows, output);
        return index;
    }

    public void refreshColumns() {
        columns.refresh(output);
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
