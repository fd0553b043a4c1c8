package jobeff.analysis.rollup;

import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Amount.known;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import jobeff.model.Amount;
import jobeff.model.Entry;
import jobeff.model.EntryBuilder;
import jobeff.model.Field;
import jobeff.model.Job;
import jobeff.model.JobState;
import jobeff.model.Measured;
import jobeff.model.MemorySource;
import jobeff.model.Note;
import jobeff.model.Notes;
import jobeff.model.Timeline;
import jobeff.model.Times;
import org.jspecify.annotations.Nullable;

/** Puts what {@code jobeff record} measured on each node together with the scheduler's record of the run. */
final class RecordJoin {
    /** A node's clock may differ from the controller's. */
    private static final long CLOCK_SECONDS = 60;
    /** A run's start and end are not quite those of its script. */
    private static final long SLACK_SECONDS = 10;

    private static final double SLACK_SHARE = 0.05;
    /** A job that ignores the signal at its limit lives on for Slurm's KillWait, 30 seconds by default. */
    private static final long KILL_SECONDS = 45;

    private static final long UNSURE_BYTES = 10 * Amount.MIB;

    private RecordJoin() {}

    static boolean isRecord(Entry entry) {
        return entry.id().dialect().quirks().recordsUse();
    }

    /** The scheduler's attempts with their records, and then runs of which there are only records. */
    static List<Attempt> joined(List<Job> records, List<Attempt> scheduled) {
        IdentityHashMap<Attempt, List<Job>> owned = new IdentityHashMap<>();
        List<List<Job>> alone = new ArrayList<>();
        for (Job record : distinct(records)) {
            Attempt owner = scheduled.stream()
                    .filter(attempt -> apart(record, attempt) <= CLOCK_SECONDS)
                    .min(Comparator.comparingLong(attempt -> apart(record, attempt)))
                    .orElse(null);
            if (owner != null) {
                owned.computeIfAbsent(owner, absent -> new ArrayList<>()).add(record);
            } else if (record.id().dialect().quirks().standsAlone()) {
                runOf(record, alone).add(record);
            }
        }
        List<Attempt> all = new ArrayList<>();
        scheduled.forEach(attempt ->
                all.add(owned.containsKey(attempt) ? recorded(attempt, new RecordedUse(owned.get(attempt))) : attempt));
        alone.forEach(run -> all.add(new Attempt(1, List.of(new RecordedUse(run).asJob()), List.of())));
        return all;
    }

    /** Each once, in the order of their starts. */
    private static List<Job> distinct(List<Job> records) {
        Map<List<Object>, Job> distinct = new LinkedHashMap<>();
        records.forEach(record -> distinct.putIfAbsent(
                Arrays.asList(record.id().label(), record.text(Field.NODE_LIST), record.times(), record.measured()),
                record));
        return distinct.values().stream()
                .sorted(Comparator.comparingLong(record -> record.times().start()))
                .toList();
    }

    /** With no accounting, a pause between an id's records is what tells its attempts apart. */
    private static List<Job> runOf(Job record, List<List<Job>> runs) {
        for (List<Job> run : runs) {
            if (run.stream()
                    .anyMatch(other -> sameJob(record, other)
                            && record.times().start() <= other.times().end() + SLACK_SECONDS)) {
                return run;
            }
        }
        runs.add(new ArrayList<>());
        return runs.get(runs.size() - 1);
    }

    private static boolean sameJob(Job record, Job job) {
        return record.id().number() == job.id().number()
                && record.id().index() == job.id().index()
                && agree(record.cluster(), job.cluster())
                && agree(record.text(Field.USER), job.text(Field.USER));
    }

    private static boolean agree(@Nullable String one, @Nullable String other) {
        return one == null || other == null || one.equalsIgnoreCase(other);
    }

