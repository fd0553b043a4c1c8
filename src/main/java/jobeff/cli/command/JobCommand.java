package jobeff.cli.command;

import static jobeff.cli.option.Options.Listed.RARE;
import static jobeff.cli.option.Options.Listed.USUAL;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import jobeff.analysis.Answer;
import jobeff.analysis.detail.JobDetails;
import jobeff.cli.option.Option;
import jobeff.cli.option.TimeArguments;
import jobeff.cli.process.Environment;
import jobeff.cli.source.Schedulers;
import jobeff.engine.Engine;
import jobeff.model.Failure;
import jobeff.model.JobSelector;
import jobeff.model.Note;

public final class JobCommand extends CardCommand {
    private static final Duration FASTEST = Duration.ofSeconds(30);

    private final List<String> targets = arguments("JOB|FILE", "Job ids, or jobs' output files.");
    private final Option<Boolean> self = flag(USUAL, "--self", "In a job: (exit $?) && jobeff job --self.");
    private final Option<Boolean> watch = flag(USUAL, "--watch", "Show it again every 30 s, until it has ended.");
    private final Option<String> interval =
            text(RARE, "--interval", "TIME", "For --watch: a longer time between looks.");

    public JobCommand() {
        super(
                "job",
                "What happened to this job or array, and why?",
                "jobeff job 12345",
                "jobeff job 12345_7 slurm-12399.out",
                "jobeff job 12345 --custom-logs sacct.txt");
    }

    @Override
    int show(Environment environment) {
        Set<JobSelector> guessed = Targets.add(targets, this);
        if (self.given()) {
            selection.jobs.add(Schedulers.ALL.stream()
                    .map(scheduler -> scheduler.ownJob(environment.variables()))
                    .filter(Objects::nonNull)
                    .findFirst()
                    .orElseThrow(() -> Failure.usage("--self works inside a Slurm job, and this is none")));
            // A busy scheduler must not push the job past its limit.
            source.timeout.set(source.timeout.or("15s"));
        }
        Duration pause = TimeArguments.duration("--interval", interval.or("30s"));
        // A record is of one job, so it needs no id.
        boolean onlyRecords = !source.paths.isEmpty() && source.paths.stream().allMatch(path -> path.endsWith(".rec"));
        if (selection.jobs.isEmpty() && !onlyRecords) {
            throw Failure.usage(whyNoJob());
        }
        if (pause.compareTo(FASTEST) < 0) {
            throw Failure.usage("--interval must be 30s or more, to spare the scheduler");
        }
        if (watch.given() && (!source.live() || self.given())) {
            throw Failure.usage("--watch needs a live scheduler, so it cannot go with a file, --demo or --self");
        }
        AccountingLag lag = new AccountingLag();
        while (true) {
            Engine engine = engine(environment, NEEDS, guessed, UnaryOperator.identity());
            Answer<JobDetails> answer = details(engine, self.given());
            if (lag.waitedFor(answer, engine, environment)) {
                continue;
            }
            if (watch.given() && output.toTerminal(environment)) {
                environment.print("\u001b[H\u001b[2J");
            }
            int status = writeCards(engine, answer, environment);
            if (!watch.given()
                    || answer.result().rows().stream()
                            .allMatch(run -> run.state().finished() || run.has(Note.RUNAWAY))) {
                return status;
            }
            environment.pause(pause);
        }
    }

    private String whyNoJob() {
        String file =
                targets.stream().filter(source.paths::contains).findFirst().orElse(null);
        if (file == null) {
            return "name a job, as in 'jobeff job 12345'; 'jobeff report' lists them";
        }
        Path path = Path.of(file);
        if (Files.isRegularFile(path) && !Targets.accounting(path)) {
            return file + " is not accounting data, and its name has no job id, as slurm-12345.out has;"
                    + " name the job, as in 'jobeff job 12345'";
        }
        return "name a job to look for in " + file + ", as in 'jobeff job 12345 " + file + "'; 'jobeff report " + file
                + "' lists them";
    }
}
