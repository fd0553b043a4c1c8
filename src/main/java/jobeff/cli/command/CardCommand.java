package jobeff.cli.command;

import static jobeff.cli.option.Options.Listed.USUAL;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Set;
import jobeff.analysis.Answer;
import jobeff.analysis.Selection;
import jobeff.analysis.story.ArrayOutcome;
import jobeff.analysis.story.JobStories;
import jobeff.analysis.story.Resubmissions;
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
import jobeff.view.JobAsides;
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

    final Answer<JobStories> stories(Engine engine, boolean endingNow) {
        return engine.answer(JobStories.analysis(
                engine.request().selection().jobs(),
                ReportView.listing(output.choices(), true),
                engine::limits,
                endingNow));
    }

    final int writeCards(Engine engine, Answer<JobStories> answer, Environment environment) {
        return write(
                answer,
                JobView.of(answer, output.choices(), expand.given(), page() ? asides(engine, answer) : JobAsides.NONE),
                environment);
    }

    private JobAsides asides(Engine engine, Answer<JobStories> answer) {
        JobAsides asides = new JobAsides(new HashMap<>(), new HashMap<>());
        for (JobStories.Story story : answer.result().stories()) {
            ArrayOutcome array = story.array();
            Run failed = array == null
                    ? story.latest()
                    : array.failures().isEmpty()
                            ? null
                            : array.failures().get(0).example();
            if (failed != null
                    && failed.failed()
                    && failed.job().started()
                    && asides.outputs().size() < MOST_ASIDES) {
                addOutput(failed, engine.request(), asides);
            }
            Selection later = array == null || failed == null || asides.undone().size() >= MOST_ASIDES
                    ? null
                    : Resubmissions.selection(array, answer.now(), source.live());
            if (array != null && later != null) {
                addUndone(array, engine.about(later, Set.of(), new Diagnostics()), asides);
            }
        }
        return asides;
    }

    /** The card stands without this. */
    private static void addUndone(ArrayOutcome array, Engine engine, JobAsides asides) {
        try {
            asides.undone()
                    .put(
                            array.first().id().number(),
                            engine.answer(Resubmissions.analysis(array)).result());
        } catch (Failure unanswered) {
            asides.undone().remove(array.first().id().number());
        }
    }

    /** A file's lines are for its owner, or whoever named it, and only on the screen: a page may be passed on. */
    private void addOutput(Run run, Request request, JobAsides asides) {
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
            asides.outputs()
                    .put(
                            run.id().label(),
                            new JobAsides.Output(path.toString(), readable ? OutputFile.tail(path) : List.of()));
        }
    }
}
