package jobeff.cli.command;

import static jobeff.cli.option.Options.Listed.USUAL;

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
import jobeff.model.Field;
import jobeff.model.JobSelector;
import jobeff.model.Run;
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
        Answer<ListedRuns> answer = engine(environment, Set.of(), guessed, UnaryOperator.identity())
                .answer(ListedRuns.analysis(Field.all(), () -> new Listing(run -> true, asRead), false));
        requireJobs(answer, environment);
        Anonymiser anonymiser = new Anonymiser();
        Map<Field, Set<String>> texts = answer.selection().texts();
        destination(file.get(), environment)
                .write(stream -> ExportWriter.write(
                        answer.result().runs(),
                        answer.window(),
                        CoveredWindow.scopeOf(anonymise.given() ? anonymiser.standIns(texts) : texts),
                        anonymise.given() ? anonymiser : UnaryOperator.identity(),
                        stream));
        return finish(answer, environment, false);
    }
}
