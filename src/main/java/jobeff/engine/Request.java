package jobeff.engine;

import java.time.Instant;
import java.time.ZoneId;
import java.util.Set;
import jobeff.analysis.Selection;
import jobeff.model.Field;
import jobeff.model.JobSelector;
import jobeff.model.Settings;
import jobeff.source.JobSource;
import jobeff.source.Query;

/**
 * Which runs an answer is about, and how to judge them.
 *
 * @param mayBeMissing the named jobs whose absence is a warning and no error
 * @param caller the login of whoever asks
 */
public record Request(
        JobSource source,
        Selection selection,
        boolean allClusters,
        Set<JobSelector> mayBeMissing,
        Set<Query.Need> needs,
        Settings settings,
        ZoneId zone,
        Instant now,
        String caller) {
    /** Whether it may be about another cluster than the one whose controller answers here. */
    public boolean namesCluster() {
        return allClusters || selection.texts().containsKey(Field.CLUSTER);
    }
}
