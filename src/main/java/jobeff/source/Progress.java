package jobeff.source;

import java.io.InputStream;

/** Lets the user see that a long read is moving. */
public interface Progress {
    Progress NONE = (name, stream) -> stream;

    /** The same stream, with its reading on show. */
    InputStream watch(String name, InputStream stream);

    /** Says how far a read of many parts has come; an empty text ends that. */
    default void reached(String text) {}
}
