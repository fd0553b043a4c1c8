package jobeff.engine;

import java.time.Instant;
import java.time.ZoneId;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import jobeff.analysis.Answer;
import jobeff.analysis.Dimension;
import jobeff.analysis.Selection;
import jobeff.analysis.advice.Recommendation;
import jobeff.analysis.advice.WorkloadRuns;
import jobeff.analysis.usage.BudgetRow;
import jobeff.analysis.usage.DailyUse;
import jobeff.analysis.usage.Gap;
import jobeff.model.Budget;
import jobeff.model.Failure;
import jobeff.model.Field;
import jobeff.model.Warning;
import jobeff.model.WarningCode;
import jobeff.model.Window;
import jobeff.source.JobSource;

/** How the budgets stand, as far as the input can show it. */
public final class BudgetUse {
    public static final String NOT_NARROWED = "a budget counts all the jobs of its account, so it cannot be narrowed";

    private static final String NO_RUNNING_JOBS =
            "the input has no running jobs, which count against a budget too; ask the scheduler, which also uses"
                    + " a history that the settings name";

    private BudgetUse() {}

    /** The budgets of the selected accounts, as they stand at {@code now}. */
    public static Answer<List<BudgetRow>> answer(Engine engine, Instant now, Instant present) {
        Request request = engine.request();
        List<Budget> budgets = selected(request);
        ZoneId zone = request.zone();
        Instant since = budgets.stream()
                .map(one -> one.since().atStartOfDay(zone).toInstant())
                .min(Comparator.naturalOrder())
                .orElseThrow();
        Window window = new Window(Collections.min(List.of(since, now.minusSeconds(1))), now);
        Answer<Map.Entry<DailyUse, List<Recommendation>>> answer = ClippedUse.touching(
                        engine, window, present, Set.of())
                .answer(DailyUse.analysis(List.of(Dimension.ACCOUNT), window, List.of(), zone)
                        .with(WorkloadRuns.unreplayed(), Map::entry));
        DailyUse use = answer.result().getKey();
        ClippedUse.warnOfUndated(engine, use);
        List<Gap> gaps = DataGaps.of(engine, window, answer, use);
        Optional<String> lost = engine.diagnostics().warnings().stream()
                .filter(warning -> warning.incomplete() || warning.code() == WarningCode.PRIVATE_DATA)
                .filter(warning -> warning.code().loss() != WarningCode.Loss.EARLY_RUNS)
                .map(Warning::message)
                .findFirst();
        List<BudgetRow> rows = budgets.stream()
                .map(budget -> BudgetRow.of(budget, use, answer.result().getValue(), now.atZone(zone)))
                .map(row -> lost.or(() -> notCovered(row.budget(), gaps, zone))
                        .or(() -> withoutRunningJobs(row, request.source(), use))
                        .filter(why -> row.periodShare() > 0)
                        .map(row::lacking)
                        .orElse(row))
                .toList();
        rows.stream()
                .filter(row -> lost.isEmpty())
                .flatMap(row -> Optional.ofNullable(row.lacks()).stream())
                .forEach(why -> engine.diagnostics().warn(WarningCode.NOT_COVERED, why));
        rows.stream()
                .filter(row -> row.periodShare() > 0 && row.periodShare() < 1 && !row.hasRuns(use))
                .forEach(row -> engine.diagnostics()
                        .warn(
                                WarningCode.UNUSED_BUDGET,
                                "the account " + row.budget().account() + " has a budget, but no run since "
                                        + row.budget().since() + "; check its name in the settings"));
        return answer.with(rows)
                .about(request.selection().withWindow(window))
                .withWarnings(engine.diagnostics().warnings());
    }

    private static List<Budget> selected(Request request) {
        Selection others = request.selection().withoutText(Field.ACCOUNT);
        if (!others.inWords().isEmpty()) {
            throw Failure.usage(NOT_NARROWED + " (" + others.inWords()
                    + "); select budgets only with --account, and clusters only with --clusters all");
        }
        Set<String> named = request.selection().texts().getOrDefault(Field.ACCOUNT, Set.of());
        List<Budget> budgets = request.settings().budgets().stream()
                .filter(one -> named.isEmpty() || named.stream().anyMatch(one.account()::equalsIgnoreCase))
                .toList();
        if (budgets.isEmpty()) {
            throw Failure.of("the settings have no budget" + (named.isEmpty() ? "" : " for that account")
                    + "; add one, such as budgets: {lab: {core_hours: 9600, since: 2026-01-01, until: 2027-01-01}}");
        }
        return budgets;
    }

    private static Optional<String> notCovered(Budget budget, List<Gap> gaps, ZoneId zone) {
        long since = budget.since().atStartOfDay(zone).toEpochSecond();
        long until = budget.until().atStartOfDay(zone).toEpochSecond();
        List<Gap> own =
                gaps.stream().filter(gap -> gap.overlap(since, until) > 0).toList();
        return own.isEmpty() ? Optional.empty() : Optional.of("the input does not cover " + Gap.inWords(own, zone));
    }

    /** A history has them only as of its last sync, so it is not asked for them.
     * A plain file that shows none may still be whole, so it can warn, but not give the all-clear. */
    private static Optional<String> withoutRunningJobs(BudgetRow row, JobSource source, DailyUse use) {
        if (source.live() || use.hasRunningJobs() || row.periodShare() == 1) {
            return Optional.empty();
        }
        boolean plainFile = !(source instanceof ScannableSource);
        return plainFile && row.status() == BudgetRow.Status.WARNING ? Optional.empty() : Optional.of(NO_RUNNING_JOBS);
    }
}
