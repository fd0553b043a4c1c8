package jobeff.analysis.rollup;

import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Amount.known;

import java.util.List;
import java.util.stream.Stream;
import jobeff.model.Amount;
import jobeff.model.Entry;
import jobeff.model.EntryBuilder;
import jobeff.model.Field;
import jobeff.model.Job;
import jobeff.model.JobState;
import jobeff.model.Step;
import jobeff.model.Times;

/** Moves the times that were read as the first pass through a repeated hour to the second, where a job's other records demand it. */
final class RepeatedHour {
    private static final long HOUR = 3600;
    private static final long SLACK = 5;

    private RepeatedHour() {}

    static List<Entry> resolved(List<Entry> entries) {
        boolean touched = false;
        for (Entry entry : entries) {
            touched |= entry.flag(Field.CLOCK_CHANGE);
        }
        if (!touched) {
            return entries;
        }
        List<Job> interrupted =
                jobs(entries).filter(job -> job.state() == JobState.REQUEUED).toList();
        List<Entry> placed = entries.stream()
                .map(entry -> entry instanceof Job job && job.state() != JobState.REQUEUED
                        ? afterAll(job, interrupted)
                        : entry)
                .toList();
        List<Times> runs = jobs(placed)
                .map(Job::times)
                .filter(times -> known(times.start()))
                .toList();
        return placed.stream()
                .map(entry -> entry instanceof Step && fit(entry.times(), HOUR, runs) > fit(entry.times(), 0, runs)
                        ? notBefore(entry, entry.amount(Field.CLOCK_CHANGE))
                        : entry)
                .toList();
    }

    private static Stream<Job> jobs(List<Entry> entries) {
        return entries.stream().filter(Job.class::isInstance).map(Job.class::cast);
    }

    /** A job's last attempt is submitted once the one before it has ended. */
    private static Entry afterAll(Job last, List<Job> interrupted) {
        long ended = interrupted.stream()
                .mapToLong(job -> job.times().endOrReach())
                .max()
                .orElse(UNKNOWN);
        long began = Amount.or(last.times().submit(), last.times().start());
        return began < ended - SLACK ? notBefore(last, last.amount(Field.CLOCK_CHANGE)) : last;
    }

    /** 2 for a step that starts with a run, 1 for one that starts during one, and otherwise 0. */
    private static int fit(Times step, long shift, List<Times> runs) {
        long start = step.start() + shift;
        return runs.stream()
                .mapToInt(run -> Math.abs(start - run.start()) <= SLACK
                        ? 2
                        : start > run.start() && start <= run.endOrReach() + SLACK ? 1 : 0)
                .max()
                .orElse(0);
    }

    private static Entry notBefore(Entry entry, long change) {
        EntryBuilder moved = entry.edit();
        for (Field field : List.of(Field.SUBMIT, Field.START, Field.END)) {
            long time = entry.amount(field);
            moved.set(field, known(time) && time < change && time >= change - HOUR ? time + HOUR : time);
        }
        return moved.build();
    }
}
