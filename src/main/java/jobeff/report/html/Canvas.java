package jobeff.report.html;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import jobeff.report.Block;
import jobeff.report.Human;
import jobeff.report.Plain;
import jobeff.report.Screen;

/** Collects a chart's shapes. It is about as wide as a phone, so that its text needs no scaling there. */
final class Canvas {
    static final int WIDTH = 320;
    static final int TOP = 46;

    private final String title;
    private final List<Drawing.Mark> shapes = new ArrayList<>();

    Canvas(String title, String unit) {
        this.title = title;
        text(0, 14, "title", title);
        text(0, 30, "quiet", unit);
    }

    /** No font can be measured on a login node, so text is laid out by generous widths. */
    static double width(String text) {
        return 7.2 * Screen.width(text)
                + 1.8 * text.chars().filter(Character::isUpperCase).count();
    }

    void box(double x, double y, double width, double height, String style, String tooltip) {
        shapes.add(new Drawing.Mark(
                number(x), number(y), number(width), number(height), style, WebPage.shortened(tooltip), null, null));
    }

    void text(double x, double y, String style, String text) {
        shapes.add(new Drawing.Mark(number(x), number(y), "", "", style, WebPage.shortened(text), null, null));
    }

    void label(double y, String text, Block.Bar bar) {
        String whole = text.equals(bar.label()) ? null : WebPage.sentence(bar.label());
        shapes.add(new Drawing.Mark("0", number(y), "", "", "", text, whole, bar.link()));
    }

    /** Draws a key from {@code top} down, and returns where it ends. */
    double legend(double top, Map<String, String> stylesByName) {
        double x = 0;
        double y = top;
        for (Map.Entry<String, String> entry : stylesByName.entrySet()) {
            double width = 30 + width(entry.getKey());
            if (x + width > WIDTH) {
                x = 0;
                y += 18;
            }
            box(x + 1, y, 10, 10, entry.getValue(), entry.getKey());
            text(x + 15, y + 9, "", entry.getKey());
            x += width;
        }
        return y + 14;
    }

    /** Grid lines at round values from zero up. Returns the value at the top. */
    double scale(double largest, double left, double bottom, boolean whole) {
        double rough = Math.max(largest, 1e-6) / 4;
        double power = Math.pow(10, Math.floor(Math.log10(rough)));
        double step = Math.max(
                whole ? 1 : 0, power * (rough > 5 * power ? 10 : rough > 2 * power ? 5 : rough > power ? 2 : 1));
        int steps = (int) Math.max(1, Math.ceil(largest / step));
        for (int line = 0; line <= steps; line++) {
            double y = bottom - (bottom - TOP) * line / steps;
            box(left, y, WIDTH - left, 0.6, "rule", "");
            text(left - 5, y + 4, "quiet end", Human.fixed(line * step, step >= 1 ? 0 : step >= 0.1 ? 1 : 2));
        }
        return steps * step;
    }

    Drawing finish(double bottom) {
        return new Drawing(title, WIDTH, (int) Math.ceil(bottom + 4), List.copyOf(shapes));
    }

    private static String number(double value) {
        return Plain.number(Math.rint(value * 10) / 10);
    }
}
