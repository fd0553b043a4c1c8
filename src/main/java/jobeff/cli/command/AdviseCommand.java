package jobeff.cli.command;

import static java.util.Objects.requireNonNull;
import static jobeff.cli.option.Options.Listed.RARE;
import static jobeff.cli.option.Options.Listed.USUAL;

import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import jobeff.analysis.Analysis;
import jobeff.analysis.Answer;
import jobeff.analysis.Dimension;
import jobeff.analysis.advice.Policy;
import jobeff.analysis.advice.Recommendation;
import jobeff.analysis.advice.Resize;
import jobeff.analysis.advice.WaitingJobs;
import jobeff.analysis.advice.WorkloadRuns;
import jobeff.analysis.workload.WorkflowEngine;
import jobeff.analysis.workload.Workload;
import jobeff.cli.option.Option;
import jobeff.cli.output.Format;
import jobeff.cli.process.Environment;
import jobeff.column.AdviceColumns;
import jobeff.column.Catalogue;
import jobeff.engine.Engine;
import jobeff.model.Failure;
import jobeff.report.Content;
import jobeff.view.advise.AdviseView;
import jobeff.view.advise.NetSentences;
import jobeff.view.advise.WaitingView;
import org.jspecify.annotations.Nullable;

public final class AdviseCommand extends ViewCommand {
    private final List<String> targets = arguments("JOB|FILE|DIR", "Job ids, jobs' output files, or their directory.");
    private final Option<Path> script =
            value(USUAL, "--script", "FILE", Path.class, "Show it as a diff of this script or profile.");
    private final Option<Boolean> write = flag(USUAL, "--write", "Apply that diff, and keep a backup.");
    private final Option<Double> risk =
            value(USUAL, "--risk", "PERCENT", Double.class, "Share of the runs it cuts that it may kill (1).");
    private final Option<Boolean> sameInputs =
            flag(USUAL, "--same-inputs", "The next runs are like these: cut all the way.");
    private final Option<Boolean> retries = flag(USUAL, "--retries", "Cut boldly, and start killed jobs again.");
    private final Option<Boolean> noRetries = flag(RARE, "--no-retries", "It must not rely on a retry: cut carefully.");
    private final Option<Boolean> noSiteProfile =
            flag(RARE, "--no-site-profile", "No other Snakemake profile has set-resources.");
    private final Option<Boolean> waiting = flag(USUAL, "--waiting", "Resize the jobs that have not yet started.");
    private final Option<String> by = text(RARE, "--by", "WHAT", "workload (default), array, name or comment.");
    private final Option<Boolean> replay = flag(RARE, "--replay", "List the advice that each run would have had.");

    public AdviseCommand() {
        super(
                "advise",
                "What should I ask for next time? Tested on your history.",
                "jobeff advise --days 30",
                "jobeff advise --script job.sh --write",
                "jobeff advise --output tuned.config   (or --format snakemake)");
    }

    @Override
    Catalogue<?> catalogue() {
        return replay.given() ? AdviceColumns.replay() : AdviseView.catalogue(dimension());
    }

    private Dimension dimension() {
        return WasteCommand.dimension(
                by.or("workload"), List.of(Dimension.WORKLOAD, Dimension.ARRAY, Dimension.NAME, Dimension.COMMENT));
    }

    @Override
    Set<Format> moreFormats() {
        return replay.given() || script.given() || waiting.given()
                ? Set.of()
                : Set.of(Format.NEXTFLOW, Format.SNAKEMAKE);
    }

    @Override
    int show(Environment environment) {
        double percent = risk.or(Policy.USUAL_RISK * 100);
        if (!(percent >= 0 && percent <= 50)) {
            throw Failure.usage("--risk is a percentage from 0 to 50");
        }
        if (retries.given() && noRetries.given()) {
            throw Failure.usage("give --retries or --no-retries, not both");
        }
        Dimension dimension = dimension();
        Path file = script.get();
        if (file == null ? write.given() : replay.given() || by.given()) {
            throw Failure.usage(
                    file == null
                            ? "--write applies the advice to the file that --script names"
                            : "--script takes neither --replay nor --by");
        }
        if (file != null && waiting.given()) {
            throw Failure.usage(
                    "a job that waits keeps the script that it was submitted with; give --script or --waiting, not"
                            + " both");
        }
        ScriptFile edited = file == null ? null : new ScriptFile(file);
        Engine engine = engine(environment, Set.of(), Targets.add(targets, this), UnaryOperator.identity());
        ZoneId zone = engine.request().zone();
        Policy policy = new Policy(
                percent / 100,
                sameInputs.given(),
                engine::limits,
                retries(),
                waiting.given(),
                whyNoNet(engine, edited));
        if (replay.given()) {
            Answer<WorkloadRuns.Advised<WorkloadRuns.ReplayRow>> answer =
                    explained(engine.answer(WorkloadRuns.replays(dimension, zone, policy)));
            return write(answer, AdviseView.ofReplay(answer, output.choices()), environment);
        }
        if (waiting.given()) {
            return resize(engine, dimension, policy, environment);
        }
        if (edited != null && !edited.isProfile()) {
            return apply(edited, engine, policy, environment);
        }
        Answer<WorkloadRuns.Advised<Recommendation>> answer =
                explained(lookBack(WorkloadRuns.advice(dimension, zone, policy)).answer(engine));
        if (edited != null) {
            return merge(edited, answer, environment);
        }
        WorkflowEngine fileFor = Workload.engine(format().key());
        if (fileFor != null) {
            Path path = output.file.given() ? Path.of(output.file.or("")) : null;
            return write(answer, AdviseView.ofWorkflow(answer, fileFor, path), environment);
        }
        return write(
                answer,
                AdviseView.of(answer, output.choices(), dimension, policy, typedCommand(), format() == Format.HTML),
                environment);
    }

