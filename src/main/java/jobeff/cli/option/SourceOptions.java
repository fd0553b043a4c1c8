package jobeff.cli.option;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static jobeff.cli.option.Options.Listed.RARE;
import static jobeff.cli.option.Options.Listed.USUAL;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import jobeff.cli.process.Environment;
import jobeff.cli.source.Schedulers;
import jobeff.cli.source.Sources;
import jobeff.config.SettingsFile;
import jobeff.history.History;
import jobeff.history.HistoryThenLive;
import jobeff.model.Failure;
import jobeff.model.Settings;
import jobeff.model.WarningCode;
import jobeff.source.CommandRunner;
import jobeff.source.Diagnostics;
import jobeff.source.JobSource;
import jobeff.source.LiveSource;
import jobeff.source.Progress;
import jobeff.source.SavedFiles;
import jobeff.source.Scheduler;
import jobeff.source.TextOptions;
import jobeff.source.record.OwnRecords;
import jobeff.source.record.RecordedJobs;
import jobeff.source.workflow.TracedJobs;
import org.jspecify.annotations.Nullable;

/** Where the data comes from, and how to read it. */
public final class SourceOptions extends Options {
    public final List<String> paths =
            repeated(USUAL, "--custom-logs", "PATH", "Read a saved file, directory or - (repeatable).");
    private final Option<Boolean> withAccounting =
            flag(RARE, "--with-accounting", "Ask the scheduler about a trace's jobs too.");
    private final Option<Path> history =
            value(RARE, "--history", "DIR", Path.class, "A history that 'jobeff sync' keeps.");
    private final Option<Boolean> noHistory = flag(RARE, "--no-history", "Ask the scheduler, whatever history is set.");
    public final Option<Boolean> demo = flag(USUAL, "--demo", "Use a built-in week of a made-up cluster.");
    public final List<String> fields = list(RARE, "--fields", "A,B", "The sacct columns of a file with no header.");
    public final Option<String> delimiter = text(RARE, "--delimiter", "TEXT", "What separates that file's columns.");
    public final Option<String> timezone =
            text(RARE, "--timezone", "ZONE", "The zone of times with no offset, and for display.");
    public final Option<String> scheduler = text(RARE, "--scheduler", "NAME", Schedulers.names() + ".");
    private final Map<String, List<String>> schedulersOwn = schedulersOwn();
    public final Option<String> timeout = text(RARE, "--timeout", "TIME", "How long a scheduler may stay silent (2m).");
    public final Option<Path> config =
            value(RARE, "--config", "FILE", Path.class, "The site's settings (cluster_info.yaml).");
    public final List<String> successStates =
            list(RARE, "--success-states", "LIST", "States that count as success too.");

    public boolean live() {
        return paths.isEmpty() && !demo.given() && !history.given();
    }

    /** For a command that writes the history, and so does not read from it. */
    public @Nullable Path takeHistory() {
        Path directory = history.get();
        history.set(null);
        noHistory.set(true);
        return directory;
    }

    private Map<String, List<String>> schedulersOwn() {
        Map<String, List<String>> given = new HashMap<>();
        for (Scheduler one : Schedulers.ALL) {
            for (Scheduler.OwnOption option : one.options()) {
                String name = option.name();
                if (option.label() == null) {
                    given.put(name, flagAsList(RARE, name, option.help()));
                } else {
                    given.put(
                            name,
                            verbatim(RARE, name, option.label(), name + " needs " + option.example(), option.help()));
                }
            }
        }
        return given;
    }

    public CommandRunner runner(GeneralOptions general, Environment environment, Progress progress) {
        return new CommandRunner(
                environment.variables(),
                timeout(),
                general.verbose.given() ? line -> environment.say("running " + line) : line -> {},
                progress);
    }

