package jobeff.analysis.rollup;

import static java.util.Objects.requireNonNull;
import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Amount.known;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import jobeff.model.Entry;
import jobeff.model.EntryBuilder;
import jobeff.model.Field;
import jobeff.model.Job;
import jobeff.model.JobId;
import jobeff.model.JobState;
import jobeff.model.Step;
import jobeff.model.TaskRange;
import org.jspecify.annotations.Nullable;

/** Merges the readings of one job or step, field by field. Neither their order nor their columns change the result. */
final class Readings {
    private static final int RUNNING = 1;
    private static final int ENDED = 2;

    private static final Set<Field> ALLOCATION =
            EnumSet.of(Field.ALLOCATED_NODES, Field.ALLOCATED_CPUS, Field.ALLOCATED_GPUS, Field.ALLOCATED_MEM_BYTES);

    private Readings() {}

    static Entry merged(List<? extends Entry> readings) {
        if (readings.size() == 1) {
            return readings.get(0);
        }
        Entry furthest = Collections.max(readings, Readings::compareProgress);
        List<Entry> latest = new ArrayList<>();
        for (Entry reading : readings) {
            // A reading with neither a state nor an end may be from any moment after the start.
            if (compareProgress(reading, furthest) == 0 || (vague(reading) && progress(furthest) >= RUNNING)) {
                latest.add(reading);
            }
        }
        EntryBuilder merged = new EntryBuilder(furthest.slots(), furthest.id());
        for (Field field : furthest.slots().amounts()) {
            if (field.merge() == Field.Merge.UNANIMOUS) {
                merged.set(field, readings.stream().allMatch(reading -> reading.flag(field)));
                continue;
            }
            long amount = amount(
                    field,
                    ALLOCATION.contains(field)
                            ? surest(latest, Field.ALLOCATION_GUESSED, reading -> known(reading.amount(field)))
                            : latest);
            merged.set(field, known(amount) || field.merge() == Field.Merge.LATEST ? amount : amount(field, readings));
        }
        for (Field field : furthest.slots().texts()) {
            String text = text(field, surest(latest, Field.TEXTS_GUESSED, reading -> reading.text(field) != null));
            merged.set(field, text != null || field.merge() == Field.Merge.LATEST ? text : text(field, readings));
        }
        return merged.build();
    }

    private static long amount(Field field, List<? extends Entry> readings) {
        long merged = UNKNOWN;
        for (Entry reading : readings) {
            long amount = reading.amount(field);
            if (!known(merged) || !known(amount)) {
                merged = Math.max(merged, amount);
            } else if (field.type() == Field.Type.NOTES) {
                merged |= amount;
            } else {
                merged = field.merge() == Field.Merge.EARLIEST ? Math.min(merged, amount) : Math.max(merged, amount);
            }
        }
        return merged;
    }

    /** The longest, since some forms cut texts short. */
    private static @Nullable String text(Field field, List<? extends Entry> readings) {
        String merged = null;
        for (Entry reading : readings) {
            String text = reading.text(field);
            if (text != null
                    && (merged == null
                            || length(text) > length(merged)
                            || (length(text) == length(merged) && text.compareTo(merged) > 0))) {
                merged = text;
            }
        }
        return merged;
    }

    private static int compareProgress(Entry one, Entry other) {
        int order = Integer.compare(progress(one), progress(other));
        if (order != 0 || progress(one) == ENDED || one instanceof Step) {
            return order;
        }
        order = Long.compare(one.elapsed(), other.elapsed());
        order = order != 0 ? order : Long.compare(one.amount(Field.SNAPSHOT), other.amount(Field.SNAPSHOT));
        // A waiting range shrinks as its tasks start.
        return order != 0 || one.id().form() != JobId.Form.RANGE ? order : Long.compare(tasks(other), tasks(one));
    }

    private static long tasks(Entry range) {
        return TaskRange.parse(requireNonNull(range.id().text())).size();
    }

    static boolean ended(Entry entry) {
        return entry.state().finished() || entry.state() == JobState.RESIZING;
    }

    private static int progress(Entry entry) {
        if (ended(entry) && !vague(entry)) {
            return ENDED;
        }
        return entry instanceof Job job && !job.started() ? 0 : RUNNING;
    }

    private static boolean vague(Entry entry) {
        return entry.state() == JobState.UNSTATED && !known(entry.amount(Field.END));
    }

    /** The readings that have a value and are free of a doubt, or else all. */
    private static List<Entry> surest(List<Entry> readings, Field doubt, Predicate<Entry> hasValue) {
        List<Entry> sure = readings.stream()
                .filter(reading -> !(reading instanceof Job && reading.flag(doubt)) && hasValue.test(reading))
                .toList();
        return sure.isEmpty() ? readings : sure;
    }

    /** A fixed-width column ends what it cuts with a plus sign, which may make it as long as the whole text. */
    private static int length(String text) {
        return text.length() - (text.endsWith("+") ? 1 : 0);
    }
}
