package jobeff.source.slurm;

import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Amount.known;

import java.util.List;
import java.util.regex.Pattern;
import jobeff.model.Changes;
import jobeff.model.Field;
import jobeff.model.Job;
import jobeff.model.JobState;
import jobeff.model.Net;
import jobeff.model.Note;
import jobeff.model.Outcome;
import jobeff.model.ShellWords;
import jobeff.model.Step;
import jobeff.model.Times;
import org.jspecify.annotations.Nullable;

/** The lines by which a job puts itself back in the queue, and the trace that this leaves in accounting. libexec/record/net.bash does the work. */
public final class SlurmNet {
    static final Pattern LINE =
            Pattern.compile("(?m)^[^#\\n]*jobeff'? record\\b[^\\n)]*--retry-(?:mem|time)\\b[^\\n)]*");

    /** The batch step's exit statuses, as in net.bash. */
    private static final int FOR_MEMORY = 93;

    private static final int FOR_TIME = 94;

    private SlurmNet() {}

    /** The line has the launcher's path where jobeff is not on PATH, or where a login shell's profile may take it off. */
    static String line(Net net, boolean loginShell) {
        Long memory = net.memoryPerNodeBytes();
        Long time = net.timeSeconds();
        boolean byName = Boolean.getBoolean("jobeff.program.onPath") && !loginShell;
        return "eval \"$(" + ShellWords.quoted(byName ? "jobeff" : System.getProperty("jobeff.program", "jobeff"))
                + " record"
                + (memory == null ? "" : " --retry-mem " + Changes.size(memory))
                + (time == null ? "" : " --retry-time " + limit(time)) + ")\"";
    }

    static String limit(long seconds) {
        return seconds == Long.MAX_VALUE ? "UNLIMITED" : SbatchValues.clock(seconds);
    }

    /** Why a job with these options of sbatch cannot have a net, if they show it. */
    static @Nullable String obstacleIn(String options) {
        if (has(options, "--no-requeue\\b")) {
            return "the job may not be requeued (--no-requeue)";
        }
        if (has(options, "--signal\\b")) {
            return "the job acts on its time limit itself (--signal), and might end before it is retried";
        }
        if (has(options, "--oom-kill-step\\b(?!=0)")) {
            return "a kill for memory takes the whole step (--oom-kill-step)";
        }
        if (has(options, "--mem-per-gpu\\b")) {
            return "a retry cannot raise --mem-per-gpu";
        }
        return has(options, "--export[= ][\"']?(?i:NONE|NIL)\\b")
                ? "with --export=NONE the job may not find jobeff and scontrol"
                : null;
    }

    /** Why the settings that {@code scontrol show config} prints rule a net out, if they do. */
    public static @Nullable String obstacleInSettings(String settings) {
        if (has(settings, "(?i)JobAcctGatherParams *=.*\\bOverMemoryKill")) {
            return "this cluster ends the whole job when it passes its memory (OverMemoryKill)";
        }
        if (has(settings, "(?i)TaskPluginParam *=.*\\bOOMKillStep")) {
            return "a kill for memory takes the whole step on this cluster (OOMKillStep)";
        }
        return has(settings, "KillWait *= [0-4] ")
                ? "this cluster's KillWait leaves a job too little time to requeue itself"
                : null;
    }

    private static boolean has(String options, String option) {
        return Pattern.compile("(?:^|\\s)" + option).matcher(options).find();
    }

    /**
     * The net changes the request while the attempt ends, so Slurm (22.05) records it as REQUEUED, with the next attempt's memory
     * request and time limit. A kill in the batch step hides that step's exit status.
     */
    static Job asKilled(Job job, List<Step> steps) {
        Step script = Step.scriptOf(steps);
        long status = script == null ? UNKNOWN : script.outcome().exitCode();
        long held = job.allocated().memoryBytes();
        boolean raised = held > 0 && job.requested().memoryBytes() > held;
        boolean forMemory = status == FOR_MEMORY
                || (raised && steps.stream().anyMatch(step -> step.state() == JobState.OUT_OF_MEMORY));
        if (!forMemory && status != FOR_TIME) {
            return job;
        }
        // Limits are whole minutes, and the net acts some seconds before one.
        long limit = forMemory || !known(job.elapsed()) ? UNKNOWN : Math.max(1, (job.elapsed() + 30) / 60) * 60;
        Times times = job.times();
        return job.edit()
                .outcome(Outcome.of(forMemory ? JobState.OUT_OF_MEMORY : JobState.TIMEOUT))
                .times(new Times(times.submit(), times.start(), times.end(), times.elapsed(), limit))
                .set(Field.REQUESTED_MEM_BYTES, raised ? held : job.requested().memoryBytes())
                .notes(job.notes().with(Note.RETRIED))
                .job();
    }
}
