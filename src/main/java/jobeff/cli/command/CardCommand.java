package jobeff.cli.command;

import static jobeff.cli.option.Options.Listed.USUAL;

import java.util.Set;
import jobeff.analysis.Answer;
import jobeff.analysis.detail.JobDetails;
import jobeff.cli.option.Option;
import jobeff.cli.output.Format;
import jobeff.cli.process.Environment;
import jobeff.column.Catalogue;
import jobeff.column.RunColumns;
import jobeff.engine.Engine;
import jobeff.source.Query;
import jobeff.view.job.CardExtras;
import jobeff.view.job.JobView;
import jobeff.view.report.ReportView;

/** A command that shows jobs as cards. */
abstract class CardCommand extends ViewCommand {
    static final Set<Query.Need> NEEDS = Set.of(Query.Need.RUNNING_USE);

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
        CardLookups lookups = new CardLookups(engine, answer);
        CardExtras extras = (page() ? lookups.withOutput(outputFiles, format() == Format.TABLE) : lookups).extras();
        return write(answer, JobView.of(answer, output.choices(), expand.given(), extras, typedCommand()), environment);
    }
}
