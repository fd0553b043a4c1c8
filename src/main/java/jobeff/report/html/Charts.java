package jobeff.report.html;

import java.time.ZoneId;
import java.util.Collections;
import java.util.IntSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import jobeff.analysis.Trends;
import jobeff.report.Block;
import jobeff.report.Human;

/** Lays out each kind of chart. What is unknown is drawn as an empty, dashed box, never as zero. */
final class Charts {
    private static final int MOST_BARS = 200;
    private static final int LABEL_LETTERS = 40;
    private static final double LEFT = 48;
    private static final double BOTTOM = 190;
    private static final double SLIVER = 3;

    private Charts() {}

    static Drawing of(Block.Chart chart, ZoneId zone) {
        if (chart instanceof Block.Bars bars) {
            return bars(bars);
        } else if (chart instanceof Block.Histogram histogram) {
            return histogram(histogram);
        } else if (chart instanceof Block.CoresOverTime timeline) {
            return timeline(timeline, zone);
        } else if (chart instanceof Block.UseOverTime use) {
            return UseChart.of(use);
        }
        return memoryMap((Block.MemoryMap) chart);
    }

    private static Drawing empty(Canvas canvas, String why) {
        canvas.text(0, Canvas.TOP + 12, "quiet", why);
        return canvas.finish(Canvas.TOP + 16);
    }

    private static Drawing bars(Block.Bars chart) {
        Canvas canvas = new Canvas(chart.title(), chart.unit());
        List<Block.Bar> bars =
                chart.bars().subList(0, Math.min(MOST_BARS, chart.bars().size()));
        if (bars.isEmpty()) {
            return empty(canvas, "Nothing to show.");
        }
        UnaryOperator<String> names =
                ShortNames.ofLabels(bars.stream().map(Block.Bar::label).toList(), LABEL_LETTERS);
        double room = Canvas.WIDTH
                - 8
                - bars.stream()
                        .mapToDouble(bar -> Canvas.width(bar.caption()))
                        .max()
                        .orElse(0);
        double largest = bars.stream().mapToDouble(Block.Bar::total).max().orElse(0);
        Map<String, String> legend = new LinkedHashMap<>();
        for (int series = 0; series < chart.series().size(); series++) {
            int index = series;
            if (bars.stream().anyMatch(bar -> bar.values().get(index) > 0)) {
                String name = chart.series().get(series);
                legend.put(
                        name, Map.of("not measured", "unknown", "free", "free").getOrDefault(name, "s" + series));
            }
        }
        double y = Canvas.TOP - 4;
        for (Block.Bar bar : bars) {
            canvas.label(y + 10, names.apply(bar.label()), bar);
            y += 14;
            // Each part that is not zero gets a sliver first, so that one held job in 50,000 shows.
            double slivers = chart.counts() ? SLIVER * legend.size() : 0;
            double x = 0;
            for (int series = 0; series < chart.series().size(); series++) {
                double value = bar.values().get(series);
                if (value > 0) {
                    double width = (chart.counts() ? SLIVER : 0) + value / largest * (room - slivers);
                    String name = chart.series().get(series);
                    String amount = chart.counts() ? Human.count((long) value) : Human.hours(value) + " hours";
                    canvas.box(x, y, width, 11, "part " + legend.get(name), bar.label() + ", " + name + ": " + amount);
                    x += width;
                }
            }
            canvas.text(x + 5, y + 10, "quiet", bar.caption());
            y += 16;
        }
        if (bars.size() < chart.bars().size()) {
            canvas.text(0, y + 10, "quiet", Human.count(chart.bars().size() - bars.size()) + " more are left out.");
            y += 18;
        }
        return canvas.finish(chart.series().size() > 1 ? canvas.legend(y + 4, legend) : y);
    }

    private static Drawing histogram(Block.Histogram chart) {
        Canvas canvas = new Canvas(chart.title(), "runs");
        double top =
                canvas.scale((double) Math.max(chart.unknown(), Collections.max(chart.counts())), LEFT, BOTTOM, true);
        double width = (Canvas.WIDTH - LEFT) / (chart.unknown() > 0 ? 13 : 11.3);
        for (int bin = 0; bin <= 11; bin++) {
            long count = bin < 11 ? chart.counts().get(bin) : chart.unknown();
            double x = LEFT + width * (bin < 11 ? bin : 11.5);
            double height = count == 0 ? 0 : Math.max(1.5, count / top * (BOTTOM - Canvas.TOP));
            String name = bin < 10 ? bin * 10 + "–" + (bin + 1) * 10 + "%" : bin == 10 ? "over 100%" : "unknown";
            if (count > 0) {
                String style = bin < 10 ? "s0" : bin == 10 ? "s4" : "unknown";
                canvas.box(x + 1, BOTTOM - height, width - 2, height, style, name + ": " + Human.count(count, "run"));
            }
            if (bin <= 10 && bin % 2 == 0) {
                canvas.text(x, BOTTOM + 14, "quiet middle", bin * 10 + "%");
            } else if (bin == 11 && count > 0) {
                canvas.text(Canvas.WIDTH, BOTTOM + 14, "quiet end", name);
            }
        }
        return canvas.finish(
                chart.counts().get(10) > 0
                        ? canvas.legend(BOTTOM + 24, Map.of("over 100%: used more than it held", "s4"))
                        : BOTTOM + 16);
    }

