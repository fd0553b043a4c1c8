package jobeff.cli.command;

import java.io.IOError;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.function.UnaryOperator;
import jobeff.analysis.Answer;
import jobeff.analysis.Dimension;
import jobeff.analysis.NamedJobs;
import jobeff.analysis.RunStore;
import jobeff.analysis.advice.Policy;
import jobeff.analysis.advice.WorkloadRuns;
import jobeff.analysis.detail.JobDetails;
import jobeff.analysis.detail.RunIndex;
import jobeff.browse.Browsed;
import jobeff.browse.FullScreen;
import jobeff.cli.process.Environment;
import jobeff.engine.Engine;
import jobeff.model.Failure;
import jobeff.report.Block;
import jobeff.report.Content;
import jobeff.report.Human;
import jobeff.source.Progress;
import jobeff.view.RowChoices;
import jobeff.view.advise.AdviseView;
import jobeff.view.job.CardExtras;
import jobeff.view.job.JobView;
import jobeff.view.report.ReportView;

public final class BrowseCommand extends Subcommand {

    public BrowseCommand() {
        super(
                "browse",
                "From who wastes, to which job and why, key by key.",
                "jobeff browse",
                "jobeff browse -a --period last-month",
                "jobeff browse --demo");
    }

    @Override
    public int run(Environment environment) {
        String type = environment.variable("TERM");
        if (!environment.terminal().output() || type == null || type.equals("dumb")) {
            throw noTerminal();
        }
        FullScreen screen;
        try {
            screen = new FullScreen(type);
        } catch (IOException | IOError unusable) {
            throw noTerminal();
        }
        Browsed browsed = read(environment, Executors.newCachedThreadPool());
        if (browsed.answer().statistics().selected() > 0) {
            screen.show(browsed);
        }
        return finish(browsed.answer(), environment, false);
    }

    private static Failure noTerminal() {
        return Failure.usage(
                "browse needs a terminal, with a TERM other than dumb; 'jobeff summary' with the same options prints"
                        + " the period's figures");
    }

    /** Reads the selected runs, once. */
    public Browsed read(Environment environment, Executor worker) {
        Engine engine = engine(
                environment,
                selection.namesUnfinishedState() ? CardCommand.NEEDS : Set.of(),
                Set.of(),
                UnaryOperator.identity());
        Progress progress = general.progress(environment);
        boolean unfinishedToo = !selection.states.isEmpty();
        Answer<RunIndex.Lookup> answer = engine.answer(RunIndex.analysis(
                run -> unfinishedToo || run.state().finished(),
                count -> progress.reached("adding up " + Human.count(count, "run"))));
        progress.reached("");
        requireJobs(answer, environment);
        return new Browsed(
                answer,
                report(answer, Content.of(List::of, List::of), answer.now()),
                plainCommand(answer),
                runs -> card(engine, runs),
                runs -> advice(engine, runs),
                environment.variable("NO_COLOR") == null,
                worker);
    }

    private List<Block> card(Engine engine, RunStore runs) {
        Answer<JobDetails> answer = engine.over(runs)
                .answer(JobDetails.analysis(
                        new NamedJobs(List.of(), Map.of()),
                        ReportView.listing(RowChoices.USUAL, true),
                        engine::limits,
                        false));
        CardExtras extras =
                new CardLookups(engine, answer).withOutput(Map.of(), true).extras();
        return JobView.of(answer, RowChoices.USUAL, false, extras, typedCommand())
                .page()
                .get();
    }

    private List<Block> advice(Engine engine, RunStore runs) {
        Policy policy = new Policy(Policy.USUAL_RISK, false, engine::limits);
        return AdviseView.of(
                        engine.over(runs)
                                .answer(WorkloadRuns.advice(
                                        Dimension.WORKLOAD, engine.request().zone(), policy)),
                        RowChoices.USUAL,
                        Dimension.WORKLOAD,
                        policy,
                        typedCommand(),
                        false)
                .page()
                .get();
    }
}
