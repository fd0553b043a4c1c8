package jobeff.source.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.function.Function;
import jobeff.source.Diagnostics;
import jobeff.source.Input;
import jobeff.source.TextOptions;
import org.jspecify.annotations.Nullable;

/** Reads a format with one record to a line, a block of lines on each thread. The result is the same on any number of threads. */
public final class LineBlocks {
    private final Input input;
    private final int blockBytes;
    private final Diagnostics diagnostics;
    private final Function<TextCache, LineParser> parsers;
    private final Deque<LineBuffer> spare = new ArrayDeque<>();
    private long lines;

    /** Reads the lines of one block. */
    public interface LineParser {
        /** Takes a line that is not blank, without the blanks around it, on any thread. Returns why it is skipped, or null. */
        @Nullable
        String take(BlockLine line);

        /** Runs on the reading thread, in the input's order. Line numbers in the block start after {@code linesBefore}. */
        void commit(long linesBefore);
    }

    /**
     * One line of a block, which shares the block's bytes.
     *
     * @param number within its block
     * @param whole whether a line end follows it
     * @param nearTop whether it is one of the input's first lines, where a title may stand
     */
    @SuppressWarnings("ArrayRecordComponent")
    public record BlockLine(byte[] bytes, int from, int to, long number, boolean whole, boolean nearTop) {
        public String text() {
            return new String(bytes, from, to - from, UTF_8);
        }
    }

    private static final class LineBuffer {
        private final TextCache texts = new TextCache();
        private byte[] bytes = new byte[0];
    }

    private static final int TITLE_LINES = 20;

    private LineBlocks(Input input, int blockBytes, Diagnostics diagnostics, Function<TextCache, LineParser> parsers) {
        this.input = input;
        this.blockBytes = blockBytes;
        this.diagnostics = diagnostics;
        this.parsers = parsers;
    }

    public static void read(
            Input input, TextOptions options, Diagnostics diagnostics, Function<TextCache, LineParser> parsers)
            throws IOException {
        try (BlockPipeline pipeline = new BlockPipeline(options.threads())) {
            new LineBlocks(input, options.blockBytes(), diagnostics, parsers).read(pipeline);
        }
    }

    private void read(BlockPipeline pipeline) throws IOException {
        byte[] carried = new byte[0];
        boolean first = true;
        for (boolean last = false; !last; ) {
            LineBuffer buffer = spare.isEmpty() ? new LineBuffer() : spare.remove();
            int size = carried.length + blockBytes;
            buffer.bytes = buffer.bytes.length < size ? new byte[size + (4 << 10)] : buffer.bytes;
            System.arraycopy(carried, 0, buffer.bytes, 0, carried.length);
            int filled = carried.length + input.readNBytes(buffer.bytes, carried.length, blockBytes);
            last = filled < size;
            int end = last ? filled : afterLastLine(buffer.bytes, filled);
            carried = Arrays.copyOfRange(buffer.bytes, end, filled);
            if (carried.length > Input.RECORD_BYTES) {
                throw input.tooLong();
            }
            boolean top = first;
            first &= end == 0;
            if (pipeline.needsNoThread(last)) {
                parse(buffer, end, top).run();
            } else {
                pipeline.submit(() -> parse(buffer, end, top));
            }
        }
        pipeline.commitAll();
    }

    /** A carriage return at the very end may be half of a line end. */
    private static int afterLastLine(byte[] bytes, int filled) {
        int end = filled;
        while (end > 0 && bytes[end - 1] != '\n' && (bytes[end - 1] != '\r' || end == filled)) {
            end--;
        }
        return end;
    }

    private Runnable parse(LineBuffer buffer, int limit, boolean top) {
        byte[] bytes = buffer.bytes;
        LineParser parser = parsers.apply(buffer.texts);
        Diagnostics own = new Diagnostics();
        long number = 0;
        for (int at = 0; at < limit; ) {
            int end = ByteWords.lineEnd(bytes, at, limit);
            int from = at;
            int to = end;
            while (from < to && (bytes[from] & 0xFF) <= ' ') {
                from++;
            }
            while (from < to && (bytes[to - 1] & 0xFF) <= ' ') {
                to--;
            }
            number++;
            String fault = from == to
                    ? null
                    : parser.take(new BlockLine(bytes, from, to, number, end < limit, top && number <= TITLE_LINES));
            if (fault != null) {
                own.skip(input.name(), number, fault);
            }
            at = end + (end + 1 < limit && bytes[end] == '\r' && bytes[end + 1] == '\n' ? 2 : 1);
        }
        long count = number;
        return () -> {
            parser.commit(lines);
            diagnostics.absorb(own, lines);
            lines += count;
            spare.add(buffer);
        };
    }
}
