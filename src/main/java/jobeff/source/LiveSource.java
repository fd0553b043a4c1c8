package jobeff.source;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import jobeff.model.Capacity;
import jobeff.model.Job;
import jobeff.model.PartitionLimits;
import jobeff.model.StrandedJob;
import org.jspecify.annotations.Nullable;

/** A running scheduler, which also knows things that its accounting does not hold. */
public interface LiveSource extends JobSource {
    @Override
    default LiveSource controller() {
        return this;
    }

    /** Fair-share priorities by submitter, where the scheduler has them. */
    default Map<String, Double> priorities(Diagnostics diagnostics) {
        return Map.of();
    }

    /**
     * The latest submission or start among the query's jobs or users, or among those jobs that have {@code ended}. Null where there is
     * none, or accounting is never behind the scheduler.
     */
    default @Nullable Instant newestJob(Query query, boolean ended) {
        return null;
    }

    /** The jobs that wait for this one to succeed, and so can never start. */
    default List<StrandedJob> stranded(Job failed) {
        return List.of();
    }

    /** A clause on the setting by which a site hides other users' jobs, or nothing. */
    default String whyHidden() {
        return "";
    }

    /** The limits of each partition, where the scheduler tells them. */
    default Map<String, PartitionLimits> partitionLimits() {
        return Map.of();
    }

    /** The job, with the paths of its output where the scheduler still has them and accounting does not. */
    default Job withOutputPaths(Job job) {
        return job;
    }

    /** What the cluster and its partitions have today, where the scheduler tells it. */
    default Map<Capacity.Pool, Capacity> capacities() {
        return Map.of();
    }

    /** Whether the files that a job leaves in its scratch directory come back to where it was submitted. */
    default boolean returnsFiles() {
        return false;
    }

    /** Why the site's settings rule a safety net out, as a clause; null if they do not. */
    default @Nullable String whyNoNet() {
        return null;
    }
}
