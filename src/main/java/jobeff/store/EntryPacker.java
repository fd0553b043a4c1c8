package jobeff.store;

import static jobeff.model.Amount.known;

import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import jobeff.model.Dialect;
import jobeff.model.Entry;
import jobeff.model.Field;
import jobeff.model.Job;
import jobeff.model.JobId;
import org.jspecify.annotations.Nullable;

/**
 * Packs entries into bytes; {@link EntryUnpacker} is its mirror. An entry is a mask of the fields that differ from
 * their {@link Prediction}, and then those values. A job with two steps takes about 90 bytes.
 */
@SuppressWarnings("EnumOrdinal") // The packing never leaves this process.
final class EntryPacker {
    static final int END = 0;
    static final int JOB = 1;
    static final int STEP = 2;

    /** More than any one entry needs. */
    private static final int ENTRY_ROOM = 2048;

    private final Object2IntOpenHashMap<String> numbers = new Object2IntOpenHashMap<>(256);
    private final List<String> texts = new ArrayList<>();
    private final List<Dialect> dialects = new ArrayList<>();
    private byte[] bytes = new byte[32 * ENTRY_ROOM];
    private int size;
    private @Nullable Entry previous;

    /** Packed entries, and what they refer to by number. */
    @SuppressWarnings("ArrayRecordComponent")
    record PackedPage(byte[] bytes, String[] texts, List<Dialect> dialects) {}

    int size() {
        return size;
    }

    /** Starts a sequence of entries that share an id. */
    void open(JobId id) {
        makeRoom();
        previous = null;
        if (!dialects.contains(id.dialect())) {
            dialects.add(id.dialect());
        }
        number(dialects.indexOf(id.dialect()) << 3 | id.form().ordinal());
        number(id.number());
        number(id.index());
        text(id.text());
    }

    void close() {
        number(END);
    }

    PackedPage page() {
        return new PackedPage(Arrays.copyOf(bytes, size), texts.toArray(String[]::new), List.copyOf(dialects));
    }

    void add(Entry entry) {
        makeRoom();
        boolean job = entry instanceof Job;
        Prediction prediction = job ? Prediction.JOB : Prediction.STEP;
        int count = prediction.amounts();
        long differing = 0;
        for (int slot = 0; slot < count; slot++) {
            differing |= entry.amountAt(slot) == prediction.of(slot, entry, previous) ? 0 : 1L << slot;
        }
        number(differing << 2 | (job ? JOB : STEP));
        for (long rest = differing; rest != 0; rest &= rest - 1) {
            int slot = Long.numberOfTrailingZeros(rest);
            amount(prediction.type(slot), entry.amountAt(slot), prediction.of(slot, entry, previous));
        }
        long present = 0;
        for (int slot = 0; slot < prediction.texts(); slot++) {
            present |= entry.textAt(slot) == null ? 0 : 1L << slot;
        }
        number(present);
        for (long rest = present; rest != 0; rest &= rest - 1) {
            text(entry.textAt(Long.numberOfTrailingZeros(rest)));
        }
        previous = entry;
    }

    /** Times are near their prediction. Sizes are mostly whole KiB, MiB or GiB, and the low two bits say which. */
    private void amount(Field.Type type, long value, long predicted) {
        if (!known(value)) {
            number(0);
        } else if (type == Field.Type.TIME) {
            long gap = value - predicted;
            number((gap << 1) ^ (gap >> 63));
        } else if (type == Field.Type.BYTES) {
            int unit = Math.min(3, Long.numberOfTrailingZeros(value) / 10);
            number(value < 1L << 60 ? (((value >> (10 * unit)) + 1) << 2) | unit : 0);
        } else {
            number(value + 1);
        }
    }

    private void text(@Nullable String text) {
        int number = text == null ? 0 : numbers.getInt(text);
        if (text != null && number == 0) {
            texts.add(text);
            number = texts.size();
            numbers.put(text, number);
        }
        number(number);
    }

    private void number(long value) {
        byte[] target = bytes;
        int at = size;
        long rest = value;
        while ((rest & ~0x7FL) != 0) {
            target[at++] = (byte) (rest | 0x80);
            rest >>>= 7;
        }
        target[at] = (byte) rest;
        size = at + 1;
    }

    private void makeRoom() {
        if (size + ENTRY_ROOM > bytes.length) {
            bytes = Arrays.copyOf(bytes, bytes.length * 2);
        }
    }
}
