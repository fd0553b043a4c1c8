package jobeff.source;

import java.nio.file.Path;
import java.util.List;
import jobeff.model.EntrySink;
import org.jspecify.annotations.Nullable;

/** Somewhere that accounting comes from. */
public interface JobSource {
    /** Adds at least the records that the query describes; the caller filters them again. */
    void read(Query query, EntrySink sink, Diagnostics diagnostics);

    /** The running scheduler behind this source; null for saved input. */
    default @Nullable LiveSource controller() {
        return null;
    }

    /** Whether it asks a scheduler, and so gives only what a query asks for. */
    default boolean live() {
        return controller() != null;
    }

    /** The files that accounting was read from, which no output may replace. */
    default List<Path> filesRead() {
        return List.of();
    }

    /** Once it has been read: the windows that it says it holds whole. Empty where it does not say. */
    default List<CoveredWindow> covered() {
        return List.of();
    }

    /** Once it has been read: how long a time outside its {@link #spans} may be, and lack nothing. */
    default long quietSeconds() {
        return 0;
    }

    /** Whether it would have the jobs that were running at its end, so that having none means that none were. */
    default boolean knowsRunningJobs() {
        return live();
    }

    /** Once it has been read: for each file, what it says it covers, or else the span of its jobs' ends. */
    default List<CoveredWindow> spans() {
        return covered();
    }
}
