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
    SNAKEMAKE;

    private final String code = name().toLowerCase(Locale.ROOT).replace('_', '-');

    public String code() {
        return code;
    }
}
