package jobeff.history;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jobeff.model.Dialect;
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
        days.addAll(manifest.files().keySet());
        AtomicLong runs = new AtomicLong();
        List<String> faults = new ArrayList<>(days.parallelStream()
                .flatMap(day -> Stream.ofNullable(fault(files, day, runs)))
                .toList());
        List<CoveredWindow> all = manifest.covered();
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
        CoveredWindow.joined(
                        Stream.concat(holes.stream(), manifest.owed().stream()).toList())
                .forEach(part -> faults.add("Missing: " + inWords(part) + ". " + mend(files, part)));
        manifest.clusterEnds().stream()
                .filter(ClusterEnd::late)
                .forEach(end -> faults.add("Not covered: there is " + end.inWords() + "."));
        List<String> facts = new ArrayList<>(
                List.of("Runs: " + runs + ", in " + days.size() + (days.size() == 1 ? " file." : " files.")));
        all.forEach(part -> facts.add("Covered: " + inWords(part) + "."));
        return new HistoryCheck(facts, faults);
    }

    private static @Nullable String fault(DayFiles files, String day, AtomicLong runs) {
        String mend = day.equals(DayFiles.UNDATED)
                ? "Import its files again."
                : mend(files, new CoveredWindow(DayFiles.startOf(day), DayFiles.startOf(day) + DayFiles.DAY, Map.of()));
        if (!Files.exists(files.path(day))) {
            return "Missing: " + files.path(day) + ". " + mend;
        }
        try {
            files.read(day, Field.all(), entries -> runs.incrementAndGet());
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
