package jobeff.history;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import jobeff.model.Failure;
import jobeff.model.Window;
import jobeff.source.CoveredWindow;

/**
 * What a history says of itself, in {@code history.json}. It is written after the files, so it never claims more than they hold.
 *
 * @param asked the part of {@code covered} that came from a live scheduler, whose clusters are {@code liveClusters}
 * @param files by their day
 * @param owed windows that are known to lack runs: their import was interrupted, or their file was lost
 * @param running the jobs that the scheduler last showed as started and not ended
 */
record Manifest(
        int format,
        List<CoveredWindow> covered,
        List<CoveredWindow> asked,
        Set<String> liveClusters,
        Map<String, FileIndex> files,
        List<CoveredWindow> owed,
        Set<Long> running) {
    static final int FORMAT = 1;
    static final String NAME = "history.json";
    static final Manifest EMPTY = new Manifest(FORMAT, List.of(), List.of(), Set.of(), Map.of(), List.of(), Set.of());

    private static final ObjectMapper JSON = new ObjectMapper()
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .enable(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES)
            .enable(com.fasterxml.jackson.databind.SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS);

    /** The job numbers that a file of this size holds. */
    record FileIndex(long bytes, long firstJob, long lastJob) {}

    static Manifest read(Path directory) {
        Path file = directory.resolve(NAME);
        try {
            JsonNode tree = JSON.readTree(Files.readAllBytes(file));
            requireKnown(file, tree.path("format").asLong());
            if (tree instanceof ObjectNode members) {
                // Release 1.1.0 wrote neither.
                Stream.of("owed", "running").forEach(members::withArrayProperty);
            }
            return requireNonNullElse(JSON.treeToValue(tree, Manifest.class), EMPTY);
        } catch (NoSuchFileException absent) {
            throw Failure.of(directory + " is no history, since it has no " + NAME + "; 'jobeff sync --history "
                    + directory + "' makes one");
        } catch (JsonProcessingException damaged) {
            throw Failure.of(
                    file + " is damaged; remove it, and 'jobeff sync' with --since writes it again, keeping the runs");
        } catch (IOException cause) {
            throw Failure.of("cannot read " + file, cause);
        }
    }

    static void requireKnown(Path file, long format) {
        if (format > FORMAT) {
            throw Failure.of(file + " is in format " + format + " of a newer jobeff; upgrade to use it");
        }
    }

    void write(Path directory, AtomicFiles output) {
        output.replace(directory.resolve(NAME), out -> out.write(JSON.writeValueAsBytes(this)));
    }

    private Manifest covering(
            List<CoveredWindow> nowCovered, List<CoveredWindow> nowAsked, List<CoveredWindow> nowOwed) {
        return new Manifest(
                FORMAT,
                CoveredWindow.joined(nowCovered),
                CoveredWindow.joined(nowAsked),
                liveClusters,
                files,
                CoveredWindow.joined(nowOwed),
                running);
    }

    private static List<CoveredWindow> both(List<CoveredWindow> some, List<CoveredWindow> more) {
        return Stream.concat(some.stream(), more.stream()).toList();
    }

    Manifest owing(List<CoveredWindow> windows) {
        return covering(covered, asked, both(owed, windows));
    }

    /** After an import of {@code imported}, of which {@code whole} was shown to be complete. */
    Manifest after(List<CoveredWindow> imported, List<CoveredWindow> whole, boolean live) {
        return covering(
                both(covered, whole),
                both(asked, live ? whole : List.of()),
                CoveredWindow.without(owed, both(imported, whole)));
    }

    /** A file that is gone takes its day's coverage with it, and leaves that owed. */
    Manifest withoutDay(String day) {
        Map<String, FileIndex> rest = new TreeMap<>(files);
        rest.remove(day);
        List<CoveredWindow> lost = day.equals(DayFiles.UNDATED)
                ? List.of()
                : List.of(new CoveredWindow(DayFiles.startOf(day), DayFiles.startOf(day) + DayFiles.DAY, Map.of()));
        List<CoveredWindow> had = lost.stream()
                .flatMap(one -> covered.stream().map(part -> part.within(one.window(), Map.of())))
                .toList();
        return withFiles(rest, Set.of())
                .covering(CoveredWindow.without(covered, lost), CoveredWindow.without(asked, lost), both(owed, had));
    }

    /** With no claim from this moment on. */
    Manifest until(long coveredUntil, long askedUntil) {
        Function<Long, Window> before =
                end -> new Window(null, Instant.ofEpochSecond(Math.min(end, Instant.MAX.getEpochSecond())));
        return covering(
                covered.stream()
                        .map(part -> part.within(before.apply(coveredUntil), Map.of()))
                        .toList(),
                asked.stream()
                        .map(part -> part.within(before.apply(askedUntil), Map.of()))
                        .toList(),
                owed);
    }

    long askedUntil() {
        return asked.stream().mapToLong(CoveredWindow::until).max().orElse(0);
    }

    Manifest withFiles(Map<String, FileIndex> indexes, Set<String> moreClusters) {
        Set<String> clusters = new TreeSet<>(liveClusters);
        clusters.addAll(moreClusters);
        return new Manifest(FORMAT, covered, asked, clusters, indexes, owed, running);
    }

    Manifest withRunning(Set<Long> jobs) {
        return new Manifest(FORMAT, covered, asked, liveClusters, files, owed, new TreeSet<>(jobs));
    }
}
