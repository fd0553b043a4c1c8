package jobeff.model;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The changes that advice proposes to the request of {@code job}. A null part stays as it is. */
public record Changes(
        Job job,
        @Nullable Long cpus,
        @Nullable Long memoryPerNodeBytes,
        @Nullable Long timeSeconds,
        @Nullable Long diskBytes) {
    /** What the job held, over all its nodes. */
    public Resources before() {
        return job.allocated();
    }

    /** Over all nodes, once the changes are made. */
    public long totalMemoryBytes() {
        return memoryPerNodeBytes == null ? before().memoryBytes() : memoryPerNodeBytes * Math.max(1, before().nodes());
    }

    /** A size as {@code 500M} or {@code 4G}, which every scheduler reads in powers of 1024. */
    public static String size(long bytes) {
        return bytes % Amount.GIB == 0 ? bytes / Amount.GIB + "G" : mebibytes(bytes) + "M";
    }

    public static long mebibytes(long bytes) {
        return (bytes + Amount.MIB - 1) / Amount.MIB;
    }

    /** {@code wanted} gives the new value of each part of the job's request, or null to leave it. */
    public static Changes of(Job job, Function<Resource, @Nullable Long> wanted) {
        return new Changes(
                job,
                wanted.apply(Resource.CPUS),
                wanted.apply(Resource.MEMORY),
                wanted.apply(Resource.TIME),
                wanted.apply(Resource.DISK));
    }

    /** What a run had of one resource. Memory is for each node. */
    public static long had(Run run, Resource resource) {
        return of(run.job(), part -> null).before(resource);
    }

    /** What the job had of one resource. Memory is for each node. */
    public long before(Resource resource) {
        return switch (resource) {
            case CPUS -> before().cpus();
            case MEMORY -> before().memoryBytes() / Math.max(1, before().nodes());
            case TIME -> job.times().limit();
            case DISK -> job.amount(Field.DISK_REQUESTED_BYTES);
        };
    }

    /** The new value of one resource, or null where it stays. */
    public @Nullable Long after(Resource resource) {
        return switch (resource) {
            case CPUS -> cpus;
            case MEMORY -> memoryPerNodeBytes;
            case TIME -> timeSeconds;
            case DISK -> diskBytes;
        };
    }
}
