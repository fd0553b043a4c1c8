package jobeff.source;

import jobeff.model.Changes;
import jobeff.model.Failure;
import jobeff.model.Job;
import org.jspecify.annotations.Nullable;

/** A job's script or submit file, in which advice can be applied. A directive that cannot be read is a {@link Failure}. */
public interface JobScript {
    /** The name that its jobs get, where the script says. */
    @Nullable
    String jobName();

    /** The whole text, with only the values changed that have to be. */
    String edited(Changes changes);

    /** What it asks for over all nodes. A part that it leaves out, or does not give plainly, is unknown. {@code job} is a run of the script, and shows which resources count. */
    ScriptRequest request(Job job);

    record ScriptRequest(long cpus, long memoryBytes, long limit) {}
}
