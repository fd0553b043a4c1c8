package jobeff.source.gridengine;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jobeff.model.EntrySink;
import jobeff.model.JobId;
import jobeff.model.SchedulerSettings;

/** Joins the lines of parallel jobs. A job's task lines stand just before or after its own, and add up to one run with it. */
final class ParallelJobs {
    private static final int HELD_BACK = 5000;

    private final GridJobs jobs;
    private final Map<JobId, List<PlacedLine>> tasks = new LinkedHashMap<>();
    private final Map<JobId, List<PlacedLine>> own = new LinkedHashMap<>();

    /** A line, where it stands, and the end of the record before it. */
    record PlacedLine(GridLine line, String file, long number, long previousEnd) {}

    ParallelJobs(SchedulerSettings site) {
        jobs = new GridJobs(site);
    }

    void take(PlacedLine placed, EntrySink.Batch batch) {
        GridLine line = placed.line;
        if (!line.parallelTask().isEmpty()) {
            tasks.computeIfAbsent(line.id(), id -> new ArrayList<>()).add(placed);
        } else if (line.environment().isEmpty()) {
            batch.add(jobs.job(line, List.of(), placed.previousEnd));
        } else {
            own.computeIfAbsent(line.id(), id -> new ArrayList<>(1)).add(placed);
            if (own.size() > HELD_BACK) {
                release(own.keySet().iterator().next(), batch);
            }
        }
    }

    /** At the end of a file. Task lines with no job stay, since it may be in the next. */
    void releaseAll(EntrySink.Batch batch) {
        List.copyOf(own.keySet()).forEach(id -> release(id, batch));
    }

    /** Drops the lines of one file that are still waiting. */
    void withdraw(String file) {
        for (Map<JobId, List<PlacedLine>> waiting : List.of(tasks, own)) {
            waiting.values().forEach(lines -> lines.removeIf(line -> line.file.equals(file)));
            waiting.values().removeIf(List::isEmpty);
        }
    }

    /** Takes out the task lines that have no job. */
    List<PlacedLine> orphans() {
        List<PlacedLine> orphans = tasks.values().stream().flatMap(List::stream).toList();
        tasks.clear();
        return orphans;
    }

    /** Son of Grid Engine's qacct does not mark task lines, so a line that lies within another's time is taken for one. */
    private void release(JobId id, EntrySink.Batch batch) {
        List<PlacedLine> lines = requireNonNull(own.remove(id));
        lines.addAll(requireNonNullElse(tasks.remove(id), List.of()));
        if (lines.size() > 1) {
            lines.sort(Comparator.comparing(
                    PlacedLine::line,
                    Comparator.comparingDouble(GridLine::start)
                            .thenComparing(GridLine::parallelTask)
                            .thenComparingDouble(GridLine::submit)
                            .thenComparingDouble(line -> -line.end())));
        }
        for (int from = 0, to = 1; from < lines.size(); from = to++) {
            PlacedLine first = lines.get(from);
            if (!first.line.parallelTask().isEmpty()) {
                tasks.computeIfAbsent(id, absent -> new ArrayList<>()).add(first);
                continue;
            }
            while (to < lines.size()
                    && lines.get(to).line.start() <= first.line.end()
                    && lines.get(to).line.end() <= first.line.end() + 2) {
                to++;
            }
            batch.add(jobs.job(first.line, distinctTasks(lines.subList(from, to)), first.previousEnd));
        }
    }

    private static List<GridLine> distinctTasks(List<PlacedLine> run) {
        Set<List<Object>> seen = new HashSet<>();
        return run.size() == 1
                ? List.of()
                : run.stream()
                        .map(PlacedLine::line)
                        .filter(line -> seen.add(line.fingerprint()))
                        .skip(1)
                        .toList();
    }
}
