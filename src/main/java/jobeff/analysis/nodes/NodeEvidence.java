package jobeff.analysis.nodes;

import static java.util.Objects.requireNonNullElse;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.math3.distribution.BinomialDistribution;
import org.apache.commons.math3.distribution.HypergeometricDistribution;
import org.apache.commons.math3.distribution.NormalDistribution;
import org.jspecify.annotations.Nullable;

/** One node's runs against the rest of their strata: a stratified Fisher test for failures, and a stratified rank test for times. */
final class NodeEvidence {
    private static final int FEWEST_RUNS = 5;
    private static final double FEWEST_EXTRA_FAILURES = 2.5;
    private static final double LEAST_EXTRA_SHARE = 0.1;

    private final List<Draw> draws = new ArrayList<>();
    private int compared;
    private int failed;
    private double expected;
    private double weightedExtra;
    private int timed;
    private double score;
    private double variance;
    private double logRatios;
    private double weights;

    /** A stratum's runs, its failures, and how many of its runs were here. */
    private record Draw(int runs, int failures, int here) {}

    /** Takes those of a stratum's runs that were on this node, and on {@code width} nodes in all. */
    void add(Stratum stratum, IntArrayList places, int width) {
        int all = stratum.runs.size();
        int here = places.size();
        int failedHere = 0;
        int timedHere = 0;
        double logs = 0;
        double scores = 0;
        for (int index = 0; index < here; index++) {
            int place = places.getInt(index);
            failedHere += stratum.runs.get(place).failed() ? 1 : 0;
            if (!Float.isNaN(stratum.scores[place])) {
                timedHere++;
                logs += Math.log(stratum.runs.get(place).seconds());
                scores += stratum.scores[place];
            }
        }
        if (here > 0 && here < all) {
            double usual = (double) here * (stratum.failed - failedHere) / (all - here);
            compared += here;
            failed += failedHere;
            expected += usual;
            weightedExtra += (failedHere - usual) / width;
            if (stratum.failed > 0) {
                draws.add(new Draw(all, stratum.failed, here));
            }
        }
        if (timedHere > 0 && timedHere < stratum.timed) {
            double weight = (double) timedHere * (stratum.timed - timedHere) / stratum.timed;
            timed += timedHere;
            score += scores / width;
            variance += weight * stratum.sumOfSquaredScores / (stratum.timed - 1) / width / width;
            logRatios += weight / width * (logs / timedHere - (stratum.sumOfLogs - logs) / (stratum.timed - timedHere));
            weights += weight / width;
        }
    }

    boolean enough() {
        return compared >= FEWEST_RUNS;
    }

    int timed() {
        return timed;
    }

    /** Failures of workloads that ran nowhere else are no surprise. */
    @Nullable
    Double expectedOf(long allFailed) {
        return compared == 0 ? null : expected + (allFailed - failed);
    }

    @Nullable
    Double slowdown() {
        return timed < FEWEST_RUNS ? null : Math.exp(logRatios / weights);
    }

    /** The chance of so many failures on a healthy node, or 1 where they are too few to matter. It is exact only near {@code level}. */
    double chanceOfFailures(double level) {
        if (!enough()
                || weightedExtra < FEWEST_EXTRA_FAILURES
                || failed < 2 * expected
                || failed - expected < LEAST_EXTRA_SHARE * compared) {
            return 1;
        }
        // The binomial with the same mean has the heavier tail (Hoeffding, 1956), and is quick where the counts are
        // large.
        int most = draws.stream()
                .mapToInt(draw -> Math.min(draw.here, draw.failures))
                .sum();
        double mean = draws.stream()
                .mapToDouble(draw -> (double) draw.here * draw.failures / draw.runs)
                .sum();
        double bound =
                new BinomialDistribution(null, most, Math.max(0, 1 - mean / most)).cumulativeProbability(most - failed);
        return bound < level || bound > 0.2 ? bound : exactChance();
    }

    private double exactChance() {
        double[] chances = new double[failed + 1];
        chances[0] = 1;
        for (Draw draw : draws) {
            HypergeometricDistribution one = new HypergeometricDistribution(null, draw.runs, draw.failures, draw.here);
            double[] next = new double[chances.length];
            for (int more = one.getSupportLowerBound(); more <= one.getSupportUpperBound(); more++) {
                double chance = one.probability(more);
                for (int sum = 0; sum <= failed; sum++) {
                    next[Math.min(failed, sum + more)] += chances[sum] * chance;
                }
            }
            chances = next;
        }
        return chances[failed];
    }

    /** The chance of such times on a healthy node, or 1 where they are under {@code leastSlowdown}. */
    double chanceOfTimes(double leastSlowdown) {
        return requireNonNullElse(slowdown(), 0.0) < leastSlowdown || variance <= 0
                ? 1
                : new NormalDistribution(null, 0, 1).cumulativeProbability(-score / Math.sqrt(variance));
    }
}
