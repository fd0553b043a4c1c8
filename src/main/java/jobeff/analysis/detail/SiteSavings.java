package jobeff.analysis.detail;

import static java.util.Objects.requireNonNull;
import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Amount.known;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import jobeff.analysis.KeptRows;
import jobeff.analysis.SiteDefaults;
import jobeff.analysis.Sum;
import jobeff.analysis.Totals;
import jobeff.analysis.advice.Evidence;
import jobeff.analysis.advice.Recommendation;
import jobeff.analysis.nodes.NodeHealth;
import jobeff.analysis.table.Figure;
import jobeff.analysis.table.Label;
import jobeff.analysis.table.RunRow;
import jobeff.model.Resource;
import jobeff.model.Resources;
import org.jspecify.annotations.Nullable;

/**
 * What the site as a whole could have back.
 *
 * @param cores in core-seconds
 * @param memory in GiB-seconds
 */
public record SiteSavings(
        Saving cores, Saving memory, @Nullable Double cost, List<DefaultUse> defaults, List<NodeHealth> suspects) {
    public static final double FITTED = 0.95;

    /** What today's advice would have saved on the runs with today's requests, of how much waste, and what holds back the rest. */
    public record Saving(double saved, double waste, Map<Obstacle, Double> heldBack) {
        static Saving of(
                List<Recommendation> advice,
                Resource resource,
                double waste,
                ToDoubleFunction<Evidence> unused,
                ToDoubleFunction<Evidence> saved) {
            return new Saving(
                    advice.stream()
                            .map(Recommendation::hindsight)
                            .mapToDouble(saved)
                            .sum(),
                    waste,
                    Obstacle.split(advice, resource, waste, unused, saved));
        }
    }

    /** The runs that have a site's default: the share of it that they left unused, and the value that fits nearly all that succeeded. */
    public record DefaultUse(SiteDefaults.SiteDefault found, long runs, double unusedShare, long fitting) {}

    /** {@code advice} is that of every workload. */
    static SiteSavings of(
            List<Recommendation> advice,
            Totals totals,
            List<SiteDefaults.SiteDefault> defaults,
            KeptRows rows,
            List<NodeHealth> nodes) {
        return new SiteSavings(
                Saving.of(
                        advice,
                        Resource.CPUS,
                        totals.orZero(Sum.CPU_WASTE),
                        Evidence::idleCoreSeconds,
                        Evidence::coreSeconds),
                Saving.of(
                        advice,
                        Resource.MEMORY,
                        totals.orZero(Sum.UNUSED_MEMORY),
                        Evidence::unusedGibSeconds,
                        Evidence::gibSeconds),
                advice.stream()
                        .map(Recommendation::savedCost)
                        .filter(Objects::nonNull)
                        .reduce(Double::sum)
                        .orElse(null),
                uses(defaults, rows),
                nodes.stream().filter(NodeHealth::suspect).toList());
    }

    private static List<DefaultUse> uses(List<SiteDefaults.SiteDefault> defaults, KeptRows rows) {
        Map<SiteDefaults.SiteDefault, LongArrayList> needs = new LinkedHashMap<>();
        defaults.forEach(found -> needs.put(found, new LongArrayList()));
        Map<List<@Nullable String>, List<SiteDefaults.SiteDefault>> byPartition = defaults.stream()
                .collect(Collectors.groupingBy(found ->
                        Arrays.asList(found.setting().cluster(), found.setting().partition())));
        rows.forEach(row -> {
            for (SiteDefaults.SiteDefault found : byPartition.getOrDefault(
                    Arrays.asList(row.label(Label.CLUSTER), row.label(Label.PARTITION)), List.of())) {
                long need = amount(found, row, Figure.PEAK_BYTES, Figure.ELAPSED);
                if (row.succeeded()
                        && known(need)
                        && amount(found, row, Figure.MEMORY_BYTES, Figure.LIMIT) == found.value()) {
                    requireNonNull(needs.get(found)).add(need);
                }
            }
        });
        return needs.entrySet().stream()
                .filter(need -> !need.getValue().isEmpty())
                .map(need ->
                        use(need.getKey(), need.getValue().longStream().sorted().toArray()))
                .toList();
    }

    private static long amount(SiteDefaults.SiteDefault found, RunRow row, Figure bytes, Figure seconds) {
        return found.setting()
                .what()
                .of(
                        new Resources(UNKNOWN, row.amount(Figure.CPUS), UNKNOWN, row.amount(bytes), UNKNOWN),
                        row.amount(seconds));
    }

    private static DefaultUse use(SiteDefaults.SiteDefault found, long[] sortedNeeds) {
        double used = Arrays.stream(sortedNeeds)
                .mapToDouble(need -> Math.min(1, need / (double) found.value()))
                .average()
                .orElseThrow();
        return new DefaultUse(
                found, sortedNeeds.length, 1 - used, sortedNeeds[(int) Math.ceil(FITTED * sortedNeeds.length) - 1]);
    }
}
