package jobeff.cli.command;

import static jobeff.model.Amount.UNKNOWN;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import jobeff.analysis.Analysis;
import jobeff.analysis.Answer;
import jobeff.analysis.Selection;
import jobeff.analysis.Tally;
import jobeff.analysis.advice.Resize;
import jobeff.analysis.detail.ArrayOutcome;
import jobeff.analysis.detail.DagNodes;
import jobeff.analysis.detail.JobDetails;
import jobeff.analysis.detail.Namesakes;
import jobeff.analysis.detail.NextStep;
import jobeff.analysis.detail.OtherTries;
import jobeff.analysis.detail.Resubmissions;
import jobeff.analysis.diagnosis.Diagnosis;
import jobeff.analysis.diagnosis.Symptom;
import jobeff.engine.Engine;
import jobeff.engine.Request;
import jobeff.model.Changes;
import jobeff.model.Failure;
import jobeff.model.Field;
import jobeff.model.Job;
import jobeff.model.JobId;
import jobeff.model.JobRequest;
import jobeff.model.JobState;
import jobeff.model.PartitionLimits;
import jobeff.model.Resource;
import jobeff.model.Run;
import jobeff.source.Diagnostics;
import jobeff.source.LiveSource;
import jobeff.source.OutputFile;
import jobeff.view.job.CardExtras;
import org.jspecify.annotations.Nullable;

/** Finds what a card shows beyond its own runs: output files, later arrays, a DAG's nodes, and the commands to run next. */
public final class CardLookups implements NextStep.Lookups {
    /** Each costs a question to the scheduler. */
    private static final int MOST_QUESTIONS = 10;

    private final Engine engine;
    private final Answer<JobDetails> answer;
    private final CardExtras extras = new CardExtras(
            new HashMap<>(),
            new HashMap<>(),
            new LinkedHashMap<>(),
            new ArrayList<>(),
            new ArrayList<>(),
            new HashMap<>(),
            new HashMap<>());
    private final Map<Long, List<Job>> namesakesByNumber = new HashMap<>();
    private int questionsOnKills;
    private final List<Run> failed = new ArrayList<>();

    public CardLookups(Engine engine, Answer<JobDetails> answer) {
        this.engine = engine;
        this.answer = answer;
        answer.result().details().forEach(this::add);
        addResizes();
        addStranded();
    }

    /** The controller that answers is the local cluster's. */
    private void addStranded() {
        Request request = engine.request();
        LiveSource scheduler = request.source().controller();
        if (scheduler == null || request.namesCluster()) {
            return;
        }
        failed.stream()
                .filter(Run::failed)
                .limit(MOST_QUESTIONS)
                .forEach(run ->
                        extras.stranded().computeIfAbsent(run.id().number(), absent -> scheduler.stranded(run.job())));
    }

    /** The card's own suggestion trusts the next inputs to be the same. The tasks that wait have others, so they are advised anew. */
    private void addResizes() {
        Set<Long> arrays = new HashSet<>();
        for (JobDetails.JobDetail detail : answer.result().details()) {
            ArrayOutcome array = detail.array();
            if (array != null
                    && !detail.suggestions().isEmpty()
                    && (array.states().containsKey(JobState.PENDING)
                            || array.states().containsKey(JobState.HELD))) {
                arrays.add(array.first().id().number());
            }
        }
        if (arrays.isEmpty()) {
            return;
        }
        for (Resize resize : ask(engine.request().selection(), WaitingLookup.ofArrays(engine, answer))
                .orElse(List.of())) {
            long array = resize.example().id().number();
            String mayNeedMore = resize.mayNeedMore();
            if (arrays.contains(array) && resize.command() != null) {
                extras.resizes().add(resize);
            }
            if (arrays.contains(array) && mayNeedMore != null) {
                extras.mayNeedMore().put(array, mayNeedMore);
            }
        }
    }

    private void add(JobDetails.JobDetail detail) {
        ArrayOutcome array = detail.array();
        boolean live = engine.request().source().live();
        BitSet takenUp = new BitSet();
        if (array != null && !array.failures().isEmpty()) {
            failed.addAll(array.examples());
            takenUp = takenUp(array.first(), array.failedTasks());
        } else if (detail.latest().job().flag(Field.DAG_NODES) && extras.dags().size() < MOST_QUESTIONS) {
            List<Run> nodes = ask(DagNodes.selection(detail.latest(), answer.now(), live), DagNodes.analysis())
                    .orElse(List.of());
            extras.dags().put(detail.key(), nodes);
            nodes.stream().filter(Run::failed).findFirst().ifPresent(failed::add);
            nodes.stream()
                    .filter(node -> node.state() == JobState.HELD)
                    .forEach(node -> addSteps(JobDetails.JobDetail.of(node), new BitSet()));
        } else if (array == null
                && (detail.latest().failed() || Diagnosis.of(detail.latest()).has(Symptom.DID_NOTHING))) {
            failed.add(detail.latest());
            takenUp = takenUp(detail.latest(), failedTask(detail.latest()));
        }
        addSteps(detail, takenUp);
    }

