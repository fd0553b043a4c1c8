package jobeff.engine;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import jobeff.analysis.Analysis;
import jobeff.analysis.Answer;
import jobeff.analysis.Dimension;
import jobeff.analysis.Selection;
import jobeff.analysis.advice.Recommendation;
import jobeff.analysis.advice.WorkloadRuns;
import jobeff.analysis.usage.BudgetRow;
import jobeff.analysis.usage.Capacities;
import jobeff.analysis.usage.DailyUse;
import jobeff.model.Budget;
import jobeff.model.Capacity;
import jobeff.model.Failure;
import jobeff.model.Field;
import jobeff.model.WarningCode;
import jobeff.model.Window;
import jobeff.source.CoveredWindow;
import jobeff.source.LiveSource;

/** Asks for all the runs that a window touches, which may end after it. */
public final class ClippedUse {
    private static final Duration EDGE = Duration.ofDays(1);

    private ClippedUse() {}

    /** The window, but not past the present. */
    public static Window upToNow(Window window, Instant now) {
        return window.until() == null || window.until().isBefore(now) ? window : new Window(window.since(), now);
    }

    /** The answer is about {@code window}, and warns if the source does not cover that. */
    public static <R> Answer<R> answer(
            Engine engine, Window window, Analysis<?, R> analysis, Function<R, DailyUse> use, Instant present) {
        Request request = engine.request();
        Selection selection = request.selection();
        Answer<R> answer = engine.about(
                        selection.withWindow(
                                new Window(window.since(), request.source().live() ? present.plusSeconds(1) : null)),
                        Set.of(),
                        engine.diagnostics())
                .answer(analysis);
        DailyUse days = use.apply(answer.result());
        List<CoveredWindow> spans = request.source().spans();
        List<Window> gaps = spans.isEmpty()
                ? List.of()
                : CoveredWindow.gaps(spans, window, CoveredWindow.scopeOf(selection.texts())).stream()
                        .filter(gap -> Duration.between(requireNonNull(gap.since()), requireNonNull(gap.until()))
                                        .compareTo(EDGE)
                                > 0)
                        .toList();
        if (!gaps.isEmpty()
                && answer.warnings().stream().noneMatch(warning -> warning.code() == WarningCode.NOT_COVERED)) {
            engine.diagnostics()
                    .warn(
                            WarningCode.NOT_COVERED,
                            "the input does not cover " + gaps.get(0).since() + " to "
                                    + gaps.get(0).until() + ", so use may be missing");
        }
        if (days.undated() > 0) {
            engine.diagnostics()
                    .warn(
                            WarningCode.UNDATED_RUNS,
                            days.undated() + " of the runs have no start or end, and are left out");
        }
        return answer.about(selection.withWindow(window.open() ? days.period() : window))
                .withWarnings(engine.diagnostics().warnings());
    }

    /** From the settings, or else from the local scheduler. */
    public static Capacities capacities(Engine engine, Answer<?> answer) {
        Request request = engine.request();
        Map<Capacity.Pool, Capacity> places = request.settings().capacities();
        boolean local = !request.allClusters() && !request.selection().texts().containsKey(Field.CLUSTER);
        return new Capacities(
                places.isEmpty() && local && request.source() instanceof LiveSource scheduler
                        ? scheduler.capacities()
                        : places,
                places.isEmpty(),
                request.selection()
                        .texts()
                        .getOrDefault(Field.CLUSTER, answer.statistics().clusters()),
                request.selection().texts().getOrDefault(Field.PARTITION, Set.of()));
    }

    /** The budgets of the selected accounts, as they stand at {@code now}. */
    public static Answer<List<BudgetRow>> budgets(Engine engine, Instant now, Instant present) {
        Request request = engine.request();
        Set<String> named = request.selection().texts().getOrDefault(Field.ACCOUNT, Set.of());
        List<Budget> budgets = request.settings().budgets().stream()
                .filter(one -> named.isEmpty() || named.stream().anyMatch(one.account()::equalsIgnoreCase))
                .toList();
        ZoneId zone = request.zone();
        Instant since = budgets.stream()
                .map(one -> one.since().atStartOfDay(zone).toInstant())
                .min(Comparator.naturalOrder())
                .orElseThrow(
                        () -> Failure.of(
                                "the settings have no budget" + (named.isEmpty() ? "" : " for that account")
                                        + "; add one, such as budgets: {lab: {core_hours: 9600, since: 2026-01-01, until: 2027-01-01}}"));
        Window window = new Window(Collections.min(List.of(since, now.minusSeconds(1))), now);
        Answer<Map.Entry<DailyUse, List<Recommendation>>> answer = answer(
                engine,
                window,
                DailyUse.analysis(List.of(Dimension.ACCOUNT), window, zone).with(WorkloadRuns.unreplayed(), Map::entry),
                Map.Entry::getKey,
                present);
        return answer.with(budgets.stream()
                .map(budget -> BudgetRow.of(
                        budget, answer.result().getKey(), answer.result().getValue(), now.atZone(zone)))
                .toList());
    }
}
