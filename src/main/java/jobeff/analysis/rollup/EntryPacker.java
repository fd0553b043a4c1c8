package jobeff.analysis.rollup;

import static jobeff.model.Amount.known;

import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import jobeff.model.Extras;
import jobeff.model.Job;
import jobeff.model.JobId;
import jobeff.model.Label;
import jobeff.model.Measured;
import jobeff.model.Outcome;
import jobeff.model.Resources;
import jobeff.model.Step;
import jobeff.model.Times;
import org.jspecify.annotations.Nullable;

/** Packs entries into bytes; {@link EntryUnpacker} is its mirror. A job with two steps takes about 100 bytes. */
@SuppressWarnings("EnumOrdinal") // The packing never leaves this process.
final class EntryPacker {
    static final int END = 0;
    static final int JOB = 1;
    static final int STEP = 2;
    /** More than any one entry needs. */
    private static final int ENTRY_ROOM = 1024;

    private static final Label[] LABELS = Label.values();

    private final Object2IntOpenHashMap<String> numbers = new Object2IntOpenHashMap<>(256);
    private final List<String> texts = new ArrayList<>();
    private byte[] bytes = new byte[64 * ENTRY_ROOM];
    private int size;
    private long lastStart;

    int size() {
        return size;
    }

    /** Starts a sequence of entries that share an id and a cluster. */
    void open(JobId id, @Nullable String cluster) {
        makeRoom();
        lastStart = 0;
        number(id.form().ordinal());
        number(id.number());
        number(id.index());
        text(id.text());
        text(cluster);
    }

    void close() {
        number(END);
    }

    Page page() {
        return new Page(Arrays.copyOf(bytes, size), texts.toArray(String[]::new));
    }

    /** Packed entries and the texts that they refer to. */
    @SuppressWarnings("ArrayRecordComponent")
    record Page(byte[] bytes, String[] texts) {}

    void job(Job job) {
        makeRoom();
        Measured measured = job.measured();
        Extras extras = job.extras();
        number(JOB);
        number(job.scheduler().ordinal() << 3
                | (job.started() ? 4 : 0)
                | (measured == null ? 0 : 2)
                | (extras == null ? 0 : 1));
        signed(job.rawId() - job.id().number());
        amount(job.attempt());
        for (Label label : LABELS) {
            text(job.labels().get(label));
        }
        outcome(job.outcome());
        times(job.times());
        resources(job.requested());
        resources(job.allocated());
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
        number(STEP);
        text(step.step());
        text(step.name());
        outcome(step.outcome());
        times(step.times());
        amount(step.nodes());
        amount(step.cpus());
        amount(step.tasks());
        Step.Usage usage = step.usage();
        amount(usage.cpuMillis());
        amount(usage.sampledCpuMillis());
        size(usage.memoryBytes());
        size(usage.largestTaskBytes());
        size(usage.smallestTaskBytes());
        amount(usage.gpuPeakPercent());
        size(usage.gpuMemoryBytes());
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

    private void outcome(Outcome outcome) {
        number(outcome.state().ordinal());
        amount(outcome.exitCode());
        amount(outcome.signal());
    }

    private void times(Times times) {
        signed(times.start() - lastStart);
        lastStart = times.start();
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
