package jobeff.analysis.advice;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import jobeff.analysis.RunStore;
import jobeff.analysis.diagnosis.Curve;
import jobeff.analysis.diagnosis.Symptom;
import jobeff.model.JobState;
import jobeff.model.Run;
import jobeff.model.Site;
import jobeff.model.Threshold;
import org.jspecify.annotations.Nullable;

/**
 * A symptom that a workload's runs show often enough to matter.
 *
 * @param subject how the runs ended, for a repeated failure; the most cores kept busy, for oversubscribed runs
 * @param example the latest run that shows it, where a sentence gives its figures
 * @param value the resource-seconds that it cost, or for short jobs the seconds under which a run is short
 * @param retried for a repeated failure of tasks that their workflow retried
 */
public record Finding(
        Symptom symptom,
        String subject,
        long runs,
        double value,
        @Nullable Run example,
        @Nullable Retried retried) {
    /** All the attempts of a workflow's tasks, and whether every task that failed went on to succeed. */
    public record Retried(long attempts, boolean allSucceeded) {}

    private static final int VERY_MANY = 1000;

    /** So many failures are no accident. */
    public static final int AGAIN_AND_AGAIN = 5;

    /** {@code retries} are the later attempts of those {@code runs} that are a workflow's tasks. */
    static List<Finding> of(Run latest, List<Sample> runs, List<Sample> retries, int threadsPerCore, RunStore store) {
        if (runs.isEmpty()) {
            return List.of();
        }
        JobShape shape = runs.get(0).shape();
        Site site = latest.site();
        List<Finding> findings = new ArrayList<>();
        double cpus = (double) Math.max(1, shape.cpus());
        List<Sample> serial = showing(Symptom.SERIAL, runs);
        if (cpus > threadsPerCore
                && showing(Symptom.PARALLEL_PHASE, runs).isEmpty()
                && serial.size()
                        >= 0.8
                                * runs.stream()
                                        .filter(run -> !Float.isNaN(run.busyCpus()))
                                        .count()) {
            findings.add(of(Symptom.SERIAL, "", serial, run -> cpus - 1));
        }
        findings.add(of(Symptom.IDLE_NODES, runs, cpus * (1 - 1.0 / shape.nodeCount())));
        findings.add(of(Symptom.IDLE_GPU, runs, (double) shape.gpus()));
        findings.add(of(Symptom.LOW_GPU_USE, runs, (double) shape.gpus()));
        if (2 * showing(Symptom.WAITING, runs).size() > runs.size()) {
            findings.add(of(Symptom.WAITING, runs, cpus));
        }
        if (showing(Symptom.UNTRACKED, runs).isEmpty()) {
            findings.add(of(Symptom.NO_WORK, runs, cpus));
        }
        List<Sample> greedy = showing(Symptom.OVERSUBSCRIBED, runs).stream()
                .filter(run -> run.state().finished())
                .toList();
        int most = (int)
                Math.ceil(greedy.stream().mapToDouble(Sample::busyCpus).max().orElse(0) - 0.1);
        findings.add(of(Symptom.OVERSUBSCRIBED, Integer.toString(most), greedy, run -> run.busyCpus() - cpus));
        int brief = showing(Symptom.SHORT_JOBS, runs).size();
        if (brief >= VERY_MANY) {
            findings.add(new Finding(
                    Symptom.SHORT_JOBS, "", brief, site.threshold(Threshold.SHORT_RUN_SECONDS), null, null));
        }
        findings.addAll(repeatedFailures(runs, retries));
        double worth = site.threshold(Threshold.FINDING_HOURS) * 3600;
        findings.removeIf(one -> one.symptom != Symptom.SHORT_JOBS && (one.value <= 0 || one.value < worth));
        findings.replaceAll(one -> one.symptom == Symptom.LOW_GPU_USE || one.symptom == Symptom.WAITING
                ? one.withExample(runs, store)
                : one);
        Symptom.episodes().forEach(symptom -> findings.addAll(ofCurves(symptom, showing(symptom, runs), store)));
        return findings;
    }

    /** Only the latest curve is read again, and the others are taken to have cost as much. A card names each, so advice does too. */
    private static List<Finding> ofCurves(Symptom symptom, List<Sample> showing, RunStore store) {
        if (showing.isEmpty()) {
            return List.of();
        }
        Run example = store.find(showing.get(showing.size() - 1).handle());
        return Curve.of(example).episodes().stream()
                .filter(episode -> episode.symptom() == symptom)
                .map(episode ->
                        new Finding(symptom, "", showing.size(), episode.cost() * showing.size(), example, null))
                .toList();
    }

    /** Whether its value is in GPU-seconds. */
    boolean ofGpus() {
        return switch (symptom) {
            case IDLE_GPU, LOW_GPU_USE, LATE_GPU, EARLY_GPU, GPU_WAITS_FOR_CORE, UNUSED_GPU -> true;
            default -> false;
        };
    }

    private Finding withExample(List<Sample> all, RunStore store) {
        List<Sample> showing = showing(symptom, all);
        return new Finding(
                symptom,
                subject,
                runs,
                value,
                store.find(showing.get(showing.size() - 1).handle()),
                retried);
    }

    private static Finding of(Symptom symptom, List<Sample> runs, double held) {
        return of(symptom, "", showing(symptom, runs), run -> held);
    }

    private static Finding of(Symptom symptom, String subject, List<Sample> runs, ToDoubleFunction<Sample> held) {
        double cost = 0;
        for (Sample run : runs) {
            cost += Math.max(0, run.elapsed()) * held.applyAsDouble(run);
        }
        return new Finding(symptom, subject, runs.size(), cost, null, null);
    }

    private static List<Finding> repeatedFailures(List<Sample> runs, List<Sample> retries) {
        List<Sample> attempts = new ArrayList<>(runs);
        attempts.addAll(retries);
        Retried retried = retries.isEmpty() ? null : new Retried(attempts.size(), allSucceeded(runs, retries));
        List<Finding> findings = new ArrayList<>();
        failures(attempts).forEach((how, alike) -> {
            double cost = of(Symptom.REPEATED_FAILURE, how, alike, run ->
                            (double) Math.max(1, run.shape().cpus()))
                    .value;
            findings.add(new Finding(Symptom.REPEATED_FAILURE, how, alike.size(), cost, null, retried));
        });
        return findings;
    }

    /** Tasks can share a name, so each first attempt that failed needs a successful retry of its own. */
    private static boolean allSucceeded(List<Sample> firsts, List<Sample> retries) {
        Map<Integer, Integer> open = new HashMap<>();
        firsts.stream().filter(TaskAttempts::failed).forEach(run -> open.merge(run.nameHash(), 1, Integer::sum));
        retries.stream().filter(Sample::good).forEach(run -> open.merge(run.nameHash(), -1, Integer::sum));
        return open.values().stream().allMatch(tasks -> tasks <= 0);
    }

    /** Those that recur, by their exit code or, where no one code recurs, by their state. */
    private static Map<String, List<Sample>> failures(List<Sample> runs) {
        Map<String, List<Sample>> failures = new TreeMap<>();
        for (boolean byCode : new boolean[] {true, false}) {
            for (Sample run : failures.isEmpty() ? showing(Symptom.REPEATED_FAILURE, runs) : List.<Sample>of()) {
                String code = byCode && run.state() == JobState.FAILED && run.exitCode() > 0
                        ? " with exit code " + run.exitCode()
                        : "";
                failures.computeIfAbsent(run.state() + code, how -> new ArrayList<>())
                        .add(run);
            }
            failures.values().removeIf(alike -> alike.size() < AGAIN_AND_AGAIN);
        }
        return failures;
    }

    private static List<Sample> showing(Symptom symptom, List<Sample> runs) {
        List<Sample> kept = new ArrayList<>();
        for (Sample run : runs) {
            if (run.has(symptom)) {
                kept.add(run);
            }
        }
        return kept;
    }
}
