package jobeff.source;

import jobeff.model.Changes;
import jobeff.model.Failure;
import org.jspecify.annotations.Nullable;

/** A job's script or submit file, in which advice can be applied. A directive that cannot be read is a {@link Failure}. */
public interface JobScript {
    /** The name that its jobs get, where the script says. */
    @Nullable
    String jobName();

    /** The whole text, with only the values changed that have to be. */
    String edited(Changes changes);

    /** What it asks for over all nodes. A part that it leaves out, or does not give plainly, is unknown. {@code form} is a run's {@link jobeff.model.Field#REQUEST_FORM}. */
    ScriptRequest request(@Nullable String form);

    record ScriptRequest(long cpus, long memoryBytes, long limit) {}
}
