package jobeff.cli.compat;

import static jobeff.cli.option.Options.Listed.USUAL;

import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import jobeff.analysis.Answer;
import jobeff.analysis.ListedRuns;
import jobeff.analysis.Listing;
import jobeff.analysis.Ordering;
import jobeff.cli.command.Subcommand;
import jobeff.cli.option.Option;
import jobeff.cli.option.Options;
import jobeff.cli.process.Environment;
import jobeff.cli.process.Release;
import jobeff.cli.source.Schedulers;
import jobeff.model.Field;
import jobeff.model.JobSelector;
import jobeff.model.Run;
import jobeff.report.Human;
import jobeff.source.Query;
import org.jspecify.annotations.Nullable;

public final class SeffCommand extends Subcommand {
    private static final int USAGE = 1;
    private static final int NOT_FOUND = 2;

    private final List<String> ids = arguments("JOB", "A job's id.");
    private final Option<Boolean> debug = flag(USUAL, "-d", "First print the figures as one line of numbers.");
    private final Option<Boolean> version = flag(USUAL, "-v", "Show the version.");

    public SeffCommand() {
        super(
                "seff",
                "A job's efficiency, in the lines that seff prints.",
                "jobeff seff 12345",
                "jobeff seff -d 12345_7",
                "jobeff seff 12345 --custom-logs sacct.txt");
        text(Options.Listed.RARE, "-f", "TEXT", "Taken and ignored, as seff does.");
    }

    @Override
    protected List<Options> groups() {
        return List.of(this, source, general);
    }

    @Override
    public int run(Environment environment) {
        if (version.given() || ids.size() != 1) {
            environment.print(
                    version.given() ? "seff from jobeff " + Release.version() + "\n" : "Usage: seff [-d] JOB\n");
            return USAGE;
        }
        JobSelector named = Schedulers.selector(ids.get(0));
        Run run = named == null ? null : find(named, environment);
        if (run == null) {
            environment.err().println("Job not found.");
            return NOT_FOUND;
        }
        environment.print(new SeffLines(run)
                .lines(debug.given()).stream()
                        .map(line -> Human.printable(line) + "\n")
                        .collect(Collectors.joining()));
        return 0;
    }

    /** A number means the one task or component that has it as its own, and of that the last attempt. */
    private @Nullable Run find(JobSelector named, Environment environment) {
        selection.jobs.add(named.shown());
        Ordering<Run> order = new Ordering<>(List.of(
                new Ordering.Key<>(run -> run.job().rawId() == named.number() ? 1 : 0, true),
                new Ordering.Key<>(run -> run.job().times().submit(), true),
                new Ordering.Key<>(Run::attempt, true)));
        // The command line would only allow a guess at the memory's unit, which the scheduler is asked for.
        Set<Field> fields = Field.all();
        fields.remove(Field.SUBMIT_LINE);
        Answer<ListedRuns> answer = engine(
                        environment,
                        Set.of(Query.Need.RUNNING_USE, Query.Need.MEMORY_UNIT),
                        Set.of(),
                        UnaryOperator.identity())
                .answer(ListedRuns.analysis(fields, () -> new Listing(run -> true, order, 1), false));
        answer.firstGap().ifPresent(gap -> environment.say("warning: " + gap.message()));
        return answer.result().runs().isEmpty() ? null : answer.result().runs().get(0);
    }
}
