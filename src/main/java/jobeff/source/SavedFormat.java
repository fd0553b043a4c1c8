package jobeff.source;

import java.io.IOException;
import java.util.List;
import jobeff.model.EntrySink;
import jobeff.model.Job;
import org.jspecify.annotations.Nullable;

/** One form in which accounting is saved. */
public interface SavedFormat {
    /** Reads an input whose form is known. */
    interface Reading {
        void read(Input input, Query query, EntrySink sink, Diagnostics diagnostics) throws IOException;
    }

    /** How to read an input that starts with {@code head} (a character for each byte), or null if it has another form. */
    @Nullable
    Reading recognise(String head);

    /** Whether a file in a directory or archive is one that this form's program leaves beside its records, and holds none. */
    default boolean accompanies(String name, String head) {
        return false;
    }

    /** The windows that an input says it covers; null where it does not say. */
    default @Nullable List<CoveredWindow> covered(String head) {
        return null;
    }

    /** Hears of each job that any form has read from an input, on any thread, in case its own records repeat them. */
    default void notice(String inputName, Job job) {}

    /** Drops the records of this input that are waiting for {@link #finish}, because it turned out to be damaged. */
    default void withdraw(String inputName) {}

    /** Called after the last input, for records that waited for others from a later one. */
    default void finish(EntrySink sink, Diagnostics diagnostics) {}
}
