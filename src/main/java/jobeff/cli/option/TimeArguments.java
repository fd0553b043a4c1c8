package jobeff.cli.option;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jobeff.model.Failure;
import jobeff.model.Window;
import org.jspecify.annotations.Nullable;

/** Times, ages and calendar periods as people type them. */
public final class TimeArguments {
    private static final Pattern AGE =
            Pattern.compile("(\\d{1,9}(?:\\.\\d+)?) ?(s|secs?|seconds?|m|mins?|minutes?|h|hours?|d|days?|w|weeks?)");
    private static final Pattern CLOCK = Pattern.compile("(?:(\\d{1,5})-)?(\\d{1,6}):(\\d\\d):(\\d\\d)");
    private static final Pattern RELATIVE = Pattern.compile("(this|last)-(hour|day|week|month|quarter|year)");
    private static final Pattern CALENDAR = Pattern.compile("(\\d{4})(?:-q([1-4])|-(0[1-9]|1[0-2])(?:-(\\d\\d))?)?");

    private TimeArguments() {}

    public static Duration duration(String option, String text) {
        Duration duration = age(text.strip().toLowerCase(Locale.ROOT));
        Matcher clock = CLOCK.matcher(text);
        if (clock.matches()) {
            return Duration.parse("P" + requireNonNullElse(clock.group(1), "0") + "DT" + clock.group(2) + "H"
                    + clock.group(3) + "M" + clock.group(4) + "S");
        }
        if (duration == null) {
            throw Failure.usage(
                    option + " '" + text + "' is not a length of time; write it with a unit, as 90s, 5m, 2h or 1d");
        }
        return duration;
    }

    private static @Nullable Duration age(String text) {
        Matcher age = AGE.matcher(text);
        if (!age.matches()) {
            return null;
        }
        long unit = List.of(1L, 60L, 3600L, 86_400L, 604_800L)
                .get("smhdw".indexOf(age.group(2).charAt(0)));
        return Duration.ofSeconds(Math.round(Double.parseDouble(age.group(1)) * unit));
    }

    static Instant moment(String option, String text, ZonedDateTime now) {
        String word = text.strip().toLowerCase(Locale.ROOT);
        Duration age = age(word.startsWith("now-") ? word.substring(4) : word);
        int day = List.of("yesterday", "today", "tomorrow").indexOf(word);
        try {
            if (age != null || word.equals("now")) {
                return age == null
                        ? now.toInstant().plusSeconds(1)
                        : now.toInstant().minus(age);
            }
            if (day >= 0 || word.length() == 10) {
                return (day >= 0 ? now.toLocalDate().plusDays(day - 1L) : LocalDate.parse(word.replace('/', '-')))
                        .atStartOfDay(now.getZone())
                        .toInstant();
            }
            String iso = (word.length() <= 8 ? now.toLocalDate() + "T" : "")
                    + word.replace(' ', 'T').toUpperCase(Locale.ROOT);
            java.time.temporal.TemporalAccessor time =
                    DateTimeFormatter.ISO_DATE_TIME.parseBest(iso, OffsetDateTime::from, LocalDateTime::from);
            return time instanceof LocalDateTime local
                    ? local.atZone(now.getZone()).toInstant()
                    : Instant.from(time);
        } catch (DateTimeException wrong) {
            throw Failure.usage(option + " '" + text
                    + "' is not a time; write 2026-09-30, 2026-09-30T14:00, or an age such as 36h or 2w");
        }
    }

    static Window period(String text, ZonedDateTime now) {
        String word = text.strip()
                .toLowerCase(Locale.ROOT)
                .replace("today", "this-day")
                .replace("yesterday", "last-day");
        Matcher relative = RELATIVE.matcher(word);
        if (relative.matches()) {
            Window current = containing(now, relative.group(2));
            // The period before is the one that holds the second before, however long a clock change made it.
            return relative.group(1).equals("this")
                    ? current
                    : containing(
                            requireNonNull(current.since()).minusSeconds(1).atZone(now.getZone()), relative.group(2));
        }
        Matcher named = CALENDAR.matcher(word);
        try {
            if (word.matches("\\d{4}-w\\d\\d")) {
                return containing(
                        LocalDate.parse(word + "-1", DateTimeFormatter.ISO_WEEK_DATE)
                                .atStartOfDay(now.getZone()),
                        "week");
            }
            if (named.matches()) {
                int month = named.group(2) != null
                        ? Integer.parseInt(named.group(2)) * 3
                        : Integer.parseInt(requireNonNullElse(named.group(3), "1"));
                int dayOfMonth = Integer.parseInt(requireNonNullElse(named.group(4), "1"));
                LocalDate day = LocalDate.of(Integer.parseInt(named.group(1)), month, dayOfMonth);
                return containing(
                        day.atStartOfDay(now.getZone()),
                        named.group(2) != null
                                ? "quarter"
                                : named.group(4) != null ? "day" : named.group(3) != null ? "month" : "year");
            }
        } catch (DateTimeException noSuchDay) {
            throw Failure.usage("--period '" + text + "' is not a day of the calendar");
        }
        throw Failure.usage(
                "--period '" + text
                        + "' is not a period; write today, yesterday, this- or last- with hour, week, month, quarter or year, or 2026-09, 2026-W36, 2026-Q3 or 2026");
    }

    private static Window containing(ZonedDateTime moment, String unit) {
        if (unit.equals("hour")) {
            // Hours are counted on one offset all year, so that a clock change of half an hour leaves no gap or
            // overlap.
            ZoneOffset steady = moment.getZone().getRules().getStandardOffset(moment.toInstant());
            Instant start = moment.withZoneSameInstant(steady)
                    .truncatedTo(ChronoUnit.HOURS)
                    .toInstant();
            return new Window(start, start.plusSeconds(3600));
        }
        LocalDate day = moment.toLocalDate();
        LocalDate first = switch (unit) {
            case "week" -> day.with(DayOfWeek.MONDAY);
            case "month" -> day.withDayOfMonth(1);
            case "quarter" -> day.with(IsoFields.DAY_OF_QUARTER, 1);
            case "year" -> day.withDayOfYear(1);
            default -> day;
        };
        LocalDate next = unit.equals("quarter")
                ? first.plusMonths(3)
                : first.plus(1, ChronoUnit.valueOf(unit.toUpperCase(Locale.ROOT) + "S"));
        return new Window(
                first.atStartOfDay(moment.getZone()).toInstant(),
                next.atStartOfDay(moment.getZone()).toInstant());
    }
}
