package jobeff.cli;

import static jobeff.cli.Options.Listed.RARE;
import static jobeff.cli.Options.Listed.USUAL;

/** How much a command says, and the options that replace running it. */
final class GeneralOptions extends Options {
    final Option<Boolean> quiet = flag(RARE, "--quiet", "Print no warnings.");
    final Option<Boolean> strict = flag(RARE, "--strict", "Exit with 1 if the answer is incomplete.");
    final Option<Boolean> verbose = flag(RARE, "--verbose", "Show each command that is run.");
    final Option<Boolean> help = flag(RARE, "-h --help", "Show the usual options.");
    final Option<Boolean> helpAll = flag(USUAL, "--help-all", "Show every option.");
    final Option<Boolean> version = flag(RARE, "-V --version", "Show the version.");
}
