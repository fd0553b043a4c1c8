package jobeff.cli.command;

import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import jobeff.analysis.Answer;
import jobeff.analysis.Selection;
import jobeff.cli.option.GeneralOptions;
import jobeff.cli.option.Options;
import jobeff.cli.option.SelectionOptions;
import jobeff.cli.option.SourceOptions;
import jobeff.cli.option.WindowOptions;
import jobeff.cli.output.Destination;
import jobeff.cli.process.Environment;
import jobeff.engine.Engine;
import jobeff.engine.Request;
import jobeff.model.Failure;
import jobeff.model.JobId;
import jobeff.model.JobSelector;
import jobeff.model.JobState;
import jobeff.model.Settings;
import jobeff.model.Window;
import jobeff.report.Content;
import jobeff.report.Report;
import jobeff.source.Diagnostics;
import jobeff.source.JobSource;
import jobeff.source.Query.Need;
import jobeff.source.demo.DemoCluster;
import jobeff.view.PlainCommand;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;

/** What every command has: where the data comes from, and which of it. */
public abstract class Subcommand extends Options {
    protected final SelectionOptions selection = new SelectionOptions();
    protected final WindowOptions window = new WindowOptions();
    protected final SourceOptions source = new SourceOptions();
    public final GeneralOptions general = new GeneralOptions();
    /** The output files that were named, by their job's id. */
    final Map<String, Path> outputFiles = new HashMap<>();

    private Supplier<List<Path>> inputs = List::of;
    private final String name;
    private final String purpose;
    private final List<String> examples;

    protected Subcommand(String name, String purpose, String... examples) {
        this.name = name;
        this.purpose = purpose;
        this.examples = List.of(examples);
    }

    final String name() {
        return name;
    }

    List<Options> ownOptions() {
        return List.of(this);
    }

    /** The groups of options for its output. */
    List<Options> outputOptions() {
        return List.of();
    }

    public final CommandSpec specification() {
        CommandSpec command = CommandSpec.wrapWithoutInspection(this).name(name);
        command.usageMessage()
                .description(purpose)
                .footer(examples.stream().map(example -> "  " + example).toArray(String[]::new));
        groups().forEach(group -> group.addTo(command));
        return command;
    }

    /** In the order of the help. */
    protected List<Options> groups() {
        List<Options> groups = new ArrayList<>(ownOptions());
        groups.addAll(List.of(selection, window, source));
        groups.addAll(outputOptions());
        groups.add(general);
        return groups;
    }

    /** The engine for the runs that the options select. {@code guessed} are the jobs that may well not exist. */
    protected final Engine engine(
            Environment environment, Set<Need> needs, Set<JobSelector> guessed, UnaryOperator<Selection> narrowing) {
        boolean queue = needs.contains(Need.QUEUE);
        List<JobSelector> jobs = selection.selectors();
        if (source.live()
                && jobs.stream()
                        .anyMatch(job -> job.number() >= JobId.ENGINE_NUMBERS
                                && job.shown().contains("/"))) {
            throw Failure.usage("a scheduler does not know Nextflow's hashes; give the run's trace or report too");
        }
        ZoneId zone = source.zone(environment);
        Instant now = now(environment);
        Window span =
                window.window(now.atZone(zone), !queue && jobs.isEmpty() && (source.live() || source.demo.given()));
        Selection selected = narrowing.apply(
                selection.selection(span, selection.texts(source.live() && !queue ? environment.user() : null), jobs));
        Set<Need> all = new HashSet<>(needs);
        if (!selection.states.isEmpty() && selected.states().contains(JobState.CANCELLED)) {
            all.add(Need.NEVER_ELIGIBLE);
        }
        Diagnostics diagnostics = new Diagnostics();
        Settings settings = source.settings(environment, diagnostics);
        source.checkZone(environment, diagnostics);
        JobSource origin = source.source(general, environment, zone, settings, now);
        inputs = () -> Stream.concat(origin.filesRead().stream(), Stream.ofNullable(source.settingsFile(environment)))
                .toList();
        String user = environment.user();
        Request request =
                new Request(origin, selected, selection.allClusters(), guessed, all, settings, zone, now, user);
        return new Engine(request, diagnostics);
    }

    final Report report(Answer<?> answer, Content content, Instant stamp) {
        return new Report(
                name(),
                answer.selection().inWords(),
                answer.emptiness(),
                answer.window(),
                stamp,
                answer.zone(),
                answer.site(),
                content,
                answer.warnings());
    }

    /** The command line for the runs of an answer. */
    final PlainCommand plainCommand(Answer<?> answer) {
        return new PlainCommand(selection.values(), source.values()).pinned(answer.selection());
    }

    /** The options that chose the runs, as they were typed, for a command that the same person is to run next. */
    final PlainCommand typedCommand() {
        Map<String, List<String>> chosen = selection.values();
        chosen.putAll(window.values());
        Map<String, List<String>> origin = source.values();
        origin.remove("--timeout");
        return new PlainCommand(chosen, origin);
    }

    /** The moment at which the question is asked. */
    Instant now(Environment environment) {
        return source.demo.given()
                ? DemoCluster.NOW.minusSeconds(1)
                : environment.clock().instant().truncatedTo(ChronoUnit.SECONDS);
    }

    protected final Engine engine(Environment environment) {
        return engine(environment, Set.of(), Set.of(), UnaryOperator.identity());
    }

    /** Called once the input has been read. */
    final Destination destination(@Nullable String file, Environment environment) {
        return Destination.of(file, inputs.get(), environment.out());
    }

    /** Fails where none of the jobs that were named exists, so that nothing is written. */
    protected final void requireJobs(Answer<?> answer, Environment environment) {
        if (!answer.errors().isEmpty() && answer.statistics().selected() == 0) {
            warn(answer, environment, true);
            throw Failure.of(answer.errors().get(0));
        }
    }

    private void warn(Answer<?> answer, Environment environment, boolean onlyTrouble) {
        answer.warnings().stream()
                .filter(warning -> !general.quiet.given() && (warning.incomplete() || !onlyTrouble))
                .forEach(warning -> environment.say("warning: " + warning.message()));
    }

    /** Prints the warnings, and returns the exit status. With {@code onlyTrouble}, a complete answer is silent, so that cron sends no mail. */
    protected final int finish(Answer<?> answer, Environment environment, boolean onlyTrouble) {
        warn(answer, environment, onlyTrouble);
        if (answer.emptiness() != null && !onlyTrouble && !general.quiet.given()) {
            environment.say(answer.emptiness());
        }
        List<String> errors = new ArrayList<>(answer.errors());
        if (general.strict.given() && answer.firstGap().isPresent()) {
            errors.add("the answer is incomplete, and --strict is set");
        }
        errors.forEach(environment::say);
        return errors.isEmpty() ? 0 : 1;
    }

    /** Returns the exit status. */
    public abstract int run(Environment environment);
}