    private int resize(Engine engine, Dimension dimension, Policy policy, Environment environment) {
        ZoneId zone = engine.request().zone();
        WaitingJobs jobs = WaitingLookup.find(engine);
        Answer<WorkloadRuns.Advised<Recommendation>> answer =
                lookBack(WorkloadRuns.advice(dimension, zone, policy)).answer(engine);
        List<Resize> resizes =
                jobs.resizes(answer.result().rows(), dimension, zone, WaitingLookup.namesCluster(engine, answer));
        return write(answer, WaitingView.of(answer, resizes, output.choices(), dimension), environment);
    }

    private @Nullable String whyNoNet(Engine engine, @Nullable ScriptFile file) {
        if (!retries.given()) {
            return null;
        }
        String inScript = file == null ? null : file.whyNoNet();
        return inScript != null ? inScript : engine.whyNoNet();
    }

    private Policy.Retries retries() {
        // A net cannot be added to a job that has been submitted.
        if (retries.given() && (replay.given() || !waiting.given())) {
            return Policy.Retries.ALWAYS;
        }
        return noRetries.given() ? Policy.Retries.NEVER : Policy.Retries.WHERE_SEEN;
    }

    private boolean chose() {
        return !selection.names.isEmpty() || !selection.jobs.isEmpty() || !selection.workloads.isEmpty();
    }

    private LookBack lookBack(Analysis<WorkloadRuns, WorkloadRuns.Advised<Recommendation>> analysis) {
        return new LookBack(analysis, source.live() && !window.given());
    }

    private int apply(ScriptFile file, Engine engine, Policy policy, Environment environment) {
        ScriptAdvice advice = new ScriptAdvice(file, chose(), environment.user());
        Answer<WorkloadRuns.Advised<Recommendation>> answer = advice.answer(
                engine,
                lookBack(WorkloadRuns.adviceForOneScript(engine.request().zone(), policy)),
                first -> requireJobs(first, environment));
        List<Recommendation> answers = advice.workload(answer.result().rows());
        Content content;
        try {
            Recommendation one = new RequestOfScript(file).pick(answers);
            refuseIfIncomplete(file, answer);
            ScriptEdit edit = file.edit(one, advice.notChosen(engine, one), advice.openKills());
            List<String> diff = file.diff(edit.text());
            List<String> notes = new ArrayList<>(edit.notes());
            if (!diff.isEmpty() && advice.changedSince(one)) {
                notes.add("The script has changed since these runs. The advice holds only if it does the same work.");
            }
            notes.addAll(NetSentences.of(List.of(one), policy));
            String outcome =
                    diff.isEmpty() ? whyUnchanged(one, edit) : applied(file, "script", edit.text(), environment);
            content = AdviseView.ofScript(answer, output.choices(), one, edit.overruled(), diff, notes, outcome);
        } catch (Failure refusal) {
            // The lines are still of use to someone who edits by hand.
            if (page() && !output.file.given()) {
                write(answer, AdviseView.toPaste(answers), environment);
            }
            throw refusal;
        }
        return write(answer, content, environment);
    }

    private static String whyUnchanged(Recommendation one, ScriptEdit edit) {
        if (edit.withheld()) {
            return "The script is left as it is, for the reasons above.";
        }
        return switch (one.conclusion()) {
            case DECLINED -> "No change is advised, for the reasons above.";
            case RIGHT -> "The script needs no change.";
            case CHANGE -> "The script needs no change: it already follows this advice.";
        };
    }

    private void refuseIfIncomplete(ScriptFile file, Answer<?> answer) {
        if (write.given() && general.strict.given() && answer.firstGap().isPresent()) {
            throw file.unchanged("the answer is incomplete, and --strict is set");
        }
    }

    private int merge(
            ScriptFile profile, Answer<WorkloadRuns.Advised<Recommendation>> answer, Environment environment) {
        refuseIfIncomplete(profile, answer);
        List<Recommendation> rules =
                AdviseView.stepsOf(answer, requireNonNull(Workload.engine(Format.SNAKEMAKE.key())));
        String merged =
                profile.merged(rules.stream().map(Recommendation::tunedStep).toList());
        List<String> diff = profile.diff(merged);
        PlainProfile plain = new PlainProfile(requireNonNull(script.get()), profile.text());
        if (write.given() && !noSiteProfile.given() && plain.hidesSiteResources(merged)) {
            throw profile.unchanged(
                    "it has no set-resources yet, and with any, Snakemake silently drops all those of a site's"
                            + " --profile. Copy the site's set-resources into it first, or give --no-site-profile if there"
                            + " are none");
        }
        if (write.given() && !diff.isEmpty()) {
            plain.keep();
        }
        String outcome =
                diff.isEmpty() ? "The profile needs no change." : applied(profile, "profile", merged, environment);
        if (write.given() && !diff.isEmpty()) {
            outcome += " If the tuned pass fails, a plain one finishes the rest: " + plain.bothPasses();
        }
        return write(answer, AdviseView.ofProfile(answer, output.choices(), rules, diff, outcome), environment);
    }

    /** Writes the new text if that was asked for, and says what became of the file. */
    private String applied(ScriptFile file, String kind, String text, Environment environment) {
        return write.given()
                ? "Applied; the old " + kind + " is " + file.write(text, environment) + "."
                : "--write applies this.";
    }
}
