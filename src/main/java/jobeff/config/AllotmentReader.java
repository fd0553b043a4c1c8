package jobeff.config;

import static jobeff.model.Amount.UNKNOWN;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import jobeff.model.Amount;
import jobeff.model.Budget;
import jobeff.model.Capacity;
import jobeff.model.Resources;
import org.jspecify.annotations.Nullable;

/** Reads what there is to share out: capacities and budgets. */
final class AllotmentReader {
    private static final List<String> AMOUNTS = List.of("cpus", "gpus", "memory_gib");

    private AllotmentReader() {}

    static Map<Capacity.Pool, Capacity> capacities(Section root) {
        Map<Capacity.Pool, Capacity> found = new HashMap<>();
        addSite(root, "", found);
        root.section("clusters")
                .keys()
                .forEach(name -> addSite(root.section("clusters").section(name), name, found));
        return Map.copyOf(found);
    }

    private static void addSite(Section site, String cluster, Map<Capacity.Pool, Capacity> found) {
        add(site, new Capacity.Pool(cluster, ""), found);
        site.section("partitions")
                .keys()
                .forEach(
                        name -> add(site.section("partitions").section(name), new Capacity.Pool(cluster, name), found));
    }

    /** A later date changes only the amounts that it names. */
    private static void add(Section parent, Capacity.Pool place, Map<Capacity.Pool, Capacity> found) {
        Section section = parent.section("capacity")
                .allowing(Stream.concat(AMOUNTS.stream(), Stream.of("from")).toList());
        Section later = section.section("from");
        NavigableMap<LocalDate, Section> changes = new TreeMap<>(Map.of(LocalDate.MIN, section));
        later.keys()
                .forEach(day ->
                        changes.put(date(later, day, day), later.section(day).allowing(AMOUNTS)));
        NavigableMap<LocalDate, Resources> amounts = new TreeMap<>();
        Resources has = new Resources(UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN);
        for (Map.Entry<LocalDate, Section> change : changes.entrySet()) {
            Section one = change.getValue();
            long cpus = amount(one, "cpus", 1, has.cpus());
            long gpus = amount(one, "gpus", 1, has.gpus());
            has = new Resources(UNKNOWN, cpus, gpus, amount(one, "memory_gib", Amount.GIB, has.memoryBytes()), UNKNOWN);
            amounts.put(change.getKey(), has);
        }
        if (!section.keys().isEmpty()) {
            found.put(place, new Capacity(amounts));
        }
    }

    private static long amount(Section section, String key, long unit, long otherwise) {
        Double value = section.number(key, 0, null);
        return value == null ? otherwise : Math.round(value * unit);
    }

    static List<Budget> budgets(Section section) {
        return section.keys().stream().map(account -> budget(section, account)).toList();
    }

    private static Budget budget(Section parent, String account) {
        List<String> units =
                Stream.of(Budget.Allowance.values()).map(Budget.Allowance::key).toList();
        Section section = parent.section(account)
                .allowing(Stream.concat(units.stream(), Stream.of("since", "until", "owner"))
                        .toList());
        List<Budget.Allowance> given = Stream.of(Budget.Allowance.values())
                .filter(unit -> section.text(unit.key(), null) != null)
                .toList();
        if (given.size() != 1) {
            throw parent.wrong(account, "given just one of " + String.join(", ", units));
        }
        LocalDate since = date(section, "since", section.text("since", ""));
        LocalDate until = date(section, "until", section.text("until", ""));
        if (!since.isBefore(until)) {
            throw section.wrong("until", "after 'since'");
        }
        double amount = section.required(given.get(0).key(), 0.001, 0);
        return new Budget(account, given.get(0), amount, since, until, section.text("owner", null));
    }

    private static LocalDate date(Section section, String key, @Nullable String text) {
        try {
            return LocalDate.parse(String.valueOf(text));
        } catch (DateTimeException notADate) {
            throw section.wrong(key, "a date such as 2026-01-31");
        }
    }
}
