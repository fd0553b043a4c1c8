package jobeff.report.csv;

import java.io.IOException;
import java.io.Writer;
import java.time.ZoneId;
import java.util.List;
import jobeff.column.Column;
import jobeff.report.Chunks;
import jobeff.report.Human;
import jobeff.report.Plain;
import jobeff.report.Report;
import jobeff.report.Reporter;
import jobeff.report.Style;
import jobeff.report.Table;
import org.apache.commons.csv.CSVFormat;

/** One section as RFC 4180, or the same with tabs and Unix line ends. */
public final class CsvReporter implements Reporter {
    private final boolean tabs;

    public CsvReporter(boolean tabs) {
        this.tabs = tabs;
    }

    @Override
    public void write(Report report, Style style, Writer out) throws IOException {
        write(report.section(style.flatSection()), report.zone(), style, out);
    }

    public <T> void write(Table<T> table, ZoneId zone, Style style, Writer out) throws IOException {
        if (style.header()) {
            format().printRecord(out, table.columns().stream().map(Column::key).toArray());
        }
        Chunks.each(table.rows(), rows -> lines(table.columns(), rows, zone, style), out::write);
    }

    /** A format locks while it prints, so each thread has its own. */
    private CSVFormat format() {
        return CSVFormat.RFC4180
                .builder()
                .setDelimiter(tabs ? '\t' : ',')
                .setRecordSeparator(tabs ? "\n" : "\r\n")
                .get();
    }

    private <T> String lines(List<Column<T>> columns, List<T> rows, ZoneId zone, Style style) throws IOException {
        CSVFormat format = format();
        char delimiter = format.getDelimiterString().charAt(0);
        StringBuilder lines = new StringBuilder(rows.size() * columns.size() * 10);
        for (T row : rows) {
            for (int index = 0; index < columns.size(); index++) {
                Column<T> column = columns.get(index);
                Object value = column.of(row);
                String text = Plain.text(column.kind(), value, zone);
                if (index > 0 && (text == null || value instanceof Number)) {
                    // Numbers and times never need quotes, and are most of the cells.
                    lines.append(delimiter).append(text == null ? "" : text);
                } else {
                    format.print(
                            text == null
                                    ? ""
                                    : value instanceof Number
                                            ? text
                                            : inert(style.terminal() ? Human.printable(text) : text),
                            lines,
                            index == 0);
                }
            }
            format.println(lines);
        }
        return lines.toString();
    }

    /** Keeps a spreadsheet from running a name as a formula. */
    private static String inert(String text) {
        String start = text.stripLeading();
        boolean formula = (!start.isEmpty() && "=+-@".indexOf(start.charAt(0)) >= 0)
                || text.startsWith("\t")
                || text.startsWith("\r");
        return formula ? "'" + text : text;
    }
}
