package jobeff.model;

import org.jspecify.annotations.Nullable;

/**
 * The changes to a job's request that advice proposes. A null part stays as it is.
 *
 * @param before what the latest run held, over all its nodes
 * @param form its {@link Field#REQUEST_FORM}
 */
public record Changes(
        Resources before,
        long limitBefore,
        long diskBefore,
        @Nullable Long cpus,
        @Nullable Long memoryPerNodeBytes,
        @Nullable Long timeSeconds,
        @Nullable Long diskBytes,
        @Nullable String form) {
    /** Over all nodes, once the changes are made. */
    public long totalMemoryBytes() {
        return memoryPerNodeBytes == null ? before.memoryBytes() : memoryPerNodeBytes * Math.max(1, before.nodes());
    }

    /** The parts of a request that advice changes. */
    public enum Part {
        CPUS,
        MEMORY,
        TIME
    }

    /** What submits the jobs. */
    public enum Workflow {
        NONE,
        SNAKEMAKE,
        /** One job for several rules, whose resources Snakemake adds up. */
        SNAKEMAKE_GROUP,
        /** Snakemake names every job after its run's UUID, and the comment with the rule was not stored. */
        SNAKEMAKE_WITHOUT_RULE,
        NEXTFLOW,
        /** The scheduler cut the job's name, or ran the process's name and the task's tag together. */
        NEXTFLOW_WITHOUT_PROCESS;

        /** Whether nothing tells this engine's steps apart. */
        public boolean pooled() {
            return this == SNAKEMAKE_WITHOUT_RULE || this == NEXTFLOW_WITHOUT_PROCESS;
        }
    }

    /** A size as {@code 500M} or {@code 4G}, which every scheduler reads in powers of 1024. */
    public static String size(long bytes) {
        return bytes % Amount.GIB == 0 ? bytes / Amount.GIB + "G" : mebibytes(bytes) + "M";
    }

    public static long mebibytes(long bytes) {
        return (bytes + Amount.MIB - 1) / Amount.MIB;
    }

    public Changes withoutTime() {
        return new Changes(before, limitBefore, diskBefore, cpus, memoryPerNodeBytes, null, diskBytes, form);
    }
}
