package jobeff.analysis.detail;

import static java.util.Objects.requireNonNullElse;

import it.unimi.dsi.fastutil.floats.FloatArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jobeff.analysis.Analysis;
import jobeff.analysis.ChosenRuns;
import jobeff.analysis.Dimension;
import jobeff.analysis.Groups;
import jobeff.analysis.RunStore;
import jobeff.analysis.Tally;
import jobeff.analysis.Totals;
import jobeff.analysis.table.RunRow;
import jobeff.analysis.workload.Workload;
import jobeff.model.Field;
import jobeff.model.Run;
import org.jspecify.annotations.Nullable;

/**
 * The selected runs, arranged so that any part of them can be grouped, sorted or searched without reading a run again.
 * A scope names the value that each of some {@link #DIMENSIONS} must have.
 */
public final class RunIndex implements Tally<RunIndex> {
    public static final List<Dimension> DIMENSIONS =
            List.of(Dimension.USER, Dimension.WORKLOAD, Dimension.ACCOUNT, Dimension.PARTITION, Dimension.STATE);

    private final Predicate<Run> listed;
    private final List<Function<Run, @Nullable Object>> sortKeys;
    private final IntConsumer progress;

    /** The runs that agree in every dimension are one cohort. */
    private final Map<List<@Nullable String>, Integer> cohorts = new LinkedHashMap<>();

    private final List<Totals> totals = new ArrayList<>();

    // One element for each listed run.
    private final LongArrayList handles = new LongArrayList();
    private final IntArrayList cohortOf = new IntArrayList();
    private final IntArrayList textEnds = new IntArrayList();
    private final List<FloatArrayList> keys = new ArrayList<>();
    private StringBuilder text = new StringBuilder();

    /** The runs in rising order of one key. Those after the {@code known} ones have no value. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Ranking(int[] runs, int known) {}

    private RunIndex(Predicate<Run> listed, List<Function<Run, @Nullable Object>> sortKeys, IntConsumer progress) {
        this.listed = listed;
        this.sortKeys = sortKeys;
        this.progress = progress;
        sortKeys.forEach(key -> keys.add(new FloatArrayList()));
    }

    /** {@code progress} hears how many runs are in. A key that gives no number keeps the order of the ids. */
    public static Analysis<RunIndex, Lookup> analysis(
            Predicate<Run> listed, List<Function<Run, @Nullable Object>> sortKeys, IntConsumer progress) {
        return new Analysis<>(
                Field.all(),
                () -> new RunIndex(listed, sortKeys, progress),
                scan -> scan.tally().new Lookup(scan.store()));
    }

    private int cohort(List<@Nullable String> values) {
        return cohorts.computeIfAbsent(values, absent -> {
            totals.add(new Totals());
            return totals.size() - 1;
        });
    }

    @Override
    public void add(RunRow row) {
        Run run = row.run();
        List<@Nullable String> values = new ArrayList<>(DIMENSIONS.size());
        DIMENSIONS.forEach(dimension -> values.add(dimension.of(row, ZoneOffset.UTC)));
        int cohort = cohort(values);
        totals.get(cohort).add(row);
        if (listed.test(run)) {
            handles.add(row.handle());
            cohortOf.add(cohort);
            text.append((run.id().shown() + " " + requireNonNullElse(Workload.title(run), "")).toLowerCase(Locale.ROOT))
                    .append('\n');
            textEnds.add(text.length());
            for (int key = 0; key < keys.size(); key++) {
                Object value = sortKeys.get(key).apply(run);
                keys.get(key).add(value == null ? Float.NaN : value instanceof Number number ? number.floatValue() : 0);
            }
        }
    }

    @Override
    public void merge(RunIndex later) {
        int[] renumbered = new int[later.totals.size()];
        later.cohorts.forEach((values, number) -> {
            renumbered[number] = cohort(values);
            totals.get(renumbered[number]).merge(later.totals.get(number));
        });
        handles.addAll(later.handles);
        later.cohortOf.intStream().forEach(number -> cohortOf.add(renumbered[number]));
        later.textEnds.intStream().forEach(end -> textEnds.add(text.length() + end));
        text.append(later.text);
        IntStream.range(0, keys.size()).forEach(key -> keys.get(key).addAll(later.keys.get(key)));
        progress.accept(handles.size());
    }

