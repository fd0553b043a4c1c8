package jobeff.report;

import static java.util.Objects.requireNonNullElse;

import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import jobeff.column.Column;
import jobeff.column.Kind;
import jobeff.model.Site;
import org.jspecify.annotations.Nullable;

/** Values as people read them. Only here is anything rounded. The same in every locale. */
public final class Human {
    public static final String NOT_KNOWN = "-";
    private static final String UNITS = "KMGTPE";

    private Human() {}

    /** A cell's text and tone. */
    public record Cell(String text, Tone tone) {
        public static Cell of(String text) {
            return new Cell(text, Tone.PLAIN);
        }
    }

    public static <T> Cell cell(Column<T> column, T row, Report report) {
        return cell(column, row, report.zone(), report.site());
    }

    public static <T> Cell cell(Column<T> column, T row, ZoneId zone, Site site) {
        Object value = column.of(row);
        Kind kind = column.shownAs().apply(row);
        if (value == null) {
            return new Cell(NOT_KNOWN, Tone.UNKNOWN_VALUE);
        }
        if (value instanceof Difference change) {
            return new Cell(change.words(), change.tone());
        }
        if (!(value instanceof Number number)) {
            String text = requireNonNullElse(Plain.text(kind, value, zone), NOT_KNOWN);
            return new Cell(text, kind == Kind.STATE ? Tone.ofState(text) : Tone.PLAIN);
        }
        String text = switch (kind) {
            case TIME -> time(number.longValue(), zone);
            case COUNT -> count(number.longValue());
            case DURATION -> duration(number);
            case HOURS -> hours(number);
            case BYTES -> shortBytes(number.longValue());
            case RATIO, EFFICIENCY, SHARE -> percent(number);
            case NUMBER, TEXT, ID, STATE, LIST -> number(number.doubleValue());
        };
        String mark = column.mark().apply(row);
        return new Cell(
                marked(mark, text),
                kind == Kind.EFFICIENCY
                        ? Tone.ofEfficiency(
                                number.doubleValue(),
                                requireNonNullElse(column.site().apply(row), site))
                        : Tone.PLAIN);
    }

    /** With thousands separators. */
    public static String fixed(double value, int decimals) {
        long scale = decimals == 0 ? 1 : decimals == 1 ? 10 : 100;
        long scaled = Math.round(Math.abs(value) * scale);
        StringBuilder text = new StringBuilder().append(scaled / scale);
        for (int at = text.length() - 3; at > 0; at -= 3) {
            text.insert(at, ',');
        }
        if (decimals > 0) {
            text.append(decimals == 2 && scaled % scale < 10 ? ".0" : ".").append(scaled % scale);
        }
        return (value < 0 && scaled > 0 ? text.insert(0, '-') : text).toString();
    }

    /** About three digits, and never 0 for what is not. */
    public static String number(double value) {
        double size = Math.abs(value);
        return value == 0
                ? "0"
                : value > 0 && value < 0.005 ? "<0.01" : fixed(value, size >= 99.95 ? 0 : size >= 9.995 ? 1 : 2);
    }

    public static String count(long count) {
        return fixed((double) count, 0);
    }

    public static String count(long count, String noun) {
        return count(count) + " " + noun + (count == 1 ? "" : "s");
    }

    public static String hours(@Nullable Number seconds) {
        return seconds == null ? "unknown" : number(seconds.doubleValue() / 3600);
    }

    public static String money(double amount, @Nullable String currency) {
        return money(amount, Math.abs(amount) < 1000 ? 2 : 0, currency);
    }

    public static String money(double amount, int decimals, @Nullable String currency) {
        return fixed(amount, decimals) + (currency == null ? "" : " " + currency);
    }

    public static String percent(@Nullable Number fraction) {
        if (fraction == null) {
            return "unknown";
        }
        double percent = fraction.doubleValue() * 100;
        return percent > 0 && percent < 0.05 ? "<0.1%" : fixed(percent, percent >= 99.95 ? 0 : 1) + "%";
    }

    public static String duration(@Nullable Number amount) {
        if (amount == null) {
            return "unknown";
        }
        long seconds = Math.round(amount.doubleValue());
        StringBuilder text = new StringBuilder();
        if (seconds >= 86_400) {
            text.append(seconds / 86_400).append('-');
        }
        return Plain.appendClock(text, seconds % 86_400).toString();
    }

    /** In words, for a sentence. */
    public static String span(long seconds) {
        return seconds < 120
                ? count(seconds, "second")
                : seconds < 7200
                        ? count(Math.round(seconds / 60.0), "minute")
                        : seconds < 72 * 3600
                                ? count(Math.round(seconds / 3600.0), "hour")
                                : fixed(seconds / 86_400.0, seconds % 86_400 == 0 ? 0 : 1) + " days";
    }

    /** As in a Slurm request: {@code 507M}, {@code 1.5G}. */
    public static String shortBytes(long bytes) {
        int power = power(bytes);
        double value = bytes / Math.pow(1024, power);
        return power == 0
                ? Long.toString(bytes)
                : fixed(value, value >= 9.95 || value == Math.rint(value) ? 0 : 1)
                                .replace(",", "")
                        + UNITS.charAt(power - 1);
    }

    public static String bytes(long bytes) {
        int power = power(bytes);
        return power == 0
                ? bytes + " B"
                : fixed(bytes / Math.pow(1024, power), 2).replace(",", "") + " " + UNITS.charAt(power - 1) + "iB";
    }

    private static int power(long bytes) {
        return bytes <= 0 ? 0 : (63 - Long.numberOfLeadingZeros(bytes)) / 10;
    }

    public static String time(long epochSecond, ZoneId zone) {
        String iso = Plain.time(epochSecond, zone);
        return iso.substring(0, iso.indexOf('T') + 9).replace('T', ' ');
    }

    /** Shows control and direction characters as escapes, so that no name can drive a terminal or reorder a line. */
    public static String printable(String text) {
        int first = 0;
        while (first < text.length() && !unsafe(text.charAt(first))) {
            first++;
        }
        if (first == text.length()) {
            return text;
        }
        StringBuilder safe = new StringBuilder(text.substring(0, first));
        for (int at = first; at < text.length(); at++) {
            char letter = text.charAt(at);
            safe.append(
                    !unsafe(letter)
                            ? String.valueOf(letter)
                            : letter == '\n'
                                    ? "\\n"
                                    : letter == '\t'
                                            ? "\\t"
                                            : String.format(
                                                    Locale.ROOT, letter < 256 ? "\\x%02x" : "\\u%04x", (int) letter));
        }
        return safe.toString();
    }

    public static boolean unsafe(int letter) {
        return letter < 0x20
                || (letter >= 0x7F
                        && (letter < 0xA0
                                || (letter >= 0x2028 && letter <= 0x202E)
                                || (letter >= 0x2066 && letter <= 0x2069)));
    }

    /** A value after the sign of a bound. "Less than a little" is no lower bound, and already an upper one. */
    public static String marked(String mark, String text) {
        return mark.isEmpty()
                ? text
                : !text.startsWith("<")
                        ? mark + text
                        : mark.equals("≤") ? text : mark + (text.endsWith("%") ? "0%" : "0");
    }

    /** As in "a, b and c". */
    public static String listed(List<String> items) {
        int last = items.size() - 1;
        return last == 0 ? items.get(0) : String.join(", ", items.subList(0, last)) + " and " + items.get(last);
    }

    /** The first three names, and how many more there are. */
    public static String few(List<String> names) {
        return names.size() > 3
                ? String.join(", ", names.subList(0, 3)) + " and " + (names.size() - 3) + " more"
                : listed(names);
    }
}
