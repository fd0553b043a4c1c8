package jobeff.source.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** One record's fields, as ranges of a byte array. It is reused from record to record: this is the hot path. */
public final class Row {
    /** Multiplying by this gathers the high bits of a word's bytes into its top byte. */
    private static final long GATHER = 0x0002040810204081L;

    private byte[] bytes = new byte[0];
    private int[] starts = new int[128];
    private int[] ends = new int[128];
    private int count;

    /**
     * Splits the line that starts at {@code from}, and returns where it ends. The delimiters of 64 bytes are first
     * gathered into one mask, because a branch for each byte or word would be mispredicted.
     */
    public int splitLine(byte[] source, int from, int limit, byte[] delimiter) {
        clear(source);
        long delimiters = (delimiter[0] & 0xFF) * ByteWords.ONES;
        int start = from;
        for (int at = from; delimiter.length == 1 && at + Long.SIZE <= limit; at += Long.SIZE) {
            long mask = 0;
            for (int offset = 0; offset < Long.SIZE; offset += Long.BYTES) {
                long word = ByteWords.at(source, at + offset);
                mask |= ((ByteWords.matches(word, delimiters) * GATHER) >>> 56) << offset;
                long breaks = ByteWords.firstMatch(word, '\n' * ByteWords.ONES);
                if (breaks != 0) {
                    int length = offset + ByteWords.first(breaks);
                    start = addAll(mask & ((1L << length) - 1), at, start);
                    int end = at + length;
                    add(start, end > start && source[end - 1] == '\r' ? end - 1 : end);
                    return end;
                }
            }
            start = addAll(mask, at, start);
        }
        return splitLineSlowly(source, from, limit, delimiter);
    }

    /** Splits one line, without its end, at a single byte. */
    public void splitAt(byte[] source, int from, int to, char delimiter) {
        clear(source);
        int start = from;
        int at = from;
        for (; at + Long.SIZE <= to; at += Long.SIZE) {
            long mask = 0;
            for (int offset = 0; offset < Long.SIZE; offset += Long.BYTES) {
                mask |= ((ByteWords.matches(ByteWords.at(source, at + offset), delimiter * ByteWords.ONES) * GATHER)
                                >>> 56)
                        << offset;
            }
            start = addAll(mask, at, start);
        }
        for (; at < to; at++) {
            if (source[at] == delimiter) {
                add(start, at);
                start = at + 1;
            }
        }
        add(start, to);
    }

    /** Adds a field for each bit of the mask, and returns where the next one starts. */
    private int addAll(long mask, int base, int first) {
        if (count + Long.SIZE >= starts.length) {
            grow();
        }
        int[] fieldStarts = starts;
        int[] fieldEnds = ends;
        int fields = count;
        int start = first;
        for (long rest = mask; rest != 0; rest &= rest - 1) {
            int end = base + Long.numberOfTrailingZeros(rest);
            fieldStarts[fields] = start;
            fieldEnds[fields++] = end;
            start = end + 1;
        }
        count = fields;
        return start;
    }

    private int splitLineSlowly(byte[] source, int from, int limit, byte[] delimiter) {
        int end = lineEnd(source, from, limit);
        split(source, from, end, delimiter);
        return end;
    }

    public static int lineEnd(byte[] source, int from, int limit) {
        int end = from;
        while (end < limit && source[end] != '\n') {
            end++;
        }
        return end;
    }

    /** Splits a range in which line breaks are ordinary text. */
    public void split(byte[] source, int from, int to, byte[] delimiter) {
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

    public void clear(byte[] source) {
        bytes = source;
        count = 0;
    }

    public void add(int start, int end) {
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
    public void join(int column, int extra) {
        ends[column] = ends[column + extra];
        count -= extra;
        System.arraycopy(starts, column + extra + 1, starts, column + 1, count - column - 1);
        System.arraycopy(ends, column + extra + 1, ends, column + 1, count - column - 1);
    }

    /** Drops empty fields beyond a width. */
    public void dropEmptyBeyond(int width) {
        while (count > width && isEmpty(count - 1)) {
            count--;
        }
    }

    public void padTo(int width) {
        while (count < width) {
            add(0, 0);
        }
    }

    public void trim(int column) {
        while (starts[column] < ends[column] && bytes[starts[column]] == ' ') {
            starts[column]++;
        }
        while (starts[column] < ends[column] && bytes[ends[column] - 1] == ' ') {
            ends[column]--;
        }
    }

    /** Whether the row is empty, or only a rule of dashes. */
    public boolean blank() {
        for (int column = 0; column < count; column++) {
            for (int at = starts[column]; at < ends[column]; at++) {
                if (bytes[at] != ' ' && bytes[at] != '-' && bytes[at] != '\t' && bytes[at] != '\u001a') {
                    return false;
                }
            }
        }
        return true;
    }

    public byte[] bytes() {
        return bytes;
    }

    public int count() {
        return count;
    }

    public int start(int column) {
        return starts[column];
    }

    public int end(int column) {
        return ends[column];
    }

    public boolean isEmpty(int column) {
        return starts[column] == ends[column];
    }

    public String text(int column) {
        return new String(bytes, starts[column], ends[column] - starts[column], UTF_8);
    }

    public void empty(int column) {
        ends[column] = starts[column];
    }

    /** A field that is up to 18 digits with at most one decimal point or comma, and perhaps a sign; not a number if it is anything else. */
    public double number(int column) {
        int at = starts[column];
        int end = ends[column];
        boolean negative = at < end && bytes[at] == '-';
        at += negative ? 1 : 0;
        if (at == end) {
            return Double.NaN;
        }
        long digits = 0;
        for (int last = Math.min(end, at + 18); at < last && bytes[at] >= '0' && bytes[at] <= '9'; at++) {
            digits = digits * 10 + bytes[at] - '0';
        }
        if (at < end && bytes[at] != '.' && bytes[at] != ',') {
            return Double.NaN;
        }
        long fraction = 0;
        long scale = 1;
        for (at++; at < end; at++) {
            if (bytes[at] < '0' || bytes[at] > '9') {
                return Double.NaN;
            } else if (scale < 1_000_000_000) {
                fraction = fraction * 10 + bytes[at] - '0';
                scale *= 10;
            }
        }
        double value = fraction == 0 ? (double) digits : digits + (double) fraction / scale;
        return negative ? -value : value;
    }
}
