package jobeff.source.workflow;

import java.nio.file.Path;
import java.time.Instant;
import java.util.EnumSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import jobeff.model.Amount;
import jobeff.model.EntrySink;
import jobeff.model.Failure;
import jobeff.model.Field;
import jobeff.model.JobId;
import jobeff.model.JobSelector;
import jobeff.model.Window;
import jobeff.source.Diagnostics;
import jobeff.source.JobSource;
import jobeff.source.Query;
import jobeff.source.WatchedSink;

/** Saved traces, and then what the scheduler has on the jobs that they name. */
public record TracedJobs(JobSource traces, JobSource scheduler) implements JobSource {
    /** More ids than this are asked for by their period. */
    private static final int MOST_IDS = 1000;

    private static final long MARGIN_SECONDS = 86_400;

    @Override
    public void read(Query query, EntrySink sink, Diagnostics diagnostics) {
        WatchedSink watched = new WatchedSink(
                sink,
                entry -> entry.id().dialect().equals(TaskDialect.TASKS)
                        && entry.id().number() < JobId.ENGINE_NUMBERS);
        traces.read(query, watched, diagnostics);
        Set<Long> numbers =
                watched.kept().stream().map(task -> task.id().number()).collect(Collectors.toCollection(TreeSet::new));
        if (numbers.isEmpty()) {
            throw Failure.of(
                    "--with-accounting needs a Nextflow trace whose native_id field has the scheduler's job ids");
        }
        LongSummaryStatistics submitted = watched.kept().stream()
                .mapToLong(task -> task.times().submit())
                .filter(Amount::known)
                .summaryStatistics();
        long ended =
                watched.kept().stream().mapToLong(task -> task.times().end()).reduce(submitted.getMax(), Math::max);
        boolean byPeriod = numbers.size() > MOST_IDS && submitted.getCount() > 0;
        Set<Field> fields = EnumSet.of(Field.NAME);
        fields.addAll(query.fields());
        Query jobs = new Query(
                byPeriod
                        ? new Window(
                                Instant.ofEpochSecond(submitted.getMin() - MARGIN_SECONDS),
                                Instant.ofEpochSecond(ended + MARGIN_SECONDS))
                        : new Window(null, null),
                query.texts(),
                query.allClusters(),
                byPeriod ? List.of() : numbers.stream().map(JobSelector::whole).toList(),
                fields,
                query.needs());
        // An id may have belonged to another job before.
        long earliest = submitted.getCount() == 0 ? 0 : submitted.getMin() - MARGIN_SECONDS;
        scheduler.read(
                jobs,
                sink.changing(entry -> numbers.contains(entry.id().number())
                                && Amount.or(entry.times().end(), earliest) >= earliest
                        ? entry
                        : null),
                diagnostics);
    }

    @Override
    public List<Path> filesRead() {
        return traces.filesRead();
    }
}
