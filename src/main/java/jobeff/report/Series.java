package jobeff.report;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import jobeff.column.Column;
import org.jspecify.annotations.Nullable;

/**
 * One value for a metric store.
 *
 * @param labels what it is about, most general first
 */
public record Series(String key, List<Map.Entry<String, String>> labels, double value) {
    /** A series for each known number in a row. */
    public static <T> List<Series> of(List<Column<T>> columns, T row, List<Map.Entry<String, String>> labels) {
        List<Series> series = new ArrayList<>();
        for (Column<T> column : columns) {
            if (column.kind().numeric() && column.of(row) instanceof Number number) {
                series.add(new Series(column.key(), labels, number.doubleValue()));
            }
        }
        return series;
    }

    public static Map.Entry<String, String> label(String name, @Nullable String value) {
        return Map.entry(name, requireNonNullElse(value, ""));
    }
}
