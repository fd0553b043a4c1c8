package jobeff.analysis.rollup;

import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Amount.known;

import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import jobeff.model.Extras;
import jobeff.model.Job;
import jobeff.model.JobId;
import jobeff.model.JobState;
import jobeff.model.Label;
import jobeff.model.Labels;
import jobeff.model.Measured;
import jobeff.model.Outcome;
import jobeff.model.Resources;
import jobeff.model.Step;
import jobeff.model.Times;
import org.jspecify.annotations.Nullable;

/**
 * Packs entries into bytes; {@link EntryUnpacker} is its mirror. An entry starts with flags, which
 * stand in for its usual values. A job with two steps takes about 70 bytes.
 */
@SuppressWarnings("EnumOrdinal") // The packing never leaves this process.
final class EntryPacker {
    static final int END = 0;
    static final int JOB = 1;
    static final int STEP = 2;
    static final int SUCCESS = 1 << 2;

    // Flags of a job.
    static final int STARTED = 1 << 3;
    static final int AS_REQUESTED = 1 << 4;
    static final int OWN_ID = 1 << 5;
    static final int MEASURED = 1 << 6;
    static final int EXTRAS = 1 << 7;
    static final int SCHEDULER_SHIFT = 8;

    // Flags of a step, in the same bits. One with the same span starts and ends with the entry before it.
    static final int SAME_SPAN = 1 << 3;
    static final int BATCH = 1 << 4;
    static final int EXTERN = 1 << 5;
    static final int NAMED = 1 << 6;
    static final int GPU_OR_SMALLEST = 1 << 7;

    static final Outcome SUCCEEDED = new Outcome(JobState.COMPLETED, 0, 0);
    static final Times NO_TIMES = new Times(UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN);
    /** More than any one entry needs. */
    private static final int ENTRY_ROOM = 1024;

    private static final Label[] LABELS = Label.values();

    private final Object2IntOpenHashMap<String> numbers = new Object2IntOpenHashMap<>(256);
    private final List<String> texts = new ArrayList<>();
    private byte[] bytes = new byte[64 * ENTRY_ROOM];
    private int size;
    private Times last = NO_TIMES;

    int size() {
        return size;
    }

    /** Starts a sequence of entries that share an id and a cluster. */
    void open(JobId id, @Nullable String cluster) {
        makeRoom();
        last = NO_TIMES;
        number(id.form().ordinal());
        number(id.number());
        number(id.index());
        text(id.text());
        text(cluster);
    }

    void close() {
        number(END);
    }

    PackedPage page() {
        return new PackedPage(Arrays.copyOf(bytes, size), texts.toArray(String[]::new));
    }

    /** Packed entries and the texts that they refer to. */
    @SuppressWarnings("ArrayRecordComponent")
    record PackedPage(byte[] bytes, String[] texts) {}

    void job(Job job) {
        makeRoom();
        Measured measured = job.measured();
        Extras extras = job.extras();
        boolean ownId = job.rawId() == job.id().number() && !known(job.attempt());
        boolean asRequested = job.allocated().sameAs(job.requested());
        outcome(
                JOB
                        | (job.started() ? STARTED : 0)
                        | (asRequested ? AS_REQUESTED : 0)
                        | (ownId ? OWN_ID : 0)
                        | (measured == null ? 0 : MEASURED)
                        | (extras == null ? 0 : EXTRAS)
                        | job.scheduler().ordinal() << SCHEDULER_SHIFT,
                job.outcome());
        if (!ownId) {
            signed(job.rawId() - job.id().number());
            amount(job.attempt());
        }
        labels(job.labels());
        times(job.times());
        resources(job.requested());
        if (!asRequested) {
            resources(job.allocated());
        }
        amount(job.cpuMillis());
        if (measured != null) {
            number(measured.source().ordinal());
            amount(measured.cpuMillis());
            size(measured.peakBytes());
            size(measured.nodePeakBytes());
            amount(measured.gpuMillionths());
            size(measured.gpuMemoryBytes());
        }
        if (extras != null) {
            extras(extras);
        }
        number(job.notes().bits());
    }

