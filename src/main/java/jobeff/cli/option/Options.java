package jobeff.cli.option;

import java.util.ArrayList;
import java.util.List;
import java.util.Stack;
import java.util.function.Consumer;
import jobeff.model.Failure;
import picocli.CommandLine.IParameterConsumer;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParameterException;

/**
 * A group of options, declared as fields in the order of the help, with spaces between an option's names. picocli's
 * annotations would do the same, but reading them takes a fifth of a small command's time.
 */
public abstract class Options {
    private final List<Declared<?>> declared = new ArrayList<>();

    /** Whether {@code --help} lists an option, or only {@code --help-all}. */
    public enum Listed {
        USUAL,
        RARE
    }

    private record Declared<T>(ArgSpec argument, Consumer<T> field) {
        void fill() {
            // An empty path would mean the working directory.
            if (argument.stringValues().contains("") && argument.paramLabel().matches(".*(PATH|FILE|DIR)")) {
                throw Failure.usage((argument instanceof OptionSpec option ? option.longestName() : "an argument")
                        + " cannot be empty; is a shell variable unset?");
            }
            T value = argument.getValue();
            if (value != null) {
                field.accept(value);
            }
        }
    }

    /** A plain class: a lambda would not be archived, and picocli would call a record's slow first hashCode. */
    private static final class Verbatim implements IParameterConsumer {
        private final List<String> values;
        private final String whenMissing;

        Verbatim(List<String> values, String whenMissing) {
            this.values = values;
            this.whenMissing = whenMissing;
        }

        @Override
        public void consumeParameters(Stack<String> words, ArgSpec option, CommandSpec command) {
            if (words.isEmpty()) {
                throw new ParameterException(command.commandLine(), whenMissing);
            }
            values.add(words.pop());
        }
    }

    public final void addTo(CommandSpec command) {
        declared.forEach(option -> command.add(option.argument));
    }

    /** Puts what picocli has parsed into the fields. */
    public final void fill() {
        declared.forEach(Declared::fill);
    }

    public final Option<Boolean> flag(Listed listed, String names, String help) {
        return single(option(listed, names, help).type(boolean.class));
    }

    public final Option<String> text(Listed listed, String names, String label, String help) {
        return value(listed, names, label, String.class, help);
    }

    public final <T> Option<T> value(Listed listed, String names, String label, Class<T> type, String help) {
        return single(option(listed, names, help).paramLabel(label).type(type));
    }

    /** The option alone means {@code bare}. */
    public final Option<String> optionalText(Listed listed, String names, String label, String bare, String help) {
        return single(option(listed, names, help)
                .paramLabel(label)
                .type(String.class)
                .arity("0..1")
                .fallbackValue(bare));
    }

    /** Values between commas, from every use of the option. */
    public final List<String> list(Listed listed, String names, String label, String help) {
        return several(listOption(listed, names, label, help).splitRegex(",").build());
    }

    /** One value from each use of the option. */
    public final List<String> repeated(Listed listed, String names, String label, String help) {
        return several(listOption(listed, names, label, help).build());
    }

    /** As {@link #repeated}, but takes the next word even if it looks like one of jobeff's own options. */
    public final List<String> verbatim(Listed listed, String names, String label, String whenMissing, String help) {
        List<String> values = new ArrayList<>();
        several(listOption(listed, names, label, help)
                .parameterConsumer(new Verbatim(values, whenMissing))
                .build());
        return values;
    }

    /** The words that belong to no option. */
    public final List<String> arguments(String label, String help) {
        return several(PositionalParamSpec.builder()
                .paramLabel(label)
                .description(help)
                .index("*")
                .arity("0..1")
                .type(List.class)
                .auxiliaryTypes(String.class)
                .build());
    }

    private static OptionSpec.Builder option(Listed listed, String names, String help) {
        return OptionSpec.builder(names.split(" ", -1)).description(help).hidden(listed == Listed.RARE);
    }

    private static OptionSpec.Builder listOption(Listed listed, String names, String label, String help) {
        return option(listed, names, help).paramLabel(label).type(List.class).auxiliaryTypes(String.class);
    }

    private List<String> several(ArgSpec argument) {
        List<String> values = new ArrayList<>();
        declared.add(new Declared<List<String>>(argument, values::addAll));
        return values;
    }

    private <T> Option<T> single(OptionSpec.Builder option) {
        Option<T> value = new Option<>();
        declared.add(new Declared<T>(option.build(), value::set));
        return value;
    }
}
