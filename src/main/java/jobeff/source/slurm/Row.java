package jobeff.source.slurm;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** One record's fields, as ranges of a byte array. It is reused from record to record: this is the hot path. */
final class Row {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long ONES = 0x0101010101010101L;
    private static final long LOW_BITS = 0x7F7F7F7F7F7F7F7FL;

    private byte[] bytes = new byte[0];
    private int[] starts = new int[128];
    private int[] ends = new int[128];
    private int count;

    /** The high bit of each byte of {@code word} that equals the byte repeated in {@code pattern}. */
    private static long matches(long word, long pattern) {
        long difference = word ^ pattern;
        return ~(((difference & LOW_BITS) + LOW_BITS) | difference | LOW_BITS);
    }

    /** Splits the line that starts at {@code from}, eight bytes at a time, and returns where it ends. */
    int splitLine(byte[] source, int from, int limit, byte[] delimiter) {
        if (delimiter.length > 1) {
            return splitLineSlowly(source, from, limit, delimiter);
        }
        clear(source);
        long delimiters = (delimiter[0] & 0xFF) * ONES;
        int fields = 0;
        int start = from;
        for (int at = from; at + Long.BYTES <= limit; at += Long.BYTES) {
            long word = (long) LONGS.get(source, at);
            long breaks = matches(word, '\n' * ONES);
            long hits = matches(word, delimiters) & ((breaks & -breaks) - 1);
            if (fields + Long.BYTES >= starts.length) {
                grow();
            }
            for (; hits != 0; hits &= hits - 1) {
                int end = at + (Long.numberOfTrailingZeros(hits) >>> 3);
                starts[fields] = start;
                ends[fields++] = end;
                start = end + 1;
            }
            if (breaks != 0) {
                int end = at + (Long.numberOfTrailingZeros(breaks) >>> 3);
                count = fields;
                add(start, end > start && source[end - 1] == '\r' ? end - 1 : end);
                return end;
            }
        }
        return splitLineSlowly(source, from, limit, delimiter);
    }

    private int splitLineSlowly(byte[] source, int from, int limit, byte[] delimiter) {
        int end = lineEnd(source, from, limit);
        split(source, from, end, delimiter);
        return end;
    }

    static int lineEnd(byte[] source, int from, int limit) {
        int end = from;
        while (end < limit && source[end] != '\n') {
            end++;
        }
        return end;
    }

    /** Splits a range in which line breaks are ordinary text. */
    void split(byte[] source, int from, int to, byte[] delimiter) {
        clear(source);
        int end = to > from && source[to - 1] == '\r' ? to - 1 : to;
        int start = from;
        for (int at = from; at + delimiter.length <= end; at++) {
            if (at >= start
                    && source[at] == delimiter[0]
                    && Arrays.equals(source, at, at + delimiter.length, delimiter, 0, delimiter.length)) {
                add(start, at);
                start = at + delimiter.length;
            }
        }
        add(start, end);
    }

    void clear(byte[] source) {
        bytes = source;
        count = 0;
    }

    void add(int start, int end) {
        if (count == starts.length) {
            grow();
        }
        starts[count] = start;
        ends[count++] = end;
    }

    private void grow() {
        starts = Arrays.copyOf(starts, starts.length * 2);
        ends = Arrays.copyOf(ends, ends.length * 2);
    }

    /** Makes one field of a field and the {@code extra} that follow it. */
    void join(int column, int extra) {
        ends[column] = ends[column + extra];
        count -= extra;
        System.arraycopy(starts, column + extra + 1, starts, column + 1, count - column - 1);
        System.arraycopy(ends, column + extra + 1, ends, column + 1, count - column - 1);
    }

    /** Drops empty fields beyond a width. */
    void dropEmptyBeyond(int width) {
        while (count > width && isEmpty(count - 1)) {
            count--;
        }
    }

    void padTo(int width) {
        while (count < width) {
            add(0, 0);
        }
    }

    void trim(int column) {
        while (starts[column] < ends[column] && bytes[starts[column]] == ' ') {
            starts[column]++;
        }
        while (starts[column] < ends[column] && bytes[ends[column] - 1] == ' ') {
            ends[column]--;
        }
    }

    /** Whether the row is empty, or only a rule of dashes. */
    boolean blank() {
        for (int column = 0; column < count; column++) {
            for (int at = starts[column]; at < ends[column]; at++) {
                if (bytes[at] != ' ' && bytes[at] != '-' && bytes[at] != '\t' && bytes[at] != '\u001a') {
                    return false;
                }
            }
        }
        return true;
    }

    byte[] bytes() {
        return bytes;
    }

    int count() {
        return count;
    }

    int start(int column) {
        return starts[column];
    }

    int end(int column) {
        return ends[column];
    }

    boolean isEmpty(int column) {
        return starts[column] == ends[column];
    }

    String text(int column) {
        return new String(bytes, starts[column], ends[column] - starts[column], UTF_8);
    }
}
