package jobeff.analysis.usage;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** A time for which the input has no data, in seconds since the epoch. */
public record Gap(long since, long until) {
    /** How many of the seconds from one moment to another lie in this gap. */
    public long overlap(long from, long to) {
        return Math.max(0, Math.min(to, until) - Math.max(from, since));
    }

    /** How many of the seconds from one moment to another lie in none of the gaps, which do not overlap. */
    static long covered(List<Gap> gaps, long from, long to) {
        long seconds = to - from;
        for (Gap gap : gaps) {
            seconds -= gap.overlap(from, to);
        }
        return seconds;
    }

    /** Such as "2026-01-01 to 2026-04-01, 2026-07-02 12:30 to 2026-08-01". */
    public static String inWords(List<Gap> gaps, ZoneId zone) {
        return gaps.stream()
                .map(gap -> moment(gap.since, zone) + " to " + moment(gap.until, zone))
                .collect(Collectors.joining(", "));
    }

    public static String moment(long second, ZoneId zone) {
        return DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm", Locale.ROOT)
                .format(LocalDateTime.ofInstant(Instant.ofEpochSecond(second), zone))
                .replace(" 00:00", "");
    }
}
