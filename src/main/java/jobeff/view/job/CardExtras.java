package jobeff.view.job;

import java.util.List;
import java.util.Map;
import jobeff.analysis.advice.Reason;
import jobeff.analysis.advice.Recommendation;
import jobeff.analysis.advice.Resize;
import jobeff.analysis.detail.NextStep;
import jobeff.analysis.detail.Resubmissions;
import jobeff.model.Run;
import jobeff.model.StrandedJob;
import jobeff.report.Block;

/**
 * What a card shows that accounting does not hold.
 *
 * @param outputs by the id of a run that failed
 * @param later by the number of an array that has failures
 * @param dags the nodes, by the key of their DAG's card
 * @param resizes of arrays' tasks that wait, each with a command
 * @param stranded by the number of a job that failed, the jobs that wait for it to succeed
 * @param mayNeedMore by an array's number, why its tasks that wait may need more than those that have ended
 */
public record CardExtras(
        Map<String, Output> outputs,
        Map<Long, Resubmissions.LaterArrays> later,
        Map<String, List<Run>> dags,
        List<NextStep> steps,
        List<Resize> resizes,
        Map<Long, List<StrandedJob>> stranded,
        Map<Long, String> mayNeedMore) {

    /** An output file, and those of its last lines that may be shown. */
    public record Output(String path, List<String> tail) {}

    /** Whether a suggestion only guesses at a raise after a kill, where another try of the job has shown more. */
    boolean outdates(Recommendation suggestion) {
        long number = suggestion.latest().id().number();
        Resubmissions.LaterArrays reruns = later.get(number);
        boolean triedAgain = (reruns != null && !reruns.arrays().isEmpty())
                || steps.stream()
                        .filter(step -> step.example().id().number() == number)
                        .anyMatch(step -> step.other() != null);
        return triedAgain && suggestion.advice().has(Reason.KILLED);
    }

    List<Block> output(Run run, int lines) {
        Output output = outputs.get(run.id().label());
        if (output == null) {
            return List.of();
        }
        List<String> tail = output.tail.subList(Math.max(0, output.tail.size() - lines), output.tail.size());
        return tail.isEmpty()
                ? List.of(Block.Lines.of("Output of " + run.id().label() + ": " + output.path))
                : List.of(new Block.Tip(
                        "The end of " + output.path + ":",
                        tail.stream().map(line -> "  " + line).toList()));
    }
}
