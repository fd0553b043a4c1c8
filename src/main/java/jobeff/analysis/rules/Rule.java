package jobeff.analysis.rules;

import java.util.Locale;
import java.util.function.Function;
import jobeff.analysis.advice.Finding;
import jobeff.model.Resource;
import jobeff.model.Trigger;
import org.jspecify.annotations.Nullable;

/**
 * Every rule of {@code notify}, declared once: its measure and unit, the share and the amount from which it applies, the
 * part of a request that mends it, its paragraph in a mail, and what to check where no line is safe.
 */
public enum Rule {
    LOW_CPU_EFFICIENCY(
            RuleMeasures::lowCpuEfficiency,
            Unit.CORE_HOURS,
            70,
            500,
            Resource.CPUS,
            "In {runs}, {percent} of the CPU time that was reserved went unused: {amount}.",
            "Run it once on half as many CPUs and compare the time, or check that the program is told how many it has."),
    SERIAL(
            RuleMeasures::serial,
            Unit.CORE_HOURS,
            50,
            200,
            Resource.CPUS,
            "In {runs}, the program kept one core busy and held several, so {amount} went unused.",
            "Ask for one CPU, or tell the program to use more threads."),
    IDLE_NODES(
            RuleMeasures::idleNodes,
            Unit.CORE_HOURS,
            40,
            200,
            null,
            "In {runs} on several nodes, work was recorded on one only; the others held {amount}.",
            "Check that the script starts its tasks with the scheduler's launcher, such as srun or mpirun."),
    UNUSED_MEMORY(
            RuleMeasures::unusedMemory,
            Unit.GIB_HOURS,
            80,
            5000,
            Resource.MEMORY,
            "In {runs}, {percent} of the memory that was reserved went unused: {amount}.",
            "Compare the request with the largest peak of these jobs, and leave about a third above it."),
    IDLE_GPUS(
            RuleMeasures::idleGpus,
            Unit.GPU_HOURS,
            50,
            24,
            null,
            "In {runs}, no GPU use was recorded, or next to none, for {amount}.",
            "Run nvidia-smi in the job while it works, to see whether the program finds the GPUs. If it needs none, ask for none."),
    LOW_GPU_EFFICIENCY(
            RuleMeasures::lowGpuEfficiency,
            Unit.GPU_HOURS,
            75,
            50,
            null,
            "In {runs}, the GPUs were idle at least {percent} of the time: {amount}.",
            "Watch nvidia-smi in the job. GPUs that work in bursts are waiting for data, and larger batches, more loader processes or fewer GPUs may help."),
    MEMORY_PER_GPU(
            RuleMeasures::memoryPerGpu,
            Unit.GIB_HOURS,
            70,
            5000,
            Resource.MEMORY,
            "In {runs}, much memory was held for each GPU, and {percent} of it went unused: {amount}. That can leave a node's other GPUs with none.",
            "Compare the request with the largest peak of these jobs, and leave about a third above it."),
    CORES_PER_GPU(
            RuleMeasures::coresPerGpu,
            Unit.CORE_HOURS,
            70,
            500,
            Resource.CPUS,
            "In {runs}, many cores were held for each GPU, and {percent} of their time went unused: {amount}. That can leave a node's other GPUs with none.",
            "Run it once with half as many CPUs for each GPU, and compare the time."),
    TIME_LIMIT(
            RuleMeasures::unusedTime,
            Unit.LIMIT_CORE_HOURS,
            90,
            50_000,
            Resource.TIME,
            "In {runs}, {percent} of the time limit was not needed. That costs nothing, but a job with a closer limit fits into more gaps and starts sooner.",
            "Compare the limit with the longest of these jobs, and leave about half as much again."),
    REPEATED_FAILURES(
            RuleMeasures::failures,
            Unit.CORE_HOURS,
            50,
            100,
            null,
            "The same work failed in {runs}, which took {amount}.",
            "Find the cause on one small run before you submit more."),
    TIMEOUTS(
            RuleMeasures::timeouts,
            Unit.CORE_HOURS,
            50,
            500,
            null,
            "In {runs}, the job was stopped at its time limit. Unless it had saved its progress, {amount} gave no result.",
            "Let the program save its progress as it goes, so that the next job can carry on, or split the work into shorter jobs."),
    TINY_JOBS(
            RuleMeasures::tinyJobs,
            Unit.RUNS,
            80,
            5000,
            null,
            "{amount} were over almost at once, so starting them cost about as much as their work.",
            "Let each job loop over many inputs, so that it runs for ten minutes or more."),
    NO_WORK(
            RuleMeasures::noWork,
            Unit.CORE_HOURS,
            10,
            100,
            null,
            "In {runs}, the job held its CPUs and used next to no CPU time: {amount}.",
            "More time will not help. Read the end of the job's output for a prompt, a lock, a licence or a file that it waits for, and close sessions that you no longer use.");

    /** What a rule's amount counts. */
    public enum Unit {
        CORE_HOURS("core-hours"),
        GIB_HOURS("GiB-hours"),
        GPU_HOURS("GPU-hours"),
        /** Asked for and never held, so they cost nothing. */
        LIMIT_CORE_HOURS("core-hours"),
        RUNS("runs");

        private final String words;

        Unit(String words) {
            this.words = words;
        }

        public String words() {
            return words;
        }

        /** Its own among the rates for a core, a GiB and a GPU; not a number where it has none. */
        double rate(@Nullable Double core, @Nullable Double gib, @Nullable Double gpu) {
            Double rate = switch (this) {
                case CORE_HOURS -> core;
                case GIB_HOURS -> gib;
                case GPU_HOURS -> gpu;
                case LIMIT_CORE_HOURS, RUNS -> null;
            };
            return rate == null ? Double.NaN : rate;
        }
    }

    @SuppressWarnings("ImmutableEnumChecker")
    private final Function<RuleMeasures, @Nullable Extent> measure;

    private final Unit unit;

    @SuppressWarnings("ImmutableEnumChecker")
    private final Trigger usual;

    private final @Nullable Resource remedy;
    private final String wording;
    private final String check;

    Rule(
            Function<RuleMeasures, @Nullable Extent> measure,
            Unit unit,
            double percent,
            double amount,
            @Nullable Resource remedy,
            String wording,
            String check) {
        this.check = check;
        this.measure = measure;
        this.unit = unit;
        this.usual = new Trigger(true, percent, amount, unit == Unit.GIB_HOURS ? 128 : 16);
        this.remedy = remedy;
        this.wording = wording;
    }

    public String key() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** A run that did no work breaks that rule alone. */
    @Nullable
    Extent measure(RuleMeasures run) {
        return this != NO_WORK && run.didNoWork() ? null : measure.apply(run);
    }

    public Unit unit() {
        return unit;
    }

    public Trigger usual() {
        return usual;
    }

    /** How many of a workload's runs must show it. One failure or timeout is an accident that its owner knows of. */
    int fewestRuns() {
        return switch (this) {
            case REPEATED_FAILURES -> Finding.AGAIN_AND_AGAIN;
            case TIMEOUTS -> 2;
            default -> 0;
        };
    }

    /** The part of the request that is too large. Null where no cut mends the rule. */
    public @Nullable Resource remedy() {
        return remedy;
    }

    public String wording() {
        return wording;
    }

    public String check() {
        return check;
    }
}