    private static BitSet failedTask(Run run) {
        BitSet task = new BitSet();
        if (run.failed() && run.id().form() == JobId.Form.TASK) {
            ArrayOutcome.tasksOf(run.id()).forEach(task::set);
        }
        return task;
    }

    /** Those of an array's failed tasks that later arrays have done, or are doing. */
    private BitSet takenUp(Run first, BitSet failedTasks) {
        BitSet takenUp = new BitSet();
        if (failedTasks.isEmpty() || extras.later().size() >= MOST_QUESTIONS) {
            return takenUp;
        }
        Selection later = Resubmissions.selection(
                first, answer.now(), engine.request().source().live());
        ask(later, Resubmissions.analysis(first, failedTasks)).ifPresent(found -> {
            extras.later().put(first.id().number(), found);
            takenUp.or(found.done());
            takenUp.or(found.underWay());
        });
        return takenUp;
    }

    private void addSteps(JobDetails.JobDetail detail, BitSet takenUp) {
        extras.steps()
                .addAll(NextStep.of(detail, takenUp, this, engine.request().namesCluster()));
    }

    @Override
    public PartitionLimits limits(String partition) {
        return engine.limits(partition);
    }

    /** A request on the command line was meant to override the script's, unless the script has been edited since. */
    @Override
    public long inScript(Run run, Resource resource) {
        Job job = run.job();
        JobRequest asked = JobRequest.of(job);
        File script = asked.script(job);
        // Memory for each CPU follows the CPUs of the command line.
        Changes change = Changes.of(
                job,
                part -> part == resource || (part == Resource.CPUS && resource == Resource.MEMORY)
                        ? Long.valueOf(1)
                        : null);
        if (script == null || !(asked.overriding(change).isEmpty() || JobRequest.editedSince(job, script))) {
            return UNKNOWN;
        }
        try {
            long amount = new ScriptFile(script.toPath())
                    .scriptFor(job.id().dialect())
                    .request(job)
                    .of(resource, Math.max(1, job.allocated().nodes()));
            return amount == Long.MAX_VALUE ? UNKNOWN : amount;
        } catch (Failure unreadable) {
            return UNKNOWN;
        }
    }

    @Override
    public OtherTries.Tried otherTries(Run killed, BitSet tasks) {
        Resource resource = Diagnosis.of(killed).ending().exhausted();
        if (resource == null || ++questionsOnKills > MOST_QUESTIONS) {
            return OtherTries.Tried.NOTHING;
        }
        return ask(sameName(killed), OtherTries.analysis(killed, resource, tasks))
                .orElse(OtherTries.Tried.NOTHING);
    }

    private @Nullable Selection sameName(Run run) {
        return OtherTries.selection(run, answer.now(), engine.request().source().live());
    }

    @Override
    public List<Job> namesakes(Run run) {
        Selection alike = namesakesByNumber.size() < MOST_QUESTIONS ? sameName(run) : null;
        return namesakesByNumber.computeIfAbsent(
                run.id().number(), absent -> ask(alike, Namesakes.analysis(run)).orElse(List.of()));
    }

    /** Empty if the scheduler does not answer, since a card is still of use without what this adds. */
    private <T extends Tally<T>, R> Optional<R> ask(@Nullable Selection selection, Analysis<T, R> analysis) {
        Set<String> clusters = engine.request().selection().texts().get(Field.CLUSTER);
        try {
            return Optional.ofNullable(selection)
                    .map(runs -> clusters == null ? runs : runs.withText(Field.CLUSTER, clusters))
                    .map(runs -> engine.about(runs, Set.of(), new Diagnostics())
                            .answer(analysis)
                            .result());
        } catch (Failure unanswered) {
            return Optional.empty();
        }
    }

    /** Adds the output files of the runs that failed. Their lines are for the owner, or whoever {@code named} the file, and only {@code onScreen}: a page may be passed on. */
    CardLookups withOutput(Map<String, Path> named, boolean onScreen) {
        Request request = engine.request();
        LiveSource scheduler = request.source().controller();
        failed.stream().filter(run -> run.job().started()).limit(MOST_QUESTIONS).forEach(run -> {
            Path given = named.getOrDefault(
                    run.id().label(), named.get(Long.toString(run.job().rawId())));
            Path path = given != null
                    ? given
                    : OutputFile.of(scheduler != null ? scheduler.withOutputPaths(run.job()) : run.job());
            boolean readable = onScreen && (given != null || request.caller().equals(run.text(Field.USER)));
            if (path != null) {
                extras.outputs()
                        .put(
                                run.id().label(),
                                new CardExtras.Output(path.toString(), readable ? OutputFile.tail(path) : List.of()));
            }
        });
        return this;
    }

    public CardExtras extras() {
        return extras;
    }
}
