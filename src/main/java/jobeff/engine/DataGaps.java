package jobeff.engine;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jobeff.analysis.Answer;
import jobeff.analysis.Selection;
import jobeff.analysis.usage.DailyUse;
import jobeff.analysis.usage.Gap;
import jobeff.model.Field;
import jobeff.model.WarningCode;
import jobeff.model.Window;
import jobeff.source.CoveredWindow;
import jobeff.source.Diagnostics;
import jobeff.source.JobSource;
import org.jspecify.annotations.Nullable;

/** Tells the times for which a source has no data from those in which nothing ran. */
final class DataGaps {
    private static final long HOUR = 3600;
    /** A file that does not say what it covers may be quiet for anything less than the shortest day. */
    private static final long QUIET_FILE = 23 * HOUR;
    /** Slurm does not say that it has purged records, but a whole cluster is not idle for this long. */
    private static final long QUIET_CLUSTER = 28 * 24 * HOUR;

    private DataGaps() {}

    /** The gaps in a window, in order. {@code use} is what {@code answer} found in it. */
    static List<Gap> of(Engine engine, Window window, Answer<?> answer, DailyUse use) {
        Request request = engine.request();
        Window period = use.period();
        if (period.open()) {
            return List.of();
        }
        Gap all = between(period);
        if (request.source().live()) {
            return beforeFirstRecord(engine, all, answer, use);
        }
        List<CoveredWindow> spans = request.source().spans();
        boolean history = request.source() instanceof ScannableSource;
        if (!history && spans.isEmpty() && !use.span().open()) {
            Gap runs = between(use.span());
            spans = List.of(new CoveredWindow(runs.since(), runs.until(), Map.of()));
        }
        long quiet = !history && request.source().covered().isEmpty() ? QUIET_FILE : HOUR;
        long firstCovered = spans.stream().mapToLong(CoveredWindow::since).min().orElse(Long.MAX_VALUE);
        return CoveredWindow.gaps(
                        spans,
                        history && endsOutside(answer.statistics().span(), spans) ? period : window,
                        CoveredWindow.scopeOf(request.selection().texts()))
                .stream()
                .map(DataGaps::between)
                .map(gap -> new Gap(Math.max(gap.since(), all.since()), Math.min(gap.until(), all.until())))
                .filter(gap ->
                        unexplained(gap, firstCovered, use) >= quiet || (gap.equals(all) && use.shortestRun() == 0))
                .map(gap -> toMidnights(gap, all, request.zone()))
                .filter(gap -> gap.since() < gap.until())
                .toList();
    }

    /**
     * Long jobs reach beyond the time that saved input covers, into days whose other jobs it lacks. So an open side of the
     * window is closed at a midnight near that time's edge. {@code use} is what was found in the window.
     */
    static Window withoutFringes(Request request, Window window, DailyUse use) {
        List<CoveredWindow> around = CoveredWindow.around(request.source().spans());
        if (request.source().live() || around.isEmpty() || use.period().open()) {
            return window;
        }
        ZoneId zone = request.zone();
        CoveredWindow covered = around.get(0);
        Gap all = between(use.period());
        long longest = (Math.min(covered.until(), all.until()) - Math.max(covered.since(), all.since())) / 2;
        long before = covered.since() - all.since();
        long after = all.until() - covered.until();
        boolean early = window.since() == null && before - use.shortestRun() >= QUIET_FILE && before < longest;
        boolean late = window.until() == null && after >= QUIET_FILE && after < longest;
        LocalDate firstDay =
                dayOf(covered.since() - Coverage.PAUSE_SECONDS, zone).plusDays(1);
        LocalDate dayAfter = dayOf(covered.until() + Coverage.PAUSE_SECONDS, zone);
        return new Window(
                early ? startOfDay(firstDay, zone) : window.since(),
                late ? startOfDay(dayAfter, zone) : window.until());
    }

    private static LocalDate dayOf(long second, ZoneId zone) {
        return LocalDate.ofInstant(Instant.ofEpochSecond(second), zone);
    }

    private static Instant startOfDay(LocalDate day, ZoneId zone) {
        return day.atStartOfDay(zone).toInstant();
    }

    /** The last moment that saved input covers. A scheduler has no such end. */
    static long endOfInput(Request request) {
        if (request.source().live()) {
            return Long.MAX_VALUE;
        }
        return request.source().spans().stream()
                .filter(span -> span.since() < span.until())
                .mapToLong(CoveredWindow::until)
                .max()
                .orElse(Long.MAX_VALUE);
    }

