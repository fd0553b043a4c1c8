package jobeff.source.script;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One word of a directive as the submit command sees it, without quotes, and where each of its characters stands in the script. */
public final class DirectiveWord {
    private final String text;
    private final int[] places;

    DirectiveWord(String text, int[] places) {
        this.text = text;
        this.places = places;
    }

    public String text() {
        return text;
    }

    public DirectiveWord part(int from, int to) {
        return new DirectiveWord(text.substring(from, to), Arrays.copyOfRange(places, from, to));
    }

    /** The parts between any of these characters. Empty ones are left out. */
    public List<DirectiveWord> split(String separators) {
        List<DirectiveWord> parts = new ArrayList<>();
        for (int from = 0, to = 0; to <= text.length(); to++) {
            if (to == text.length() || separators.indexOf(text.charAt(to)) >= 0) {
                if (to > from) {
                    parts.add(part(from, to));
                }
                from = to + 1;
            }
        }
        return parts;
    }

    /** What follows {@code name=}; null if the word is no such pair. */
    public @Nullable DirectiveWord valueOf(String name) {
        return text.length() > name.length() + 1 && text.startsWith(name + "=")
                ? part(name.length() + 1, text.length())
                : null;
    }

    public ScriptText.Place place() {
        return new ScriptText.Place(places[0], places[places.length - 1] + 1, text);
    }

    /** Whether a quote or a line break stands inside it, which a replacement would remove. */
    boolean interrupted() {
        return places[places.length - 1] - places[0] != places.length - 1;
    }
}
