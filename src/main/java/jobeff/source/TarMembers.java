package jobeff.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.apache.commons.compress.archivers.tar.TarUtils;
import org.jspecify.annotations.Nullable;

/** The entries of a tar file, or of several that were joined. Only their headers have checksums. */
final class TarMembers implements Members {
    private final BufferedInputStream packed;
    private TarArchiveInputStream archive;

    TarMembers(InputStream packed) {
        this.packed = new BufferedInputStream(packed);
        archive = new CheckedTar(this.packed);
    }

    @Override
    public @Nullable Member next() throws IOException {
        TarArchiveEntry entry = archive.getNextEntry();
        while (entry == null) {
            if (!CompressedStreams.followsPadding(packed)) {
                return null;
            }
            archive = new CheckedTar(packed);
            entry = archive.getNextEntry();
        }
        if (!entry.isCheckSumOK()) {
            throw new IOException("wrong checksum");
        }
        boolean file = !entry.isDirectory() && !entry.isLink() && !entry.isSymbolicLink();
        return new Member(entry.getName(), file, null, archive);
    }

    /** The library takes the end of the data for the end marker, and does not check the headers of long names. */
    private static final class CheckedTar extends TarArchiveInputStream {
        CheckedTar(InputStream packed) {
            super(packed, TarConstants.DEFAULT_RCDSIZE, "UTF-8");
        }

        @Override
        protected byte[] readRecord() throws IOException {
            byte[] record = super.readRecord();
            if (record == null) {
                throw new EOFException();
            }
            if (Packing.of(new String(record, ISO_8859_1)) == Packing.TAR && !fitsItsChecksum(record)) {
                throw new IOException("wrong checksum");
            }
            return record;
        }

        private static boolean fitsItsChecksum(byte[] header) {
            try {
                return TarUtils.verifyCheckSum(header);
            } catch (IllegalArgumentException noNumber) {
                return false;
            }
        }
    }
}
