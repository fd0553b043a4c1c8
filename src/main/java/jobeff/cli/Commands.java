package jobeff.cli;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import jobeff.cli.command.AdviseCommand;
import jobeff.cli.command.ExportCommand;
import jobeff.cli.command.JobCommand;
import jobeff.cli.command.LastCommand;
import jobeff.cli.command.NodesCommand;
import jobeff.cli.command.NotifyCommand;
import jobeff.cli.command.QueueCommand;
import jobeff.cli.command.ReportCommand;
import jobeff.cli.command.Subcommand;
import jobeff.cli.command.SummaryCommand;
import jobeff.cli.command.SyncCommand;
import jobeff.cli.command.WasteCommand;
import jobeff.cli.compat.ReportseffCommand;
import jobeff.cli.compat.SeffCommand;
import jobeff.cli.compat.SmailCommand;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/** The list of commands. Only the one that runs is built, since describing options to picocli is much of the start-up time. */
public enum Commands {
    REPORT,
    JOB,
    SUMMARY,
    WASTE,
    ADVISE,
    NODES,
    QUEUE,
    EXPORT,
    SYNC,
    NOTIFY,
    LAST,
    SEFF,
    REPORTSEFF,
    SMAIL;

    public static List<String> words() {
        return Stream.of(values()).map(Commands::word).toList();
    }

    public static @Nullable Commands named(String word) {
        int place = words().indexOf(word);
        return place < 0 ? null : values()[place];
    }

    /** picocli's parser for jobeff with these commands. */
    public static CommandLine parser(Commands... commands) {
        CommandLine root = new CommandLine(CommandSpec.create().name("jobeff"));
        for (Commands command : commands) {
            root.addSubcommand(command.word(), command.create().specification());
        }
        // A job or file name may start with @, and a later option overrides one from an alias.
        return root.setExpandAtFiles(false).setOverwrittenOptionsAllowed(true);
    }

    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }

    private Subcommand create() {
        return switch (this) {
            case REPORT -> new ReportCommand();
            case JOB -> new JobCommand();
            case SUMMARY -> new SummaryCommand();
            case WASTE -> new WasteCommand();
            case ADVISE -> new AdviseCommand();
            case NODES -> new NodesCommand();
            case QUEUE -> new QueueCommand();
            case EXPORT -> new ExportCommand();
            case SYNC -> new SyncCommand();
            case NOTIFY -> new NotifyCommand();
            case LAST -> new LastCommand();
            case SEFF -> new SeffCommand();
            case REPORTSEFF -> new ReportseffCommand();
            case SMAIL -> new SmailCommand();
        };
    }
}
