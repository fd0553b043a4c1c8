package jobeff.cli;

import java.util.List;
import java.util.stream.Stream;
import jobeff.cli.command.CommandName;
import picocli.CommandLine.Model.OptionSpec;

/**
 * The options that a command's {@code --help} lists. Most options are shared between commands and declared as usual or
 * rare for all of them, so each command adds the rare ones that it needs, and omits those that matter little to it.
 */
record ListedOptions(String added, String omitted) {
    private static final String WINDOW = " --days --since --period";
    private static final String TABLE = " --columns --sort";

    static ListedOptions of(CommandName command) {
        return switch (command) {
            case REPORT -> new ListedOptions("", "--expand --since --csv-dir --min-waste");
            case JOB -> new ListedOptions("--clusters", "--user --all-users --account --state" + WINDOW + TABLE);
            case LAST -> new ListedOptions("--name", "--all-users --account --since --period" + TABLE);
            case SUMMARY -> new ListedOptions("--partition", "--state --prefix" + TABLE);
            case WASTE -> new ListedOptions("--top", "--user --state --since --prefix --below --min-waste");
            case USAGE -> new ListedOptions("--partition", "--all-users --state --prefix" + TABLE);
            case ADVISE -> new ListedOptions("--name", "--account --state --since --period" + TABLE);
            case NODES -> new ListedOptions("--partition --node --top", "--account --state --prefix" + TABLE);
            case QUEUE -> new ListedOptions("--partition --clusters", "--all-users --priorities --prefix" + WINDOW);
            case EXPORT -> new ListedOptions("--jobs", "");
            case SYNC -> new ListedOptions("--history --clusters --timezone", "--all-users --account --state --days");
            case NOTIFY -> new ListedOptions("--config", "--all-users --state --since --format --output" + TABLE);
            default -> new ListedOptions("", "");
        };
    }

    boolean includes(OptionSpec option) {
        return isAmong(added, option) || (!option.hidden() && !isAmong(omitted, option));
    }

    private static boolean isAmong(String names, OptionSpec option) {
        return Stream.of(names.split(" ", -1)).anyMatch(List.of(option.names())::contains);
    }
}
