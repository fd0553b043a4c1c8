package jobeff.cli.option;

import static java.util.Objects.requireNonNullElse;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.ISetter;

/** The value that the command line gave for one option. picocli sets it. */
public final class Option<T> implements ISetter {
    private final Class<T> type;
    private @Nullable T value;

    Option(Class<T> type) {
        this.type = type;
    }

    @Override
    public <V> @Nullable V set(@Nullable V given) {
        value = type.cast(given);
        return given;
    }

    /** Whether it was given, and not as {@code --flag=false}. */
    public boolean given() {
        return value != null && !value.equals(false);
    }

    public @Nullable T get() {
        return value;
    }

    public T or(T usual) {
        return requireNonNullElse(value, usual);
    }
}
