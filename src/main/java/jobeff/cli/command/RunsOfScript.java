package jobeff.cli.command;

import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import jobeff.analysis.Analysis;
import jobeff.analysis.Listing;
import jobeff.analysis.Ordering;
import jobeff.analysis.Selection;
import jobeff.analysis.advice.RunScripts;
import jobeff.analysis.advice.WorkloadRuns;
import jobeff.analysis.diagnosis.Diagnosis;
import jobeff.analysis.workload.Workload;
import jobeff.engine.Engine;
import jobeff.engine.Request;
import jobeff.model.Field;
import jobeff.model.Run;
import jobeff.model.Window;
import jobeff.source.Diagnostics;
import jobeff.source.script.SubmitLine;
import org.jspecify.annotations.Nullable;

/** Tells which runs were submitted from a script, and which from another file. Scripts often share a file name or a job name. */
final class RunsOfScript {
    private static final Duration RECENT = Duration.ofDays(14);

    private final Path script;
    private final RunScripts scripts = new RunScripts();
    private final Map<File, Boolean> isThisScript = new ConcurrentHashMap<>();
    private final Map<File, Boolean> isAnother = new ConcurrentHashMap<>();

    RunsOfScript(Path script) {
        this.script = script;
    }

    /** A script that is gone counts as another, since nothing shows where it went. May be called on any thread. */
    boolean isOfAnother(Run run) {
        File found = scripts.of(run);
        File named = found != null ? found : namesake(run);
        // With no recorded command, a file that only has the job's name may be one that the script calls.
        if (named == null || (run.text(Field.SUBMIT_LINE) == null && !hasItsName(named))) {
            return false;
        }
        return isAnother.computeIfAbsent(named, file -> !isScript(file) && (file.exists() || RunScripts.isGone(file)));
    }

    /** The file with the script's name that the run's command gives. */
    private @Nullable File namesake(Run run) {
        return Stream.of(requireNonNullElse(run.text(Field.SUBMIT_LINE), "").split(" ", -1))
                .map(word -> SubmitLine.file(run.job(), word))
                .filter(file -> file.isAbsolute() && hasItsName(file) && !file.exists())
                .findFirst()
                .orElse(null);
    }

    private boolean hasItsName(File file) {
        return file.getName().equals(script.toFile().getName());
    }

    /** Whether the record shows that the run came from the script itself. */
    boolean isOwn(Run run) {
        File found = run.text(Field.SUBMIT_LINE) == null ? null : scripts.of(run);
        return found != null && isScript(found);
    }

    /** The script's recent successes and kills that the engine's selection leaves out. {@code chosen} is a run that it selects. */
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
        Predicate<Run> wanted =
                run -> (run.succeeded() || Diagnosis.of(run).ending().exhausted() != null)
                        && !request.selection().picks(run)
                        && isOwn(run);
        Set<Field> fields = EnumSet.copyOf(WorkloadRuns.SCRIPT_FIELDS);
        fields.addAll(Workload.FIELDS);
        fields.addAll(request.selection().fields());
        return engine.about(recent, Set.of(), new Diagnostics())
                .answer(new Analysis<>(
                        fields,
                        () -> new Listing(wanted, new Ordering<>(List.of())),
                        scan -> scan.tally().runs(scan.store())))
                .result();
    }

    private boolean isScript(File found) {
        return isThisScript.computeIfAbsent(found, absent -> {
            try {
                return Files.isSameFile(found.toPath(), script);
            } catch (IOException unreadable) {
                return false;
            }
        });
    }

    /** The other files that have been seen so far, in order. */
    List<String> otherScripts() {
        return isAnother.keySet().stream()
                .filter(isAnother::get)
                .map(file -> file + (file.exists() ? "" : ", which is gone"))
                .sorted()
                .toList();
    }
}
