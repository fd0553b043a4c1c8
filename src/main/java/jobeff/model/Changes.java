package jobeff.model;

import java.util.function.Function;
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

    /** {@code wanted} gives the new value of each part of the job's request, or null to leave it. */
    public static Changes of(Job job, Function<Resource, @Nullable Long> wanted) {
        return new Changes(
                job.allocated(),
                job.times().limit(),
                job.amount(Field.DISK_REQUESTED_BYTES),
                wanted.apply(Resource.CPUS),
                wanted.apply(Resource.MEMORY),
                wanted.apply(Resource.TIME),
                wanted.apply(Resource.DISK),
                job.text(Field.REQUEST_FORM));
    }

    /** What the job had of one resource. Memory is for each node. */
    public long before(Resource resource) {
        return switch (resource) {
            case CPUS -> before.cpus();
            case MEMORY -> before.memoryBytes() / Math.max(1, before.nodes());
            case TIME -> limitBefore;
            case DISK -> diskBefore;
        };
    }
}
