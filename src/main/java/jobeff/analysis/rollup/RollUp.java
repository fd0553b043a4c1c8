package jobeff.analysis.rollup;

import static java.util.Objects.requireNonNull;
import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Amount.known;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import jobeff.model.Amount;
import jobeff.model.Entry;
import jobeff.model.EntryBuilder;
import jobeff.model.Field;
import jobeff.model.Job;
import jobeff.model.JobId;
import jobeff.model.JobState;
import jobeff.model.Measured;
import jobeff.model.MemorySource;
import jobeff.model.Note;
import jobeff.model.Notes;
import jobeff.model.Outcome;
import jobeff.model.Resources;
import jobeff.model.Run;
import jobeff.model.Settings;
import jobeff.model.Site;
import jobeff.model.Slots;
import jobeff.model.Step;
import jobeff.model.TaskRange;
import jobeff.model.Threshold;
import org.jspecify.annotations.Nullable;

/** Turns the records of one attempt into a run. */
public final class RollUp {
    /** Elapsed time is in whole seconds and steps outlast their job a little, so a small excess means nothing. */
    private static final double SLACK = 1.02;

    private static final double AT_LIMIT = 0.97;

    private RollUp() {}

    /** The runs that some entries make, and the number of steps among them that have no job. */
    public record Rolled(List<Run> runs, int orphanSteps) {}

    /**
     * Rolls up all the entries of an id, in any order and with any repeats.
     *
     * @param waitingTasks how many tasks a range that never started stands for
     */
    public static Rolled of(List<Entry> entries, Settings settings, ToLongFunction<Job> waitingTasks, int position) {
        Attempts attempts = Attempts.of(entries);
        List<Run> runs = new ArrayList<>(attempts.all().size());
        for (Attempt attempt : attempts.all()) {
            Job job = attempt.last();
            long jobs = job.id().form() == JobId.Form.RANGE && !job.started() ? waitingTasks.applyAsLong(job) : 1;
            if (jobs > 0) {
                runs.add(of(underSettings(attempt, settings), jobs, settings.of(job.cluster()), position));
            }
        }
        return new Rolled(runs, attempts.orphanSteps());
    }

    private static Run of(Attempt attempt, long jobs, Site site, int position) {
        boolean resized = attempt.segments().size() > 1;
        Segments whole = Segments.of(attempt);
        return run(
                whole.job(),
                attempt,
                null,
                jobs,
                whole.held(),
                whole.job()
                        .notes()
                        .withIf(resized, Note.RESIZED)
                        .withIf(
                                whole.job().id().form() == JobId.Form.RANGE
                                        && TaskRange.cutShort(
                                                requireNonNull(whole.job().id().text())),
                                Note.TASKS_LOWER_BOUND),
                site,
                position);
    }

