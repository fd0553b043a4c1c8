package jobeff.source;

import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The ways in which a saved file may be compressed or archived, known by its first bytes. */
enum Packing {
    GZIP,
    BZIP2,
    XZ,
    TAR,
    ZIP;

    /** Enough for a tar header. */
    static final int HEAD_BYTES = 512;

    /** Null for a plain file. A workbook is a zip file too, but no archive of accounting. */
    static @Nullable Packing of(String head) {
        if (head.startsWith("\u001f\u008b")) {
            return GZIP;
        } else if (head.startsWith("BZh") && head.startsWith("1AY&SY", 4)) {
            return BZIP2;
        } else if (head.startsWith("\u00fd7zXZ")) {
            return XZ;
        } else if (head.startsWith("ustar", 257) && head.indexOf('\0') >= 0) {
            return TAR;
        }
        boolean workbook = Stream.of("[Content_Types]", "_rels/", "xl/", "docProps/", "mimetype")
                .anyMatch(name -> head.startsWith(name, 30));
        return head.startsWith("PK\u0003\u0004") && !workbook ? ZIP : null;
    }
}