    void step(Step step) {
        makeRoom();
        Step.Usage usage = step.usage();
        Times times = step.times();
        int kind = step.step().equals(Step.BATCH) ? BATCH : step.extern() ? EXTERN : 0;
        boolean sameSpan = times.start() == last.start()
                && times.end() == last.end()
                && times.elapsed() == last.elapsed()
                && times.submit() == UNKNOWN
                && times.limit() == UNKNOWN;
        boolean more =
                known(usage.smallestTaskBytes()) || known(usage.gpuPeakPercent()) || known(usage.gpuMemoryBytes());
        outcome(
                STEP
                        | kind
                        | (sameSpan ? SAME_SPAN : 0)
                        | (step.name() == null ? 0 : NAMED)
                        | (more ? GPU_OR_SMALLEST : 0),
                step.outcome());
        if (kind == 0) {
            text(step.step());
        }
        if (step.name() != null) {
            text(step.name());
        }
        if (!sameSpan) {
            times(times);
        }
        amount(step.nodes());
        amount(step.cpus());
        amount(step.tasks());
        amount(usage.cpuMillis());
        amount(usage.sampledCpuMillis());
        size(usage.memoryBytes());
        size(usage.largestTaskBytes());
        if (more) {
            size(usage.smallestTaskBytes());
            amount(usage.gpuPeakPercent());
            size(usage.gpuMemoryBytes());
        }
    }

    private void labels(Labels labels) {
        int present = 0;
        for (Label label : LABELS) {
            present |= labels.get(label) == null ? 0 : 1 << label.ordinal();
        }
        number(present);
        for (int rest = present; rest != 0; rest &= rest - 1) {
            text(labels.get(LABELS[Integer.numberOfTrailingZeros(rest)]));
        }
    }

    private void extras(Extras extras) {
        amount(extras.starts());
        amount(extras.evictedSeconds());
        size(extras.diskRequestedBytes());
        size(extras.diskUsedBytes());
        size(extras.networkInBytes());
        size(extras.networkOutBytes());
        size(extras.inputBytes());
        amount(extras.snapshot());
        text(extras.holdReason());
        text(extras.site());
        text(extras.submitter());
        number(extras.remote() ? 1 : 0);
        number(extras.forwarded() ? 1 : 0);
    }

    /** Opens an entry. */
    private void outcome(int flags, Outcome outcome) {
        if (outcome.state() == JobState.COMPLETED && outcome.exitCode() == 0 && outcome.signal() == 0) {
            number(flags | SUCCESS);
        } else {
            number(flags);
            number(outcome.state().ordinal());
            amount(outcome.exitCode());
            amount(outcome.signal());
        }
    }

    private void times(Times times) {
        signed(times.start() - last.start());
        last = times;
        signed(times.start() - times.submit());
        amount(times.elapsed());
        signed(times.end() - times.start() - times.elapsed());
        amount(times.limit());
    }

    private void resources(Resources resources) {
        amount(resources.nodes());
        amount(resources.cpus());
        amount(resources.gpus());
        size(resources.memoryBytes());
        amount(resources.billing());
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

    /** Sizes are mostly whole KiB, MiB or GiB; the low two bits say which. */
    private void size(long size) {
        int unit = Math.min(3, Long.numberOfTrailingZeros(size) / 10);
        number(known(size) && size < (1L << 60) ? (((size >> (10 * unit)) + 1) << 2) | unit : 0);
    }

    private void amount(long amount) {
        number(amount - Times.UNLIMITED);
    }

    private void signed(long value) {
        number((value << 1) ^ (value >> 63));
    }

    private void number(long value) {
        if (value >>> 7 == 0) {
            bytes[size++] = (byte) value;
        } else {
            longNumber(value);
        }
    }

    private void longNumber(long value) {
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
