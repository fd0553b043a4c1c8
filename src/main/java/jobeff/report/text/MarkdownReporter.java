package jobeff.report.text;

import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jobeff.column.Column;
import jobeff.report.Block;
import jobeff.report.Chunks;
import jobeff.report.Human;
import jobeff.report.Report;
import jobeff.report.Reporter;
import jobeff.report.Style;
import jobeff.report.Table;

/** The page as GitHub-flavoured Markdown, for a ticket or a wiki. */
public final class MarkdownReporter implements Reporter {
    /** An underscore inside a word marks nothing, and is in most job ids. */
    private static final Pattern MARKUP = Pattern.compile("[\\\\`*\\[\\]<>|&~$]|(?<!\\p{Alnum})_|_(?!\\p{Alnum})|^#");

    @Override
    public void write(Report report, Style style, Writer out) throws IOException {
        String gap = "";
        for (Block block : report.textPage(style)) {
            List<String> lines = lines(block);
            if (block instanceof Block.Grid grid) {
                out.write(gap);
                writeTable(grid.table(), report, style, out);
            } else if (!lines.isEmpty()) {
                out.write(gap + String.join("\n", lines) + "\n");
            } else {
                continue;
            }
            gap = "\n";
        }
    }

    private static List<String> lines(Block block) {
        if (block instanceof Block.Heading heading) {
            return List.of("## " + escaped(heading.text()));
        } else if (block instanceof Block.Lines text) {
            return text.sentences().stream().map(MarkdownReporter::escaped).toList();
        } else if (block instanceof Block.Bullets bullets) {
            return bullets.items().stream().map(item -> "- " + escaped(item)).toList();
        } else if (block instanceof Block.Tip tip) {
            return tip.parts().stream().flatMap(part -> lines(part).stream()).toList();
        } else if (block instanceof Block.Card card) {
            return card.items().stream()
                    .map(item -> "- **" + escaped(item.label()) + ":** " + escaped(item.value()))
                    .toList();
        } else if (block instanceof Block.Aligned aligned) {
            return fenced(AlignedLines.of(aligned, Style.FILE));
        } else if (block instanceof Block.Code code) {
            return fenced(code.lines());
        }
        return block instanceof Block.Chart chart ? fenced(TextCharts.lines(chart, Style.FILE)) : List.of();
    }

    private static List<String> fenced(List<String> lines) {
        String text = lines.stream()
                .map(line -> Human.printable(line).replace('`', '\''))
                .collect(Collectors.joining("\n"));
        return lines.isEmpty() ? lines : List.of("```", text, "```");
    }

    private static <T> void writeTable(Table<T> table, Report report, Style style, Writer out) throws IOException {
        if (style.header()) {
            out.write(row(table.columns().stream().map(Column::heading)));
            out.write(row(table.columns().stream().map(column -> column.kind().numeric() ? "---:" : "---")));
        }
        Function<T, String> line = row -> row(table.columns().stream()
                .map(column -> escaped(Human.cell(column, row, report).text())));
        Chunks.each(table.rows(), rows -> rows.stream().map(line).collect(Collectors.joining()), out::write);
    }

    private static String row(Stream<String> cells) {
        return cells.collect(Collectors.joining(" | ", "| ", " |\n"));
    }

    private static String escaped(String text) {
        return MARKUP.matcher(Human.printable(text)).replaceAll("\\\\$0");
    }
}
