package jobeff.report.html;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A chart as shapes, ready for the SVG template. */
public record Drawing(String title, int width, int height, List<Mark> shapes) {
    /** A box with a tooltip, or a text if it has no size. {@code style} names classes of the style sheet. */
    public record Mark(
            String x,
            String y,
            String width,
            String height,
            String style,
            String text,
            @Nullable String whole,
            @Nullable String link) {
        public boolean box() {
            return !width.isEmpty();
        }
    }
}
