package jobeff.analysis.nodes;

import static java.util.Objects.requireNonNull;
import static jobeff.model.Amount.known;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.math3.stat.StatUtils;
import org.jspecify.annotations.Nullable;

/**
 * Finds the nodes that fail every job soon after its start. They are often free, so they take whole bursts between them, and comparing a
 * burst with itself shows nothing. A broken program also piles up on a few nodes, so its failures alone must not be enough.
 */
final class BlackHoles {
    /** A failure is early within this share of its workload's usual run time, and always within a minute. */
    private static final double EARLY_SHARE = 0.1;

    private static final int ALWAYS_EARLY_SECONDS = 60;
    private static final int SHORTEST_STREAK = 10;
    /** However well a workload has run, one more of its runs may fail, and its owner may have broken it. */
    private static final double LEAST_CHANCE_OF_A_RUN = 0.02;

    private static final double LEAST_CHANCE_OF_A_USER = 0.1;

    private final Map<Placements.StratumKey, List<Placements.PlacedRun>> workloads;
    private final Map<Placements.Hosts, List<Placements.PlacedRun>> streaks = new LinkedHashMap<>();
    private final Map<Placements.Hosts, Double> chances = new HashMap<>();
    private final Map<Placements.Hosts, Double> expected = new HashMap<>();
    private final Map<List<@Nullable Object>, Double> chancesOfUsers = new HashMap<>();
    private final Set<Placements.Hosts> besideSuccess = new HashSet<>();

    /** A node's longest streak of early failures, and how many of them the same workloads elsewhere suggest. */
    record Streak(List<Placements.PlacedRun> runs, double expected) {}

    private record JudgedRun(Placements.PlacedRun run, boolean failedEarly) {}

    private BlackHoles(Map<Placements.StratumKey, List<Placements.PlacedRun>> workloads) {
        this.workloads = workloads;
    }

    /** Of runs on one node. {@code level} is the chance under which a streak is no accident. */
    static Map<Placements.Hosts, Streak> of(
            Map<Placements.StratumKey, List<Placements.PlacedRun>> workloads, double level) {
        BlackHoles search = new BlackHoles(workloads);
        search.findStreaks();
        Map<Placements.Hosts, Streak> found = new HashMap<>();
        if (!search.streaks.isEmpty()) {
            workloads.forEach(search::weigh);
        }
        search.chancesOfUsers.forEach((key, chance) ->
                search.chances.merge((Placements.Hosts) key.get(0), chance, (one, other) -> one * other));
        search.streaks.forEach((node, runs) -> {
            if (search.chances.getOrDefault(node, 1.0) < level && search.besideSuccess.contains(node)) {
                found.put(node, new Streak(runs, search.expected.getOrDefault(node, 0.0)));
            }
        });
        return found;
    }

    private void findStreaks() {
        Map<Placements.Hosts, List<JudgedRun>> byNode = new LinkedHashMap<>();
        workloads.forEach((key, runs) -> {
            List<Placements.PlacedRun> candidates = runs.stream()
                    .filter(run -> key.nodes() <= 1 && run.hosts().failedRuns >= SHORTEST_STREAK && known(run.start()))
                    .toList();
            double early = candidates.stream().anyMatch(Placements.PlacedRun::failed) ? earlySeconds(runs) : 0;
            candidates.forEach(run -> byNode.computeIfAbsent(run.hosts(), node -> new ArrayList<>())
                    .add(new JudgedRun(run, run.failed() && run.seconds() <= early)));
        });
        byNode.forEach((node, runs) -> {
            runs.sort(Comparator.comparingLong(one -> one.run().start()));
            List<JudgedRun> longest = List.of();
            for (int from = 0, to = 0; to < runs.size(); to++) {
                if (!runs.get(to).failedEarly()) {
                    from = to + 1;
                } else if (to + 1 - from > longest.size()) {
                    longest = runs.subList(from, to + 1);
                }
            }
            if (longest.size() >= SHORTEST_STREAK) {
                streaks.put(node, longest.stream().map(JudgedRun::run).toList());
            }
        });
    }

    /** The usual run time is the median of the runs that succeeded. */
    private static double earlySeconds(List<Placements.PlacedRun> workload) {
        double[] seconds = workload.stream()
                .filter(run -> !run.failed())
                .mapToDouble(Placements.PlacedRun::seconds)
                .toArray();
        double usual = seconds.length == 0 ? 0 : StatUtils.percentile(seconds, 50);
        return Math.max(ALWAYS_EARLY_SECONDS, EARLY_SHARE * usual);
    }

    private boolean duringStreak(Placements.PlacedRun run, List<Placements.PlacedRun> streak) {
        return run.start() >= streak.get(0).start()
                && run.start() <= streak.get(streak.size() - 1).start();
    }

    /**
     * A burst that also ran on other nodes counts once against the node, by how those fared. All the bursts of one user that ran
     * nowhere else count once together.
     */
    private void weigh(Placements.StratumKey key, List<Placements.PlacedRun> runs) {
        List<Placements.PlacedRun> elsewhere =
                runs.stream().filter(run -> !streaks.containsKey(run.hosts())).toList();
        double usual = (elsewhere.stream().filter(Placements.PlacedRun::failed).count() + 1.0) / (elsewhere.size() + 2);
        streaks.forEach((node, streak) -> {
            if (!besideSuccess.contains(node)
                    && elsewhere.stream().anyMatch(run -> !run.failed() && duringStreak(run, streak))) {
                besideSuccess.add(node);
            }
        });
        for (List<Placements.PlacedRun> burst : Stratum.bursts(runs)) {
            List<Placements.PlacedRun> others = burst.stream()
                    .filter(run -> !streaks.containsKey(run.hosts()))
                    .toList();
            double failing =
                    others.stream().filter(Placements.PlacedRun::failed).count() / (double) Math.max(1, others.size());
            Map<Placements.Hosts, Long> here = burst.stream()
                    .filter(run -> streaks.containsKey(run.hosts())
                            && duringStreak(run, requireNonNull(streaks.get(run.hosts()))))
                    .collect(Collectors.groupingBy(Placements.PlacedRun::hosts, Collectors.counting()));
            here.forEach((node, count) -> {
                expected.merge(node, count * usual, Double::sum);
                if (others.isEmpty()) {
                    chancesOfUsers.merge(
                            Arrays.asList(node, key.user()), Math.max(LEAST_CHANCE_OF_A_USER, 2 * usual), Math::min);
                } else {
                    chances.merge(
                            node,
                            Math.max(LEAST_CHANCE_OF_A_RUN, Math.max(usual, failing)),
                            (one, other) -> one * other);
                }
            });
        }
    }
}
