package jobeff.cli.command;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The commands, in the order of the help. */
public enum CommandName {
    REPORT,
    JOB,
    SUMMARY,
    BROWSE,
    WASTE,
    USAGE,
    ADVISE,
    RECORD,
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
        return Stream.of(values()).map(CommandName::word).toList();
    }

    public static @Nullable CommandName named(String word) {
        int place = words().indexOf(word);
        return place < 0 ? null : values()[place];
    }

    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }
}
