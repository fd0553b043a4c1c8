package jobeff.view;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import jobeff.analysis.Dimension;
import jobeff.analysis.Selection;
import jobeff.model.Field;
import jobeff.model.Run;
import jobeff.model.ShellWords;
import jobeff.model.Window;

/**
 * The command line that selects some runs again, for a page or a screen to show.
 *
 * @param selection the options that choose the runs, by name; a flag has no values
 * @param source those that say where the data is
 */
public record PlainCommand(Map<String, List<String>> selection, Map<String, List<String>> source) {
    /** Asks the site's usual source for the caller's runs. */
    public static final PlainCommand BARE = new PlainCommand(Map.of(), Map.of());

    /** With the users and the window that were implied spelt out, so that it means the same to another person on another day. */
    public PlainCommand pinned(Selection selected) {
        Map<String, List<String>> options = new LinkedHashMap<>(selection);
        Set<String> users = selected.texts().get(Field.USER);
        if (users != null) {
            options.remove("--all-users");
            options.put("--user", users.stream().sorted().toList());
        }
        Window window = selected.window();
        if (window.since() != null) {
            options.put("--since", List.of(window.since().toString()));
        }
        if (window.until() != null) {
            options.put("--until", List.of(window.until().toString()));
        }
        return new PlainCommand(options, source);
    }

    /**
     * For a reader who is not to learn where the data and the settings are kept, nor the names and paths that the runs were
     * selected by. The command then asks the site's usual source.
     */
    public PlainCommand forHandout() {
        Map<String, List<String>> shared = new LinkedHashMap<>(selection);
        shared.keySet().retainAll(Set.of("--since", "--until", "--clusters", "--state"));
        shared.put("--all-users", List.of());
        Map<String, List<String>> harmless = new LinkedHashMap<>(source);
        harmless.keySet().retainAll(Set.of("--demo", "--scheduler", "--timezone", "--success-states"));
        return new PlainCommand(shared, harmless);
    }

    /** For a command that chooses its runs itself, on the same clusters. */
    public PlainCommand onlySource() {
        Map<String, List<String>> options = new LinkedHashMap<>(selection);
        options.keySet().retainAll(Set.of("--clusters"));
        return new PlainCommand(options, source);
    }

    public PlainCommand without(String... options) {
        Map<String, List<String>> rest = new LinkedHashMap<>(selection);
        List.of(options).forEach(rest::remove);
        return new PlainCommand(rest, source);
    }

    /** For those of the runs that have this user, account, partition, state or workload. */
    public PlainCommand narrowed(Dimension by, String value) {
        Map<String, List<String>> options = new LinkedHashMap<>(Map.of("--" + by.key(), List.of(value)));
        selection.forEach(options::putIfAbsent);
        if (by == Dimension.USER) {
            options.remove("--all-users");
        }
        return new PlainCommand(options, source);
    }

    /** {@code words} are the command's name, and any options of its own. */
    public String line(String... words) {
        return line(List.of(words), selection);
    }

    /** The card of one run. */
    public String card(Run run) {
        Map<String, List<String>> options = new LinkedHashMap<>();
        if (selection.containsKey("--clusters") && run.text(Field.CLUSTER) != null) {
            options.put("--clusters", List.of(requireNonNull(run.text(Field.CLUSTER))));
        }
        return line(List.of("job", run.id().label()), options);
    }

    private String line(List<String> words, Map<String, List<String>> options) {
        List<String> line = new ArrayList<>(List.of("jobeff"));
        words.forEach(word -> line.add(ShellWords.quoted(word)));
        Stream.of(options, source)
                .forEach(group -> group.forEach((name, values) -> {
                    if (values.isEmpty()) {
                        line.add(name);
                    }
                    // What came through a pipe is gone, and reading nothing would pass for an empty answer.
                    values.forEach(value -> line.add(name + "="
                            + (name.equals("--custom-logs") && value.equals("-")
                                    ? "INPUT"
                                    : ShellWords.quoted(value))));
                }));
        return String.join(" ", line);
    }
}
