package jobeff.analysis.diagnosis;

import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;

/** What a run can show. {@link Examination} has the test for each. */
public enum Symptom {
    /** One task held several CPUs, and kept about one of them busy. */
    SERIAL,
    /** Work was recorded on only one of several nodes. */
    IDLE_NODES,
    IDLE_GPU,
    /** Its GPUs worked, but for at most a quarter of the time, or never at more than a quarter of what they can. */
    LOW_GPU_USE,
    /** Its GPUs were little used beside about one busy core, which is probably loading their data. */
    FEEDS_GPU,
    /** For an hour or more it kept only a fraction of one core busy, and had no GPU at work. */
    WAITING,
    /** It counts as a success but did next to nothing, as when a last command hides a crash. */
    DID_NOTHING,
    /** It kept clearly more cores busy than it held. */
    OVERSUBSCRIBED,
    /** It has not succeeded, and held its resources for an hour or more with next to no use of them. */
    NO_WORK,
    /** It was too short to be sampled reliably. */
    SHORT_JOBS,
    /** It failed by an error or a limit of its own, as the next such run may. */
    REPEATED_FAILURE,
    /** It succeeded on several CPUs with next to no CPU time or memory, as when ranks run where the scheduler does not count them. */
    UNTRACKED,
    /** Its memory peak reached the limit without a kill, so the peak may be page cache. */
    PAGE_CACHE,
    /** It asked for or launched several tasks, so its average use does not show how many CPUs it needs. */
    SEVERAL_TASKS,
    /** The partition rounded its CPUs up to whole cores of two threads. */
    WHOLE_CORES,
    UNUSED_MEMORY,
    NEEDED_MEMORY,
    UNUSED_TIME,
    NEEDED_TIME,
    /** It still runs, and is close to its limit for memory. */
    NEAR_MEMORY_LIMIT,
    NEAR_TIME_LIMIT,
    /** It started again with more memory, and its one record has only the later request. */
    OUTGREW_REQUEST,
    /** Its memory peak is from its own record, which misses no spike however short the run. */
    RECORDED,
    /** It kept several cores busy for only a part of its time, so its average use does not show how many it needs. */
    PARALLEL_PHASE,
    // Each of the rest is an Episode of the run's Curve.
    SERIAL_PHASE,
    IDLE_PHASE,
    GROWING_MEMORY,
    LATE_GPU,
    EARLY_GPU,
    GPU_WAITS_FOR_CORE,
    UNUSED_GPU;

    /** Those that only a run's use over time shows. */
    public static Set<Symptom> episodes() {
        return EnumSet.range(SERIAL_PHASE, UNUSED_GPU);
    }

    /** Its value in the column {@code findings}. */
    public String code() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
