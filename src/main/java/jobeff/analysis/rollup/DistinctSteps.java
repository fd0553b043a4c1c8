package jobeff.analysis.rollup;

import static jobeff.model.Amount.known;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import jobeff.model.Step;

/** Keeps each step of one attempt once, with all that was read of it. */
final class DistinctSteps {
    private static final int FEW = 8;

    private DistinctSteps() {}

    static List<Step> of(List<Step> steps) {
        return steps.size() <= FEW && allDiffer(steps) ? steps : merged(steps);
    }

    private static boolean allDiffer(List<Step> steps) {
        for (int one = 1; one < steps.size(); one++) {
            for (int other = 0; other < one; other++) {
                if (steps.get(one).step().equals(steps.get(other).step())) {
                    return false;
                }
            }
        }
        return true;
    }

    private static List<Step> merged(List<Step> steps) {
        // A spreadsheet turns step 10 into step 1; their start times keep the two apart.
        boolean dated = steps.stream().allMatch(step -> known(step.times().start()));
        Map<String, List<Step>> readings = new LinkedHashMap<>();
        for (Step step : steps) {
            String key =
                    dated && step.numbered() ? step.step() + "@" + step.times().start() : step.step();
            readings.computeIfAbsent(key, absent -> new ArrayList<>(2)).add(step);
        }
        return readings.values().stream()
                .map(alike -> (Step) Readings.merged(alike))
                .toList();
    }
}
