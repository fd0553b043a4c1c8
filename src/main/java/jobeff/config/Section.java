package jobeff.config;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import jobeff.model.Failure;
import jobeff.spelling.Spelling;
import org.jspecify.annotations.Nullable;

/** One mapping of a settings file. Its errors name the key, and keys match in any letter case. */
final class Section {
    private final String file;
    private final String path;
    private final Map<?, ?> values;
    private final Set<String> unknown;

    private Section(String file, String path, @Nullable Object value, Set<String> unknown) {
        if (value != null && !(value instanceof Map)) {
            throw Failure.of(file + ": " + (path.isEmpty() ? "the file" : path.substring(0, path.length() - 1))
                    + " must hold 'key: value' lines");
        }
        this.file = file;
        this.path = path;
        this.values = value == null ? Map.of() : (Map<?, ?>) value;
        this.unknown = unknown;
    }

    static Section root(String file, @Nullable Object document, Set<String> unknown) {
        return new Section(file, "", document, unknown);
    }

    /** Notes every key but these as unknown. */
    Section allowing(Collection<String> known) {
        for (String key : keys()) {
            if (known.stream().noneMatch(key::equalsIgnoreCase)) {
                unknown.add(path + key + Spelling.suggest(key, known));
            }
        }
        return this;
    }

    List<String> keys() {
        return values.keySet().stream().map(String::valueOf).toList();
    }

    private @Nullable Object get(String key) {
        return values.containsKey(key)
                ? values.get(key)
                : keys().stream()
                        .filter(key::equalsIgnoreCase)
                        .findFirst()
                        .map(values::get)
                        .orElse(null);
    }

    boolean isSection(String key) {
        return get(key) instanceof Map;
    }

    Section section(String key) {
        return new Section(file, path + key + ".", get(key), unknown);
    }

    @Nullable
    String text(String key, @Nullable String otherwise) {
        Object value = get(key);
        if (value instanceof Map || value instanceof Collection) {
            throw wrong(key, "a single value");
        }
        return value == null || value.toString().isBlank()
                ? otherwise
                : value.toString().strip();
    }

    /** A list, or words between commas; null where the key is absent. */
    @Nullable
    List<String> words(String key) {
        if (get(key) instanceof List<?> items && items.stream().allMatch(String.class::isInstance)) {
            return items.stream().map(Object::toString).toList();
        }
        String text = text(key, null);
        return text == null ? null : List.of(text.split("\\s*,\\s*", -1));
    }

    @Nullable
    Double number(String key, double least, @Nullable Double otherwise) {
        String text = text(key, null);
        if (text == null) {
            return otherwise;
        }
        if (!text.matches("\\+?(\\d{1,12}(\\.\\d*)?|\\.\\d+)([eE][-+]?\\d)?") || Double.parseDouble(text) < least) {
            throw wrong(
                    key,
                    "a number of at least "
                            + BigDecimal.valueOf(least).stripTrailingZeros().toPlainString()
                            + ", with a decimal point and no unit");
        }
        return Double.valueOf(text);
    }

    double required(String key, double least, double otherwise) {
        return requireNonNull(number(key, least, otherwise));
    }

    /** The place of the value among the choices, in any letter case; -1 where the key is absent. */
    int choice(String key, String... choices) {
        String text = text(key, null);
        if (text == null) {
            return -1;
        }
        return IntStream.range(0, choices.length)
                .filter(place -> choices[place].equalsIgnoreCase(text))
                .findFirst()
                .orElseThrow(() -> wrong(key, "one of " + String.join(", ", choices)));
    }

    Failure wrong(String key, String expected) {
        return Failure.of(file + ": " + path + key + " must be " + expected
                + (get(key) instanceof String text ? ", not '" + text + "'" : ""));
    }

    boolean flag(String key, boolean otherwise) {
        int place = choice(key, "false", "true", "no", "yes");
        return place < 0 ? otherwise : place % 2 == 1;
    }

    /** Relative to the settings file. */
    @Nullable
    Path path(String key) {
        String text = text(key, null);
        return text == null ? null : Path.of(file).resolveSibling(text);
    }

    /** Whether the key stands there with nothing after it. */
    boolean isBlank(String key) {
        Object value = get(key);
        return keys().stream().anyMatch(key::equalsIgnoreCase)
                && (value == null || value.equals("") || value.equals(Map.of()));
    }

    /** Notes a key as one that has no effect. */
    void ignore(String key) {
        unknown.add(path + key);
    }
}
