package jobeff.model;

import java.util.Locale;

/** How a memory peak was obtained. */
public enum MemorySource {
    TRES,
    MAXRSS_X_TASKS,
    MAXRSS,
    JOBSTATS,
    HTCONDOR,
    PBS,
    MAXVMEM,
    NEXTFLOW,
    SNAKEMAKE,
    /** What {@code jobeff record} measured inside the job. */
    RECORD;

    private final String code = name().toLowerCase(Locale.ROOT).replace('_', '-');

    public String code() {
        return code;
    }

    /** Whether it may come from a cgroup's count, which includes the cached pages of the files that a job reads and writes. */
    public boolean mayHoldPageCache() {
        return switch (this) {
            case TRES, MAXRSS_X_TASKS, MAXRSS, HTCONDOR, PBS -> true;
            case JOBSTATS, MAXVMEM, NEXTFLOW, SNAKEMAKE, RECORD -> false;
        };
    }

    /** Whether it was measured apart from the scheduler, and so does not depend on the job's steps. */
    public boolean apartFromScheduler() {
        return this == JOBSTATS || this == RECORD;
    }
}
