package jobeff.source.slurm.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Amount.known;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneRules;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import jobeff.source.slurm.Values;
import jobeff.source.text.ByteWords;
import org.jspecify.annotations.Nullable;

/** Reads timestamps as epoch seconds. It remembers recent days and their zone offset, since rows come in runs. */
final class TimeParser {
    private static final int DAY = 86_400;

    private final ZoneId zone;
    private final ZoneRules rules;
    private final long[] dates = new long[16];
    private final long[] midnights = new long[16];
    private int lastDate;
    private long lastMidnight;
    private int lastOffset;
    private boolean lastDaySteady;
    private long clockChange = UNKNOWN;
    private boolean lastWasLocal;

    /** Spellings that a spreadsheet or SLURM_TIME_FORMAT gives and that have only one reading. */
    private static final class Spellings {
        static final List<String> MONTHS = List.of("JAN FEB MAR APR MAY JUN JUL AUG SEP OCT NOV DEC".split(" ", -1));
        private static final String CLOCK =
                "(?<hour>\\d\\d?):(?<minute>\\d\\d):(?<second>\\d\\d)(?:[.,]\\d+)? ?(?<half>[AP]M)?"
                        + " ?(?<offset>Z|UTC|[+-]\\d\\d(?::?\\d\\d)?)?";
        private static final List<Pattern> ALL = Stream.of(
                        "(?<year>\\d{4})[-/.](?<month>\\d\\d?)[-/.](?<day>\\d\\d?)[T _-]" + CLOCK,
                        "(?<day>\\d\\d?)\\.(?<month>\\d\\d?)\\.(?<year>\\d{4}),? " + CLOCK,
                        "(?<day>\\d\\d?)[ -](?<month>[A-Z]{3})[A-Z]*[ -](?<year>\\d{4}),? " + CLOCK,
                        "(?<month>[A-Z]{3})[A-Z]* (?<day>\\d\\d?),? (?<year>\\d{4}),? " + CLOCK,
                        "[A-Z]{3} (?<month>[A-Z]{3}) +(?<day>\\d\\d?) " + CLOCK + " (?<year>\\d{4})")
                .map(Pattern::compile)
                .toList();

        private Spellings() {}
    }

    TimeParser(ZoneId zone) {
        this.zone = zone;
        rules = zone.getRules();
    }

    long parse(byte[] bytes, int from, int to) {
        int second = to - from == 19 ? ByteWords.clock(ByteWords.at(bytes, from + 11)) : -1;
        if (second < 0 || second >= DAY || bytes[from + 4] != '-' || bytes[from + 7] != '-') {
            return parseOther(bytes, from, to);
        }
        lastWasLocal = true;
        // These eight bytes are the date without its century, so a day's midnight is worked out once.
        long date = ByteWords.at(bytes, from + 2);
        int slot = (int) (date >>> 56) & 15;
        if (dates[slot] == date && bytes[from] == '2' && bytes[from + 1] == '0') {
            return midnights[slot] + second;
        }
        long time = local(
                two(bytes, from) * 100 + two(bytes, from + 2), two(bytes, from + 5), two(bytes, from + 8), second);
        if (known(time) && lastDaySteady && lastDate / 1_000_000 == 20) {
            dates[slot] = date;
            midnights[slot] = time - second;
        }
        return time;
    }

    private long parseOther(byte[] bytes, int from, int to) {
        long epoch = to - from == 9 || to - from == 10 ? Values.digits(bytes, from, to) : Values.BAD;
        if (epoch != Values.BAD) {
            lastWasLocal = false;
            return epoch;
        }
        return to - from < 16
                ? Values.word(bytes, from, to)
                : spelledOtherwise(new String(bytes, from, to - from, ISO_8859_1));
    }

    /** Negative where these are not two digits. */
    private static int two(byte[] bytes, int at) {
        int tens = bytes[at] - '0';
        int ones = bytes[at + 1] - '0';
        return (tens | ones | 9 - tens | 9 - ones) < 0 ? -100_000 : tens * 10 + ones;
    }

    private static int clock(int hour, int minute, int second) {
        return (hour | minute | second) < 0 || hour > 23 || minute > 59 || second > 59
                ? -1
                : (hour * 60 + minute) * 60 + second;
    }

    private long local(int year, int month, int day, int second) {
        int date = (year * 100 + month) * 100 + day;
        if (year < 1970 || (month | day | second) < 0 || (date != lastDate && !moveTo(date))) {
            return Values.BAD;
        }
        int offset = lastDaySteady
                ? lastOffset
                : offsetNearChange(LocalDateTime.ofEpochSecond(lastMidnight + second, 0, ZoneOffset.UTC));
        return Math.max(UNKNOWN, lastMidnight + second - offset);
    }

    private int offsetNearChange(LocalDateTime local) {
        java.time.zone.ZoneOffsetTransition change = rules.getTransition(local);
        clockChange = change != null && change.isOverlap() ? change.toEpochSecond() : clockChange;
        return rules.getOffset(local).getTotalSeconds();
    }

    /** When clocks went back, if a time read since the last call was in the hour that this repeated. */
    long takeClockChange() {
        long taken = clockChange;
        clockChange = UNKNOWN;
        return taken;
    }

    /** The zone of the last time that was read; null if that needed none. */
    @Nullable
    String assumedZone() {
        return lastWasLocal ? zone.getId() : null;
    }

    private boolean moveTo(int date) {
        try {
            lastMidnight =
                    LocalDate.of(date / 10_000, date / 100 % 100, date % 100).toEpochDay() * DAY;
        } catch (DateTimeException noSuchDay) {
            return false;
        }
        lastDate = date;
        lastOffset = offsetAt(lastMidnight - DAY);
        lastDaySteady = lastOffset == offsetAt(lastMidnight + 2 * DAY);
        return true;
    }

    private int offsetAt(long epochSecond) {
        return rules.getOffset(Instant.ofEpochSecond(epochSecond)).getTotalSeconds();
    }

    private long spelledOtherwise(String text) {
        for (Pattern spelling : Spellings.ALL) {
            Matcher parts = spelling.matcher(text.toUpperCase(Locale.ROOT));
            if (parts.matches()) {
                String month = parts.group("month");
                int hour = Integer.parseInt(parts.group("hour"));
                String half = parts.group("half");
                int second = clock(
                        half == null ? hour : hour % 12 + (half.equals("PM") ? 12 : 0),
                        Integer.parseInt(parts.group("minute")),
                        Integer.parseInt(parts.group("second")));
                int number = month.length() < 3 ? Integer.parseInt(month) : Spellings.MONTHS.indexOf(month) + 1;
                int year = Integer.parseInt(parts.group("year"));
                long local = local(year, number, Integer.parseInt(parts.group("day")), second);
                lastWasLocal = parts.group("offset") == null;
                clockChange = lastWasLocal ? clockChange : UNKNOWN;
                return parts.group("offset") == null || local == Values.BAD
                        ? local
                        : withOffset(lastMidnight + second, parts.group("offset"));
            }
        }
        return Values.BAD;
    }

    private static long withOffset(long local, String offset) {
        try {
            return Math.max(
                    UNKNOWN,
                    local - ZoneOffset.of(offset.equals("UTC") ? "Z" : offset).getTotalSeconds());
        } catch (DateTimeException noSuchOffset) {
            return Values.BAD;
        }
    }

    /** The second reading of a time in the hour that is repeated when clocks go back; otherwise the time itself. */
    long later(long epochSecond) {
        return known(epochSecond)
                ? epochSecond + Math.max(0, offsetAt(epochSecond) - offsetAt(epochSecond + 3600))
                : epochSecond;
    }
}
