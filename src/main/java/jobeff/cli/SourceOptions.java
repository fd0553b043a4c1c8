package jobeff.cli;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import jobeff.config.SettingsFile;
import jobeff.model.Failure;
import jobeff.model.Settings;
import jobeff.source.Diagnostics;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

/** Where the data comes from, and how to read it. */
final class SourceOptions {
    @Option(
            names = "--custom-logs",
            paramLabel = "PATH",
            order = 40,
            description = "Read a saved file, directory or - (repeatable).")
    List<String> paths = new ArrayList<>();

    @Option(names = "--demo", order = 41, description = "Use a built-in week of a made-up cluster.")
    boolean demo;

    @Option(
            names = "--fields",
            paramLabel = "A,B",
            split = ",",
            order = 42,
            hidden = true,
            description = "The sacct columns of a file with no header.")
    List<String> fields = new ArrayList<>();

    @Option(
            names = "--delimiter",
            paramLabel = "TEXT",
            order = 43,
            hidden = true,
            description = "What separates that file's columns.")
    @Nullable
    String delimiter;

    @Option(
            names = "--timezone",
            paramLabel = "ZONE",
            order = 44,
            hidden = true,
            description = "The zone of times with no offset, and for display.")
    @Nullable
    String timezone;

    @Option(
            names = "--scheduler",
            paramLabel = "NAME",
            order = 45,
            hidden = true,
            description = "slurm or htcondor; by default, the one on PATH.")
    @Nullable
    String scheduler;

    @Option(names = "--sacct-json", order = 46, hidden = true, description = "Ask sacct for JSON in place of text.")
    boolean json;

    @Option(
            names = "--sacct-arg",
            paramLabel = "ARG",
            order = 47,
            hidden = true,
            description = "Pass an option on to sacct (repeatable).",
            parameterConsumer = Verbatim.class)
    List<String> sacctArguments = new ArrayList<>();

    @Option(
            names = "--timeout",
            paramLabel = "TIME",
            order = 48,
            hidden = true,
            description = "How long a scheduler may stay silent (2m).")
    String timeout = "2m";

    @Option(
            names = "--config",
            paramLabel = "FILE",
            order = 49,
            hidden = true,
            description = "The site's settings (cluster_info.yaml).")
    @Nullable
    Path config;

    @Option(
            names = "--success-states",
            paramLabel = "LIST",
            split = ",",
            order = 50,
            hidden = true,
            description = "States that count as success too.")
    List<String> successStates = new ArrayList<>();

    /** Takes the next word even if it looks like one of jobeff's own options. */
    static final class Verbatim implements CommandLine.IParameterConsumer {
        @Override
        public void consumeParameters(
                java.util.Stack<String> words, CommandLine.Model.ArgSpec option, CommandSpec command) {
            if (words.isEmpty()) {
                throw Failure.usage("--sacct-arg needs an option for sacct, such as --sacct-arg=--federation");
            }
            option.<List<String>>getValue().add(words.pop());
        }
    }

    boolean live() {
        return paths.isEmpty() && !demo;
    }

    ZoneId zone(Environment environment) {
        if (timezone == null) {
            return demo ? ZoneOffset.UTC : environment.clock().getZone();
        }
        try {
            return ZoneId.of(ZoneId.getAvailableZoneIds().stream()
                    .filter(timezone::equalsIgnoreCase)
                    .findFirst()
                    .orElse(timezone));
        } catch (DateTimeException unknown) {
            throw Failure.usage("--timezone '" + timezone + "' is not a zone; write it as Europe/Oslo, UTC or +02:00");
        }
    }

    Settings settings(Environment environment, Diagnostics diagnostics) {
        Path file = config != null || demo ? config : settingsFile(environment);
        Settings settings = file != null
                ? SettingsFile.read(file, text -> diagnostics.remark("unknown-setting", text))
                : demo ? SettingsFile.example() : Settings.DEFAULT;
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
