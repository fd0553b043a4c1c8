package jobeff.model;

import java.util.Locale;

/** Why a figure is unknown, bounded or doubtful. The codes are part of the output's contract. */
public enum Note {
    CPU_NOT_RECORDED("No CPU use was recorded, so CPU efficiency is unknown."),
    MEMORY_NOT_RECORDED("No memory use was recorded, so memory efficiency is unknown."),
    NOT_FINISHED("The job has not ended; any use shown is its use so far."),
    CPU_FROM_TRES("CPU time comes from the scheduler's samples, because killed processes were missed by its counter."),
    CPU_LOWER_BOUND("CPU time is a lower bound: part of it was not recorded, as when a step is killed or lost."),
    CPU_OVER_ALLOCATION(
            "The job used more CPU time than its CPUs could give: it ran more threads than it had reserved, or the record is faulty."),
    MORE_CPUS_THAN_REQUESTED(
            "The job was given more CPUs than it asked for (whole cores with hyperthreads, or an exclusive node), and efficiency counts them all."),
    ONE_NODE_USED(
            "The job had several nodes but work was accounted on one only: the others were idle, or their processes were started outside the scheduler."),
    MEMORY_UPPER_BOUND(
            "Memory is an upper bound: only the largest task's peak is known, and it was multiplied by the number of tasks."),
    MEMORY_LOWER_BOUND(
            "Memory is a lower bound: the record lacks the true peak, as when the job was killed, or only a part or a last sample was measured."),
    MEMORY_SUMS_TASKS("Memory is the sum of each task's own peak."),
    TASK_MEMORY_MISSING(
            "Memory is an estimate: some tasks recorded none, so each is taken to be as large as the largest that did."),
    CONCURRENT_STEPS("Steps ran at the same time, so their memory peaks are added."),
    MEMORY_OVER_ALLOCATION(
            "The memory peak is above the allocation: the limit is not enforced, or shared pages were counted more than once."),
    PEAK_AT_LIMIT(
            "Memory reached the limit but the job was not killed, so the peak may be page cache rather than real need."),
    STEP_OUT_OF_MEMORY("A step ran out of memory, although the job's state does not say so."),
    TOO_SHORT("The run was too short to be sampled reliably, so its peaks may be too low."),
    RESIZED("The job was resized while it ran: its figures add up the segments and are approximate."),
    JOBSTATS("Use comes from the site's Jobstats record, which is sampled apart from the scheduler."),
    GPU_SLICE("The job had a slice of a GPU (MIG, a shard or MPS), so how busy it was is unknown."),
    RESTARTED("The job started more than once; its time and CPU use cover all starts."),
    WORKFLOW_MANAGER("The job manages other jobs on the access point and holds no cores."),
    HELD_FOR_MEMORY("The job was put on hold for using more memory than it had asked for."),
    MEMORY_NOT_SCHEDULED("The cluster does not schedule memory, so the job held none and can have wasted none."),
    IMPOSSIBLE_VALUE("The record holds a value that cannot be true, which counts as unknown here and in every total."),
    RUNAWAY(
            "The queue no longer has this job, although accounting never saw it end; the cluster's support can close the record."),
    TASKS_LOWER_BOUND("The list of tasks is cut short in the input, so their number is a lower bound."),
    HELD_FOR_DISK("The job was put on hold for using more disk than it had asked for."),
    STATE_INFERRED("The record does not say why the job ended; its state is inferred from its exit status and limits."),
    NO_MEMORY_REQUEST("The record shows no request for memory, and no default, so memory efficiency is unknown."),
    RESERVED_USAGE(
            "The site accounts what was reserved as if it were used, so these figures come from the job's own processes."),
    ELAPSED_FROM_TIMES(
            "The recorded wall time is too short for the CPU time, as after a restart of the node's daemon, so elapsed time is end less start."),
    VIRTUAL_MEMORY_REQUEST(
            "The job asked for virtual memory (vmem), which stands as its request. Efficiency is by resident memory, and advice by virtual size."),
    DOUBTFUL_MEMORY_REQUEST("The memory request is under 1 MiB, so it probably lacks its unit, and is not used."),
    DETAILS_EXPIRED("The task has ended, and the server no longer has its outcome, times or use."),
    USE_ON_OTHER_NODES(
            "The job ran on Cray compute nodes (mppwidth), and PBS recorded only the use of its script, so its use is unknown."),
    HELD_FOR_TIME("The job was put on hold for running longer than its submit file allows."),
    RECORD_PARTIAL(
            "The job's own record covers only part of its time or nodes, and so does its curve. 'srun jobeff record -- COMMAND' records every node."),
    RECORD_UNSURE_PEAK(
            "Between two samples, memory may have been above the peak shown. Advice goes by the most that it can have been."),
    RETRIED("The job reached its limit for memory or time, and went back in the queue with a larger request.");

    private final String code = name().toLowerCase(Locale.ROOT).replace('_', '-');
    private final String sentence;

    Note(String sentence) {
        this.sentence = sentence;
    }

    public String code() {
        return code;
    }

    public String sentence() {
        return sentence;
    }
}
