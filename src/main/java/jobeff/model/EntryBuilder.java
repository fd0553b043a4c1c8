package jobeff.model;

import static jobeff.model.Amount.UNKNOWN;

import org.jspecify.annotations.Nullable;

/** Builds one job or step, by the names of its fields. Whatever is not set is unknown. */
@SuppressWarnings("EnumOrdinal") // Stored data has names; the numbers never leave this process.
public final class EntryBuilder {
    private final Slots slots;
    private final long[] amounts;
    private final @Nullable String[] texts;
    private JobId id;

    EntryBuilder(Slots slots, JobId id, long[] amounts, @Nullable String[] texts) {
        this.slots = slots;
        this.id = id;
        this.amounts = amounts;
        this.texts = texts;
    }

    public EntryBuilder(Slots slots, JobId id) {
        this(slots, id, slots.newAmounts(), slots.newTexts());
    }

    public EntryBuilder id(JobId newId) {
        id = newId;
        return this;
    }

    /** Any negative amount is unknown. */
    public EntryBuilder set(Field field, long amount) {
        amounts[slots.of(field)] = Math.max(UNKNOWN, amount);
        return this;
    }

    public EntryBuilder set(Field field, boolean flag) {
        return set(field, flag ? 1 : UNKNOWN);
    }

    /** Empty text is absent. */
    public EntryBuilder set(Field field, @Nullable String text) {
        texts[slots.of(field)] = text == null || text.isEmpty() ? null : text;
        return this;
    }

    public EntryBuilder state(JobState state) {
        return set(Field.STATE, state == JobState.UNSTATED ? UNKNOWN : state.ordinal());
    }

    public EntryBuilder outcome(Outcome outcome) {
        return state(outcome.state()).set(Field.EXIT_CODE, outcome.exitCode()).set(Field.SIGNAL, outcome.signal());
    }

    public EntryBuilder times(Times times) {
        return set(Field.SUBMIT, times.submit())
                .set(Field.START, times.start())
                .set(Field.END, times.end())
                .set(Field.ELAPSED_SECONDS, times.elapsed())
                .set(Field.TIME_LIMIT_SECONDS, times.limit())
                .set(Field.TIME_UNLIMITED, times.limit() == Times.UNLIMITED);
    }

    public EntryBuilder requested(Resources asked) {
        return set(Field.REQUESTED_NODES, asked.nodes())
                .set(Field.REQUESTED_CPUS, asked.cpus())
                .set(Field.REQUESTED_GPUS, asked.gpus())
                .set(Field.REQUESTED_MEM_BYTES, asked.memoryBytes())
                .set(Field.REQUESTED_BILLING, asked.billing());
    }

    public EntryBuilder allocated(Resources given) {
        return set(Field.ALLOCATED_NODES, given.nodes())
                .set(Field.ALLOCATED_CPUS, given.cpus())
                .set(Field.ALLOCATED_GPUS, given.gpus())
                .set(Field.ALLOCATED_MEM_BYTES, given.memoryBytes())
                .set(Field.ALLOCATED_BILLING, given.billing());
    }

    public EntryBuilder notes(Notes notes) {
        return set(Field.NOTES, Amount.positive(notes.bits()));
    }

    public EntryBuilder measuredBy(MemorySource source) {
        return set(Field.MEASURED_BY, source.ordinal());
    }

    public EntryBuilder measured(@Nullable Measured use) {
        return use == null
                ? this
                : measuredBy(use.source())
                        .set(Field.MEASURED_CPU_MILLIS, use.cpuMillis())
                        .set(Field.MEASURED_MEM_BYTES, use.peakBytes())
                        .set(Field.MEASURED_NODE_MEM_BYTES, use.nodePeakBytes())
                        .set(Field.MEASURED_GPU_MILLIONTHS, use.gpuMillionths())
                        .set(Field.MEASURED_GPU_MEM_BYTES, use.gpuMemoryBytes())
                        .set(Field.MEASURED_GPU_CAPACITY_BYTES, use.gpuCapacityBytes());
    }

    public EntryBuilder usage(Step.Usage use) {
        return set(Field.CPU_MILLIS, use.cpuMillis())
                .set(Field.SAMPLED_CPU_MILLIS, use.sampledCpuMillis())
                .set(Field.MEM_BYTES, use.memoryBytes())
                .set(Field.LARGEST_TASK_BYTES, use.largestTaskBytes())
                .set(Field.SMALLEST_TASK_BYTES, use.smallestTaskBytes())
                .set(Field.GPU_PEAK_PERCENT, use.gpuPeakPercent())
                .set(Field.GPU_MEM_BYTES, use.gpuMemoryBytes());
    }

    /** The builder must not be used afterwards. */
    public Entry build() {
        return slots.entry(id, amounts, texts);
    }

    public Job job() {
        return (Job) build();
    }

    public Step step() {
        return (Step) build();
    }
}
