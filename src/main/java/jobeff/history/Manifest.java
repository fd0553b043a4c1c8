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
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import jobeff.model.Failure;
import jobeff.model.Field;
import jobeff.model.Window;
import jobeff.source.CoveredWindow;

/**
 * What a history says of itself, in {@code history.json}. It is written after the files, so it never claims more than they hold.
 *
 * @param asked the part of {@code covered} that came from a live scheduler, whose clusters are {@code liveClusters}
 * @param files by their day
 * @param owed windows that are known to lack runs: their import was interrupted, or their file was lost
 * @param running the jobs that the scheduler last showed as started and not ended
 * @param clusterEnds how far each cluster reaches, where syncs ask for several
 */
record Manifest(
        int format,
        List<CoveredWindow> covered,
        List<CoveredWindow> asked,
        Set<String> liveClusters,
        Map<String, FileIndex> files,
        List<CoveredWindow> owed,
        Set<Long> running,
        List<ClusterEnd> clusterEnds) {
    static final int FORMAT = 1;
    static final String NAME = "history.json";
    static final Manifest EMPTY =
            new Manifest(FORMAT, List.of(), List.of(), Set.of(), Map.of(), List.of(), Set.of(), List.of());

    static final ObjectMapper JSON = new ObjectMapper()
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
                // Release 1.1.0 wrote none of these, and 1.2.0 not the last.
                Stream.of("owed", "running", "clusterEnds").forEach(members::withArrayProperty);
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
                running,
                clusterEnds);
    }

    private static List<CoveredWindow> both(List<CoveredWindow> some, List<CoveredWindow> more) {
        return Stream.concat(some.stream(), more.stream()).toList();
    }

    Manifest owing(List<CoveredWindow> windows) {
        return covering(covered, asked, both(owed, windows));
    }

    /** Without what files were thought to cover before their runs moved. What a scheduler showed has no zone, and stays. */
    Manifest vacating(List<CoveredWindow> windows) {
        return covering(
                both(CoveredWindow.without(covered, windows), asked), asked, CoveredWindow.without(owed, windows));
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
    Manifest until(long end) {
        return covering(
                covered.stream().map(part -> before(end, part)).toList(),
                asked.stream().map(part -> before(end, part)).toList(),
                owed);
    }

    /** With the clusters of this scope to be asked again from this moment on. */
    Manifest askedOnlyUntil(long end, Map<String, Set<String>> scope) {
        return covering(
                covered,
                asked.stream()
                        .map(part -> sameClusters(part, scope) ? before(end, part) : part)
                        .toList(),
                owed);
    }

    private static CoveredWindow before(long end, CoveredWindow part) {
        return new CoveredWindow(part.since(), Math.min(end, part.until()), part.scope());
    }

    static boolean sameClusters(CoveredWindow part, Map<String, Set<String>> scope) {
        return Objects.equals(part.scope().get(Field.CLUSTER.key()), scope.get(Field.CLUSTER.key()));
    }

    long askedUntil(Predicate<CoveredWindow> wanted) {
        return asked.stream()
                .filter(wanted)
                .mapToLong(CoveredWindow::until)
                .max()
                .orElse(0);
    }

    Manifest withFiles(Map<String, FileIndex> indexes, Set<String> moreClusters) {
        Set<String> clusters = new TreeSet<>(liveClusters);
        clusters.addAll(moreClusters);
        return new Manifest(FORMAT, covered, asked, clusters, indexes, owed, running, clusterEnds);
    }

    Manifest withRunning(Set<Long> jobs) {
        return new Manifest(FORMAT, covered, asked, liveClusters, files, owed, new TreeSet<>(jobs), clusterEnds);
    }

    Manifest withClusterEnds(List<ClusterEnd> ends) {
        return new Manifest(FORMAT, covered, asked, liveClusters, files, owed, running, ends);
    }

    /** The clusters that have fallen behind, of those that a query is about. */
    List<ClusterEnd> late(Window window, Set<String> clusters) {
        return clusterEnds.stream().filter(end -> end.lacks(window, clusters)).toList();
    }

    /** Some windows, without the time for which one of these clusters, or of all if none is named, may lack runs. */
    List<CoveredWindow> withoutLate(List<CoveredWindow> windows, Set<String> clusters) {
        return CoveredWindow.without(
                windows,
                late(Window.OPEN, clusters).stream()
                        .map(end -> new CoveredWindow(end.lastEnd() + 1, end.lateUntil(), Map.of()))
                        .toList());
    }
}
