package jobeff.cli.process;

import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import jobeff.cli.output.Destination;
import jobeff.model.Failure;
import jobeff.report.Human;
import org.jspecify.annotations.Nullable;

/** Everything that a command takes from its process, so that tests can supply their own. */
public record Environment(
        Map<String, String> variables,
        String user,
        Clock clock,
        InputStream in,
        OutputStream out,
        PrintStream err,
        Terminal terminal,
        int threads) {
    @Nullable
    public String variable(String name) {
        String value = variables.get(name);
        return value == null || value.isEmpty() ? null : value;
    }

    /** A line on standard error. */
    public void say(String message) {
        err.println("jobeff: " + Human.printable(message));
    }

    public void print(String text) {
        Destination.standardOutput(out).writeText(writer -> writer.write(text));
    }

    public void pause(Duration time) {
        try {
            Thread.sleep(time.toMillis());
        } catch (InterruptedException interrupted) {
            throw Failure.of("interrupted");
        }
    }
}
