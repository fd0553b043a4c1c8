package jobeff.report;

import java.util.List;
import jobeff.column.Column;

/** Typed rows under a name. A {@code single} table is one set of figures. */
public record Table<T>(String name, List<Column<T>> columns, List<T> rows, boolean single) {
    public static final String ROWS = "rows";

    public static <T> Table<T> of(String name, List<Column<T>> columns, List<T> rows) {
        return new Table<>(name, columns, rows, false);
    }

    public Table<T> without(String key) {
        return new Table<>(
                name,
                columns.stream().filter(column -> !column.key().equals(key)).toList(),
                rows,
                single);
    }

    public static <T> Table<T> figures(String name, List<Column<T>> columns, T row) {
        return new Table<>(name, columns, List.of(row), true);
    }
}
