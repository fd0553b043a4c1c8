package jobeff.source;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import jobeff.model.Failure;
import org.jspecify.annotations.Nullable;

/** Runs a scheduler's commands without a shell, streams their output, and never leaves one behind. */
public final class CommandRunner {

    private final Map<String, String> environment;
    private final Duration patience;
    private final Consumer<String> trace;
    private final Progress progress;

    /** Takes a command's standard output. */
    public interface OutputReader {
        void read(Input input) throws IOException;
    }

    /** How a command ended. */
    public record Exit(int status, String errors) {
        /** What it said was wrong, on one line. */
        public String complaint() {
            List<String> lines = errors.lines()
                    .map(String::strip)
                    .filter(line -> !line.isEmpty())
                    .limit(2)
                    .toList();
            return lines.isEmpty() ? "exit status " + status : String.join(" ", lines);
        }
    }

    /** {@code patience} is how long a command may stay silent; {@code trace} sees each command line. */
    public CommandRunner(
            Map<String, String> environment, Duration patience, Consumer<String> trace, Progress progress) {
        this.environment = environment;
        this.patience = patience;
        this.trace = trace;
        this.progress = progress;
    }

    public @Nullable String variable(String name) {
        return environment.get(name);
    }

    public @Nullable Path find(String program) {
        for (String directory :
                environment.getOrDefault("PATH", "/usr/bin:/bin").split(":", -1)) {
            Path candidate = Path.of(directory, program).toAbsolutePath();
            if (Files.isExecutable(candidate) && Files.isRegularFile(candidate)) {
                return candidate;
            }
        }
        return null;
    }

    /** An empty value in {@code pinned} unsets that variable. */
    public Exit run(List<String> command, Map<String, String> pinned, OutputReader output) {
        return run(command, pinned, new byte[0], output);
    }

    /** Gives a command some UTF-8 text as its input. */
    public Exit feed(List<String> command, byte[] input) {
        return run(command, Map.of("LC_ALL", "C.UTF-8"), input, ignored -> {});
    }

    private Exit run(List<String> command, Map<String, String> pinned, byte[] input, OutputReader output) {
        String program = command.get(0);
        Process process = start(command, pinned);
        Thread onInterrupt = new Thread(() -> kill(process));
        Runtime.getRuntime().addShutdownHook(onInterrupt);
        ProcessOutput printed = new ProcessOutput(process, patience);
        try (InputStream stream = progress.watch(program, printed)) {
            boolean fed = true;
            try (OutputStream toCommand = process.getOutputStream()) {
                toCommand.write(input);
            } catch (IOException closedEarly) {
                // A command that refuses its input may end before reading it, and then its own words say why.
                fed = false;
            }
            Failure unreadable = consume(new Input(program, stream), output);
            String errors = String.join("\n", printed.complaints());
            if (printed.timedOut()) {
                throw Failure.ofSilence(
                        program + " gave no answer for " + patience.toSeconds() + " s, so it was stopped;"
                                + " the scheduler may be busy or down (--timeout waits longer)"
                                + (errors.isEmpty() ? "" : "; it said: " + new Exit(1, errors).complaint()));
            }
            Exit result = new Exit(process.waitFor(), errors);
            if (!fed && result.status == 0) {
                throw Failure.of(program + " did not read all that it was given");
            }
            if (unreadable != null && result.status == 0) {
                throw unreadable;
            }
            return result;
        } catch (IOException cause) {
            throw Failure.of("cannot read from " + program, cause);
        } catch (InterruptedException cause) {
            throw Failure.of(program + " was interrupted");
        } finally {
            kill(process);
            forget(onInterrupt);
        }
    }

    /** A command that failed explains its unreadable output better than the reader can, so that fault waits. */
    private static @Nullable Failure consume(Input input, OutputReader output) throws IOException {
        try {
            output.read(input);
            return null;
        } catch (Failure failure) {
            return failure;
        } finally {
            input.drain();
        }
    }

    private Process start(List<String> command, Map<String, String> pinned) {
        Path program = find(command.get(0));
        if (program == null) {
            throw Failure.of(command.get(0)
                    + " is not on PATH; run jobeff on a login node, or give it a saved file with --custom-logs");
        }
        trace.accept(String.join(" ", command));
        ProcessBuilder builder = new ProcessBuilder(new ArrayList<>(command));
        builder.command().set(0, program.toString());
        Map<String, String> variables = builder.environment();
        variables.putAll(environment);
        variables.put("LC_ALL", "C");
        pinned.forEach((name, value) -> variables.compute(name, (key, old) -> value.isEmpty() ? null : value));
        try {
            return builder.start();
        } catch (IOException cause) {
            throw Failure.of("cannot start " + program, cause);
        }
    }

    /** Sites often wrap these commands in scripts, so the children go too. A second caller waits until they have. */
    private static synchronized void kill(Process process) {
        if (process.isAlive()) {
            List<ProcessHandle> descendants = process.descendants().toList();
            process.toHandle().destroyForcibly();
            descendants.forEach(ProcessHandle::destroyForcibly);
        }
    }

    /** Ctrl-C kills the command too. Its failure is then no news, and the caller does not report it. */
    private static void forget(Thread hook) {
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException shuttingDown) {
            throw Failure.of("interrupted");
        }
    }

    public Progress progress() {
        return progress;
    }
}
