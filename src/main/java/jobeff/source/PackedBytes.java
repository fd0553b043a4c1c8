package jobeff.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * What a library unpacks. It remembers how the data ends, because a changed length also makes a library ask for more
 * than there is, and only the end tells that from a file that was cut.
 */
final class PackedBytes extends BlockwiseStream {
    private static final int ZIP_END_BYTES = 22;
    private static final int ZIP64_END_BYTES = 76;
    /** A zip file's end record with the longest comment. */
    private static final int KEPT = ZIP_END_BYTES + 0xFFFF;
    /** More than one deflate block unpacks to. By chance, 1 in 1,000 cut files ends in a number so near. */
    private static final int GZIP_LEEWAY = 2 << 20;

    private final InputStream source;
    private final ByteBuffer tail = ByteBuffer.allocate(3 * KEPT).order(ByteOrder.LITTLE_ENDIAN);
    private long count;
    private boolean exhausted;

    PackedBytes(InputStream source) {
        this.source = source;
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        int read = source.read(buffer, offset, Math.min(length, KEPT));
        if (read < 0) {
            exhausted = true;
            return read;
        }
        if (tail.remaining() < read) {
            tail.flip().position(tail.limit() - KEPT).compact();
        }
        tail.put(buffer, offset, read);
        count += read;
        return read;
    }

    /** After a library's fault: whether it ran out of data that lacks its end. {@code unpacked} is what the last stream gave. */
    boolean wasCut(Packing packing, long unpacked) {
        return exhausted
                && switch (packing) {
                    case GZIP -> !endsInSizeNear(unpacked);
                    case XZ -> !text().endsWith("YZ");
                    case ZIP -> zipEntries() < 0;
                    // bzip2 gives nothing of a block that it cannot finish, and a tar header's length has a checksum.
                    case BZIP2, TAR -> true;
                };
    }

    private boolean endsInSizeNear(long unpacked) {
        int size = tail.position() < Integer.BYTES ? 0 : tail.getInt(tail.position() - Integer.BYTES);
        return size != 0 && unpacked > 0 && Math.abs((long) (size - (int) unpacked)) < GZIP_LEEWAY;
    }

    /** How many entries a zip file's end record counts, at most 65,535; or -1 if what was read has no such record. */
    int zipEntries() {
        int at = text().lastIndexOf("PK\u0005\u0006", tail.position() - ZIP_END_BYTES);
        if (at < 0) {
            return -1;
        }
        // The record of a zip file that is stored inside this one points elsewhere. In zip64 it may point nowhere.
        int directoryStart = tail.getInt(at + 16);
        long directoryEnd = Integer.toUnsignedLong(directoryStart) + Integer.toUnsignedLong(tail.getInt(at + 12));
        long between = count - tail.position() + at - directoryEnd;
        boolean own = between == 0 || between == ZIP64_END_BYTES || directoryStart == -1;
        return own ? Short.toUnsignedInt(tail.getShort(at + 10)) : -1;
    }

    private String text() {
        return new String(tail.array(), 0, tail.position(), ISO_8859_1);
    }
}
