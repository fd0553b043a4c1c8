package jobeff.cli.command;

import java.util.List;
import java.util.Set;
import jobeff.analysis.Analysis;
import jobeff.analysis.Answer;
import jobeff.analysis.Dimension;
import jobeff.analysis.Selection;
import jobeff.analysis.advice.Policy;
import jobeff.analysis.advice.Resize;
import jobeff.analysis.advice.WaitingJobs;
import jobeff.analysis.advice.WorkloadRuns;
import jobeff.engine.Engine;
import jobeff.model.Window;
import jobeff.source.Query;

/** Finds the jobs that wait, for {@code advise --waiting} and for an array's card. */
final class WaitingLookup {
    private WaitingLookup() {}

    /** A window of accounting misses held jobs, so a scheduler is asked for its queue. */
    static WaitingJobs find(Engine engine) {
        Selection asked = engine.request().selection();
        Engine queue = engine.request().source().live() && asked.jobs().isEmpty()
                ? engine.about(asked.withWindow(new Window(null, null)), Set.of(Query.Need.QUEUE), engine.diagnostics())
                : engine;
        return queue.answer(WaitingJobs.analysis()).result();
    }

    /** Each array's waiting tasks, advised from its own that have ended. */
    static Analysis<?, List<Resize>> ofArrays(Engine engine, Answer<?> card) {
        Policy policy = new Policy(Policy.USUAL_RISK, false, engine::limits, Policy.Retries.WHERE_SEEN, true, null);
        return WorkloadRuns.advice(Dimension.ARRAY, card.zone(), policy)
                .with(
                        WaitingJobs.analysis(),
                        (advice, jobs) ->
                                jobs.resizes(advice.rows(), Dimension.ARRAY, card.zone(), namesCluster(engine, card)));
    }

    /** Whether a command has to say which cluster it is for. */
    static boolean namesCluster(Engine engine, Answer<?> answer) {
        return engine.request().namesCluster() || answer.statistics().clusters().size() > 1;
    }
}
