package jobeff.analysis.rollup;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Amount.known;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import java.util.stream.LongStream;
import jobeff.model.Amount;
import jobeff.model.Entry;
import jobeff.model.Job;
import jobeff.model.JobId;
import jobeff.model.JobState;
import jobeff.model.Label;
import jobeff.model.Step;
import jobeff.model.TaskRange;
import jobeff.model.Times;
import org.jspecify.annotations.Nullable;

/** Sorts the entries of one id into attempts: repeats go, segments join, and each step finds its job. */
record Attempts(List<Attempt> all, int orphanSteps) {
    /** Of two records of one run, the greater is the later or the fuller. */
    private static final Comparator<Job> LATER = Comparator.<Job>comparingInt(
                    job -> progress(job.outcome().state(), job.started()))
            .thenComparingLong(job -> job.times().elapsed())
            .thenComparingLong(
                    job -> job.extras() == null ? UNKNOWN : job.extras().snapshot())
            .thenComparingLong(job -> job.id().form() == JobId.Form.RANGE
                    ? -TaskRange.parse(requireNonNull(job.id().text())).size()
                    : 0)
            .thenComparingInt(Attempts::fullness)
            .thenComparingLong(Job::cpuMillis)
            .thenComparing(job -> job.outcome().state());

    static Attempts of(List<Entry> entries) {
        Attempt lone = loneAttempt(entries);
        if (lone != null) {
            return new Attempts(List.of(lone), 0);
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
        return new Attempt((int) Amount.or(job.attempt(), 1), List.of(job), DistinctSteps.of(steps));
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
        record Key(JobId id, String cluster) {}
        Map<Key, List<Entry>> groups =
                new TreeMap<>(Comparator.comparing(Key::id).thenComparing(Key::cluster, String.CASE_INSENSITIVE_ORDER));
        for (Entry entry : entries) {
            // A waiting range shrinks from dump to dump, so its text does not identify it.
            boolean waitingRange = entry.id().form() == JobId.Form.RANGE
                    && !entry.outcome().state().finished();
            JobId id = waitingRange ? finishedTwin(entry, entries) : entry.id();
            groups.computeIfAbsent(new Key(id, requireNonNullElse(entry.cluster(), usual)), key -> new ArrayList<>())
                    .add(entry);
        }
        return groups.values();
    }

    private static JobId finishedTwin(Entry range, List<Entry> entries) {
        boolean cancelledSince = entries.stream()
                .anyMatch(other ->
                        other.outcome().state().finished() && other.id().sameAs(range.id()));
        return cancelledSince ? range.id() : JobId.range(range.id().number(), "");
    }

    private static List<Attempt> attempts(List<Entry> entries) {
        List<Job> distinct = new ArrayList<>();
        Map<Object, Integer> seen = new HashMap<>();
        IdentityHashMap<Step, Integer> rowAbove = new IdentityHashMap<>();
        int above = 0;
        for (Entry entry : entries) {
            if (entry instanceof Job job) {
                above = merge(job, distinct, seen);
            } else {
                rowAbove.put((Step) entry, above);
            }
        }
        if (distinct.isEmpty()) {
            return List.of();
        }
        List<Attempt> attempts = joinSegments(inOrder(distinct));
        IdentityHashMap<Job, Attempt> attemptOf = new IdentityHashMap<>();
        NavigableMap<Long, Attempt> byStart = new TreeMap<>();
        for (Attempt attempt : attempts) {
            attempt.segments().forEach(segment -> attemptOf.put(segment, attempt));
            Job first = attempt.segments().get(0);
            if (first.started() && known(began(first.times()))) {
                byStart.put(began(first.times()), attempt);
            }
        }
        for (Entry entry : entries) {
            if (entry instanceof Step step) {
                Map.Entry<Long, Attempt> latest = byStart.floorEntry(began(step.times()));
                Attempt owner = latest != null
                        ? latest.getValue()
                        : attemptOf.getOrDefault(distinct.get(requireNonNull(rowAbove.get(step))), attempts.get(0));
                if (!precedes(step, owner.segments().get(0))) {
                    owner.steps().add(step);
                }
            }
        }
        return attempts.stream()
                .map(attempt -> new Attempt(attempt.number(), attempt.segments(), DistinctSteps.of(attempt.steps())))
                .toList();
    }

    /** Adds the record, or lets the later of it and its earlier self stand, and returns where it is. */
    private static int merge(Job job, List<Job> distinct, Map<Object, Integer> seen) {
        Times times = job.times();
        List<Object> marks = new ArrayList<>();
        if (known(times.submit())) {
            marks.add(List.of("submit", times.submit()));
        }
        if (known(times.start())) {
            marks.add(List.of("start", times.start()));
        }
        marks.add(job.outcome().state().finished() ? List.of(job.outcome().state(), times.elapsed()) : "unfinished");
        int place = marks.stream()
                .map(seen::get)
                .filter(Objects::nonNull)
                .filter(earlier -> mayBeOneRun(distinct.get(earlier), job))
                .findFirst()
                .orElse(distinct.size());
        if (place == distinct.size()) {
            distinct.add(job);
        } else if (LATER.compare(job, distinct.get(place)) > 0) {
            distinct.set(place, job);
        }
        marks.forEach(mark -> seen.put(mark, place));
        return place;
    }

    private static boolean mayBeOneRun(Job left, Job right) {
        Times one = left.times();
        Times other = right.times();
        if (known(one.submit()) && known(other.submit())) {
            return one.submit() == other.submit();
        }
        if (known(one.start()) && known(other.start())) {
            return one.start() == other.start();
        }
        return !known(one.end()) || !known(other.end()) || one.end() == other.end();
    }

    /** By time where all have one. An unfinished record with no time is an earlier sight of a run that has ended. */
    private static List<Job> inOrder(List<Job> distinct) {
        List<Job> ordered = new ArrayList<>(distinct);
        ToLongFunction<Job> time =
                job -> Amount.or(job.times().submit(), job.times().start());
        if (ordered.stream()
                .anyMatch(
                        job -> job.outcome().state().finished() && job.outcome().state() != JobState.REQUEUED)) {
            ordered.removeIf(
                    job -> progress(job.outcome().state(), job.started()) < 2 && !known(time.applyAsLong(job)));
        }
        boolean dated = ordered.stream().allMatch(job -> known(time.applyAsLong(job)));
        ordered.sort(
                dated
                        ? Comparator.comparingLong(time)
                        : Comparator.comparing(job -> job.outcome().state() != JobState.REQUEUED
                                && job.outcome().state() != JobState.RESIZING));
        return ordered;
    }

    private static List<Attempt> joinSegments(List<Job> ordered) {
        List<Attempt> attempts = new ArrayList<>();
        for (Job job : ordered) {
            Attempt previous = attempts.isEmpty() ? null : attempts.get(attempts.size() - 1);
            if (previous != null && previous.last().outcome().state() == JobState.RESIZING) {
                previous.segments().add(job);
            } else {
                // Ids wrap around, and another user's job is no earlier attempt.
                boolean again = previous != null
                        && Objects.equals(
                                previous.last().labels().get(Label.USER),
                                job.labels().get(Label.USER));
                int number = (int) Math.max(job.attempt(), previous != null && again ? previous.number() + 1 : 1);
                attempts.add(new Attempt(number, new ArrayList<>(List.of(job)), new ArrayList<>()));
            }
        }
        return attempts;
    }

    /** Whether the step is from an earlier attempt that is not in the input. A minute allows for clocks that differ. */
    private static boolean precedes(Step step, Job job) {
        return known(step.times().end())
                && step.times().end() + 60 < job.times().start();
    }

    private static long began(Times times) {
        return Amount.or(times.start(), times.submit());
    }

    private static int progress(JobState state, boolean started) {
        return state.finished() || state == JobState.RESIZING ? 2 : started ? 1 : 0;
    }

    private static int fullness(Job job) {
        long amounts = LongStream.of(
                        job.times().submit(),
                        job.times().start(),
                        job.times().limit(),
                        job.allocated().cpus(),
                        job.allocated().memoryBytes(),
                        job.allocated().gpus(),
                        job.cpuMillis())
                .filter(Amount::known)
                .count();
        return (int) (amounts
                        + Arrays.stream(Label.values())
                                .filter(label -> job.labels().get(label) != null)
                                .count())
                + (job.measured() == null ? 0 : 1);
    }
}
