package jobeff.model;

import static java.util.Objects.requireNonNull;
import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Amount.known;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A job as a user names it. A bare number also takes the tasks of that array.
 *
 * @param separator the character before the index; a dot may also mean a Slurm step, and then takes the whole job
 */
public record JobSelector(long number, char separator, long index) {
    private static final Pattern FORM =
            Pattern.compile("(\\d{1,15})(?:([_+.])(\\d{1,10}))?(?:\\.(?:batch|extern|\\d+))?");

    public static @Nullable JobSelector parse(String text) {
        Matcher form = FORM.matcher(text);
        if (!form.matches()) {
            return null;
        }
        long number = Long.parseLong(form.group(1));
        return form.group(2) == null
                ? new JobSelector(number, ' ', UNKNOWN)
                : new JobSelector(number, form.group(2).charAt(0), Long.parseLong(form.group(3)));
    }

    public boolean matches(Job job) {
        JobId id = job.id();
        if (!known(index) || (separator == '.' && id.form() != JobId.Form.PROCESS)) {
            return (id.number() == number && id.form() != JobId.Form.UNNAMED) || job.rawId() == number;
        }
        return id.number() == number
                && switch (id.form()) {
                    case TASK, PROCESS -> separator != '+' && id.index() == index;
                    case COMPONENT -> separator == '+' && id.index() == index;
                    case RANGE ->
                        separator == '_'
                                && TaskRange.parse(requireNonNull(id.text())).contains(index);
                    case PLAIN, UNNAMED -> false;
                };
    }

    // A record's own equals and hashCode are linked at run time, which costs start-up time.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof JobSelector job
                && number == job.number
                && separator == job.separator
                && index == job.index;
    }

    @Override
    public int hashCode() {
        return Long.hashCode(number * 31 + index);
    }

    public String shown() {
        return known(index) ? number + String.valueOf(separator) + index : Long.toString(number);
    }
}
