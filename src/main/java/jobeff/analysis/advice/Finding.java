package jobeff.analysis.advice;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import jobeff.model.JobState;
import jobeff.model.Note;
import jobeff.model.Site;
import jobeff.model.Threshold;

/**
 * A pattern in the runs of a workload that wastes resources.
 *
 * @param subject how the runs ended, for a repeated failure; the most cores kept busy, for oversubscribed runs
 * @param value what the rule measured: resource-seconds, or for short jobs their number
 * @param threshold the value from which it is a finding; for short jobs, the seconds under which a run is short
 */
public record Finding(Cause rule, String subject, long runs, double value, double threshold) {
    private static final int VERY_MANY = 1000;
    private static final int AGAIN_AND_AGAIN = 5;

    /** The patterns that are looked for. */
    public enum Cause {
        SERIAL,
        IDLE_NODES,
        IDLE_GPU,
        SHORT_JOBS,
        REPEATED_FAILURE,
        OVERSUBSCRIBED,
        NO_WORK;

        public String code() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    static List<Finding> of(JobShape shape, List<Sample> runs, Site site) {
        double worth = site.threshold(Threshold.FINDING_HOURS) * 3600;
        List<Finding> findings = new ArrayList<>();
        List<Sample> measured = only(runs, run -> !Float.isNaN(run.busyCpus()));
        List<Sample> serial = only(
                measured,
                run -> run.busyCpus() >= 0.5 && run.busyCpus() <= 1.05 && run.requestedCpus() != 1 && !run.tasks());
        if (shape.nodes() <= 1 && serial.size() >= 0.8 * measured.size()) {
            findings.add(of(Cause.SERIAL, "", serial, shape.cpus() - 1.0, worth));
        }
        findings.add(of(
                Cause.IDLE_NODES,
                "",
                only(runs, run -> run.has(Note.ONE_NODE_USED)),
                shape.cpus() * (1 - 1.0 / shape.nodeCount()),
                worth));
        findings.add(of(Cause.IDLE_GPU, "", only(runs, Sample::idleGpus), (double) shape.gpus(), worth));
        if (only(runs, Sample::untracked).isEmpty()) {
            findings.add(of(Cause.NO_WORK, "", only(runs, Sample::noWork), (double) Math.max(1, shape.cpus()), worth));
        }
        List<Sample> greedy = only(measured, Sample::oversubscribed);
        double excess = greedy.stream()
                .mapToDouble(run -> (run.busyCpus() - (double) shape.cpus()) * run.elapsed())
                .sum();
        int most = (int)
                Math.ceil(greedy.stream().mapToDouble(Sample::busyCpus).max().orElse(0) - 0.1);
        findings.add(new Finding(Cause.OVERSUBSCRIBED, Integer.toString(most), greedy.size(), excess, worth));
        int brief = only(runs, run -> run.has(Note.TOO_SHORT)).size();
        if (brief >= VERY_MANY) {
            findings.add(new Finding(Cause.SHORT_JOBS, "", brief, brief, site.threshold(Threshold.SHORT_RUN_SECONDS)));
        }
        failures(runs).forEach((how, alike) -> {
            if (alike.size() >= AGAIN_AND_AGAIN) {
                findings.add(of(Cause.REPEATED_FAILURE, how, alike, (double) Math.max(1, shape.cpus()), worth));
            }
        });
        findings.removeIf(one -> one.rule != Cause.SHORT_JOBS && (one.value <= 0 || one.value < one.threshold));
        return findings;
    }

    private static Finding of(Cause rule, String subject, List<Sample> runs, double held, double threshold) {
        double seconds = 0;
        for (Sample run : runs) {
            seconds += (double) Math.max(0, run.elapsed());
        }
        return new Finding(rule, subject, runs.size(), seconds * held, threshold);
    }

    private static Map<String, List<Sample>> failures(List<Sample> runs) {
        Map<String, List<Sample>> failures = new TreeMap<>();
        for (Sample run : only(
                runs,
                run -> !run.succeeded()
                        && !run.noWork()
                        && run.state().failure()
                        && run.state() != JobState.NODE_FAIL)) {
            String code =
                    run.state() == JobState.FAILED && run.exitCode() > 0 ? " with exit code " + run.exitCode() : "";
            failures.computeIfAbsent(run.state() + code, how -> new ArrayList<>())
                    .add(run);
        }
        return failures;
    }

    private static List<Sample> only(List<Sample> runs, Predicate<Sample> test) {
        List<Sample> kept = new ArrayList<>();
        for (Sample run : runs) {
            if (test.test(run)) {
                kept.add(run);
            }
        }
        return kept;
    }
}
