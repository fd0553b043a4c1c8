package jobeff.analysis.detail;

import static java.util.Objects.requireNonNull;
import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Amount.known;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import jobeff.analysis.advice.RetryRequest;
import jobeff.analysis.diagnosis.Diagnosis;
import jobeff.analysis.diagnosis.Ending;
import jobeff.analysis.workload.Workload;
import jobeff.model.Changes;
import jobeff.model.Field;
import jobeff.model.Job;
import jobeff.model.JobRequest;
import jobeff.model.PartitionLimits;
import jobeff.model.Resource;
import jobeff.model.Retry;
import jobeff.model.Run;
import org.jspecify.annotations.Nullable;

/**
 * What to do about the runs that failed for one reason.
 *
 * @param tasks null where the card is of a single job
 * @param other another run of the same command that had more, and was killed too or succeeded
 * @param before the largest request that they or that run hit, and {@code after} the one to make now; both unknown for other reasons
 * @param asInScript whether {@code after} is what the job's script asks for by now
 * @param limitKnown whether the partition's limit is known, and so has been kept to
 * @param byHand what to do where no command can be given, or empty
 */
public record NextStep(
        Ending reason,
        Run example,
        @Nullable BitSet tasks,
        @Nullable Run other,
        long before,
        long after,
        boolean asInScript,
        boolean limitKnown,
        List<OtherNeed> otherNeeds,
        List<String> avoided,
        Retry.@Nullable ShellCommand command,
        String byHand) {

    /** What is found out beyond the card's own runs, each only when it is needed. */
    public interface Lookups {
        /** For a run that hit a limit. */
        OtherTries.Tried otherTries(Run killed, BitSet tasks);

        /** The user's other jobs of this name. */
        List<Job> namesakes(Run run);

        PartitionLimits limits(String partition);

        /** What the run's script would ask for if it were submitted now, for each node. Unknown where it does not show that. */
        long inScript(Run run, Resource resource);
    }

    /** {@code takenUp} are the tasks that later arrays have done, or are doing. */
    public static List<NextStep> of(
            JobDetails.JobDetail detail, BitSet takenUp, Lookups lookups, boolean otherCluster) {
        List<NextStep> steps = new ArrayList<>();
        for (Setback setback : detail.setbacks()) {
            BitSet tasks = setback.tasks();
            tasks.andNot(takenUp);
            if (!tasks.isEmpty() || !setback.example().id().inArray()) {
                OtherTries.Tried tried = setback.reason().exhausted() != null && !ofEngine(setback.example())
                        ? lookups.otherTries(setback.example(), tasks)
                        : OtherTries.Tried.NOTHING;
                steps.add(of(setback, tried, tasks, detail.array(), lookups, otherCluster));
            }
        }
        // People paste the last line, so a command that has to wait for a mended cause comes before the others.
        steps.sort(Comparator.comparing((NextStep step) -> step.command != null)
                .thenComparing(step -> step.reason != Ending.ERROR)
                .thenComparing(NextStep::reason));
        return steps;
    }

    private static NextStep of(
            Setback setback,
            OtherTries.Tried tried,
            BitSet tasks,
            @Nullable ArrayOutcome array,
            Lookups lookups,
            boolean otherCluster) {
        Run run = setback.example();
        Ending reason = setback.reason();
        RetryRequest raised = request(setback, tried, lookups::limits);
        // The owner may have mended the script since, or the job may have been cut while it waited.
        Resource exhausted = reason.exhausted();
        long inScript = exhausted != null && known(raised.after()) ? lookups.inScript(run, exhausted) : UNKNOWN;
        RetryRequest request = raised.atLeastInScript(inScript);
        boolean worthTrying = switch (reason) {
            case MEMORY, TIME, DISK -> request.after() > request.before();
            case NO_WORK, CANCELLED -> false;
            case ERROR -> array != null;
            default -> true;
        };
        ArrayOutcome.NodeOfFailures blamed = array == null || reason != Ending.ERROR ? null : array.node();
        List<String> avoided =
                blamed == null ? setback.hosts() : run.id().dialect().hosts(blamed.name());
        List<OtherNeed> otherNeeds = exhausted == null ? List.of() : OtherNeed.of(run, tried.all(), lookups);
        Retry retry = new Retry(
                run.job(),
                tasks.isEmpty() ? null : tasks,
                array == null ? 1 : array.stride(),
                changes(request, otherNeeds),
                avoided,
                otherCluster,
                () -> lookups.namesakes(run),
                () -> run.text(Field.PARTITION) != null
                        && lookups.limits(requireNonNull(run.text(Field.PARTITION)))
                                .byDefault());
        JobRequest asked = JobRequest.of(run.job());
        boolean ours = worthTrying && !ofEngine(run);
        Retry.ShellCommand command = ours ? asked.retry(retry) : null;
        return new NextStep(
                reason,
                run,
                array == null ? null : tasks,
                tried.other(),
                request.before(),
                request.after(),
                request.after() > raised.after() && request.after() == inScript,
                known(request.most()),
                otherNeeds,
                avoided,
                command,
                ours && command == null ? asked.retryByHand(retry) : "");
    }

    private static RetryRequest request(
            Setback setback, OtherTries.Tried tried, Function<String, PartitionLimits> limits) {
        Run other = tried.other();
        Run hit = other == null || other.succeeded() ? setback.example() : other;
        RetryRequest request = RetryRequest.of(
                        hit, setback.reason().exhausted(), setback.peak(), tried.smallerKilled(), limits)
                .inPlaceOf(setback.example());
        // A try that was killed for another resource had enough of this one, as far as it got.
        for (Run further : tried.all()) {
            if (!further.succeeded() && Diagnosis.of(further).ending() != setback.reason()) {
                request = request.atLeastAs(further);
            }
        }
        return other != null && other.succeeded() ? request.atLeastAs(other) : request;
    }

    private static Changes changes(RetryRequest request, List<OtherNeed> otherNeeds) {
        Map<Resource, Long> amounts = new EnumMap<>(Resource.class);
        otherNeeds.forEach(need -> amounts.put(need.resource(), need.amount()));
        if (request.resource() != null) {
            amounts.put(request.resource(), request.after());
        }
        return Changes.of(request.killed().job(), amounts::get);
    }

    /** Whether a workflow's engine submitted it, and so is the one to run it again. */
    public static boolean ofEngine(Run run) {
        Workload workload = Workload.of(run);
        return workload != null && workload.engine() != null;
    }
}
