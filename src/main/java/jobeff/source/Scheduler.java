package jobeff.source;

import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import jobeff.model.Dialect;
import jobeff.model.JobSelector;
import org.jspecify.annotations.Nullable;

/** Everything that a scheduler brings. It lives in one package, and has one line in the list of schedulers. */
public interface Scheduler extends FileSource {
    /**
     * An option that only this scheduler has. Giving it picks the scheduler.
     *
     * @param label of its value, which may come many times; null for a flag
     */
    record OwnOption(String name, @Nullable String label, String help, String example) {}

    /** What a live source is given. {@code options} has the values of each own option that was given. */
    record Access(
            CommandRunner runner, TextOptions text, Map<String, List<String>> options, String caller, Instant now) {}

    Dialect dialect();

    @Override
    default List<Dialect> dialects() {
        return List.of(dialect());
    }

    /** What {@code --scheduler} calls it, the usual name first. */
    List<String> names();

    /** The programs whose presence on PATH shows that it is this machine's scheduler, the main one first. */
    List<String> programs();

    default List<OwnOption> options() {
        return List.of();
    }

    LiveSource live(Access access);

    /** Null where the text is no id in this scheduler's grammar. */
    @Nullable
    JobSelector selector(String text);

    /** Fair-share priorities by submitter, from a saved file; empty where this scheduler has none. */
    default Map<String, Double> priorities(Path file) {
        return Map.of();
    }

    /** Null where the text, which has a character for each byte, is not this scheduler's kind of script. */
    @Nullable
    JobScript script(String text, String fileName);

    /** Whether a script has lines with this scheduler's directives. */
    default boolean directsIn(String script) {
        return false;
    }

    /** The id of the job that this process runs in, where its variables show one. */
    default @Nullable String ownJob(Map<String, String> variables) {
        return null;
    }
}
