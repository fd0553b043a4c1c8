package jobeff.analysis.rollup;

import static java.util.Objects.requireNonNull;
import static jobeff.model.Amount.known;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import jobeff.model.Job;
import jobeff.model.JobState;
import jobeff.model.Times;

/** Finds which of the job records of one id are readings of the same run, and merges those. */
final class DistinctRecords {
    /** Records that share no mark are compared with each other, which only a few runs can afford. */
    private static final int FEW = 64;

    /** HTCondor writes a submission to its event log a little after the time that the job's ad has. */
    private static final long LOG_DELAY_SECONDS = 60;

    private final List<List<Job>> readings = new ArrayList<>();
    private final List<Job> merged = new ArrayList<>();
    private final Map<Object, Integer> marks = new HashMap<>();
    private final IdentityHashMap<Job, Integer> places = new IdentityHashMap<>();

    /** Those that tell most about their run come first, so that the input's order cannot pair them differently. */
    DistinctRecords(List<Job> records) {
        records.stream()
                .sorted(Comparator.comparingInt(DistinctRecords::vagueness))
                .forEach(this::add);
        for (int place = 0; place < merged.size(); place++) {
            merged.set(place, (Job) Readings.merged(readings.get(place)));
        }
    }

    List<Job> all() {
        return merged;
    }

    /** What a record became. */
    Job of(Job reading) {
        return merged.get(requireNonNull(places.get(reading)));
    }

    private static int vagueness(Job job) {
        Times times = job.times();
        return (known(times.submit()) ? 0 : 8)
                + (known(times.start()) ? 0 : 4)
                + (job.state() == JobState.UNSTATED ? 2 : 0)
                + (known(times.elapsed()) ? 0 : 1);
    }

    private void add(Job job) {
        List<Object> own = marks(job);
        int place = own.stream()
                .map(marks::get)
                .filter(Objects::nonNull)
                .filter(earlier -> timesAgree(merged.get(earlier), job))
                .findFirst()
                .orElseGet(() -> lastCompatible(job));
        if (place == merged.size()) {
            merged.add(job);
            readings.add(new ArrayList<>(2));
        } else {
            merged.set(place, (Job) Readings.merged(List.of(merged.get(place), job)));
        }
        readings.get(place).add(job);
        places.put(job, place);
        own.forEach(mark -> marks.put(mark, place));
    }

    private static List<Object> marks(Job job) {
        Times times = job.times();
        List<Object> marks = new ArrayList<>();
        if (known(times.submit())) {
            marks.add(List.of("submit", times.submit()));
        }
        if (known(times.start())) {
            marks.add(List.of("start", times.start()));
        }
        marks.add(job.state().finished() ? List.of(job.state(), times.elapsed()) : "unfinished");
        if (job.id().dialect().quirks().oneRunForEachJob() && known(times.submit())) {
            marks.add("queued");
        }
        return marks;
    }

    /** Where a record has too few columns to be told from several runs, it is of the last, which is what schedulers show by default. */
    private int lastCompatible(Job job) {
        return IntStream.range(0, merged.size() > FEW ? 0 : merged.size())
                .filter(place -> timesAgree(merged.get(place), job) && outcomesAgree(merged.get(place), job))
                .boxed()
                .max(Comparator.comparing((Integer place) -> merged.get(place).state() != JobState.REQUEUED)
                        .thenComparingLong(place -> Math.max(
                                merged.get(place).times().submit(),
                                merged.get(place).times().start())))
                .orElse(merged.size());
    }

    private static boolean timesAgree(Job left, Job right) {
        Times one = left.times();
        Times other = right.times();
        if (left.id().dialect().quirks().rerunsKeepSubmission() && known(one.start()) && known(other.start())) {
            return one.start() == other.start();
        }
        if (known(one.submit()) && known(other.submit())) {
            return left.id().dialect().quirks().oneRunForEachJob()
                    ? queuedTogether(one, other)
                    : one.submit() == other.submit();
        }
        if (known(one.start()) && known(other.start())) {
            return one.start() == other.start();
        }
        return !known(one.end()) || !known(other.end()) || one.end() == other.end();
    }

    private static boolean queuedTogether(Times one, Times other) {
        long firstToLeave = Math.min(Math.max(one.submit(), one.end()), Math.max(other.submit(), other.end()));
        return Math.max(one.submit(), other.submit()) <= firstToLeave + LOG_DELAY_SECONDS;
    }

    private static boolean outcomesAgree(Job left, Job right) {
        return (left.state() == right.state()
                        || left.state() == JobState.UNSTATED
                        || right.state() == JobState.UNSTATED)
                && (left.elapsed() == right.elapsed() || !known(left.elapsed()) || !known(right.elapsed()));
    }
}
