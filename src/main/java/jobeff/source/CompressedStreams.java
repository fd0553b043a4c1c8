package jobeff.source;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.compress.MemoryLimitException;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.compress.compressors.xz.XZCompressorInputStream;
import org.jspecify.annotations.Nullable;
import org.tukaani.xz.UnsupportedOptionsException;

/**
 * The content of a gzip, bzip2 or xz file, which may be several streams in a row. They are opened one by one, so that
 * a fault between two is told from one inside. The JDK's gzip reader takes such a fault for the end of the file.
 */
final class CompressedStreams extends BlockwiseStream {
    /** Twice what {@code xz -9} needs. */
    private static final int XZ_MEMORY_MIB = 130;

    private final Packing packing;
    private final BufferedInputStream packed;
    private @Nullable InputStream stream;
    private long bytesOfStream;

    CompressedStreams(Packing packing, InputStream packed) {
        this.packing = packing;
        this.packed = new BufferedInputStream(packed);
    }

    /** Passes the zeros that tapes and tar leave after an end marker, and tells whether anything follows them. */
    static boolean followsPadding(BufferedInputStream packed) throws IOException {
        int next;
        do {
            packed.mark(1);
            next = packed.read();
        } while (next == 0);
        packed.reset();
        return next > 0;
    }

    /** Why sound data cannot be read, as the end of a sentence; null for any other fault. */
    static @Nullable String whyUnreadable(IOException fault) {
        if (fault instanceof MemoryLimitException limit) {
            return "has an xz dictionary that needs " + (limit.getMemoryNeededInKb() >> 10)
                    + " MiB of memory, over the limit of " + XZ_MEMORY_MIB + " MiB";
        }
        return fault instanceof UnsupportedOptionsException
                ? "uses an xz filter or check that jobeff cannot read"
                : null;
    }

    /** Whether all that has been given has passed its checksum. */
    boolean betweenStreams() {
        return stream == null;
    }

    /** What the stream that is being read has given. */
    long bytesOfStream() {
        return bytesOfStream;
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        while (stream != null || followsPadding(packed)) {
            if (stream == null) {
                stream = open();
            }
            int count = stream.read(buffer, offset, length);
            if (count >= 0) {
                bytesOfStream += count;
                return count;
            }
            stream = null;
            bytesOfStream = 0;
        }
        return -1;
    }

    private InputStream open() throws IOException {
        return switch (packing) {
            case GZIP -> new GzipCompressorInputStream(packed);
            case BZIP2 -> new BZip2CompressorInputStream(packed);
            case XZ ->
                XZCompressorInputStream.builder()
                        .setInputStream(packed)
                        .setMemoryLimitKiB(XZ_MEMORY_MIB << 10)
                        .get();
            case TAR, ZIP -> throw new IllegalArgumentException("an archive has members");
        };
    }
}
