package jobeff.analysis.detail;

import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Amount.known;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jobeff.analysis.Analysis;
import jobeff.analysis.Scan;
import jobeff.analysis.SiteDefaults;
import jobeff.analysis.Tally;
import jobeff.analysis.advice.Recommendation;
import jobeff.analysis.advice.WorkloadRuns;
import jobeff.analysis.table.RunRow;
import jobeff.model.Field;
import jobeff.model.Resources;
import jobeff.model.Run;
import org.jspecify.annotations.Nullable;

/**
 * What the site as a whole could have back.
 *
 * @param coreSeconds with {@code gibSeconds} and {@code cost}, what today's advice would have saved on the runs with today's requests
 */
public record SiteSavings(
        double coreSeconds, double gibSeconds, @Nullable Double cost, List<DefaultUse> defaults) {
    public static final double FITTED = 0.95;

    /** The runs that have a site's default: the share of it that they left unused, and the value that fits nearly all that succeeded. */
    public record DefaultUse(SiteDefaults.SiteDefault found, long runs, double unusedShare, long fitting) {}

    /** The runs of each request, until it is known which are defaults. */
    private static final class RequestUse implements Tally<RequestUse> {
        private final Map<SiteDefaults.Setting, Map<Long, LongArrayList>> needs = new HashMap<>();

        @Override
        public void add(RunRow row) {
            Run run = row.run();
            Long peak = run.used().peakBytes();
            Resources held = run.job().allocated();
            for (SiteDefaults.Defaulted what : run.counted() && run.succeeded()
                    ? SiteDefaults.Defaulted.values()
                    : new SiteDefaults.Defaulted[0]) {
                long need = what.of(
                        new Resources(held.nodes(), held.cpus(), held.gpus(), peak == null ? UNKNOWN : peak, UNKNOWN),
                        run.job().elapsed());
                if (known(need)) {
                    needs.computeIfAbsent(
                                    new SiteDefaults.Setting(run.text(Field.CLUSTER), run.text(Field.PARTITION), what),
                                    absent -> new HashMap<>())
                            .computeIfAbsent(what.of(held, run.job().times().limit()), absent -> new LongArrayList(1))
                            .add(need);
                }
            }
        }

        @Override
        public void merge(RequestUse later) {
            later.needs.forEach((setting, values) ->
                    values.forEach((value, more) -> needs.computeIfAbsent(setting, absent -> new HashMap<>())
                            .computeIfAbsent(value, absent -> new LongArrayList(1))
                            .addAll(more)));
        }

        Stream<DefaultUse> of(SiteDefaults.SiteDefault found) {
            long[] sorted = needs.getOrDefault(found.setting(), Map.of())
                    .getOrDefault(found.value(), new LongArrayList())
                    .toLongArray();
            Arrays.sort(sorted);
            return sorted.length == 0
                    ? Stream.of()
                    : Stream.of(new DefaultUse(
                            found,
                            sorted.length,
                            1
                                    - IntStream.range(0, sorted.length)
                                            .mapToDouble(index -> Math.min(1, sorted[index] / (double) found.value()))
                                            .average()
                                            .orElseThrow(),
                            sorted[(int) Math.ceil(FITTED * sorted.length) - 1]));
        }
    }

    public static Analysis<?, SiteSavings> analysis() {
        Analysis<SiteDefaults, List<SiteDefaults.SiteDefault>> found =
                new Analysis<>(Set.of(), SiteDefaults::new, scan -> scan.tally().found());
        Analysis<RequestUse, RequestUse> use = new Analysis<>(Set.of(), RequestUse::new, Scan::tally);
        return WorkloadRuns.unreplayed()
                .with(
                        found.with(
                                use,
                                (defaults, needs) ->
                                        defaults.stream().flatMap(needs::of).toList()),
                        (advice, defaults) -> new SiteSavings(
                                advice.stream()
                                        .mapToDouble(one -> one.hindsight().coreSeconds())
                                        .sum(),
                                advice.stream()
                                        .mapToDouble(one -> one.hindsight().gibSeconds())
                                        .sum(),
                                advice.stream()
                                        .map(Recommendation::savedCost)
                                        .filter(Objects::nonNull)
                                        .reduce(Double::sum)
                                        .orElse(null),
                                defaults));
    }
}
