package jobeff.engine;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import jobeff.analysis.Analysis;
import jobeff.analysis.Answer;
import jobeff.analysis.Dimension;
import jobeff.analysis.RunFilter;
import jobeff.analysis.Scan;
import jobeff.analysis.Selection;
import jobeff.analysis.Totals;
import jobeff.analysis.usage.Capacities;
import jobeff.analysis.usage.DailyUse;
import jobeff.analysis.usage.Gap;
import jobeff.model.Capacity;
import jobeff.model.Field;
import jobeff.model.WarningCode;
import jobeff.model.Window;
import jobeff.source.CoveredWindow;
import jobeff.source.Diagnostics;
import jobeff.source.JobSource;
import jobeff.source.LiveSource;
import jobeff.source.Query;

/** Asks for all the runs that a window touches, which may end after it. */
public final class ClippedUse {
    /** Shorter runs that are missing at the input's end change a day's use by little. */
    private static final long LONG_RUN_SECONDS = 6 * 3600;

    private ClippedUse() {}

    /** The window, but not past the present. */
    public static Window upToNow(Window window, Instant now) {
        return window.until() == null || window.until().isBefore(now) ? window : new Window(window.since(), now);
    }

    /** What was held in the parts of {@code asked} that the source covers. A warning names the other parts. */
    public static Answer<DailyUse> answer(Engine engine, Window asked, List<Dimension> by, Instant present) {
        Request request = engine.request();
        Engine touching = touching(engine, asked, present, Set.of(Query.Need.UNFINISHED_RUNS));
        Answer<DailyUse> answer = touching.answer(DailyUse.analysis(by, asked, List.of(), request.zone()));
        Window window = DataGaps.withoutFringes(request, asked, answer.result());
        DailyUse use = answer.result().within(window);
        warnOfUndated(engine, use);
        warnOfUnseenRunningJobs(engine, use);
        List<Gap> gaps = DataGaps.of(engine, asked, answer, use);
        if (!gaps.isEmpty()) {
            engine.diagnostics()
                    .warn(
                            WarningCode.NOT_COVERED,
                            "the input does not cover " + Gap.inWords(gaps, request.zone())
                                    + ", so the use in that time is unknown"
                                    + (gaps.stream().anyMatch(gap -> liesAmongRuns(gap, request.source()))
                                            ? "; before a gap it is a lower bound, since the runs that ended in the gap are missing"
                                            : ""));
            // A file's gaps are known only once it has been read, so runs that reach into one are clipped afresh.
            use = use.reachesInto(gaps)
                    ? touching.about(
                                    touching.request().selection(),
                                    touching.request().needs(),
                                    new Diagnostics())
                            .answer(DailyUse.analysis(by, window, gaps, request.zone()))
                            .result()
                    : use.with(gaps);
        }
        return answer.with(use)
                .about(request.selection().withWindow(asked.open() ? use.period() : window))
                .withWarnings(engine.diagnostics().warnings());
    }

    /** Runs that were chosen by their ends, as in an export or a scheduler's log, leave out those that ended later. */
    private static void warnOfUnseenRunningJobs(Engine engine, DailyUse use) {
        JobSource source = engine.request().source();
        if (source.knowsRunningJobs()
                || use.hasRunningJobs()
                || use.span().open()
                || use.period().open()) {
            return;
        }
        long end = source.spans().stream().mapToLong(CoveredWindow::until).max().orElse(0);
        boolean someEndLater = requireNonNull(use.span().until()).getEpochSecond() > end;
        if (!someEndLater
                && use.longestRun() >= LONG_RUN_SECONDS
                && use.period().overlaps(end - use.longestRun(), end)) {
            engine.diagnostics()
                    .warn(
                            WarningCode.UNSEEN_RUNNING_JOBS,
                            "the input has no job that was still running at "
                                    + Gap.moment(end, engine.request().zone())
                                    + ", where it ends, so the use in its last days is a lower bound");
        }
    }

    private static boolean liesAmongRuns(Gap gap, JobSource source) {
        return source.spans().stream().anyMatch(span -> span.since() < gap.since())
                && source.spans().stream().anyMatch(span -> span.since() > gap.since());
    }

    static Engine touching(Engine engine, Window window, Instant present, Set<Query.Need> needs) {
        Request request = engine.request();
        Window ends = new Window(window.since(), request.source().live() ? present.plusSeconds(1) : null);
        return engine.about(request.selection().withWindow(ends), needs, engine.diagnostics());
    }

    static void warnOfUndated(Engine engine, DailyUse use) {
        if (use.undated() > 0) {
            engine.diagnostics()
                    .warn(
                            WarningCode.UNDATED_RUNS,
                            use.undated() + " of the runs have no start or end, and are left out");
        }
    }

    /** From the settings, or else from the local scheduler. */
    public static Capacities capacities(Engine engine, Answer<?> answer) {
        Request request = engine.request();
        Map<Capacity.Pool, Capacity> places = request.settings().capacities();
        Set<String> named = anyCase(request.selection().texts().getOrDefault(Field.CLUSTER, Set.of()));
        Set<String> all = clustersOfSource(engine, answer);
        boolean local = !request.allClusters() && named.isEmpty();
        LiveSource scheduler = request.source().controller();
        return new Capacities(
                places.isEmpty() && local && scheduler != null ? scheduler.capacities() : places,
                places.isEmpty(),
                named.isEmpty() ? all : named,
                // A scheduler that is asked for some clusters says nothing of the others.
                named.isEmpty() || (!request.source().live() && named.containsAll(all)),
                request.selection().texts().getOrDefault(Field.PARTITION, Set.of()));
    }

    /** A file is read whole. A history or a scheduler gives only the window's runs, among which an idle cluster has none. */
    private static Set<String> clustersOfSource(Engine engine, Answer<?> answer) {
        Request request = engine.request();
        Set<Capacity.Pool> described = request.settings().capacities().keySet();
        Set<String> clusters = anyCase(answer.statistics().clusters());
        if (request.source().live() && request.allClusters()) {
            described.stream()
                    .map(Capacity.Pool::cluster)
                    .filter(name -> !name.isEmpty())
                    .forEach(clusters::add);
        } else if (request.source() instanceof ScannableSource
                && !request.source().live()
                && !described.isEmpty()) {
            // A scan notes the cluster of every run that it sees, so none need be selected.
            Selection none = Selection.of(Window.OPEN, Map.of()).with(new RunFilter("", Set.of(), false, run -> false));
            clusters.addAll(engine.about(none, Set.of(), new Diagnostics())
                    .answer(new Analysis<>(Set.of(), Totals::new, Scan::totals, Analysis.Reads.ROWS))
                    .statistics()
                    .clusters());
        }
        return clusters;
    }

    private static Set<String> anyCase(Set<String> names) {
        Set<String> all = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        all.addAll(names);
        return all;
    }
}
