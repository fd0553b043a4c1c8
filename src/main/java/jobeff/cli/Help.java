package jobeff.cli;

import static java.util.Objects.requireNonNull;

import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jobeff.cli.command.CommandName;
import jobeff.spelling.Spelling;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Help texts, and explanations of a wrong command line. */
public final class Help {
    private static final Map<String, String> OTHER_TOOLS_OPTIONS = Map.ofEntries(
            Map.entry("-X", "jobeff shows a row for each run already, and --steps adds the steps"),
            Map.entry("--allocations", "jobeff shows a row for each run already, and --steps adds the steps"),
            Map.entry("-P", "use --format csv or tsv"),
            Map.entry("-p", "use --format csv or tsv, or -r for a partition"),
            Map.entry("--parsable", "use --format csv or tsv"),
            Map.entry("--parsable2", "use --format csv or tsv"),
            Map.entry("--json", "use --format json"),
            Map.entry("--csv", "use --format csv"),
            Map.entry("--no-color", "use --color never"),
            Map.entry("--extra-args", "use --sacct-arg"),
            Map.entry("--sorting", "use --sort"),
            Map.entry("--useCustomLogs", "use --custom-logs"));

    private static final EnumSet<CommandName> STAND_INS =
            EnumSet.of(CommandName.SEFF, CommandName.REPORTSEFF, CommandName.SMAIL);

    private Help() {}

    /** Fits a screen of 24 lines, so the stand-ins for other tools share a line. */
    public static String overview() {
        StringBuilder text = new StringBuilder("""
                Usage: jobeff [COMMAND] [OPTIONS]
                Shows how well batch jobs used what they reserved, and what to ask for next.
                """);
        Commands.parser(EnumSet.complementOf(STAND_INS).toArray(CommandName[]::new))
                .getSubcommands()
                .forEach((name, command) -> text.append(String.format(
                        Locale.ROOT,
                        "  %-9s%s\n",
                        name,
                        command.getCommandSpec().usageMessage().description()[0])));
        text.append(STAND_INS.stream()
                .map(CommandName::word)
                .collect(Collectors.joining(", ", "  ", ": those tools' layouts, with jobeff's figures.\n")));
        return text.append("""
                Examples ('jobeff COMMAND --help' has more, and the options):
                  jobeff                        your jobs of the last 7 days ('report')
                  jobeff 12345                  one job or array, and why ('job')
                  jobeff sweep.sh               the jobs of a script, or of a name
                  jobeff report --demo          try it without a cluster
                """).toString();
    }

    /** Lists the options that matter for the command, or every option if {@code all} is set. */
    static String of(CommandSpec spec, boolean all) {
        CommandSpec shown = CommandSpec.create().name("jobeff " + spec.name());
        shown.usageMessage()
                .description(spec.usageMessage().description())
                .footerHeading("Examples:%n")
                .footer(spec.usageMessage().footer())
                .abbreviateSynopsis(true)
                .sortOptions(false)
                .longOptionsMaxWidth(21);
        spec.positionalParameters()
                .forEach(positional -> shown.addPositional(
                        PositionalParamSpec.builder(positional).build()));
        ListedOptions listed = ListedOptions.of(requireNonNull(CommandName.named(spec.name())));
        for (OptionSpec option : spec.options()) {
            if (all || listed.includes(option)) {
                String[] names = all
                        ? option.names()
                        : Stream.of(option.names())
                                .limit(option.shortestName().length() == 2 ? 2 : 1)
                                .toArray(String[]::new);
                shown.addOption(OptionSpec.builder(names)
                        .type(option.arity().max() == 0 ? boolean.class : String.class)
                        .paramLabel(option.paramLabel())
                        // picocli has formatted it once, and will do so again.
                        .description(option.description()[0].replace("%", "%%"))
                        .build());
            }
        }
        return new CommandLine(shown).setSeparator(" ").getUsageMessage(CommandLine.Help.Ansi.OFF);
    }

    static String explain(ParameterException wrong, String command) {
        String pointer = "; see 'jobeff " + command + " --help'";
        if (!(wrong instanceof UnmatchedArgumentException unmatched)
                || unmatched.getUnmatched().isEmpty()) {
            return String.valueOf(wrong.getMessage())
                            .replaceFirst("a double$", "a number")
                            .replaceFirst("an int$", "a whole number")
                    + pointer;
        }
        String word = unmatched.getUnmatched().get(0).split("=", -1)[0];
        if (!word.startsWith("-")) {
            return "'" + word + "' was not expected here (name files with --custom-logs, and jobs with --jobs)"
                    + pointer;
        }
        List<String> names = wrong.getCommandLine().getCommandSpec().options().stream()
                .flatMap(option -> Stream.of(option.names()))
                .filter(name -> name.length() > 2)
                .toList();
        return "there is no option " + word
                + (OTHER_TOOLS_OPTIONS.containsKey(word)
                        ? ": " + OTHER_TOOLS_OPTIONS.get(word)
                        : Spelling.suggest(word, names))
                + pointer;
    }
}
