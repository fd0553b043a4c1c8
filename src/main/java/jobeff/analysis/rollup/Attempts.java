package jobeff.analysis.rollup;

import static java.util.Objects.requireNonNullElse;
import static jobeff.model.Amount.known;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import jobeff.model.Amount;
import jobeff.model.Entry;
import jobeff.model.Field;
import jobeff.model.Job;
import jobeff.model.JobId;
import jobeff.model.JobState;
import jobeff.model.Step;
import jobeff.model.Times;
import org.jspecify.annotations.Nullable;

/** Sorts the entries of one id into attempts: repeats go, segments join, and each step finds its job. */
record Attempts(List<Attempt> all, int orphanSteps) {

    /** A requeue stamps a new submission at once, so a longer gap shows that the id came round again. */
    private static final long LONGEST_GAP = 30 * 86_400L;

    static Attempts of(List<Entry> read) {
        for (Entry entry : read) {
            if (RecordJoin.isRecord(entry)) {
                return withRecords(read);
            }
        }
        List<Entry> entries = RepeatedHour.resolved(read);
        Attempt lone = loneAttempt(entries);
        if (lone != null) {
            return new Attempts(List.of(lone), 0);
        }
        if (entries.stream().anyMatch(TaskJoin::isTask)) {
            List<Entry> others =
                    entries.stream().filter(entry -> !TaskJoin.isTask(entry)).toList();
            Attempts scheduled = others.isEmpty() ? new Attempts(List.of(), 0) : of(others);
            List<Job> tasks = entries.stream()
                    .filter(entry -> entry instanceof Job && TaskJoin.isTask(entry))
                    .map(Job.class::cast)
                    .toList();
            return new Attempts(TaskJoin.joined(tasks, scheduled.all), scheduled.orphanSteps);
        }
        List<Attempt> all = new ArrayList<>();
        int orphans = 0;
        for (List<Entry> ofOneJob : byJob(entries)) {
            List<Attempt> attempts = attempts(ofOneJob);
            all.addAll(attempts);
            orphans += attempts.isEmpty() ? ofOneJob.size() : 0;
        }
        return new Attempts(all, orphans);
    }

    private static Attempts withRecords(List<Entry> read) {
        List<Entry> others =
                read.stream().filter(entry -> !RecordJoin.isRecord(entry)).toList();
        Attempts scheduled = others.isEmpty() ? new Attempts(List.of(), 0) : of(others);
        List<Job> records = read.stream()
                .filter(entry -> entry instanceof Job && RecordJoin.isRecord(entry))
                .map(Job.class::cast)
                .toList();
        return new Attempts(RecordJoin.joined(records, scheduled.all), scheduled.orphanSteps);
    }

    /** The usual case, a job and then its steps, without the cost of the general one. */
    private static @Nullable Attempt loneAttempt(List<Entry> entries) {
        if (!(entries.get(0) instanceof Job job)) {
            return null;
        }
        List<Step> steps = new ArrayList<>(entries.size() - 1);
        for (int index = 1; index < entries.size(); index++) {
            if (!(entries.get(index) instanceof Step step)
                    || !step.id().sameAs(job.id())
                    || !Objects.equals(step.cluster(), job.cluster())
                    || precedes(step, job)) {
                return null;
            }
            steps.add(step);
        }
        return new Attempt((int) Amount.or(job.amount(Field.ATTEMPT), 1), List.of(job), DistinctSteps.of(steps));
    }

    private static Collection<List<Entry>> byJob(List<Entry> entries) {
        // A dump without the Cluster column may overlap one that has it.
        List<String> named = entries.stream()
                .map(Entry::cluster)
                .filter(Objects::nonNull)
                .map(cluster -> cluster.toLowerCase(Locale.ROOT))
                .distinct()
                .toList();
        String usual = named.size() == 1 ? named.get(0) : "";
        record Identity(JobId id, String cluster) {}
        Map<Identity, List<Entry>> groups = new TreeMap<>(
                Comparator.comparing(Identity::id).thenComparing(Identity::cluster, String.CASE_INSENSITIVE_ORDER));
        for (Entry entry : entries) {
            // A waiting range shrinks from dump to dump, so its text does not identify it.
            boolean waitingRange =
                    entry.id().form() == JobId.Form.RANGE && !entry.state().finished();
            JobId id = waitingRange ? finishedTwin(entry, entries) : entry.id();
            groups.computeIfAbsent(
                            new Identity(id, requireNonNullElse(entry.cluster(), usual)), key -> new ArrayList<>())
                    .add(entry);
        }
        return groups.values();
    }

