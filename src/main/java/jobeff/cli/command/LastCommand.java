package jobeff.cli.command;

import java.util.List;
import java.util.Map;
import java.util.Set;
import jobeff.analysis.Answer;
import jobeff.analysis.ListedRuns;
import jobeff.analysis.Listing;
import jobeff.analysis.NamedJobs;
import jobeff.analysis.Ordering;
import jobeff.analysis.Selection;
import jobeff.cli.process.Environment;
import jobeff.engine.Engine;
import jobeff.model.Failure;
import jobeff.model.Field;
import jobeff.model.JobId;
import jobeff.model.JobSelector;
import jobeff.model.JobState;
import jobeff.model.Run;
import jobeff.model.Window;

public final class LastCommand extends CardCommand {
    /** A day is quick to ask for, and most often enough. */
    private static final List<Integer> DAYS = List.of(1, 7, 90);

    public LastCommand() {
        super(
                "last",
                "What happened to my latest finished job?",
                "jobeff last",
                "jobeff last --state FAILED",
                "jobeff last --name 'align*' --days 365");
    }

    @Override
    int show(Environment environment) {
        if (selection.users.isEmpty() && !selection.allUsers.given() && !source.demo.given()) {
            selection.users.add(environment.user());
        }
        boolean widening = source.live() && !window.given();
        if (widening) {
            AccountingLag.waitForEndedJobs(engine(environment), environment);
        }
        for (int days : widening ? DAYS : List.of(0)) {
            if (widening) {
                window.days.set((double) days);
            }
            Engine engine = engine(environment);
            Answer<ListedRuns> found = engine.answer(ListedRuns.analysis(Field.all(), LastCommand::latest, false));
            if (!found.result().runs().isEmpty()) {
                JobId id = found.result().runs().get(0).id();

                Map<Field, Set<String>> texts = engine.request().selection().texts();
                NamedJobs job = new NamedJobs(List.of(JobSelector.whole(id.number())), Map.of());
                Engine about =
                        engine.about(Selection.of(Window.OPEN, texts).withJobs(job), NEEDS, engine.diagnostics());
                return writeCards(about, details(about, false), environment);
            }
        }
        throw Failure.of("no job" + (selection.users.isEmpty() ? "" : " of " + String.join(", ", selection.users))
                + " has finished"
                + (widening
                        ? " in the last " + DAYS.get(DAYS.size() - 1) + " days; --days looks further back"
                        : " among those selected"));
    }

    private static Listing latest() {
        List<Ordering.Key<Run>> keys = List.of(new Ordering.Key<>(Run::end, true), new Ordering.Key<>(Run::id, true));
        return new Listing(run -> run.counted() && run.state() != JobState.REQUEUED, new Ordering<>(keys), 1);
    }
}