    private static Ranking ranking(FloatArrayList values) {
        // No key is negative, so the bits of its floats sort as they do, with NaN last.
        long[] packed = new long[values.size()];
        Arrays.setAll(packed, run -> (long) Float.floatToIntBits(values.getFloat(run)) << 32 | run);
        Arrays.sort(packed);
        return new Ranking(
                Arrays.stream(packed).mapToInt(both -> (int) both).toArray(), (int) IntStream.range(0, packed.length)
                        .filter(run -> !Float.isNaN(values.getFloat(run)))
                        .count());
    }

    /** The finished index. */
    public final class Lookup {
        private final RunStore store;
        private final List<Ranking> rankings =
                keys.parallelStream().map(RunIndex::ranking).toList();
        private final String searched = text.toString();

        private Lookup(RunStore store) {
            this.store = store;
            keys.clear();
            text = new StringBuilder();
        }

        private BitSet within(Map<Dimension, @Nullable String> scope) {
            BitSet chosen = new BitSet();
            chosen.set(0, totals.size());
            scope.forEach((dimension, value) -> {
                int place = DIMENSIONS.indexOf(dimension);
                cohorts.forEach((values, number) -> {
                    if (!Objects.equals(values.get(place), value)) {
                        chosen.clear(number);
                    }
                });
            });
            return chosen;
        }

        /** Worst first, with each group's share of {@code all}. */
        public List<Groups.Group> groups(Map<Dimension, @Nullable String> scope, List<Dimension> by, Totals all) {
            BitSet chosen = within(scope);
            Groups groups = new Groups(by, ZoneOffset.UTC);
            cohorts.forEach((values, number) -> {
                if (chosen.get(number) && totals.get(number).runs() > 0) {
                    List<@Nullable String> own = new ArrayList<>(by.size());
                    by.forEach(dimension -> own.add(values.get(DIMENSIONS.indexOf(dimension))));
                    groups.add(own, totals.get(number));
                }
            });
            return groups.worstFirst(all);
        }

        /** The listed runs whose id, name, user or state holds {@code sought}, in the order of one key. */
        public ChosenRuns runs(Map<Dimension, @Nullable String> scope, String sought, int key, boolean descending) {
            BitSet chosen = within(scope);
            BitSet found = holding(sought.toLowerCase(Locale.ROOT));
            Ranking ranking = rankings.get(key);
            LongArrayList rows = new LongArrayList();
            for (int rank = 0; rank < ranking.runs.length; rank++) {
                int run = ranking.runs[descending && rank < ranking.known ? ranking.known - 1 - rank : rank];
                if (found.get(run) && chosen.get(cohortOf.getInt(run))) {
                    rows.add(handles.getLong(run));
                }
            }
            return new ChosenRuns(store, rows);
        }

        private BitSet holding(String sought) {
            BitSet found = new BitSet(handles.size());
            if (sought.isEmpty()) {
                found.set(0, handles.size());
                return found;
            }
            BitSet labelled = new BitSet();
            cohorts.forEach((values, number) -> labelled.set(
                    number,
                    Stream.of(Dimension.USER, Dimension.STATE)
                            .anyMatch(dimension -> requireNonNullElse(values.get(DIMENSIONS.indexOf(dimension)), "")
                                    .toLowerCase(Locale.ROOT)
                                    .contains(sought))));
            int hit = searched.indexOf(sought);
            for (int run = 0; run < handles.size(); run++) {
                boolean here = hit >= 0 && hit < textEnds.getInt(run);
                found.set(run, here || labelled.get(cohortOf.getInt(run)));
                hit = here ? searched.indexOf(sought, textEnds.getInt(run)) : hit;
            }
            return found;
        }

        /** The listed runs of a scope, in the order in which they were read. */
        public ChosenRuns all(Map<Dimension, @Nullable String> scope) {
            BitSet chosen = within(scope);
            return chosenAmong(IntStream.range(0, handles.size()).filter(run -> chosen.get(cohortOf.getInt(run))));
        }

        /** Every attempt of a run's job. They lie side by side. */
        public ChosenRuns attempts(long handle) {
            Run run = store.find(handle);
            int at = handles.indexOf(handle);
            IntPredicate same = other -> other >= 0
                    && other < handles.size()
                    && store.find(handles.getLong(other)).id().sameAs(run.id())
                    && Objects.equals(
                            store.find(handles.getLong(other)).job().cluster(),
                            run.job().cluster());
            int first = IntStream.iterate(at, same, other -> other - 1).min().orElse(at);
            return chosenAmong(IntStream.iterate(first, same, other -> other + 1));
        }

        private ChosenRuns chosenAmong(IntStream runs) {
            return new ChosenRuns(store, LongArrayList.toList(runs.mapToLong(handles::getLong)));
        }
    }
}
