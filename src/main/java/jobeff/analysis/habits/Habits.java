package jobeff.analysis.habits;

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
import jobeff.model.Habit;
import jobeff.model.Prices;
import jobeff.model.Run;
import jobeff.model.Site;
import org.jspecify.annotations.Nullable;

/** Each workload's habits, and whether its latest runs still show them. */
public final class Habits implements Tally<Habits> {
    private static final Habit[] ALL = Habit.values();
    private static final int FEWEST_FAILURES = 5;

    private final Predicate<Run> told;
    private final Predicate<Run> excluded;
    private final Map<Circumstances, Sums> places = new LinkedHashMap<>();
    private final Set<List<@Nullable String>> measuringGpus = new HashSet<>();

    /** A user's workload. */
    private record Subject(
            String user, @Nullable String cluster, @Nullable String name) {}

    /** Those of its runs that go by the same rules. */
    private record Circumstances(Subject subject, @Nullable String partition, boolean told, boolean excluded) {}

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
        final Map<Habit, Habit.Trigger> triggers = new EnumMap<>(Habit.class);
        final Map<Habit, Extent> extents = new EnumMap<>(Habit.class);
        final Map<Habit, Latest> latest = new EnumMap<>(Habit.class);

        Sums(Run run) {
            site = run.site();
            prices = run.prices();
            for (Habit habit : ALL) {
                triggers.put(habit, site.trigger(habit, run.partition()));
            }
        }

