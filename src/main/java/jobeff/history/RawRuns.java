package jobeff.history;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import it.unimi.dsi.fastutil.io.FastByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jobeff.model.Amount;
import jobeff.model.Dialect;
import jobeff.model.Entry;
import jobeff.model.EntryBuilder;
import jobeff.model.Failure;
import jobeff.model.Field;
import jobeff.model.Job;
import jobeff.model.JobId;
import jobeff.model.Run;
import jobeff.model.Slots;
import jobeff.model.StoredValues;
import jobeff.source.text.TextCache;
import org.jspecify.annotations.Nullable;

/**
 * A run's records as bytes. Each value is tagged with its place in the file's list of field keys, so the bytes mean the same
 * whatever fields a later release has.
 */
final class RawRuns {
    private static final Field[] FIELDS = Field.values();
    private static final int JOB = 0;
    private static final int STEP = 1;
    private static final int FIRST_TAG = 2;

    private final @Nullable Field[] fields;
    private final Map<String, Dialect> dialects;
    private final TextCache texts = new TextCache();
    private byte[] bytes = new byte[0];
    private int at;

    /** A reader for one file, on one thread, that leaves out all but the wanted fields. */
    RawRuns(String keys, Set<Field> wanted, List<Dialect> dialects) {
        Map<String, Field> byKey = wanted.stream().collect(Collectors.toMap(Field::key, field -> field));
        this.fields = Stream.of(keys.split(",", -1)).map(byKey::get).toArray(Field[]::new);
        this.dialects = dialects.stream().collect(Collectors.toMap(Dialect::key, dialect -> dialect));
    }

    static String keys() {
        return Stream.of(FIELDS).map(Field::key).collect(Collectors.joining(","));
    }

    static byte[] of(Run run) {
        FastByteArrayOutputStream out = new FastByteArrayOutputStream(512);
        JobId id = run.id();
        put(id.dialect().key(), out);
        put(id.form().name(), out);
        put(requireNonNullElse(id.text(), ""), out);
        put(id.number(), out);
        put(id.index(), out);
        for (Entry entry : run.entries()) {
            put(entry instanceof Job ? JOB : STEP, out);
            putFields(entry, out);
        }
        return out.toByteArray();
    }

    /** By slot, since most are empty, and that is quickest to see there. */
    private static void putFields(Entry entry, FastByteArrayOutputStream out) {
        List<Field> amounts = entry.slots().amounts();
        for (int slot = 0; slot < amounts.size(); slot++) {
            if (Amount.known(entry.amountAt(slot))) {
                put(amounts.get(slot), StoredValues.of(entry, amounts.get(slot)), out);
            }
        }
        List<Field> texts = entry.slots().texts();
        for (int slot = 0; slot < texts.size(); slot++) {
            put(texts.get(slot), entry.textAt(slot), out);
        }
    }

    @SuppressWarnings("EnumOrdinal") // The file lists the keys in this order.
    private static void put(Field field, @Nullable Object value, FastByteArrayOutputStream out) {
        if (value instanceof String text) {
            put(FIRST_TAG + 2L * field.ordinal() + 1, out);
            put(text, out);
        } else if (value != null) {
            put(FIRST_TAG + 2L * field.ordinal(), out);
            put(value instanceof Long number ? number : 1, out);
        }
    }

    private static void put(String text, FastByteArrayOutputStream out) {
        byte[] encoded = text.getBytes(UTF_8);
        put(encoded.length, out);
        out.write(encoded, 0, encoded.length);
    }

    private static void put(long number, FastByteArrayOutputStream out) {
        long rest = number;
        for (; rest >>> 7 != 0; rest >>>= 7) {
            out.write((byte) (rest | 0x80));
        }
        out.write((byte) rest);
    }

    List<Entry> entries(ByteBuffer raw) {
        bytes = raw.array();
        at = raw.arrayOffset() + raw.position();
        int end = at + raw.remaining();
        Dialect dialect = dialects.get(text());
        if (dialect == null) {
            throw Failure.of("it holds jobs of a scheduler that this jobeff does not know; upgrade to read it");
        }
        JobId.Form form = JobId.Form.valueOf(text());
        String range = text();
        JobId id = new JobId(
                dialect, form, number(), number(), range.isEmpty() && form != JobId.Form.RANGE ? null : range);
        List<Entry> entries = new ArrayList<>(4);
        for (int tag = (int) number(); tag >= 0; ) {
            EntryBuilder entry = new EntryBuilder(tag == JOB ? Slots.JOB : Slots.STEP, id);
            tag = fill(entry, end);
            entries.add(entry.build());
        }
        return entries;
    }

    /** Returns the tag of the next entry, or -1. */
    private int fill(EntryBuilder entry, int end) {
        while (at < end) {
            int tag = (int) number();
            if (tag < FIRST_TAG) {
                return tag;
            }
            Field field = fields[(tag - FIRST_TAG) >> 1];
            if (field == null) {
                skip((tag & 1) != 0);
            } else if ((tag & 1) == 0) {
                entry.set(field, number());
            } else {
                StoredValues.restore(entry, field, text());
            }
        }
        return -1;
    }

    private String text() {
        int length = (int) number();
        at += length;
        return length == 0 ? "" : texts.of(bytes, at - length, at);
    }

    private long number() {
        long value = 0;
        for (int shift = 0; ; shift += 7) {
            byte part = bytes[at++];
            value |= (part & 0x7FL) << shift;
            if (part >= 0) {
                return value;
            }
        }
    }

    private void skip(boolean text) {
        long length = number();
        at += text ? (int) length : 0;
    }
}
