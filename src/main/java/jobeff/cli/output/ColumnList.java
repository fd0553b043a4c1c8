package jobeff.cli.output;

import java.util.Locale;
import jobeff.column.Catalogue;
import jobeff.column.Column;
import jobeff.report.Screen;

/** What {@code --list-columns} prints. */
public final class ColumnList {
    private ColumnList() {}

    public static String of(Catalogue<?> catalogue, int width) {
        StringBuilder text = new StringBuilder();
        for (Column<?> column : catalogue.all()) {
            String aliases = column.aliases().isEmpty() ? "" : " (also " + String.join(", ", column.aliases()) + ")";
            String line = String.format(
                    Locale.ROOT, "%-29s%-12s", column.key(), column.kind().unit());
            text.append(Screen.wrapped(line + column.help() + aliases, width, " ".repeat(38)))
                    .append('\n');
        }
        return text.toString();
    }
}
