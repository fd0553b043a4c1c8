package jobeff.analysis.diagnosis;

import static jobeff.model.Amount.known;

import java.util.ArrayList;
import java.util.List;
import jobeff.model.Field;
import jobeff.model.Run;
import jobeff.model.Step;
import jobeff.model.Threshold;

/** How evenly the tasks of one step shared its work, by their CPU time. */
public record TaskSpread(Run run, Step step, double leastSeconds, double meanSeconds, double mostSeconds) {
    private static final double UNEVEN = 1.5;

    /** For each step of several tasks that were all measured. */
    public static List<TaskSpread> of(Run run) {
        List<TaskSpread> spreads = new ArrayList<>();
        for (Step step : run.steps()) {
            long least = step.amount(Field.LEAST_TASK_CPU_MILLIS);
            long most = step.amount(Field.MOST_TASK_CPU_MILLIS);
            long total = step.usage().sampledCpuMillis();
            // A task with no memory reading was not sampled, and its CPU time of 0 means nothing.
            if (step.numbered()
                    && step.tasks() > 1
                    && known(least)
                    && most > 0
                    && least <= most
                    && total >= most
                    && step.usage().smallestTaskBytes() != 0) {
                spreads.add(new TaskSpread(run, step, least / 1000.0, total / 1000.0 / step.tasks(), most / 1000.0));
            }
        }
        return spreads;
    }

    /** Whether one task worked for most of a step that mattered, while the others had far less to do. */
    public boolean uneven() {
        return mostSeconds >= UNEVEN * meanSeconds
                && mostSeconds >= step.elapsed() / 2.0
                && mostSeconds >= run.site().threshold(Threshold.SHORT_RUN_SECONDS)
                && step.elapsed() >= run.job().elapsed() / 10;
    }
}
