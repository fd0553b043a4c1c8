package jobeff.report;

import org.jline.utils.WCWidth;

/** Text measured and laid out in screen cells, where a CJK character or an emoji takes two. */
public final class Screen {
    private Screen() {}

    public static int width(String text) {
        int width = 0;
        for (int at = 0; at < text.length(); ) {
            int letter = text.codePointAt(at);
            width += width(letter);
            at += Character.charCount(letter);
        }
        return width;
    }

    /** How many rows a terminal of so many cells takes for a line. With 0 cells there is no limit. */
    public static int rows(String line, int cells) {
        return cells == 0 ? 1 : Math.max(1, (width(line) + cells - 1) / cells);
    }

    private static int width(int letter) {
        return letter < 0x300 ? 1 : Math.max(0, WCWidth.wcwidth(letter));
    }

    /** The text, or as much of its start as fits before an ellipsis. */
    public static String cut(String text, int cells) {
        return width(text) <= cells ? text : text.substring(0, fitting(text, cells - 1)) + "…";
    }

    private static int fitting(String text, int cells) {
        int at = 0;
        for (int used = 0;
                at < text.length() && used + width(text.codePointAt(at)) <= cells;
                at = text.offsetByCodePoints(at, 1)) {
            used += width(text.codePointAt(at));
        }
        return at;
    }

    public static String padded(String text, int cells) {
        return text + " ".repeat(Math.max(0, cells - width(text)));
    }

    /** Breaks at spaces; later lines start with {@code indent}. A width of 0 breaks nothing. */
    public static String wrapped(String text, int cells, String indent) {
        StringBuilder lines = new StringBuilder();
        int from = 0;
        for (String start = ""; cells > indent.length() + 1; start = indent) {
            // Only about a line is looked at, so that a text of megabytes takes no longer for each line.
            String rest = start + text.substring(from, Math.min(text.length(), from + 8 * cells));
            int room = fitting(rest, cells);
            if (from + room - start.length() == text.length()) {
                return lines.append(rest).toString();
            }
            int space = rest.lastIndexOf(' ', room);
            int end = space > indent.length() ? space : room;
            lines.append(rest, 0, end).append('\n');
            from += end - start.length();
            while (from < text.length() && text.charAt(from) == ' ') {
                from++;
            }
        }
        return text;
    }

    public static String toned(String text, Tone tone, Style style) {
        String code = switch (tone) {
            case PLAIN -> "";
            case GOOD -> "32";
            case LOW -> "33";
            case POOR -> "31";
            case OVER -> "35";
            case UNKNOWN_VALUE -> "2";
        };
        return painted(text, code, style);
    }

    public static String painted(String text, String code, Style style) {
        return !style.colour() || code.isEmpty() || text.isEmpty() ? text : "\u001b[" + code + "m" + text + "\u001b[0m";
    }
}
