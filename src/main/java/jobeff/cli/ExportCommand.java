package jobeff.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import jobeff.analysis.Listing;
import jobeff.analysis.Ordering;
import jobeff.analysis.Runs;
import jobeff.model.JobSelector;
import jobeff.model.Label;
import jobeff.model.Run;
import jobeff.source.export.Anonymiser;
import jobeff.source.export.ExportWriter;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "export",
        description = "Save accounting for later, elsewhere or a bug report.",
        footer = {
            "  jobeff export -a --period yesterday --output archive/$(date +%%F).jsonl.gz",
            "  jobeff export --jobs 12345 --anonymise --output bug.jsonl",
            "  jobeff summary --custom-logs archive --period 2026"
        })
final class ExportCommand extends Subcommand {
    @Parameters(paramLabel = "JOB|FILE|DIR", description = "Job ids, jobs' output files, or their directory.")
    private List<String> targets = new ArrayList<>();

    @Option(
            names = "--output",
            paramLabel = "FILE",
            order = 1,
            description = "Where to write; gzipped if it ends in .gz.")
    private @Nullable Path file;

    @Option(
            names = {"--anonymise", "--anonymize"},
            order = 2,
            description = "Replace names, paths and hosts; keep figures.")
    private boolean anonymise;

    @Override
    int run(Environment environment) {
        Set<JobSelector> guessed = Targets.add(targets, this);
        Session session = new Session(environment, this, EnumSet.allOf(Label.class), Set.of());
        Runs runs = session.read();
        // The input's order is kept, because a replay may follow it.
        Ordering<Run> asRead = new Ordering<>(List.of(new Ordering.Key<>(Run::position, false)));
        List<Run> selected = session.scan(runs, () -> new Listing(run -> true, asRead), guessed)
                .result()
                .runs(runs.table(), Integer.MAX_VALUE);
        Destination.of(file, environment)
                .write(stream -> ExportWriter.write(
                        selected, session.window(), anonymise ? new Anonymiser() : UnaryOperator.identity(), stream));
        return session.finish();
    }
}
