package jobeff.cli.command;

import static jobeff.cli.option.Options.Listed.USUAL;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import jobeff.analysis.Answer;
import jobeff.cli.option.Option;
import jobeff.cli.process.Environment;
import jobeff.cli.source.Sources;
import jobeff.engine.Engine;
import jobeff.history.HistoryCheck;
import jobeff.history.HistoryWriter;
import jobeff.history.Sharing;
import jobeff.history.Sync;
import jobeff.model.Failure;
import jobeff.model.Settings;
import jobeff.model.WarningCode;
import jobeff.report.Human;
import jobeff.source.Diagnostics;

public final class SyncCommand extends Subcommand {
    private final Option<Boolean> rebuild = flag(USUAL, "--rebuild", "Only recompute the stored columns.");

    private final Option<Boolean> check = flag(USUAL, "--check", "Only read every file, and list what is missing.");

    private final Option<String> share =
            text(USUAL, "--share", "GROUP", "Let this group read it too, or all, or none.");

    public SyncCommand() {
        super(
                "sync",
                "Keep a directory of Parquet files with every finished run.",
                "jobeff sync --history /srv/jobeff --since 2026-01-01",
                "jobeff sync --history /srv/jobeff --custom-logs old-exports",
                "jobeff waste --history /srv/jobeff --period 2026");
    }

    @Override
    public int run(Environment environment) {
        Path named = source.takeHistory();
        if (selection.users.isEmpty()) {
            selection.allUsers.set(true);
        }
        Settings settings = source.settings(environment, new Diagnostics());
        Path directory = named != null ? named : settings.history();
        if (directory == null) {
            throw Failure.usage("name the directory with --history DIR, or with 'history' in the settings");
        }
        if (check.given()) {
            return check(directory, environment);
        }
        Sharing sharing = share.given() ? Sharing.with(share.or("")) : null;
        Engine engine = rebuild.given() ? null : engine(environment);
        if (engine != null && engine.request().selection().narrowsBeyondTexts()) {
            throw Failure.usage(
                    "a history holds every finished run of its users, accounts, partitions, QOS or clusters; leave out the other selections");
        }
        if (engine == null && !Files.isDirectory(directory)) {
            throw Failure.of("there is no history at " + directory);
        }
        try (HistoryWriter writer = new HistoryWriter(directory, Sources.dialects(), settings)) {
            if (sharing != null) {
                writer.share(sharing);
            }
            if (engine == null) {
                writer.rebuild();
                return 0;
            }
            Answer<?> answer = new Sync(writer, engine)
                    .run(window.since.given() || window.days.given(), window.until.given() || window.period.given());
            writer.refreshColumns();
            if (engine.request().source().live()) {
                // Such a record is left for the next sync.
                answer = answer.withWarnings(answer.warnings().stream()
                        .filter(warning -> warning.code() != WarningCode.EARLY_RECORD)
                        .toList());
            }
            return finish(answer, environment, !environment.terminal().output());
        }
    }

    private int check(Path directory, Environment environment) {
        if (rebuild.given() || share.given()) {
            throw Failure.usage("--check changes nothing, so it does not go with --rebuild or --share");
        }
        HistoryCheck found = HistoryCheck.of(directory, Sources.dialects());
        Stream.concat(found.facts().stream(), found.faults().stream())
                .forEach(line -> environment.print(Human.printable(line) + "\n"));
        return found.faults().isEmpty() ? 0 : 1;
    }
}
