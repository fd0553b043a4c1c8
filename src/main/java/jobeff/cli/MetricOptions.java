package jobeff.cli;

import static java.util.Objects.requireNonNullElse;

import java.util.Set;
import jobeff.model.Failure;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What the commands that give metrics share. */
final class MetricOptions {
    static final Set<Format> FORMATS = Set.of(Format.PROMETHEUS, Format.GRAPHITE);

    @Option(
            names = "--prefix",
            paramLabel = "NAME",
            order = 10,
            description = "For --format graphite: the names' first level.")
    private @Nullable String prefix;

    String prefix(String usual) {
        if (prefix != null && !prefix.matches("[\\w-]+(\\.[\\w-]+)*")) {
            throw Failure.usage(
                    "--prefix may hold letters, digits, _ and -, in levels between dots, not '" + prefix + "'");
        }
        return requireNonNullElse(prefix, usual);
    }
}
