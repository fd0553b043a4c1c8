package jobeff.analysis.rules;

import java.util.Locale;
import java.util.function.Function;
import jobeff.model.Trigger;
import org.jspecify.annotations.Nullable;

/**
 * Every rule of {@code notify}, declared once: its measure and unit, the share and the amount from which it applies, the
 * part of a request that mends it, and its paragraph in a mail.
 */
public enum Rule {
    LOW_CPU_EFFICIENCY(
            RuleMeasures::lowCpuEfficiency,
            Unit.CORE_HOURS,
            70,
            500,
            Remedy.CPUS,
            "In {runs}, {percent} of the CPU time that was reserved went unused: {amount}. Fewer cores may do the same work in about the same time."),
    SERIAL(
            RuleMeasures::serial,
            Unit.CORE_HOURS,
            50,
            200,
            Remedy.CPUS,
            "In {runs}, the program kept one core busy and held several, so {amount} went unused. Ask for one core, or tell the program to use more threads."),
    IDLE_NODES(
            RuleMeasures::idleNodes,
            Unit.CORE_HOURS,
            40,
            200,
            Remedy.CHECK,
            "In {runs} on several nodes, work was recorded on one only; the others held {amount}. Ask for one node, or start the tasks with the scheduler's launcher."),
    UNUSED_MEMORY(
            RuleMeasures::unusedMemory,
            Unit.GIB_HOURS,
            80,
            5000,
            Remedy.MEMORY,
            "In {runs}, {percent} of the memory that was reserved went unused: {amount}."),
    IDLE_GPUS(
            RuleMeasures::idleGpus,
            Unit.GPU_HOURS,
            50,
            24,
            Remedy.CHECK,
            "In {runs}, no GPU use was recorded, for {amount}. Check that the program finds the GPUs, or ask for none."),
    LOW_GPU_EFFICIENCY(
            RuleMeasures::lowGpuEfficiency,
            Unit.GPU_HOURS,
            75,
            50,
            Remedy.CHECK,
            "In {runs}, the GPUs were idle {percent} of the time: {amount}. They often wait for data; larger batches or fewer GPUs may help."),
    MEMORY_PER_GPU(
            RuleMeasures::memoryPerGpu,
            Unit.GIB_HOURS,
            70,
            5000,
            Remedy.MEMORY,
            "In {runs}, much memory was held for each GPU, and {percent} of it went unused: {amount}. That can leave a node's other GPUs with none."),
    CORES_PER_GPU(
            RuleMeasures::coresPerGpu,
            Unit.CORE_HOURS,
            70,
            500,
            Remedy.CPUS,
            "In {runs}, many cores were held for each GPU, and {percent} of their time went unused: {amount}. That can leave a node's other GPUs with none."),
    TIME_LIMIT(
            RuleMeasures::unusedTime,
            Unit.LIMIT_CORE_HOURS,
            90,
            50_000,
            Remedy.TIME,
            "In {runs}, {percent} of the time limit was not needed. That costs nothing, but a job with a closer limit fits into more gaps and starts sooner."),
    REPEATED_FAILURES(
            RuleMeasures::failures,
            Unit.CORE_HOURS,
            50,
            100,
            Remedy.CHECK,
            "The same work failed in {runs}, which took {amount}. It may help to find the cause on one small run before submitting more."),
    TINY_JOBS(
            RuleMeasures::tinyJobs,
            Unit.RUNS,
            80,
            5000,
            Remedy.CHECK,
            "{amount} were over almost at once, so starting them cost about as much as their work. Putting many into each job would finish them sooner.");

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

    /** The part of a request that mends a rule. */
    public enum Remedy {
        CPUS,
        MEMORY,
        TIME,
        /** No change of request is safe, so the user has to look. */
        CHECK
    }

    @SuppressWarnings("ImmutableEnumChecker")
    private final Function<RuleMeasures, @Nullable Extent> measure;

    private final Unit unit;

    @SuppressWarnings("ImmutableEnumChecker")
    private final Trigger usual;

    private final Remedy remedy;
    private final String wording;

    Rule(
            Function<RuleMeasures, @Nullable Extent> measure,
            Unit unit,
            double percent,
            double amount,
            Remedy remedy,
            String wording) {
        this.measure = measure;
        this.unit = unit;
        this.usual = new Trigger(true, percent, amount, unit == Unit.GIB_HOURS ? 128 : 16);
        this.remedy = remedy;
        this.wording = wording;
    }

    public String key() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    @Nullable
    Extent measure(RuleMeasures run) {
        return measure.apply(run);
    }

    public Unit unit() {
        return unit;
    }

    public Trigger usual() {
        return usual;
    }

    public Remedy remedy() {
        return remedy;
    }

    public String wording() {
        return wording;
    }
}
