package jobeff.cli;

import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What every command has: where the data comes from, and which of it. */
abstract class Subcommand {
    @Mixin
    final SelectionOptions selection = new SelectionOptions();

    @Mixin
    final WindowOptions window = new WindowOptions();

    @Mixin
    final SourceOptions source = new SourceOptions();

    @Option(names = "--quiet", order = 80, hidden = true, description = "Print no warnings.")
    boolean quiet;

    @Option(names = "--strict", order = 81, hidden = true, description = "Exit with 1 if the answer is incomplete.")
    boolean strict;

    @Option(names = "--verbose", order = 82, hidden = true, description = "Show each command that is run.")
    boolean verbose;

    @Option(
            names = {"-h", "--help"},
            order = 90,
            hidden = true,
            description = "Show the usual options.")
    boolean help;

    @Option(names = "--help-all", order = 91, description = "Show every option.")
    boolean helpAll;

    @Option(
            names = {"-V", "--version"},
            order = 92,
            hidden = true,
            description = "Show the version.")
    boolean version;

    /** Returns the exit status. */
    abstract int run(Environment environment);
}
