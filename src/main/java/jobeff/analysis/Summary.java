package jobeff.analysis;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import jobeff.analysis.table.Figure;
import jobeff.analysis.table.RunRow;
import jobeff.model.Field;
import org.jspecify.annotations.Nullable;

/** The period at a glance: counts, the distributions of the runs that succeeded, and the failures. */
public final class Summary implements Tally<Summary> {
    private static final List<Dimension> COUNTED =
            List.of(Dimension.STATE, Dimension.ACCOUNT, Dimension.PARTITION, Dimension.QOS);
    public static final Set<Field> FIELDS = Set.of(Field.ACCOUNT, Field.QOS);
    private static final List<Measure> MEASURES = List.of(Measure.values());

    private final List<Map<@Nullable String, long[]>> counts = new ArrayList<>();
    /** Each part keeps its own values, so that they are copied once, into arrays of the right size. */
    private final List<DoubleArrayList[]> parts = new ArrayList<>();

    private final Listing failures;
    private long succeeded;

    /** How many jobs have one value of a dimension. */
    public record Count(Dimension by, @Nullable String value, long jobs) {}

    public Summary(int mostFailures) {
        failures = new Listing(
                mostFailures,
                run -> run.counted() && run.state().failure() && !run.succeeded(),
                new Ordering<>(List.of(
                        new Ordering.Key<>(
                                run -> Double.isNaN(run.get(Figure.CORE_SECONDS)) ? null : run.get(Figure.CORE_SECONDS),
                                true),
                        new Ordering.Key<>(run -> run.get(Figure.JOB_NUMBER), false))));
        COUNTED.forEach(dimension -> counts.add(new HashMap<>()));
        parts.add(MEASURES.stream().map(measure -> new DoubleArrayList()).toArray(DoubleArrayList[]::new));
    }

    @Override
    public void add(RunRow run) {
        for (int index = 0; index < COUNTED.size(); index++) {
            counts.get(index).computeIfAbsent(COUNTED.get(index).of(run, ZoneOffset.UTC), value -> new long[1])[0] +=
                    run.amount(Figure.JOBS);
        }
        failures.add(run);
        if (run.counted() && run.succeeded()) {
            succeeded++;
            DoubleArrayList[] values = parts.get(0);
            for (int index = 0; index < values.length; index++) {
                double value = MEASURES.get(index).of(run);
                if (!Double.isNaN(value)) {
                    values[index].add(value);
                }
            }
        }
    }

    @Override
    public void merge(Summary later) {
        for (int index = 0; index < COUNTED.size(); index++) {
            Map<@Nullable String, long[]> mine = counts.get(index);
            later.counts
                    .get(index)
                    .forEach((value, jobs) -> mine.computeIfAbsent(value, key -> new long[1])[0] += jobs[0]);
        }
        parts.addAll(later.parts);
        failures.merge(later.failures);
        succeeded += later.succeeded;
    }

    public List<Count> counts() {
        List<Count> rows = new ArrayList<>();
        for (int index = 0; index < COUNTED.size(); index++) {
            Dimension by = COUNTED.get(index);
            counts.get(index).forEach((value, jobs) -> rows.add(new Count(by, value, jobs[0])));
        }
        rows.sort(Comparator.comparingInt((Count count) -> COUNTED.indexOf(count.by))
                .thenComparingLong(count -> -count.jobs)
                .thenComparing(count -> String.valueOf(count.value)));
        return rows;
    }

    public List<Distribution> distributions() {
        IntStream measures = IntStream.range(0, MEASURES.size());
        return (parts.size() > 1 ? measures.parallel() : measures)
                .mapToObj(this::distribution)
                .toList();
    }

    private Distribution distribution(int measure) {
        double[] values =
                new double[parts.stream().mapToInt(part -> part[measure].size()).sum()];
        int at = 0;
        for (DoubleArrayList[] part : parts) {
            part[measure].getElements(0, values, at, part[measure].size());
            at += part[measure].size();
        }
        return new Distribution(MEASURES.get(measure), values, succeeded - values.length);
    }

    public long succeeded() {
        return succeeded;
    }

    /** Costliest first. */
    public Listing failures() {
        return failures;
    }
}
