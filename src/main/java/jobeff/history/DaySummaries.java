package jobeff.history;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Amount.known;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.RecordComponent;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import jobeff.analysis.Subtotal;
import jobeff.analysis.Sum;
import jobeff.analysis.Totals;
import jobeff.model.Dialect;
import jobeff.model.EntryBuilder;
import jobeff.model.Field;
import jobeff.model.Job;
import jobeff.model.JobId;
import jobeff.model.JobState;
import jobeff.model.Note;
import jobeff.model.Notes;
import jobeff.model.Run;
import jobeff.model.Settings;
import jobeff.source.text.TextCache;
import org.jspecify.annotations.Nullable;

/** The subtotals of each day's runs. They are a cache: one that is stale, missing or damaged is simply not used. */
final class DaySummaries {
    static final String DIRECTORY = "summaries";

    private final DayFiles files;
    private final Settings settings;
    private final String stamp;

    /** The runs that make one subtotal. */
    private static final class AlikeRuns {
        private final Totals totals = new Totals();
        private final Run first;
        private long count;
        private long firstEnd = Long.MAX_VALUE;
        private long lastEnd = UNKNOWN;
        private Notes notes = Notes.NONE;

        AlikeRuns(Run first) {
            this.first = first;
        }

        void add(Run run) {
            totals.add(run);
            count++;
            firstEnd = Math.min(firstEnd, run.placedAt());
            lastEnd = Math.max(lastEnd, run.placedAt());
            notes = notes.withIf(run.has(Note.CPU_LOWER_BOUND), Note.CPU_LOWER_BOUND)
                    .withIf(run.has(Note.TASKS_LOWER_BOUND), Note.TASKS_LOWER_BOUND);
        }
    }

    DaySummaries(DayFiles files, Settings settings) {
        this.files = files;
        this.settings = settings;
        stamp = DaySummaries.class.getPackage().getImplementationVersion() + " "
                + spelled(List.of(
                                List.of(Sum.values()),
                                List.of(Note.values()),
                                List.of(JobState.values()),
                                files.dialects().stream().map(Dialect::key).toList(),
                                settings.general(),
                                settings.clusters(),
                                settings.schedulers()))
                        .hashCode();
    }

    /** Alike in every process, which neither the order of a set nor a function's name is. The functions are for mails. */
    private static String spelled(@Nullable Object value) {
        if (value instanceof Map<?, ?> map) {
            return map.entrySet().stream()
                    .map(entry -> entry.getKey() + "=" + spelled(entry.getValue()))
                    .sorted()
                    .toList()
                    .toString();
        }
        if (value instanceof Set<?> set) {
            return set.stream().map(DaySummaries::spelled).sorted().toList().toString();
        }
        if (value instanceof List<?> list) {
            return list.stream().map(DaySummaries::spelled).toList().toString();
        }
        if (value instanceof Record) {
            return Stream.of(value.getClass().getRecordComponents())
                    .map(part -> spelled(partOf(value, part)))
                    .toList()
                    .toString();
        }
        return value instanceof Function<?, ?> ? "" : String.valueOf(value);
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

    /** Whether it is of this release, these settings and the day's present file, and is whole. */
    boolean fresh(String day) {
        return body(day) != null;
    }

    private @Nullable ByteBuffer body(String day) {
        byte[] bytes;
        try {
            bytes = Files.readAllBytes(path(day));
        } catch (IOException absent) {
            return null;
        }
        byte[] expected = stamp(day);
        int end = bytes.length - Integer.BYTES;
        return end >= expected.length
                        && Arrays.equals(bytes, 0, expected.length, expected, 0, expected.length)
                        && ByteBuffer.wrap(bytes).getInt(end) == check(bytes, end)
                ? ByteBuffer.wrap(bytes, expected.length, end - expected.length)
                : null;
    }

    private static int check(byte[] bytes, int length) {
        CRC32 check = new CRC32();
        check.update(bytes, 0, length);
        return (int) check.getValue();
    }

    @Nullable
    List<Subtotal> read(String day) {
        ByteBuffer in = body(day);
        if (in == null) {
            return null;
        }
        TextCache texts = new TextCache();
        JobState[] states = JobState.values();
        List<Subtotal> subtotals = new ArrayList<>();
        while (in.hasRemaining()) {
            EntryBuilder shared =
                    Job.of(JobId.plain(files.dialects().get(in.get()), 0)).state(states[in.get()]);
            boolean started = in.get() != 0;
            for (Field label : Subtotal.LABELS) {
                int length = in.getInt();
                shared.set(
                        label,
                        length == 0
                                ? null
                                : texts.of(
                                        in.array(),
                                        in.arrayOffset() + in.position(),
                                        in.arrayOffset() + in.position() + length));
                in.position(in.position() + length);
            }
            Job job = shared.set(Field.STARTED, started)
                    .set(Field.END, in.getLong())
                    .job();
            Run example = Run.withNoUse(job, new Notes(in.getLong()), settings.of(job.cluster()));
            subtotals.add(new Subtotal(example, in.getInt(), in.getLong(), Totals.readFrom(in, example)));
        }
        return subtotals;
    }

    /** Takes a day's runs one at a time. */
    final class DayBuilder {
        private final Map<List<@Nullable Object>, AlikeRuns> groups = new LinkedHashMap<>();

        void add(Run run) {
            List<@Nullable Object> key = new ArrayList<>(
                    List.of(run.id().dialect(), run.state(), run.job().started(), known(run.placedAt())));
            Subtotal.LABELS.forEach(label -> key.add(run.text(label)));
            groups.computeIfAbsent(key, absent -> new AlikeRuns(run)).add(run);
        }

        /** Once the day's own file is in place. */
        @SuppressWarnings("EnumOrdinal") // The stamp has the states' order.
        void write(String day, AtomicFiles output) {
            output.replace(path(day), file -> {
                ByteArrayOutputStream bytes = new ByteArrayOutputStream();
                DataOutputStream out = new DataOutputStream(bytes);
                out.write(stamp(day));
                for (AlikeRuns runs : groups.values()) {
                    out.writeByte(files.dialects().indexOf(runs.first.id().dialect()));
                    out.writeByte(runs.first.state().ordinal());
                    out.writeBoolean(runs.first.job().started());
                    for (Field label : Subtotal.LABELS) {
                        byte[] text =
                                requireNonNullElse(runs.first.text(label), "").getBytes(UTF_8);
                        out.writeInt(text.length);
                        out.write(text);
                    }
                    out.writeLong(runs.firstEnd);
                    out.writeLong(runs.notes.bits());
                    out.writeInt((int) runs.count);
                    out.writeLong(runs.lastEnd);
                    runs.totals.writeTo(out);
                }
                out.writeInt(check(bytes.toByteArray(), bytes.size()));
                bytes.writeTo(file);
            });
        }
    }
}
