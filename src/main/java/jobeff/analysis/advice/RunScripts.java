package jobeff.analysis.advice;

import java.io.File;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import jobeff.model.Field;
import jobeff.model.JobRequest;
import jobeff.model.Run;
import org.jspecify.annotations.Nullable;

/** Finds the script that each run was submitted from. That takes a look at files, so it is done once for each command. */
public final class RunScripts {
    private final Map<List<@Nullable String>, Optional<File>> byCommand = new ConcurrentHashMap<>();

    /** Null where the record does not show it, or the file is gone. May be called on any thread. */
    public @Nullable File of(Run run) {
        return byCommand
                .computeIfAbsent(
                        command(run),
                        absent -> Optional.ofNullable(JobRequest.of(run.job()).script(run.job())))
                .orElse(null);
    }

    /** Whether a file is missing from a place that can be seen here. Saved accounting may be read on another machine, or by another user. */
    public static boolean isGone(File file) {
        File above = file;
        while (above != null && !above.exists()) {
            above = above.getParentFile();
        }
        return above != null
                && !above.equals(file)
                && above.canRead()
                && above.getPath().lastIndexOf('/') > 0;
    }

    /** The same for all the runs of one command, and 0 where the record does not say where a run was submitted. */
    static long commandHash(Run run) {
        String directory = run.text(Field.WORKDIR);
        return directory == null
                ? 0
                : (long) directory.hashCode() << 32 ^ Objects.hash(run.text(Field.SUBMIT_LINE), run.text(Field.NAME));
    }

    private static List<@Nullable String> command(Run run) {
        return Arrays.asList(run.text(Field.WORKDIR), run.text(Field.SUBMIT_LINE), run.text(Field.NAME));
    }
}
