package jobeff.analysis.advice;

import static java.util.Objects.requireNonNull;
import static jobeff.model.Amount.known;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import jobeff.analysis.Analysis;
import jobeff.analysis.Dimension;
import jobeff.analysis.MappedList;
import jobeff.analysis.RunList;
import jobeff.analysis.RunStore;
import jobeff.analysis.Tally;
import jobeff.analysis.Workload;
import jobeff.model.Amount;
import jobeff.model.Field;
import jobeff.model.Note;
import jobeff.model.Run;
import org.jspecify.annotations.Nullable;

/** The finished runs of each workload, and the advice that follows from them. */
public final class Histories implements Tally<Histories> {
    /** Fewer runs than this say too little about the next. */
    public static final int FEWEST_RUNS = 3;

    public static final double USUAL_RISK = 0.01;

    private final Function<Run, @Nullable String> subject;
    private final Map<JobShape, List<Sample>> histories = new LinkedHashMap<>();
    private final Map<String, Granule> granules = new HashMap<>();

    /** When a partition was first seen to round CPUs up to two threads for each core. */
    private record Granule(long end, int position) {
        Granule earlier(Granule other) {
            return new Granule(Math.min(end, other.end), Math.min(position, other.position));
        }
    }

    /** The advice that a run would have been given. */
    public record Replayed(
            long handle, int position, JobShape shape, long cpus, long nodeBytes, long seconds, boolean inFileOrder) {}

    public Histories(Function<Run, @Nullable String> subject) {
        this.subject = subject;
    }

    @Override
    public void add(Run run, long handle) {
        if (!run.counted() || run.has(Note.WORKFLOW_MANAGER)) {
            return;
        }
        histories
                .computeIfAbsent(JobShape.of(run, subject.apply(run)), shape -> new ArrayList<>(2))
                .add(Sample.of(run, handle));
        long asked = run.job().requested().cpus();
        long given = run.job().allocated().cpus();
        if (asked > 0 && given > asked && given <= 2 * asked && given % 2 == 0) {
            granules.merge(place(run), new Granule(run.end(), run.position()), Granule::earlier);
        }
    }

    private static String place(Run run) {
        return run.text(Field.CLUSTER) + " " + run.text(Field.PARTITION);
    }

    @Override
    public void merge(Histories later) {
        later.histories.forEach((shape, samples) ->
                histories.computeIfAbsent(shape, key -> new ArrayList<>()).addAll(samples));
        later.granules.forEach((place, granule) -> granules.merge(place, granule, Granule::earlier));
    }

    /** Jobs that are in no array, or have no comment, have nothing in common through that. */
    private static Histories by(Dimension by, ZoneId zone) {
        return new Histories(run -> Optional.ofNullable(by.of(run, zone))
                .orElseGet(() -> by == Dimension.ARRAY ? run.id().shown() : Workload.nameOf(run)));
    }

    public static Analysis<Histories, List<Recommendation>> advice(Dimension by, ZoneId zone, double risk) {
        return new Analysis<>(
                Workload.FIELDS, () -> by(by, zone), scan -> scan.tally().recommend(scan.store(), risk, FEWEST_RUNS));
    }

    /** A run, and the advice that it would have had. */
    public record Replay(Run run, Replayed advice) {}

    public static Analysis<Histories, List<Replay>> replays(Dimension by, ZoneId zone, double risk) {
        return new Analysis<>(
                Workload.FIELDS,
                () -> by(by, zone),
                scan -> new MappedList<>(
                        scan.tally().replay(scan.store(), risk),
                        advice -> new Replay(scan.store().find(advice.handle), advice)));
    }

    /** Largest saving first. {@code risk} is a fraction. */
    public List<Recommendation> recommend(RunStore store, double risk, int fewestRuns) {
        List<JobShape> shapes = List.copyOf(histories.keySet());
        return (shapes.size() > 100 ? shapes.parallelStream() : shapes.stream())
                .map(shape -> advise(shape, store, risk, fewestRuns, null))
                .sorted(Comparator.comparingDouble((Recommendation one) -> -one.weightedSaving())
                        .thenComparingInt(one -> -one.runs()))
                .toList();
    }

    /** In the order of the input. */
    private List<Replayed> replay(RunStore store, double risk) {
        List<Replayed> rows = new ArrayList<>();
        histories.keySet().forEach(shape -> advise(shape, store, risk, FEWEST_RUNS, rows));
        rows.sort(Comparator.comparingInt(Replayed::position).thenComparingLong(Replayed::handle));
        return rows;
    }

    private Recommendation advise(
            JobShape shape, RunStore store, double risk, int fewestRuns, @Nullable List<Replayed> rows) {
        List<Sample> samples = requireNonNull(histories.get(shape));
        long array = samples.get(0).array();
        boolean inFileOrder = (known(array) && samples.stream().allMatch(run -> run.array() == array))
                || samples.stream().noneMatch(run -> known(run.submit()) && known(run.end()));
        List<Sample> submitted = sorted(samples, inFileOrder ? Sample::position : Sample::submit);
        List<Sample> ended = inFileOrder ? submitted : sorted(samples, run -> Amount.or(run.end(), Long.MAX_VALUE));
        Run first = store.find(submitted.get(0).handle());
        Advisor advisor = new Advisor(shape, first.site(), risk, fewestRuns);
        Granule granule = granules.get(place(first));
        Evidence replay = new Evidence(shape);
        int learnt = 0;
        for (int next = 0; next < submitted.size(); next++) {
            Sample run = submitted.get(next);
            while (learnt < ended.size()
                    && (inFileOrder
                            ? learnt < next
                            : known(ended.get(learnt).end())
                                    && ended.get(learnt).end() < run.submit())) {
                advisor.observe(ended.get(learnt++));
            }
            boolean paired =
                    granule != null && (inFileOrder ? granule.position < run.position() : granule.end < run.submit());
            Advice advice = advisor.advise(run, paired ? 2 : 1);
            replay.add(run, advice);
            if (rows != null) {
                rows.add(new Replayed(
                        run.handle(),
                        run.position(),
                        shape,
                        advice.cpus().value(),
                        advice.memory().value(),
                        advice.time().value(),
                        inFileOrder));
            }
        }
        ended.subList(learnt, ended.size()).forEach(advisor::observe);
        Sample current = submitted.get(submitted.size() - 1);
        Run latest = store.find(current.handle());
        Advice advice = advisor.advise(current, granules.containsKey(place(latest)) ? 2 : 1);
        Evidence hindsight = new Evidence(shape);
        LongArrayList outliers = new LongArrayList();
        for (Sample run : submitted) {
            hindsight.add(run, advice);
            if ((run.outOfMemory() && advisor.memoryKillsAreRare()) || (run.timedOut() && advisor.timeKillsAreRare())) {
                outliers.add(run.handle());
            }
        }
        return new Recommendation(
                shape,
                samples.size(),
                latest,
                advice,
                replay,
                inFileOrder,
                hindsight,
                new RunList(store, outliers),
                Finding.of(shape, samples, latest.site()));
    }

    private static List<Sample> sorted(List<Sample> samples, ToLongFunction<Sample> key) {
        List<Sample> sorted = new ArrayList<>(samples);
        sorted.sort(Comparator.comparingLong(key));
        return sorted;
    }
}
