package jobeff.analysis.rollup;

import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Amount.known;

import java.util.ArrayList;
import java.util.List;
import jobeff.model.Entry;
import jobeff.model.Field;
import jobeff.model.Job;
import jobeff.model.Slots;
import jobeff.model.Step;
import jobeff.model.Times;

/** Takes the values that cannot be true out of a record, whichever field they are in, so that no figure rests on one. */
final class Plausibility {
    /** Threads that escape their cores can use several times their allocation, and that is real. */
    private static final int MOST_CPU_EXCESS = 10;

    /** Where nothing confines a job, it can use all of the largest machines. */
    private static final int MOST_CORES_ON_A_NODE = 1024;

    private static final int MOST_MEMORY_EXCESS = 1000;
    private static final long LONGEST_SECONDS = 20 * 365 * 86_400L;
    private static final long[] JOB_CEILINGS = ceilings(Slots.JOB);
    private static final long[] STEP_CEILINGS = ceilings(Slots.STEP);

    private Plausibility() {}

    /** Each is below the counters' own "no value" and the points at which they wrap around. */
    private static long[] ceilings(Slots slots) {
        long[] ceilings = new long[slots.amounts().size()];
        for (Field field : slots.amounts()) {
            ceilings[slots.of(field)] = switch (field.type()) {
                case COUNT -> 2_000_000_000L;
                case SECONDS -> LONGEST_SECONDS;
                case MILLIS, JOULES -> 1L << 52;
                case TIME -> 4_000_000_000L;
                case BYTES -> 1L << 56;
                case CODE, FLAG, STATE, MEMORY_SOURCE, NOTES, TEXT -> Long.MAX_VALUE;
            };
        }
        return ceilings;
    }

    /** The record itself where nothing is wrong with it. */
    static Job of(Job job) {
        Job checked = (Job) withinCeilings(job, JOB_CEILINGS);
        return (Job) withinAllocation(
                withinAllocation(
                        withinAllocation(checked, Field.CPU_MILLIS, checked), Field.MEASURED_CPU_MILLIS, checked),
                Field.MEASURED_MEM_BYTES,
                checked);
    }

    /** The list itself where nothing is wrong with any of them. */
    static List<Step> of(List<Step> steps, Job job) {
        List<Step> all = steps;
        for (int index = 0; index < steps.size(); index++) {
            Step step = steps.get(index);
            Entry checked = withinAllocation(
                    withinAllocation(withinCeilings(step, STEP_CEILINGS), Field.CPU_MILLIS, job),
                    Field.SAMPLED_CPU_MILLIS,
                    job);
            checked = withinAllocation(withinAllocation(checked, Field.MEM_BYTES, job), Field.LARGEST_TASK_BYTES, job);
            if (!same(checked, step)) {
                // A GPU that cannot report its memory reports 0 for its use.
                boolean gpuUnread = checked.amount(Field.GPU_MEM_BYTES) != step.amount(Field.GPU_MEM_BYTES);
                all = same(all, steps) ? new ArrayList<>(steps) : all;
                all.set(index, (Step) (gpuUnread ? without(checked, Field.GPU_PEAK_PERCENT) : checked));
            }
        }
        return all;
    }

    /** Whether a check gave back what it was given. */
    static boolean same(Object checked, Object given) {
        return checked == given;
    }

    private static Entry withinCeilings(Entry entry, long[] ceilings) {
        Entry checked = entry;
        for (int slot = 0; slot < ceilings.length; slot++) {
            long amount = entry.amountAt(slot);
            if (amount >= 0xFFFF_FFFEL
                    ? amount > ceilings[slot] || noValue(amount, entry, slot)
                    : amount > ceilings[slot]) {
                checked = without(checked, entry.slots().amounts().get(slot));
            }
        }
        if (checked.elapsed() == entry.elapsed()) {
            return checked;
        }
        Times times = checked.times();
        long span = known(times.start()) && known(times.end()) ? times.end() - times.start() : UNKNOWN;
        return checked.edit()
                .set(Field.ELAPSED_SECONDS, span > LONGEST_SECONDS ? UNKNOWN : span)
                .build();
    }

    /** A 32-bit "no value" or "infinite", in bytes, KiB or MiB. */
    private static boolean noValue(long amount, Entry entry, int slot) {
        long units = amount >> Math.min(20, Long.numberOfTrailingZeros(amount) / 10 * 10);
        return (units | 1) == 0xFFFF_FFFFL && entry.slots().amounts().get(slot).type() == Field.Type.BYTES;
    }

    private static Entry withinAllocation(Entry entry, Field use, Job job) {
        double most = use.type() == Field.Type.BYTES
                ? (double) MOST_MEMORY_EXCESS * job.amount(Field.ALLOCATED_MEM_BYTES)
                : known(job.elapsed()) ? 1000.0 * mostBusyCpus(job) * (job.elapsed() + 10) : 0;
        return most > 0 && entry.amount(use) > most ? without(entry, use) : entry;
    }

    private static Entry without(Entry entry, Field field) {
        return entry.edit().set(field, UNKNOWN).build();
    }

    private static long mostBusyCpus(Job job) {
        long confined = MOST_CPU_EXCESS * job.amount(Field.ALLOCATED_CPUS);
        return confined <= 0 || job.id().dialect().quirks().confinesCpus()
                ? confined
                : Math.max(confined, MOST_CORES_ON_A_NODE * Math.max(1, job.amount(Field.ALLOCATED_NODES)));
    }
}
