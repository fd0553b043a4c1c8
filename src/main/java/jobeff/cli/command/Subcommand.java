package jobeff.cli.command;

import java.util.ArrayList;
import java.util.List;
import jobeff.cli.Environment;
import jobeff.cli.option.GeneralOptions;
import jobeff.cli.option.Options;
import jobeff.cli.option.SelectionOptions;
import jobeff.cli.option.SourceOptions;
import jobeff.cli.option.WindowOptions;
import picocli.CommandLine.Model.CommandSpec;

/** What every command has: where the data comes from, and which of it. */
public abstract class Subcommand extends Options {
    final SelectionOptions selection = new SelectionOptions();
    final WindowOptions window = new WindowOptions();
    public final SourceOptions source = new SourceOptions();
    public final GeneralOptions general = new GeneralOptions();
    private final String name;
    private final String purpose;
    private final List<String> examples;

    Subcommand(String name, String purpose, String... examples) {
        this.name = name;
        this.purpose = purpose;
        this.examples = List.of(examples);
    }

    final String name() {
        return name;
    }

    public final String purpose() {
        return purpose;
    }

    /** The groups of options for its output. */
    List<Options> outputOptions() {
        return List.of();
    }

    public final CommandSpec specification() {
        CommandSpec command = CommandSpec.create().name(name);
        command.usageMessage()
                .description(purpose)
                .footer(examples.stream().map(example -> "  " + example).toArray(String[]::new));
        groups().forEach(group -> group.addTo(command));
        return command;
    }

    /** Called once picocli has parsed the command line. */
    public final void fillAll() {
        groups().forEach(Options::fill);
    }

    private List<Options> groups() {
        List<Options> groups = new ArrayList<>(List.of(this, selection, window, source));
        groups.addAll(outputOptions());
        groups.add(general);
        return groups;
    }

    /** Returns the exit status. */
    public abstract int run(Environment environment);
}
