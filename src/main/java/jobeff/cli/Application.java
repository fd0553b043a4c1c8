package jobeff.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.PrintStream;
import java.nio.file.InvalidPathException;
import java.util.ArrayList;
import java.util.List;
import jobeff.cli.command.AdviseCommand;
import jobeff.cli.command.ExportCommand;
import jobeff.cli.command.JobCommand;
import jobeff.cli.command.QueueCommand;
import jobeff.cli.command.ReportCommand;
import jobeff.cli.command.Subcommand;
import jobeff.cli.command.SummaryCommand;
import jobeff.cli.command.WasteCommand;
import jobeff.cli.output.Destination;
import jobeff.model.Failure;
import jobeff.model.JobSelector;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;

/** Picks the command, runs it, and turns every failure into a message and an exit status. */
public final class Application {
    public static final List<String> COMMANDS =
            List.of("report", "job", "summary", "waste", "advise", "queue", "export");
    private static final int FAILED = 1;
    private static final int WRONG_USAGE = 2;
    private static final int CANNOT_TELL = 3;

    private final Environment environment;

    public Application(Environment environment) {
        this.environment = environment;
    }

    /** Only the command that runs is built, since describing options to picocli is much of the start-up time. */
    public static Subcommand command(String name) {
        return switch (name) {
            case "job" -> new JobCommand();
            case "summary" -> new SummaryCommand();
            case "waste" -> new WasteCommand();
            case "advise" -> new AdviseCommand();
            case "queue" -> new QueueCommand();
            case "export" -> new ExportCommand();
            default -> new ReportCommand();
        };
    }

    public int run(String... arguments) {
        List<String> words = new ArrayList<>(List.of(arguments));
        String first = words.isEmpty() ? "" : words.get(0);
        String name = COMMANDS.contains(first)
                ? words.remove(0)
                : JobSelector.parse(first.split(",", -1)[0]) != null ? "job" : "report";
        boolean monitored = name.equals("queue") && words.contains("--check");
        try {
            if (List.of("help", "--help", "-h").contains(first)) {
                environment.print(
                        words.size() > 1 && COMMANDS.contains(words.get(1))
                                ? Help.of(parser(command(words.get(1))), false)
                                : Help.overview());
                return 0;
            }
            return execute(command(name), words);
        } catch (Destination.ClosedPipe closed) {
            return monitored ? CANNOT_TELL : 0;
        } catch (Failure failure) {
            return fail(failure.text(), failure.isUsage() ? WRONG_USAGE : FAILED, monitored);
        } catch (ParameterException wrong) {
            return fail(Help.explain(wrong, name), WRONG_USAGE, monitored);
        } catch (InvalidPathException wrong) {
            return fail(
                    "'" + wrong.getInput() + "' cannot be used as a path: " + wrong.getReason(),
                    WRONG_USAGE,
                    monitored);
        } catch (OutOfMemoryError full) {
            return fail(
                    String.valueOf(full.getMessage()).contains("thread")
                            ? "no more threads could be started; raise 'ulimit -u', or set JOBEFF_OPTS=-Djobeff.threads=1"
                            : "out of memory; ask for a shorter period, or allow more with JOBEFF_OPTS=-Xmx8g",
                    FAILED,
                    monitored);
        } catch (RuntimeException bug) {
            bug.printStackTrace(environment.err());
            return fail("this is a bug in jobeff; please report it with the lines above", FAILED, monitored);
        }
    }

    public static CommandLine parser(Subcommand command) {
        // A job or file name may start with @, and a later option overrides one from an alias.
        return new CommandLine(command.specification()).setExpandAtFiles(false).setOverwrittenOptionsAllowed(true);
    }

    private int execute(Subcommand command, List<String> words) {
        CommandLine parser = parser(command);
        parser.parseArgs(words.toArray(String[]::new));
        command.fillAll();
        if (command.general.help.given() || command.general.helpAll.given()) {
            environment.print(Help.of(parser, command.general.helpAll.given()));
        } else if (command.general.version.given()) {
            environment.print("jobeff " + Help.version() + "\n");
        } else {
            return command.run(environment);
        }
        return 0;
    }

    private int fail(String message, int status, boolean monitored) {
        if (monitored) {
            new PrintStream(environment.out(), true, UTF_8).println(QueueCommand.unknown(message));
            return CANNOT_TELL;
        }
        environment.say(message);
        return status;
    }
}
