package jobeff.history;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataOutputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.RecordComponent;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntToLongFunction;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import jobeff.analysis.diagnosis.Certainty;
import jobeff.analysis.diagnosis.Ending;
import jobeff.analysis.diagnosis.Symptom;
import jobeff.analysis.table.BlockBuilder;
import jobeff.analysis.table.Figure;
import jobeff.analysis.table.Label;
import jobeff.analysis.table.RunBlock;
import jobeff.analysis.table.RunRow;
import jobeff.model.Failure;
import jobeff.model.Field;
import jobeff.model.JobState;
import jobeff.model.Note;
import jobeff.model.Run;
import jobeff.model.Settings;
import org.jspecify.annotations.Nullable;

/** Each day's runs as a {@link RunBlock}, row for row as in the day's file. They are a cache: one that is stale, missing or damaged is not used. */
final class DayColumns {
    static final String DIRECTORY = "columns";

    private final DayFiles files;
    private final Settings settings;
    private final String stamp;

    DayColumns(DayFiles files, Settings settings) {
        this.files = files;
        this.settings = settings;
        List<Object> codes = Stream.of(
                        Figure.values(),
                        Label.values(),
                        Note.values(),
                        JobState.values(),
                        Ending.values(),
                        Symptom.values(),
                        Certainty.values())
                .<Object>map(Arrays::toString)
                .toList();
        stamp = DayColumns.class.getPackage().getImplementationVersion() + " "
                + spelled(List.of(codes, settings.general(), settings.clusters(), settings.schedulers()))
                        .hashCode();
    }

    /** The settings as a text that is the same in every process, so with sets in order and without the functions, which only mails use. */
    private static String spelled(@Nullable Object value) {
        if (value instanceof Map<?, ?> map) {
            return map.entrySet().stream()
                    .filter(entry -> !(entry.getValue() instanceof Function))
                    .map(entry -> entry.getKey() + "=" + spelled(entry.getValue()))
                    .sorted()
                    .toList()
                    .toString();
        }
        if (value instanceof Set<?> set) {
            return set.stream().map(DayColumns::spelled).sorted().toList().toString();
        }
        if (value instanceof List<?> list) {
            return list.stream().map(DayColumns::spelled).toList().toString();
        }
        if (value instanceof Record) {
            return Stream.of(value.getClass().getRecordComponents())
                    .map(part -> spelled(partOf(value, part)))
                    .toList()
                    .toString();
        }
        return String.valueOf(value);
    }

    private static @Nullable Object partOf(Object settings, RecordComponent part) {
        try {
            return part.getAccessor().invoke(settings);
        } catch (ReflectiveOperationException notPublic) {
            throw new IllegalStateException(notPublic);
        }
    }

    private Path path(String day) {
        return files.directory().resolve(DIRECTORY).resolve(day);
    }

    private byte[] stamp(String day) {
        File runs = files.path(day).toFile();
        return (stamp + " " + runs.length() + " " + runs.lastModified() + "\n").getBytes(UTF_8);
    }

    /** Null unless it is of this release, these settings and the day's present file, and is whole. */
    @Nullable
    RunBlock read(String day, IntToLongFunction handles, LongFunction<Run> runs) {
        byte[] bytes;
        try (InputStream in = new FileInputStream(path(day).toFile())) {
            bytes = in.readAllBytes();
        } catch (IOException absent) {
            return null;
        }
        byte[] expected = stamp(day);
        int start = expected.length + Integer.BYTES;
        if (bytes.length < start
                || !Arrays.equals(bytes, 0, expected.length, expected, 0, expected.length)
                || ByteBuffer.wrap(bytes).getInt(expected.length) != check(bytes, start)) {
            return null;
        }
        return new RunBlock(ByteBuffer.wrap(bytes).position(start), files.dialects(), settings::of, handles, runs);
    }

    /** For a reader that needs none of the runs behind the rows. A row's handle is its place. */
    @Nullable
    RunBlock read(String day) {
        return read(day, row -> row, row -> {
            throw new UnsupportedOperationException();
        });
    }

    private static int check(byte[] bytes, int from) {
        CRC32 check = new CRC32();
        check.update(bytes, from, bytes.length - from);
        return (int) check.getValue();
    }

    static BlockBuilder builder() {
        return new BlockBuilder(
                List.of(Label.values()),
                EnumSet.complementOf(EnumSet.range(Figure.WEIGHTED_WASTE, Figure.FIXED_PARTS)));
    }

    /** Once the day's own file is in place. */
    void write(String day, BlockBuilder rows, AtomicFiles output) {
        byte[] block = rows.bytes();
        output.replace(path(day), out -> {
            out.write(stamp(day));
            new DataOutputStream(out).writeInt(check(block, 0));
            out.write(block);
        });
    }

    /** Writes those that another release, other settings or a crash has left stale. A damaged day is for readers to name. */
    void refresh(AtomicFiles output) {
        files.days().parallelStream().filter(day -> read(day) == null).forEach(day -> {
            BlockBuilder rows = builder();
            try {
                files.read(day, Field.all(), entries -> rows.add(RunRow.of(DayFiles.runOf(entries, settings))));
            } catch (Failure damaged) {
                return;
            }
            write(day, rows, output);
        });
        // Release 1.2.0 kept its cache there.
        org.apache.commons.io.FileUtils.deleteQuietly(
                files.directory().resolve("summaries").toFile());
    }
}
