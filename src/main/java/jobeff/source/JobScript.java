package jobeff.source;

import jobeff.model.Amount;
import jobeff.model.Changes;
import jobeff.model.Failure;
import jobeff.model.Job;
import jobeff.model.Net;
import jobeff.model.Resource;
import org.jspecify.annotations.Nullable;

/** A job's script or submit file, in which advice can be applied. A directive that cannot be read is a {@link Failure}. */
public interface JobScript {
    /** The name that its jobs get, where the script says. */
    @Nullable
    String jobName();

    /** The whole text, with only the values changed that have to be. */
    String edited(Changes changes);

    /** The whole text with a net. One that it already has keeps its own way back where that is larger. */
    default String withNet(Job job, Net net) {
        throw Failure.of("its scheduler has no safety net");
    }

    /** Whether each step gets only its own CPUs' share of the memory. */
    default boolean sharesMemoryByCpu() {
        return false;
    }

    /** Why a net would not hold in this script, as a clause; null if the script shows no reason. */
    default @Nullable String whyNoNet() {
        return null;
    }

    /** What it asks for over all nodes. A part that it leaves out, or does not give plainly, is unknown. {@code job} is a run of the script, and shows which resources count. */
    ScriptRequest request(Job job);

    /** No limit is {@link Long#MAX_VALUE}. */
    record ScriptRequest(long cpus, long memoryBytes, long limit, long diskBytes) {
        public ScriptRequest(long cpus, long memoryBytes, long limit) {
            this(cpus, memoryBytes, limit, Amount.UNKNOWN);
        }

        /** Memory is for each of so many nodes. */
        public long of(Resource resource, long nodes) {
            return switch (resource) {
                case CPUS -> cpus;
                case MEMORY -> Amount.known(memoryBytes) ? memoryBytes / nodes : memoryBytes;
                case TIME -> limit;
                case DISK -> diskBytes;
            };
        }
    }
}
