package jobeff.model;

import static java.util.Objects.requireNonNullElse;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A job's identity within one cluster.
 *
 * @param index the task, component or process; for {@link Form#UNNAMED}, a serial number
 * @param text the tasks of a {@link Form#RANGE}, or what is left of an id that its file cut short
 */
public record JobId(
        Dialect dialect,
        Form form,
        long number,
        long index,
        @Nullable String text) implements Comparable<JobId> {
    /** Ids that only a workflow engine knows start here, above any scheduler's. They are made from a name or a hash. */
    public static final long ENGINE_NUMBERS = 1L << 33;

    /** What the id stands for. */
    public enum Form {
        PLAIN,
        TASK,
        RANGE,
        COMPONENT,
        PROCESS,
        UNNAMED
    }

    public static JobId plain(Dialect dialect, long number) {
        return new JobId(dialect, Form.PLAIN, number, 0, null);
    }

    public static JobId task(Dialect dialect, long array, long task) {
        return new JobId(dialect, Form.TASK, array, task, null);
    }

    public static JobId range(Dialect dialect, long array, String tasks) {
        return new JobId(dialect, Form.RANGE, array, 0, tasks);
    }

    /** The id as the scheduler shows it; null when the input had none. */
    public @Nullable String shown() {
        return form == Form.UNNAMED ? text : dialect.shown(this);
    }

    public String label() {
        return requireNonNullElse(shown(), "?");
    }

    public boolean inArray() {
        return form == Form.TASK || form == Form.RANGE || form == Form.PROCESS;
    }

    public boolean sameAs(JobId other) {
        return number == other.number
                && index == other.index
                && form == other.form
                && dialect == other.dialect
                && Objects.equals(text, other.text);
    }

    @Override
    public int compareTo(JobId other) {
        int order = Long.compare(number, other.number);
        order = order != 0 ? order : form.compareTo(other.form);
        order = order != 0 ? order : Long.compare(index, other.index);
        order = order != 0 ? order : requireNonNullElse(text, "").compareTo(requireNonNullElse(other.text, ""));
        return order != 0 ? order : dialect.key().compareTo(other.dialect.key());
    }
}