    /** How far the record's middle lies outside the attempt. An id alone is no proof, since ids come round again. */
    private static long apart(Job record, Attempt attempt) {
        Job job = attempt.last();
        long start = startOf(attempt);
        if (!job.started() || !known(start) || !sameJob(record, job)) {
            return Long.MAX_VALUE;
        }
        long middle = (record.times().start() + record.times().end()) / 2;
        long end = job.state().finished() ? job.times().endOrReach() : Long.MAX_VALUE;
        return Math.max(0, Math.max(start - middle, middle - end));
    }

    private static long startOf(Attempt attempt) {
        Times times = attempt.segments().get(0).times();
        return known(times.start()) || !known(times.end()) || !known(times.elapsed())
                ? times.start()
                : times.end() - times.elapsed();
    }

    private static Attempt recorded(Attempt attempt, RecordedUse use) {
        Job job = attempt.segments().get(0);
        Measured earlier = job.measured();
        long cpuMillis = earlier != null && known(earlier.cpuMillis())
                ? earlier.cpuMillis()
                : CpuTime.ofSteps(job, attempt.steps()).millis();
        Measured recorded = use.measured(job.allocated().gpus(), earlier);
        Timeline timeline = use.timeline(startOf(attempt), job.elapsed());
        EntryBuilder joined = job.edit().set(Field.TIMELINE, timeline == null ? null : timeline.text());
        Notes notes = job.notes();
        if (covers(use, attempt, cpuMillis, recorded)) {
            joined.measured(recorded)
                    .set(Field.MEASURED_READ_BYTES, use.total(Field.MEASURED_READ_BYTES))
                    .set(Field.MEASURED_WRITTEN_BYTES, use.total(Field.MEASURED_WRITTEN_BYTES));
            notes = notes.withIf(
                    recorded.nodePeakBytes()
                            > Math.max(1.1 * use.fullestNodeBytes(), (double) (use.fullestNodeBytes() + UNSURE_BYTES)),
                    Note.RECORD_UNSURE_PEAK);
        } else {
            MemoryPeak accounted = MemoryPeak.of(job, attempt.steps());
            boolean saysMore = recorded.peakBytes() > accounted.bytes();
            joined.measured(
                    !saysMore
                            ? null
                            : new Measured(
                                    MemorySource.RECORD,
                                    Math.max(cpuMillis, recorded.cpuMillis()),
                                    recorded.peakBytes(),
                                    Math.max(recorded.nodePeakBytes(), accounted.nodeBytes()),
                                    earlier == null ? UNKNOWN : earlier.gpuMillionths(),
                                    recorded.gpuMemoryBytes(),
                                    recorded.gpuCapacityBytes()));
            notes = notes.with(Note.RECORD_PARTIAL)
                    .withIf(saysMore, Note.MEMORY_LOWER_BOUND)
                    .withIf(saysMore && recorded.cpuMillis() > cpuMillis, Note.CPU_LOWER_BOUND);
        }
        List<Job> segments = new ArrayList<>(attempt.segments());
        segments.set(0, joined.notes(notes).job());
        return new Attempt(attempt.number(), segments, attempt.steps());
    }

    /** Where accounting has clearly more CPU time, some of the work ran out of the recorder's sight. */
    private static boolean covers(RecordedUse use, Attempt attempt, long accountedCpuMillis, Measured recorded) {
        Job job = attempt.last();
        long elapsed = job.state().finished() ? job.times().endOrReach() - startOf(attempt) : job.elapsed();
        double slack = Math.max(SLACK_SECONDS, SLACK_SHARE * (double) elapsed)
                + (job.state() == JobState.COMPLETED ? 0 : Math.min(KILL_SECONDS, elapsed / 2.0));
        return use.nodeCount() >= Amount.or(job.allocated().nodes(), use.expectedNodes())
                && use.leastCoveredSeconds() >= elapsed - slack
                && accountedCpuMillis <= 1.1 * recorded.cpuMillis() + 2000;
    }
}
