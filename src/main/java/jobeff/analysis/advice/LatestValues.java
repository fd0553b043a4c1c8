package jobeff.analysis.advice;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.util.Arrays;

/** The latest values up to a fixed number, kept sorted. */
final class LatestValues {
    private final int capacity;
    private final DoubleArrayList sorted = new DoubleArrayList();
    private final DoubleArrayList ring = new DoubleArrayList();
    private int oldest;

    LatestValues(int capacity) {
        this.capacity = capacity;
    }

    void add(double value) {
        if (ring.size() < capacity) {
            ring.add(value);
        } else {
            sorted.removeDouble(place(ring.set(oldest, value)));
            oldest = (oldest + 1) % capacity;
        }
        sorted.add(place(value), value);
    }

    private int place(double value) {
        int found = Arrays.binarySearch(sorted.elements(), 0, sorted.size(), value);
        return found >= 0 ? found : -found - 1;
    }

    int size() {
        return sorted.size();
    }

    /** Rank 1 is the largest. */
    double largest(int rank) {
        return sorted.getDouble(sorted.size() - rank);
    }
}
