package jobeff.view.advise;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import jobeff.analysis.advice.Finding;
import jobeff.analysis.advice.JobShape;
import jobeff.analysis.advice.Reason;
import jobeff.analysis.advice.Recommendation;
import jobeff.analysis.diagnosis.Curve;
import jobeff.analysis.diagnosis.Diagnosis;
import jobeff.analysis.diagnosis.Ending;
import jobeff.analysis.diagnosis.Episode;
import jobeff.analysis.diagnosis.Symptom;
import jobeff.model.Field;
import jobeff.model.Note;
import jobeff.model.Run;
import jobeff.model.Site;
import jobeff.report.Human;
import org.jspecify.annotations.Nullable;

/** Findings in plain words. */
public final class FindingSentences {
    private FindingSentences() {}

    public static List<String> of(Recommendation workload) {
        return of(workload, workload.findings());
    }

    /** For under a run's card, which itself tells what its curve shows, and that it idled until its limit. */
    public static List<String> ofOneRun(Recommendation workload) {
        boolean stalled = Diagnosis.of(workload.latest()).ending() == Ending.NO_WORK;
        return without(
                workload, symptom -> Symptom.episodes().contains(symptom) || (stalled && symptom == Symptom.NO_WORK));
    }

    /** For under an array's card, which lists its failures. */
    public static List<String> ofArray(Recommendation workload) {
        List<String> sentences = new ArrayList<>();
        if (workload.advice().has(Reason.DID_NOTHING)) {
            sentences.add(
                    "Most tasks that ended as a success did next to nothing. A last command such as echo can hide a"
                            + " crash, so read the end of their output.");
        }
        sentences.addAll(without(workload, symptom -> symptom == Symptom.REPEATED_FAILURE));
        return sentences;
    }

    private static List<String> without(Recommendation workload, Predicate<Symptom> told) {
        return of(
                workload,
                workload.findings().stream()
                        .filter(finding -> !told.test(finding.symptom()))
                        .toList());
    }

    private static List<String> of(Recommendation workload, List<Finding> findings) {
        return Stream.concat(
                        findings.stream().map(finding -> sentence(finding, workload)),
                        Stream.ofNullable(whyGpuUseIsUnknown(workload.latest())))
                .toList();
    }

    /** Null for a run that has no GPU, has not ended, or whose use is known. */
    static @Nullable String whyGpuUseIsUnknown(Run run) {
        if (run.job().allocated().gpus() <= 0
                || !run.counted()
                || run.gpuUseAtMost() != null
                || run.has(Note.GPU_SLICE)) {
            return null;
        }
        Site.Partition partition = run.partition();
        String why =
                "the scheduler recorded none" + run.id().dialect().wording().whyNoGpuUse();
        if (partition != null && !partition.gpuUseRecorded()) {
            why = "the settings say that this partition does not record it";
        } else if (run.recorded()) {
            why = "neither the scheduler nor the job's own record has it";
        } else if (run.used().gpuPeak() != null) {
            why = "the run was too short to be sampled";
        }
        return "GPU use is unknown: " + why + ".";
    }

    private static String lowGpuUse(Run run, String hours) {
        double use = requireNonNull(run.gpuUseAtMost());
        String idle = Human.fixed(Math.floor(100 * (1 - use) + 1e-9), 0) + "% idle";
        String seen = run.used().gpuEfficiency() != null
                ? "Job " + run.id().label() + " left its GPUs " + idle
                : "The GPU use of job " + run.id().label() + " peaked at " + Human.fixed(100 * use, 0)
                        + "%, so its GPUs were at least " + idle;
        String cause = Diagnosis.of(run).has(Symptom.FEEDS_GPU)
                ? "Beside one busy core, the likely cause is loading data: try more loader processes, larger batches,"
                        + " or data on a local disk."
                : "They may be waiting for data or for the CPUs, and larger batches may help.";
        return seen + "; such runs held " + hours + " GPU-hours. " + cause;
    }

