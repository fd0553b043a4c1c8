package jobeff.history;

import static java.util.Objects.requireNonNullElse;
import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Amount.known;

import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;
import jobeff.model.Amount;
import jobeff.model.Entry;
import jobeff.model.EntryBuilder;
import jobeff.model.Field;
import jobeff.model.Job;
import org.jspecify.annotations.Nullable;

/** Compares and changes records whose times were read in different time zones. */
final class ZoneReadings {
    /** The zone of a record that came live, in epoch seconds or with an offset. */
    static final String EXACT = "";

    static final String UNKNOWN_ZONE = "unknown";

    /** How much summer time can change the difference between two zones. */
    static final long HOUR = 3600;

    private static final long QUARTER_HOUR = 900;
    private static final List<Field> MOMENTS = List.of(Field.END, Field.START, Field.SUBMIT);

    private ZoneReadings() {}

    static String zoneOf(Job job) {
        return requireNonNullElse(job.text(Field.ASSUMED_ZONE), EXACT);
    }

    /** Null where the times are exact, or the zone is unknown or was made anonymous. */
    static @Nullable ZoneId named(String zone) {
        try {
            return zone.equals(EXACT) || zone.equals(UNKNOWN_ZONE) ? null : ZoneId.of(zone);
        } catch (java.time.DateTimeException anonymous) {
            return null;
        }
    }

    /** The latest of a record's times. */
    static long momentOf(Job job) {
        return Amount.or(
                job.times().end(), Amount.or(job.times().start(), job.times().submit()));
    }

    private static List<Field> shared(Job one, Job other) {
        return MOMENTS.stream()
                .filter(moment -> known(one.amount(moment)) && known(other.amount(moment)))
                .toList();
    }

    /** How much later the second record is, if two records of one id differ only as two zones could make them; otherwise 0. */
    static long shift(Job one, Job other) {
        String oneZone = zoneOf(one);
        if (oneZone.equals(zoneOf(other))
                || one.state() != other.state()
                || one.elapsed() != other.elapsed()
                || !agree(one, other, Field.USER)
                || !agree(one, other, Field.CLUSTER)) {
            return 0;
        }
        // OpenPBS 23.06 prints the end of a job that never started in epoch seconds, beside a local submission time.
        List<Field> shared = shared(one, other).stream()
                .filter(moment -> moment != Field.END || one.amount(moment) != other.amount(moment))
                .toList();
        long first = shared.isEmpty() ? 0 : other.amount(shared.get(0)) - one.amount(shared.get(0));
        boolean alike = shared.stream()
                .mapToLong(moment -> other.amount(moment) - one.amount(moment))
                .allMatch(shift ->
                        shift % QUARTER_HOUR == 0 && Math.abs(shift) < DayFiles.DAY && Math.abs(shift - first) <= HOUR);
        return alike && first != 0 && clocksAgree(one, other, shared) ? first : 0;
    }

    /** Where both zones are known, two readings of one text show the same time on their own clocks. */
    private static boolean clocksAgree(Job one, Job other, List<Field> shared) {
        ZoneId oneZone = named(zoneOf(one));
        ZoneId otherZone = named(zoneOf(other));
        return oneZone == null
                || otherZone == null
                || shared.stream()
                        .anyMatch(moment -> Instant.ofEpochSecond(one.amount(moment))
                                .atZone(oneZone)
                                .toLocalDateTime()
                                .equals(Instant.ofEpochSecond(other.amount(moment))
                                        .atZone(otherZone)
                                        .toLocalDateTime()));
    }

    private static boolean agree(Job one, Job other, Field text) {
        return one.text(text) == null || other.text(text) == null || Objects.equals(one.text(text), other.text(text));
    }

    static List<Entry> inZone(List<Entry> run, String zone) {
        return run.stream()
                .map(entry -> entry instanceof Job job && !zoneOf(job).equals(zone)
                        ? job.edit()
                                .set(Field.ASSUMED_ZONE, zone.equals(EXACT) ? null : zone)
                                .build()
                        : entry)
                .toList();
    }

    /** A run's entries with the times and the zone of another reading of it. */
    static List<Entry> movedTo(List<Entry> run, Job to) {
        Job from = (Job) run.get(0);
        return inZone(run.stream().map(entry -> moved(entry, from, to)).toList(), zoneOf(to));
    }

    private static Entry moved(Entry entry, Job from, Job to) {
        List<Field> shared = shared(from, to);
        EntryBuilder moved = entry.edit().set(Field.CLOCK_CHANGE, UNKNOWN);
        for (Field moment : MOMENTS) {
            Field model = shared.contains(moment) ? moment : shared.get(0);
            long time = entry.amount(moment);
            moved.set(moment, known(time) ? time + to.amount(model) - from.amount(model) : UNKNOWN);
        }
        return moved.build();
    }
}
