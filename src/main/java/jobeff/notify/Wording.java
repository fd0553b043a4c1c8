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
import jobeff.model.Failure;
import jobeff.model.Habit;
import jobeff.report.Human;
import org.jspecify.annotations.Nullable;

/** The words of a mail: the site's own files, or else these. */
public final class Wording {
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
    public Wording(@Nullable Path directory) {
        Set<String> general = Set.copyOf(texts.keySet());
        Stream.of(Habit.values()).forEach(habit -> texts.put(habit.key(), paragraph(habit)));
        try (Stream<Path> files = directory == null ? Stream.empty() : Files.list(directory)) {
            for (Path file :
                    files.filter(path -> path.toString().endsWith(".txt")).toList()) {
                String name = String.valueOf(file.getFileName()).replaceFirst("\\.txt$", "");
                if (!texts.containsKey(name)) {
                    throw Failure.of(file + " is no part of a mail; the parts are "
                            + String.join(", ", new TreeSet<>(texts.keySet())));
                }
                String text = Files.readString(file).replace("\uFEFF", "").strip();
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

    private static String paragraph(Habit habit) {
        return switch (habit) {
            case LOW_CPU_EFFICIENCY ->
                "In {runs}, {percent} of the CPU time that was reserved went unused: {amount}. Fewer cores may do the same work in about the same time.";
            case SERIAL ->
                "In {runs}, the program kept one core busy and held several, so {amount} went unused. Ask for one core, or tell the program to use more threads.";
            case IDLE_NODES ->
                "In {runs} on several nodes, work was recorded on one only; the others held {amount}. Ask for one node, or start the tasks with the scheduler's launcher.";
            case UNUSED_MEMORY -> "In {runs}, {percent} of the memory that was reserved went unused: {amount}.";
            case IDLE_GPUS ->
                "In {runs}, no GPU use was recorded, for {amount}. Check that the program finds the GPUs, or ask for none.";
            case LOW_GPU_EFFICIENCY ->
                "In {runs}, the GPUs were idle {percent} of the time: {amount}. They often wait for data; larger batches or fewer GPUs may help.";
            case MEMORY_PER_GPU ->
                "In {runs}, much memory was held for each GPU, and {percent} of it went unused: {amount}. That can leave a node's other GPUs with none.";
            case CORES_PER_GPU ->
                "In {runs}, many cores were held for each GPU, and {percent} of their time went unused: {amount}. That can leave a node's other GPUs with none.";
            case TIME_LIMIT ->
                "In {runs}, {percent} of the time limit was not needed. That costs nothing, but a job with a closer limit fits into more gaps and starts sooner.";
            case REPEATED_FAILURES ->
                "The same work failed in {runs}, which took {amount}. It may help to find the cause on one small run before submitting more.";
            case TINY_JOBS ->
                "{amount} were over almost at once, so starting them cost about as much as their work. Putting many into each job would finish them sooner.";
        };
    }
}
