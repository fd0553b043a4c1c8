package jobeff.source;

import static jobeff.model.Amount.known;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jobeff.model.Amount;
import org.jspecify.annotations.Nullable;

/** The lines of a script that start with a scheduler's mark, and the options on them. */
public final class Directives {
    private final ScriptText edits;
    private final List<ScriptText.Place> lines = new ArrayList<>();
    private final String mark;
    private int end;

    /** With {@code anywhere}, lines after the first command count too. */
    public Directives(String text, String mark, boolean anywhere) {
        this.mark = mark;
        edits = new ScriptText(text);
        Matcher line = Pattern.compile("([^\\r\\n]*)(?:\\r?\\n|\\r|$)").matcher(text);
        while (line.find()
                && (anywhere || line.group(1).isBlank() || line.group(1).strip().startsWith("#"))) {
            if (line.group(1).startsWith(mark)) {
                lines.add(new ScriptText.Place(
                        line.start(), line.end(1), line.group(1).replaceFirst("\\s#.*", "")));
                end = line.end();
            }
        }
    }

    public static boolean in(String text, String mark) {
        return text.startsWith(mark + " ") || text.contains("\n" + mark + " ") || text.contains("\n" + mark + "\t");
    }

    /** The first group of the pattern's last match, which is the one that counts. */
    public ScriptText.@Nullable Place last(String pattern) {
        ScriptText.Place found = null;
        for (ScriptText.Place line : lines) {
            for (Matcher value = Pattern.compile(pattern).matcher(line.value()); value.find(); ) {
                found = new ScriptText.Place(
                        line.start() + value.start(1), line.start() + value.end(1), value.group(1));
            }
        }
        return found;
    }

    /** A resource's value after {@code -l}. */
    public ScriptText.@Nullable Place resource(String name) {
        return last("(?:-l\\s*[\"']?|,\\s?)(?:" + name + ")=[\"']?([^\\s,\"']+)");
    }

    public @Nullable String jobName() {
        ScriptText.Place name = last("\\s-N\\s+[\"']?([^\\s\"']+)");
        return name == null ? null : name.value();
    }

    /** Sets a resource, unless the script has been moved as far since its last run. */
    public void set(String name, long before, long advised, String value, ToLongFunction<String> reading) {
        ScriptText.Place place = resource(name);
        if (place == null) {
            add("-l " + name + "=" + value);
        } else {
            move(place, before, advised, value, reading);
        }
    }

    public void move(ScriptText.Place place, long before, long advised, String value, ToLongFunction<String> reading) {
        long now = reading.applyAsLong(place.value());
        if (!known(now) || now >= Amount.IMPOSSIBLE) {
            throw edits.unreadable(place, mark);
        } else if (ScriptText.behind(now, before, advised)) {
            edits.replace(place, value);
        }
    }

    public void add(String option) {
        edits.insert(end, mark + " " + option);
    }

    public ScriptText edits() {
        return edits;
    }
}