    public JobSource source(
            GeneralOptions general, Environment environment, ZoneId zone, Settings settings, Instant now) {
        String between = delimiter.get();
        Scheduler named = scheduler.given() ? Schedulers.named(scheduler.or("")) : null;
        List<String> origins = Stream.of(
                        demo.given() ? "--demo" : "",
                        paths.isEmpty() ? "" : "--custom-logs",
                        history.given() ? "--history" : "")
                .filter(name -> !name.isEmpty())
                .toList();
        if (origins.size() > 1) {
            throw Failure.usage(origins.get(0) + " and " + origins.get(1) + " both say where the data is; give one");
        }
        if (withAccounting.given() && paths.isEmpty()) {
            throw Failure.usage("--with-accounting needs a Nextflow trace, from --custom-logs");
        }
        if (history.given()) {
            return new History(requireNonNull(history.get()), Sources.dialects());
        }
        if (between != null && (between.isEmpty() || between.contains("\n"))) {
            throw Failure.usage("--delimiter cannot be empty or hold a line break");
        }
        if (demo.given()) {
            return Sources.demo();
        }
        Progress progress = general.progress(environment);
        String parting = "\\t".equals(between) ? "\t" : between;
        TextOptions text =
                new TextOptions(fields, parting, zone, settings, environment.threads(), TextOptions.BLOCK_BYTES);
        JobSource saved = live() ? null : new SavedFiles(paths, Sources.formats(text), environment.in(), progress);
        if (saved != null && !withAccounting.given()) {
            return saved;
        }
        CommandRunner runner = runner(general, environment, progress);
        Map<String, List<String>> given = new HashMap<>(schedulersOwn);
        given.values().removeIf(List::isEmpty);
        LiveSource controller =
                Schedulers.live(named, new Scheduler.Access(runner, text, given, environment.user(), now));
        OwnRecords records = new OwnRecords(recordsDirectory(environment), environment.user());
        JobSource asked = controller.returnsFiles() || Files.isDirectory(records.directory())
                ? new RecordedJobs(controller, records)
                : controller;
        if (saved != null) {
            return new TracedJobs(saved, asked);
        }
        // A scheduler's own options may select what the history cannot.
        return settings.history() == null || noHistory.given() || !given.isEmpty()
                ? asked
                : new HistoryThenLive(settings.history(), Sources.dialects(), asked, records);
    }

    private static Path recordsDirectory(Environment environment) {
        String state = environment.variable("XDG_STATE_HOME");
        return Path.of(state != null ? state : environment.variable("HOME") + "/.local/state", "jobeff", "records");
    }

    private Duration timeout() {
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
        Path file = settingsFile(environment);
        Settings settings = file != null
                ? SettingsFile.read(file, text -> diagnostics.warn(WarningCode.UNKNOWN_SETTING, text))
                : demo.given() ? SettingsFile.example() : Settings.DEFAULT;
        return successStates.isEmpty()
                ? settings
                : settings.alsoSucceeding(SelectionOptions.states("--success-states", successStates));
    }

    /** Java reads a POSIX rule as the offset of the moment, all year round. */
    public void checkZone(Environment environment, Diagnostics diagnostics) {
        String rule = environment.variable("TZ");
        if (rule != null
                && !timezone.given()
                && !demo.given()
                && rule.matches("[^/]*\\d[A-Za-z<][^/,]*(,.*)?")
                && !ZoneId.getAvailableZoneIds().contains(rule)) {
            diagnostics.warn(
                    WarningCode.TIME_ZONE,
                    "TZ is the rule '" + rule
                            + "', whose summer time cannot be followed, so some times may be an hour off; name the zone with --timezone, such as Europe/Berlin");
        }
    }

    public @Nullable Path settingsFile(Environment environment) {
        if (config.given() || demo.given()) {
            return config.get();
        }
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

    /** What is passed on to a scheduler may select jobs, and jobeff cannot tell which. */
    public void requireNothingPassedOn(String because) {
        Schedulers.ALL.stream()
                .flatMap(one -> one.options().stream())
                .filter(option -> option.label() != null
                        && !requireNonNull(schedulersOwn.get(option.name())).isEmpty())
                .findFirst()
                .ifPresent(option -> {
                    throw Failure.usage(because + "; leave out " + option.name());
                });
    }

    /** Adds values to one of a scheduler's own options. */
    public void passOn(String option, List<String> values) {
        requireNonNull(schedulersOwn.get(option)).addAll(values);
    }
}
