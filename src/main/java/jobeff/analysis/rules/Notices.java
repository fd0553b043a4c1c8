package jobeff.analysis.rules;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import jobeff.model.Prices;
import jobeff.model.Site;
import org.jspecify.annotations.Nullable;

/** Finds what each user should be told. */
public final class Notices {
    /** The period of the runs that no mail has covered, and that of the others. */
    public static final int UNTOLD = 0;

    public static final int TOLD = 1;

    private final RuleTotals totals;
    private final Map<RunGroup.UserWorkload, List<GroupSums>> upToNow = new HashMap<>();

    private Notices(RuleTotals totals, @Nullable RuleTotals later) {
        this.totals = totals;
        Stream.concat(Stream.of(totals), Stream.ofNullable(later))
                .forEach(period -> period.groups()
                        .forEach((group, sums) -> upToNow.computeIfAbsent(
                                        group.workload(), workload -> new ArrayList<>(2))
                                .add(sums)));
    }

    /** Largest waste first. Runs of a {@code later} period count only where they show that the waste has stopped. */
    public static List<Notice> of(RuleTotals totals, @Nullable RuleTotals later) {
        Notices search = new Notices(totals, later);
        List<Notice> notices = new ArrayList<>();
        for (List<RunGroup> own : totals.byUser().values()) {
            List<RunGroup> counted =
                    own.stream().filter(group -> !group.excluded()).toList();
            List<RunGroup> untold =
                    counted.stream().filter(group -> group.period() == UNTOLD).toList();
            for (Rule rule : Rule.values()) {
                search.notice(untold, rule)
                        .or(() -> search.notice(counted, rule))
                        .or(() -> search.notice(own, rule))
                        .ifPresent(notices::add);
            }
        }
        notices.sort(Comparator.comparingDouble(notice -> -notice.weightedHours()));
        return notices;
    }

    private Optional<Notice> notice(List<RunGroup> own, Rule rule) {
        List<List<RunGroup>> workloads = totals.size(own, rule) < 1
                ? List.of()
                : totals.wasteful(own, rule).stream()
                        .filter(some ->
                                latestShare(some.get(0).workload(), rule) >= totals.allowedShare(some, rule) - 1e-12)
                        .toList();
        List<RunGroup> bad = workloads.stream().flatMap(List::stream).toList();
        if (totals.size(bad, rule) < 1) {
            return Optional.empty();
        }
        List<@Nullable String> currencies = bad.stream()
                .map(group -> totals.of(group).prices.currency())
                .distinct()
                .toList();
        double cost = 0;
        double weighted = 0;
        for (RunGroup group : bad) {
            Prices prices = totals.of(group).prices;
            Site.Weights weights = totals.of(group).site.weights();
            cost += totals.extent(group, rule).amount()
                    * rule.unit().rate(prices.coreHour(), prices.gibHour(), prices.gpuHour());
            weighted += totals.extent(group, rule).amount()
                    * rule.unit().rate(weights.cpu(), weights.memory(), weights.gpu());
        }
        return Optional.of(new Notice(
                own.get(0).workload().user(),
                rule,
                totals.sum(bad, rule),
                totals.sum(own, rule),
                bad.stream()
                        .filter(group -> totals.mayName(group, rule))
                        .map(group -> new Notice.WastefulGroup(group, totals.extent(group, rule)))
                        .sorted(Comparator.comparingDouble(one -> -one.extent().amount()))
                        .toList(),
                bad.get(0).workload().name(),
                Double.isNaN(weighted) ? 0 : weighted,
                Double.isNaN(cost) || currencies.size() > 1 ? null : cost,
                currencies.get(0),
                bad.stream().anyMatch(group -> group.period() == TOLD),
                bad.stream().anyMatch(RunGroup::excluded)));
    }

    private double latestShare(RunGroup.UserWorkload workload, Rule rule) {
        return requireNonNull(upToNow.get(workload)).stream()
                .flatMap(sums -> Stream.ofNullable(sums.latest.get(rule)))
                .reduce(GroupSums.Latest::plus)
                .map(latest -> latest.extent().share())
                .orElse(0.0);
    }
}