    private static String waiting(Run run) {
        Long read = run.ofSteps(Field.READ_BYTES);
        Long written = run.ofSteps(Field.WRITTEN_BYTES);
        String moved = read == null || written == null
                ? ""
                : " It read " + Human.shortBytes(read) + " and wrote " + Human.shortBytes(written) + ".";
        return "Job " + run.id().label() + " kept " + Human.number(requireNonNull(run.effectiveCpus()))
                + " of a core busy for " + Human.span(run.job().elapsed())
                + ", so it mostly waits for something, such as files, the network or a lock." + moved;
    }

    private static String failures(Finding finding, String cost) {
        Finding.Retried retried = finding.retried();
        String of = retried == null ? " runs" : " of " + Human.count(retried.attempts(), "attempt");
        String next = retried != null && retried.allSucceeded()
                ? "Each of those tasks succeeded on a retry."
                : "Find the cause on one before submitting more.";
        return Human.count(finding.runs()) + of + " ended " + finding.subject() + ", " + cost + ". " + next;
    }

    private static String sentence(Finding finding, Recommendation workload) {
        JobShape shape = workload.shape();
        String hours = Human.fixed(finding.value() / 3600, finding.value() < 36_000 ? 1 : 0);
        return switch (finding.symptom()) {
            case SERIAL ->
                "The program keeps one of its " + shape.cpus() + " cores busy, so " + hours
                        + " core-hours went unused. "
                        + (workload.advice().cpus().value() > 2
                                        && workload.advice().cpus().lowers()
                                ? "The advice keeps " + workload.advice().cpus().value()
                                        + ", since other runs on as many CPUs kept more busy; if these never do, ask"
                                        + " for one."
                                : "Ask for one, or tell it to use more threads.");
            case IDLE_NODES ->
                "Work was recorded on only one of " + shape.nodes() + " nodes; the others held " + hours
                        + " core-hours. Ask for one node, or start the tasks with the scheduler's launcher.";
            case IDLE_GPU ->
                "No GPU use was recorded, or next to none, for " + hours
                        + " GPU-hours. Check that the program finds them, or ask for none.";
            case LOW_GPU_USE -> lowGpuUse(requireNonNull(finding.example()), hours);
            case WAITING -> waiting(requireNonNull(finding.example()));
            case OVERSUBSCRIBED ->
                Human.count(finding.runs(), "run") + " kept up to " + finding.subject() + " cores busy and held "
                        + shape.cpus() + ", taking " + hours
                        + " core-hours from other jobs on the node. Ask for as many CPUs as the program uses, or limit"
                        + " its threads (often with OMP_NUM_THREADS).";
            case NO_WORK ->
                Human.count(finding.runs(), "run") + " held " + hours
                        + " core-hours and used next to no CPU time. More time will not help. Read the end of the"
                        + " job's output for a prompt, a lock, a licence or a file that it waits for, or a session"
                        + " that was left open.";
            case SHORT_JOBS ->
                Human.count(finding.runs()) + " runs were shorter than " + Human.fixed(finding.value(), 0)
                        + " seconds, so starting them cost about as much as their work. Put several into each job.";
            case REPEATED_FAILURE ->
                failures(
                        finding,
                        shape.cpus() > 0
                                ? "at a cost of " + hours + " core-hours"
                                : "after " + hours + " hours in all");
            default -> ofCurve(finding, requireNonNull(finding.example()));
        };
    }

    private static String ofCurve(Finding finding, Run run) {
        Curve curve = Curve.of(run);
        Episode episode = curve.episodes().stream()
                .filter(one -> one.symptom() == finding.symptom())
                .findFirst()
                .orElseThrow();
        return "Job " + run.id().label()
                + (finding.runs() > 1 ? " (one of " + Human.count(finding.runs()) + " like it)" : "") + ": "
                + new CurveSentences(run, curve).of(episode);
    }
}
