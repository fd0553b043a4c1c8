package jobeff.packaging;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.Collectors;
import jobeff.cli.Commands;
import jobeff.cli.Help;
import jobeff.cli.command.CommandName;
import jobeff.cli.process.Release;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Run by the build and the launcher, not by users: writes the man pages and completions, and exercises the code for the class archive. */
public final class Packaging {
    private Packaging() {}

    /** {@code manuals DIR}, or {@code train}. */
    public static void main(String[] arguments) throws IOException {
        if (arguments[0].equals("train")) {
            Training.run();
            return;
        }
        CommandLine all = new CommandLine(CommandSpec.create().name("jobeff"));
        Path share = Path.of(arguments[1]);
        for (CommandLine command :
                Commands.parser(CommandName.values()).getSubcommands().values()) {
            String name = command.getCommandName();
            write(share.resolve("man/man1/jobeff-" + name + ".1"), manual(command.getCommandSpec()));
            CommandSpec visible = CommandSpec.create().name(name);
            command.getCommandSpec()
                    .options()
                    .forEach(option -> visible.addOption(
                            OptionSpec.builder(option).hidden(false).build()));
            all.addSubcommand(name, visible);
        }
        write(
                share.resolve("man/man1/jobeff.1"),
                heading("jobeff", "how well batch jobs used what they reserved") + ".SH DESCRIPTION\n.nf\n"
                        + roff(Help.overview()) + ".fi\n.SH SEE ALSO\n"
                        + CommandName.words().stream()
                                .map(name -> ".BR jobeff\\-" + name + " (1)")
                                .collect(Collectors.joining(",\n"))
                        + "\n");
        write(share.resolve("bash-completion/completions/jobeff"), AutoComplete.bash("jobeff", all));
        write(share.resolve("zsh/site-functions/_jobeff"), zsh(all));
    }

    private static void write(Path file, String text) throws IOException {
        Files.createDirectories(file.getParent());
        Files.writeString(file, text);
    }

    private static String heading(String name, String purpose) {
        return ".TH " + name.toUpperCase(Locale.ROOT) + " 1 \"\" \"jobeff " + Release.version() + "\"\n.SH NAME\n"
                + roff(name + " - " + purpose) + "\n";
    }

    private static String manual(CommandSpec spec) {
        StringBuilder page = new StringBuilder(
                heading("jobeff-" + spec.name(), spec.usageMessage().description()[0]));
        page.append(".SH SYNOPSIS\n.B jobeff ").append(spec.name()).append("\n[OPTIONS]");
        spec.positionalParameters()
                .forEach(positional ->
                        page.append(" [").append(positional.paramLabel()).append("]..."));
        page.append("\n.SH OPTIONS\n");
        for (OptionSpec option : spec.options()) {
            page.append(".TP\n.B ")
                    .append(roff(String.join(", ", option.names())
                            + (option.arity().max() > 0 ? " " + option.paramLabel() : "")))
                    .append('\n')
                    .append(roff(option.description()[0]))
                    .append('\n');
        }
        return page.append(
                        ".SH EXIT STATUS\n0 done; 1 could not read or ask, a job was not found, or \\-\\-strict and the answer is incomplete; 2 wrong usage.\n.SH EXAMPLES\n.nf\n")
                .append(roff(String.join("\n", spec.usageMessage().footer()).replace("%%", "%")))
                .append("\n.fi\n.SH SEE ALSO\n.BR jobeff (1)\n")
                .toString();
    }

    private static String roff(String text) {
        return text.replace("\\", "\\e")
                .replace("-", "\\-")
                .replace("'", "\\(aq")
                .replace("\n.", "\n\\&.");
    }

    private static String zsh(CommandLine all) {
        StringBuilder script = new StringBuilder(
                "#compdef jobeff\nif (( CURRENT == 2 )); then\n  compadd " + String.join(" ", CommandName.words())
                        + "\n  return\nfi\nshift words\n(( CURRENT-- ))\ncase $words[1] in\n");
        all.getSubcommands().forEach((name, command) -> {
            script.append("  ").append(name).append(") _arguments");
            for (OptionSpec option : command.getCommandSpec().options()) {
                String value = option.arity().max() == 0
                        ? ""
                        : ":" + option.paramLabel().replace(',', ' ') + ":"
                                + (option.paramLabel().matches("PATH|FILE|DIR") ? "_files" : " ");
                for (String spelling : option.names()) {
                    String help = option.description()[0].replaceAll("['\\[\\]]", "");
                    script.append(" \\\n    '*" + spelling + "[" + help + "]" + value + "'");
                }
            }
            script.append(" \\\n    '*:file:_files' ;;\n");
        });
        return script.append("esac\n").toString();
    }
}
