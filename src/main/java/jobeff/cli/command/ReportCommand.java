package jobeff.cli.command;

import static java.util.Objects.requireNonNullElse;
import static jobeff.cli.option.Options.Listed.USUAL;
import static jobeff.model.Amount.known;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import jobeff.analysis.Answer;
import jobeff.analysis.ListedRuns;
import jobeff.analysis.Listing;
import jobeff.analysis.RunsByLabel;
import jobeff.analysis.Selection;
import jobeff.cli.option.Option;
import jobeff.cli.option.Options;
import jobeff.cli.option.WasteOptions;
import jobeff.cli.output.CsvDirectory;
import jobeff.cli.output.Format;
import jobeff.cli.process.Environment;
import jobeff.column.Catalogue;
import jobeff.column.RunColumns;
import jobeff.engine.Engine;
import jobeff.model.Failure;
import jobeff.model.Field;
import jobeff.model.JobSelector;
import jobeff.model.Run;
import jobeff.source.Query;
import jobeff.view.RowChoices;
import jobeff.view.report.ReportView;

public final class ReportCommand extends ViewCommand {
    private final List<String> targets = arguments("JOB|NAME|FILE|DIR", "Job ids or names, scripts, output files.");
    private final Option<Boolean> steps = flag(USUAL, "--steps", "Add a row for each step.");
    private final WasteOptions only = new WasteOptions("runs");
    private final Option<Boolean> expand = flag(USUAL, "--expand", "Do not fold large arrays on a terminal.");
    private final Option<Path> csvDirectory =
            value(USUAL, "--csv-dir", "DIR", Path.class, "Write three CSV files for each user, silently.");

    private List<String> namesSought = List.of();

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
    List<Options> ownOptions() {
        return List.of(this, only);
    }

    @Override
    List<String> namesSought() {
        return namesSought;
    }

    @Override
    int show(Environment environment) {
        Double fraction = only.belowFraction();
        Double least = only.leastCoreSeconds();
        Path csvDirectory = this.csvDirectory.get();
        if (csvDirectory != null && (output.file.given() || (output.format.given() && format() != Format.CSV))) {
            throw Failure.usage("--csv-dir writes its own CSV files; leave out --output and --format");
        }
        Targets named = Targets.addAllButNames(targets, this);
        Set<JobSelector> guessed = named.guessed();
        namesSought = List.copyOf(named.names());
        NameSearch search = new NameSearch(named.names(), this);
        Set<Query.Need> needs = selection.namesUnfinishedState() ? Set.of(Query.Need.RUNNING_USE) : Set.of();
        Double below = csvDirectory == null ? fraction : null;
        Function<UnaryOperator<Selection>, Engine> engines = narrowing ->
                engine(environment, needs, guessed, selected -> narrowing.apply(selected.withEfficiency(below, least)));
        boolean web = format() == Format.HTML && page();
        RowChoices choices = web ? ReportView.forWeb(output.choices()) : output.choices();
        boolean stateNamed = !selection.states.isEmpty();
        Supplier<Listing> listing = ReportView.listing(choices, stateNamed);
        if (csvDirectory != null) {
            Answer<Map<String, List<Run>>> answer = search.answer(
                    engines,
                    RunsByLabel.analysis(
                            ReportView.needs(choices, false),
                            run -> requireNonNullElse(run.text(Field.USER), ""),
                            listing));
            requireJobs(answer, environment);
            new CsvDirectory(csvDirectory, answer, choices, fraction).write();
            return finish(answer, environment, true);
        }
        boolean narrowed = stateNamed
                || !selection.notStates.isEmpty()
                || only.given()
                || output.top.given()
                || !output.sort.isEmpty()
                || selection.selectors().stream().anyMatch(job -> known(job.index()) && !guessed.contains(job));
        boolean fold = format() == Format.TABLE
                && output.toTerminal(environment)
                && !expand.given()
                && !steps.given()
                && !narrowed;
        Answer<ListedRuns> found =
                search.answer(engines, ListedRuns.analysis(ReportView.needs(choices, page()), listing, fold));
        Answer<ListedRuns> answer = found.emptyIf(
                found.result().matched() == 0,
                "no job has finished yet; --state all lists those that are running or waiting");
        return write(answer, ReportView.of(answer, choices, steps.given(), web), environment);
    }
}
