package jobeff.analysis.story;

import static java.util.Objects.requireNonNull;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import jobeff.analysis.Distribution;
import jobeff.analysis.Measure;
import jobeff.analysis.Totals;
import jobeff.model.Field;
import jobeff.model.JobId;
import jobeff.model.JobState;
import jobeff.model.Note;
import jobeff.model.Run;
import jobeff.model.TaskRange;

/**
 * How the tasks of one array fared.
 *
 * @param spreads of the runs that started and ended
 * @param notes how many of those runs have each note
 * @param states how many tasks are in each state, by their latest attempt
 */
public record ArrayOutcome(
        Run first,
        Totals totals,
        Map<JobState, Long> states,
        List<Failed> failures,
        List<Distribution> spreads,
        List<Outlier> outliers,
        Map<Note, Long> notes) {
    private static final int OUTLIERS = 3;
    private static final List<Measure> MEASURES = List.of(
            Measure.CPU_EFFICIENCY,
            Measure.MEM_EFFICIENCY,
            Measure.TIME_EFFICIENCY,
            Measure.ELAPSED_SECONDS,
            Measure.WAIT_SECONDS);

    /** The tasks that ended in one way, as a range such as {@code 3,7,10-20}. */
    public record Failed(Run example, long count, String tasks) {
        public String how() {
            return ending(example);
        }
    }

    /** A run that stands far from the others. */
    public record Outlier(Run run, String why) {}

    /** The tasks that ended in one way, while they are gathered. */
    private record Alike(Run example, LongArrayList tasks, List<TaskRange> ranges) {
        Failed failed() {
            List<String> parts =
                    new ArrayList<>(List.of(TaskRange.format(tasks.longStream().sorted())));
            ranges.forEach(range -> range.spans()
                    .forEach(span -> parts.add(span.first()
                            + (span.last() > span.first() ? "-" + span.last() : "")
                            + (span.stride() > 1 ? ":" + span.stride() : ""))));
            parts.remove("");
            return new Failed(
                    example,
                    tasks.size() + ranges.stream().mapToLong(TaskRange::size).sum(),
                    String.join(",", parts));
        }
    }

    private static String ending(Run run) {
        Long code = run.exitCode();
        long signal = run.amount(Field.SIGNAL);
        return run.state()
                + (run.state() != JobState.FAILED
                        ? ""
                        : signal > 0 ? " (signal " + signal + ")" : code != null ? " (exit code " + code + ")" : "");
    }

    /** The runs come in the order of task and attempt. Each is read once and none is kept, since there may be millions. */
    static ArrayOutcome of(List<Run> runs) {
        Totals totals = new Totals();
        Map<JobState, Long> states = new EnumMap<>(JobState.class);
        Map<String, Alike> failed = new TreeMap<>();
        Map<Note, Long> notes = new EnumMap<>(Note.class);
        double[][] values = new double[MEASURES.size()][runs.size()];
        Run first = runs.get(0);
        Run next = first;
        for (int index = 0; index < runs.size(); index++) {
            Run run = next;
            boolean last = index + 1 == runs.size();
            next = last ? run : runs.get(index + 1);
            first = first.job().started() || !run.job().started() ? first : run;
            totals.add(run);
            for (int measure = 0; measure < values.length; measure++) {
                Number value = run.counted() ? MEASURES.get(measure).of(run) : null;
                values[measure][index] = value == null ? Double.NaN : value.doubleValue();
            }
            if (run.counted() || run.has(Note.TASKS_LOWER_BOUND)) {
                run.notes().list().forEach(note -> notes.merge(note, 1L, Long::sum));
            }
            if (last || !next.id().sameAs(run.id())) {
                states.merge(run.state(), run.jobs(), Long::sum);
                gatherFailure(run, failed);
            }
        }
        List<Distribution> spreads = IntStream.range(0, values.length)
                .mapToObj(measure -> Distribution.of(MEASURES.get(measure), values[measure], totals.runs()))
                .toList();
        List<Outlier> outliers = new ArrayList<>();
        outliers.addAll(outliers(spreads.get(1), values[1], 1, "much more memory", runs));
        outliers.addAll(outliers(spreads.get(3), values[3], 1, "much longer", runs));
        outliers.addAll(outliers(spreads.get(0), values[0], -1, "much less CPU", runs));
        return new ArrayOutcome(
                first,
                totals,
                states,
                failed.values().stream().map(Alike::failed).toList(),
                spreads.stream().filter(spread -> spread.count() > 0).toList(),
                outliers,
                notes);
    }

    private static void gatherFailure(Run run, Map<String, Alike> failed) {
        if (run.state().finished() && !run.succeeded() && run.state() != JobState.REQUEUED) {
            Alike alike =
                    failed.computeIfAbsent(ending(run), how -> new Alike(run, new LongArrayList(), new ArrayList<>()));
            if (run.id().form() == JobId.Form.RANGE) {
                alike.ranges.add(TaskRange.parse(requireNonNull(run.id().text())));
            } else {
                alike.tasks.add(run.id().index());
            }
        }
    }

    /** Beyond Tukey's far fence, and also half as much again as the median, so that a tight array has none. */
    private static List<Outlier> outliers(Distribution all, double[] values, int sign, String why, List<Run> runs) {
        if (all.count() < 5) {
            return List.of();
        }
        double low = requireNonNull(all.quantile(0.25));
        double high = requireNonNull(all.quantile(0.75));
        double median = requireNonNull(all.quantile(0.5));
        double fence = sign > 0
                ? Math.max(high + 3 * (high - low), median * 1.5)
                : Math.min(low - 3 * (high - low), median / 1.5);
        return IntStream.range(0, values.length)
                .filter(index -> sign * (values[index] - fence) > 0)
                .boxed()
                .sorted(Comparator.comparingDouble(index -> -sign * values[index]))
                .limit(OUTLIERS)
                .map(index -> new Outlier(runs.get(index), why))
                .toList();
    }
}
