package jobeff.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import jobeff.browse.Browser;
import jobeff.cli.command.BrowseCommand;
import jobeff.cli.command.CommandName;
import jobeff.cli.process.Environment;
import jobeff.cli.process.Terminal;
import org.jspecify.annotations.Nullable;

/** Runs jobeff inside the test's process, in surroundings that the test chooses. */
public final class Jobeff {
    public static final double MIB = 1 << 20;
    public static final double GIB = 1 << 30;

    private final Map<String, String> variables =
            new HashMap<>(Map.of("PATH", "/nonexistent", "JOBEFF_CONFIG", "/dev/null"));
    private byte[] input = new byte[0];
    private Terminal terminal = new Terminal(false, false, 0);
    private Clock clock = Clock.fixed(Instant.parse("2026-12-25T12:00:00Z"), ZoneOffset.UTC);
    private @Nullable OutputStream output;

    /** Reads the text as a saved file. */
    public static Reply on(String text, String... arguments) {
        return new Jobeff().reading(text.getBytes(UTF_8), arguments);
    }

    /** The report of the text, as JSON. */
    public static Reply report(String text, String... options) {
        return on(text, with(options, "--format", "json"));
    }

    public static Reply file(String path, String... arguments) {
        return new Jobeff().run(with(arguments, "--custom-logs", "testdata/" + path, "--format", "json"));
    }

    public static String[] with(String[] arguments, String... more) {
        return Stream.concat(Stream.of(arguments), Stream.of(more)).toArray(String[]::new);
    }

    public static String text(String path) {
        try (InputStream raw = Files.newInputStream(Path.of("testdata", path))) {
            return new String((path.endsWith(".gz") ? new GZIPInputStream(raw) : raw).readAllBytes(), UTF_8);
        } catch (IOException missing) {
            throw new UncheckedIOException(missing);
        }
    }

    public static byte[] gzip(String text) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream stream = new GZIPOutputStream(bytes)) {
            stream.write(text.getBytes(UTF_8));
        }
        return bytes.toByteArray();
    }

    public Jobeff variable(String name, Object value) {
        variables.put(name, value.toString());
        return this;
    }

    public Jobeff terminal(int columns) {
        terminal = new Terminal(true, false, columns);
        return this;
    }

    public Jobeff at(String instant) {
        clock = Clock.fixed(Instant.parse(instant), ZoneOffset.UTC);
        return this;
    }

    public Jobeff writingTo(OutputStream stream) {
        output = stream;
        return this;
    }

    public Reply reading(byte[] bytes, String... arguments) {
        input = bytes;
        return run(with(arguments, "--custom-logs", "-"));
    }

    public Reply run(String... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int status = new Application(environment(out, err)).run(arguments);
        return new Reply(status, out.toString(UTF_8), err.toString(UTF_8));
    }

    private Environment environment(OutputStream out, OutputStream err) {
        return new Environment(
                variables,
                "alice",
                clock,
                new ByteArrayInputStream(input),
                output == null ? out : output,
                new PrintStream(err, true, UTF_8),
                terminal,
                2);
    }

    /** A browser of the text, or of the source in the arguments, that does its work at once. */
    Browser browse(String text, Consumer<String> clipboard, String... arguments) {
        input = text.getBytes(UTF_8);
        BrowseCommand command = (BrowseCommand) Commands.parser(CommandName.BROWSE)
                .parseArgs(with(new String[] {"browse"}, arguments))
                .subcommand()
                .commandSpec()
                .userObject();
        return new Browser(
                command.read(
                        environment(OutputStream.nullOutputStream(), OutputStream.nullOutputStream()), Runnable::run),
                clipboard);
    }
}
