package jobeff.cli;

import static jobeff.model.Amount.known;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import jobeff.analysis.ByUser;
import jobeff.analysis.Listing;
import jobeff.analysis.Runs;
import jobeff.analysis.Scan;
import jobeff.column.Catalogue;
import jobeff.column.RunColumns;
import jobeff.model.Failure;
import jobeff.model.JobSelector;
import jobeff.model.Label;
import jobeff.view.Context;
import jobeff.view.ReportView;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "report",
        description = "How did my jobs do? A row for each finished run.",
        footer = {
            "  jobeff report --user alice --days 7",
            "  jobeff report --below 60 --sort -cpu_waste_core_seconds --top 20",
            "  jobeff report -a --period last-week --csv-dir /srv/efficiency"
        })
final class ReportCommand extends ViewCommand {
    @Parameters(paramLabel = "JOB|FILE|DIR", description = "Job ids, jobs' output files, or their directory.")
    private List<String> targets = new ArrayList<>();

    @Option(names = "--steps", order = 1, description = "Add a row for each step.")
    private boolean steps;

    @Option(names = "--below", paramLabel = "PERCENT", order = 2, description = "Only runs under this CPU efficiency.")
    private @Nullable Double below;

    @Option(
            names = "--min-waste",
            paramLabel = "HOURS",
            order = 3,
            description = "Only runs that wasted this many core-hours.")
    private @Nullable Double minWaste;

    @Option(names = "--expand", order = 4, description = "Do not fold large arrays on a terminal.")
    private boolean expand;

    @Option(
            names = "--csv-dir",
            paramLabel = "DIR",
            order = 5,
            description = "Write three CSV files for each user, silently.")
    private @Nullable Path csvDirectory;

    @Override
    String name() {
        return "report";
    }

    @Override
    Catalogue<?> catalogue() {
        return RunColumns.CATALOGUE;
    }

    @Override
    int show(Environment environment) {
        if ((below != null && !(below > 0)) || (minWaste != null && !(minWaste >= 0))) {
            throw Failure.usage("--below takes a percentage above 0, and --min-waste a number of core-hours");
        }
        if (csvDirectory != null && (output.file != null || (output.format != null && format() != Format.CSV))) {
            throw Failure.usage("--csv-dir writes its own CSV files; leave out --output and --format");
        }
        Set<JobSelector> guessed = Targets.add(targets, this);
        Session session = new Session(environment, this, EnumSet.allOf(Label.class), Set.of());
        Double fraction = below == null ? null : below / 100;
        Runs runs = session.read(session.selection()
                .withEfficiency(csvDirectory == null ? fraction : null, minWaste == null ? null : minWaste * 3600));
        Context context = context(session, runs);
        boolean stateNamed = !selection.states.isEmpty();
        if (csvDirectory != null) {
            ByUser users = session.scan(runs, () -> new ByUser(() -> ReportView.listing(context, stateNamed)), guessed)
                    .result();
            new CsvDirectory(csvDirectory, context, fraction).write(users);
            return session.finish(true);
        }
        Scan<Listing> scan = session.scan(runs, () -> ReportView.listing(context, stateNamed), guessed);
        if (scan.result().size() == 0) {
            session.explainEmptiness("no job has finished yet; --state all lists those that are running or waiting");
        }
        boolean narrowed = stateNamed
                || !selection.notStates.isEmpty()
                || below != null
                || minWaste != null
                || output.top != null
                || !output.sort.isEmpty()
                || selection.selectors().stream().anyMatch(job -> known(job.index()) && !guessed.contains(job));
        boolean fold = format() == Format.TABLE && output.toTerminal(environment) && !expand && !steps && !narrowed;
        return write(session, ReportView.of(scan, context(session, runs), steps, fold));
    }
}
