package jobeff.history;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jobeff.model.Amount;
import jobeff.model.Dialect;
import jobeff.model.Entry;
import jobeff.model.Failure;
import jobeff.model.Field;
import jobeff.model.ShellWords;
import jobeff.source.CoveredWindow;
import org.jspecify.annotations.Nullable;

/**
 * What a history holds and lacks, from a reading of every file.
 *
 * @param faults each with the command that mends it
 */
public record HistoryCheck(List<String> facts, List<String> faults) {
    public static HistoryCheck of(Path directory, List<Dialect> dialects) {
        Manifest manifest = Manifest.read(directory);
        DayFiles files = new DayFiles(directory, dialects);
        SortedSet<String> days = files.days();
        int present = days.size();
        days.addAll(manifest.files().keySet());
        AtomicLong runs = new AtomicLong();
        List<CoveredWindow> all = manifest.covered();
        Map<String, LongSummaryStatistics> uncovered = new ConcurrentHashMap<>();
        List<String> faults = new ArrayList<>(days.parallelStream()
                .flatMap(day -> Stream.ofNullable(fault(files, day, run -> {
                    runs.incrementAndGet();
                    long end = run.times().endOrReach();
                    if (Amount.known(end) && all.stream().noneMatch(part -> part.holds(end))) {
                        uncovered
                                .computeIfAbsent(day, absent -> new LongSummaryStatistics())
                                .accept(end);
                    }
                })))
                .toList());
        List<CoveredWindow> holes = all.stream()
                .map(CoveredWindow::scope)
                .distinct()
                .flatMap(scope -> {
                    List<CoveredWindow> own = all.stream()
                            .filter(part -> part.scope().equals(scope))
                            .toList();
                    return CoveredWindow.without(
                            List.of(new CoveredWindow(
                                    own.get(0).since(), own.get(own.size() - 1).until(), scope)),
                            all)
                            .stream();
                })
                .toList();
        List<CoveredWindow> missing = CoveredWindow.joined(
                Stream.concat(holes.stream(), manifest.owed().stream()).toList());
        missing.forEach(part -> faults.add("Missing: " + inWords(part) + ". " + mend(files, part)));
        around(uncovered.values(), Stream.concat(all.stream(), missing.stream()).toList())
                .forEach(part -> faults.add("Not covered: runs are stored from " + inWords(part)
                        + ", but no import showed that time to be complete. " + mend(files, part)));
        manifest.clusterEnds().stream()
                .filter(ClusterEnd::late)
                .forEach(end -> faults.add("Not covered: there is " + end.inWords() + "."));
        List<String> facts =
                new ArrayList<>(List.of("Runs: " + runs + ", in " + present + (present == 1 ? " file." : " files.")));
        all.forEach(part -> facts.add("Covered: " + inWords(part) + "."));
        return new HistoryCheck(facts, faults);
    }

    /** From the first to the last of some ends, less the windows that the report already names. */
    private static List<CoveredWindow> around(Collection<LongSummaryStatistics> ends, List<CoveredWindow> named) {
        LongSummaryStatistics all = new LongSummaryStatistics();
        ends.forEach(all::combine);
        return ends.isEmpty()
                ? List.of()
                : CoveredWindow.without(
                        List.of(new CoveredWindow(all.getMin(), all.getMax() + 1, Map.of())),
                        named.stream().map(CoveredWindow::unscoped).toList());
    }

    private static @Nullable String fault(DayFiles files, String day, Consumer<Entry> runs) {
        String mend = day.equals(DayFiles.UNDATED)
                ? "Import its files again."
                : mend(files, new CoveredWindow(DayFiles.startOf(day), DayFiles.startOf(day) + DayFiles.DAY, Map.of()));
        if (!Files.exists(files.path(day))) {
            return "Missing: " + files.path(day) + ". " + mend;
        }
        try {
            files.open(day, true).read(Field.all(), row -> true, entries -> runs.accept(entries.get(0)));
            return null;
        } catch (Failure damaged) {
            return "Damaged: " + damaged.text() + ". Move it out of " + files.directory() + ". " + mend;
        }
    }

    private static String inWords(CoveredWindow part) {
        return part.window().since() + " to " + part.window().until()
                + new TreeMap<>(part.scope())
                        .entrySet().stream()
                                .map(limit -> ", " + limit.getKey() + " " + String.join(",", limit.getValue()))
                                .collect(Collectors.joining());
    }

    private static String mend(DayFiles files, CoveredWindow part) {
        return "To mend it, from the scheduler or with --custom-logs: jobeff sync --history "
                + ShellWords.quoted(files.directory().toString()) + " --since "
                + part.window().since() + " --until " + part.window().until();
    }
}
