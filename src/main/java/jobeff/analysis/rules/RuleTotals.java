package jobeff.analysis.rules;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jobeff.analysis.Analysis;
import jobeff.analysis.Scan;
import jobeff.analysis.Tally;
import jobeff.analysis.Workload;
import jobeff.model.Amount;
import jobeff.model.Field;
import jobeff.model.Prices;
import jobeff.model.Run;
import jobeff.model.Site;
import jobeff.model.Trigger;
import org.jspecify.annotations.Nullable;

/** How far each workload breaks each rule, and whether its latest runs still do. */
public final class RuleTotals implements Tally<RuleTotals> {
    private static final Rule[] ALL = Rule.values();
    private static final int FEWEST_FAILURES = 5;

    private final Predicate<Run> told;
    private final Predicate<Run> excluded;
    private final Map<RunGroup, Sums> places = new LinkedHashMap<>();
    private final Set<List<@Nullable String>> measuringGpus = new HashSet<>();

    /** A user's workload. */
    private record UserWorkload(
            String user, @Nullable String cluster, @Nullable String name) {}

    /** Those of its runs that go by the same rules. */
    private record RunGroup(UserWorkload subject, @Nullable String partition, boolean told, boolean excluded) {}

    /** The runs that were submitted last. */
    private record Latest(long submit, Extent extent) {
        Latest plus(Latest other) {
            return submit == other.submit
                    ? new Latest(submit, extent.plus(other.extent))
                    : submit > other.submit ? this : other;
        }
    }

    /** What one place's runs add up to. */
    private static final class Sums {
        final Site site;
        final Prices prices;
        final Map<Rule, Trigger> triggers = new EnumMap<>(Rule.class);
        final Map<Rule, Extent> extents = new EnumMap<>(Rule.class);
        final Map<Rule, Latest> latest = new EnumMap<>(Rule.class);

        Sums(Run run) {
            site = run.site();
            prices = run.prices();
            for (Rule rule : ALL) {
                triggers.put(rule, site.trigger(rule.key(), rule.usual(), run.partition()));
            }
        }

        Trigger trigger(Rule rule) {
            return requireNonNull(triggers.get(rule));
        }
    }

    private RuleTotals(Predicate<Run> told, Predicate<Run> excluded) {
        this.told = told;
        this.excluded = excluded;
    }

    public static Analysis<RuleTotals, RuleTotals> analysis(Predicate<Run> told, Predicate<Run> excluded) {
        Set<Field> fields = EnumSet.of(Field.USER, Field.ACCOUNT, Field.PARTITION);
        fields.addAll(Workload.FIELDS);
        return new Analysis<>(fields, () -> new RuleTotals(told, excluded), Scan::tally, false);
    }

    @Override
    public void add(Run run, long handle) {
        String user = run.text(Field.USER);
        if (requireNonNullElse(run.used().gpuEfficiency(), 0.0) > 0
                || requireNonNullElse(run.used().gpuPeak(), 0.0) > 0) {
            measuringGpus.add(Arrays.asList(run.text(Field.CLUSTER), run.text(Field.PARTITION)));
        }
        if (user == null || !RuleMeasures.tells(run)) {
            return;
        }
        Sums sums = places.computeIfAbsent(
                new RunGroup(
                        new UserWorkload(user, run.text(Field.CLUSTER), Workload.nameOf(run)),
                        run.text(Field.PARTITION),
                        told.test(run),
                        excluded.test(run)),
                place -> new Sums(run));
        RuleMeasures measures = new RuleMeasures(run, sums.triggers);
        long submit = Amount.or(
                run.job().times().submit(),
                Amount.or(run.job().times().start(), run.id().number()));
        for (Rule rule : ALL) {
            Extent extent = rule.measure(measures);
            if (extent != null) {
                sums.extents.merge(rule, extent, Extent::plus);
                sums.latest.merge(rule, new Latest(submit, extent), Latest::plus);
            }
        }
    }

    @Override
    public void merge(RuleTotals later) {
        measuringGpus.addAll(later.measuringGpus);
        later.places.forEach((place, more) -> {
            Sums sums = places.putIfAbsent(place, more);
            if (sums != null) {
                more.extents.forEach((rule, extent) -> sums.extents.merge(rule, extent, Extent::plus));
                more.latest.forEach((rule, latest) -> sums.latest.merge(rule, latest, Latest::plus));
            }
        });
    }

    private Map<String, List<RunGroup>> byUser() {
        return places.keySet().stream()
                .collect(Collectors.groupingBy(place -> place.subject.user, TreeMap::new, Collectors.toList()));
    }

    private Sums at(RunGroup place) {
        return requireNonNull(places.get(place));
    }

