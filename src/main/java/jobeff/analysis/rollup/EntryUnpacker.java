package jobeff.analysis.rollup;

import static java.util.Objects.requireNonNull;
import static jobeff.analysis.rollup.EntryPacker.AS_REQUESTED;
import static jobeff.analysis.rollup.EntryPacker.BATCH;
import static jobeff.analysis.rollup.EntryPacker.END;
import static jobeff.analysis.rollup.EntryPacker.EXTERN;
import static jobeff.analysis.rollup.EntryPacker.EXTRAS;
import static jobeff.analysis.rollup.EntryPacker.GPU_OR_SMALLEST;
import static jobeff.analysis.rollup.EntryPacker.JOB;
import static jobeff.analysis.rollup.EntryPacker.MEASURED;
import static jobeff.analysis.rollup.EntryPacker.NAMED;
import static jobeff.analysis.rollup.EntryPacker.NO_TIMES;
import static jobeff.analysis.rollup.EntryPacker.OWN_ID;
import static jobeff.analysis.rollup.EntryPacker.SAME_SPAN;
import static jobeff.analysis.rollup.EntryPacker.SCHEDULER_SHIFT;
import static jobeff.analysis.rollup.EntryPacker.STARTED;
import static jobeff.analysis.rollup.EntryPacker.SUCCEEDED;
import static jobeff.analysis.rollup.EntryPacker.SUCCESS;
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
    private Times last = NO_TIMES;

    EntryUnpacker(EntryPacker.PackedPage page, int offset) {
        bytes = page.bytes();
        texts = page.texts();
        at = offset;
    }

    void readInto(List<Entry> entries) {
        JobId id = new JobId(FORMS[(int) number()], number(), number(), text());
        String cluster = text();
        for (int flags = (int) number(); flags != END; flags = (int) number()) {
            Outcome outcome =
                    (flags & SUCCESS) != 0 ? SUCCEEDED : new Outcome(STATES[(int) number()], amount(), amount());
            entries.add((flags & JOB) != 0 ? job(id, flags, outcome) : step(id, cluster, flags, outcome));
        }
    }

    private Job job(JobId id, int flags, Outcome outcome) {
        long rawId = (flags & OWN_ID) != 0 ? id.number() : signed() + id.number();
        long attempt = (flags & OWN_ID) != 0 ? UNKNOWN : amount();
        Labels labels = labels();
        Times times = times();
        Resources requested = resources();
        return new Job(
                SCHEDULERS[flags >> SCHEDULER_SHIFT],
                id,
                rawId,
                attempt,
                labels,
                outcome,
                (flags & STARTED) != 0,
                times,
                requested,
                (flags & AS_REQUESTED) != 0 ? requested : resources(),
                amount(),
                (flags & MEASURED) == 0
                        ? null
                        : new Measured(SOURCES[(int) number()], amount(), size(), size(), amount(), size()),
                (flags & EXTRAS) == 0 ? null : extras(),
                new Notes(number()));
    }

    private Step step(JobId id, @Nullable String cluster, int flags, Outcome outcome) {
        boolean more = (flags & GPU_OR_SMALLEST) != 0;
        return new Step(
                id,
                cluster,
                (flags & BATCH) != 0 ? Step.BATCH : (flags & EXTERN) != 0 ? Step.EXTERN : requireNonNull(text()),
                (flags & NAMED) != 0 ? text() : null,
                outcome,
                (flags & SAME_SPAN) != 0
                        ? new Times(UNKNOWN, last.start(), last.end(), last.elapsed(), UNKNOWN)
                        : times(),
                amount(),
                amount(),
                amount(),
                new Step.Usage(
                        amount(),
                        amount(),
                        size(),
                        size(),
                        more ? size() : UNKNOWN,
                        more ? amount() : UNKNOWN,
                        more ? size() : UNKNOWN));
    }

    private Labels labels() {
        @Nullable String[] values = new String[Labels.count()];
        for (int rest = (int) number(); rest != 0; rest &= rest - 1) {
            values[Integer.numberOfTrailingZeros(rest)] = text();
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

    private Times times() {
        long start = last.start() + signed();
        long submit = start - signed();
        long elapsed = amount();
        last = new Times(submit, start, signed() + start + elapsed, elapsed, amount());
        return last;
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
