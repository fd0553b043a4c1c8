package jobeff.cli;

import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Model.CommandSpec;

/** What every command has: where the data comes from, and which of it. */
abstract class Subcommand extends Options {
    final SelectionOptions selection = new SelectionOptions();
    final WindowOptions window = new WindowOptions();
    final SourceOptions source = new SourceOptions();
    final GeneralOptions general = new GeneralOptions();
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

    final String purpose() {
        return purpose;
    }

    /** The groups of options for its output. */
    List<Options> outputOptions() {
        return List.of();
    }

    final CommandSpec specification() {
        CommandSpec command = CommandSpec.create().name(name);
        command.usageMessage()
                .description(purpose)
                .footer(examples.stream().map(example -> "  " + example).toArray(String[]::new));
        groups().forEach(group -> group.addTo(command));
        return command;
    }

    /** Called once picocli has parsed the command line. */
    final void fillAll() {
        groups().forEach(Options::fill);
    }

    private List<Options> groups() {
        List<Options> groups = new ArrayList<>(List.of(this, selection, window, source));
        groups.addAll(outputOptions());
        groups.add(general);
        return groups;
    }

    /** Returns the exit status. */
    abstract int run(Environment environment);
}
