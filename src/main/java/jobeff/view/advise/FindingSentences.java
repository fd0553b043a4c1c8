package jobeff.view.advise;

import java.util.List;
import jobeff.analysis.advice.Finding;
import jobeff.analysis.advice.JobShape;
import jobeff.analysis.advice.Recommendation;
import jobeff.report.Human;

/** Findings in plain words. */
public final class FindingSentences {
    private FindingSentences() {}

    public static List<String> of(Recommendation workload) {
        return workload.findings().stream()
                .map(finding -> sentence(finding, workload.shape()))
                .toList();
    }

    private static String sentence(Finding finding, JobShape shape) {
        String hours = Human.fixed(finding.value() / 3600, finding.value() < 36_000 ? 1 : 0);
        return switch (finding.symptom()) {
            case SERIAL ->
                "The program keeps one core busy and holds " + shape.cpus() + ": " + hours
                        + " core-hours went unused. Ask for one, or tell it to use more threads.";
            case IDLE_NODES ->
                "Work was recorded on only one of " + shape.nodes() + " nodes; the others held " + hours
                        + " core-hours. Ask for one node, or start the tasks with the scheduler's launcher.";
            case IDLE_GPU ->
                "No GPU use was recorded, or next to none, for " + hours
                        + " GPU-hours. Check that the program finds them, or ask for none.";
            case LOW_GPU_USE ->
                "The GPUs were busy for under a quarter of " + hours
                        + " GPU-hours. They may be waiting for data, and larger batches or more loader processes may help.";
            case OVERSUBSCRIBED ->
                Human.count(finding.runs(), "run") + " kept up to " + finding.subject() + " cores busy and held "
                        + shape.cpus() + ", taking " + hours
                        + " core-hours from other jobs on the node. Ask for as many CPUs as the program uses, or limit its threads (often with OMP_NUM_THREADS).";
            case NO_WORK ->
                Human.count(finding.runs(), "run") + " held " + hours
                        + " core-hours and used next to no CPU time. More time will not help. Read the end of the job's output for a prompt, a lock, a licence or a file that it waits for, or a session that was left open.";
            case SHORT_JOBS ->
                Human.count(finding.runs()) + " runs were shorter than " + Human.fixed(finding.value(), 0)
                        + " seconds, so starting them cost about as much as their work. Put several into each job.";
            case REPEATED_FAILURE ->
                Human.count(finding.runs()) + " runs ended " + finding.subject()
                        + (shape.cpus() > 0
                                ? ", at a cost of " + hours + " core-hours"
                                : ", after " + hours + " hours in all")
                        + ". Find the cause on one before submitting more.";
            default -> throw new IllegalArgumentException(finding.symptom() + " is never a finding");
        };
    }
}
