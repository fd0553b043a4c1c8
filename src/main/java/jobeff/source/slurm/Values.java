package jobeff.source.slurm;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Amount.known;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jobeff.model.Amount;
import jobeff.model.Times;
import jobeff.source.text.ByteWords;

/** sacct's counts, durations and sizes, read straight from bytes. Empty text is unknown; wrong text is {@link #BAD}. */
public final class Values {
    public static final long BAD = -3;
    /** Beyond any real count or number of seconds, and small enough to multiply. */
    private static final long LARGEST = 1L << 42;

    private Values() {}

    /** Digits only. */
    public static long digits(byte[] bytes, int from, int to) {
        if (to <= from || to - from > 18) {
            return BAD;
        }
        long value = 0;
        for (int at = from; at < to; at++) {
            int digit = bytes[at] - '0';
            if (digit < 0 || digit > 9) {
                return BAD;
            }
            value = value * 10 + digit;
        }
        return value;
    }

    /** sacct abbreviates large counts as it does sizes: {@code 2K} is 2048. */
    public static long count(byte[] bytes, int from, int to) {
        long value = digits(bytes, from, to);
        value = value == BAD ? size(bytes, from, to, 1) : value;
        return value == BAD ? word(bytes, from, to) : value > LARGEST ? BAD : value;
    }

    /** A size in bytes. {@code bareUnit} is the unit of a number with no suffix. */
    public static long size(byte[] bytes, int from, int to, long bareUnit) {
        if (from == to) {
            return UNKNOWN;
        }
        int power = switch (bytes[to - 1] | 0x20) {
            case 'k' -> 1;
            case 'm' -> 2;
            case 'g' -> 3;
            case 't' -> 4;
            case 'p' -> 5;
            default -> 0;
        };
        int end = power > 0 ? to - 1 : to;
        long unit = power > 0 ? 1L << (10 * power) : bareUnit;
        long whole = digits(bytes, from, end);
        if (whole != BAD) {
            return Amount.or(Amount.times(whole, unit), BAD);
        }
        // sacct prints two decimals at most, so three digits after a mark are a spreadsheet's thousands.
        for (int mark = Math.max(from + 1, end - 3); mark < end - 1; mark++) {
            if (bytes[mark] == '.' || bytes[mark] == ',') {
                whole = digits(bytes, from, mark);
                long fraction = digits(bytes, mark + 1, end);
                if (whole != BAD
                        && fraction != BAD
                        && (power > 0 || fraction == 0)
                        && known(Amount.times(whole + 1, unit))) {
                    return whole * unit + Math.round(fraction / (end - mark == 2 ? 10.0 : 100.0) * unit);
                }
            }
        }
        return BAD;
    }

    /** {@code [D-]HH:MM:SS} or {@code MM:SS}, with any fraction, in milliseconds. */
    public static long millis(byte[] bytes, int from, int to) {
        int clock = to - from == Long.BYTES ? ByteWords.clock(ByteWords.at(bytes, from)) : -1;
        return clock >= 0
                ? clock * 1000L
                : to > from && bytes[to - 1] == '+' ? cutMillis(bytes, from, to) : millisOfAnyForm(bytes, from, to);
    }

    /** A time with days that was cut only in its seconds is good to the minute. */
    private static long cutMillis(byte[] bytes, int from, int to) {
        Matcher cut = Pattern.compile("(\\d{1,7}-\\d\\d:\\d\\d)(?::[0-5]?)?\\+")
                .matcher(new String(bytes, from, to - from, ISO_8859_1));
        if (!cut.matches()) {
            return word(bytes, from, to);
        }
        byte[] whole = (cut.group(1) + ":00").getBytes(ISO_8859_1);
        return millisOfAnyForm(whole, 0, whole.length);
    }

    private static long millisOfAnyForm(byte[] bytes, int from, int to) {
        long days = UNKNOWN;
        long seconds = 0;
        long part = 0;
        int digits = 0;
        int colons = 0;
        int at = from;
        for (; at < to; at++) {
            byte next = bytes[at];
            if (next >= '0' && next <= '9' && digits < 8) {
                part = part * 10 + next - '0';
                digits++;
                continue;
            }
            if (next == ':' && digits > 0 && (colons == 0 || (colons == 1 && part < 60))) {
                seconds = (seconds + part) * 60;
                colons++;
            } else if (next == '-' && digits > 0 && digits < 8 && colons == 0 && days == UNKNOWN) {
                days = part;
            } else {
                break;
            }
            part = 0;
            digits = 0;
        }
        if (colons == 0 || digits != 2 || part >= 60 || (days != UNKNOWN && colons != 2)) {
            return word(bytes, from, to);
        }
        long fraction = at == to ? 0 : fraction(bytes, at, to);
        return fraction == BAD ? BAD : (Math.max(0, days) * 86_400 + seconds + part) * 1000 + fraction;
    }

    private static long fraction(byte[] bytes, int mark, int to) {
        long value = bytes[mark] == '.' || bytes[mark] == ',' ? digits(bytes, mark + 1, to) : BAD;
        for (int places = to - mark - 1; value != BAD && places != 3; places += places < 3 ? 1 : -1) {
            value = places < 3 ? value * 10 : value / 10;
        }
        return value;
    }

    /** The words that stand in place of a value. */
    public static long word(byte[] bytes, int from, int to) {
        if (from == to
                || is(bytes, from, to, "Unknown")
                || is(bytes, from, to, "None")
                || is(bytes, from, to, "Partition_Limit")
                || is(bytes, from, to, "Partition+")) {
            return UNKNOWN;
        }
        return is(bytes, from, to, "UNLIMITED") ? Times.UNLIMITED : BAD;
    }

    /** Compares with ASCII text, in any letter case. */
    public static boolean is(byte[] bytes, int from, int to, String text) {
        return to - from == text.length() && startsWith(bytes, from, to, text);
    }

    public static boolean startsWith(byte[] bytes, int from, int to, String text) {
        if (to - from < text.length()) {
            return false;
        }
        for (int at = 0; at < text.length(); at++) {
            if ((bytes[from + at] | 0x20) != (text.charAt(at) | 0x20)) {
                return false;
            }
        }
        return true;
    }

    /** -1 where it is absent. */
    public static int indexOf(byte[] bytes, int from, int to, char wanted) {
        int at = ByteWords.find(bytes, from, to, wanted);
        return at < to ? at : -1;
    }
}
