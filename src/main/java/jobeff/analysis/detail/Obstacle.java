package jobeff.analysis.detail;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import jobeff.analysis.advice.Evidence;
import jobeff.analysis.advice.Recommendation;
import jobeff.analysis.advice.Verdict;
import jobeff.model.Resource;

/** Why today's advice does not give back some part of the waste. */
public enum Obstacle {
    TOO_FEW_RUNS,
    VARYING_USE,
    HEADROOM,
    DOUBTFUL_FIGURES,
    LIMITS_REACHED,
    JOB_ITSELF,
    FIXED_REQUEST,
    /** Waste in runs that the advice is not tried on: chiefly those that did not succeed, or whose request has since changed. */
    OTHER_RUNS;

    /** Splits what the advice leaves of the {@code waste} of CPUs or memory, in core-seconds or GiB-seconds. */
    static Map<Obstacle, Double> split(
            List<Recommendation> advice,
            Resource resource,
            double waste,
            ToDoubleFunction<Evidence> unused,
            ToDoubleFunction<Evidence> saved) {
        Map<Obstacle, Double> left = new EnumMap<>(Obstacle.class);
        double advised = 0;
        for (Recommendation one : advice) {
            double own = unused.applyAsDouble(one.hindsight());
            double won = Math.max(0, saved.applyAsDouble(one.hindsight()));
            left.merge(of(one.advice().of(resource)), Math.max(0, own - won), Double::sum);
            advised += own;
        }
        left.put(OTHER_RUNS, Math.max(0, waste - advised));
        return left;
    }

    private static Obstacle of(Verdict verdict) {
        return switch (verdict.reason()) {
            case UNUSED -> verdict.tentative() ? TOO_FEW_RUNS : HEADROOM;
            case RIGHT, SAME_TOTAL, SLOWER_ON_FEWER_CPUS, SIZED, SCALES -> HEADROOM;
            case TOO_FEW -> TOO_FEW_RUNS;
            case TOO_UNCERTAIN -> VARYING_USE;
            case KILLED, KILLED_WITH_LESS, RETRIED, NEAR_LIMIT, SOME_KILLED, EXCEEDED, PARTITION_LIMIT ->
                LIMITS_REACHED;
            case NOT_RECORDED, LOWER_BOUND, ESTIMATE, TOO_SHORT, PAGE_CACHE, UNTRACKED -> DOUBTFUL_FIGURES;
            case TASKS, NO_WORK, DID_NOTHING, FEEDS_GPU, PHASES, GROWING -> JOB_ITSELF;
            case WHOLE_NODE, SMALLEST, FLOOR, FOR_MEMORY, NO_REQUEST, UNKNOWN_RULE, NO_LINE -> FIXED_REQUEST;
        };
    }
}
