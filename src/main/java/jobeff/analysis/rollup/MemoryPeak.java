package jobeff.analysis.rollup;

import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Amount.known;

import java.util.List;
import jobeff.model.Amount;
import jobeff.model.Job;
import jobeff.model.Measured;
import jobeff.model.MemorySource;
import jobeff.model.Note;
import jobeff.model.Notes;
import jobeff.model.Step;
import org.jspecify.annotations.Nullable;

/**
 * A run's memory peak: its largest step, or the largest sum of steps that ran together.
 *
 * @param nodeBytes enough for the fullest node, if each step's tasks were spread evenly
 */
record MemoryPeak(long bytes, long nodeBytes, @Nullable MemorySource source, Notes notes) {
    private static final MemoryPeak NOT_KNOWN = new MemoryPeak(UNKNOWN, UNKNOWN, null, Notes.NONE);
    /** A step that ends within one sampling interval may rightly have no reading. */
    private static final long SAMPLED_SECONDS = 30;

    static MemoryPeak of(Job job, List<Step> steps) {
        Measured measured = job.measured();
        if (measured != null && measured.peakBytes() > 0) {
            return new MemoryPeak(
                    measured.peakBytes(),
                    measured.nodePeakBytes(),
                    measured.source(),
                    Notes.NONE.withIf(measured.source() == MemorySource.JOBSTATS, Note.JOBSTATS));
        }
        MemoryPeak largest = NOT_KNOWN;
        long scriptBytes = 0;
        long launchedNodeBytes = 0;
        boolean partial = false;
        int numbered = 0;
        Step script = job.allocated().nodes() == 1 ? null : Step.scriptOf(steps);
        MemoryPeak beside = NOT_KNOWN;
        long besideNodeBytes = 0;
        for (Step step : steps) {
            MemoryPeak peak = ofStep(job, step);
            largest = peak.bytes > largest.bytes ? peak : largest;
            if (step.beside(script)) {
                numbered++;
                beside = peak.bytes > beside.bytes ? peak : beside;
                besideNodeBytes = Math.max(besideNodeBytes, peak.nodeBytes);
            } else if (step.numbered()) {
                numbered++;
                launchedNodeBytes = Math.max(launchedNodeBytes, peak.nodeBytes);
            } else {
                scriptBytes = Math.max(scriptBytes, peak.nodeBytes);
            }
            partial |= !step.extern()
                    && (peak.notes.has(Note.MEMORY_LOWER_BOUND)
                            || (!known(peak.bytes) && step.elapsed() > 2 * SAMPLED_SECONDS));
        }
        if (!known(largest.bytes)) {
            return NOT_KNOWN;
        }
        long together = numbered > 1 ? Overlap.largestSum(steps, step -> ofStep(job, step).bytes) : UNKNOWN;
        Notes notes = largest.notes.withIf(
                partial || (numbered > 1 && Overlap.unplaceable(job, steps)), Note.MEMORY_LOWER_BOUND);
        if (together > largest.bytes) {
            launchedNodeBytes =
                    Overlap.largestSum(steps, step -> step.beside(script) ? 0 : ofStep(job, step).nodeBytes);
            notes = notes.with(Note.CONCURRENT_STEPS);
        }
        long withScript =
                script == null || !known(beside.bytes) ? UNKNOWN : Amount.plus(beside.bytes, ofStep(job, script).bytes);
        boolean adds = withScript > Math.max(together, largest.bytes);
        // The script waits on the first node while its steps run, and both count against that node's limit.
        return new MemoryPeak(
                Math.max(withScript, Math.max(together, largest.bytes)),
                Math.max(besideNodeBytes, scriptBytes + Math.max(0, launchedNodeBytes)),
                adds ? beside.source : largest.source,
                adds ? notes.and(beside.notes) : notes);
    }

    private static MemoryPeak ofStep(Job job, Step step) {
        Step.Usage usage = step.usage();
        long task = usage.largestTaskBytes();
        long total = usage.memoryBytes();
        long nodes = Math.max(
                1, step.script() ? 1 : Amount.or(step.nodes(), job.allocated().nodes()));
        long tasks = step.script() || Amount.or(step.cpus(), job.allocated().cpus()) == 1
                ? Amount.or(Amount.positive(step.tasks()), 1)
                : Amount.positive(step.tasks());
        long onOneNode = Amount.times(task, known(tasks) ? (tasks + nodes - 1) / nodes : UNKNOWN);
        boolean missing = total > 0 && job.id().dialect().quirks().tasksUnmeasured(step, tasks, nodes);
        if (total > 0 && !missing) {
            boolean uneven = tasks > 1 && (double) task * tasks > total * 1.05;
            return new MemoryPeak(
                    total,
                    nodes > 1 && onOneNode > 0 ? Math.min(total, onOneNode) : total,
                    MemorySource.TRES,
                    Notes.NONE.withIf(uneven, Note.MEMORY_SUMS_TASKS));
        }
        if (task <= 0) {
            return NOT_KNOWN;
        }
        if (known(tasks) && (known(step.tasks()) || missing)) {
            return new MemoryPeak(
                    Amount.times(task, tasks),
                    onOneNode,
                    MemorySource.MAXRSS_X_TASKS,
                    Notes.NONE
                            .withIf(tasks > 1 && !missing, Note.MEMORY_UPPER_BOUND)
                            .withIf(missing, Note.TASK_MEMORY_MISSING));
        }
        return new MemoryPeak(
                task, task, MemorySource.MAXRSS, Notes.NONE.withIf(!known(tasks), Note.MEMORY_LOWER_BOUND));
    }
}
