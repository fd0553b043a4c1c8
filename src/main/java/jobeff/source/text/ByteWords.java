package jobeff.source.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Looks at eight bytes at a time, as one long with the first byte lowest. */
public final class ByteWords {
    public static final long ONES = 0x0101010101010101L;
    private static final long LOW_BITS = 0x7F7F7F7F7F7F7F7FL;
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long CLOCK_DIGITS = 0xFFFF00FFFF00FFFFL;
    private static final long CLOCK_ZERO = of("00:00:00");
    /** Added to a clock's digits, sets a high bit where one is past 9, or past 5 in the tens of minutes or seconds. */
    private static final long CLOCK_RANGE = 0x767A7F767A7F7676L;

    private ByteWords() {}

    /** The eight bytes must exist. */
    public static long at(byte[] bytes, int index) {
        return (long) LONGS.get(bytes, index);
    }

    /** Up to eight bytes, with zeros after them. */
    public static long of(byte[] bytes, int from, int to) {
        int length = to - from;
        long word = from + Long.BYTES <= bytes.length ? at(bytes, from) : nearEnd(bytes, from);
        return length >= Long.BYTES ? word : word & ((1L << (length << 3)) - 1);
    }

    private static long nearEnd(byte[] bytes, int from) {
        return at(Arrays.copyOfRange(bytes, from, from + Long.BYTES), 0);
    }

    public static long of(String ascii) {
        return of(ascii.getBytes(ISO_8859_1), 0, ascii.length());
    }

    /** The high bit of each byte of {@code word} that equals the byte repeated in {@code pattern}. */
    static long matches(long word, long pattern) {
        long difference = word ^ pattern;
        return ~(((difference & LOW_BITS) + LOW_BITS) | difference | LOW_BITS);
    }

    /** As {@link #matches} and quicker, but only the first mark can be trusted. */
    static long firstMatch(long word, long pattern) {
        long difference = word ^ pattern;
        return (difference - ONES) & ~difference & ~LOW_BITS;
    }

    /** The place of the first byte that {@link #matches} marked. */
    static int first(long matches) {
        return Long.numberOfTrailingZeros(matches) >>> 3;
    }

    /** The first place of a character, or {@code to}. */
    public static int find(byte[] bytes, int from, int to, char wanted) {
        int at = from;
        for (; at < to && at <= bytes.length - Long.BYTES; at += Long.BYTES) {
            long found = firstMatch(at(bytes, at), wanted * ONES);
            if (found != 0) {
                return Math.min(to, at + first(found));
            }
        }
        while (at < to && bytes[at] != wanted) {
            at++;
        }
        return Math.min(to, at);
    }

    /** The seconds in {@code HH:MM:SS}, or -1 if the word is anything else. */
    public static int clock(long word) {
        long digits = word ^ CLOCK_ZERO;
        if ((((digits + CLOCK_RANGE) | digits) & ~LOW_BITS) != 0 || (digits & ~CLOCK_DIGITS) != 0) {
            return -1;
        }
        long pairs = digits * 10 + (digits >>> 8);
        return (int) ((pairs & 0xFF) * 3600 + ((pairs >>> 24) & 0xFF) * 60 + ((pairs >>> 48) & 0xFF));
    }

    /** The place of the first line feed or carriage return, or else the limit. */
    static int lineEnd(byte[] bytes, int from, int limit) {
        int at = from;
        for (; at + Long.BYTES <= limit; at += Long.BYTES) {
            long word = at(bytes, at);
            long ends = matches(word, '\n' * ONES) | matches(word, '\r' * ONES);
            if (ends != 0) {
                return at + first(ends);
            }
        }
        while (at < limit && bytes[at] != '\n' && bytes[at] != '\r') {
            at++;
        }
        return at;
    }
}
