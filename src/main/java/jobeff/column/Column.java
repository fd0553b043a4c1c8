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
            String key,
            String heading,
            Kind kind,
            String help,
            Function<T, @Nullable Object> value,
            String... aliases) {
        return new Column<>(
                key, heading, kind, help, value, List.of(aliases), row -> "", row -> kind, Set.of(), row -> null);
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
