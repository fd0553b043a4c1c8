package jobeff.model;

import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Amount.known;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One attempt at a job with its steps rolled up. Every figure that may be unknown is null then.
 *
 * @param records the job's records as they were read: one, or one for each segment of a resized job
 * @param step set only on a run that shows a single step
 * @param jobs 1, or the tasks that a waiting range stands for
 * @param position the order in which the job was read
 */
public record Run(
        Job job,
        List<Job> records,
        int attempt,
        @Nullable String step,
        List<Step> steps,
        long jobs,
        Held held,
        Used used,
        Notes notes,
        Site site,
        int position) {

    /** Each allocation times the time for which it was held. */
    public record Held(
            @Nullable Double coreSeconds,
            @Nullable Double nodeSeconds,
            @Nullable Double gpuSeconds,
            @Nullable Double memoryGibSeconds,
            @Nullable Double billingSeconds) {}

    /**
     * What the run used.
     *
     * @param nodePeakBytes enough memory for the fullest node
     * @param tasks the most tasks that any step had
     */
    public record Used(
            @Nullable Double cpuSeconds,
            @Nullable Long peakBytes,
            @Nullable MemorySource memorySource,
            long nodePeakBytes,
            long tasks,
            @Nullable Double gpuEfficiency,
            @Nullable Double gpuPeak,
            @Nullable Long gpuMemoryBytes) {}

    public JobId id() {
        return job.id();
    }

    public JobState state() {
        return job.state();
    }

    public @Nullable String text(Field field) {
        return job.text(field);
    }

    public long amount(Field field) {
        return job.amount(field);
    }

    public boolean has(Note note) {
        return notes.has(note);
    }

    /** Whether it started and ended, and so counts in totals. */
    public boolean counted() {
        return job.started() && state().finished() && step == null;
    }

    public boolean succeeded() {
        return site.succeeds(state());
    }

    /** Whether {@code jobeff record} measured it, or a part of it. */
    public boolean recorded() {
        return used.memorySource == MemorySource.RECORD
                || id().dialect().quirks().recordsUse()
                || has(Note.RECORD_PARTIAL);
    }

    /** Whether it ended so soon that starting it was much of its cost. */
    public boolean brief() {
        return job.started()
                && state().finished()
                && known(job.elapsed())
                && job.elapsed() < site.threshold(Threshold.SHORT_RUN_SECONDS);
    }

    public boolean outOfMemory() {
        return state() == JobState.OUT_OF_MEMORY || has(Note.STEP_OUT_OF_MEMORY);
    }

    public long end() {
        return state().finished() ? job.times().endOrReach() : UNKNOWN;
    }

    public @Nullable Long elapsedSeconds() {
        return Amount.orNull(job.elapsed());
    }

    public @Nullable Long waitSeconds() {
        Times times = job.times();
        return known(times.submit()) && known(times.start()) ? Amount.orNull(times.start() - times.submit()) : null;
    }

    /** Null for a failure that reports success, which has lost its code. */
    public @Nullable Long exitCode() {
        Outcome outcome = job.outcome();
        boolean lost = state() == JobState.FAILED && outcome.exitCode() == 0 && outcome.signal() <= 0;
        return lost || !state().finished() ? null : Amount.orNull(outcome.exitCode());
    }

    public @Nullable Double timeEfficiency() {
        return job.started()
                ? Amount.ratio(elapsedSeconds(), Amount.orNull(job.times().limit()))
                : null;
    }

    public @Nullable Double cpuEfficiency() {
        return Amount.ratio(used.cpuSeconds, held.coreSeconds);
    }

    public @Nullable Double effectiveCpus() {
        Double efficiency = cpuEfficiency();
        return efficiency != null
                ? Double.valueOf(efficiency * job.allocated().cpus())
                : known(job.allocated().cpus()) || (text(Field.WORKFLOW_ENGINE) == null && !recorded())
                        ? null
                        : Amount.ratio(used.cpuSeconds, elapsedSeconds());
    }

    public @Nullable Double memoryEfficiency() {
        return Amount.ratio(used.peakBytes, Amount.orNull(job.allocated().memoryBytes()));
    }

    public @Nullable Double cpuWaste() {
        return !counted() || used.cpuSeconds == null || held.coreSeconds == null
                ? null
                : Math.max(0, held.coreSeconds - used.cpuSeconds);
    }

    public @Nullable Double memoryWaste() {
        return wholeNode() && counted() ? Double.valueOf(0) : unusedMemory();
    }

    /** GiB-seconds allocated and never used, whether or not anyone else could have had them. A run killed for memory needed all. */
    public @Nullable Double unusedMemory() {
        long allocated = amount(Field.ALLOCATED_MEM_BYTES);
        if (!counted() || used.peakBytes == null || held.memoryGibSeconds == null || allocated <= 0) {
            return null;
        }
        return outOfMemory()
                ? 0
                : held.memoryGibSeconds * ((double) Math.max(0, allocated - used.peakBytes) / allocated);
    }

    public @Nullable Double gpuWaste() {
        Double seconds = held.gpuSeconds;
        if (!counted() || seconds == null) {
            return null;
        }
        if (used.gpuEfficiency != null) {
            return seconds * Math.max(0, 1 - used.gpuEfficiency);
        }
        return seconds == 0 || (used.gpuPeak != null && used.gpuPeak == 0 && !has(Note.TOO_SHORT)) ? seconds : null;
    }

    public @Nullable Double weightedWaste() {
        return site.weights().of(cpuWaste(), memoryWaste(), job.allocated().gpus() > 0 ? gpuWaste() : null);
    }

    public @Nullable Double lostCoreSeconds() {
        if (!counted() || held.coreSeconds == null || state() == JobState.UNSTATED) {
            return null;
        }
        return succeeded()
                ? (double) Math.max(0, amount(Field.EVICTED_SECONDS))
                        * job.allocated().cpus()
                : held.coreSeconds;
    }

    public @Nullable Long memoryNeededBytes() {
        long request = request();
        if (used.peakBytes == null) {
            return null;
        }
        if (outOfMemory()) {
            return Math.max(request, used.peakBytes);
        }
        long unit = Amount.or(site.granularityBytes(), Amount.GIB);
        long rounded = (used.peakBytes / unit + 1) * unit;
        return known(request) && used.peakBytes <= request ? Math.min(request, rounded) : rounded;
    }

    public @Nullable Double memoryOverallocation() {
        Double ratio = Amount.ratio(Amount.orNull(request()), memoryNeededBytes());
        return ratio == null ? null : Math.max(1, ratio);
    }

    /** The memory asked for or, where the request has no fixed size, the memory given. */
    public long request() {
        return Amount.or(amount(Field.REQUESTED_MEM_BYTES), amount(Field.ALLOCATED_MEM_BYTES));
    }

    public Site.@Nullable Partition partition() {
        return site.partition(text(Field.PARTITION));
    }

    public Prices prices() {
        return site.pricesOn(partition());
    }

    /** The nodes that it ran on; none where they are not known. */
    public List<String> hosts() {
        String list = text(Field.NODE_LIST);
        return list == null ? List.of() : id().dialect().hosts(list);
    }

    public boolean wholeNode() {
        Site.Partition partition = partition();
        return partition != null && partition.wholeNode();
    }

    /** A field's sum over the steps that did the work, or what the job's own record has for it. */
    public @Nullable Long ofSteps(Field field) {
        long recorded = switch (field) {
            case READ_BYTES -> amount(Field.MEASURED_READ_BYTES);
            case WRITTEN_BYTES -> amount(Field.MEASURED_WRITTEN_BYTES);
            default -> UNKNOWN;
        };
        if (known(recorded)) {
            return recorded;
        }
        long sum = UNKNOWN;
        for (Step one : steps) {
            sum = one.extern() && step == null ? sum : Amount.plus(sum, one.amount(field));
        }
        return sum > Amount.IMPOSSIBLE >> 3 ? null : Amount.orNull(sum);
    }

    /** Each step counts its nodes whole, so steps do not add up, and the job's own figure or the largest stands. */
    public @Nullable Long measuredJoules() {
        long joules = amount(Field.ENERGY_JOULES);
        for (Step one : steps) {
            joules = Math.max(
                    joules, one.amount(Field.ENERGY_JOULES) > 1L << 52 ? UNKNOWN : one.amount(Field.ENERGY_JOULES));
        }
        return Amount.orNull(joules);
    }

    /** Whether it ended, and gave no result. */
    public boolean failed() {
        return state().finished() && !succeeded() && state() != JobState.REQUEUED;
    }

    /** All that it was made from, as it is stored: with its attempt's number, and with what only hosts' names show. */
    public List<Entry> entries() {
        List<Entry> entries = new ArrayList<>();
        records.forEach(
                record -> entries.add(record.edit().set(Field.ATTEMPT, attempt).build()));
        Step script = Step.scriptOf(steps);
        steps.forEach(one -> entries.add(
                one.beside(script) ? one.edit().set(Field.BESIDE_SCRIPT, true).build() : one));
        return entries;
    }

    /** The moment that places a finished run in a window: its end or, if it never started and has none, its submission. */
    public long placedAt() {
        return Amount.or(end(), job.started() ? UNKNOWN : job.times().submit());
    }

    /** The GPU memory peak over what the GPUs have. */
    public @Nullable Double gpuMemoryEfficiency() {
        long share = amount(Field.MEASURED_GPU_MEM_MILLIONTHS);
        return known(share)
                ? Double.valueOf(share / 1e6)
                : Amount.ratio(used.gpuMemoryBytes, Amount.orNull(amount(Field.MEASURED_GPU_CAPACITY_BYTES)));
    }

    /** The CPUs that it held, less any that the scheduler added to the request. */
    public long chosenCpus() {
        long asked = askedCpus();
        long given = amount(Field.ALLOCATED_CPUS);
        return asked > 0 ? Math.min(asked, given) : given;
    }

    /** The CPUs that it asked for, with those that came with its GPUs. */
    public long askedCpus() {
        long recorded = amount(Field.REQUESTED_CPUS);
        long given = amount(Field.ALLOCATED_CPUS);
        return recorded < given && cpusComeWithGpus() ? given : recorded;
    }

    public boolean cpusComeWithGpus() {
        return cpusComeWithGpus(job(), site());
    }

    /** A partition that gives whole nodes explains the extra CPUs better. */
    public static boolean cpusComeWithGpus(Job job, Site site) {
        if (job.amount(Field.ALLOCATED_GPUS) <= 0) {
            return false;
        }
        Site.Partition partition = site.partition(job.text(Field.PARTITION));
        return (partition == null || !partition.wholeNode())
                && JobRequest.of(job).cpusComeWithGpus();
    }

    /** The share of the time for which its GPUs were busy or, where only their peak is known, the most that this can have been. */
    public @Nullable Double gpuUseAtMost() {
        if (used.gpuEfficiency != null) {
            return used.gpuEfficiency;
        }
        return counted() && !has(Note.TOO_SHORT) ? used.gpuPeak : null;
    }
}
