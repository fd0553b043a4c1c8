package jobeff.analysis.usage;

import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Amount.known;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import jobeff.analysis.Analysis;
import jobeff.analysis.Dimension;
import jobeff.analysis.Scan;
import jobeff.analysis.Tally;
import jobeff.analysis.table.Figure;
import jobeff.analysis.table.RunRow;
import jobeff.model.Amount;
import jobeff.model.Times;
import jobeff.model.Window;
import org.jspecify.annotations.Nullable;

/** What each group held on each day of a window. A run's amounts are spread evenly from its start to its end, and the part in a gap is left out. */
public final class DailyUse implements Tally<DailyUse> {
    private final List<Dimension> dimensions;
    private final ZoneId zone;
    private final long since;
    private final long until;
    private final List<Gap> gaps;
    private final Map<List<@Nullable String>, NavigableMap<LocalDate, HeldTime>> groups = new HashMap<>();
    private final Map<LocalDate, Long> midnights = new HashMap<>();
    private long first = Long.MAX_VALUE;
    private long last = UNKNOWN;
    private long undated;
    private long shortest = Long.MAX_VALUE;
    private long longest;
    private boolean running;

    /** None of the dimensions is of time. */
    private DailyUse(List<Dimension> dimensions, long since, long until, List<Gap> gaps, ZoneId zone) {
        this.dimensions = dimensions;
        this.since = since;
        this.until = until;
        this.gaps = gaps;
        this.zone = zone;
    }

    public static Analysis<DailyUse, DailyUse> analysis(
            List<Dimension> by, Window window, List<Gap> gaps, ZoneId zone) {
        List<Dimension> dimensions = by.stream().filter(one -> !one.ofTime()).toList();
        long since = window.since() == null ? 0 : window.since().getEpochSecond();
        long until = window.until() == null ? Long.MAX_VALUE : window.until().getEpochSecond();
        return new Analysis<>(
                dimensions.stream().flatMap(one -> one.fields().stream()).collect(Collectors.toSet()),
                () -> new DailyUse(dimensions, since, until, gaps, zone),
                Scan::tally,
                Analysis.Reads.ROWS);
    }

    @Override
    public void add(RunRow run) {
        Times times = new Times(
                UNKNOWN, run.amount(Figure.START), run.amount(Figure.END), run.amount(Figure.ELAPSED), UNKNOWN);
        if (!run.started() || times.elapsed() == 0) {
            return;
        }
        // A running job's end is only what is expected, and HTCondor's start may be that of the last of several.
        long end = run.state().finished()
                ? times.endOrReach()
                : known(times.start()) && known(times.elapsed()) ? times.start() + times.elapsed() : UNKNOWN;
        long start =
                known(times.elapsed()) ? Math.min(Amount.or(times.start(), end), end - times.elapsed()) : times.start();
        if (!known(end) || !known(start)) {
            undated++;
            return;
        }
        running |= !run.state().finished();
        first = Math.min(first, start);
        last = Math.max(last, end);
        longest = Math.max(longest, end - start);
        long from = Math.max(start, since);
        long to = Math.min(end, until);
        if (from >= to) {
            return;
        }
        shortest = Math.min(shortest, end - start);
        List<@Nullable String> values = new ArrayList<>(dimensions.size());
        dimensions.forEach(dimension -> values.add(dimension.of(run, zone)));
        NavigableMap<LocalDate, HeldTime> days = groups.computeIfAbsent(values, absent -> new TreeMap<>());
        HeldTime whole = HeldTime.of(run);
        for (LocalDate day = LocalDate.ofInstant(Instant.ofEpochSecond(from), zone); from < to; day = day.plusDays(1)) {
            long next = Math.min(
                    to,
                    midnights.computeIfAbsent(
                            day, one -> one.plusDays(1).atStartOfDay(zone).toEpochSecond()));
            long covered = Gap.covered(gaps, from, next);
            if (covered > 0) {
                days.computeIfAbsent(day, absent -> new HeldTime()).add(whole, (double) covered / (end - start));
            }
            from = next;
        }
    }

    @Override
    public void merge(DailyUse later) {
        later.groups.forEach((values, days) -> {
            NavigableMap<LocalDate, HeldTime> own = groups.computeIfAbsent(values, absent -> new TreeMap<>());
            days.forEach((day, time) ->
                    own.computeIfAbsent(day, absent -> new HeldTime()).add(time, 1));
        });
        first = Math.min(first, later.first);
        last = Math.max(last, later.last);
        undated += later.undated;
        shortest = Math.min(shortest, later.shortest);
        longest = Math.max(longest, later.longest);
        running |= later.running;
    }

    public boolean reachesInto(List<Gap> others) {
        return known(last) && Gap.covered(others, first, last) < last - first;
    }

    /** The same, with gaps that no run reaches into. */
    public DailyUse with(List<Gap> others) {
        DailyUse copy = new DailyUse(dimensions, since, until, others, zone);
        copy.merge(this);
        return copy;
    }

    /** The same for a window whose sides are this one's, or midnights inside it. */
    public DailyUse within(Window window) {
        long from = window.since() == null ? since : window.since().getEpochSecond();
        long to = window.until() == null ? until : window.until().getEpochSecond();
        if (from == since && to == until) {
            return this;
        }
        DailyUse copy = new DailyUse(dimensions, from, to, gaps, zone);
        copy.merge(this);
        copy.groups
                .values()
                .forEach(days -> days.keySet()
                        .removeIf(day -> !window.overlaps(
                                day.atStartOfDay(zone).toEpochSecond(),
                                day.plusDays(1).atStartOfDay(zone).toEpochSecond())));
        copy.groups.values().removeIf(Map::isEmpty);
        return copy;
    }

    public List<Gap> gaps() {
        return gaps;
    }

    /** In seconds, of the runs that touch the window; 0 if none does. */
    public long shortestRun() {
        return shortest == Long.MAX_VALUE ? 0 : shortest;
    }

    /** In seconds, of all the runs seen. */
    public long longestRun() {
        return longest;
    }

    public boolean hasRunningJobs() {
        return running;
    }

    Map<List<@Nullable String>, NavigableMap<LocalDate, HeldTime>> groups() {
        return groups;
    }

    /** From the first start to the last end of all the runs seen; open if there were none. */
    public Window span() {
        return known(last) ? new Window(Instant.ofEpochSecond(first), Instant.ofEpochSecond(last)) : Window.OPEN;
    }

    /** The window, with any open side closed by the runs. */
    public Window period() {
        long from = since > 0 ? since : first;
        long to = until < Long.MAX_VALUE ? until : last;
        return from < to ? new Window(Instant.ofEpochSecond(from), Instant.ofEpochSecond(to)) : Window.OPEN;
    }

    /** The runs that have no times, and so are on no day. */
    public long undated() {
        return undated;
    }
}
