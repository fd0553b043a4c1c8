package jobeff.cli;

import jobeff.cli.command.AdviseCommand;
import jobeff.cli.command.BrowseCommand;
import jobeff.cli.command.CommandName;
import jobeff.cli.command.ExportCommand;
import jobeff.cli.command.JobCommand;
import jobeff.cli.command.LastCommand;
import jobeff.cli.command.NodesCommand;
import jobeff.cli.command.NotifyCommand;
import jobeff.cli.command.QueueCommand;
import jobeff.cli.command.RecordCommand;
import jobeff.cli.command.ReportCommand;
import jobeff.cli.command.Subcommand;
import jobeff.cli.command.SummaryCommand;
import jobeff.cli.command.SyncCommand;
import jobeff.cli.command.UsageCommand;
import jobeff.cli.command.WasteCommand;
import jobeff.cli.compat.ReportseffCommand;
import jobeff.cli.compat.SeffCommand;
import jobeff.cli.compat.SmailCommand;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/** Builds commands. Only the one that runs is built, since describing options to picocli is much of the start-up time. */
public final class Commands {
    private Commands() {}

    /** picocli's parser for jobeff with these commands. */
    public static CommandLine parser(CommandName... commands) {
        CommandLine root = new CommandLine(CommandSpec.create().name("jobeff"));
        for (CommandName command : commands) {
            root.addSubcommand(command.word(), create(command).specification());
        }
        // A job or file name may start with @, and a later option overrides one from an alias.
        return root.setExpandAtFiles(false).setOverwrittenOptionsAllowed(true);
    }

    private static Subcommand create(CommandName command) {
        return switch (command) {
            case REPORT -> new ReportCommand();
            case JOB -> new JobCommand();
            case SUMMARY -> new SummaryCommand();
            case BROWSE -> new BrowseCommand();
            case WASTE -> new WasteCommand();
            case ADVISE -> new AdviseCommand();
            case USAGE -> new UsageCommand();
            case RECORD -> new RecordCommand();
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
