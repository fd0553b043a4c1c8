package jobeff.report;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.StringJoiner;
import jobeff.analysis.SizeBand;
import jobeff.column.Kind;
import jobeff.model.JobId;
import org.jspecify.annotations.Nullable;

/** Values as programs read them: in base units, unrounded, with no exponent. */
public final class Plain {
    private Plain() {}

    /** Null where the value is unknown. */
    public static @Nullable String text(Kind kind, @Nullable Object value, ZoneId zone) {
        if (value == null || value instanceof String) {
            return (String) value;
        }
        if (value instanceof Number number) {
            return kind == Kind.TIME ? time(number.longValue(), zone) : number(number);
        }
        if (value instanceof SizeBand band) {
            return band.label();
        }
        if (value instanceof List<?> items) {
            StringJoiner joined = new StringJoiner(";");
            items.forEach(item -> joined.add(item.toString()));
            return joined.toString();
        }
        return ((JobId) value).shown();
    }

    /** As {@link #text}, without a string in between. */
    public static void append(StringBuilder text, Kind kind, Number number, ZoneId zone) {
        if (kind == Kind.TIME) {
            appendTime(text, number.longValue(), zone);
        } else if (whole(number)) {
            text.append(number.longValue());
        } else {
            text.append(number(number));
        }
    }

    private static boolean whole(Number number) {
        return !(number instanceof Double value) || value == (double) value.longValue();
    }

    public static String number(Number number) {
        if (whole(number)) {
            return Long.toString(number.longValue());
        }
        String shortest = NumberOutput.toString(number.doubleValue(), true);
        return shortest.indexOf('E') < 0
                ? shortest
                : new BigDecimal(shortest).stripTrailingZeros().toPlainString();
    }

    /** ISO 8601 with the zone's offset at that moment. A formatter would take most of the time of a large report. */
    public static String time(long epochSecond, ZoneId zone) {
        return appendTime(new StringBuilder(25), epochSecond, zone).toString();
    }

    private static StringBuilder appendTime(StringBuilder text, long epochSecond, ZoneId zone) {
        ZoneOffset offset = zone.getRules().getOffset(Instant.ofEpochSecond(epochSecond));
        long local = epochSecond + offset.getTotalSeconds();
        LocalDate day = LocalDate.ofEpochDay(Math.floorDiv(local, 86_400));
        appendTwo(text.append(day.getYear()).append('-'), day.getMonthValue()).append('-');
        appendTwo(text, day.getDayOfMonth()).append('T');
        return appendClock(text, Math.floorMod(local, 86_400))
                .append(offset.getTotalSeconds() == 0 ? "+00:00" : offset.getId());
    }

    static StringBuilder appendClock(StringBuilder text, long secondOfDay) {
        appendTwo(text, secondOfDay / 3600).append(':');
        appendTwo(text, secondOfDay / 60 % 60).append(':');
        return appendTwo(text, secondOfDay % 60);
    }

    private static StringBuilder appendTwo(StringBuilder text, long value) {
        return text.append((char) ('0' + value / 10)).append((char) ('0' + value % 10));
    }
}
