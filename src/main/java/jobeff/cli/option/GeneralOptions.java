package jobeff.cli.option;

import static jobeff.cli.option.Options.Listed.RARE;
import static jobeff.cli.option.Options.Listed.USUAL;

import jobeff.cli.output.ProgressLine;
import jobeff.cli.process.Environment;
import jobeff.source.Progress;

/** How much a command says, and the options that replace running it. */
public final class GeneralOptions extends Options {
    public final Option<Boolean> quiet = flag(RARE, "--quiet", "Print no warnings.");
    public final Option<Boolean> strict = flag(RARE, "--strict", "Exit with 1 if the answer is incomplete.");
    public final Option<Boolean> verbose = flag(RARE, "--verbose", "Show each command that is run.");
    public final Option<Boolean> help = flag(RARE, "-h --help", "Show the usual options.");
    public final Option<Boolean> helpAll = flag(USUAL, "--help-all", "Show every option.");
    public final Option<Boolean> version = flag(RARE, "-V --version", "Show the version.");

    public Progress progress(Environment environment) {
        return environment.terminal().errors() && !quiet.given() ? new ProgressLine(environment.err()) : Progress.NONE;
    }
}
