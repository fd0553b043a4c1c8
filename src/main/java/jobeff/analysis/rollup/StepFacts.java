package jobeff.analysis.rollup;

import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Amount.known;

import java.util.List;
import jobeff.model.Amount;
import jobeff.model.Job;
import jobeff.model.JobState;
import jobeff.model.Resources;
import jobeff.model.Step;

/** What a run's steps show about it, apart from amounts. "Work" is every step but the extern one. */
final class StepFacts {
    private int work;
    private int workRecorded;
    private int runningUnsampled;
    private boolean externRecorded;
    private boolean outOfMemory;
    private boolean mayBeSpread;
    private boolean launchedTasks;
    private long tasks = UNKNOWN;
    private long cpuMillis = UNKNOWN;

    StepFacts(Job job, List<Step> steps) {
        Resources given = job.allocated();
        Step script = given.nodes() > 1 ? Step.scriptOf(steps) : null;
        for (Step step : steps) {
            Step.Usage usage = step.usage();
            outOfMemory |= step.state() == JobState.OUT_OF_MEMORY;
            cpuMillis = Amount.plus(cpuMillis, Math.max(usage.cpuMillis(), usage.sampledCpuMillis()));
            if (step.extern()) {
                externRecorded |= usage.hasMemory();
                // Ranks that were started over ssh are adopted into the extern step.
                mayBeSpread |= usage.cpuMillis() > 60_000 || usage.sampledCpuMillis() > 60_000;
                continue;
            }
            boolean recorded = usage.hasMemory() || usage.cpuMillis() > 0 || known(usage.sampledCpuMillis());
            work++;
            workRecorded += recorded ? 1 : 0;
            runningUnsampled += !recorded && !step.state().finished() ? 1 : 0;
            if (step.numbered()) {
                mayBeSpread |= step.nodes() != 1 || launchedTasks || step.beside(script);
                launchedTasks = true;
                tasks = Math.max(tasks, Amount.or(step.tasks(), step.cpus()));
            } else {
                tasks = Math.max(tasks, 1);
            }
        }
        // More was done than one node's CPUs could have.
        mayBeSpread |= given.nodes() > 1
                && given.cpus() > 0
                && cpuMillis > 1050.0 * (job.elapsed() + 1) * given.cpus() / given.nodes();
    }

    /** The work's records were lost, and the extern step's few kilobytes must not stand for the job. */
    boolean workUnrecorded() {
        return work > 0 && workRecorded == 0 && externRecorded;
    }

    /** The job's total is the sum of its steps, so a clearly larger one shows that some are not in the input. */
    boolean fallShortOf(long jobCpuMillis) {
        return known(cpuMillis) && jobCpuMillis > cpuMillis * 1.05 + 1000.0 * (work + 1);
    }

    boolean sampledWhileRunning() {
        return workRecorded > 0 && runningUnsampled == 0;
    }

    boolean outOfMemory() {
        return outOfMemory;
    }

    boolean onOneNode() {
        return workRecorded > 0 && !mayBeSpread;
    }

    long tasks() {
        return tasks;
    }
}
