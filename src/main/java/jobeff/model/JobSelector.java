package jobeff.model;

import static java.util.Objects.requireNonNull;
import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Amount.known;

import org.jspecify.annotations.Nullable;

/**
 * A job as a user names it, in any scheduler's grammar. A bare number also takes the tasks of that array.
 *
 * @param form {@code PLAIN} for a bare number; a {@code PROCESS} takes the whole of a job that has none
 */
public record JobSelector(JobId.Form form, long number, long index, String shown) {
    public static JobSelector whole(long number) {
        return new JobSelector(JobId.Form.PLAIN, number, UNKNOWN, Long.toString(number));
    }

    public boolean matches(Job job) {
        JobId id = job.id();
        if (!known(index) || (form == JobId.Form.PROCESS && id.form() != JobId.Form.PROCESS)) {
            return (id.number() == number && id.form() != JobId.Form.UNNAMED) || job.rawId() == number;
        }
        return id.number() == number
                && switch (id.form()) {
                    case TASK, PROCESS -> form != JobId.Form.COMPONENT && id.index() == index;
                    case COMPONENT -> form == JobId.Form.COMPONENT && id.index() == index;
                    case RANGE ->
                        form == JobId.Form.TASK
                                && TaskRange.parse(requireNonNull(id.text())).contains(index);
                    case PLAIN, UNNAMED -> false;
                };
    }

    // A record's own equals and hashCode are linked at run time, which adds a tenth to the time of 'jobeff job'.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof JobSelector job && number == job.number && form == job.form && index == job.index;
    }

    @Override
    public int hashCode() {
        return Long.hashCode(number * 31 + index);
    }
}
