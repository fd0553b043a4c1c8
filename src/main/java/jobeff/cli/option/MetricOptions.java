package jobeff.cli.option;

import static jobeff.cli.option.Options.Listed.USUAL;

import jobeff.model.Failure;

/** What the commands that give metrics share. */
public final class MetricOptions extends Options {
    private final Option<String> prefix =
            text(USUAL, "--prefix", "NAME", "For --format graphite: the names' first level.");

    public String prefix(String usual) {
        String name = prefix.or(usual);
        if (!name.matches("[\\w-]+(\\.[\\w-]+)*")) {
            throw Failure.usage(
                    "--prefix may hold letters, digits, _ and -, in levels between dots, not '" + name + "'");
        }
        return name;
    }
}
