package jobeff.report.text;

import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import jobeff.column.Column;
import jobeff.column.Kind;
import jobeff.report.Chunks;
import jobeff.report.Human;
import jobeff.report.Report;
import jobeff.report.Screen;
import jobeff.report.Style;
import jobeff.report.Table;
import jobeff.report.Tone;

/** Draws a table as psql does. Rows are formatted twice, to measure and to print, so that none has to be kept. */
final class GridWriter<T> {
    private static final int BAR = 10;

    private final Table<T> table;
    private final Report report;
    private final Style style;

    GridWriter(Table<T> table, Report report, Style style) {
        this.table = table;
        this.report = report;
        this.style = style;
    }

    void write(List<String> expendable, Writer out) throws IOException {
        GridLayout layout = new GridLayout(measure(), expendable, style.width());
        List<GridLayout.ColumnWidth> slots = layout.slots();
        int[] widths = slots.stream().mapToInt(layout::width).toArray();
        if (style.header()) {
            for (int line = 0; line < layout.heading(slots.get(0)).size(); line++) {
                int part = line;
                String text = line(
                        layout,
                        widths,
                        slot -> new Human.Cell(layout.heading(slot).get(part), Tone.PLAIN));
                out.write(text.isBlank() ? "" : Screen.painted(text, "1", style) + "\n");
            }
            String rule = Arrays.stream(widths)
                    .mapToObj("-"::repeat)
                    .collect(Collectors.joining(layout.margin().isEmpty() ? layout.gap() : "-+-"));
            out.write(layout.margin().replace(' ', '-') + rule + "\n");
        }
        Function<T, String> drawn =
                row -> line(layout, widths, slot -> cell(table.columns().get(slot.index()), row)) + "\n";
        Chunks.each(table.rows(), rows -> rows.stream().map(drawn).collect(Collectors.joining()), out::write);
        if (style.header() && !layout.hidden().isEmpty()) {
            String note = "(Columns left out to fit: " + String.join(", ", layout.hidden()) + ".)";
            out.write(Screen.toned(Screen.wrapped(note, style.width(), " "), Tone.UNKNOWN_VALUE, style) + "\n");
        }
    }

    private List<GridLayout.ColumnWidth> measure() throws IOException {
        List<Column<T>> columns = table.columns();
        int[] widest = new int[columns.size()];
        Chunks.each(
                table.rows(),
                rows -> {
                    int[] widths = new int[columns.size()];
                    for (T row : rows) {
                        for (int index = 0; index < widths.length; index++) {
                            widths[index] = Math.max(
                                    widths[index],
                                    Screen.width(cell(columns.get(index), row).text()));
                        }
                    }
                    return widths;
                },
                widths -> Arrays.setAll(widest, index -> Math.max(widest[index], widths[index])));
        List<GridLayout.ColumnWidth> slots = new ArrayList<>();
        for (Column<T> column : columns) {
            slots.add(new GridLayout.ColumnWidth(
                    slots.size(), column.key(), column.heading(), column.kind(), widest[slots.size()]));
        }
        return slots;
    }

    private Human.Cell cell(Column<T> column, T row) {
        Human.Cell cell = Human.cell(column, row, report);
        if (column.kind() == Kind.SHARE && column.of(row) instanceof Number share) {
            return new Human.Cell(
                    cell.text() + " " + Screen.padded(TextCharts.bar(share.doubleValue() * BAR), BAR), cell.tone());
        }
        return column.kind().numeric() ? cell : new Human.Cell(Human.printable(cell.text()), cell.tone());
    }

    private String line(GridLayout layout, int[] widths, Function<GridLayout.ColumnWidth, Human.Cell> cells) {
        StringBuilder line = new StringBuilder(160).append(layout.margin());
        for (int place = 0; place < widths.length; place++) {
            GridLayout.ColumnWidth slot = layout.slots().get(place);
            Human.Cell cell = cells.apply(slot);
            String text = cell.text();
            int width = Screen.width(text);
            if (width > widths[place]) {
                text = Screen.cut(text, widths[place]);
                width = Screen.width(text);
            }
            line.append(place == 0 ? "" : layout.gap());
            pad(line, slot.kind().numeric() ? widths[place] - width : 0);
            line.append(Screen.toned(text, cell.tone(), style));
            pad(line, slot.kind().numeric() ? 0 : widths[place] - width);
        }
        return line.toString().stripTrailing();
    }

    private static void pad(StringBuilder line, int spaces) {
        for (int space = 0; space < spaces; space++) {
            line.append(' ');
        }
    }
}
