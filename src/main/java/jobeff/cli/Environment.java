package jobeff.cli;

import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.time.Clock;
import java.util.Map;
import jobeff.report.Human;
import org.jspecify.annotations.Nullable;

/** Everything that a command takes from its process, so that tests can supply their own. */
record Environment(
        Map<String, String> variables,
        String user,
        Clock clock,
        InputStream in,
        OutputStream out,
        PrintStream err,
        Terminal terminal,
        int threads) {
    @Nullable
    String variable(String name) {
        String value = variables.get(name);
        return value == null || value.isEmpty() ? null : value;
    }

    /** A line on standard error. */
    void say(String message) {
        err.println("jobeff: " + Human.printable(message));
    }

    void print(String text) {
        Destination.standardOutput(out).writeText(writer -> writer.write(text));
    }
}