    private static Drawing timeline(Block.CoresOverTime chart, ZoneId zone) {
        Canvas canvas = new Canvas(chart.title(), "cores; a run's use is spread evenly over its time");
        List<Trends.Span> spans = chart.spans();
        if (spans.isEmpty()) {
            return empty(canvas, "The runs have no times.");
        }
        double scale = (BOTTOM - Canvas.TOP)
                / canvas.scale(
                        spans.stream().mapToDouble(Trends.Span::allocated).max().orElse(0), LEFT, BOTTOM, false);
        double width = (Canvas.WIDTH - LEFT) / spans.size();
        List<String> styles = List.of("s0", "s1", "unknown");
        for (int index = 0; index < spans.size(); index++) {
            Trends.Span span = spans.get(index);
            String tooltip = "From " + Human.time(span.start(), zone) + ": " + Human.number(span.used()) + " of "
                    + Human.number(span.allocated()) + " cores used";
            double[] parts = {span.used(), span.allocated() - span.used() - span.unmeasured(), span.unmeasured()};
            double y = BOTTOM;
            for (int part = 0; part < parts.length; part++) {
                double height = parts[part] * scale;
                if (height >= 0.05) {
                    y -= height;
                    canvas.box(LEFT + index * width, y, width - 0.7, height, styles.get(part), tooltip);
                }
            }
        }
        Trends.Span last = spans.get(spans.size() - 1);
        canvas.text(
                LEFT,
                BOTTOM + 14,
                "quiet",
                Human.time(spans.get(0).start(), zone).substring(0, 16));
        canvas.text(
                Canvas.WIDTH,
                BOTTOM + 14,
                "quiet end",
                Human.time(last.start() + last.seconds(), zone).substring(0, 16));
        Map<String, String> legend = new LinkedHashMap<>();
        legend.put("used", "s0");
        legend.put("allocated, not used", "s1");
        if (spans.stream().anyMatch(span -> span.unmeasured() > 1e-6)) {
            legend.put("not measured", "unknown");
        }
        return canvas.finish(canvas.legend(BOTTOM + 24, legend));
    }

    private static Drawing memoryMap(Block.MemoryMap chart) {
        Canvas canvas = new Canvas(chart.title(), "held (across), peak use (up), runs (size)");
        if (chart.cells().isEmpty()) {
            return empty(canvas, "No run has both a known allocation and a known peak.");
        }
        IntSummaryStatistics levels = chart.cells().keySet().stream()
                .flatMapToInt(cell -> IntStream.of(cell.allocated(), cell.used()))
                .summaryStatistics();
        int low = levels.getMin() / 2 * 2 - 2;
        int high = levels.getMax() + 2;
        double bottom = BOTTOM + 20;
        double across = (Canvas.WIDTH - LEFT) / (high - low);
        double up = (bottom - Canvas.TOP) / (high - low);
        for (int level = low; level < high; level += 2 * ((high - low) / 14 + 1)) {
            String size = Human.shortBytes(1L << Math.min(62, level / 2));
            canvas.box(LEFT, bottom - (level - low) * up, Canvas.WIDTH - LEFT, 0.6, "rule", "");
            canvas.text(LEFT - 5, bottom - (level - low) * up + 4, "quiet end", size);
            canvas.text(LEFT + (level - low) * across, bottom + 14, "quiet middle", level > low ? size : "");
        }
        for (int dot = 0; dot < 80; dot++) {
            double x = LEFT + (Canvas.WIDTH - LEFT) * dot / 80;
            canvas.box(x, bottom - (bottom - Canvas.TOP) * dot / 80, 1.5, 1.5, "s6", "");
        }
        double most = Collections.max(chart.cells().values());
        chart.cells().forEach((cell, runs) -> {
            double size = 4 + Math.min(10, up) * Math.sqrt(runs / most);
            double x = LEFT + (cell.allocated() - low) * across;
            double y = bottom - (cell.used() - low) * up;
            String hint =
                    Human.count(runs, "run") + " used about " + bytes(cell.used()) + " of " + bytes(cell.allocated());
            canvas.box(x - size / 2, y - size / 2, size, size, "part s0", hint);
        });
        canvas.text(0, bottom + 32, "quiet", "On the dotted line a run used all that it held.");
        return canvas.finish(bottom + 34);
    }

    private static String bytes(int halfPowers) {
        return Human.shortBytes((long) Math.pow(2, halfPowers / 2.0));
    }
}
