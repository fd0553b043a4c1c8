package jobeff.cli.option;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Stack;
import java.util.stream.Stream;
import picocli.CommandLine.IParameterConsumer;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.IGetter;
import picocli.CommandLine.Model.ISetter;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParameterException;

/**
 * A group of options, declared as fields in the order of the help, with spaces between an option's names. picocli's
 * annotations would do the same, but reading them takes a fifth of a small command's time.
 */
public abstract class Options {
    private final List<ArgSpec> declared = new ArrayList<>();

    /** Whether {@code --help} lists an option, or only {@code --help-all}. */
    public enum Listed {
        USUAL,
        RARE
    }

    /** Keeps a list equal to the values that picocli has gathered for an option. */
    private static final class Gathered implements IGetter, ISetter {
        private final List<String> values = new ArrayList<>();

        @Override
        @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
        public <V> V get() {
            return (V) new ArrayList<>(values);
        }

        @Override
        public <V> V set(V given) {
            values.clear();
            if (given instanceof List<?> all) {
                all.forEach(value -> values.add((String) value));
            } else if (Objects.equals(given, true)) {
                values.add("");
            }
            return given;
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
        declared.forEach(command::add);
    }

    /** A group of just that option, whose value is still set in this group. */
    public final Options only(String longestName) {
        Options one = new Options() {};
        declared.stream()
                .filter(argument -> argument instanceof OptionSpec option
                        && option.longestName().equals(longestName))
                .forEach(one.declared::add);
        return one;
    }

    /** The options that have a value, by their first long name. A flag has an empty list. */
    public final Map<String, List<String>> values() {
        Map<String, List<String>> given = new LinkedHashMap<>();
        for (ArgSpec argument : declared) {
            List<String> values = argument.parameterConsumer() instanceof Verbatim words
                    ? words.values
                    : argument.setter() instanceof Gathered list
                            ? list.values
                            : argument.setter() instanceof Option<?> one && one.given()
                                    ? List.of(String.valueOf(one.get()))
                                    : List.of();
            if (argument instanceof OptionSpec option && !values.isEmpty()) {
                given.put(
                        Stream.of(option.names())
                                .filter(name -> name.startsWith("--"))
                                .findFirst()
                                .orElseThrow(),
                        option.type() == boolean.class ? List.of() : List.copyOf(values));
            }
        }
        return given;
    }

    public final Option<Boolean> flag(Listed listed, String names, String help) {
        return single(option(listed, names, help).type(boolean.class), Boolean.class);
    }

    /** A flag, as a list that is empty unless it is given. */
    final List<String> flagAsList(Listed listed, String names, String help) {
        Gathered gathered = new Gathered();
        declared.add(
                option(listed, names, help).type(boolean.class).setter(gathered).build());
        return gathered.values;
    }

    public final Option<String> text(Listed listed, String names, String label, String help) {
        return value(listed, names, label, String.class, help);
    }

    public final <T> Option<T> value(Listed listed, String names, String label, Class<T> type, String help) {
        return single(option(listed, names, help).paramLabel(label).type(type), type);
    }

    /** The option alone means {@code bare}. */
    public final Option<String> optionalText(Listed listed, String names, String label, String bare, String help) {
        OptionSpec.Builder option =
                option(listed, names, help).paramLabel(label).type(String.class);
        return single(option.arity("0..1").fallbackValue(bare), String.class);
    }

    /** Values between commas, from every use of the option. */
    public final List<String> list(Listed listed, String names, String label, String help) {
        return several(listOption(listed, names, label, help).splitRegex(","));
    }

    /** One value from each use of the option. */
    public final List<String> repeated(Listed listed, String names, String label, String help) {
        return several(listOption(listed, names, label, help));
    }

    /** As {@link #repeated}, but takes the next word even if it looks like one of jobeff's own options. */
    public final List<String> verbatim(Listed listed, String names, String label, String whenMissing, String help) {
        List<String> values = new ArrayList<>();
        several(listOption(listed, names, label, help).parameterConsumer(new Verbatim(values, whenMissing)));
        return values;
    }

    /** The words that belong to no option. */
    public final List<String> arguments(String label, String help) {
        Gathered gathered = new Gathered();
        declared.add(PositionalParamSpec.builder()
                .getter(gathered)
                .setter(gathered)
                .paramLabel(label)
                .description(help)
                .index("*")
                .arity("0..1")
                .type(List.class)
                .auxiliaryTypes(String.class)
                .build());
        return gathered.values;
    }

    private static OptionSpec.Builder option(Listed listed, String names, String help) {
        return OptionSpec.builder(names.split(" ", -1)).description(help).hidden(listed == Listed.RARE);
    }

    private static OptionSpec.Builder listOption(Listed listed, String names, String label, String help) {
        return option(listed, names, help).paramLabel(label).type(List.class).auxiliaryTypes(String.class);
    }

    private List<String> several(OptionSpec.Builder option) {
        Gathered gathered = new Gathered();
        declared.add(option.getter(gathered).setter(gathered).build());
        return gathered.values;
    }

    private <T> Option<T> single(OptionSpec.Builder option, Class<T> type) {
        Option<T> value = new Option<>(type);
        declared.add(option.setter(value).build());
        return value;
    }
}
