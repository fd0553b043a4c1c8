package jobeff.cli.command;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import jobeff.model.Field;
import jobeff.model.Job;
import jobeff.model.JobRequest;
import jobeff.model.Run;
import org.jspecify.annotations.Nullable;

/** Tells the runs that were submitted from another file than a given script. Scripts often share a file name or a job name. */
final class OtherScripts {
    private final Path script;
    private final Map<List<@Nullable String>, Optional<File>> byCommand = new ConcurrentHashMap<>();

    OtherScripts(Path script) {
        this.script = script;
    }

    /** False where the record does not show the run's script, or that file is gone. May be called on any thread. */
    boolean submitted(Run run) {
        List<@Nullable String> command =
                Arrays.asList(run.text(Field.WORKDIR), run.text(Field.SUBMIT_LINE), run.text(Field.NAME));
        return byCommand
                .computeIfAbsent(command, absent -> Optional.ofNullable(otherScript(run.job())))
                .isPresent();
    }

    private @Nullable File otherScript(Job job) {
        File found = JobRequest.of(job).script(job);
        // With no recorded command, a file that only has the job's name may be one that the script calls.
        if (found == null
                || (job.text(Field.SUBMIT_LINE) == null
                        && !found.getName().equals(script.toFile().getName()))) {
            return null;
        }
        try {
            return !found.exists() || Files.isSameFile(found.toPath(), script) ? null : found;
        } catch (IOException unreadable) {
            return null;
        }
    }

    /** Those that have been seen so far, in order. */
    List<String> seen() {
        return byCommand.values().stream()
                .flatMap(Optional::stream)
                .map(File::toString)
                .distinct()
                .sorted()
                .toList();
    }
}
