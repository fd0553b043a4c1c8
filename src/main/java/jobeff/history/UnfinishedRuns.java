package jobeff.history;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import jobeff.model.Run;
import jobeff.source.CoveredWindow;

/** How one answer changes the unfinished runs that a history keeps. Threads may report runs at once. */
final class UnfinishedRuns {
    private final Map<List<Object>, UnfinishedRun> runs = new ConcurrentHashMap<>();
    private final Set<List<Object>> seenRunning = ConcurrentHashMap.newKeySet();
    private final Set<UnfinishedRun> stored;
    private final Set<Long> storedNumbers;
    private final long notBefore;

    UnfinishedRuns(Manifest manifest, boolean live) {
        manifest.unfinished().forEach(run -> runs.put(run.job(), run));
        stored = Set.copyOf(manifest.unfinished());
        storedNumbers = stored.stream().map(UnfinishedRun::number).collect(Collectors.toSet());
        // What was running in an older file may be in the history already, with its end.
        notBefore = live
                ? 0
                : manifest.covered().stream()
                        .mapToLong(CoveredWindow::until)
                        .max()
                        .orElse(0);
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
            writer.change(manifest -> manifest.withUnfinished(runs.values().stream()
                    .sorted(Comparator.comparingLong(UnfinishedRun::number).thenComparingLong(UnfinishedRun::index))
                    .toList()));
        }
    }
}