    private static JobId finishedTwin(Entry range, List<Entry> entries) {
        boolean cancelledSince = entries.stream()
                .anyMatch(other -> other.state().finished() && other.id().sameAs(range.id()));
        return cancelledSince
                ? range.id()
                : JobId.range(range.id().dialect(), range.id().number(), "");
    }

    private static List<Attempt> attempts(List<Entry> entries) {
        List<Job> records = entries.stream()
                .filter(Job.class::isInstance)
                .map(Job.class::cast)
                .toList();
        if (records.isEmpty()) {
            return List.of();
        }
        DistinctRecords distinct = new DistinctRecords(records);
        List<Attempt> attempts = joinSegments(inOrder(distinct.all()));
        IdentityHashMap<Job, Attempt> attemptOf = new IdentityHashMap<>();
        NavigableMap<Long, Attempt> byStart = new TreeMap<>();
        for (Attempt attempt : attempts) {
            attempt.segments().forEach(segment -> attemptOf.put(segment, attempt));
            Job first = attempt.segments().get(0);
            if (first.started() && known(began(first.times()))) {
                byStart.put(began(first.times()), attempt);
            }
        }
        Job above = records.get(0);
        for (Entry entry : entries) {
            if (entry instanceof Job job) {
                above = job;
            } else if (entry instanceof Step step) {
                Map.Entry<Long, Attempt> latest = byStart.floorEntry(began(step.times()));
                Attempt owner = latest != null
                        ? latest.getValue()
                        : attemptOf.getOrDefault(distinct.of(above), attempts.get(0));
                if (!precedes(step, owner.segments().get(0))) {
                    owner.steps().add(step);
                }
            }
        }
        return attempts.stream()
                .map(attempt -> new Attempt(attempt.number(), attempt.segments(), DistinctSteps.of(attempt.steps())))
                .toList();
    }

    /** By time where all have one. An unfinished record with no time is an earlier sight of a run that has ended. */
    private static List<Job> inOrder(List<Job> distinct) {
        List<Job> ordered = new ArrayList<>(distinct);
        ToLongFunction<Job> time =
                job -> Amount.or(job.times().submit(), job.times().start());
        if (ordered.stream().anyMatch(job -> job.state().finished() && job.state() != JobState.REQUEUED)) {
            ordered.removeIf(job -> !Readings.ended(job) && !known(time.applyAsLong(job)));
        }
        boolean dated = ordered.stream().allMatch(job -> known(time.applyAsLong(job)));
        ordered.sort(
                dated
                        ? Comparator.comparingLong(time)
                                .thenComparingLong(job -> job.times().start())
                        : Comparator.comparing(
                                job -> job.state() != JobState.REQUEUED && job.state() != JobState.RESIZING));
        return ordered;
    }

    private static List<Attempt> joinSegments(List<Job> ordered) {
        List<Attempt> attempts = new ArrayList<>();
        for (Job job : ordered) {
            Attempt previous = attempts.isEmpty() ? null : attempts.get(attempts.size() - 1);
            if (previous != null && previous.last().state() == JobState.RESIZING) {
                previous.segments().add(job);
            } else {
                boolean again = previous != null && follows(job, previous.last());
                int number = (int)
                        Math.max(job.amount(Field.ATTEMPT), previous != null && again ? previous.number() + 1 : 1);
                attempts.add(new Attempt(number, new ArrayList<>(List.of(job)), new ArrayList<>()));
            }
        }
        return attempts;
    }

    /** Ids wrap around, and neither another user's job nor one from long before is an earlier attempt. */
    private static boolean follows(Job job, Job earlier) {
        long began = Amount.or(job.times().submit(), job.times().start());
        long ended = earlier.times().endOrReach();
        return Objects.equals(earlier.text(Field.USER), job.text(Field.USER))
                && (!known(ended) || began - ended < LONGEST_GAP);
    }

    /** Whether the step is from an earlier attempt that is not in the input. A minute allows for clocks that differ. */
    private static boolean precedes(Step step, Job job) {
        return known(step.times().end())
                && step.times().end() + 60 < job.times().start();
    }

    private static long began(Times times) {
        return Amount.or(times.start(), times.submit());
    }
}
