package jobeff.source.record;

import java.nio.file.Path;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import jobeff.model.EntrySink;
import jobeff.model.Field;
import jobeff.model.Job;
import jobeff.model.JobSelector;
import jobeff.source.Diagnostics;
import jobeff.source.JobSource;
import jobeff.source.LiveSource;
import jobeff.source.Query;

/** A live scheduler's jobs, with the user's own records of them. */
public record RecordedJobs(LiveSource controller, OwnRecords records) implements JobSource {
    @Override
    public void read(Query query, EntrySink sink, Diagnostics diagnostics) {
        Set<Path> submitDirectories = new ConcurrentSkipListSet<>();
        Set<Long> arrays = new ConcurrentSkipListSet<>();
        Set<Field> fields = EnumSet.noneOf(Field.class);
        fields.addAll(query.fields());
        fields.addAll(controller.returnsFiles() ? Set.of(Field.WORKDIR) : Set.of());
        controller.read(
                new Query(query.window(), query.texts(), query.allClusters(), query.jobs(), fields, query.needs()),
                sink.changing(entry -> {
                    if (entry instanceof Job job && records.user().equals(job.text(Field.USER))) {
                        arrays.add(job.id().number());
                        String directory = controller.returnsFiles() ? job.text(Field.WORKDIR) : null;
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
}
