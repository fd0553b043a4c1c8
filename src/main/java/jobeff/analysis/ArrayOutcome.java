package jobeff.analysis;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import jobeff.model.JobId;
import jobeff.model.JobState;
import jobeff.model.Run;
import jobeff.model.TaskRange;

/**
 * How the tasks of one array fared.
 *
 * @param finished every run that started and ended
 * @param states how many tasks are in each state, by their latest attempt
 */
public record ArrayOutcome(
        Run first, List<Run> finished, Totals totals, Map<JobState, Long> states, List<Failed> failures) {
    private static final int OUTLIERS = 3;

    /** The tasks that ended in one way, as a range such as {@code 3,7,10-20}. */
    public record Failed(Run example, long count, String tasks) {
        public String how() {
            Long code = example.exitCode();
            long signal = example.job().outcome().signal();
            return example.state()
                    + (example.state() != JobState.FAILED
                            ? ""
                            : signal > 0
                                    ? " (signal " + signal + ")"
                                    : code != null ? " (exit code " + code + ")" : "");
        }
    }

    /** A run that stands far from the others. */
    public record Outlier(Run run, String why) {}

    /** The runs come in the order of task and attempt. */
    public static ArrayOutcome of(List<Run> runs) {
        Map<JobId, Run> latest = new LinkedHashMap<>();
        Totals totals = new Totals();
        for (Run run : runs) {
            latest.put(run.id(), run);
            totals.add(run);
        }
        Map<JobState, Long> states = new EnumMap<>(JobState.class);
        Map<String, List<Run>> failed = new TreeMap<>();
        for (Run run : latest.values()) {
            states.merge(run.state(), run.jobs(), Long::sum);
            if (run.state().finished() && !run.succeeded() && run.state() != JobState.REQUEUED) {
                failed.computeIfAbsent(new Failed(run, 0, "").how(), how -> new ArrayList<>())
                        .add(run);
            }
        }
        return new ArrayOutcome(
                runs.stream().filter(run -> run.job().started()).findFirst().orElse(runs.get(0)),
                runs.stream().filter(Run::counted).toList(),
                totals,
                states,
                failed.values().stream().map(ArrayOutcome::failed).toList());
    }

    private static Failed failed(List<Run> alike) {
        List<String> parts = new ArrayList<>(List.of(TaskRange.format(alike.stream()
                .filter(run -> run.id().form() != JobId.Form.RANGE)
                .mapToLong(run -> run.id().index())
                .sorted())));
        for (Run run : alike) {
            if (run.id().form() == JobId.Form.RANGE) {
                TaskRange.parse(requireNonNull(run.id().text()))
                        .spans()
                        .forEach(span -> parts.add(span.first()
                                + (span.last() > span.first() ? "-" + span.last() : "")
                                + (span.stride() > 1 ? ":" + span.stride() : "")));
            }
        }
        parts.remove("");
        return new Failed(alike.get(0), alike.stream().mapToLong(Run::jobs).sum(), String.join(",", parts));
    }

    public List<Outlier> outliers() {
        List<Outlier> outliers = new ArrayList<>();
        addOutliers(Measure.MEM_EFFICIENCY, 1, "much more memory", outliers);
        addOutliers(Measure.ELAPSED_SECONDS, 1, "much longer", outliers);
        addOutliers(Measure.CPU_EFFICIENCY, -1, "much less CPU", outliers);
        return outliers;
    }

    /** Beyond Tukey's far fence, and also half as much again as the median, so that a tight array has none. */
    private void addOutliers(Measure measure, int sign, String why, List<Outlier> outliers) {
        Distribution all = Distribution.of(measure, finished);
        if (all.count() < 5) {
            return;
        }
        double low = requireNonNull(all.quantile(0.25));
        double high = requireNonNull(all.quantile(0.75));
        double median = requireNonNull(all.quantile(0.5));
        double fence = sign > 0
                ? Math.max(high + 3 * (high - low), median * 1.5)
                : Math.min(low - 3 * (high - low), median / 1.5);
        ToDoubleFunction<Run> beyond = run ->
                sign * (requireNonNullElse(measure.of(run), (Number) fence).doubleValue() - fence);
        finished.stream()
                .filter(run -> beyond.applyAsDouble(run) > 0)
                .sorted(Comparator.comparingDouble(beyond).reversed())
                .limit(OUTLIERS)
                .forEach(run -> outliers.add(new Outlier(run, why)));
    }
}
