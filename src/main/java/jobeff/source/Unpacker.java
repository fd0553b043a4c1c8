package jobeff.source;

import static java.util.Objects.requireNonNull;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Locale;
import java.util.function.BooleanSupplier;
import java.util.zip.GZIPInputStream;
import jobeff.model.Failure;
import jobeff.model.WarningCode;
import org.jspecify.annotations.Nullable;

/** Takes the layers of compression and archiving off one saved file, as streams and within limits. Nothing is written to disk. */
final class Unpacker {
    /** Enough for a zip of a tar.gz of gzipped days. */
    private static final int MOST_LAYERS = 4;
    /** Accounting shrinks about 10 to 50 times. */
    private static final int MOST_EXPANSION = 1000;

    private static final long FREE_BYTES = 64 << 20;

    private final Diagnostics diagnostics;
    private final PlainFiles files;
    private final long[] bytesOfLayer = new long[MOST_LAYERS + 1];
    private boolean brokeOff;

    /** Takes each plain file. {@code member} tells one of an archive, whose fault does not end the others. */
    interface PlainFiles {
        void read(String name, InputStream bytes, BooleanSupplier brokeOff, boolean member) throws IOException;
    }

    /** Ends the whole file. It is no {@link IOException}, which would pass for damage. */
    private static final class PastLimit extends RuntimeException {
        private static final long serialVersionUID = 1;

        PastLimit(String message) {
            super(message);
        }
    }

    private Unpacker(Diagnostics diagnostics, PlainFiles files) {
        this.diagnostics = diagnostics;
        this.files = files;
    }

    static void read(String name, InputStream raw, Diagnostics diagnostics, PlainFiles files) throws IOException {
        Unpacker unpacker = new Unpacker(diagnostics, files);
        try {
            unpacker.open(name, unpacker.new Layer(raw, 0, null), 0, false);
        } catch (PastLimit limit) {
            throw Failure.of(name + " is refused: " + limit.getMessage());
        }
    }

    private void open(String file, InputStream stream, int depth, boolean member) throws IOException {
        BufferedInputStream bytes = new BufferedInputStream(stream);
        Packing packing = Packing.of(Input.peek(bytes, Packing.HEAD_BYTES));
        if (packing == null) {
            files.read(file, bytes, () -> brokeOff, member);
            return;
        } else if (depth == MOST_LAYERS) {
            throw new PastLimit("it has more than " + MOST_LAYERS + " layers of archives and compression");
        }
        // On a pipe, Java 17 looks for a further gzip member only if available() says that there is more.
        InputStream packed = new Layer(bytes, -1, null);
        InputStream unpacked =
                packing == Packing.GZIP ? new GZIPInputStream(packed, 1 << 16) : Archives.open(packing, packed);
        if (packing == Packing.TAR || packing == Packing.ZIP) {
            members(file, unpacked, depth, packing);
        } else {
            Layer layer = new Layer(unpacked, depth + 1, packing);
            open(file, layer, depth + 1, member);
            report(file, layer);
        }
    }

    private void members(String file, InputStream archive, int depth, Packing packing) {
        try {
            for (String entry = Archives.next(archive); entry != null; entry = Archives.next(archive)) {
                Layer layer = new Layer(archive, depth + 1, packing);
                try {
                    open(file + "/" + entry, layer, depth + 1, true);
                } catch (IOException damaged) {
                    diagnostics.warn(
                            WarningCode.UNREAD_FILE,
                            Failure.of("cannot read " + file + "/" + entry, damaged)
                                    .text());
                }
                // The library would skip what is left without counting it.
                layer.transferTo(OutputStream.nullOutputStream());
                if (layer.broken) {
                    report(file, layer);
                    return;
                }
                brokeOff = false;
            }
        } catch (IOException damaged) {
            diagnostics.warn(
                    WarningCode.CUT_OFF,
                    file + ": the archive is damaged or breaks off; the files before that point are kept");
        }
    }

    private void report(String file, Layer layer) {
        if (layer.broken) {
            diagnostics.warn(
                    WarningCode.CUT_OFF,
                    file + ": the " + requireNonNull(layer.packing).name().toLowerCase(Locale.ROOT)
                            + " data breaks off; the records before that point are kept");
        }
    }

    /** Counts the bytes of one layer. Where its packing breaks off, as when a disk filled up, it ends, and what came before is kept. */
    private final class Layer extends BlockwiseStream {
        private final InputStream source;
        private final int depth;
        private final @Nullable Packing packing;
        private boolean broken;

        Layer(InputStream source, int depth, @Nullable Packing packing) {
            this.source = source;
            this.depth = depth;
            this.packing = packing;
        }

        @Override
        public int available() {
            return depth < 0 ? 1 : 0;
        }

        @Override
        public int read(byte[] buffer, int offset, int length) throws IOException {
            try {
                int count = broken ? -1 : source.read(buffer, offset, length);
                if (count > 0 && depth >= 0) {
                    bytesOfLayer[depth] += count;
                }
                if (depth > 0 && bytesOfLayer[depth] > FREE_BYTES + MOST_EXPANSION * bytesOfLayer[0]) {
                    throw new PastLimit("it expands more than 1,000 times, as no accounting does");
                }
                return count;
            } catch (IOException fault) {
                // Only gzip tells a cut from wrong data.
                if (packing == null || (packing == Packing.GZIP && !(fault instanceof EOFException))) {
                    throw fault;
                }
                broken = true;
                brokeOff = true;
                return -1;
            }
        }
    }
}
