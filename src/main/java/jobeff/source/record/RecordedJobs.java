package jobeff.source.record;

import java.nio.file.Path;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import jobeff.model.Capacity;
import jobeff.model.EntrySink;
import jobeff.model.Field;
import jobeff.model.Job;
import jobeff.model.JobSelector;
import jobeff.model.PartitionLimits;
import jobeff.source.Diagnostics;
import jobeff.source.LiveSource;
import jobeff.source.Query;
import org.jspecify.annotations.Nullable;

/** A live scheduler's jobs, with the user's own records of them. */
public record RecordedJobs(LiveSource scheduler, OwnRecords records) implements LiveSource {
    @Override
    public void read(Query query, EntrySink sink, Diagnostics diagnostics) {
        Set<Path> submitDirectories = new ConcurrentSkipListSet<>();
        Set<Long> arrays = new ConcurrentSkipListSet<>();
        Set<Field> fields = EnumSet.noneOf(Field.class);
        fields.addAll(query.fields());
        fields.addAll(scheduler.returnsFiles() ? Set.of(Field.WORKDIR) : Set.of());
        scheduler.read(
                new Query(query.window(), query.texts(), query.allClusters(), query.jobs(), fields, query.needs()),
                sink.changing(entry -> {
                    if (entry instanceof Job job && records.user().equals(job.text(Field.USER))) {
                        arrays.add(job.id().number());
                        String directory = scheduler.returnsFiles() ? job.text(Field.WORKDIR) : null;
                        submitDirectories.addAll(
                                directory == null || directory.indexOf(0) >= 0 ? Set.of() : Set.of(Path.of(directory)));
                    }
                    return entry;
                }),
                diagnostics);
        if (!arrays.isEmpty()) {
            // A task may have been asked for by its own number, and its record is filed under the array's.
            Query own = new Query(
                    query.window(),
                    Map.of(),
                    false,
                    arrays.stream().map(JobSelector::whole).toList(),
                    fields,
                    query.needs());
            records.read(own, sink, diagnostics);
            OwnRecords.read(submitDirectories, own, sink, diagnostics);
        }
    }

    @Override
    public Map<String, Double> priorities(Diagnostics diagnostics) {
        return scheduler.priorities(diagnostics);
    }

    @Override
    public @Nullable String whyNoNet() {
        return scheduler.whyNoNet();
    }

    @Override
    public String whyHidden() {
        return scheduler.whyHidden();
    }

    @Override
    public Map<String, PartitionLimits> partitionLimits() {
        return scheduler.partitionLimits();
    }

    @Override
    public Job withOutputPaths(Job job) {
        return scheduler.withOutputPaths(job);
    }

    @Override
    public Map<Capacity.Pool, Capacity> capacities() {
        return scheduler.capacities();
    }
}
