package jobeff.model;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A job's value for each {@link Label}. Empty text counts as absent. */
@SuppressWarnings("EnumOrdinal")
public final class Labels {
    private static final Label[] ALL = Label.values();
    private final @Nullable String[] values;

    private Labels(@Nullable String[] values) {
        this.values = values;
    }

    /** Takes over an array with a place for each label, in their order, that holds no empty text. */
    public static Labels of(@Nullable String[] values) {
        return new Labels(values);
    }

    public static int count() {
        return ALL.length;
    }

    public Labels(Function<Label, @Nullable String> source) {
        values = new String[ALL.length];
        for (Label label : ALL) {
            String value = source.apply(label);
            values[label.ordinal()] = value == null || value.isEmpty() ? null : value;
        }
    }

    public @Nullable String get(Label label) {
        return values[label.ordinal()];
    }
}
