package jobeff.source.workflow;

import static java.util.Objects.requireNonNullElse;
import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Amount.known;

import java.time.ZoneId;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import jobeff.model.Amount;
import jobeff.model.Field;
import jobeff.model.Job;
import jobeff.model.JobId;
import jobeff.model.JobState;
import jobeff.model.Measured;
import jobeff.model.MemorySource;
import jobeff.model.Note;
import jobeff.model.Notes;
import jobeff.model.Outcome;
import jobeff.model.Resources;
import jobeff.model.Times;
import jobeff.source.Diagnostics;
import jobeff.source.text.Notation;
import org.jspecify.annotations.Nullable;

/** One row of a Nextflow trace, in raw units (milliseconds and bytes) or in those for people. */
final class TraceRow {
    private static final Map<String, JobState> STATES = Map.of(
            "COMPLETED",
            JobState.COMPLETED,
            "CACHED",
            JobState.COMPLETED,
            "FAILED",
            JobState.FAILED,
            "ABORTED",
            JobState.CANCELLED,
            "RUNNING",
            JobState.RUNNING,
            "SUBMITTED",
            JobState.PENDING,
            "NEW",
            JobState.PENDING);
    private static final long KILLED = 137;
    private static final long WARNED_OF_LIMIT = 140;
    private static final long TERMINATED = 143;

    /** The signal is asked for 30 seconds before the limit, may come a minute earlier, and the start is noticed late. */
    private static final long WARNING_SECONDS = 120;

    private final TraceColumns columns;
    private final List<String> cells;
    private final ZoneId zone;

    private enum TraceField {
        TASK_ID,
        HASH,
        NATIVE_ID,
        PROCESS,
        TAG,
        NAME,
        STATUS,
        EXIT,
        CPUS,
        TIME,
        MEMORY,
        ATTEMPT,
        SUBMIT,
        START,
        COMPLETE,
        DURATION,
        REALTIME,
        QUEUE,
        CPU,
        RSS,
        PEAK_RSS,
        WORKDIR,
        HOSTNAME
    }

    /** Where each field stands in a file's rows. */
    static final class TraceColumns {
        private final Map<TraceField, Integer> places = new EnumMap<>(TraceField.class);

        TraceColumns(List<String> names) {
            for (TraceField field : TraceField.values()) {
                int place = names.indexOf(
                        field == TraceField.CPU ? "%cpu" : field.name().toLowerCase(Locale.ROOT));
                if (place >= 0) {
                    places.put(field, place);
                }
            }
        }
    }

    TraceRow(TraceColumns columns, List<String> cells, ZoneId zone) {
        this.columns = columns;
        this.cells = cells;
        this.zone = zone;
    }

    private @Nullable String text(TraceField field) {
        Integer place = columns.places.get(field);
        String text =
                place == null || place >= cells.size() ? "" : cells.get(place).strip();
        return text.isEmpty() || text.equals("-") ? null : text;
    }

    private @Nullable JobState status() {
        String status = text(TraceField.STATUS);
        return status == null ? null : STATES.get(status.toUpperCase(Locale.ROOT));
    }

    boolean hasStatus() {
        return status() != null;
    }

    boolean fullyIdentified() {
        return columns.places.containsKey(TraceField.HASH) && columns.places.containsKey(TraceField.NATIVE_ID);
    }

    /** The values by which another record of this task can be found, the surest first. */
    List<String> identities() {
        return Stream.of(TraceField.HASH, TraceField.NATIVE_ID, TraceField.NAME, TraceField.TASK_ID, TraceField.PROCESS)
                .filter(field -> text(field) != null)
                .map(field -> field + " " + text(field))
                .toList();
    }

    long realSeconds() {
        return Notation.whole(seconds(TraceField.REALTIME));
    }

    /** Why the row cannot be read, or null. */
    @Nullable
    String fault() {
        String status = text(TraceField.STATUS);
        String submit = text(TraceField.SUBMIT);
        if (status != null && !hasStatus()) {
            return "status " + Diagnostics.quote(status) + " is not one of Nextflow's";
        }
        String exit = text(TraceField.EXIT);
        if (exit != null && !exit.matches("-?\\d+")) {
            return "exit " + Diagnostics.quote(exit) + " is not a number";
        }
        return submit != null && !submit.equals("0") && Double.isNaN(moment(TraceField.SUBMIT))
                ? "submit " + Diagnostics.quote(submit) + " is not a time like 2026-12-27 11:05:36"
                : null;
    }

