package jobeff.analysis.detail;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Amount.known;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import jobeff.analysis.Distribution;
import jobeff.analysis.Measure;
import jobeff.analysis.Totals;
import jobeff.analysis.diagnosis.Diagnosis;
import jobeff.analysis.diagnosis.Symptom;
import jobeff.analysis.table.RunRow;
import jobeff.model.Field;
import jobeff.model.JobId;
import jobeff.model.JobState;
import jobeff.model.Note;
import jobeff.model.Resource;
import jobeff.model.Resources;
import jobeff.model.Run;
import jobeff.model.TaskRange;
import org.jspecify.annotations.Nullable;

/**
 * How the tasks of one array fared, each by its latest attempt.
 *
 * @param failures the commonest first
 * @param spreads of the runs that started and ended
 * @param stride between the numbers of its tasks
 * @param notes how many of those runs have each note
 * @param requests the known amounts that its tasks hold or wait for, which differ once some were resized
 */
public record ArrayOutcome(
        Run first,
        Totals totals,
        Map<JobState, Long> states,
        List<Failed> failures,
        BitSet failedTasks,
        @Nullable NodeOfFailures node,
        RunningTasks running,
        @Nullable Run waiting,
        List<Distribution> spreads,
        List<Outlier> outliers,
        Map<Note, Long> notes,
        List<Setback> setbacks,
        long stride,
        Map<Symptom, BitSet> dangers,
        Map<Resource, LongSummaryStatistics> requests) {
    /** Above Slurm's largest task number. */
    private static final int MOST_TASKS = 1 << 24;

    private static final int OUTLIERS = 2;
    private static final List<Measure> MEASURES = List.of(
            Measure.CPU_EFFICIENCY,
            Measure.MEM_EFFICIENCY,
            Measure.TIME_EFFICIENCY,
            Measure.ELAPSED_SECONDS,
            Measure.WAIT_SECONDS);

    /** The tasks that ended in one way, as a range such as {@code 3,7,10-20}, and the nodes that they ran on. */
    public record Failed(Run example, long count, String tasks, List<String> nodes) {}

    /** A node that ran most of the failures, and few of the successes. */
    public record NodeOfFailures(String name, long failed, long allFailed, long succeeded) {}

    /** The use so far of the running tasks whose use is known. */
    public record RunningTasks(long measured, double cpuSeconds, double coreSeconds, long peakBytes) {}

    /** A run that succeeded, and stands far from the others that did. */
    public record Outlier(Run run, String why) {}

    /** The runs whose output is worth reading: one of the commonest failure, and one with an error, whose cause only the output tells. */
    public List<Run> examples() {
        List<Run> all = failures.stream().map(Failed::example).toList();
        return Stream.concat(
                        all.stream().limit(1),
                        all.stream()
                                .filter(run -> run.state() == JobState.FAILED)
                                .limit(1))
                .distinct()
                .toList();
    }

    /** The tasks that an id stands for. */
    public static IntStream tasksOf(JobId id) {
        LongStream tasks = id.form() != JobId.Form.RANGE
                ? LongStream.of(id.index())
                : TaskRange.parse(requireNonNull(id.text())).spans().stream()
                        .flatMapToLong(span -> LongStream.iterate(
                                span.first(),
                                task -> task <= Math.min(span.last(), MOST_TASKS),
                                task -> task + span.stride()));
        return tasks.filter(task -> task < MOST_TASKS).mapToInt(task -> (int) task);
    }

    /** The runs come in the order of task and attempt. Each is read once and none is kept, since there may be millions. */
    static ArrayOutcome of(List<Run> runs) {
        Gathering gathering = new Gathering(runs);
        Run next = runs.get(0);
        for (int index = 0; index < runs.size(); index++) {
            Run run = next;
            boolean last = index + 1 == runs.size();
            next = last ? run : runs.get(index + 1);
            gathering.add(run, index);
            if (last || !next.id().sameAs(run.id())) {
                gathering.addLatest(run);
            }
        }
        return gathering.outcome();
    }

    private static final class Gathering {
        private final List<Run> runs;
        private final Totals totals = new Totals();
        private final Map<JobState, Long> states = new EnumMap<>(JobState.class);
        private final Map<String, Map.Entry<Run, BitSet>> failed = new TreeMap<>();
        private final Map<String, Set<String>> failedOn = new HashMap<>();
        private final Map<String, long[]> failedAndGoodByNode = new TreeMap<>();
        private final Map<Note, Long> notes = new EnumMap<>(Note.class);
        private final Map<List<Object>, Setback> setbacks = new LinkedHashMap<>();
        private final Map<Symptom, BitSet> dangers = new EnumMap<>(Symptom.class);
        private final Map<Resource, LongSummaryStatistics> requests = new EnumMap<>(Resource.class);
        private final BitSet numbers = new BitSet();
        private final BitSet good = new BitSet();
        private final double[][] values;
        private final double[] peaks;
        private final double[] busyCpus;
        private RunningTasks running = new RunningTasks(0, 0, 0, UNKNOWN);
        private @Nullable Run waiting;
        private Run first;

        Gathering(List<Run> runs) {
            this.runs = runs;
            values = new double[MEASURES.size()][runs.size()];
            peaks = new double[runs.size()];
            busyCpus = new double[runs.size()];
            first = runs.get(0);
        }

        void add(Run run, int index) {
            first = first.job().started() || !run.job().started() ? first : run;
            RunRow row = RunRow.of(run);
            totals.add(row);
            good.set(index, run.succeeded());
            Long peak = run.used().peakBytes();
            peaks[index] = peak == null ? Double.NaN : (double) peak;
            busyCpus[index] = requireNonNullElse(run.effectiveCpus(), Double.NaN);
            for (int measure = 0; measure < values.length; measure++) {
                values[measure][index] = run.counted() ? valueOf(MEASURES.get(measure), row, run) : Double.NaN;
            }
            if (run.counted() || run.has(Note.TASKS_LOWER_BOUND)) {
                run.notes().list().forEach(note -> notes.merge(note, 1L, Long::sum));
            }
        }

        /** The last sample before a kill for memory can be far below the limit, which the task did reach. */
        private static double valueOf(Measure measure, RunRow row, Run run) {
            double value = measure.of(row);
            return measure == Measure.MEM_EFFICIENCY && run.outOfMemory() && !(value > 1) ? 1 : value;
        }

        void addLatest(Run run) {
            states.merge(run.state(), run.jobs(), Long::sum);
            tasksOf(run.id()).forEach(numbers::set);
            Setback.add(run, setbacks);
            addRequest(run);
            Diagnosis diagnosis = Diagnosis.of(run);
            diagnosis
                    .dangers()
                    .forEach(danger ->
                            tasksOf(run.id()).forEach(dangers.computeIfAbsent(danger, absent -> new BitSet())::set));
            if (run.failed()) {
                String how = run.state()
                        + (run.state() == JobState.FAILED ? " " + run.exitCode() + " " + run.amount(Field.SIGNAL) : "");
                tasksOf(run.id())
                        .forEach(failed.computeIfAbsent(how, absent -> Map.entry(run, new BitSet()))
                                .getValue()::set);
                if (run.job().started()) {
                    failedOn.computeIfAbsent(how, absent -> new TreeSet<>()).addAll(run.hosts());
                }
            }
            String node = run.text(Field.NODE_LIST);
            if (node != null && run.counted() && (run.succeeded() || run.state().failure())) {
                failedAndGoodByNode.computeIfAbsent(node, absent -> new long[2])[run.succeeded() ? 1 : 0]++;
            }
            if (run.state() == JobState.RUNNING && run.cpuEfficiency() != null) {
                running = new RunningTasks(
                        running.measured + 1,
                        running.cpuSeconds + requireNonNull(run.used().cpuSeconds()),
                        running.coreSeconds + requireNonNull(run.held().coreSeconds()),
                        Math.max(
                                running.peakBytes, requireNonNullElse(run.used().peakBytes(), UNKNOWN)));
            }
            waiting = run.state() == JobState.PENDING
                            || (run.state() == JobState.HELD
                                    && !diagnosis.ending().setback())
                    ? run
                    : waiting;
        }

        private void addRequest(Run run) {
            Resources own =
                    run.job().started() ? run.job().allocated() : run.job().requested();
            Map.of(
                            Resource.CPUS,
                            own.cpus(),
                            Resource.MEMORY,
                            own.memoryBytes(),
                            Resource.TIME,
                            run.job().times().limit())
                    .forEach((resource, amount) -> {
                        if (known(amount)) {
                            requests.computeIfAbsent(resource, absent -> new LongSummaryStatistics())
                                    .accept(amount);
                        }
                    });
        }

        ArrayOutcome outcome() {
            List<Outlier> outliers = new ArrayList<>();
            // Tasks that were resized while they waited have another request, so amounts are compared, not shares.
            addOutliers(Measure.MEM_EFFICIENCY, peaks, 1, "much more memory", outliers);
            addOutliers(
                    Measure.ELAPSED_SECONDS,
                    values[MEASURES.indexOf(Measure.ELAPSED_SECONDS)],
                    1,
                    "much longer",
                    outliers);
            addOutliers(Measure.CPU_EFFICIENCY, busyCpus, -1, "much less CPU", outliers);
            BitSet all = new BitSet();
            failed.values().forEach(alike -> all.or(alike.getValue()));
            List<Failed> failures = failed.entrySet().stream()
                    .map(how -> new Failed(
                            how.getValue().getKey(),
                            how.getValue().getValue().cardinality(),
                            TaskRange.format(how.getValue().getValue().stream().asLongStream()),
                            List.copyOf(failedOn.getOrDefault(how.getKey(), Set.of()))))
                    .sorted(Comparator.comparingLong(alike -> -alike.count))
                    .toList();
            return new ArrayOutcome(
                    first,
                    totals,
                    states,
                    failures,
                    all,
                    node(),
                    running,
                    waiting,
                    MEASURES.stream()
                            .map(measure -> Distribution.of(measure, values[MEASURES.indexOf(measure)], totals.runs()))
                            .filter(spread -> spread.count() > 0)
                            .toList(),
                    outliers,
                    notes,
                    List.copyOf(setbacks.values()),
                    stride(),
                    dangers,
                    requests);
        }

        /** Only where three or more tasks are all equally far apart. */
        private long stride() {
            int first = numbers.nextSetBit(0);
            int gap = numbers.nextSetBit(first + 1) - first;
            boolean even = numbers.cardinality() > 2
                    && numbers.length() - 1 - first == (long) gap * (numbers.cardinality() - 1)
                    && numbers.stream().allMatch(task -> (task - first) % gap == 0);
            return even ? gap : 1;
        }

        /** Three in four of the failures, and a rate of failure three times that elsewhere, where enough ran elsewhere to tell. */
        private @Nullable NodeOfFailures node() {
            long allFailed = failedAndGoodByNode.values().stream()
                    .mapToLong(counts -> counts[0])
                    .sum();
            long allGood = failedAndGoodByNode.values().stream()
                    .mapToLong(counts -> counts[1])
                    .sum();
            return failedAndGoodByNode.entrySet().stream()
                    .map(node -> new NodeOfFailures(node.getKey(), node.getValue()[0], allFailed, node.getValue()[1]))
                    .filter(node -> node.failed >= 3
                            && node.failed >= 0.75 * allFailed
                            && allGood - node.succeeded >= 3
                            && node.failed >= node.succeeded
                            && (double) node.failed / (node.failed + node.succeeded)
                                    >= 3.0
                                            * (allFailed - node.failed)
                                            / (allFailed + allGood - node.failed - node.succeeded))
                    .findFirst()
                    .orElse(null);
        }

        /** Beyond Tukey's far fence, and also half as much again as the median, so that a tight array has none. */
        private void addOutliers(Measure measure, double[] own, int sign, String why, List<Outlier> outliers) {
            Distribution all = Distribution.of(
                    measure, good.stream().mapToDouble(index -> own[index]).toArray(), good.cardinality());
            if (all.count() < 5) {
                return;
            }
            double low = requireNonNull(all.quantile(0.25));
            double high = requireNonNull(all.quantile(0.75));
            double median = requireNonNull(all.quantile(0.5));
            double fence = sign > 0
                    ? Math.max(high + 3 * (high - low), median * 1.5)
                    : Math.min(low - 3 * (high - low), median / 1.5);
            good.stream()
                    .filter(index -> sign * (own[index] - fence) > 0)
                    .boxed()
                    .sorted(Comparator.comparingDouble(index -> -sign * own[index]))
                    .limit(OUTLIERS)
                    .forEach(index -> outliers.add(new Outlier(runs.get(index), why)));
        }
    }
}
