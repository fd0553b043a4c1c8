package jobeff.history;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jobeff.model.Failure;
import jobeff.source.CoveredWindow;

/**
 * What a history says of itself, in {@code history.json}. It is written after the files, so it never claims more than they hold.
 *
 * @param asked the part of {@code covered} that came from a live scheduler, whose clusters are {@code liveClusters}
 * @param files by their day
 */
record Manifest(
        int format,
        List<CoveredWindow> covered,
        List<CoveredWindow> asked,
        Set<String> liveClusters,
        Map<String, FileIndex> files) {
    static final int FORMAT = 1;
    static final String NAME = "history.json";
    static final Manifest EMPTY = new Manifest(FORMAT, List.of(), List.of(), Set.of(), Map.of());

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

    void write(Path directory) {
        AtomicFile.replace(directory.resolve(NAME), out -> out.write(JSON.writeValueAsBytes(this)));
    }
}
