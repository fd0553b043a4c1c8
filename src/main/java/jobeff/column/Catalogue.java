package jobeff.column;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import jobeff.analysis.Ordering;
import jobeff.model.Failure;
import jobeff.spelling.Spelling;

/** All the columns of one kind of row, and the reading of {@code --columns} and {@code --sort} against them. */
public record Catalogue<T>(List<Column<T>> all) {
    /** Keys and sacct's names match in any letter case, and a width such as {@code %20} is ignored. */
    public Column<T> named(String name) {
        String plain = name.strip().split("%", -1)[0];
        for (Column<T> column : all) {
            if (column.key().equalsIgnoreCase(plain)) {
                return column;
            }
        }
        return all.stream()
                .filter(column -> column.aliases().stream().anyMatch(plain::equalsIgnoreCase))
                .findFirst()
                .orElseThrow(() -> Failure.usage("there is no column '" + name + "'"
                        + Spelling.suggest(plain, all.stream().map(Column::key).toList())
                        + "; --list-columns shows them all"));
    }

    public List<Column<T>> pick(String... keys) {
        return pick(List.of(keys));
    }

    public List<Column<T>> pick(List<String> keys) {
        List<Column<T>> columns = new ArrayList<>();
        keys.forEach(key -> columns.add(named(key)));
        return columns;
    }

    /** The named columns; with a leading {@code +}, the usual ones and then those. */
    public List<Column<T>> choose(List<String> names, List<Column<T>> usual) {
        boolean adding = names.isEmpty() || names.get(0).startsWith("+");
        Map<String, Column<T>> chosen = new LinkedHashMap<>();
        (adding ? usual : List.<Column<T>>of()).forEach(column -> chosen.put(column.key(), column));
        for (String name : names) {
            Column<T> column = named(name.startsWith("+") ? name.substring(1) : name);
            chosen.putIfAbsent(column.key(), column);
        }
        return List.copyOf(chosen.values());
    }

    /** A leading {@code -} puts the largest first. */
    public Ordering<T> ordering(List<String> names) {
        return new Ordering<>(names.stream()
                .map(name -> new Ordering.Key<>(sortedBy(name).value(), name.startsWith("-")))
                .toList());
    }

    public <W> List<Column<W>> from(Function<W, T> part) {
        List<Column<W>> columns = new ArrayList<>();
        all.forEach(column -> columns.add(column.from(part)));
        return columns;
    }

    public Column<T> sortedBy(String name) {
        return named(name.startsWith("-") || name.startsWith("+") ? name.substring(1) : name);
    }
}
