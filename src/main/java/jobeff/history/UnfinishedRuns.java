package jobeff.history;

import com.fasterxml.jackson.core.JsonProcessingException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import jobeff.model.Failure;
import jobeff.model.Run;
import jobeff.source.CoveredWindow;

/** The runs that were seen running, and whose ends have not come, as one answer changes them. Threads may report runs at once. */
final class UnfinishedRuns {
    /** A file of their own, since they can be many, and only {@code usage} reads them. */
    static final String NAME = "unfinished.json";

    private final Map<List<Object>, UnfinishedRun> runs = new ConcurrentHashMap<>();
    private final Set<List<Object>> seenRunning = ConcurrentHashMap.newKeySet();
    private final Set<UnfinishedRun> stored;
    private final Set<Long> storedNumbers;
    private final long notBefore;

    UnfinishedRuns(HistoryWriter writer, boolean live) {
        stored = Set.copyOf(read(writer.directory()));
        stored.forEach(run -> runs.put(run.job(), run));
        storedNumbers = stored.stream().map(UnfinishedRun::number).collect(Collectors.toSet());
        // What was running in an older file may be in the history already, with its end.
        notBefore = live
                ? 0
                : writer.manifest().covered().stream()
                        .mapToLong(CoveredWindow::until)
                        .max()
                        .orElse(0);
    }

    static List<UnfinishedRun> read(Path directory) {
        Path file = directory.resolve(NAME);
        try {
            return List.of(Manifest.JSON.readValue(Files.readAllBytes(file), UnfinishedRun[].class));
        } catch (NoSuchFileException none) {
            return List.of();
        } catch (JsonProcessingException damaged) {
            throw Failure.of(file + " is damaged; remove it, and the next 'jobeff sync' writes it again");
        } catch (IOException cause) {
            throw Failure.of("cannot read " + file, cause);
        }
    }

    void running(Run run) {
        if (run.job().times().start() + run.job().elapsed() >= notBefore) {
            UnfinishedRun seen = UnfinishedRun.of(run);
            seenRunning.add(seen.job());
            runs.put(seen.job(), seen);
        }
    }

    /** A requeued or recurring job keeps its id, so the end of an earlier run says nothing. */
    void ended(Run run) {
        if (storedNumbers.contains(run.id().number())) {
            runs.computeIfPresent(
                    UnfinishedRun.of(run).job(),
                    (job, kept) -> run.placedAt() >= kept.start() && !seenRunning.contains(job) ? null : kept);
        }
    }

    void save(HistoryWriter writer) {
        if (!stored.equals(Set.copyOf(runs.values()))) {
            List<UnfinishedRun> all = runs.values().stream()
                    .sorted(Comparator.comparingLong(UnfinishedRun::number).thenComparingLong(UnfinishedRun::index))
                    .toList();
            writer.replace(NAME, out -> out.write(Manifest.JSON.writeValueAsBytes(all)));
        }
    }
}