        Habit.Trigger trigger(Habit habit) {
            return requireNonNull(triggers.get(habit));
        }
    }

    private Habits(Predicate<Run> told, Predicate<Run> excluded) {
        this.told = told;
        this.excluded = excluded;
    }

    public static Analysis<Habits, Habits> analysis(Predicate<Run> told, Predicate<Run> excluded) {
        Set<Field> fields = EnumSet.of(Field.USER, Field.ACCOUNT, Field.PARTITION);
        fields.addAll(Workload.FIELDS);
        return new Analysis<>(fields, () -> new Habits(told, excluded), Scan::tally, false);
    }

    @Override
    public void add(Run run, long handle) {
        String user = run.text(Field.USER);
        if (requireNonNullElse(run.used().gpuEfficiency(), 0.0) > 0
                || requireNonNullElse(run.used().gpuPeak(), 0.0) > 0) {
            measuringGpus.add(Arrays.asList(run.text(Field.CLUSTER), run.text(Field.PARTITION)));
        }
        if (user == null || !HabitMeasures.tells(run)) {
            return;
        }
        Sums sums = places.computeIfAbsent(
                new Circumstances(
                        new Subject(user, run.text(Field.CLUSTER), Workload.nameOf(run)),
                        run.text(Field.PARTITION),
                        told.test(run),
                        excluded.test(run)),
                place -> new Sums(run));
        HabitMeasures measures = new HabitMeasures(run);
        long submit = Amount.or(
                run.job().times().submit(),
                Amount.or(run.job().times().start(), run.id().number()));
        for (Habit habit : ALL) {
            Extent extent = measures.of(habit, sums.trigger(habit));
            if (extent != null) {
                sums.extents.merge(habit, extent, Extent::plus);
                sums.latest.merge(habit, new Latest(submit, extent), Latest::plus);
            }
        }
    }

    @Override
    public void merge(Habits later) {
        measuringGpus.addAll(later.measuringGpus);
        later.places.forEach((place, more) -> {
            Sums sums = places.putIfAbsent(place, more);
            if (sums != null) {
                more.extents.forEach((habit, extent) -> sums.extents.merge(habit, extent, Extent::plus));
                more.latest.forEach((habit, latest) -> sums.latest.merge(habit, latest, Latest::plus));
            }
        });
    }

    private Map<String, List<Circumstances>> byUser() {
        return places.keySet().stream()
                .collect(Collectors.groupingBy(place -> place.subject.user, TreeMap::new, Collectors.toList()));
    }

    private Sums at(Circumstances place) {
        return requireNonNull(places.get(place));
    }

    /** No GPU use may only mean that none is recorded there. */
    private Extent extent(Circumstances place, Habit habit) {
        Extent extent = at(place).extents.getOrDefault(habit, Extent.NOTHING);
        boolean blind = habit == Habit.IDLE_GPUS
                && extent.bad() > 0
                && !measuringGpus.contains(Arrays.asList(place.subject.cluster, place.partition));
        return blind || !at(place).trigger(habit).on() ? Extent.NOTHING : extent;
    }

    private Extent sum(List<Circumstances> some, Habit habit) {
        return some.stream().map(place -> extent(place, habit)).reduce(Extent.NOTHING, Extent::plus);
    }

    /** Each user's extents, over the runs that no mail covered. */
    public BiFunction<String, Habit, Extent> untold() {
        Map<String, List<Circumstances>> users = byUser();
        return (user, habit) -> sum(
                users.getOrDefault(user, List.of()).stream()
                        .filter(place -> !place.told && !place.excluded)
                        .toList(),
                habit);
    }

    /** Largest waste first. Runs of a {@code later} period count only where they show that a habit is gone. */
    public List<Notice> notices(@Nullable Habits later) {
        Map<Subject, List<Sums>> everything = new HashMap<>();
        Stream.concat(Stream.of(this), Stream.ofNullable(later))
                .forEach(period -> period.places.forEach((place, sums) -> everything
                        .computeIfAbsent(place.subject, subject -> new ArrayList<>(2))
                        .add(sums)));
        List<Notice> notices = new ArrayList<>();
        byUser().values().forEach(own -> {
            for (Habit habit : ALL) {
                List<Circumstances> counted =
                        own.stream().filter(place -> !place.excluded).toList();
                notice(counted.stream().filter(place -> !place.told).toList(), habit, everything)
                        .or(() -> notice(counted, habit, everything))
                        .or(() -> notice(own, habit, everything))
                        .ifPresent(notices::add);
            }
        });
        notices.sort(Comparator.comparingDouble(notice -> -notice.weightedHours()));
        return notices;
    }

    private Optional<Notice> notice(List<Circumstances> own, Habit habit, Map<Subject, List<Sums>> everything) {
        if (size(own, habit) < 1) {
            return Optional.empty();
        }
        List<Notice.Culprit> culprits = new ArrayList<>();
        List<Circumstances> bad = new ArrayList<>();
        own.stream()
                .collect(Collectors.groupingBy(Circumstances::subject, LinkedHashMap::new, Collectors.toList()))
                .forEach((subject, some) -> {
                    Extent extent = sum(some, habit);
                    double allowed = some.stream()
                            .mapToDouble(place -> extent(place, habit).whole()
                                    * at(place).trigger(habit).percent()
                                    / 100)
                            .sum();
                    if (extent.bad() > 0
                            && extent.bad() >= allowed
                            && (habit != Habit.REPEATED_FAILURES || extent.runs() >= FEWEST_FAILURES)
                            && latestShare(requireNonNull(everything.get(subject)), habit)
                                    >= allowed / extent.whole()) {
                        culprits.add(new Notice.Culprit(subject.cluster, subject.name, extent));
                        bad.addAll(some);
                    }
                });
        culprits.sort(Comparator.comparingDouble(culprit -> -culprit.extent().amount()));
        if (size(bad, habit) < 1) {
            return Optional.empty();
        }
        List<@Nullable String> currencies = bad.stream()
                .map(place -> at(place).prices.currency())
                .distinct()
                .toList();
        double cost = bad.stream()
                .mapToDouble(place -> extent(place, habit).amount()
                        * hourly(
                                habit,
                                at(place).prices.coreHour(),
                                at(place).prices.gibHour(),
                                at(place).prices.gpuHour()))
                .sum();
        double weighted = bad.stream()
                .mapToDouble(place -> extent(place, habit).amount()
                        * hourly(
                                habit,
                                at(place).site.weights().cpu(),
                                at(place).site.weights().memory(),
                                at(place).site.weights().gpu()))
                .sum();
        return Optional.of(new Notice(
                own.get(0).subject.user,
                habit,
                sum(bad, habit),
                sum(own, habit),
                culprits,
                Double.isNaN(weighted) ? 0 : weighted,
                Double.isNaN(cost) || currencies.size() > 1 ? null : cost,
                currencies.get(0),
                bad.stream().anyMatch(Circumstances::told),
                bad.stream().anyMatch(Circumstances::excluded)));
    }

    /** From 1 up, the amount is large enough. */
    private double size(List<Circumstances> some, Habit habit) {
        return some.stream()
                .mapToDouble(place ->
                        extent(place, habit).amount() / at(place).trigger(habit).amount())
                .sum();
    }

    private static double latestShare(List<Sums> all, Habit habit) {
        return all.stream()
                .flatMap(sums -> Stream.ofNullable(sums.latest.get(habit)))
                .reduce(Latest::plus)
                .map(latest -> latest.extent.share())
                .orElse(0.0);
    }

    /** Not a number where there is no rate, and for time that was never held. */
    private static double hourly(Habit habit, @Nullable Double core, @Nullable Double gib, @Nullable Double gpu) {
        Double rate = switch (habit) {
            case TIME_LIMIT, TINY_JOBS -> null;
            case UNUSED_MEMORY, MEMORY_PER_GPU -> gib;
            case IDLE_GPUS, LOW_GPU_EFFICIENCY -> gpu;
            default -> core;
        };
        return rate == null ? Double.NaN : rate;
    }
}
