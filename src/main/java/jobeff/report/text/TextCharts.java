package jobeff.report.text;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import jobeff.report.Block;
import jobeff.report.Human;
import jobeff.report.Screen;
import jobeff.report.Style;
import jobeff.report.Track;

/** Bars, histograms and sparklines in block characters. Series differ in their character as well as their colour. */
final class TextCharts {
    private static final String EIGHTHS = "▏▎▍▌▋▊▉";
    private static final String FILLS = "░█▓▒x=~";
    private static final List<String> COLOURS = List.of("34", "32", "31", "33", "35", "36", "37");
    private static final Map<String, String> MEANINGFUL_FILLS =
            Map.of("busy", "█", "held but idle", "▒", "not measured", "?", "free", "·");
    private static final int BAR = 40;
    private static final int LABEL = 16;

    private TextCharts() {}

    /** Never empty for a value above zero. */
    static String bar(double cells) {
        long eighths = cells <= 0 ? 0 : Math.max(1, Math.round(cells * 8));
        return "█".repeat((int) (eighths / 8)) + (eighths % 8 == 0 ? "" : EIGHTHS.charAt((int) (eighths % 8) - 1));
    }

    /** Nothing for the charts that only a web page can show. */
    static List<String> lines(Block.Chart chart, Style style) {
        if (chart instanceof Block.Histogram histogram) {
            return histogram(histogram, style);
        }
        if (chart instanceof Block.UseOverTime use) {
            return sparklines(use, style);
        }
        return chart instanceof Block.Bars bars ? bars(bars, style) : List.of();
    }

    private static List<String> sparklines(Block.UseOverTime chart, Style style) {
        int room = room(style, 26);
        List<String> lines = new ArrayList<>(List.of(chart.title() + " (" + chart.length() + ")"));
        for (Track track : Track.knownIn(chart.timeline())) {
            lines.add(Screen.padded(track.label(), 7) + "|" + track.sparkline(chart.timeline(), chart.held(), room)
                    + "| " + track.scale(chart.timeline(), chart.held()));
        }
        return lines;
    }

    private static int room(Style style, int taken) {
        return style.width() == 0 ? BAR : Math.max(FILLS.length(), Math.min(BAR, style.width() - taken));
    }

    private static List<String> histogram(Block.Histogram histogram, Style style) {
        List<String> lines = new ArrayList<>(List.of(histogram.title()
                + (histogram.unknown() > 0 ? " (" + Human.count(histogram.unknown()) + " unknown)" : "")));
        double most = Math.max(1, Collections.max(histogram.counts()));
        for (int tenth = histogram.first(); tenth <= histogram.last(); tenth++) {
            long count = histogram.counts().get(tenth);
            String label = tenth < 10 ? tenth * 10 + "-" + (tenth + 1) * 10 + "%" : ">100%";
            lines.add(" ".repeat(9 - label.length()) + label + " |" + bar(count / most * room(style, 22))
                    + (count > 0 ? " " + Human.count(count) : ""));
        }
        return lines;
    }

    private static List<String> bars(Block.Bars chart, Style style) {
        int labels = Math.min(LABEL, widest(chart, bar -> Screen.width(Human.printable(bar.label()))));
        int room = room(style, labels + 2 + widest(chart, bar -> bar.caption().length()));
        double largest =
                chart.bars().stream().mapToDouble(Block.Bar::total).max().orElse(1);
        List<String> lines = new ArrayList<>(List.of(chart.title()));
        for (Block.Bar bar : chart.bars()) {
            int[] cells = cells(bar, room, largest);
            StringBuilder line = new StringBuilder(
                            Screen.padded(Screen.cut(Human.printable(bar.label()), labels), labels))
                    .append(' ');
            for (int series = 0; series < cells.length; series++) {
                line.append(fill(chart, series, cells[series], style));
            }
            lines.add(line.append(' ').append(bar.caption()).toString());
        }
        lines.add(IntStream.range(0, chart.series().size())
                .filter(series ->
                        chart.bars().stream().anyMatch(bar -> bar.values().get(series) > 0))
                .mapToObj(series ->
                        fill(chart, series, 1, style) + " " + chart.series().get(series))
                .collect(Collectors.joining("  ")));
        return lines;
    }

    /** Every part that is not zero gets a cell, at the cost of the largest. */
    private static int[] cells(Block.Bar bar, int room, double full) {
        int[] cells = bar.values().stream()
                .mapToInt(value -> value > 0 ? (int) Math.max(1, Math.round(value / full * room)) : 0)
                .toArray();
        int largest = bar.values().indexOf(Collections.max(bar.values()));
        cells[largest] = Math.max(
                Math.min(1, cells[largest]),
                cells[largest]
                        + (int) Math.round(bar.total() / full * room)
                        - Arrays.stream(cells).sum());
        return cells;
    }

    private static String fill(Block.Bars chart, int series, int cells, Style style) {
        String fill = MEANINGFUL_FILLS.getOrDefault(chart.series().get(series), String.valueOf(FILLS.charAt(series)));
        return Screen.painted(fill.repeat(cells), COLOURS.get(series), style);
    }

    private static int widest(Block.Bars chart, ToIntFunction<Block.Bar> width) {
        return chart.bars().stream().mapToInt(width).max().orElse(0);
    }
}
