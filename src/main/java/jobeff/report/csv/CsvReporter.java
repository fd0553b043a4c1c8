package jobeff.report.csv;

import static java.util.Objects.requireNonNullElse;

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
                // Numbers, times and plain words need no quotes, and are nearly all of the cells.
                if (value instanceof Number number) {
                    Plain.append(index == 0 ? lines : lines.append(delimiter), column.kind(), number, zone);
                    continue;
                }
                String text = requireNonNullElse(Plain.text(column.kind(), value, zone), "");
                if (index > 0 && plainWord(text)) {
                    lines.append(delimiter).append(text);
                } else {
                    format.print(inert(style.terminal() ? Human.printable(text) : text), lines, index == 0);
                }
            }
            format.println(lines);
        }
        return lines.toString();
    }

    private static boolean plainWord(String text) {
        for (int at = 0; at < text.length(); at++) {
            char letter = text.charAt(at);
            if (letter > 'z'
                    || (at == 0 ? letter < '/' || letter == '=' || letter == '@' : letter < '#' || letter == ',')) {
                return false;
            }
        }
        return true;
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
