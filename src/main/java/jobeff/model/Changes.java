package jobeff.model;

import org.jspecify.annotations.Nullable;

/**
 * The changes to a job's request that advice proposes. A null part stays as it is.
 *
 * @param rule the workflow rule or process that the jobs belong to
 */
public record Changes(
        Scheduler scheduler,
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
}
