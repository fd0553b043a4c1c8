package jobeff.cli.command;

import static jobeff.cli.option.Options.Listed.USUAL;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Set;
import jobeff.analysis.Answer;
import jobeff.analysis.Selection;
import jobeff.analysis.detail.ArrayOutcome;
import jobeff.analysis.detail.JobDetails;
import jobeff.analysis.detail.Resubmissions;
import jobeff.cli.option.Option;
import jobeff.cli.output.Format;
import jobeff.cli.process.Environment;
import jobeff.column.Catalogue;
import jobeff.column.RunColumns;
import jobeff.engine.Engine;
import jobeff.engine.Request;
import jobeff.model.Failure;
import jobeff.model.Field;
import jobeff.model.Run;
import jobeff.source.Diagnostics;
import jobeff.source.LiveSource;
import jobeff.source.OutputFile;
import jobeff.source.Query;
import jobeff.view.CardExtras;
import jobeff.view.JobView;
import jobeff.view.ReportView;

/** A command that shows jobs as cards. */
abstract class CardCommand extends ViewCommand {
    static final Set<Query.Need> NEEDS = Set.of(Query.Need.RUNNING_USE);

    /** Each costs a question to the scheduler. */
    private static final int MOST_ASIDES = 10;

    private final Option<Boolean> expand = flag(USUAL, "--expand", "Show every task of an array, and every step.");

    CardCommand(String name, String purpose, String... examples) {
        super(name, purpose, examples);
    }

    @Override
    final Catalogue<?> catalogue() {
        return RunColumns.CATALOGUE;
    }

    final Answer<JobDetails> details(Engine engine, boolean endingNow) {
        return engine.answer(JobDetails.analysis(
                engine.request().selection().jobs(),
                ReportView.listing(output.choices(), true),
                engine::limits,
                endingNow));
    }

    final int writeCards(Engine engine, Answer<JobDetails> answer, Environment environment) {
        return write(
                answer,
                JobView.of(answer, output.choices(), expand.given(), page() ? extras(engine, answer) : CardExtras.NONE),
                environment);
    }

    private CardExtras extras(Engine engine, Answer<JobDetails> answer) {
        CardExtras extras = new CardExtras(new HashMap<>(), new HashMap<>());
        for (JobDetails.JobDetail detail : answer.result().details()) {
            ArrayOutcome array = detail.array();
            Run failed = array == null
                    ? detail.latest()
                    : array.failures().isEmpty()
                            ? null
                            : array.failures().get(0).example();
            if (failed != null
                    && failed.failed()
                    && failed.job().started()
                    && extras.outputs().size() < MOST_ASIDES) {
                addOutput(failed, engine.request(), extras);
            }
            Selection later = array == null || failed == null || extras.undone().size() >= MOST_ASIDES
                    ? null
                    : Resubmissions.selection(array, answer.now(), source.live());
            if (array != null && later != null) {
                addUndone(array, engine.about(later, Set.of(), new Diagnostics()), extras);
            }
        }
        return extras;
    }

    /** The card stands without this. */
    private static void addUndone(ArrayOutcome array, Engine engine, CardExtras extras) {
        try {
            extras.undone()
                    .put(
                            array.first().id().number(),
                            engine.answer(Resubmissions.analysis(array)).result());
        } catch (Failure unanswered) {
            extras.undone().remove(array.first().id().number());
        }
    }

    /** A file's lines are for its owner, or whoever named it, and only on the screen: a page may be passed on. */
    private void addOutput(Run run, Request request, CardExtras extras) {
        Path named = outputFiles.getOrDefault(
                run.id().label(), outputFiles.get(Long.toString(run.job().rawId())));
        Path path = named != null
                ? named
                : OutputFile.of(
                        request.source() instanceof LiveSource scheduler
                                ? scheduler.withOutputPaths(run.job())
                                : run.job());
        boolean readable =
                format() == Format.TABLE && (named != null || request.caller().equals(run.text(Field.USER)));
        if (path != null) {
            extras.outputs()
                    .put(
                            run.id().label(),
                            new CardExtras.Output(path.toString(), readable ? OutputFile.tail(path) : List.of()));
        }
    }
}
