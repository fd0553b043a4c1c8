package jobeff.report;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.stream.IntStream;

/** Works through a long list of rows on several threads, a bounded part at a time, and keeps their order. */
public final class Chunks {
    private static final int ROWS = 256;
    private static final int AT_ONCE = 32;

    private Chunks() {}

    /** A function that may write, although to memory. */
    public interface Work<T, R> {
        R apply(List<T> rows) throws IOException;
    }

    /** Takes each chunk's result in turn. */
    public interface Taker<R> {
        void take(R result) throws IOException;
    }

    public static <T, R> void each(List<T> rows, Work<T, R> work, Taker<R> taker) throws IOException {
        int chunks = (rows.size() + ROWS - 1) / ROWS;
        if (chunks == 1) {
            taker.take(work.apply(rows));
            return;
        }
        for (int first = 0; first < chunks; first += AT_ONCE) {
            List<R> results = IntStream.range(first, Math.min(chunks, first + AT_ONCE))
                    .parallel()
                    .mapToObj(chunk -> {
                        try {
                            return work.apply(rows.subList(chunk * ROWS, Math.min(rows.size(), (chunk + 1) * ROWS)));
                        } catch (IOException cause) {
                            throw new UncheckedIOException(cause);
                        }
                    })
                    .toList();
            for (R result : results) {
                taker.take(result);
            }
        }
    }
}
