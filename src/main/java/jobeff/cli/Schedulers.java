package jobeff.cli;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import jobeff.cli.command.Subcommand;
import jobeff.cli.option.SourceOptions;
import jobeff.cli.output.ProgressLine;
import jobeff.model.Changes;
import jobeff.model.Failure;
import jobeff.model.Run;
import jobeff.model.Scheduler;
import jobeff.model.Settings;
import jobeff.source.CommandRunner;
import jobeff.source.Directives;
import jobeff.source.JobSource;
import jobeff.source.Progress;
import jobeff.source.SavedFiles;
import jobeff.source.SavedFormat;
import jobeff.source.TextOptions;
import jobeff.source.demo.DemoCluster;
import jobeff.source.export.ExportFormat;
import jobeff.source.htcondor.CondorDirectives;
import jobeff.source.htcondor.CondorJson;
import jobeff.source.htcondor.CondorLong;
import jobeff.source.htcondor.LiveCondor;
import jobeff.source.slurm.SlurmDirectives;
import jobeff.source.slurm.json.SacctJson;
import jobeff.source.slurm.live.LiveSlurm;
import jobeff.source.slurm.text.SacctText;
import org.jspecify.annotations.Nullable;

/** The one place that lists the sources, the saved formats, and each scheduler's way to write a request. */
public final class Schedulers {
    private Schedulers() {}

    public static JobSource source(
            Subcommand options, Environment environment, ZoneId zone, Settings settings, Instant now) {
        SourceOptions source = options.source;
        String delimiter = source.delimiter.get();
        Scheduler named = named(source.scheduler.get());
        if (source.demo.given() && !source.paths.isEmpty()) {
            throw Failure.usage("--demo and --custom-logs both say where the data is; give one");
        }
        if (delimiter != null && (delimiter.isEmpty() || delimiter.contains("\n"))) {
            throw Failure.usage("--delimiter cannot be empty or hold a line break");
        }
        if (source.demo.given()) {
            return new DemoCluster();
        }
        Progress progress = environment.terminal().errors() && !options.general.quiet.given()
                ? new ProgressLine(environment.err())
                : Progress.NONE;
        TextOptions text = new TextOptions(
                source.fields,
                "\\t".equals(delimiter) ? "\t" : delimiter,
                zone,
                settings.general().bareMemoryUnit(),
                environment.threads(),
                TextOptions.BLOCK_BYTES);
        if (!source.live()) {
            return new SavedFiles(source.paths, formats(text), environment.in(), progress);
        }
        Duration patience = source.timeout();
        CommandRunner runner = new CommandRunner(
                environment.variables(),
                patience,
                options.general.verbose.given() ? line -> environment.say("running " + line) : line -> {},
                progress);
        boolean slurm = named != null
                ? named == Scheduler.SLURM
                : source.json.given()
                        || !source.sacctArguments.isEmpty()
                        || runner.find("sacct") != null
                        || (runner.find("condor_q") == null && runner.find("condor_history") == null);
        JobSource live = slurm
                ? new LiveSlurm(runner, text, source.json.given(), source.sacctArguments, environment.user(), now)
                : new LiveCondor(runner);
        if (named == null && slurm && runner.find("sacct") == null) {
            throw Failure.of(
                    "neither sacct nor condor_q is on PATH; run jobeff on a login node, give it a saved file with --custom-logs, or try --demo");
        }
        return live;
    }

    private static @Nullable Scheduler named(@Nullable String name) {
        return name == null
                ? null
                : switch (name.toLowerCase(Locale.ROOT)) {
                    case "slurm" -> Scheduler.SLURM;
                    case "htcondor", "condor" -> Scheduler.HTCONDOR;
                    default -> throw Failure.usage("--scheduler must be slurm or htcondor, not '" + name + "'");
                };
    }

    public static List<SavedFormat> formats(TextOptions text) {
        return List.of(new ExportFormat(), new CondorJson(), new SacctJson(), new CondorLong(), new SacctText(text));
    }

    private static Directives directives(Scheduler scheduler) {
        return switch (scheduler) {
            case SLURM -> new SlurmDirectives();
            case HTCONDOR -> new CondorDirectives();
        };
    }

    public static List<String> lines(Changes request) {
        List<String> forWorkflow = Directives.forWorkflow(request);
        return forWorkflow != null
                ? forWorkflow
                : directives(request.scheduler()).lines(request);
    }

    public static @Nullable String resubmission(Run run, String tasks) {
        return directives(run.job().scheduler()).resubmission(tasks);
    }
}
