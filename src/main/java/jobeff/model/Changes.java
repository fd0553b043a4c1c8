package jobeff.model;

import org.jspecify.annotations.Nullable;

/**
 * The changes to a job's request that advice proposes. A null part stays as it is.
 *
 * @param rule the workflow rule or process that the jobs belong to
 */
public record Changes(
        Workflow workflow,
        String rule,
        @Nullable Long cpus,
        @Nullable Long memoryPerNodeBytes,
        @Nullable Long timeSeconds,
        @Nullable Long diskBytes) {

    /** What submits the jobs. */
    public enum Workflow {
        NONE,
        SNAKEMAKE,
        NEXTFLOW
    }

    /** A size as {@code 500M} or {@code 4G}, which every scheduler reads in powers of 1024. */
    public static String size(long bytes) {
        return bytes % Amount.GIB == 0 ? bytes / Amount.GIB + "G" : mebibytes(bytes) + "M";
    }

    public static long mebibytes(long bytes) {
        return (bytes + Amount.MIB - 1) / Amount.MIB;
    }
}
