package jobeff.analysis.table;

import static jobeff.model.Amount.known;

import java.util.Set;
import jobeff.analysis.diagnosis.Diagnosis;
import jobeff.model.Field;
import jobeff.model.JobRequest;
import jobeff.model.Resource;
import jobeff.model.Run;
import jobeff.model.Times;
import org.jspecify.annotations.Nullable;

/** The numbers of a run that a {@link RunBlock} can hold. Each is taken from the roll-up, and is NaN where it is unknown. */
public enum Figure {
    // Only analyses of whole runs need those before JOB_NUMBER, and a history does not keep them.
    WEIGHTED_WASTE,
    POSITION,
    TASK_ATTEMPT,
    EXIT_CODE,
    BUSY_CPUS,
    REQUESTED_CPUS,
    OWN_REQUESTED_BYTES,
    NODE_PEAK_BYTES,
    DISK_BYTES,
    DISK_PEAK_BYTES,
    /** A bit for each part of the request that no line can change, in the order of {@link Resource}. */
    FIXED_PARTS,
    JOB_NUMBER,
    RAW_JOB_NUMBER,
    IN_ARRAY,
    STATE,
    STARTED,
    JOBS,
    NOTES,
    DIAGNOSIS,
    SUBMIT,
    START,
    /** For a run that has not ended, how far it has got. */
    END,
    PLACED_AT,
    ELAPSED,
    /** {@link Times#UNLIMITED} where there is none. */
    LIMIT,
    NODES,
    CPUS,
    GPUS,
    MEMORY_BYTES,
    REQUESTED_BYTES,
    CORE_SECONDS,
    NODE_SECONDS,
    GPU_SECONDS,
    GIB_SECONDS,
    BILLING_SECONDS,
    LOST_CORE_SECONDS,
    CPU_SECONDS,
    PEAK_BYTES,
    NEEDED_BYTES,
    GPU_EFFICIENCY,
    GPU_PEAK,
    CPU_WASTE,
    UNUSED_GIB_SECONDS,
    GPU_WASTE,
    BILL,
    WASTED_BILL;

    @SuppressWarnings("EnumOrdinal") // The stamp of a stored block has the order of the states.
    double of(Run run) {
        Run.Held held = run.held();
        return switch (this) {
            case WEIGHTED_WASTE -> number(run.weightedWaste());
            case POSITION -> run.position();
            case TASK_ATTEMPT -> number(run.amount(Field.TASK_ATTEMPT));
            case EXIT_CODE -> number(run.amount(Field.EXIT_CODE));
            case BUSY_CPUS -> number(run.effectiveCpus());
            case REQUESTED_CPUS -> number(run.askedCpus());
            case OWN_REQUESTED_BYTES -> number(run.amount(Field.REQUESTED_MEM_BYTES));
            case NODE_PEAK_BYTES -> number(run.used().nodePeakBytes());
            case DISK_BYTES -> number(run.amount(Field.DISK_REQUESTED_BYTES));
            case DISK_PEAK_BYTES -> number(run.amount(Field.DISK_USED_BYTES));
            case FIXED_PARTS -> bits(JobRequest.of(run.job()).fixedParts());
            case JOB_NUMBER -> (double) run.id().number();
            case RAW_JOB_NUMBER -> number(run.job().rawId());
            case IN_ARRAY -> run.id().inArray() ? 1 : 0;
            case STATE -> run.state().ordinal();
            case STARTED -> run.job().started() ? 1 : 0;
            case JOBS -> (double) run.jobs();
            case NOTES -> (double) run.notes().bits();
            case DIAGNOSIS -> (double) Diagnosis.of(run).packed();
            case SUBMIT -> number(run.amount(Field.SUBMIT));
            case START -> number(run.amount(Field.START));
            case END -> number(run.job().times().endOrReach());
            case PLACED_AT -> number(run.placedAt());
            case ELAPSED -> number(run.job().elapsed());
            case LIMIT ->
                run.job().flag(Field.TIME_UNLIMITED)
                        ? (double) Times.UNLIMITED
                        : number(run.amount(Field.TIME_LIMIT_SECONDS));
            case NODES -> number(run.amount(Field.ALLOCATED_NODES));
            case CPUS -> number(run.amount(Field.ALLOCATED_CPUS));
            case GPUS -> number(run.amount(Field.ALLOCATED_GPUS));
            case MEMORY_BYTES -> number(run.amount(Field.ALLOCATED_MEM_BYTES));
            case REQUESTED_BYTES -> number(run.request());
            case CORE_SECONDS -> number(held.coreSeconds());
            case NODE_SECONDS -> number(held.nodeSeconds());
            case GPU_SECONDS -> number(held.gpuSeconds());
            case GIB_SECONDS -> number(held.memoryGibSeconds());
            case BILLING_SECONDS -> number(held.billingSeconds());
            case LOST_CORE_SECONDS -> number(run.lostCoreSeconds());
            case CPU_SECONDS -> number(run.used().cpuSeconds());
            case PEAK_BYTES -> number(run.used().peakBytes());
            case NEEDED_BYTES -> number(run.memoryNeededBytes());
            case GPU_EFFICIENCY -> number(run.used().gpuEfficiency());
            case GPU_PEAK -> number(run.used().gpuPeak());
            case CPU_WASTE -> number(run.cpuWaste());
            case UNUSED_GIB_SECONDS -> number(run.unusedMemory());
            case GPU_WASTE -> run.amount(Field.ALLOCATED_GPUS) > 0 ? number(run.gpuWaste()) : Double.NaN;
            case BILL -> run.prices().given() ? number(run.prices().cost(held)) : Double.NaN;
            case WASTED_BILL -> number(run.prices().wasted(run));
        };
    }

    @SuppressWarnings("EnumOrdinal")
    private static int bits(Set<Resource> parts) {
        return parts.isEmpty()
                ? 0
                : parts.stream().mapToInt(part -> 1 << part.ordinal()).sum();
    }

    private static double number(long amount) {
        return known(amount) ? (double) amount : Double.NaN;
    }

    private static double number(@Nullable Number value) {
        return value == null ? Double.NaN : value.doubleValue();
    }
}