    /** The gaps that saved input has in a period, if they make up more than a hundredth of it. */
    static List<Gap> thatSpoilComparison(Request request, Window period) {
        List<Gap> gaps = longerThanQuiet(request, period);
        Gap all = between(period);
        long missing = gaps.stream().mapToLong(gap -> gap.until() - gap.since()).sum();
        return 100 * missing > all.until() - all.since() ? gaps : List.of();
    }

    /** The gaps in a period that have data of plain files on both sides, as where one of them was left out. */
    static List<Gap> amongPlainFiles(Request request, Window period) {
        return request.source().covered().isEmpty()
                ? CoveredWindow.around(request.source().spans()).stream()
                        .flatMap(all -> longerThanQuiet(request, all.window()).stream())
                        .filter(gap -> period.overlaps(gap.since(), gap.until()))
                        .toList()
                : List.of();
    }

    private static List<Gap> longerThanQuiet(Request request, Window period) {
        JobSource source = request.source();
        if (source.live() || source.spans().isEmpty()) {
            return List.of();
        }
        long quiet = source.covered().isEmpty() ? Math.max(QUIET_FILE, source.quietSeconds()) : HOUR;
        return CoveredWindow.gaps(
                        source.spans(),
                        period,
                        CoveredWindow.scopeOf(request.selection().texts()))
                .stream()
                .map(DataGaps::between)
                .filter(gap -> gap.until() - gap.since() >= quiet)
                .toList();
    }

    /** A history keeps the runs of a damaged import, so an open window may reach past all that it covers. */
    private static boolean endsOutside(Window ends, List<CoveredWindow> covered) {
        return !ends.open()
                && (covered.stream()
                                .noneMatch(part -> part.since() <= between(ends).since())
                        || covered.stream()
                                .noneMatch(part -> part.until() >= between(ends).until()));
    }

    /** Coverage begins with the first run's end, and no run can end before it has lasted as long as the shortest. */
    private static long unexplained(Gap gap, long firstCovered, DailyUse use) {
        Gap runs = use.span().open() || gap.since() >= firstCovered ? new Gap(0, 0) : between(use.span());
        return gap.until() - gap.since() - Math.min(use.shortestRun(), runs.overlap(gap.since(), gap.until()));
    }

    /** A file's first and last runs end some minutes from the midnights that it was cut at. Those minutes say nothing of a day. */
    private static Gap toMidnights(Gap gap, Gap all, ZoneId zone) {
        return new Gap(
                gap.since() == all.since() ? gap.since() : Math.max(all.since(), toMidnight(gap.since(), zone)),
                gap.until() == all.until() ? gap.until() : Math.min(all.until(), toMidnight(gap.until(), zone)));
    }

    private static long toMidnight(long second, ZoneId zone) {
        long midnight = startOfDay(dayOf(second + HOUR / 2, zone), zone).getEpochSecond();
        return Math.abs(second - midnight) <= HOUR / 2 ? midnight : second;
    }

    private static List<Gap> beforeFirstRecord(Engine engine, Gap all, Answer<?> answer, DailyUse use) {
        if (answer.warnings().stream().anyMatch(warning -> warning.code().loss() == WarningCode.Loss.EARLY_RUNS)) {
            return before(answer.statistics().span().since(), all);
        }
        return before(use.span().since(), all).stream()
                .filter(gap -> gap.until() - gap.since() >= QUIET_CLUSTER
                        && (!engine.request().selection().narrows() || clusterQuietFrom(engine, gap.since())))
                .toList();
    }

    /** An account or a user may well have been idle, so everyone's runs decide. */
    private static boolean clusterQuietFrom(Engine engine, long since) {
        Map<Field, Set<String>> clusters =
                new HashMap<>(engine.request().selection().texts());
        clusters.keySet().retainAll(Set.of(Field.CLUSTER));
        Window start = new Window(Instant.ofEpochSecond(since), Instant.ofEpochSecond(since + QUIET_CLUSTER));
        return engine.about(Selection.of(start, clusters), Set.of(), new Diagnostics())
                .answer(DailyUse.analysis(
                        List.of(), start, List.of(), engine.request().zone()))
                .result()
                .span()
                .open();
    }

    private static List<Gap> before(@Nullable Instant first, Gap all) {
        long until = first == null ? all.until() : Math.min(all.until(), first.getEpochSecond());
        return until > all.since() ? List.of(new Gap(all.since(), until)) : List.of();
    }

    private static Gap between(Window closed) {
        return new Gap(
                requireNonNull(closed.since()).getEpochSecond(),
                requireNonNull(closed.until()).getEpochSecond());
    }
}
