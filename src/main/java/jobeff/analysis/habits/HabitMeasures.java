package jobeff.analysis.habits;

import jobeff.model.Amount;
import jobeff.model.Habit;
import jobeff.model.JobState;
import jobeff.model.Note;
import jobeff.model.Run;
import jobeff.model.Threshold;
import org.jspecify.annotations.Nullable;

/** How far one run shows a habit. Null where its figures cannot tell, or its user had no choice. */
final class HabitMeasures {
    private static final Note[] CPU_DOUBTS = {
        Note.CPU_LOWER_BOUND, Note.CPU_OVER_ALLOCATION, Note.RESIZED, Note.TOO_SHORT
    };
    private static final Note[] MEMORY_DOUBTS = {
        Note.MEMORY_LOWER_BOUND,
        Note.MEMORY_UPPER_BOUND,
        Note.TASK_MEMORY_MISSING,
        Note.PEAK_AT_LIMIT,
        Note.TOO_SHORT,
        Note.RESIZED,
        Note.RESTARTED,
        Note.MEMORY_NOT_SCHEDULED,
        Note.ONE_NODE_USED
    };

    private final Run run;
    private final double hours;
    private final long gpus;

    /** What the scheduler added to the request does not count. */
    private final long cpus;

    private final @Nullable Double busy;

    HabitMeasures(Run run) {
        this.run = run;
        hours = run.job().elapsed() / 3600.0;
        gpus = run.job().allocated().gpus();
        long asked = run.job().requested().cpus();
        cpus = asked > 0
                ? Math.min(asked, run.job().allocated().cpus())
                : run.job().allocated().cpus();
        busy = hasAny(CPU_DOUBTS) ? null : run.effectiveCpus();
    }

    static boolean tells(Run run) {
        return run.counted()
                && run.job().elapsed() >= 0
                && !run.outOfMemory()
                && !run.has(Note.IMPOSSIBLE_VALUE)
                && !run.has(Note.HELD_FOR_MEMORY)
                && !run.has(Note.WORKFLOW_MANAGER);
    }

    private boolean hasAny(Note[] notes) {
        for (Note note : notes) {
            if (run.has(note)) {
                return true;
            }
        }
        return false;
    }

    @Nullable
    Extent of(Habit habit, Habit.Trigger trigger) {
        return switch (habit) {
            case LOW_CPU_EFFICIENCY ->
                run.wholeNode() ? null : idleCores(gpus <= 0 && !serial() && !run.has(Note.ONE_NODE_USED));
            case SERIAL -> run.wholeNode() ? null : idleCores(gpus <= 0 && serial());
            case CORES_PER_GPU -> run.wholeNode() ? null : idleCores(gpus > 0 && cpus > trigger.perGpu() * gpus);
            case IDLE_NODES ->
                busy == null
                        ? null
                        : held(
                                run.has(Note.ONE_NODE_USED)
                                        ? Math.min(
                                                Math.max(0, cpus - busy),
                                                cpus
                                                        * (1
                                                                - 1.0
                                                                        / run.job()
                                                                                .allocated()
                                                                                .nodes()))
                                        : 0,
                                (double) cpus);
            case UNUSED_MEMORY -> unusedMemory(gpus <= 0);
            case MEMORY_PER_GPU -> unusedMemory(gpus > 0 && run.request() > trigger.perGpu() * Amount.GIB * gpus);
            case IDLE_GPUS, LOW_GPU_EFFICIENCY -> idleGpus(habit == Habit.IDLE_GPUS);
            case TIME_LIMIT -> unusedTime();
            case REPEATED_FAILURES ->
                run.succeeded()
                        ? counted(false, 0)
                        : run.state() == JobState.FAILED && !run.outOfTime() && cpus > 0
                                ? counted(true, cpus * hours)
                                : null;
            case TINY_JOBS ->
                run.succeeded()
                        ? counted(run.job().elapsed() < run.site().threshold(Threshold.SHORT_RUN_SECONDS), 1)
                        : null;
        };
    }

    private boolean serial() {
        return busy != null
                && busy >= 0.5
                && busy <= 1.05
                && cpus > 1
                && run.job().allocated().nodes() <= 1;
    }

    private Extent held(double idle, double all) {
        return new Extent(idle * hours, all * hours, idle * hours, idle > 0 ? 1 : 0, hours);
    }

    private Extent counted(boolean shows, double amount) {
        return new Extent(shows ? 1 : 0, 1, shows ? amount : 0, shows ? 1 : 0, hours);
    }

    private @Nullable Extent idleCores(boolean applies) {
        return busy == null ? null : held(applies ? Math.max(0, cpus - busy) : 0, (double) cpus);
    }

    /** A run that ended early says little of what it would have needed. */
    private @Nullable Extent unusedMemory(boolean applies) {
        Long peak = run.used().peakBytes();
        double asked = (double) Math.min(run.request(), run.job().allocated().memoryBytes());
        return peak == null || asked <= 0 || !run.succeeded() || run.wholeNode() || hasAny(MEMORY_DOUBTS)
                ? null
                : held(applies ? Math.max(0, asked - peak) / Amount.GIB : 0, asked / Amount.GIB);
    }

    private @Nullable Extent idleGpus(boolean wholly) {
        Double idle = Amount.ratio(run.gpuWaste(), run.held().gpuSeconds());
        if (gpus <= 0) {
            return gpus == 0 ? held(0, 0) : null;
        }
        return idle == null || run.has(Note.TOO_SHORT)
                ? null
                : held((idle >= 1) == wholly ? idle * gpus : 0, (double) gpus);
    }

    /** A year stands for no limit. */
    private @Nullable Extent unusedTime() {
        double limit = run.job().times().limit() / 3600.0;
        boolean endless = limit >= 365 * 24;
        return limit <= 0 || endless || run.has(Note.TOO_SHORT) || cpus <= 0 || run.state() != JobState.COMPLETED
                ? null
                : new Extent(
                        Math.max(0, limit - hours) * cpus, limit * cpus, Math.max(0, limit - hours) * cpus, 1, hours);
    }
}
