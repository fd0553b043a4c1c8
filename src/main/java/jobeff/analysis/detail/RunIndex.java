package jobeff.analysis.detail;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jobeff.analysis.Analysis;
import jobeff.analysis.ChosenRuns;
import jobeff.analysis.Dimension;
import jobeff.analysis.Groups;
import jobeff.analysis.KeptRows;
import jobeff.analysis.Measure;
import jobeff.analysis.RunStore;
import jobeff.analysis.Scan;
import jobeff.analysis.Tally;
import jobeff.analysis.Totals;
import jobeff.analysis.table.Figure;
import jobeff.analysis.table.Label;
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

    private static final int PROGRESS_STEP = 10_000;

    /** What the runs can be sorted by. */
    public enum Order {
        WEIGHTED_WASTE,
        JOB_ID,
        CPU_EFFICIENCY,
        MEM_EFFICIENCY,
        ELAPSED_SECONDS,
        MEM_PEAK_BYTES;

        private double of(RunRow run) {
            return switch (this) {
                case WEIGHTED_WASTE -> run.get(Figure.WEIGHTED_WASTE);
                // The runs come in the order of their ids, and ties keep it.
                case JOB_ID -> 0;
                case CPU_EFFICIENCY -> Measure.CPU_EFFICIENCY.of(run);
                case MEM_EFFICIENCY -> Measure.MEM_EFFICIENCY.of(run);
                case ELAPSED_SECONDS -> run.get(Figure.ELAPSED);
                case MEM_PEAK_BYTES -> run.get(Figure.PEAK_BYTES);
            };
        }
    }

    private final Predicate<Run> listed;
    private final Runnable counter;
    private final Groups groups = new Groups(DIMENSIONS, ZoneOffset.UTC);
    private final KeptRows rows = new KeptRows(
            List.of(Label.USER, Label.WORKLOAD, Label.ACCOUNT, Label.PARTITION),
            List.of(
                    Figure.STATE,
                    Figure.WEIGHTED_WASTE,
                    Figure.CPU_SECONDS,
                    Figure.CORE_SECONDS,
                    Figure.PEAK_BYTES,
                    Figure.MEMORY_BYTES,
                    Figure.ELAPSED));

    /** A line for each row, with its id and title. They differ from row to row, so a dictionary would only be larger and slower to search. */
    private final StringBuilder text = new StringBuilder();

    private final IntArrayList textEnds = new IntArrayList();

    /** The runs in rising order of one key. Those after the {@code known} ones have no value. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Ranking(int[] runs, int known) {}

    private RunIndex(Predicate<Run> listed, Runnable counter) {
        this.listed = listed;
        this.counter = counter;
    }

    /** {@code progress} hears how many runs are in. */
    public static Analysis<RunIndex, Lookup> analysis(Predicate<Run> listed, IntConsumer progress) {
        AtomicInteger steps = new AtomicInteger();
        return new Analysis<>(
                Field.all(),
                () -> new RunIndex(listed, () -> progress.accept(steps.addAndGet(PROGRESS_STEP))),
                scan -> scan.tally().new Lookup(scan));
    }

    @Override
    public void add(RunRow row) {
        Run run = row.run();
        groups.add(row);
        if (listed.test(run)) {
            rows.add(row);
            text.append((run.id().shown() + " " + requireNonNullElse(Workload.title(run), "")).toLowerCase(Locale.ROOT))
                    .append('\n');
            textEnds.add(text.length());
            if (textEnds.size() % PROGRESS_STEP == 0) {
                counter.run();
            }
        }
    }

    @Override
    public void merge(RunIndex later) {
        groups.merge(later.groups);
        rows.merge(later.rows);
        later.textEnds.intStream().forEach(end -> textEnds.add(text.length() + end));
        text.append(later.text);
    }

    private Ranking ranking(Order order) {
        // No key is negative, so the bits of its floats sort as they do, with NaN last.
        LongArrayList packed = new LongArrayList(textEnds.size());
        rows.forEach(row -> packed.add((long) Float.floatToIntBits((float) order.of(row)) << 32 | packed.size()));
        Arrays.sort(packed.elements(), 0, packed.size());
        return new Ranking(packed.longStream().mapToInt(both -> (int) both).toArray(), (int) packed.longStream()
                .filter(both -> !Float.isNaN(Float.intBitsToFloat((int) (both >> 32))))
                .count());
    }

    /** The finished index. */
    public final class Lookup {
        private final RunStore store;
        private final List<Groups.Group> finest;
        private final Map<Order, Ranking> rankings =
                Stream.of(Order.values()).parallel().collect(Collectors.toMap(order -> order, RunIndex.this::ranking));

        // These spare most keys a pass over the rows.
        private final LongArrayList handles = new LongArrayList(textEnds.size());
        private final Set<@Nullable String> usersAndStates = new HashSet<>();
        private final Map<Map<Dimension, @Nullable String>, BitSet> scopes = new ConcurrentHashMap<>();

        private Lookup(Scan<?> scan) {
            rows.forEach(row -> {
                handles.add(row.handle());
                usersAndStates.add(row.label(Label.USER));
                usersAndStates.add(row.state().shown());
            });
            store = scan.store();
            finest = groups.worstFirst(scan.totals());
            text.trimToSize();
        }

        /** Worst first, with each group's share of {@code all}. */
        public List<Groups.Group> groups(Map<Dimension, @Nullable String> scope, List<Dimension> by, Totals all) {
            Groups chosen = new Groups(by, ZoneOffset.UTC);
            for (Groups.Group group : finest) {
                Function<Dimension, @Nullable String> value =
                        dimension -> group.values().get(DIMENSIONS.indexOf(dimension));
                if (within(scope, value)) {
                    chosen.add(by.stream().map(value).toList(), group.totals());
                }
            }
            return chosen.worstFirst(all);
        }

        private static boolean within(
                Map<Dimension, @Nullable String> scope, Function<Dimension, @Nullable String> value) {
            for (Map.Entry<Dimension, @Nullable String> fixed : scope.entrySet()) {
                if (!Objects.equals(fixed.getValue(), value.apply(fixed.getKey()))) {
                    return false;
                }
            }
            return true;
        }

        /** The listed runs whose id, name, user or state holds {@code sought}. */
        public ChosenRuns runs(Map<Dimension, @Nullable String> scope, String sought, Order order, boolean descending) {
            BitSet found = holding(sought.toLowerCase(Locale.ROOT));
            if (!scope.isEmpty()) {
                found.and(scopes.computeIfAbsent(
                        scope, absent -> where(row -> within(scope, dimension -> dimension.of(row, ZoneOffset.UTC)))));
            }
            Ranking ranking = requireNonNull(rankings.get(order));
            LongArrayList chosen = new LongArrayList(found.cardinality());
            for (int rank = 0; rank < ranking.runs.length; rank++) {
                int run = ranking.runs[descending && rank < ranking.known ? ranking.known - 1 - rank : rank];
                if (found.get(run)) {
                    chosen.add(handles.getLong(run));
                }
            }
            return new ChosenRuns(store, chosen);
        }

        private BitSet where(Predicate<RunRow> test) {
            BitSet found = new BitSet(handles.size());
            int[] place = {0};
            rows.forEach(row -> {
                if (test.test(row)) {
                    found.set(place[0]);
                }
                place[0]++;
            });
            return found;
        }

        private BitSet holding(String sought) {
            BitSet found = new BitSet(handles.size());
            if (sought.isEmpty()) {
                found.set(0, handles.size());
                return found;
            }
            Set<@Nullable String> labels = new HashSet<>(usersAndStates);
            labels.removeIf(
                    label -> label == null || !label.toLowerCase(Locale.ROOT).contains(sought));
            if (!labels.isEmpty()) {
                found = where(row -> labels.contains(row.label(Label.USER))
                        || labels.contains(row.state().shown()));
            }
            int hit = text.indexOf(sought);
            for (int run = 0; run < textEnds.size() && hit >= 0; run++) {
                if (hit < textEnds.getInt(run)) {
                    found.set(run);
                    hit = text.indexOf(sought, textEnds.getInt(run));
                }
            }
            return found;
        }

        /** The listed runs of a scope, in the order in which they were read. */
        public ChosenRuns all(Map<Dimension, @Nullable String> scope) {
            return runs(scope, "", Order.JOB_ID, false);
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
            return new ChosenRuns(
                    store,
                    LongArrayList.toList(
                            IntStream.iterate(first, same, other -> other + 1).mapToLong(handles::getLong)));
        }
    }
}
