package jobeff.cli.command;

import static jobeff.cli.option.Options.Listed.USUAL;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import jobeff.analysis.Answer;
import jobeff.analysis.ListedRuns;
import jobeff.analysis.Listing;
import jobeff.analysis.Ordering;
import jobeff.cli.option.Option;
import jobeff.cli.process.Environment;
import jobeff.engine.Coverage;
import jobeff.engine.Engine;
import jobeff.engine.Request;
import jobeff.model.Field;
import jobeff.model.JobSelector;
import jobeff.model.Run;
import jobeff.model.WarningCode;
import jobeff.model.Window;
import jobeff.source.CoveredWindow;
import jobeff.source.export.Anonymiser;
import jobeff.source.export.ExportWriter;

public final class ExportCommand extends Subcommand {
    private final List<String> targets = arguments("JOB|FILE|DIR", "Job ids, jobs' output files, or their directory.");
    private final Option<String> file = text(USUAL, "--output", "FILE", "Where to write; gzipped if it ends in .gz.");
    private final Option<Boolean> anonymise =
            flag(USUAL, "--anonymise --anonymize", "Replace names, paths and hosts; keep figures.");

    public ExportCommand() {
        super(
                "export",
                "Save accounting for later, elsewhere or a bug report.",
                "jobeff export -a --period yesterday --output archive/$(date +%%F).jsonl.gz",
                "jobeff export --jobs 12345 --anonymise --output bug.jsonl",
                "jobeff summary --custom-logs archive --period 2026");
    }

    @Override
    public int run(Environment environment) {
        Set<JobSelector> guessed = Targets.add(targets, this);

        // The input's order is kept, because a replay may follow it.
        Ordering<Run> asRead = new Ordering<>(List.of(new Ordering.Key<>(Run::position, false)));
        Engine engine = engine(environment, Set.of(), guessed, UnaryOperator.identity());
        Answer<ListedRuns> answer =
                engine.answer(ListedRuns.analysis(Field.all(), () -> new Listing(run -> true, asRead), false));
        requireJobs(answer, environment);
        Anonymiser anonymiser = new Anonymiser();
        Map<Field, Set<String>> texts = answer.selection().texts();
        ExportWriter.Header header = new ExportWriter.Header(
                answer.window(),
                CoveredWindow.scopeOf(anonymise.given() ? anonymiser.standIns(texts) : texts),
                gaps(answer, engine.request()),
                answer.warnings().stream().anyMatch(warning -> warning.code().loss() == WarningCode.Loss.ANY_RUN));
        destination(file.get(), environment)
                .write(stream -> ExportWriter.write(
                        answer.result().runs(),
                        header,
                        anonymise.given() ? anonymiser : UnaryOperator.identity(),
                        stream));
        return finish(answer, environment, false);
    }

    /** Only a window with both ends is a claim to cover anything. */
    private static List<Window> gaps(Answer<?> answer, Request request) {
        Instant since = answer.window().since();
        Instant until = answer.window().until();
        if (since == null || until == null) {
            return List.of();
        }
        Window past = new Window(null, answer.now().plusSeconds(1));
        List<CoveredWindow> covered = Coverage.of(answer, request).stream()
                .map(part -> part.unscoped().within(past, Map.of()))
                .toList();
        return CoveredWindow.gaps(covered, answer.window(), Map.of());
    }
}
