package jobeff.cli.command;

import static jobeff.cli.option.Options.Listed.USUAL;

import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import jobeff.analysis.Answer;
import jobeff.analysis.story.JobStories;
import jobeff.cli.Environment;
import jobeff.cli.option.Option;
import jobeff.column.Catalogue;
import jobeff.column.RunColumns;
import jobeff.engine.Engine;
import jobeff.model.Failure;
import jobeff.model.JobSelector;
import jobeff.source.Query;
import jobeff.view.JobView;
import jobeff.view.ReportView;

final class JobCommand extends ViewCommand {
    private final List<String> targets = arguments("JOB|FILE", "Job ids, or jobs' output files.");
    private final Option<Boolean> expand = flag(USUAL, "--expand", "Show every task of an array, and every step.");

    JobCommand() {
        super(
                "job",
                "What happened to this job or array, and why?",
                "jobeff job 12345",
                "jobeff job 12345_7 slurm-12399.out",
                "jobeff job 12345 --custom-logs sacct.txt");
    }

    @Override
    Catalogue<?> catalogue() {
        return RunColumns.CATALOGUE;
    }

    @Override
    int show(Environment environment) {
        Set<JobSelector> guessed = Targets.add(targets, this);
        if (selection.jobs.isEmpty()) {
            throw Failure.usage("name a job, as in 'jobeff job 12345'; 'jobeff report' lists them");
        }
        Engine engine = engine(environment, Set.of(Query.Need.RUNNING_USE), guessed, UnaryOperator.identity());
        Answer<JobStories> answer = engine.answer(JobStories.analysis(
                engine.request().selection().jobs(), ReportView.listing(output.choices(), true), engine::limits));
        return write(answer, JobView.of(answer, output.choices(), expand.given()), environment);
    }
}
