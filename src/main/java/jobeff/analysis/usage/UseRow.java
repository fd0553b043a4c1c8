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
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jobeff.analysis.Dimension;
import jobeff.analysis.Ordering;
import jobeff.model.Amount;
import jobeff.model.Capacity;
import jobeff.model.Resources;
import jobeff.model.Window;
import org.jspecify.annotations.Nullable;

/** One group's use, and the resource-seconds that there were in its days. */
public record UseRow(
        List<@Nullable String> values,
        HeldTime time,
        @Nullable Double capacityCores,
        @Nullable Double capacityGib,
        @Nullable Double capacityGpus) {
    private static final int MOST_DAYS = 62;

    /** Days or months, to suit the period. */
    public static Dimension usualDimension(Window period) {
        return period.since() != null
                        && period.until() != null
                        && Duration.between(period.since(), period.until()).toDays() > MOST_DAYS
                ? Dimension.MONTH
                : Dimension.DAY;
    }

    /** A row for each combination that occurs and, where all dimensions are of time, for each time in which nothing ran. */
    public static List<UseRow> of(DailyUse use, List<Dimension> by, Capacities capacities, ZoneId zone) {
        Map<LocalDate, Long> seconds = secondsByDay(use.period(), zone);
        Map<LocalDate, List<@Nullable String>> labels = new HashMap<>();
        Map<List<@Nullable String>, List<LocalDate>> daysOf = new LinkedHashMap<>();
        for (LocalDate day : seconds.keySet()) {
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
            daysOf.keySet().forEach(label -> sums.putIfAbsent(List.of(List.of(), label), HeldTime.idle()));
        }
        List<UseRow> rows = new ArrayList<>();
        sums.forEach((key, time) -> {
            Iterator<@Nullable String> group = key.get(0).iterator();
            Iterator<@Nullable String> label = key.get(1).iterator();
            List<@Nullable String> values = new ArrayList<>();
            by.forEach(one -> values.add((one.ofTime() ? label : group).next()));
            List<Capacity> parts =
                    capacities.of(valueOf(Dimension.CLUSTER, by, values), valueOf(Dimension.PARTITION, by, values));
            Map<LocalDate, Long> own =
                    requireNonNull(daysOf.get(key.get(1))).stream().collect(Collectors.toMap(day -> day, seconds::get));
            rows.add(new UseRow(
                    values,
                    time,
                    over(own, parts, Resources::cpus, 1),
                    over(own, parts, Resources::memoryBytes, Amount.GIB),
                    over(own, parts, Resources::gpus, 1)));
        });
        return new Ordering<UseRow>(List.of(
                        new Ordering.Key<>(row -> row.time.get(HeldTime.Quantity.CORES), true),
                        new Ordering.Key<>(UseRow::values, false)))
                .sorted(rows);
    }

    /** All the rows together. */
    public static UseRow total(DailyUse use, Capacities capacities, ZoneId zone) {
        HeldTime time = use.groups().isEmpty() ? HeldTime.idle() : new HeldTime();
        use.groups().values().forEach(days -> days.values().forEach(day -> time.add(day, 1)));
        Map<LocalDate, Long> seconds = secondsByDay(use.period(), zone);
        List<Capacity> parts = capacities.of(null, null);
        return new UseRow(
                List.of(),
                time,
                over(seconds, parts, Resources::cpus, 1),
                over(seconds, parts, Resources::memoryBytes, Amount.GIB),
                over(seconds, parts, Resources::gpus, 1));
    }

    private static @Nullable String valueOf(Dimension one, List<Dimension> by, List<@Nullable String> values) {
        return by.contains(one) ? values.get(by.indexOf(one)) : null;
    }

    private static Map<LocalDate, Long> secondsByDay(Window period, ZoneId zone) {
        Map<LocalDate, Long> seconds = new TreeMap<>();
        Instant until = period.until();
        for (Instant from = period.since(); from != null && until != null && from.isBefore(until); ) {
            LocalDate day = LocalDate.ofInstant(from, zone);
            Instant next = Collections.min(
                    List.of(until, day.plusDays(1).atStartOfDay(zone).toInstant()));
            seconds.put(day, Duration.between(from, next).toSeconds());
            from = next;
        }
        return seconds;
    }

    private static @Nullable Double over(
            Map<LocalDate, Long> seconds, List<Capacity> parts, ToLongFunction<Resources> amount, long unit) {
        double sum = 0;
        for (Capacity part : parts) {
            for (Map.Entry<LocalDate, Long> day : seconds.entrySet()) {
                long has = amount.applyAsLong(part.on(day.getKey()));
                sum += known(has) ? (double) has / unit * day.getValue() : Double.NaN;
            }
        }
        return parts.isEmpty() || Double.isNaN(sum) ? null : sum;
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
