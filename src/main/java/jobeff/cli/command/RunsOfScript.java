package jobeff.cli.command;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import jobeff.analysis.Analysis;
import jobeff.analysis.Listing;
import jobeff.analysis.Ordering;
import jobeff.analysis.Selection;
import jobeff.analysis.workload.Workload;
import jobeff.engine.Engine;
import jobeff.engine.Request;
import jobeff.model.Field;
import jobeff.model.Job;
import jobeff.model.JobRequest;
import jobeff.model.Run;
import jobeff.model.Window;
import jobeff.source.Diagnostics;
import org.jspecify.annotations.Nullable;

/** Tells which runs were submitted from a script, and which from another file. Scripts often share a file name or a job name. */
final class RunsOfScript {
    private static final Duration RECENT = Duration.ofDays(14);

    private final Path script;
    private final Map<List<@Nullable String>, Optional<File>> byCommand = new ConcurrentHashMap<>();
    private final Map<List<@Nullable String>, Boolean> ownByCommand = new ConcurrentHashMap<>();

    RunsOfScript(Path script) {
        this.script = script;
    }

    /** False where the record does not show the run's script, or that file is gone. May be called on any thread. */
    boolean isOfAnother(Run run) {
        return byCommand
                .computeIfAbsent(command(run), absent -> Optional.ofNullable(otherScript(run.job())))
                .isPresent();
    }

    /** Whether the record shows that the run came from the script itself. */
    boolean isOwn(Run run) {
        return run.text(Field.SUBMIT_LINE) != null
                && ownByCommand.computeIfAbsent(
                        command(run),
                        absent -> isScript(JobRequest.of(run.job()).script(run.job())));
    }

    /** The script's recent successes that the engine's selection leaves out. {@code chosen} is a run that it selects. */
    List<Run> notChosen(Engine engine, Run chosen) {
        String user = chosen.text(Field.USER);
        if (user == null || !isOwn(chosen)) {
            return List.of();
        }
        Request request = engine.request();
        Instant until = request.now().plusSeconds(1);
        Selection recent = Selection.of(
                        request.source().live() ? new Window(until.minus(RECENT), until) : Window.OPEN,
                        request.selection().texts())
                .withText(Field.USER, Set.of(user));
        Predicate<Run> wanted = run -> run.succeeded() && !request.selection().picks(run) && isOwn(run);
        Set<Field> fields = EnumSet.of(Field.SUBMIT_LINE, Field.WORKDIR);
        fields.addAll(Workload.FIELDS);
        fields.addAll(request.selection().fields());
        return engine.about(recent, Set.of(), new Diagnostics())
                .answer(new Analysis<>(
                        fields,
                        () -> new Listing(wanted, new Ordering<>(List.of())),
                        scan -> scan.tally().runs(scan.store())))
                .result();
    }

    private static List<@Nullable String> command(Run run) {
        return Arrays.asList(run.text(Field.WORKDIR), run.text(Field.SUBMIT_LINE), run.text(Field.NAME));
    }

    private boolean isScript(@Nullable File found) {
        try {
            return found != null && Files.isSameFile(found.toPath(), script);
        } catch (IOException unreadable) {
            return false;
        }
    }

    private @Nullable File otherScript(Job job) {
        File found = JobRequest.of(job).script(job);
        // With no recorded command, a file that only has the job's name may be one that the script calls.
        if (found == null
                || (job.text(Field.SUBMIT_LINE) == null
                        && !found.getName().equals(script.toFile().getName()))) {
            return null;
        }
        return found.exists() && !isScript(found) ? found : null;
    }

    /** The other files that have been seen so far, in order. */
    List<String> otherScripts() {
        return byCommand.values().stream()
                .flatMap(Optional::stream)
                .map(File::toString)
                .distinct()
                .sorted()
                .toList();
    }
}
