package jobeff.history;

import static jobeff.model.Amount.known;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jobeff.analysis.rollup.RollUp;
import jobeff.column.RunColumns;
import jobeff.model.Amount;
import jobeff.model.Dialect;
import jobeff.model.Entry;
import jobeff.model.Failure;
import jobeff.model.Field;
import jobeff.model.Run;
import jobeff.model.Settings;
import jobeff.parquet.ParquetTable;
import jobeff.parquet.StoredBytes;

/** The files under {@code runs}: one for each day, in UTC, on which runs ended, and one for those with no times. */
record DayFiles(Path directory, List<Dialect> dialects) {
    static final String UNDATED = "undated";
    static final String RUNS = "runs";
    static final long DAY = 86_400;

    private static final String RAW = "raw";
    private static final String FORMAT_KEY = "jobeff.format";
    private static final String FIELDS_KEY = "jobeff.fields";
    private static final String CHECK_KEY = "jobeff.check";
    private static final String SUFFIX = ".parquet";

    static String dayOf(long epochSecond) {
        return known(epochSecond) ? LocalDate.ofEpochDay(epochSecond / DAY).toString() : UNDATED;
    }

    static long startOf(String day) {
        return LocalDate.parse(day).toEpochDay() * DAY;
    }

    Path path(String day) {
        return directory
                .resolve(RUNS)
                .resolve(day.equals(UNDATED) ? day : day.substring(0, 4))
                .resolve(day + SUFFIX);
    }

    /** The days that have a file. */
    SortedSet<String> days() {
        Path runs = directory.resolve(RUNS);
        try (Stream<Path> files =
                Files.exists(runs) ? Files.walk(runs, 2, FileVisitOption.FOLLOW_LINKS) : Stream.empty()) {
            return files.map(file -> String.valueOf(file.getFileName()))
                    .filter(name -> name.matches("(\\d{4}-\\d\\d-\\d\\d|" + UNDATED + ")\\.parquet"))
                    .map(name -> name.substring(0, name.length() - SUFFIX.length()))
                    .collect(Collectors.toCollection(TreeSet::new));
        } catch (IOException | UncheckedIOException cause) {
            throw Failure.of("cannot list " + runs + ": " + cause.getMessage());
        }
    }

    /** Gives the entries of each run in turn. A damaged file fails before the first. */
    void read(String day, Set<Field> fields, Consumer<List<Entry>> runs) {
        open(day).read(fields, row -> true, runs);
    }

    /** The entries of a row are those of one run. */
    static Run runOf(List<Entry> entries, Settings settings) {
        return RollUp.of(entries, settings, RollUp::tasksOf, 0).runs().get(0);
    }

    DayFile open(String day) {
        return open(day, false);
    }

    /** With {@code checkAll}, damage to the columns that only other programs read is a failure too. */
    DayFile open(String day, boolean checkAll) {
        StoredBytes stored;
        try {
            stored = StoredBytes.read(path(day), RAW, checkAll);
        } catch (IOException cause) {
            throw Failure.of("cannot read " + path(day), cause);
        }
        Manifest.requireKnown(
                path(day),
                org.apache.commons.lang3.math.NumberUtils.toLong(
                        stored.metadata().get(FORMAT_KEY)));
        String keys = stored.metadata().getOrDefault(FIELDS_KEY, "");
        if (!stored.metadata().getOrDefault(CHECK_KEY, "").equals(check(keys))) {
            throw Failure.of("cannot read " + path(day) + ": its list of fields is damaged");
        }
        return new DayFile(stored, keys, dialects);
    }

    /** A day's file, with the keys of the fields that its release knew. */
    record DayFile(StoredBytes stored, String keys, List<Dialect> dialects) {
        boolean records(Field field) {
            return List.of(keys.split(",", -1)).contains(field.key());
        }

        void read(Set<Field> fields, IntPredicate rows, Consumer<List<Entry>> runs) {
            RawRuns raw = new RawRuns(keys, fields, dialects);

            for (int row = 0; row < stored.values().size(); row++) {
                if (rows.test(row)) {
                    runs.accept(raw.entries(stored.values().get(row)));
                }
            }
        }
    }

    /** Pages have checksums, and the footer, which gives them their meaning, has none. */
    private static String check(String keys) {
        return Integer.toHexString(keys.hashCode());
    }

    /** {@code written} sees each run once. */
    Manifest.FileIndex write(String day, List<Run> runs, Consumer<Run> written, AtomicFiles output) {
        LongSummaryStatistics numbers = new LongSummaryStatistics();
        ParquetTable.BytesColumn<Run> raw = new ParquetTable.BytesColumn<>(RAW, run -> {
            numbers.accept(run.id().number());
            numbers.accept(Amount.or(run.job().rawId(), run.id().number()));
            written.accept(run);
            return RawRuns.of(run);
        });
        Map<String, String> metadata = Map.of(
                FORMAT_KEY,
                Integer.toString(Manifest.FORMAT),
                FIELDS_KEY,
                RawRuns.keys(),
                CHECK_KEY,
                check(RawRuns.keys()));
        output.replace(
                path(day), out -> new ParquetTable<>(RunColumns.CATALOGUE.all(), raw, metadata).write(runs, out));
        return new Manifest.FileIndex(path(day).toFile().length(), numbers.getMin(), numbers.getMax());
    }
}
