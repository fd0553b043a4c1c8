package jobeff.model;

import org.jspecify.annotations.Nullable;

/** A safety net: the request with which a job starts again when a cut kills it. A null part was not cut. */
public record Net(
        @Nullable Long memoryPerNodeBytes, @Nullable Long timeSeconds) {
    /** The way back from the cuts among these changes, or null if they have none. No time limit is {@link Long#MAX_VALUE}. */
    public static @Nullable Net under(Changes changes) {
        long limit = changes.before(Resource.TIME);
        Long memory = ifCut(changes.before(Resource.MEMORY), changes.memoryPerNodeBytes());
        Long time = ifCut(limit == Times.UNLIMITED ? Long.MAX_VALUE : limit, changes.timeSeconds());
        return memory == null && time == null ? null : new Net(memory, time);
    }

    private static @Nullable Long ifCut(long before, @Nullable Long after) {
        return after != null && after < before ? before : null;
    }
}
