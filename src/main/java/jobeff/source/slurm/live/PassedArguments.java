package jobeff.source.slurm.live;

import java.util.List;
import jobeff.model.Failure;
import jobeff.source.Diagnostics;

/** Guards {@code --sacct-arg} against the options that would change sacct's format, its figures or jobeff's selection. */
final class PassedArguments {
    private static final List<String> LONG = List.of(
            "allocations",
            "batch-script",
            "brief",
            "completion",
            "delimiter",
            "endtime",
            "env-vars",
            "fields",
            "format",
            "help",
            "helpformat",
            "jobs",
            "json",
            "long",
            "noheader",
            "parsable",
            "parsable2",
            "starttime",
            "state",
            "truncate",
            "units",
            "usage",
            "version",
            "yaml");
    private static final String SHORT = "XBbcEoehjlnpPSsTV";
    private static final String SHORT_WITHOUT_VALUE = "aDLv";

    private PassedArguments() {}

    static void check(List<String> arguments) {
        for (String argument : arguments) {
            if (forbidden(argument)) {
                throw Failure.usage(
                        "--sacct-arg " + Diagnostics.quote(argument) + " would change sacct's format or figures;"
                                + " jobeff has --since, --until, --jobs, --state and --columns for that");
            }
        }
    }

    /** sacct takes abbreviated long options and bundled short ones. */
    private static boolean forbidden(String argument) {
        if (argument.startsWith("--")) {
            String name = argument.substring(2).split("=", 2)[0];
            return !name.equals("user")
                    && !name.equals("federation")
                    && LONG.stream().anyMatch(option -> option.startsWith(name));
        }
        if (!argument.startsWith("-")) {
            return false;
        }
        int at = 1;
        while (at < argument.length() && SHORT_WITHOUT_VALUE.indexOf(argument.charAt(at)) >= 0) {
            at++;
        }
        return at < argument.length() && SHORT.indexOf(argument.charAt(at)) >= 0;
    }
}
