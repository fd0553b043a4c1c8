package jobeff.analysis;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Every run's wait, for exact percentiles. Merging shares the values, so a group and the totals above it hold them only once. */
final class Waits {
    private static final int CHUNK = 1024;
    private static final int DIGIT_BITS = 11;

    /** Up to so many values are quicker sorted than counted. */
    private static final int FEW = 64;

    private final List<int[]> chunks = new ArrayList<>(0);
    private final IntArrayList latest = new IntArrayList(0);
    private int size;
    private int most;

    /** An unknown wait is left out. */
    void add(double seconds) {
        if (seconds >= 0) {
            latest.add((int) seconds);
            size++;
            most = Math.max(most, (int) seconds);
            if (latest.size() == CHUNK) {
                close();
            }
        }
    }

    private synchronized void close() {
        if (!latest.isEmpty()) {
            chunks.add(latest.toIntArray());
            latest.clear();
        }
    }

    void merge(Waits later) {
        later.close();
        chunks.addAll(later.chunks);
        size += later.size;
        most = Math.max(most, later.most);
    }

    int size() {
        return size;
    }

    /** The value with {@code rank} smaller ones before it, found one digit at a time by counting. */
    double ranked(int rank) {
        close();
        if (size <= FEW) {
            IntArrayList all = new IntArrayList(size);
            chunks.forEach(chunk -> all.addElements(all.size(), chunk));
            Arrays.sort(all.elements(), 0, size);
            return all.getInt(rank);
        }
        long found = 0;
        int left = rank;
        for (int shift = (31 - Integer.numberOfLeadingZeros(most | 1)) / DIGIT_BITS * DIGIT_BITS;
                shift >= 0;
                shift -= DIGIT_BITS) {
            int[] counts = new int[1 << DIGIT_BITS];
            for (int[] chunk : chunks) {
                count(chunk, found, shift, counts);
            }
            int digit = 0;
            for (; left >= counts[digit]; digit++) {
                left -= counts[digit];
            }
            found = found << DIGIT_BITS | digit;
        }
        return (double) found;
    }

    private static void count(int[] values, long leadingDigits, int shift, int[] counts) {
        for (int value : values) {
            if ((long) value >> (shift + DIGIT_BITS) == leadingDigits) {
                counts[value >> shift & (counts.length - 1)]++;
            }
        }
    }
}
