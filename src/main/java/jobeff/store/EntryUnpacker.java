package jobeff.store;

import static jobeff.model.Amount.UNKNOWN;

import java.util.List;
import jobeff.model.Entry;
import jobeff.model.Field;
import jobeff.model.JobId;
import org.jspecify.annotations.Nullable;

/** Reads back one sequence of entries that {@link EntryPacker} wrote. */
final class EntryUnpacker {
    private static final JobId.Form[] FORMS = JobId.Form.values();

    private final EntryPacker.PackedPage page;
    private final byte[] bytes;
    private int at;

    EntryUnpacker(EntryPacker.PackedPage page, int offset) {
        this.page = page;
        bytes = page.bytes();
        at = offset;
    }

    void readInto(List<Entry> entries) {
        int kind = (int) number();
        JobId id = new JobId(page.dialects().get(kind >> 3), FORMS[kind & 7], number(), number(), text());
        Entry previous = null;
        for (long head = number(); head != EntryPacker.END; head = number()) {
            previous =
                    entry(id, (head & EntryPacker.JOB) != 0 ? Prediction.JOB : Prediction.STEP, head >>> 2, previous);
            entries.add(previous);
        }
    }

    private Entry entry(JobId id, Prediction prediction, long differing, @Nullable Entry previous) {
        long[] amounts = new long[prediction.amounts()];
        @Nullable String[] texts = new String[prediction.texts()];
        // Nothing sees the entry until its arrays are full.
        Entry entry = prediction.slots().entry(id, amounts, texts);
        for (int slot = 0; slot < amounts.length; slot++) {
            long predicted = prediction.of(slot, entry, previous);
            amounts[slot] = (differing >>> slot & 1) == 0 ? predicted : amount(prediction.type(slot), predicted);
        }
        for (long rest = number(); rest != 0; rest &= rest - 1) {
            texts[Long.numberOfTrailingZeros(rest)] = text();
        }
        return entry;
    }

    private long amount(Field.Type type, long predicted) {
        long packed = number();
        if (packed == 0) {
            return UNKNOWN;
        } else if (type == Field.Type.TIME) {
            return predicted + (packed >>> 1 ^ -(packed & 1));
        }
        return type == Field.Type.BYTES ? ((packed >>> 2) - 1) << (10 * (packed & 3)) : packed - 1;
    }

    private @Nullable String text() {
        int number = (int) number();
        return number == 0 ? null : page.texts()[number - 1];
    }

    private long number() {
        long value = 0;
        int next = at;
        for (int shift = 0; ; shift += 7) {
            byte part = bytes[next++];
            value |= (part & 0x7FL) << shift;
            if (part >= 0) {
                at = next;
                return value;
            }
        }
    }
}
