package jobeff.analysis.detail;

import static java.util.Objects.requireNonNullElse;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import jobeff.analysis.Dimension;
import jobeff.analysis.Tally;
import jobeff.analysis.Trends;
import jobeff.analysis.table.RunRow;
import jobeff.model.Run;
import org.jspecify.annotations.Nullable;

/** A few figures of every run. They are kept because the groups that get a {@link GroupDetail} are only known after the scan. */
final class RunFigures implements Tally<RunFigures> {
    /** A handle, a start, an end, and then core-seconds, idle core-seconds and weighted waste as a double's bits. */
    private static final int WIDTH = 6;

    private static final List<Dimension> LABELS =
            List.of(Dimension.USER, Dimension.ACCOUNT, Dimension.PARTITION, Dimension.WORKLOAD);

    private final List<@Nullable String> labels = new ArrayList<>();
    private final LongArrayList numbers = new LongArrayList();
    private final List<RunFigures> parts = new ArrayList<>();

    @Override
    public void add(RunRow row) {
        Run run = row.run();
        if (run.counted()) {
            LABELS.forEach(label -> labels.add(label.of(row, ZoneOffset.UTC)));
            numbers.addAll(LongArrayList.of(
                    row.handle(),
                    Trends.startOf(row),
                    run.end(),
                    bits(run.held().coreSeconds()),
                    bits(run.cpuWaste()),
                    bits(run.weightedWaste())));
        }
    }

    private static long bits(@Nullable Double value) {
        return Double.doubleToLongBits(requireNonNullElse(value, Double.NaN));
    }

    @Override
    public void merge(RunFigures later) {
        later.numbers.trim();
        parts.add(later);
    }

    /** A trend, and the handles of the runs that wasted most. */
    static final class GroupTrend {
        final Trends trends;
        private final int most;
        private final TreeSet<Map.Entry<Double, Long>> worst = new TreeSet<>(
                Map.Entry.<Double, Long>comparingByKey().reversed().thenComparing(Map.Entry.comparingByValue()));

        GroupTrend(long stepHours, int most) {
            trends = new Trends(stepHours);
            this.most = most;
        }

        private void add(LongArrayList numbers, int at) {
            trends.hold(
                    numbers.getLong(at + 1),
                    numbers.getLong(at + 2),
                    Double.longBitsToDouble(numbers.getLong(at + 3)),
                    Double.longBitsToDouble(numbers.getLong(at + 4)));
            double waste = Double.longBitsToDouble(numbers.getLong(at + 5));
            if (waste > 0
                    && (worst.size() < most || waste > worst.last().getKey())
                    && worst.add(Map.entry(waste, numbers.getLong(at)))
                    && worst.size() > most) {
                worst.pollLast();
            }
        }

        LongArrayList worst() {
            return LongArrayList.wrap(
                    worst.stream().mapToLong(Map.Entry::getValue).toArray());
        }
    }

    /** Fills the trends of some users, accounts or partitions, or of some users' workloads. */
    void trace(Dimension kind, Map<List<@Nullable String>, GroupTrend> trends) {
        int place = LABELS.indexOf(kind);
        for (int run = 0; run * WIDTH < numbers.size(); run++) {
            String value = labels.get(run * LABELS.size() + place);
            GroupTrend trend = trends.get(
                    kind == Dimension.WORKLOAD
                            ? Arrays.asList(labels.get(run * LABELS.size()), value)
                            : Collections.singletonList(value));
            if (trend != null) {
                trend.add(numbers, run * WIDTH);
            }
        }
        parts.forEach(part -> part.trace(kind, trends));
    }
}
