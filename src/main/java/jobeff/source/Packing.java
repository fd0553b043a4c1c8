package jobeff.source;

import java.util.Locale;
import java.util.Map;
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
        if (head.startsWith("\u001f\u008b") || head.equals("\u001f")) {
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

    /** The program that packed a file, where jobeff knows its first bytes but cannot read it. */
    static @Nullable String unsupported(String head) {
        return Map.of(
                        "(\u00b5/\u00fd", "zstd",
                        "P*M\u0018", "pzstd",
                        "\u0004\"M\u0018", "lz4",
                        "7z\u00bc\u00af", "7-Zip",
                        "Rar!\u001a", "rar",
                        "LZIP\u0001", "lzip",
                        "]\0\0", "lzma",
                        "\u001f\u009d", "compress")
                .entrySet()
                .stream()
                .filter(magic -> head.startsWith(magic.getKey()))
                .map(Map.Entry::getValue)
                .findAny()
                .orElse(null);
    }

    String word() {
        return name().toLowerCase(Locale.ROOT);
    }
}
