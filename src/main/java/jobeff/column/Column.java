package jobeff.column;

import java.util.List;
import java.util.Set;
import java.util.function.Function;
import jobeff.model.Field;
import jobeff.model.Site;
import org.jspecify.annotations.Nullable;

/**
 * One figure or text of a row.
 *
 * @param key its name in machine formats and on the command line
 * @param value null where it is unknown
 * @param site the settings that a row goes by, where it has its own
 * @param needs the optional raw fields that it is made from
 * @param mark what stands before the value for people, to show a bound
 * @param shownAs the kind for people, where that differs from row to row
 */
public record Column<T>(
        String key,
        String heading,
        Kind kind,
        String help,
        Function<T, @Nullable Object> value,
        List<String> aliases,
        Function<T, String> mark,
        Function<T, Kind> shownAs,
        Set<Field> needs,
        Function<T, @Nullable Site> site) {

    public static <T> Column<T> of(
            String key, String heading, Kind kind, String help, Function<T, @Nullable Object> value) {
        return new Caption(key, heading, kind, help, List.of()).of(value);
    }

    /** All that a column says of itself. {@link #of} adds where its value comes from. */
    public record Caption(String key, String heading, Kind kind, String help, List<String> aliases) {
        public <T> Column<T> of(Function<T, @Nullable Object> value) {
            return new Column<>(
                    key, heading, kind, help, value, aliases, row -> "", row -> kind, Set.of(), row -> null);
        }
    }

    public static Caption text(String key, String heading, String help, String... aliases) {
        return new Caption(key, heading, Kind.TEXT, help, List.of(aliases));
    }

    public static Caption state(String key, String heading, String help, String... aliases) {
        return new Caption(key, heading, Kind.STATE, help, List.of(aliases));
    }

    public static Caption list(String key, String heading, String help, String... aliases) {
        return new Caption(key, heading, Kind.LIST, help, List.of(aliases));
    }

    public static Caption time(String key, String heading, String help, String... aliases) {
        return new Caption(key, heading, Kind.TIME, help, List.of(aliases));
    }

    public static Caption count(String key, String heading, String help, String... aliases) {
        return new Caption(key, heading, Kind.COUNT, help, List.of(aliases));
    }

    public static Caption number(String key, String heading, String help, String... aliases) {
        return new Caption(key, heading, Kind.NUMBER, help, List.of(aliases));
    }

    public static Caption duration(String key, String heading, String help, String... aliases) {
        return new Caption(key, heading, Kind.DURATION, help, List.of(aliases));
    }

    public static Caption hours(String key, String heading, String help, String... aliases) {
        return new Caption(key, heading, Kind.HOURS, help, List.of(aliases));
    }

    public static Caption bytes(String key, String heading, String help, String... aliases) {
        return new Caption(key, heading, Kind.BYTES, help, List.of(aliases));
    }

    public static Caption ratio(String key, String heading, String help, String... aliases) {
        return new Caption(key, heading, Kind.RATIO, help, List.of(aliases));
    }

    public static Caption efficiency(String key, String heading, String help, String... aliases) {
        return new Caption(key, heading, Kind.EFFICIENCY, help, List.of(aliases));
    }

    public Column<T> judgedBy(Function<T, @Nullable Site> newSite) {
        return new Column<>(key, heading, kind, help, value, aliases, mark, shownAs, needs, newSite);
    }

    public Column<T> needing(Set<Field> fields) {
        return new Column<>(key, heading, kind, help, value, aliases, mark, shownAs, fields, site);
    }

    public Column<T> marked(Function<T, String> newMark) {
        return new Column<>(key, heading, kind, help, value, aliases, newMark, shownAs, needs, site);
    }

    public Column<T> shownAs(Function<T, Kind> newKind) {
        return new Column<>(key, heading, kind, help, value, aliases, mark, newKind, needs, site);
    }

    /** The same column, for rows that hold this one's rows. */
    public <W> Column<W> from(Function<W, T> part) {
        return new Column<>(
                key,
                heading,
                kind,
                help,
                row -> value.apply(part.apply(row)),
                aliases,
                part.andThen(mark),
                part.andThen(shownAs),
                needs,
                row -> site.apply(part.apply(row)));
    }

    public @Nullable Object of(T row) {
        return value.apply(row);
    }
}
