package jobeff.source.text;

import static java.util.Objects.requireNonNullElse;
import static jobeff.model.Amount.UNKNOWN;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.function.IntUnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jobeff.model.Amount;
import org.jspecify.annotations.Nullable;

/** Numbers, durations and times as PBS and Grid Engine print them. What is absent is unknown, and what is garbled impossible. */
public final class Notation {
    private static final List<String> MONTHS =
            List.of("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec");
    private static final Pattern DATE = Pattern.compile(
            "(?:\\w{3} (\\w{3}) +(\\d\\d?)|(\\d\\d)/(\\d\\d)/(\\d{4})|(\\d{4})-(\\d\\d)-(\\d\\d))[ T](\\d\\d):(\\d\\d):(\\d\\d)(\\.\\d+)?(?: (\\d{4}))?");

    private Notation() {}

    /** The length of the number that a text starts with. */
    public static int digits(String text) {
        int end = 0;
        while (end < text.length()
                && (text.charAt(end) == '.' || (text.charAt(end) >= '0' && text.charAt(end) <= '9'))) {
            end++;
        }
        return end;
    }

    /** The number that a text starts with; not a number if there is none. */
    public static double leading(@Nullable String text) {
        int end = text == null ? 0 : digits(text);
        try {
            return text == null || end == 0
                    ? Double.NaN
                    : com.fasterxml.jackson.core.io.NumberInput.parseDouble(
                            end + 1 < text.length() && "eE".indexOf(text.charAt(end)) >= 0
                                    ? text
                                    : text.substring(0, end),
                            true);
        } catch (NumberFormatException garbled) {
            return Double.NaN;
        }
    }

    public static long whole(double value) {
        return Double.isNaN(value) ? UNKNOWN : Math.min(Amount.IMPOSSIBLE, Math.round(value));
    }

    public static long count(@Nullable String text) {
        return whole(leading(text));
    }

    /** Plain seconds, or {@code [[DD:]HH:]MM:SS} with any number of hours. */
    public static long seconds(@Nullable String text) {
        if (text == null || text.isEmpty() || Character.isLetter(text.charAt(0))) {
            return UNKNOWN;
        }
        String[] parts = text.split(":", -1);
        double seconds = 0;
        for (int index = 0; index < parts.length; index++) {
            seconds = seconds * (index == 1 && parts.length == 4 ? 24 : 60)
                    + (parts[index].isEmpty() ? 0 : leading(parts[index]));
        }
        return Double.isNaN(seconds) ? Amount.IMPOSSIBLE : whole(seconds);
    }

    /** With {@code decimal}, a small k, m, g or t is a power of 1000. A {@code w} is a word of eight bytes. */
    public static long bytes(@Nullable String text, boolean decimal) {
        double number = leading(text);
        if (text == null || Double.isNaN(number)) {
            return UNKNOWN;
        }
        char unit = digits(text) < text.length() ? text.charAt(digits(text)) : 'b';
        return whole(number
                * Math.pow(
                        decimal && Character.isLowerCase(unit) ? 1000 : 1024,
                        1 + "KMGTP".indexOf(Character.toUpperCase(unit)))
                * (text.endsWith("w") || text.endsWith("W") ? 8 : 1));
    }

    /** Epoch seconds with their fraction, from those, milliseconds, microseconds or a local time. Not a number for none, which is also printed as 1970. */
    public static double moment(@Nullable String text, ZoneId zone) {
        double seconds = leading(text);
        if (text != null && digits(text) < text.length()) {
            seconds = local(DATE.matcher(text), zone);
        }
        return epochSeconds(seconds);
    }

    /** The zone's name if {@link #moment} needs it for this text, and otherwise null. */
    public static @Nullable String assumedZone(@Nullable String text, ZoneId zone) {
        return text != null
                        && digits(text) < text.length()
                        && DATE.matcher(text).matches()
                ? zone.getId()
                : null;
    }

    /** From seconds, milliseconds or microseconds. */
    public static double epochSeconds(double time) {
        double seconds = time / (time > 1e14 ? 1e6 : time > 1e11 ? 1e3 : 1);
        return seconds > 86_400 ? seconds : Double.NaN;
    }

    private static double local(Matcher date, ZoneId zone) {
        if (!date.matches()) {
            return Double.NaN;
        }
        IntUnaryOperator part = group -> Integer.parseInt(date.group(group));
        try {
            LocalDate day = date.group(1) != null
                    ? LocalDate.of(part.applyAsInt(13), MONTHS.indexOf(date.group(1)) + 1, part.applyAsInt(2))
                    : date.group(3) != null
                            ? LocalDate.of(part.applyAsInt(5), part.applyAsInt(3), part.applyAsInt(4))
                            : LocalDate.of(part.applyAsInt(6), part.applyAsInt(7), part.applyAsInt(8));
            return day.atTime(part.applyAsInt(9), part.applyAsInt(10), part.applyAsInt(11))
                            .atZone(zone)
                            .toEpochSecond()
                    + leading("0" + requireNonNullElse(date.group(12), ""));
        } catch (DateTimeException | NumberFormatException noSuchDay) {
            return Double.NaN;
        }
    }

    /** Hours pass 24, since neither scheduler reads days. */
    public static String clock(long seconds) {
        return String.format(Locale.ROOT, "%02d:%02d:%02d", seconds / 3600, seconds / 60 % 60, seconds % 60);
    }
}
