package jobeff.cli.option;

import static java.util.Objects.requireNonNullElse;
import static jobeff.cli.option.Options.Listed.RARE;
import static jobeff.cli.option.Options.Listed.USUAL;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Stream;
import jobeff.cli.Environment;
import jobeff.config.SettingsFile;
import jobeff.model.Failure;
import jobeff.model.Settings;
import jobeff.source.Diagnostics;
import org.jspecify.annotations.Nullable;

/** Where the data comes from, and how to read it. */
public final class SourceOptions extends Options {
    public final List<String> paths =
            repeated(USUAL, "--custom-logs", "PATH", "Read a saved file, directory or - (repeatable).");
    public final Option<Boolean> demo = flag(USUAL, "--demo", "Use a built-in week of a made-up cluster.");
    public final List<String> fields = list(RARE, "--fields", "A,B", "The sacct columns of a file with no header.");
    public final Option<String> delimiter = text(RARE, "--delimiter", "TEXT", "What separates that file's columns.");
    public final Option<String> timezone =
            text(RARE, "--timezone", "ZONE", "The zone of times with no offset, and for display.");
    public final Option<String> scheduler =
            text(RARE, "--scheduler", "NAME", "slurm or htcondor; by default, the one on PATH.");
    public final Option<Boolean> json = flag(RARE, "--sacct-json", "Ask sacct for JSON in place of text.");
    public final List<String> sacctArguments = verbatim(
            RARE,
            "--sacct-arg",
            "ARG",
            "--sacct-arg needs an option for sacct, such as --sacct-arg=--federation",
            "Pass an option on to sacct (repeatable).");
    private final Option<String> timeout =
            text(RARE, "--timeout", "TIME", "How long a scheduler may stay silent (2m).");
    public final Option<Path> config =
            value(RARE, "--config", "FILE", Path.class, "The site's settings (cluster_info.yaml).");
    public final List<String> successStates =
            list(RARE, "--success-states", "LIST", "States that count as success too.");

    public boolean live() {
        return paths.isEmpty() && !demo.given();
    }

    public Duration timeout() {
        String text = timeout.or("2m");
        return TimeArguments.duration("--timeout", text.matches("\\d+") ? text + "s" : text);
    }

    public ZoneId zone(Environment environment) {
        String name = timezone.get();
        if (name == null) {
            return demo.given() ? ZoneOffset.UTC : environment.clock().getZone();
        }
        try {
            return ZoneId.of(ZoneId.getAvailableZoneIds().stream()
                    .filter(name::equalsIgnoreCase)
                    .findFirst()
                    .orElse(name));
        } catch (DateTimeException unknown) {
            throw Failure.usage("--timezone '" + name + "' is not a zone; write it as Europe/Oslo, UTC or +02:00");
        }
    }

    public Settings settings(Environment environment, Diagnostics diagnostics) {
        Path file = config.given() || demo.given() ? config.get() : settingsFile(environment);
        Settings settings = file != null
                ? SettingsFile.read(file, text -> diagnostics.remark("unknown-setting", text))
                : demo.given() ? SettingsFile.example() : Settings.DEFAULT;
        return successStates.isEmpty()
                ? settings
                : settings.alsoSucceeding(SelectionOptions.states("--success-states", successStates));
    }

    private static @Nullable Path settingsFile(Environment environment) {
        String named = environment.variable("JOBEFF_CONFIG");
        if (named != null) {
            return Path.of(named);
        }
        String home = environment.variable("HOME");
        String own =
                requireNonNullElse(environment.variable("XDG_CONFIG_HOME"), home == null ? "/etc" : home + "/.config");
        return Stream.of(own, "/etc")
                .map(directory -> Path.of(directory, "jobeff", "cluster_info.yaml"))
                .filter(Files::exists)
                .findFirst()
                .orElse(null);
    }
}
