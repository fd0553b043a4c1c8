package jobeff.history;

import static java.util.Objects.requireNonNull;
import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Amount.known;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import jobeff.analysis.rollup.RollUp;
import jobeff.model.Entry;
import jobeff.model.EntryBuilder;
import jobeff.model.Field;
import jobeff.model.Job;
import jobeff.model.JobId;
import jobeff.source.CoveredWindow;

/** Knows a run that is imported again in another time zone, and gives its two readings the same times, so that they merge. */
final class ZoneCorrection {
    private static final long QUARTER_HOUR = 900;
    private static final List<Field> MOMENTS = List.of(Field.SUBMIT, Field.START, Field.END);

    private ZoneCorrection() {}

    /** Whether two records of one id differ only as two zones do. The offset itself may change within a run, with summer time. */
    static boolean shifted(Job one, Job other) {
        List<Long> shifts = MOMENTS.stream()
                .filter(moment -> known(one.amount(moment)) && known(other.amount(moment)))
                .map(moment -> other.amount(moment) - one.amount(moment))
                .toList();
        return !shifts.isEmpty()
                && shifts.stream()
                        .allMatch(shift -> shift != 0
                                && shift % QUARTER_HOUR == 0
                                && Math.abs(shift) < DayFiles.DAY
                                && Math.abs(shift - shifts.get(0)) <= 3600)
                && one.state() == other.state()
                && one.elapsed() == other.elapsed()
                && agree(one, other, Field.USER)
                && agree(one, other, Field.CLUSTER);
    }

    private static boolean agree(Job one, Job other, Field text) {
        return one.text(text) == null || other.text(text) == null || Objects.equals(one.text(text), other.text(text));
    }

    /** The entries of all the runs. The later import has the right times, unless the stored ones are in a window that a scheduler {@code answered}, in epoch seconds. */
    static List<Entry> aligned(List<List<Entry>> stored, List<List<Entry>> added, List<CoveredWindow> answered) {
        Map<JobId, List<List<Entry>>> byId = new TreeMap<>();
        added.forEach(run ->
                byId.computeIfAbsent(run.get(0).id(), id -> new ArrayList<>(1)).add(new ArrayList<>(run)));
        Map<JobId, List<Job>> storedById = new TreeMap<>();
        stored.forEach(run -> storedById
                .computeIfAbsent(run.get(0).id(), id -> new ArrayList<>(1))
                .add((Job) run.get(0)));
        List<Entry> all = new ArrayList<>();
        for (List<Entry> run : stored) {
            Job job = (Job) run.get(0);
            List<List<Entry>> same = byId.getOrDefault(job.id(), List.of());
            // Two attempts can be a quarter of an hour apart too, but then one of them is a plain repeat.
            List<Entry> twin = same.stream()
                    .filter(other -> shifted(job, (Job) other.get(0)))
                    .filter(other -> same.stream().noneMatch(repeat -> RollUp.oneRun(job, (Job) repeat.get(0)))
                            && requireNonNull(storedById.get(job.id())).stream()
                                    .noneMatch(repeat -> RollUp.oneRun(repeat, (Job) other.get(0))))
                    .findFirst()
                    .orElse(null);
            boolean exact = answered.stream()
                    .anyMatch(part -> part.window().contains(job.times().end()));
            if (twin != null && exact) {
                Job guess = (Job) twin.get(0);
                twin.replaceAll(entry -> moved(entry, guess, job));
            }
            run.forEach(entry -> all.add(twin == null || exact ? entry : moved(entry, job, (Job) twin.get(0))));
        }
        added.stream()
                .map(run -> run.get(0).id())
                .distinct()
                .forEach(id -> requireNonNull(byId.get(id)).forEach(all::addAll));
        return all;
    }

    private static Entry moved(Entry entry, Job from, Job to) {
        List<Field> shared = MOMENTS.stream()
                .filter(moment -> known(from.amount(moment)) && known(to.amount(moment)))
                .toList();
        EntryBuilder moved = entry.edit().set(Field.CLOCK_CHANGE, UNKNOWN);
        for (Field moment : MOMENTS) {
            Field model = shared.contains(moment) ? moment : shared.get(0);
            moved.set(
                    moment,
                    known(entry.amount(moment))
                            ? entry.amount(moment) + to.amount(model) - from.amount(model)
                            : UNKNOWN);
        }
        return moved.build();
    }
}
