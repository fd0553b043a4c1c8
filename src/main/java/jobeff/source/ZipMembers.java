package jobeff.source;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipException;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveInputStream;
import org.apache.commons.compress.archivers.zip.ZipMethod;
import org.jspecify.annotations.Nullable;

/** The entries of a zip file, read as a stream. The library then checks neither their checksums nor the end record. */
final class ZipMembers implements Members {
    private static final int MOST_COUNTED = 0xFFFF;
    private static final Set<ZipMethod> READABLE = EnumSet.of(
            ZipMethod.STORED,
            ZipMethod.DEFLATED,
            ZipMethod.ENHANCED_DEFLATED,
            ZipMethod.BZIP2,
            ZipMethod.IMPLODING,
            ZipMethod.UNSHRINKING);

    private final PackedBytes packed;
    private final ZipArchiveInputStream archive;
    private long entries;

    // An entry's checksum may follow its data, where the library reads it on its way to the next entry.
    private boolean advanced;
    private @Nullable ZipArchiveEntry following;
    private @Nullable IOException fault;

    ZipMembers(PackedBytes packed) {
        this.packed = packed;
        archive = new ZipArchiveInputStream(packed, "UTF-8", true, true) {
            /** The library would load a zstd decoder, which jobeff lacks, as soon as it met such an entry. */
            @Override
            protected InputStream createZstdInputStream(InputStream compressed) {
                return compressed;
            }
        };
    }

    @Override
    public @Nullable Member next() throws IOException {
        advance();
        advanced = false;
        if (fault != null) {
            throw fault;
        }
        ZipArchiveEntry entry = following;
        if (entry == null) {
            packed.transferTo(OutputStream.nullOutputStream());
            int counted = packed.zipEntries();
            if (counted != MOST_COUNTED && counted != entries % (MOST_COUNTED + 1)) {
                throw new ZipException("the end record is missing, or counts other entries");
            }
            return null;
        }
        entries++;
        String unreadable = whyUnreadable(entry);
        InputStream content = unreadable == null ? new CheckedEntry(entry) : InputStream.nullInputStream();
        return new Member(entry.getName(), !entry.isDirectory(), unreadable, content);
    }

    private void advance() {
        if (advanced) {
            return;
        }
        advanced = true;
        try {
            following = archive.getNextEntry();
        } catch (IOException damaged) {
            fault = damaged;
        }
    }

    private @Nullable String whyUnreadable(ZipArchiveEntry entry) {
        if (entry.getGeneralPurposeBit().usesEncryption()) {
            return "is encrypted";
        }
        ZipMethod method = ZipMethod.getMethodByCode(entry.getMethod());
        if (!READABLE.contains(method)) {
            return "is compressed with " + name(method, entry.getMethod()) + ", which jobeff cannot read in a zip file";
        }
        return archive.canReadEntryData(entry)
                ? null
                : "is compressed with " + name(method, entry.getMethod())
                        + " and has no size in its header, so jobeff cannot read it";
    }

    private static String name(@Nullable ZipMethod method, int code) {
        if (method == null) {
            return "method " + code;
        }
        return method == ZipMethod.ZSTD_DEPRECATED
                ? "zstd"
                : method.name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }

    private final class CheckedEntry extends BlockwiseStream {
        private final ZipArchiveEntry entry;
        private final CheckedInputStream bytes = new CheckedInputStream(archive, new CRC32());

        CheckedEntry(ZipArchiveEntry entry) {
            this.entry = entry;
        }

        @Override
        public int read(byte[] buffer, int offset, int length) throws IOException {
            int count;
            try {
                count = advanced ? -1 : bytes.read(buffer, offset, length);
            } catch (IOException damaged) {
                advanced = true;
                fault = damaged;
                throw damaged;
            }
            if (count < 0) {
                advance();
                if (entry.getCrc() == ZipArchiveEntry.CRC_UNKNOWN) {
                    throw new EOFException();
                } else if (entry.getCrc() != bytes.getChecksum().getValue()) {
                    throw new Unpacker.WrongChecksum();
                }
            }
            return count;
        }
    }
}
