package jobeff.cli.command;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import jobeff.analysis.Analysis;
import jobeff.analysis.Answer;
import jobeff.analysis.Selection;
import jobeff.analysis.advice.Reason;
import jobeff.analysis.advice.Recommendation;
import jobeff.analysis.advice.WorkloadRuns;
import jobeff.engine.Engine;
import jobeff.model.Field;
import jobeff.model.Warning;
import jobeff.model.WarningCode;
import jobeff.model.Window;
import jobeff.source.Diagnostics;

/**
 * Asks a scheduler for more than the usual week, which holds too few runs of a weekly or monthly job. It does so only for named
 * users, and while they have few runs.
 *
 * @param allowed false where the input is a file, or the user gave a window
 */
record LookBack(Analysis<WorkloadRuns, WorkloadRuns.Advised<Recommendation>> analysis, boolean allowed) {
    private static final List<Integer> LOOK_BACK_DAYS = List.of(35, 125);
    private static final int MOST_RUNS_TO_WIDEN = 5000;

    Answer<WorkloadRuns.Advised<Recommendation>> answer(Engine engine) {
        return answer(engine, UnaryOperator.identity());
    }

    /** Only the {@code wanted} workloads need enough runs. */
    Answer<WorkloadRuns.Advised<Recommendation>> answer(Engine engine, UnaryOperator<List<Recommendation>> wanted) {
        Answer<WorkloadRuns.Advised<Recommendation>> answer = engine.answer(analysis);
        Selection asked = engine.request().selection();
        if (!allowed || !asked.jobs().isEmpty() || !asked.texts().containsKey(Field.USER)) {
            return answer;
        }
        for (int days : LOOK_BACK_DAYS) {
            List<Recommendation> rows = wanted.apply(answer.result().rows());
            boolean thin =
                    rows.isEmpty() || rows.stream().anyMatch(row -> row.advice().has(Reason.TOO_FEW));
            if (!thin
                    || answer.statistics().seen() > MOST_RUNS_TO_WIDEN
                    || answer.firstGap().isPresent()) {
                break;
            }
            Instant until = requireNonNull(asked.window().until());
            Answer<WorkloadRuns.Advised<Recommendation>> wider = engine.about(
                            asked.withWindow(new Window(until.minus(Duration.ofDays(days)), until)),
                            Set.of(),
                            new Diagnostics())
                    .answer(analysis);
            // That the scheduler's memory is shorter than this is no fault of a window that nobody asked for.
            List<Warning> warnings = Stream.concat(
                            answer.warnings().stream(),
                            wider.warnings().stream().filter(warning -> warning.code() != WarningCode.SHORT_HISTORY))
                    .distinct()
                    .toList();
            answer = wider.totals().runs() > answer.totals().runs() ? wider.withWarnings(warnings) : answer;
        }
        return answer;
    }
}
