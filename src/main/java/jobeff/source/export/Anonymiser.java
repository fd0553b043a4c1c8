package jobeff.source.export;

import static java.util.Objects.requireNonNull;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jobeff.model.Entry;
import jobeff.model.EntryBuilder;
import jobeff.model.Field;
import jobeff.model.JobId;
import jobeff.model.Step;

/**
 * Replaces every name with a numbered stand-in. The numbers count first appearances, so no guess at a name can be
 * checked against them.
 */
public final class Anonymiser implements UnaryOperator<Entry> {
    /** What follows a dot, unless that is only a number. */
    private static final Pattern SERVER = Pattern.compile("\\.(?!\\d+$).*");

    private final Map<String, Map<String, Integer>> numbers = new HashMap<>();

    @Override
    public Entry apply(Entry entry) {
        EntryBuilder hidden = entry.edit().id(hidden(entry.id()));
        for (Field field : entry.slots().texts()) {
            String word = field.standIn();
            String text = entry.text(field);
            if (field == Field.NAME && entry instanceof Step step) {
                hidden.set(field, !step.numbered() ? step.step() : text == null ? null : standIn("step", text));
            } else if (field == Field.NODE_LIST && entry instanceof Step) {
                // Stand-ins would make lists that overlap look apart.
                hidden.set(field, "");
            } else if (field == Field.PARTITION && text != null) {
                // A job that has not started lists every partition that it could use.
                hidden.set(
                        field,
                        Stream.of(text.split(",", -1))
                                .map(name -> standIn(field, name))
                                .collect(Collectors.joining(",")));
            } else if (word != null && text != null) {
                hidden.set(field, standIn(word, text));
            }
        }
        return hidden.build();
    }

    /** A workflow's task may be known by its rule and sample, and a PBS job in a trace by its server. */
    private JobId hidden(JobId id) {
        String text = id.text();
        if (text == null || id.form() == JobId.Form.RANGE) {
            return id;
        } else if (id.number() < JobId.ENGINE_NUMBERS) {
            return new JobId(
                    id.dialect(),
                    id.form(),
                    id.number(),
                    id.index(),
                    SERVER.matcher(text).replaceFirst(""));
        }
        long number = JobId.ENGINE_NUMBERS + number("id", Long.toString(id.number()));
        return new JobId(id.dialect(), id.form(), number, id.index(), standIn("task", text));
    }

    private int number(String word, String text) {
        Map<String, Integer> given = numbers.computeIfAbsent(word, key -> new HashMap<>());
        return given.computeIfAbsent(text, key -> given.size() + 1);
    }

    /** The stand-in that this name has in all entries, for a field that is hidden. */
    public String standIn(Field field, String name) {
        return standIn(requireNonNull(field.standIn()), name);
    }

    /** The users, accounts and so on that some runs were selected by, as the entries name them. */
    public Map<Field, Set<String>> standIns(Map<Field, Set<String>> selected) {
        Map<Field, Set<String>> hidden = new EnumMap<>(Field.class);
        selected.forEach((field, names) -> hidden.put(
                field, names.stream().map(name -> standIn(field, name)).collect(Collectors.toSet())));
        return hidden;
    }

    /** In letters, because digits are folded away when names are grouped into workloads. */
    private String standIn(String word, String text) {
        int number = number(word, text);
        StringBuilder letters = new StringBuilder();
        for (int rest = number; rest > 0; rest = (rest - 1) / 26) {
            letters.insert(0, (char) ('a' + (rest - 1) % 26));
        }
        return word.isEmpty() ? Integer.toString(number) : word + "-" + letters;
    }
}
