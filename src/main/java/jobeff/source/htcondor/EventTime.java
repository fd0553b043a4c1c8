package jobeff.source.htcondor;

import static jobeff.model.Amount.UNKNOWN;

import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * When an event was written. The old form, {@code 02/03 08:00:00}, has no year, so it gives durations but no date.
 *
 * @param clock in {@link #LEAP_YEAR} if it is not dated
 * @param utc whether it said so with a {@code Z}
 */
record EventTime(ZonedDateTime clock, boolean dated, boolean utc) {
    static final Pattern FORM = Pattern.compile(
            "(?:(?<year>\\d{4})-|(?=\\d\\d/))(?<month>\\d\\d)[-/](?<day>\\d\\d)[ T](?<time>\\d\\d:\\d\\d:\\d\\d)(?:\\.\\d+)?(?<utc>Z)?\\s+(?![AP]M\\b)");

    private static final int LEAP_YEAR = 2000;
    private static final LocalDate LEAP_DAY = LocalDate.of(LEAP_YEAR, 2, 29);
    private static final long DAY = 86_400;
    /** Several daemons write to one log, so events can be slightly out of order. */
    private static final long DISORDER_SECONDS = 60;

    /** From a match of {@link #FORM}; null if there is no such time. */
    static @Nullable EventTime of(Matcher form, ZoneId zone) {
        boolean dated = form.group("year") != null;
        boolean utc = form.group("utc") != null;
        try {
            LocalDateTime clock = LocalDate.of(
                            dated ? Integer.parseInt(form.group("year")) : LEAP_YEAR,
                            Integer.parseInt(form.group("month")),
                            Integer.parseInt(form.group("day")))
                    .atTime(LocalTime.parse(form.group("time")));
            return new EventTime(clock.atZone(dated && !utc ? zone : ZoneOffset.UTC), dated, utc);
        } catch (DateTimeException impossible) {
            return null;
        }
    }

    /** In the hour that repeats when clocks go back, the order of the events tells which of the two is meant. */
    EventTime following(@Nullable EventTime previous) {
        return previous != null && clock.plusSeconds(DISORDER_SECONDS).isBefore(previous.clock)
                ? new EventTime(clock.withLaterOffsetAtOverlap(), dated, utc)
                : this;
    }

    long epochSecond() {
        return dated ? clock.toEpochSecond() : UNKNOWN;
    }

    /** Unknown if time ran backwards, or if it depends on whether a year that is not given had a leap day. */
    long secondsSince(EventTime start) {
        if (dated != start.dated) {
            return UNKNOWN;
        }
        boolean newYear = !dated && clock.plusSeconds(DAY).isBefore(start.clock);
        ZonedDateTime end = newYear ? clock.plusYears(1) : clock;
        boolean overLeapDay = clock.toLocalDate().isAfter(LEAP_DAY)
                && (newYear || start.clock.toLocalDate().isBefore(LEAP_DAY));
        long seconds = Duration.between(start.clock, end).toSeconds();
        return (!dated && overLeapDay) || seconds < -DISORDER_SECONDS ? UNKNOWN : Math.max(0, seconds);
    }
}
