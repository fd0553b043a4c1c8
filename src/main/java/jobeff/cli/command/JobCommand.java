package jobeff.cli.command;

import static jobeff.cli.option.Options.Listed.USUAL;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import jobeff.analysis.Listing;
import jobeff.analysis.Runs;
import jobeff.analysis.Scan;
import jobeff.cli.Environment;
import jobeff.cli.option.Option;
import jobeff.column.Catalogue;
import jobeff.column.RunColumns;
import jobeff.model.Failure;
import jobeff.model.JobSelector;
import jobeff.model.Label;
import jobeff.source.Query;
import jobeff.view.Context;
import jobeff.view.JobView;
import jobeff.view.ReportView;

public final class JobCommand extends ViewCommand {
    private final List<String> targets = arguments("JOB|FILE", "Job ids, or jobs' output files.");
    private final Option<Boolean> expand = flag(USUAL, "--expand", "Show every task of an array, and every step.");

    public JobCommand() {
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
        Session session = new Session(environment, this, EnumSet.allOf(Label.class), Set.of(Query.Need.RUNNING_USE));
        Runs runs = session.read();
        Context context = context(session, runs);
        Scan<Listing> scan = session.scan(runs, () -> ReportView.listing(context, true), guessed);
        return write(session, JobView.of(scan, context(session, runs), expand.given()));
    }
}
