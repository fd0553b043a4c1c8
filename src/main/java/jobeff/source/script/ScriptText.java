package jobeff.source.script;

import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Amount.known;

import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jobeff.model.Failure;
import jobeff.source.Diagnostics;

/** Edits to a script's text, which leave every other character as it is. The text has a character for each byte. */
public final class ScriptText {
    private static final Pattern SIZE = Pattern.compile("(?i)(\\d{1,12}(?:\\.\\d+)?) ?(?:([KMGT])B?)?");

    private final String text;
    private boolean lineAdded;
    private final Map<Integer, Replacement> edits = new TreeMap<>();

    /** A value in the text, without its quotes. */
    public record Place(int start, int end, String value) {}

    private record Replacement(int end, String text) {}

    public ScriptText(String text) {
        this.text = text;
    }

    /** Unknown where the text is no size. */
    public static long bytes(String size, long bareUnit) {
        Matcher parts = SIZE.matcher(size);
        return !parts.matches()
                ? UNKNOWN
                : (long) (Double.parseDouble(parts.group(1))
                        * (parts.group(2) == null
                                ? bareUnit
                                : 1L << (10 + 10 * "KMGT".indexOf(parts.group(2).toUpperCase(Locale.ROOT)))));
    }

    /** Whether a script's value still has to move to the advised one: it may have been changed since its last run. */
    public static boolean behind(long value, long before, long advised) {
        if (advised == before) {
            return value != advised;
        }
        return (advised < before || !known(before)) ? value > advised : value < advised;
    }

    public Failure unreadable(Place place, String directive) {
        return Failure.of("line " + lineOf(place.start) + ": " + directive + " " + Diagnostics.quote(place.value)
                + " is not a plain value");
    }

    public void replace(Place place, String value) {
        edits.put(place.start, new Replacement(place.end, value));
    }

    /** Adds a line at the start of another, or at the end of the text. It ends as the line above it does. */
    public void insert(int at, String line) {
        int neighbour = text.indexOf('\n', Math.max(0, at - 1));
        String end = neighbour > 0 && text.charAt(neighbour - 1) == '\r' ? "\r\n" : "\n";
        // The last line of a text may lack its end.
        String opening = at > 0 && text.charAt(at - 1) != '\n' && !lineAdded ? end : "";
        lineAdded = true;
        append(at, opening + line + end);
    }

    public String edited() {
        StringBuilder edited = new StringBuilder();
        int copied = 0;
        for (Map.Entry<Integer, Replacement> edit : edits.entrySet()) {
            edited.append(text, copied, edit.getKey()).append(edit.getValue().text);
            copied = edit.getValue().end;
        }
        return edited.append(text, copied, text.length()).toString();
    }

    long lineOf(int at) {
        return 1
                + text.substring(0, at).chars().filter(letter -> letter == '\n').count();
    }

    /** Adds to a line. */
    void append(int at, String more) {
        edits.merge(at, new Replacement(at, more), (earlier, later) -> new Replacement(at, earlier.text + later.text));
    }
}