    /** No GPU use may only mean that none is recorded there. */
    private Extent extent(RunGroup place, Rule rule) {
        Extent extent = at(place).extents.getOrDefault(rule, Extent.NOTHING);
        boolean blind = rule == Rule.IDLE_GPUS
                && extent.bad() > 0
                && !measuringGpus.contains(Arrays.asList(place.subject.cluster, place.partition));
        return blind || !at(place).trigger(rule).on() ? Extent.NOTHING : extent;
    }

    private Extent sum(List<RunGroup> some, Rule rule) {
        return some.stream().map(place -> extent(place, rule)).reduce(Extent.NOTHING, Extent::plus);
    }

    /** Each user's extents, over the runs that no mail covered. */
    public BiFunction<String, Rule, Extent> untold() {
        Map<String, List<RunGroup>> users = byUser();
        return (user, rule) -> sum(
                users.getOrDefault(user, List.of()).stream()
                        .filter(place -> !place.told && !place.excluded)
                        .toList(),
                rule);
    }

    /** Largest waste first. Runs of a {@code later} period count only where they show that the waste has stopped. */
    public List<Notice> notices(@Nullable RuleTotals later) {
        Map<UserWorkload, List<Sums>> everything = new HashMap<>();
        Stream.concat(Stream.of(this), Stream.ofNullable(later))
                .forEach(period -> period.places.forEach((place, sums) -> everything
                        .computeIfAbsent(place.subject, subject -> new ArrayList<>(2))
                        .add(sums)));
        List<Notice> notices = new ArrayList<>();
        byUser().values().forEach(own -> {
            for (Rule rule : ALL) {
                List<RunGroup> counted =
                        own.stream().filter(place -> !place.excluded).toList();
                notice(counted.stream().filter(place -> !place.told).toList(), rule, everything)
                        .or(() -> notice(counted, rule, everything))
                        .or(() -> notice(own, rule, everything))
                        .ifPresent(notices::add);
            }
        });
        notices.sort(Comparator.comparingDouble(notice -> -notice.weightedHours()));
        return notices;
    }

    private Optional<Notice> notice(List<RunGroup> own, Rule rule, Map<UserWorkload, List<Sums>> everything) {
        if (size(own, rule) < 1) {
            return Optional.empty();
        }
        List<Notice.WastefulWorkload> wasteful = new ArrayList<>();
        List<RunGroup> bad = new ArrayList<>();
        own.stream()
                .collect(Collectors.groupingBy(RunGroup::subject, LinkedHashMap::new, Collectors.toList()))
                .forEach((subject, some) -> {
                    Extent extent = sum(some, rule);
                    double allowed = some.stream()
                            .mapToDouble(place -> extent(place, rule).whole()
                                    * at(place).trigger(rule).percent()
                                    / 100)
                            .sum();
                    if (extent.bad() > 0
                            && extent.bad() >= allowed
                            && (rule != Rule.REPEATED_FAILURES || extent.runs() >= FEWEST_FAILURES)
                            && latestShare(requireNonNull(everything.get(subject)), rule) >= allowed / extent.whole()) {
                        wasteful.add(new Notice.WastefulWorkload(subject.cluster, subject.name, extent));
                        bad.addAll(some);
                    }
                });
        wasteful.sort(Comparator.comparingDouble(workload -> -workload.extent().amount()));
        if (size(bad, rule) < 1) {
            return Optional.empty();
        }
        List<@Nullable String> currencies = bad.stream()
                .map(place -> at(place).prices.currency())
                .distinct()
                .toList();
        double cost = bad.stream()
                .mapToDouble(place -> extent(place, rule).amount()
                        * rule.unit()
                                .rate(
                                        at(place).prices.coreHour(),
                                        at(place).prices.gibHour(),
                                        at(place).prices.gpuHour()))
                .sum();
        double weighted = bad.stream()
                .mapToDouble(place -> extent(place, rule).amount()
                        * rule.unit()
                                .rate(
                                        at(place).site.weights().cpu(),
                                        at(place).site.weights().memory(),
                                        at(place).site.weights().gpu()))
                .sum();
        return Optional.of(new Notice(
                own.get(0).subject.user,
                rule,
                sum(bad, rule),
                sum(own, rule),
                wasteful,
                Double.isNaN(weighted) ? 0 : weighted,
                Double.isNaN(cost) || currencies.size() > 1 ? null : cost,
                currencies.get(0),
                bad.stream().anyMatch(RunGroup::told),
                bad.stream().anyMatch(RunGroup::excluded)));
    }

    /** From 1 up, the amount is large enough. */
    private double size(List<RunGroup> some, Rule rule) {
        return some.stream()
                .mapToDouble(place ->
                        extent(place, rule).amount() / at(place).trigger(rule).amount())
                .sum();
    }

    private static double latestShare(List<Sums> all, Rule rule) {
        return all.stream()
                .flatMap(sums -> Stream.ofNullable(sums.latest.get(rule)))
                .reduce(Latest::plus)
                .map(latest -> latest.extent.share())
                .orElse(0.0);
    }
}
