package jobeff.report.text;

import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jobeff.report.Block;
import jobeff.report.Human;
import jobeff.report.Report;
import jobeff.report.Reporter;
import jobeff.report.Screen;
import jobeff.report.Style;

/** The page for a terminal. Without a header it is only the rows of the main table, for a pipe. */
public final class TableReporter implements Reporter {
    /** The rows of the smallest usual terminal, less one for the prompt. */
    private static final int SCREEN_LINES = 23;

    private static final Block MORE = Block.Lines.of("--expand shows more.");

    @Override
    public void write(Report report, Style style, Writer out) throws IOException {
        write(style.terminal() ? fitted(report, style) : report.textPage(style), report, style, out);
    }

    private static List<Block> fitted(Report report, Style style) throws IOException {
        List<Block> page = report.screenPage(style);
        List<Block.Spare> spares = page.stream()
                .filter(Block.Spare.class::isInstance)
                .map(Block.Spare.class::cast)
                .filter(spare -> !lines(spare.block(), style).isEmpty())
                .sorted(Comparator.comparingInt(Block.Spare::rank))
                .toList();
        for (int dropped = 0; ; dropped++) {
            List<Block> shown = without(page, spares.subList(0, dropped));
            if (dropped == spares.size() || height(shown, report, style) <= SCREEN_LINES) {
                return shown;
            }
        }
    }

    /** The first block that is left out gives way to a word on where to find it. */
    private static List<Block> without(List<Block> page, List<Block.Spare> dropped) {
        List<Block> shown = new ArrayList<>();
        for (Block block : page) {
            if (dropped.stream().noneMatch(spare -> same(spare, block))) {
                shown.add(block instanceof Block.Spare spare ? spare.block() : block);
            } else if (shown.stream().noneMatch(earlier -> same(earlier, MORE))) {
                shown.add(MORE);
            }
        }
        return shown;
    }

    /** A record's own equals is linked at run time, which costs start-up time. */
    @SuppressWarnings("ReferenceEquality")
    private static boolean same(Block one, Block other) {
        return one == other;
    }

    private static long height(List<Block> page, Report report, Style style) throws IOException {
        StringWriter text = new StringWriter();
        write(page, report, style, text);
        return text.toString()
                .replaceAll("\u001b\\[[\\d;]*m", "")
                .lines()
                .mapToInt(line -> Screen.rows(line, style.width()))
                .sum();
    }

    private static void write(List<Block> page, Report report, Style style, Writer out) throws IOException {
        List<Block> main = page.stream()
                .filter(block ->
                        block instanceof Block.Grid grid && grid.table().name().equals(style.flatSection()))
                .toList();
        Block previous = null;
        for (Block block : style.header() || main.isEmpty() ? page : main) {
            List<String> lines = lines(block, style);
            boolean grid =
                    block instanceof Block.Grid drawn && !drawn.table().rows().isEmpty();
            if (lines.isEmpty() && !grid) {
                continue;
            }
            out.write(previous == null || follows(block, previous) ? "" : "\n");
            for (String line : lines) {
                out.write(line + "\n");
            }
            if (block instanceof Block.Grid drawn) {
                new GridWriter<>(drawn.table(), report, style).write(drawn.expendable(), out);
            }
            previous = block;
        }
    }

    /** Whether there is no empty line between the two. */
    private static boolean follows(Block block, Block previous) {
        return (previous instanceof Block.Heading && !(block instanceof Block.Heading))
                || (previous instanceof Block.Bullets && (block instanceof Block.Bullets || same(block, MORE)));
    }

    private static List<String> lines(Block block, Style style) {
        if (block instanceof Block.Heading heading) {
            return List.of(Screen.painted(wrapped(heading.text(), "", style), "1", style));
        } else if (block instanceof Block.Lines text) {
            // A command that is broken over two lines cannot be pasted.

            return text.sentences().stream()
                    .map(sentence ->
                            sentence.contains(": jobeff ") ? Human.printable(sentence) : wrapped(sentence, "", style))
                    .toList();
        } else if (block instanceof Block.Bullets bullets) {
            return bullets.items().stream()
                    .map(item -> wrapped("* " + item, "  ", style))
                    .toList();
        } else if (block instanceof Block.Code code) {
            // sbatch reads a directive only at the very start of a line.
            return code.lines().stream()
                    .map(line -> Screen.painted(
                            Stream.of(line.split("\t", -1))
                                    .map(Human::printable)
                                    .collect(Collectors.joining("\t")),
                            "36",
                            style))
                    .toList();
        } else if (block instanceof Block.Tip tip) {
            return tip.parts().stream()
                    .flatMap(part -> lines(part, style).stream())
                    .toList();
        } else if (block instanceof Block.Aligned aligned) {
            return AlignedLines.of(aligned, style);
        } else if (block instanceof Block.Card card) {
            return card.items().stream().map(item -> item(item, style)).toList();
        }
        return block instanceof Block.Chart chart ? TextCharts.lines(chart, style) : List.of();
    }

    private static String item(Block.Item item, Style style) {
        String line = wrapped(item.label() + ": " + item.value(), "  ", style);
        int value = Math.min(line.length(), item.label().length() + 2);
        return line.substring(0, value) + Screen.toned(line.substring(value), item.tone(), style);
    }

    private static String wrapped(String text, String indent, Style style) {
        return Screen.wrapped(Human.printable(text), style.width(), indent);
    }

    /** The report in a string, for a mail or a screen. */
    public String text(Report report, Style style) {
        StringWriter text = new StringWriter();
        try {
            write(report, style, text);
        } catch (IOException cause) {
            throw new UncheckedIOException(cause);
        }
        return text.toString();
    }
}
