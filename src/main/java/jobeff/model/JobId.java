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
        Form form, long number, long index, @Nullable String text) implements Comparable<JobId> {
    /** What the id stands for. */
    public enum Form {
        PLAIN,
        TASK,
        RANGE,
        COMPONENT,
        PROCESS,
        UNNAMED
    }

    public static JobId plain(long number) {
        return new JobId(Form.PLAIN, number, 0, null);
    }

    public static JobId task(long array, long task) {
        return new JobId(Form.TASK, array, task, null);
    }

    public static JobId range(long array, String tasks) {
        return new JobId(Form.RANGE, array, 0, tasks);
    }

    /** The id as the scheduler shows it; null when the input had none. */
    public @Nullable String shown() {
        return switch (form) {
            case PLAIN -> Long.toString(number);
            case TASK -> number + "_" + index;
            case RANGE -> number + "_[" + text + "]";
            case COMPONENT -> number + "+" + index;
            case PROCESS -> number + "." + index;
            case UNNAMED -> text;
        };
    }

    public String label() {
        return requireNonNullElse(shown(), "?");
    }

    public boolean inArray() {
        return form == Form.TASK || form == Form.RANGE || form == Form.PROCESS;
    }

    public boolean sameAs(JobId other) {
        return number == other.number && index == other.index && form == other.form && Objects.equals(text, other.text);
    }

    @Override
    public int compareTo(JobId other) {
        int order = Long.compare(number, other.number);
        order = order != 0 ? order : form.compareTo(other.form);
        order = order != 0 ? order : Long.compare(index, other.index);
        return order != 0 ? order : requireNonNullElse(text, "").compareTo(requireNonNullElse(other.text, ""));
    }
}
