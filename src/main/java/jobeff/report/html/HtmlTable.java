package jobeff.report.html;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jobeff.analysis.SizeBand;
import jobeff.column.Column;
import jobeff.column.Kind;
import jobeff.report.Difference;
import jobeff.report.Human;
import jobeff.report.Links;
import jobeff.report.Plain;
import jobeff.report.Report;
import jobeff.report.Screen;
import jobeff.report.Table;
import org.jspecify.annotations.Nullable;

/**
 * A table, formatted for the template.
 *
 * @param leftOut rows that did not fit the page's size
 */
public record HtmlTable(List<HtmlCell> headings, List<List<HtmlCell>> rows, int leftOut) {
    /**
     * One cell.
     *
     * @param order the number to sort by; empty for text, and for what is unknown. For a heading, its rank among the main columns
     * @param hint a heading's explanation, or the whole of a shortened text
     */
    public record HtmlCell(
            String text,
            String style,
            String order,
            String hint,
            @Nullable String link) {}

    /** What a phone shows next to a table's first column, in this order. */
    private static final List<String> MAIN = List.of(
            "workload",
            "verdict",
            "runs_out",
            "status",
            "used_share",
            "utilization",
            "cpu_efficiency",
            "previous_cpu_efficiency",
            "mem_efficiency",
            "previous_mem_efficiency",
            "weighted_waste",
            "previous_weighted_waste",
            "median",
            "state");

    /** On a phone, a longer text takes several lines, since its end may be all that tells it from the next. */
    private static final int PHONE_LETTERS = 14;

    private static final int NAME_LETTERS = 44;
    private static final int WHOLE_LETTERS = 300;

    static <T> HtmlTable of(Table<T> table, Report report, int mostRows) {
        List<T> rows = table.rows().subList(0, Math.min(mostRows, table.rows().size()));
        List<Column<T>> columns = table.columns();
        List<ShortNames> names =
                columns.stream().map(column -> names(column, rows, report)).toList();
        List<List<HtmlCell>> cells = rows.stream()
                .map(row -> IntStream.range(0, names.size())
                        .mapToObj(index -> cell(table, columns.get(index), row, report, names.get(index)))
                        .toList())
                .toList();
        return new HtmlTable(
                columns.stream().map(HtmlTable::heading).toList(),
                cells,
                table.rows().size() - rows.size());
    }

    private static <T> ShortNames names(Column<T> column, List<T> rows, Report report) {
        Stream<String> texts =
                rows.stream().map(row -> Human.cell(column, row, report).text());
        return column.kind() == Kind.TEXT
                ? new ShortNames(texts, NAME_LETTERS)
                : new ShortNames(Stream.empty(), WHOLE_LETTERS);
    }

    private static HtmlCell heading(Column<?> column) {
        String rank = MAIN.contains(column.key()) ? Integer.toString(MAIN.indexOf(column.key())) : "";
        String style = column.key().endsWith("_efficiency") ? "number worst-lowest" : "number";
        return new HtmlCell(column.heading(), column.kind().numeric() ? style : "", rank, column.help(), null);
    }

    private static <T> HtmlCell cell(Table<T> table, Column<T> column, T row, Report report, ShortNames names) {
        Human.Cell shown = Human.cell(column, row, report);
        String text = names.of(shown.text());
        String whole = Screen.cut(Human.printable(shown.text()), WHOLE_LETTERS);
        return new HtmlCell(
                text,
                (shape(column, text) + " " + WebPage.style(shown.tone())).strip(),
                order(column.of(row)),
                text.equals(whole) ? "" : whole,
                Links.of(table.columns(), column, row));
    }

    private static String shape(Column<?> column, String text) {
        if (column.kind().numeric()) {
            return "number";
        }
        return Screen.width(text) > PHONE_LETTERS ? "long" : "";
    }

    private static String order(@Nullable Object value) {
        if (value instanceof SizeBand band) {
            return Long.toString(band.most());
        }
        Object amount = value instanceof Difference change ? Double.valueOf(change.amount()) : value;
        return amount instanceof Double exact
                ? Plain.number(Math.rint(exact * 1e5) / 1e5)
                : amount instanceof Number number ? Plain.number(number) : "";
    }
}