    Job task() {
        String name = text(TraceField.NAME);
        String process = text(TraceField.PROCESS);
        if (name == null && process != null) {
            name = text(TraceField.TAG) == null ? process : process + " (" + text(TraceField.TAG) + ")";
        } else if (name != null && process == null) {
            process = name.contains(" (") ? name.substring(0, name.indexOf(" (")) : name;
        }
        double seconds = seconds(TraceField.REALTIME);
        Times times = times(seconds);
        long exit = Notation.count(text(TraceField.EXIT));
        JobState state = state(exit, times);
        long cpus = Notation.count(text(TraceField.CPUS));
        Resources asked = new Resources(1, cpus, UNKNOWN, Amount.positive(bytes(TraceField.MEMORY)), UNKNOWN);
        // Old releases have only the last sample of memory.
        boolean hasPeak = columns.places.containsKey(TraceField.PEAK_RSS);
        long peak = Amount.positive(bytes(hasPeak ? TraceField.PEAK_RSS : TraceField.RSS));
        long cpuMillis = Notation.whole(Notation.leading(decimal(TraceField.CPU)) * seconds * 10);
        long attempt = Notation.count(text(TraceField.ATTEMPT));
        return Job.of(id(requireNonNullElse(name, "")))
                // A task that left no exit code has the largest integer.
                .outcome(new Outcome(state, exit > 255 ? UNKNOWN : exit, UNKNOWN))
                .set(
                        Field.STARTED,
                        state != JobState.PENDING
                                && (state != JobState.CANCELLED || known(times.start()) || known(times.elapsed())))
                .set(
                        Field.ASSUMED_ZONE,
                        Notation.assumedZone(
                                text(text(TraceField.SUBMIT) != null ? TraceField.SUBMIT : TraceField.COMPLETE), zone))
                .times(times)
                .requested(asked)
                .allocated(asked)
                .measured(new Measured(MemorySource.NEXTFLOW, cpuMillis, peak, peak, UNKNOWN, UNKNOWN, UNKNOWN))
                .notes(Notes.NONE
                        .withIf(!hasPeak && known(peak), Note.MEMORY_LOWER_BOUND)
                        .withIf(state == JobState.OUT_OF_MEMORY || state == JobState.TIMEOUT, Note.STATE_INFERRED))
                .set(Field.ATTEMPT, attempt)
                .set(Field.TASK_ATTEMPT, attempt)
                .set(Field.NAME, name)
                .set(Field.WORKFLOW_ENGINE, "nextflow")
                .set(Field.WORKFLOW_STEP, process)
                .set(Field.TASK_HASH, text(TraceField.HASH))
                .set(Field.PARTITION, text(TraceField.QUEUE))
                .set(Field.NODE_LIST, text(TraceField.HOSTNAME))
                .set(Field.WORKDIR, text(TraceField.WORKDIR))
                .job();
    }

    /** The scheduler's id, or else the hash, by which Nextflow's log knows a task. */
    private JobId id(String name) {
        String given = text(TraceField.NATIVE_ID);
        JobId scheduled = given == null ? null : TaskDialect.scheduled(given);
        if (scheduled != null) {
            return scheduled;
        }
        String unnamed =
                requireNonNullElse(text(TraceField.TASK_ID), "task") + "/" + Integer.toHexString(cells.hashCode());
        return TaskDialect.own(requireNonNullElse(text(TraceField.HASH), name.isEmpty() ? unnamed : name));
    }

    /** The duration includes the wait, and the real time does not. */
    private Times times(double seconds) {
        double submit = moment(TraceField.SUBMIT);
        double end =
                text(TraceField.COMPLETE) != null ? moment(TraceField.COMPLETE) : submit + seconds(TraceField.DURATION);
        double start = text(TraceField.START) != null ? moment(TraceField.START) : end - seconds;
        return new Times(
                second(submit),
                second(start < submit ? submit : start),
                second(end),
                Notation.whole(seconds),
                Amount.positive(Notation.whole(seconds(TraceField.TIME))));
    }

    private static long second(double moment) {
        return Notation.whole(Math.floor(moment));
    }

    /**
     * A trace has no state for a kill. Nextflow asks for a signal shortly before the time limit, which gives 140. Grid Engine sends
     * the same before any kill, so it means a timeout only near the limit.
     */
    private JobState state(long exit, Times times) {
        JobState status = requireNonNullElse(
                status(), !known(exit) ? JobState.UNSTATED : exit == 0 ? JobState.COMPLETED : JobState.FAILED);
        if (status != JobState.FAILED) {
            return status;
        }
        long left = times.limit() > 0 && known(times.elapsed()) ? times.limit() - times.elapsed() : Long.MAX_VALUE;
        if ((exit == WARNED_OF_LIMIT && left <= WARNING_SECONDS)
                || (left <= 0 && (exit == KILLED || exit == TERMINATED))) {
            return JobState.TIMEOUT;
        }
        return exit == KILLED ? JobState.OUT_OF_MEMORY : status;
    }

    /** Nextflow writes no slashes, and a date that has them may start with its day or its month. */
    private double moment(TraceField field) {
        String text = text(field);
        return text != null && text.indexOf('/') >= 0 ? Double.NaN : Notation.moment(text, zone);
    }

    /** Some releases write decimals as the machine's language does. */
    private @Nullable String decimal(TraceField field) {
        String text = text(field);
        return text == null ? null : text.replace(',', '.');
    }

    private long bytes(TraceField field) {
        String text = decimal(field);
        return Notation.bytes(text == null ? null : text.replace(" ", ""), false);
    }

    /** From milliseconds, or from parts such as {@code 1h 5m 2.5s}. */
    private double seconds(TraceField field) {
        String text = decimal(field);
        if (text == null) {
            return Double.NaN;
        }
        double seconds = 0;
        for (String part : text.split(" ", -1)) {
            seconds += Notation.leading(part)
                    * switch (part.substring(Notation.digits(part)).toLowerCase(Locale.ROOT)) {
                        case "", "ms" -> 0.001;
                        case "s" -> 1;
                        case "m" -> 60;
                        case "h" -> 3600;
                        case "d" -> 86_400;
                        default -> Double.NaN;
                    };
        }
        return seconds;
    }
}
