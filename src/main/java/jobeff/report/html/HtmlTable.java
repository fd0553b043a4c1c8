package jobeff.report.html;

import java.util.List;
import jobeff.column.Column;
import jobeff.column.Kind;
import jobeff.report.Human;
import jobeff.report.Plain;
import jobeff.report.Report;
import jobeff.report.Table;

/**
 * A table, formatted for the template.
 *
 * @param leftOut rows that did not fit the page's size
 */
public record HtmlTable(List<HtmlCell> headings, List<List<HtmlCell>> rows, int leftOut) {
    /**
     * One cell.
     *
     * @param order the number to sort by; empty for text, and for what is unknown
     * @param hint a heading's explanation
     */
    public record HtmlCell(String text, String style, String order, String hint) {}

    static <T> HtmlTable of(Table<T> table, Report report, int mostRows) {
        List<T> rows = table.rows().subList(0, Math.min(mostRows, table.rows().size()));
        return new HtmlTable(
                table.columns().stream()
                        .map(column -> new HtmlCell(
                                column.heading(), column.kind().numeric() ? "number" : "", "", column.help()))
                        .toList(),
                rows.stream()
                        .map(row -> table.columns().stream()
                                .map(column -> cell(column, row, report))
                                .toList())
                        .toList(),
                table.rows().size() - rows.size());
    }

    private static <T> HtmlCell cell(Column<T> column, T row, Report report) {
        Human.Cell shown = Human.cell(column, row, report);
        String style = (column.kind().numeric() ? "number " : column.kind() == Kind.TEXT ? "text " : "")
                + WebPage.style(shown.tone());
        return new HtmlCell(
                WebPage.shortened(shown.text()),
                style.strip(),
                column.of(row) instanceof Number number ? Plain.number(number) : "",
                "");
    }
}
