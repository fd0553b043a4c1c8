package jobeff.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import jobeff.cli.command.CommandName;
import jobeff.cli.command.QueueCommand;
import jobeff.cli.command.Subcommand;
import jobeff.cli.output.Destination;
import jobeff.cli.process.Environment;
import jobeff.cli.process.Release;
import jobeff.cli.source.Schedulers;
import jobeff.model.Failure;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** Picks the command, runs it, and turns every failure into a message and an exit status. */
public final class Application {

    private static final int FAILED = 1;
    private static final int WRONG_USAGE = 2;
    private static final int CANNOT_TELL = 3;

    private final Environment environment;

    public Application(Environment environment) {
        this.environment = environment;
    }

    /** Takes the command's word out. It may follow options, unless it is the value of one, or the name of a file. */
    private static CommandName command(List<String> words) {
        for (int at = 0; at < words.size(); at++) {
            CommandName named = CommandName.named(words.get(at));
            if (named != null
                    && (at == 0
                            || (words.get(0).startsWith("-")
                                    && !takesValue(words.get(at - 1), named)
                                    && !Files.exists(Path.of(words.get(at)))))) {
                words.remove(at);
                return named;
            }
        }
        return (!words.isEmpty() && Schedulers.selector(words.get(0).split(",", -1)[0]) != null)
                        || words.contains("--self")
                ? CommandName.JOB
                : CommandName.REPORT;
    }

    private static boolean takesValue(String word, CommandName command) {
        // In a bundle such as -au, the last letter decides.
        String name = word.matches("-[a-zA-Z]{2,}") ? "-" + word.charAt(word.length() - 1) : word;
        return Commands.parser(command, command == CommandName.REPORT ? CommandName.JOB : CommandName.REPORT)
                .getSubcommands()
                .values()
                .stream()
                .map(one -> one.getCommandSpec().optionsMap().get(name))
                .anyMatch(option -> option != null && option.arity().min() > 0);
    }

    public int run(String... arguments) {
        int status = attempt(arguments);
        // As a script's last line, its status would be the job's.
        return List.of(arguments).contains("--self") ? 0 : status;
    }

    private int attempt(String... arguments) {
        List<String> words = new ArrayList<>(List.of(arguments));
        if (!words.isEmpty() && List.of("help", "--help", "-h").contains(words.get(0))) {
            words = words.size() > 1 && CommandName.named(words.get(1)) != null
                    ? new ArrayList<>(List.of(words.get(1), "--help"))
                    : new ArrayList<>(List.of("help"));
        }
        CommandName command = command(words);
        String name = command.word();
        boolean monitored = (command == CommandName.QUEUE || command == CommandName.USAGE) && words.contains("--check");
        try {
            if (words.equals(List.of("help"))) {
                environment.print(Help.overview());
                return 0;
            }
            words.add(0, name);
            return execute(Commands.parser(command)
                    .parseArgs(words.toArray(String[]::new))
                    .subcommand());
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
            if (!stopping()) {
                bug.printStackTrace(environment.err());
            }
            return fail("this is a bug in jobeff; please report it with the lines above", FAILED, monitored);
        }
    }

    private int execute(ParseResult parsed) {
        for (ArgSpec argument : parsed.matchedArgs()) {
            // An empty path would mean the working directory.
            if (argument.stringValues().contains("") && argument.paramLabel().matches(".*(PATH|FILE|DIR)")) {
                throw Failure.usage((argument instanceof OptionSpec option ? option.longestName() : "an argument")
                        + " cannot be empty; is a shell variable unset?");
            }
        }
        Subcommand command = (Subcommand) parsed.commandSpec().userObject();
        if (command.general.help.given() || command.general.helpAll.given()) {
            environment.print(Help.of(parsed.commandSpec(), command.general.helpAll.given()));
        } else if (command.general.version.given()) {
            environment.print("jobeff " + Release.version() + "\n");
        } else {
            return command.run(environment);
        }
        return 0;
    }

    /** Whether a signal is ending the process, whose clean-up makes whatever was under way fail. */
    private static boolean stopping() {
        try {
            return Runtime.getRuntime().removeShutdownHook(Thread.currentThread());
        } catch (IllegalStateException shuttingDown) {
            return true;
        }
    }

    private int fail(String message, int status, boolean monitored) {
        if (stopping()) {
            // Exiting now could replace the signal's status with ours.
            java.util.concurrent.locks.LockSupport.parkNanos(TimeUnit.SECONDS.toNanos(5));
            return status;
        }
        if (monitored) {
            new PrintStream(environment.out(), true, UTF_8).println(QueueCommand.unknown(message));
            return CANNOT_TELL;
        }
        environment.say(message);
        return status;
    }
}
