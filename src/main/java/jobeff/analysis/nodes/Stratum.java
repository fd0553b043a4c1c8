package jobeff.analysis.nodes;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.math3.stat.ranking.NaturalRanking;

/** Runs of one workload that are compared with each other. */
final class Stratum {
    /** Submissions this close together run one version of a program. */
    private static final long BURST_GAP_SECONDS = 120;

    private static final int SMALLEST_BURST = 4;

    /** Shorter runs are mostly start-up, and are timed in whole seconds. */
    private static final int SHORTEST_TIMED_SECONDS = 30;

    final List<Placements.PlacedRun> runs;
    final int failed;
    final int timed;
    final double sumOfLogs;

    /** Each run's rank by its time, less the mean rank, scaled to within a half. Not a number where it is not timed. */
    final float[] scores;

    final double sumOfSquaredScores;

    private Stratum(List<Placements.PlacedRun> runs) {
        this.runs = runs;
        failed = (int) runs.stream().filter(Placements.PlacedRun::failed).count();
        double[] logs = runs.stream()
                .filter(Stratum::isTimed)
                .mapToDouble(run -> Math.log(run.seconds()))
                .toArray();
        timed = logs.length;
        sumOfLogs = Arrays.stream(logs).sum();
        double[] ranks = timed == 0 ? logs : new NaturalRanking().rank(logs);
        scores = new float[runs.size()];
        double squares = 0;
        for (int index = 0, next = 0; index < scores.length; index++) {
            scores[index] = isTimed(runs.get(index)) ? (float) (ranks[next++] / (timed + 1) - 0.5) : Float.NaN;
            squares += Float.isNaN(scores[index]) ? 0 : scores[index] * scores[index];
        }
        sumOfSquaredScores = squares;
    }

    private static boolean isTimed(Placements.PlacedRun run) {
        return !run.failed() && run.seconds() >= SHORTEST_TIMED_SECONDS;
    }

    /** Each burst stands alone, so that a broken version is not compared with its mended one. The lone runs stand together. */
    static List<Stratum> of(List<Placements.PlacedRun> workload) {
        List<Stratum> strata = new ArrayList<>();
        List<Placements.PlacedRun> lone = new ArrayList<>();
        for (List<Placements.PlacedRun> burst : bursts(workload)) {
            if (burst.size() >= SMALLEST_BURST) {
                strata.add(new Stratum(burst));
            } else {
                lone.addAll(burst);
            }
        }
        if (lone.size() > 1) {
            strata.add(new Stratum(lone));
        }
        return strata;
    }

    /** The runs that were submitted together. The workload must be in the order of submission. */
    static List<List<Placements.PlacedRun>> bursts(List<Placements.PlacedRun> workload) {
        List<List<Placements.PlacedRun>> bursts = new ArrayList<>();
        for (int from = 0, to = 1; from < workload.size(); to++) {
            if (to == workload.size()
                    || workload.get(to).submit() - workload.get(to - 1).submit() > BURST_GAP_SECONDS) {
                bursts.add(workload.subList(from, to));
                from = to;
            }
        }
        return bursts;
    }
}
