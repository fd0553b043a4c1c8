package jobeff.source;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import jobeff.model.EntrySink;
import jobeff.model.Job;
import jobeff.model.PartitionLimits;

/** Somewhere that accounting comes from. */
public interface JobSource {
    /** Adds at least the records that the query describes; the caller filters them again. */
    void read(Query query, EntrySink sink, Diagnostics diagnostics);

    /** Fair-share priorities by submitter, where the scheduler has them. */
    default Map<String, Double> priorities(Diagnostics diagnostics) {
        return Map.of();
    }

    /** A clause on the setting by which a site hides other users' jobs, or nothing. */
    default String whyHidden() {
        return "";
    }

    /** Whether it asks a scheduler, and so gives only what a query asks for. */
    default boolean live() {
        return false;
    }

    /** The files that accounting was read from, which no output may replace. */
    default List<Path> filesRead() {
        return List.of();
    }

    /** The limits of each partition, where the scheduler tells them. */
    default Map<String, PartitionLimits> partitionLimits() {
        return Map.of();
    }

    /** The job, with the paths of its output where the scheduler still has them and accounting does not. */
    default Job withOutputPaths(Job job) {
        return job;
    }

    /** Once it has been read: the windows that it says it holds whole. Empty where it does not say. */
    default List<Covered> covered() {
        return List.of();
    }
}
