package jobeff.analysis.usage;

import static java.util.Objects.requireNonNull;
import static jobeff.model.Amount.known;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import jobeff.analysis.Dimension;
import jobeff.analysis.Ordering;
import jobeff.model.Amount;
import jobeff.model.Capacity;
import jobeff.model.Resources;
import jobeff.model.Window;
import org.jspecify.annotations.Nullable;

/**
 * One group's use, and the resource-seconds that there were in its days. Both are of the time that the input covers.
 *
 * @param coveredShare the share of the row's time that this is
 */
public record UseRow(
        List<@Nullable String> values,
        HeldTime time,
        @Nullable Double capacityCores,
        @Nullable Double capacityGib,
        @Nullable Double capacityGpus,
        @Nullable Double coveredShare) {
    private static final int MOST_DAYS = 62;

    /** The seconds of a day that lie in the period, and how many of them the input covers. */
    private record Day(LocalDate date, long seconds, long covered) {}

    /** Days or months, to suit the period. */
    public static Dimension usualDimension(Window period) {
        return period.since() != null
                        && period.until() != null
                        && Duration.between(period.since(), period.until()).toDays() > MOST_DAYS
                ? Dimension.MONTH
                : Dimension.DAY;
    }

    /** A row for each combination that occurs and, where all dimensions are of time, for each time that was idle or has no data. */
    public static List<UseRow> of(DailyUse use, List<Dimension> by, Capacities capacities, ZoneId zone) {
        Map<LocalDate, Day> calendar = days(use, zone);
        Map<LocalDate, List<@Nullable String>> labels = new HashMap<>();
        Map<List<@Nullable String>, List<LocalDate>> daysOf = new LinkedHashMap<>();
        for (LocalDate day : calendar.keySet()) {
            List<@Nullable String> own = new ArrayList<>();
            by.stream()
                    .filter(Dimension::ofTime)
                    .forEach(one -> own.add(one.at(day.atStartOfDay(zone).toEpochSecond(), zone)));
            labels.put(day, own);
            daysOf.computeIfAbsent(own, absent -> new ArrayList<>()).add(day);
        }
        Map<List<List<@Nullable String>>, HeldTime> sums = new HashMap<>();
        use.groups()
                .forEach((group, days) -> days.forEach((day, time) -> sums.computeIfAbsent(
                                List.of(group, requireNonNull(labels.get(day))), absent -> new HeldTime())
                        .add(time, 1)));
        if (by.stream().allMatch(Dimension::ofTime)) {
            daysOf.forEach((label, days) -> sums.putIfAbsent(
                    List.of(List.of(), label),
                    withNoRuns(days.stream().map(calendar::get).toList())));
        }
        List<UseRow> rows = new ArrayList<>();
        sums.forEach((key, time) -> {
            Iterator<@Nullable String> group = key.get(0).iterator();
            Iterator<@Nullable String> label = key.get(1).iterator();
            List<@Nullable String> values = new ArrayList<>();
            by.forEach(one -> values.add((one.ofTime() ? label : group).next()));
            List<Capacity> parts =
                    capacities.of(valueOf(Dimension.CLUSTER, by, values), valueOf(Dimension.PARTITION, by, values));
            rows.add(over(
                    values,
                    time,
                    requireNonNull(daysOf.get(key.get(1))).stream()
                            .map(calendar::get)
                            .toList(),
                    parts));
        });
        return new Ordering<UseRow>(List.of(
                        new Ordering.Key<>(row -> row.time.get(HeldTime.Quantity.CORES), true),
                        new Ordering.Key<>(UseRow::values, false)))
                .sorted(rows);
    }

    /** All the rows together. */
    public static UseRow total(DailyUse use, Capacities capacities, ZoneId zone) {
        List<Day> all = List.copyOf(days(use, zone).values());
        HeldTime time = use.groups().values().stream().allMatch(Map::isEmpty) ? withNoRuns(all) : new HeldTime();
        use.groups().values().forEach(days -> days.values().forEach(day -> time.add(day, 1)));
        return over(List.of(), time, all, capacities.of(null, null));
    }

    /** Time without runs was idle only if the input covers some of it. */
    private static HeldTime withNoRuns(List<Day> days) {
        return days.isEmpty() || days.stream().anyMatch(day -> day.covered > 0) ? HeldTime.idle() : new HeldTime();
    }

    private static UseRow over(List<@Nullable String> values, HeldTime time, List<Day> days, List<Capacity> parts) {
        List<Day> covered = days.stream().filter(day -> day.covered > 0).toList();
        return new UseRow(
                values,
                time,
                capacity(covered, parts, Resources::cpus, 1),
                capacity(covered, parts, Resources::memoryBytes, Amount.GIB),
                capacity(covered, parts, Resources::gpus, 1),
                Amount.ratio(
                        days.stream().mapToDouble(Day::covered).sum(),
                        days.stream().mapToDouble(Day::seconds).sum()));
    }

    private static @Nullable String valueOf(Dimension one, List<Dimension> by, List<@Nullable String> values) {
        return by.contains(one) ? values.get(by.indexOf(one)) : null;
    }

    private static Map<LocalDate, Day> days(DailyUse use, ZoneId zone) {
        Window period = use.period();
        Map<LocalDate, Day> days = new TreeMap<>();
        Instant until = period.until();
        for (Instant from = period.since(); from != null && until != null && from.isBefore(until); ) {
            LocalDate day = LocalDate.ofInstant(from, zone);
            Instant next = Collections.min(
                    List.of(until, day.plusDays(1).atStartOfDay(zone).toInstant()));
            days.put(
                    day,
                    new Day(
                            day,
                            next.getEpochSecond() - from.getEpochSecond(),
                            Gap.covered(use.gaps(), from.getEpochSecond(), next.getEpochSecond())));
            from = next;
        }
        return days;
    }

    private static @Nullable Double capacity(
            List<Day> days, List<Capacity> parts, ToLongFunction<Resources> amount, long unit) {
        double sum = 0;
        for (Capacity part : parts) {
            for (Day day : days) {
                long has = amount.applyAsLong(part.on(day.date));
                sum += known(has) ? (double) has / unit * day.covered : Double.NaN;
            }
        }
        return parts.isEmpty() || days.isEmpty() || Double.isNaN(sum) ? null : sum;
    }

    public @Nullable Double utilization() {
        return Amount.ratio(time.get(HeldTime.Quantity.CORES), capacityCores);
    }

    public @Nullable Double memoryUtilization() {
        return Amount.ratio(time.get(HeldTime.Quantity.GIB), capacityGib);
    }

    public @Nullable Double gpuUtilization() {
        return Amount.ratio(time.get(HeldTime.Quantity.GPUS), capacityGpus);
    }

    /** Times in whole seconds can add a little. */
    public boolean overCapacity() {
        return Stream.of(utilization(), memoryUtilization(), gpuUtilization())
                .anyMatch(share -> share != null && share > 1.01);
    }
}