    /** One step of a run, shown as a run of its own. Its memory is set against the whole job's. */
    public static Run ofStep(Run run, Step step) {
        Job parent = run.job();

        Resources allocated = new Resources(
                step.nodes(),
                Amount.or(step.cpus(), parent.allocated().cpus()),
                parent.allocated().gpus(),
                parent.allocated().memoryBytes(),
                UNKNOWN);
        EntryBuilder alone = Job.of(parent.id());
        Slots.JOB.texts().forEach(field -> alone.set(field, field.ofStep() ? step.text(field) : parent.text(field)));
        Job job = Segments.checked(alone.set(Field.CLUSTER, parent.cluster())
                .set(Field.JOB_ID_RAW, parent.rawId())
                .outcome(step.outcome())
                .set(Field.STARTED, true)
                .times(step.times())
                .allocated(allocated)
                .job());
        return run(
                job,
                new Attempt(run.attempt(), List.of(), List.of(step)),
                step.step(),
                1,
                Segments.of(job).held(),
                job.notes(),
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
        boolean finished = job.state().finished();
        if (!job.started()) {
            Run.Used nothing = new Run.Used(null, null, null, UNKNOWN, UNKNOWN, null, null, null);
            return new Run(
                    job, attempt.segments(), attempt.number(), step, steps, jobs, held, nothing, given, site, position);
        }
        List<Step> plausible = Plausibility.of(steps, job);
        boolean impossible = !Plausibility.same(plausible, steps) || given.has(Note.IMPOSSIBLE_VALUE);
        StepFacts facts = new StepFacts(job, plausible);
        boolean usable = finished ? !facts.workUnrecorded() : facts.sampledWhileRunning();
        List<Step> counted = usable ? plausible : List.of();
        // What the other steps used must not stand for the whole.
        CpuTime cpu = CpuTime.of(
                job,
                counted,
                usable && !(impossible && lost(steps, plausible, Field.CPU_MILLIS, Field.SAMPLED_CPU_MILLIS)),
                site);
        MemoryPeak memory = MemoryPeak.of(
                job,
                impossible && lost(steps, plausible, Field.MEM_BYTES, Field.LARGEST_TASK_BYTES) ? List.of() : counted);
        Run.Used used = used(job, counted, cpu, memory, facts.tasks(), site);
        boolean killedForMemory = facts.outOfMemory() || job.state() == JobState.OUT_OF_MEMORY;
        boolean stepsMissing = facts.fallShortOf(job.cpuMillis());
        Notes notes = given.and(cpu.notes())
                .and(memory.notes())
                .and(doubts(job, held, used, killedForMemory, site))
                .withIf(!finished, Note.NOT_FINISHED)
                .withIf(impossible, Note.IMPOSSIBLE_VALUE)
                .withIf(facts.outOfMemory() && job.state() != JobState.OUT_OF_MEMORY, Note.STEP_OUT_OF_MEMORY)
                .withIf(
                        job.allocated().nodes() > 1
                                && (job.measured() == null || given.has(Note.RECORD_PARTIAL))
                                && usable
                                && !stepsMissing
                                && facts.onOneNode(),
                        Note.ONE_NODE_USED)
                .withIf(
                        stepsMissing
                                && known(memory.bytes())
                                && !requireNonNull(memory.source()).apartFromScheduler(),
                        Note.MEMORY_LOWER_BOUND);
        return new Run(job, attempt.segments(), attempt.number(), step, steps, jobs, held, used, notes, site, position);
    }

    /** Whether some step had a figure only in values that were impossible. */
    private static boolean lost(List<Step> read, List<Step> plausible, Field one, Field other) {
        return IntStream.range(0, read.size())
                .anyMatch(index -> Math.max(
                                        plausible.get(index).amount(one),
                                        plausible.get(index).amount(other))
                                <= 0
                        && Math.max(read.get(index).amount(one), read.get(index).amount(other)) > 0);
    }

    private static Run.Used used(Job job, List<Step> steps, CpuTime cpu, MemoryPeak memory, long tasks, Site site) {
        Double seconds = known(cpu.millis()) ? cpu.millis() / 1000.0 : null;
        Long peak = Amount.orNull(memory.bytes());
        long gpus = job.allocated().gpus();
        Measured measured = job.measured();
        boolean slice = job.notes().has(Note.GPU_SLICE);
        if (!slice && (gpus == 0 || (gpus < 0 && measured == null))) {
            return new Run.Used(seconds, peak, memory.source(), memory.nodeBytes(), tasks, null, null, null);
        }
        Site.Partition partition = site.partition(job.text(Field.PARTITION));
        boolean recorded = partition == null || partition.gpuUseRecorded();
        long percent = slice || !recorded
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
                recorded && measured != null && known(measured.gpuMillionths()) ? measured.gpuMillionths() / 1e6 : null,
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
        boolean finished = job.state().finished();
        boolean holdsCores = allocated.cpus() != 0;
        Double cpu = used.cpuSeconds();
        Double cores = held.coreSeconds();
        Long peak = used.peakBytes();
        double filled = peak == null || allocated.memoryBytes() <= 0 ? 0 : (double) peak / allocated.memoryBytes();
        long elapsed = job.elapsed();
        return Notes.NONE
                .withIf(cpu == null && finished && holdsCores, Note.CPU_NOT_RECORDED)
                .withIf(peak == null && finished && holdsCores, Note.MEMORY_NOT_RECORDED)
                .withIf(cpu != null && cores != null && cores > 0 && cpu > cores, Note.CPU_OVER_ALLOCATION)
                .withIf(
                        job.requested().cpus() > 0
                                && allocated.cpus() > job.requested().cpus()
                                && !Run.cpusComeWithGpus(job, site),
                        Note.MORE_CPUS_THAN_REQUESTED)
                .withIf(peak != null && killedForMemory, Note.MEMORY_LOWER_BOUND)
                .withIf(filled > SLACK, Note.MEMORY_OVER_ALLOCATION)
                .withIf(
                        filled >= AT_LIMIT
                                && filled <= SLACK
                                && !killedForMemory
                                && used.memorySource() != MemorySource.RECORD,
                        Note.PEAK_AT_LIMIT)
                .withIf(
                        finished
                                && known(elapsed)
                                && elapsed < site.threshold(Threshold.SHORT_RUN_SECONDS)
                                && restsOnSamples(used),
                        Note.TOO_SHORT);
    }

    /** A job's own record has the kernel's high-water marks, but may leave its GPUs to the scheduler's samples. */
    private static boolean restsOnSamples(Run.Used used) {
        return used.memorySource() != MemorySource.RECORD || (used.gpuPeak() != null && used.gpuEfficiency() == null);
    }

    /** A running job as it would be if it succeeded now. */
    public static Run asIfEnded(Run run) {
        Job ended =
                run.job().edit().outcome(new Outcome(JobState.COMPLETED, 0, 0)).job();
        return run.state() != JobState.RUNNING
                ? run
                : run(
                        ended,
                        new Attempt(run.attempt(), run.records(), run.steps()),
                        null,
                        1,
                        run.held(),
                        ended.notes(),
                        run.site(),
                        run.position());
    }

    /** How many tasks a range lists. */
    public static long tasksOf(Job range) {
        return Math.max(1, TaskRange.parse(requireNonNull(range.id().text())).size());
    }

    /** Whether two records of one id are readings of the same run. */
    public static boolean oneRun(Job one, Job other) {
        return Attempts.of(List.of(one, other)).all().stream()
                        .mapToInt(attempt -> attempt.segments().size())
                        .sum()
                == 1;
    }

    private static Attempt underSettings(Attempt attempt, Settings settings) {
        Job job = attempt.last();
        return job.text(Field.REQUEST_TEXT) == null
                ? attempt
                : new Attempt(
                        attempt.number(),
                        List.of(job.id().dialect().quirks().underSettings(job, settings.schedulers())),
                        attempt.steps());
    }
}
