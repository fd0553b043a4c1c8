package jobeff.report.text;

import java.util.List;
import java.util.stream.IntStream;
import jobeff.report.Block;
import jobeff.report.Human;
import jobeff.report.Screen;
import jobeff.report.Style;

/** A few short rows as columns of text, with no rules. */
final class AlignedLines {
    private static final String GAP = "  ";

    private AlignedLines() {}

    static List<String> of(Block.Aligned block, Style style) {
        int[] widths = IntStream.range(0, block.sides().length())
                .map(column -> block.rows().stream()
                        .mapToInt(row ->
                                Screen.width(Human.printable(row.get(column).text())))
                        .max()
                        .orElse(0))
                .toArray();
        return block.rows().stream()
                .map(row -> line(row, block.sides(), widths, style))
                .toList();
    }

    private static String line(List<Human.Cell> row, String sides, int[] widths, Style style) {
        StringBuilder line = new StringBuilder();
        for (int column = 0; column < widths.length; column++) {
            String text = Human.printable(row.get(column).text());
            String padding = " ".repeat(widths[column] - Screen.width(text));
            String toned = Screen.toned(text, row.get(column).tone(), style);
            line.append(widths[column] == 0 ? "" : GAP)
                    .append(sides.charAt(column) == 'r' ? padding + toned : toned + padding);
        }
        return line.toString().stripTrailing();
    }
}
