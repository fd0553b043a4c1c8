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
import jobeff.model.Outcome;
import jobeff.model.Site;
import jobeff.model.Step;
import jobeff.model.Threshold;

/** A run's CPU time: over its steps, the larger of what the processes reported and what was sampled. */
record CpuTime(long millis, Notes notes) {
    private static final CpuTime NOT_KNOWN = new CpuTime(UNKNOWN, Notes.NONE);
    /** Samples are shown in whole seconds, so a smaller gain is only rounding. */
    private static final long RECOVERED_MILLIS = 500;

    static CpuTime of(Job job, List<Step> steps, boolean usable, Site site) {
        Measured measured = job.measured();
        CpuTime time;
        if (measured != null && known(measured.cpuMillis())) {
            time = new CpuTime(
                    measured.cpuMillis(), Notes.NONE.withIf(measured.source() == MemorySource.JOBSTATS, Note.JOBSTATS));
        } else {
            time = usable ? ofSteps(job, steps) : NOT_KNOWN;
        }
        boolean notYetReported = time.millis == 0
                && !job.state().finished()
                && job.elapsed() < site.threshold(Threshold.QUEUE_GRACE_SECONDS);
        return notYetReported ? NOT_KNOWN : time;
    }

    static CpuTime ofSteps(Job job, List<Step> steps) {
        long reported = UNKNOWN;
        long best = UNKNOWN;
        boolean sampled = false;
        boolean lost = false;
        for (Step step : steps) {
            Step.Usage usage = step.usage();
            reported = Amount.plus(reported, usage.cpuMillis());
            best = Amount.plus(best, Math.max(usage.cpuMillis(), usage.sampledCpuMillis()));
            sampled |= usage.hasMemory();
            lost |= !step.extern() && !known(usage.sampledCpuMillis()) && killed(step.outcome());
        }
        reported = Math.max(reported, job.cpuMillis());
        best = Math.max(best, reported);
        if (best < 0 || (best == 0 && !sampled)) {
            return NOT_KNOWN;
        }
        boolean finished = job.state().finished();
        return new CpuTime(
                best,
                Notes.NONE
                        .withIf(
                                finished
                                        && known(reported)
                                        && best - reported >= Math.max(RECOVERED_MILLIS, best / 1000),
                                Note.CPU_FROM_TRES)
                        .withIf(lost || (steps.isEmpty() && killed(job.outcome())), Note.CPU_LOWER_BOUND));
    }

    private static boolean killed(Outcome outcome) {
        return switch (outcome.state()) {
            case CANCELLED, TIMEOUT, OUT_OF_MEMORY, NODE_FAIL, PREEMPTED, REQUEUED, RESIZING, DEADLINE -> true;
            case COMPLETED,
                    FAILED,
                    BOOT_FAIL,
                    REVOKED,
                    SPECIAL_EXIT,
                    UNSTATED,
                    RUNNING,
                    SUSPENDED,
                    COMPLETING,
                    PENDING,
                    HELD -> outcome.signal() > 0;
        };
    }
}
