package jobeff.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** How the request of one job is changed while it waits. Its script was fixed when it was submitted. */
public interface Resizer {
    /** Why this part of the request has to stay although the advice changes it, as a clause; null if it need not. */
    @Nullable
    String whyKept(Resource resource, Changes advised);

    /** The words that make these changes. Jobs with the same words share a command. */
    List<String> settings(Changes changes);

    /**
     * A line for the shell that gives the settings to those of the jobs that still wait when it is run. The ids ascend.
     *
     * @param cluster null where the command need not name it
     */
    String command(List<JobId> jobs, List<String> settings, @Nullable String cluster);

    /** Sentences on what to know before running it. */
    default List<String> cautions(Changes changes) {
        return List.of();
    }
}
