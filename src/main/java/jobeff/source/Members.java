package jobeff.source;

import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** The entries of an archive, in order. */
interface Members {
    /**
     * One entry. Its content must be read to the end, where a wrong checksum is thrown.
     *
     * @param file false for a directory or a link
     * @param unreadable why jobeff cannot unpack it, as the end of a sentence; it then has no content
     */
    record Member(String name, boolean file, @Nullable String unreadable, InputStream content) {}

    /** Null after the archive's end marker. Throws if that is missing, or a header is damaged. */
    @Nullable
    Member next() throws IOException;
}
