package jobeff.source;

import java.util.List;
import jobeff.model.Dialect;

/** A program whose saved records jobeff reads. It need not be a {@link Scheduler}. */
public interface FileSource {
    List<SavedFormat> formats(TextOptions text);

    /** The dialects of the job ids that it introduces, if any. */
    default List<Dialect> dialects() {
        return List.of();
    }
}
