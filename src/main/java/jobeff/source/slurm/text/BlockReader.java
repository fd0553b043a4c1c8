package jobeff.source.slurm.text;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Map;
import jobeff.source.Diagnostics;
import jobeff.source.Input;
import jobeff.source.text.BlockPipeline;
import jobeff.source.text.TextCache;
import org.jspecify.annotations.Nullable;

/** Cuts delimited text into blocks, has threads parse them, and commits the results in the input's order. */
final class BlockReader {
    private final TextContext context;
    private final Diagnostics diagnostics;
    private final BlockPipeline pipeline;
    private final Deque<BlockBuffer> spare = new ArrayDeque<>();

    /** The layout after the blocks that are committed, and the one expected after those that are only cut. */
    private Layout committed;

    private Layout expected;
    private long lines;

    private static final class BlockBuffer {
        private final TextCache texts = new TextCache();
        private byte[] bytes;
        private int length;

        BlockBuffer(int size) {
            bytes = new byte[size];
        }
    }

    BlockReader(TextContext context, Layout layout, long linesBefore, Diagnostics diagnostics) {
        this.context = context;
        this.diagnostics = diagnostics;
        committed = layout;
        expected = layout;
        lines = linesBefore;
        pipeline = new BlockPipeline(context.options().threads());
    }

    void read() throws IOException {
        try (pipeline) {
            byte[] rest = new byte[0];
            while (rest != null) {
                rest = readBlock(rest);
            }
            pipeline.commitAll();
        }
    }

    /** Starts on the next block, and returns the bytes that were read beyond it; null at the end of the input. */
    private byte @Nullable [] readBlock(byte[] carried) throws IOException {
        BlockBuffer block = spare.isEmpty() ? new BlockBuffer(0) : spare.remove();
        Layout assumed = expected;
        int filled = carried.length;
        for (int size = filled + context.options().blockBytes();
                ;
                size = Math.min(2 * size, Input.RECORD_BYTES + carried.length + 1)) {
            if (block.bytes.length < size) {
                block.bytes = Arrays.copyOf(block.bytes, size + (4 << 10));
            }
            System.arraycopy(carried, 0, block.bytes, 0, carried.length);
            filled += context.input().readNBytes(block.bytes, filled, size - filled);
            block.length = filled;
            if (filled < size) {
                start(block, assumed, true);
                return null;
            }
            Map.Entry<Integer, Layout> boundary =
                    parser(block, expected, new RowReader.Sequence()).lastBoundary();
            expected = boundary.getValue();
            block.length =
                    boundary.getKey() > 0 || size <= Input.RECORD_BYTES ? boundary.getKey() : lastLineStart(block);
            if (block.length > 0) {
                byte[] rest = Arrays.copyOfRange(block.bytes, block.length, filled);
                start(block, assumed, false);
                return rest;
            }
        }
    }

    /** Where no line is a record, any line's start will do. */
    private int lastLineStart(BlockBuffer block) {
        int start = block.length;
        while (start > 0 && block.bytes[start - 1] != '\n') {
            start--;
        }
        if (start == 0 || block.length - start > Input.RECORD_BYTES) {
            throw context.input().tooLong();
        }
        return start;
    }

    private void start(BlockBuffer block, Layout assumed, boolean last) {
        if (pipeline.needsNoThread(last) || assumed.idColumn() < 0) {
            pipeline.commitAll();
            finish(block, parser(block, committed, context.sequence()).parse());
        } else {
            pipeline.submit(() -> {
                BlockParser.Parsed parsed =
                        parser(block, assumed, new RowReader.Sequence()).parse();
                return () -> commit(block, assumed, parsed);
            });
        }
    }

    private BlockParser parser(BlockBuffer block, Layout layout, RowReader.Sequence sequence) {
        return new BlockParser(context, layout, block.bytes, block.length, block.texts, sequence);
    }

    private void commit(BlockBuffer block, Layout assumed, BlockParser.Parsed parsed) {
        // A header inside an earlier block changed the columns, which nobody knew when this one was cut.
        boolean stale = !assumed.sameAs(committed) || parsed.last().idColumn() < 0;
        finish(block, stale ? parser(block, committed, context.sequence()).parse() : parsed);
    }

    private void finish(BlockBuffer block, BlockParser.Parsed parsed) {
        parsed.batch().commit();
        diagnostics.absorb(parsed.diagnostics(), lines);
        lines += parsed.lines();
        if (!parsed.last().sameAs(committed)) {
            committed = parsed.last();
            expected = committed;
        }
        spare.add(block);
    }
}
