package jobeff.model;

import static jobeff.model.Amount.known;

import org.jspecify.annotations.Nullable;

/** One attempt at a job, or one segment of a resized one, before its steps are rolled into it. */
public final class Job extends Entry {
    private static final MemorySource[] SOURCES = MemorySource.values();

    Job(JobId id, long[] amounts, @Nullable String[] texts) {
        super(Slots.JOB, id, amounts, texts);
    }

    public static EntryBuilder of(JobId id) {
        return new EntryBuilder(Slots.JOB, id);
    }

    public long rawId() {
        return amount(Field.JOB_ID_RAW);
    }

    public boolean started() {
        return flag(Field.STARTED);
    }

    /** The scheduler's own total over the steps. */
    public long cpuMillis() {
        return amount(Field.CPU_MILLIS);
    }

    public Resources requested() {
        return new Resources(
                amount(Field.REQUESTED_NODES),
                amount(Field.REQUESTED_CPUS),
                amount(Field.REQUESTED_GPUS),
                amount(Field.REQUESTED_MEM_BYTES),
                amount(Field.REQUESTED_BILLING));
    }

    public Resources allocated() {
        return new Resources(
                amount(Field.ALLOCATED_NODES),
                amount(Field.ALLOCATED_CPUS),
                amount(Field.ALLOCATED_GPUS),
                amount(Field.ALLOCATED_MEM_BYTES),
                amount(Field.ALLOCATED_BILLING));
    }

    public @Nullable Measured measured() {
        long source = amount(Field.MEASURED_BY);
        return !known(source)
                ? null
                : new Measured(
                        SOURCES[(int) source],
                        amount(Field.MEASURED_CPU_MILLIS),
                        amount(Field.MEASURED_MEM_BYTES),
                        amount(Field.MEASURED_NODE_MEM_BYTES),
                        amount(Field.MEASURED_GPU_MILLIONTHS),
                        amount(Field.MEASURED_GPU_MEM_BYTES),
                        amount(Field.MEASURED_GPU_CAPACITY_BYTES));
    }

    public Notes notes() {
        return flag(Field.NOTES) ? new Notes(amount(Field.NOTES)) : Notes.NONE;
    }
}
