package jobeff.analysis.rollup;

import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Amount.known;

import java.util.List;
import java.util.function.ToLongFunction;
import jobeff.model.Amount;
import jobeff.model.Job;
import jobeff.model.JobState;
import jobeff.model.Label;
import jobeff.model.Labels;
import jobeff.model.Measured;
import jobeff.model.MemorySource;
import jobeff.model.Note;
import jobeff.model.Notes;
import jobeff.model.Resources;
import jobeff.model.Run;
import jobeff.model.Site;
import jobeff.model.Step;
import jobeff.model.Threshold;
import org.jspecify.annotations.Nullable;

/** Turns the records of one attempt into a run. */
public final class RollUp {
    /** Elapsed time is in whole seconds and steps outlast their job a little, so a small excess means nothing. */
    private static final double SLACK = 1.02;

    private static final double AT_LIMIT = 0.97;

    private RollUp() {}

    static Run of(Attempt attempt, long jobs, Site site, int position) {
        boolean resized = attempt.segments().size() > 1;
        Segments whole = Segments.of(attempt);
        return run(
                whole.job(),
                attempt,
                null,
                jobs,
                whole.held(),
                whole.job().notes().withIf(resized, Note.RESIZED),
                site,
                position);
    }

    /** One step of a run, shown as a run of its own. Its memory is set against the whole job's. */
    public static Run ofStep(Run run, Step step) {
        Job parent = run.job();
        Labels labels = new Labels(
                label -> label == Label.NAME ? step.name() : label == Label.NODE_LIST ? null : run.label(label));
        Resources allocated = new Resources(
                step.nodes(),
                Amount.or(step.cpus(), parent.allocated().cpus()),
                parent.allocated().gpus(),
                parent.allocated().memoryBytes(),
                UNKNOWN);
        Job job = new Job(
                parent.scheduler(),
                parent.id(),
                parent.rawId(),
                UNKNOWN,
                labels,
                step.outcome(),
                true,
                step.times(),
                Resources.NONE,
                allocated,
                UNKNOWN,
                null,
                null,
                Notes.NONE);
        return run(
                job,
                new Attempt(run.attempt(), List.of(), List.of(step)),
                step.step(),
                1,
                Segments.of(job).held(),
                Notes.NONE,
                run.site(),
                run.position());
    }

    private static Run run(
            Job job,
            Attempt attempt,
            @Nullable String step,
            long jobs,
            Run.Held held,
            Notes given,
            Site site,
            int position) {
        List<Step> steps = attempt.steps();
        boolean finished = job.outcome().state().finished();
        if (!job.started()) {
            Run.Used nothing = new Run.Used(null, null, null, UNKNOWN, UNKNOWN, null, null, null);
            return new Run(
                    job, attempt.segments(), attempt.number(), step, steps, jobs, held, nothing, given, site, position);
        }
        StepFacts facts = new StepFacts(steps);
        boolean usable = finished ? !facts.workUnrecorded() : facts.sampledWhileRunning();
        List<Step> counted = usable ? steps : List.of();
        CpuTime cpu = CpuTime.of(job, counted, usable, site);
        MemoryPeak memory = MemoryPeak.of(job, counted);
        Run.Used used = used(job, counted, cpu, memory, facts.tasks());
        boolean killedForMemory = facts.outOfMemory() || job.outcome().state() == JobState.OUT_OF_MEMORY;
        boolean stepsMissing = facts.fallShortOf(job.cpuMillis());
        Notes notes = given.and(cpu.notes())
                .and(memory.notes())
                .and(doubts(job, held, used, killedForMemory, site))
                .withIf(!finished, Note.NOT_FINISHED)
                .withIf(facts.outOfMemory() && job.outcome().state() != JobState.OUT_OF_MEMORY, Note.STEP_OUT_OF_MEMORY)
                .withIf(
                        job.allocated().nodes() > 1
                                && job.measured() == null
                                && usable
                                && !stepsMissing
                                && facts.onOneNode(),
                        Note.ONE_NODE_USED)
                .withIf(
                        stepsMissing && known(memory.bytes()) && memory.source() != MemorySource.JOBSTATS,
                        Note.MEMORY_LOWER_BOUND);
        return new Run(job, attempt.segments(), attempt.number(), step, steps, jobs, held, used, notes, site, position);
    }

    private static Run.Used used(Job job, List<Step> steps, CpuTime cpu, MemoryPeak memory, long tasks) {
        Double seconds = known(cpu.millis()) ? cpu.millis() / 1000.0 : null;
        Long peak = Amount.orNull(memory.bytes());
        long gpus = job.allocated().gpus();
        Measured measured = job.measured();
        if (gpus == 0 || (gpus < 0 && measured == null)) {
            return new Run.Used(seconds, peak, memory.source(), memory.nodeBytes(), tasks, null, null, null);
        }
        long percent = job.notes().has(Note.GPU_SLICE)
                ? UNKNOWN
                : gpuPeak(steps, step -> step.usage().gpuPeakPercent());
        long gpuBytes = Amount.or(
                measured == null ? UNKNOWN : measured.gpuMemoryBytes(),
                gpuPeak(steps, step -> step.usage().gpuMemoryBytes()));
        return new Run.Used(
                seconds,
                peak,
                memory.source(),
                memory.nodeBytes(),
                tasks,
                measured != null && known(measured.gpuMillionths()) ? measured.gpuMillionths() / 1e6 : null,
                known(percent) && gpus > 0 ? Math.min(1, percent / 100.0 / gpus) : null,
                Amount.orNull(gpuBytes));
    }

    /** The extern step's zero says nothing about the job's own work. */
    private static long gpuPeak(List<Step> steps, ToLongFunction<Step> figure) {
        long peak = Overlap.largestSum(steps, figure);
        for (Step step : steps) {
            long value = figure.applyAsLong(step);
            peak = step.extern() && value == 0 ? peak : Math.max(peak, value);
        }
        return peak;
    }

    private static Notes doubts(Job job, Run.Held held, Run.Used used, boolean killedForMemory, Site site) {
        Resources allocated = job.allocated();
        boolean finished = job.outcome().state().finished();
        boolean holdsCores = allocated.cpus() != 0;
        Double cpu = used.cpuSeconds();
        Double cores = held.coreSeconds();
        Long peak = used.peakBytes();
        double filled = peak == null || allocated.memoryBytes() <= 0 ? 0 : (double) peak / allocated.memoryBytes();
        long elapsed = job.times().elapsed();
        return Notes.NONE
                .withIf(cpu == null && finished && holdsCores, Note.CPU_NOT_RECORDED)
                .withIf(peak == null && finished && holdsCores, Note.MEMORY_NOT_RECORDED)
                .withIf(cpu != null && cores != null && cores > 0 && cpu > cores, Note.CPU_OVER_ALLOCATION)
                .withIf(
                        job.requested().cpus() > 0
                                && allocated.cpus() > job.requested().cpus(),
                        Note.MORE_CPUS_THAN_REQUESTED)
                .withIf(peak != null && killedForMemory, Note.MEMORY_LOWER_BOUND)
                .withIf(filled > SLACK, Note.MEMORY_OVER_ALLOCATION)
                .withIf(filled >= AT_LIMIT && filled <= SLACK && !killedForMemory, Note.PEAK_AT_LIMIT)
                .withIf(
                        finished && known(elapsed) && elapsed < site.threshold(Threshold.SHORT_RUN_SECONDS),
                        Note.TOO_SHORT);
    }
}
