package jobeff.report;

import static java.util.Objects.requireNonNullElse;

import org.jspecify.annotations.Nullable;

/**
 * How the user wants the output.
 *
 * @param width in screen cells; 0 for no limit
 * @param terminal whether the output goes to one
 * @param prefix the first level of Graphite's names
 */
public record Style(
        boolean header,
        boolean colour,
        int width,
        boolean terminal,
        @Nullable String section,
        String prefix) {
    public static final Style FILE = new Style(true, false, 0, false, null, "");

    public String flatSection() {
        return requireNonNullElse(section, Table.ROWS);
    }
}
