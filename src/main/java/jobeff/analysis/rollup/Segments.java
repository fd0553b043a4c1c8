package jobeff.analysis.rollup;

import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Amount.known;

import jobeff.model.Amount;
import jobeff.model.Field;
import jobeff.model.Job;
import jobeff.model.JobState;
import jobeff.model.Note;
import jobeff.model.Quirks;
import jobeff.model.Resources;
import jobeff.model.Run;
import jobeff.model.Times;
import org.jspecify.annotations.Nullable;

/** A job over its whole life, and what it held during it. */
record Segments(Job job, Run.Held held) {
    private static final Run.Held NOTHING = new Run.Held(null, null, null, null, null);

    /** Where the columns cannot show whether a cancelled job ran, its steps do. */
    static Segments of(Attempt attempt) {
        Job read = checked(attempt.last());
        Job job =
                read.state() == JobState.REQUEUED ? read.id().dialect().quirks().asKilled(read, attempt.steps()) : read;
        boolean ranAfterAll = !job.started()
                && !known(job.elapsed())
                && job.state().finished()
                && !attempt.steps().isEmpty();
        return attempt.segments().size() > 1
                ? join(attempt)
                : of(
                        ranAfterAll
                                ? job.edit()
                                        .set(Field.STARTED, true)
                                        .allocated(job.requested())
                                        .job()
                                : job);
    }

    /** The record as figures may use it. */
    static Job checked(Job record) {
        // A reading with fewer columns may have taken the request for an allocation.
        Job job = record.notes().has(Note.MEMORY_NOT_SCHEDULED)
                ? record.edit()
                        .set(Field.REQUESTED_MEM_BYTES, UNKNOWN)
                        .set(Field.ALLOCATED_MEM_BYTES, UNKNOWN)
                        .job()
                : record;
        Job plausible = Plausibility.of(job);
        return Plausibility.same(plausible, job)
                ? job
                : plausible
                        .edit()
                        .notes(job.notes().with(Note.IMPOSSIBLE_VALUE))
                        .job();
    }

    static Segments of(Job job) {
        return new Segments(job, job.started() ? held(job.allocated(), job.elapsed()) : NOTHING);
    }

    /** Adds up the segments of a resized job, each second once. */
    private static Segments join(Attempt attempt) {
        Job first = checked(attempt.segments().get(0));
        Quirks quirks = first.id().dialect().quirks();
        Resources largest = quirks.firstAllocation(first, attempt.steps());
        long elapsed = first.elapsed();
        long cpuMillis = first.cpuMillis();
        Run.Held held = held(largest, elapsed);
        Times previous = first.times();
        for (Job segment :
                attempt.segments().stream().skip(1).map(Segments::checked).toList()) {
            Times times = segment.times();
            long seconds = quirks.addedSeconds(times, previous, elapsed);
            held = sum(held, held(segment.allocated(), seconds));
            elapsed = Amount.plus(elapsed, seconds);
            cpuMillis = Amount.plus(cpuMillis, segment.cpuMillis());
            largest = largest.largest(segment.allocated());
            previous = times;
        }
        long end = attempt.last().state().finished() ? previous.endOrReach() : UNKNOWN;
        Times whole = new Times(first.times().submit(), first.times().start(), end, elapsed, previous.limit());
        return new Segments(
                first.edit()
                        .outcome(attempt.last().outcome())
                        .times(whole)
                        .allocated(largest)
                        .set(Field.CPU_MILLIS, cpuMillis)
                        .job(),
                held);
    }

    private static Run.Held held(Resources allocated, long seconds) {
        if (!known(seconds)) {
            return NOTHING;
        }
        double time = (double) seconds;
        return new Run.Held(
                product(allocated.cpus(), time),
                product(allocated.nodes(), time),
                product(allocated.gpus(), time),
                product(allocated.memoryBytes(), time / Amount.GIB),
                product(allocated.billing(), time));
    }

    private static @Nullable Double product(long amount, double factor) {
        return known(amount) ? amount * factor : null;
    }

    private static Run.Held sum(Run.Held one, Run.Held other) {
        return new Run.Held(
                sum(one.coreSeconds(), other.coreSeconds()),
                sum(one.nodeSeconds(), other.nodeSeconds()),
                sum(one.gpuSeconds(), other.gpuSeconds()),
                sum(one.memoryGibSeconds(), other.memoryGibSeconds()),
                sum(one.billingSeconds(), other.billingSeconds()));
    }

    private static @Nullable Double sum(@Nullable Double one, @Nullable Double other) {
        return one == null || other == null ? null : one + other;
    }
}
