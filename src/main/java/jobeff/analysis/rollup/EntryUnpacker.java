package jobeff.analysis.rollup;

import static java.util.Objects.requireNonNull;
import static jobeff.model.Amount.UNKNOWN;

import java.util.List;
import jobeff.model.Entry;
import jobeff.model.Extras;
import jobeff.model.Job;
import jobeff.model.JobId;
import jobeff.model.JobState;
import jobeff.model.Labels;
import jobeff.model.Measured;
import jobeff.model.MemorySource;
import jobeff.model.Notes;
import jobeff.model.Outcome;
import jobeff.model.Resources;
import jobeff.model.Scheduler;
import jobeff.model.Step;
import jobeff.model.Times;
import org.jspecify.annotations.Nullable;

/** Reads back one sequence of entries that {@link EntryPacker} wrote. */
final class EntryUnpacker {
    private static final JobId.Form[] FORMS = JobId.Form.values();
    private static final JobState[] STATES = JobState.values();
    private static final Scheduler[] SCHEDULERS = Scheduler.values();
    private static final MemorySource[] SOURCES = MemorySource.values();

    private final byte[] bytes;
    private final String[] texts;
    private int at;
    private long lastStart;

    EntryUnpacker(EntryPacker.Page page, int offset) {
        bytes = page.bytes();
        texts = page.texts();
        at = offset;
    }

    void readInto(List<Entry> entries) {
        JobId id = new JobId(FORMS[(int) number()], number(), number(), text());
        String cluster = text();
        for (long kind = number(); kind != EntryPacker.END; kind = number()) {
            entries.add(kind == EntryPacker.JOB ? job(id) : step(id, cluster));
        }
    }

    private Job job(JobId id) {
        int flags = (int) number();
        return new Job(
                SCHEDULERS[flags >> 3],
                id,
                signed() + id.number(),
                amount(),
                labels(),
                outcome(),
                (flags & 4) != 0,
                times(),
                resources(),
                resources(),
                amount(),
                (flags & 2) == 0
                        ? null
                        : new Measured(SOURCES[(int) number()], amount(), size(), size(), amount(), size()),
                (flags & 1) == 0 ? null : extras(),
                new Notes(number()));
    }

    private Step step(JobId id, @Nullable String cluster) {
        return new Step(
                id,
                cluster,
                requireNonNull(text()),
                text(),
                outcome(),
                times(),
                amount(),
                amount(),
                amount(),
                new Step.Usage(amount(), amount(), size(), size(), size(), amount(), size()));
    }

    private Labels labels() {
        @Nullable String[] values = new String[Labels.count()];
        for (int index = 0; index < values.length; index++) {
            values[index] = text();
        }
        return Labels.of(values);
    }

    private Extras extras() {
        return new Extras(
                amount(),
                amount(),
                size(),
                size(),
                size(),
                size(),
                size(),
                amount(),
                text(),
                text(),
                text(),
                number() != 0,
                number() != 0);
    }

    private Outcome outcome() {
        return new Outcome(STATES[(int) number()], amount(), amount());
    }

    private Times times() {
        long start = lastStart + signed();
        lastStart = start;
        long submit = start - signed();
        long elapsed = amount();
        return new Times(submit, start, signed() + start + elapsed, elapsed, amount());
    }

    private Resources resources() {
        return new Resources(amount(), amount(), amount(), size(), amount());
    }

    private @Nullable String text() {
        int number = (int) number();
        return number == 0 ? null : texts[number - 1];
    }

    private long size() {
        long packed = number();
        return packed == 0 ? UNKNOWN : ((packed >>> 2) - 1) << (10 * (packed & 3));
    }

    private long amount() {
        return number() + Times.UNLIMITED;
    }

    private long signed() {
        long packed = number();
        return packed >>> 1 ^ -(packed & 1);
    }

    private long number() {
        byte first = bytes[at++];
        return first >= 0 ? first : longNumber(first);
    }

    private long longNumber(byte first) {
        long value = first & 0x7F;
        int next = at;
        for (int shift = 7; ; shift += 7) {
            byte part = bytes[next++];
            value |= (part & 0x7FL) << shift;
            if (part >= 0) {
                at = next;
                return value;
            }
        }
    }
}
