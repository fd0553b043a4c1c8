package jobeff.model;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A job's value for each {@link Label}. Empty text counts as absent. */
@SuppressWarnings("EnumOrdinal")
public final class Labels {
    private static final Label[] ALL = Label.values();
    private final @Nullable String[] values = new String[ALL.length];

    public Labels(Function<Label, @Nullable String> source) {
        for (Label label : ALL) {
            String value = source.apply(label);
            values[label.ordinal()] = value == null || value.isEmpty() ? null : value;
        }
    }

    public @Nullable String get(Label label) {
        return values[label.ordinal()];
    }
}
