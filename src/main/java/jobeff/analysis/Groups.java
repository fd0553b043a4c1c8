package jobeff.analysis;

import static java.util.Objects.requireNonNullElse;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jobeff.analysis.table.RunRow;
import jobeff.model.Amount;
import jobeff.model.Field;
import org.jspecify.annotations.Nullable;

/** Totals for each combination of some dimensions' values. */
public final class Groups implements Tally<Groups> {
    private final List<Dimension> dimensions;
    private final ZoneId zone;
    private final Map<Combination, Totals> groups = new LinkedHashMap<>();

    /** One combination, with its share of the weighted waste of all, and its totals in an earlier period if it was compared with one. */
    public record Group(
            List<@Nullable String> values,
            Totals totals,
            @Nullable Double share,
            @Nullable Totals previous) {}

    /** The groups with their earlier totals, and then those that have vanished. */
    public static List<Group> compared(List<Group> groups, List<Group> earlier) {
        Map<List<@Nullable String>, Totals> before = new LinkedHashMap<>();
        earlier.forEach(group -> before.put(group.values, group.totals));
        List<Group> rows = new ArrayList<>();
        groups.forEach(group -> rows.add(new Group(
                group.values,
                group.totals,
                group.share,
                requireNonNullElse(before.remove(group.values), new Totals()))));
        before.forEach((values, totals) -> rows.add(new Group(values, new Totals(), null, totals)));
        return rows;
    }

    /** A list would do, but its iterators are a large part of the cost of a run. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Combination(@Nullable String[] values) {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Combination key && Arrays.equals(values, key.values);
        }

        @Override
        public int hashCode() {
            return Arrays.hashCode(values);
        }
    }

    public Groups(List<Dimension> dimensions, ZoneId zone) {
        this.dimensions = dimensions;
        this.zone = zone;
    }

    public static Analysis<Groups, List<Group>> analysis(List<Dimension> dimensions, ZoneId zone) {
        Set<Field> fields = EnumSet.noneOf(Field.class);
        dimensions.forEach(dimension -> fields.addAll(dimension.fields()));
        return new Analysis<>(
                fields,
                () -> new Groups(dimensions, zone),
                scan -> scan.tally().worstFirst(scan.totals()),
                Analysis.Reads.ROWS);
    }

    @Override
    public void add(RunRow run) {
        if (run.counted()) {
            totalsOf(run).add(run);
        }
    }

    /** Adds runs that have been added up already. */
    public void add(List<@Nullable String> values, Totals totals) {
        groups.computeIfAbsent(new Combination(values.toArray(new String[0])), key -> new Totals())
                .merge(totals);
    }

    private Totals totalsOf(RunRow run) {
        @Nullable String[] values = new String[dimensions.size()];
        for (int index = 0; index < values.length; index++) {
            values[index] = dimensions.get(index).of(run, zone);
        }
        Combination key = new Combination(values);
        Totals known = groups.get(key);
        return known != null ? known : groups.computeIfAbsent(key, absent -> new Totals());
    }

    @Override
    public void merge(Groups later) {
        later.groups.forEach((key, totals) -> {
            Totals earlier = groups.putIfAbsent(key, totals);
            if (earlier != null) {
                earlier.merge(totals);
            }
        });
    }

    @Override
    public boolean addsUp(RunRow run) {
        return run.counted();
    }

    @Override
    public void addUpInto(Totals totals) {
        groups.values().forEach(totals::merge);
    }

    /** The same runs in fewer groups, by some of the dimensions. */
    public Groups by(Dimension... some) {
        Groups coarser = new Groups(List.of(some), zone);
        groups.forEach((key, totals) -> {
            @Nullable String[] values = new String[some.length];
            Arrays.setAll(values, index -> key.values[dimensions.indexOf(some[index])]);
            coarser.add(Arrays.asList(values), totals);
        });
        return coarser;
    }

    public List<Group> worstFirst(Totals all) {
        List<Group> rows = new ArrayList<>();
        groups.forEach((key, totals) -> rows.add(new Group(
                Arrays.asList(key.values),
                totals,
                Amount.ratio(totals.get(Sum.WEIGHTED_WASTE), all.get(Sum.WEIGHTED_WASTE)),
                null)));
        return new Ordering<Group>(List.of(
                        new Ordering.Key<>(group -> group.totals.get(Sum.WEIGHTED_WASTE), true),
                        new Ordering.Key<>(Group::values, false)))
                .sorted(rows);
    }
}
