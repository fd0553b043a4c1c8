package jobeff.notify;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import jobeff.analysis.rules.Rule;
import jobeff.model.Failure;
import jobeff.report.Human;
import org.jspecify.annotations.Nullable;

/** The words of a mail: the site's own files, or else these. */
public final class MailTexts {
    private static final Set<String> GENERAL = Set.of("user", "site", "period", "contact");
    private static final Set<String> OF_RULE = Set.of("amount", "percent", "runs");
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{([^{}\\s]*)}");

    private final Map<String, String> texts = new HashMap<>(
            Map.of(
                    "subject", "A few ways to get more from your jobs on {site}",
                    "greeting",
                            "Hello {user},\n\nWe looked at your jobs on {site} from {period}, and a small change could free resources for you and for others. Jobs that ask for less also tend to start sooner.",
                    "closing",
                            "If there is a reason for this that we cannot see, or you would like a hand, write to {contact}. We are glad to help."));

    /** Fails on a file or placeholder that means nothing. */
    public MailTexts(@Nullable Path directory) {
        Set<String> general = Set.copyOf(texts.keySet());
        Stream.of(Rule.values()).forEach(rule -> texts.put(rule.key(), rule.wording()));
        try (Stream<Path> files = directory == null ? Stream.empty() : Files.list(directory)) {
            for (Path file :
                    files.filter(path -> path.toString().endsWith(".txt")).toList()) {
                String name = String.valueOf(file.getFileName()).replaceFirst("\\.txt$", "");
                if (!texts.containsKey(name)) {
                    throw Failure.of(file + " is no part of a mail; the parts are "
                            + String.join(", ", new TreeSet<>(texts.keySet())));
                }
                String text = Files.readString(file).replace("\uFEFF", "").strip();
                if (text.isEmpty()) {
                    throw Failure.of(file + " is empty; remove it to use the built-in words");
                }
                Set<String> allowed = new TreeSet<>(GENERAL);
                allowed.addAll(general.contains(name) ? Set.of() : OF_RULE);
                PLACEHOLDER
                        .matcher(text)
                        .results()
                        .filter(found -> !allowed.contains(found.group(1)))
                        .forEach(found -> {
                            throw Failure.of(file + ": " + found.group() + " is no placeholder; it may have "
                                    + String.join(", ", allowed));
                        });
                texts.put(name, text);
            }
        } catch (IOException cause) {
            throw Failure.of("cannot read the mail's texts, as UTF-8, in " + directory, cause);
        }
    }

    /** A part's paragraphs. */
    List<String> filled(String part, Map<String, String> values) {
        return Stream.of(requireNonNull(texts.get(part)).split("\\R\\s*\\R"))
                .map(paragraph -> PLACEHOLDER
                        .matcher(paragraph)
                        .replaceAll(found ->
                                Matcher.quoteReplacement(Human.printable(requireNonNull(values.get(found.group(1)))))))
                .toList();
    }
}
