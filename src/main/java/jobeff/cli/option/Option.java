package jobeff.cli.option;

import static java.util.Objects.requireNonNullElse;

import org.jspecify.annotations.Nullable;

/** The value that the command line gave for one option. */
public final class Option<T> {
    private @Nullable T value;

    void set(T given) {
        value = given;
    }

    /** Whether it was given, and not as {@code --flag=false}. */
    public boolean given() {
        return value != null && !value.equals(false);
    }

    @Nullable
    public T get() {
        return value;
    }

    public T or(T usual) {
        return requireNonNullElse(value, usual);
    }
}
