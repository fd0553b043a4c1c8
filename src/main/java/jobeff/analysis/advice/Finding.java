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

/** A habit that costs something, in plain words. */
public record Finding(String code, String sentence) {
    private static final int VERY_MANY = 1000;
    private static final int AGAIN_AND_AGAIN = 5;

    static List<Finding> of(JobShape shape, List<Sample> runs, Site site) {
        double worth = site.threshold(Threshold.FINDING_HOURS) * 3600;
        List<Finding> findings = new ArrayList<>();
        List<Sample> measured = only(runs, run -> !Float.isNaN(run.busyCpus()));
        List<Sample> serial = only(
                measured,
                run -> run.busyCpus() >= 0.5 && run.busyCpus() <= 1.05 && run.requestedCpus() != 1 && !run.tasks());
        double spare = seconds(serial) * (shape.cpus() - 1);
        if (shape.nodes() <= 1
                && shape.cpus() > 1
                && serial.size() >= 0.8 * measured.size()
                && spare > 0
                && spare >= worth) {
            findings.add(new Finding(
                    "serial",
                    "The program keeps one core busy and holds " + shape.cpus() + ": " + hours(spare)
                            + " core-hours went unused. Ask for one, or tell it to use more threads."));
        }
        double idleNodes =
                seconds(only(runs, run -> run.has(Note.ONE_NODE_USED))) * shape.cpus() * (1 - 1.0 / shape.nodeCount());
        if (idleNodes > 0 && idleNodes >= worth) {
            findings.add(new Finding(
                    "idle-nodes",
                    "Work was accounted on one of " + shape.nodes() + " nodes; the others held " + hours(idleNodes)
                            + " core-hours. Ask for one node, or start the tasks with the scheduler's launcher."));
        }
        double idleGpus = seconds(only(runs, Sample::idleGpus)) * shape.gpus();
        if (idleGpus > 0 && idleGpus >= worth) {
            findings.add(new Finding(
                    "idle-gpu",
                    "GPUs were never used for " + hours(idleGpus)
                            + " GPU-hours. Check that the program finds them, or ask for none."));
        }
        int brief = only(runs, run -> run.has(Note.TOO_SHORT)).size();
        if (brief >= VERY_MANY) {
            findings.add(new Finding(
                    "short-jobs",
                    String.format(
                            Locale.ROOT,
                            "%,d runs were shorter than %.0f seconds, so starting them "
                                    + "cost about as much as their work. Put several into each job.",
                            brief,
                            site.threshold(Threshold.SHORT_RUN_SECONDS))));
        }
        failures(runs).forEach((how, alike) -> {
            double lost = seconds(alike) * Math.max(1, shape.cpus());
            if (alike.size() >= AGAIN_AND_AGAIN && lost >= worth) {
                findings.add(new Finding(
                        "repeated-failure",
                        String.format(
                                Locale.ROOT,
                                "%,d runs ended %s, at a cost of %s core-hours. Find the cause on one before submitting more.",
                                alike.size(),
                                how,
                                hours(lost))));
            }
        });
        return findings;
    }

    private static Map<String, List<Sample>> failures(List<Sample> runs) {
        Map<String, List<Sample>> failures = new TreeMap<>();
        for (Sample run :
                only(runs, run -> !run.succeeded() && run.state().failure() && run.state() != JobState.NODE_FAIL)) {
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

    private static double seconds(List<Sample> runs) {
        double seconds = 0;
        for (Sample run : runs) {
            seconds += (double) Math.max(0, run.elapsed());
        }
        return seconds;
    }

    private static String hours(double seconds) {
        return String.format(Locale.ROOT, seconds < 36_000 ? "%.1f" : "%,.0f", seconds / 3600);
    }
}
