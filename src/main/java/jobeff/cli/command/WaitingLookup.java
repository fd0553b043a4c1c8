package jobeff.cli.command;

import java.util.Set;
import jobeff.analysis.Answer;
import jobeff.analysis.Selection;
import jobeff.analysis.advice.WaitingJobs;
import jobeff.engine.Engine;
import jobeff.engine.Request;
import jobeff.model.Field;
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

    /** Whether a command has to say which cluster it is for. */
    static boolean namesCluster(Engine engine, Answer<?> answer) {
        Request request = engine.request();
        return request.allClusters()
                || request.selection().texts().containsKey(Field.CLUSTER)
                || answer.statistics().clusters().size() > 1;
    }
}
