package jobeff.cli.command;

import static jobeff.cli.option.Options.Listed.USUAL;
import static jobeff.model.Amount.known;

import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import jobeff.analysis.ByUser;
import jobeff.analysis.Listing;
import jobeff.analysis.Runs;
import jobeff.analysis.Scan;
import jobeff.cli.Environment;
import jobeff.cli.option.Option;
import jobeff.cli.output.CsvDirectory;
import jobeff.cli.output.Format;
import jobeff.column.Catalogue;
import jobeff.column.RunColumns;
import jobeff.model.Failure;
import jobeff.model.JobSelector;
import jobeff.model.Label;
import jobeff.view.Context;
import jobeff.view.ReportView;

public final class ReportCommand extends ViewCommand {
    private final List<String> targets = arguments("JOB|FILE|DIR", "Job ids, jobs' output files, or their directory.");
    private final Option<Boolean> steps = flag(USUAL, "--steps", "Add a row for each step.");
    private final Option<Double> below =
            value(USUAL, "--below", "PERCENT", Double.class, "Only runs under this CPU efficiency.");
    private final Option<Double> minWaste =
            value(USUAL, "--min-waste", "HOURS", Double.class, "Only runs that wasted this many core-hours.");
    private final Option<Boolean> expand = flag(USUAL, "--expand", "Do not fold large arrays on a terminal.");
    private final Option<Path> csvDirectory =
            value(USUAL, "--csv-dir", "DIR", Path.class, "Write three CSV files for each user, silently.");

    public ReportCommand() {
        super(
                "report",
                "How did my jobs do? A row for each finished run.",
                "jobeff report --user alice --days 7",
                "jobeff report --below 60 --sort -cpu_waste_core_seconds --top 20",
                "jobeff report -a --period last-week --csv-dir /srv/efficiency");
    }

    @Override
    Catalogue<?> catalogue() {
        return RunColumns.CATALOGUE;
    }

    @Override
    int show(Environment environment) {
        Double below = this.below.get();
        Double minWaste = this.minWaste.get();
        Path csvDirectory = this.csvDirectory.get();
        if ((below != null && !(below > 0)) || (minWaste != null && !(minWaste >= 0))) {
            throw Failure.usage("--below takes a percentage above 0, and --min-waste a number of core-hours");
        }
        if (csvDirectory != null && (output.file.given() || (output.format.given() && format() != Format.CSV))) {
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
                || output.top.given()
                || !output.sort.isEmpty()
                || selection.selectors().stream().anyMatch(job -> known(job.index()) && !guessed.contains(job));
        boolean fold = format() == Format.TABLE
                && output.toTerminal(environment)
                && !expand.given()
                && !steps.given()
                && !narrowed;
        return write(session, ReportView.of(scan, context(session, runs), steps.given(), fold));
    }
}
