package jobeff.source;

import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.compress.archivers.ArchiveEntry;
import org.apache.commons.compress.archivers.ArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.xz.XZCompressorInputStream;
import org.jspecify.annotations.Nullable;

/** Everything that needs Commons Compress, apart from the rest so that only such a file loads it. */
final class Archives {
    /** Twice what {@code xz -9} needs. */
    private static final int XZ_MEMORY_KIB = 130 << 10;

    private Archives() {}

    static InputStream open(Packing packing, InputStream packed) throws IOException {
        return switch (packing) {
            case BZIP2 -> new BZip2CompressorInputStream(packed, true);
            case XZ ->
                XZCompressorInputStream.builder()
                        .setInputStream(packed)
                        .setDecompressConcatenated(true)
                        .setMemoryLimitKiB(XZ_MEMORY_KIB)
                        .get();
            case TAR -> new TarArchiveInputStream(packed, "UTF-8");
            case ZIP -> new ZipArchiveInputStream(packed, "UTF-8", true, true);
            case GZIP -> throw new IllegalArgumentException("the JDK reads gzip");
        };
    }

    /** Moves an open tar or zip to its next file, and returns that file's name; null at the end. Hidden names and links are left out. */
    static @Nullable String next(InputStream archive) throws IOException {
        ArchiveInputStream<?> entries = (ArchiveInputStream<?>) archive;
        for (ArchiveEntry entry = entries.getNextEntry(); entry != null; entry = entries.getNextEntry()) {
            boolean link = entry instanceof TarArchiveEntry tar && (tar.isLink() || tar.isSymbolicLink());
            if (!entry.isDirectory() && !link && !entry.getName().matches("(?s)(.*/)?\\.[^./].*")) {
                return entry.getName();
            }
        }
        return null;
    }
}
