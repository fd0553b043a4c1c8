package jobeff.analysis.nodes;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Amount.known;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.ToDoubleBiFunction;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import jobeff.analysis.RunStore;
import org.apache.commons.math3.stat.StatUtils;
import org.jspecify.annotations.Nullable;

/** Gives each node its verdict. */
final class NodeVerdicts {
    /** For each of the two tests, over all nodes, so that under 1 healthy cluster in 20 has a suspect. */
    private static final double FALSE_ALARMS = 0.02;

    private static final double LEAST_SLOWDOWN = 1.2;

    /** A wider run says next to nothing of any one node. */
    private static final int WIDEST_EVIDENCE = 32;

    private static final int FEWEST_PEERS = 8;

    private final Map<List<@Nullable String>, Node> nodes = new LinkedHashMap<>();
    private final Map<Placements.Hosts, List<Node>> narrowLists = new HashMap<>();
    private final List<Stratum> strata;
    private final Map<Placements.StratumKey, List<Placements.PlacedRun>> workloads;

    /** A node while it is judged. */
    private static final class Node {
        final String name;
        final Placements.Hosts first;
        long runs;
        long failedRuns;
        long nodeFailures;

        @Nullable
        Double coreSeconds;

        NodeEvidence evidence = new NodeEvidence();
        NodeHealth.Standing standing = NodeHealth.Standing.OK;
        BlackHoles.@Nullable Streak streak;
        final List<Placements.PlacedRun> failures = new ArrayList<>(0);

        Node(String name, Placements.Hosts first) {
            this.name = name;
            this.first = first;
        }
    }

    NodeVerdicts(Collection<Placements.Hosts> lists, Map<Placements.StratumKey, List<Placements.PlacedRun>> workloads) {
        this.workloads = workloads;
        for (Placements.Hosts hosts : lists) {
            List<Node> own = hosts.dialect.hosts(hosts.list).stream()
                    .distinct()
                    .map(name ->
                            nodes.computeIfAbsent(Arrays.asList(hosts.cluster, name), key -> new Node(name, hosts)))
                    .toList();
            for (Node node : own) {
                node.runs += hosts.runs;
                node.failedRuns += hosts.failedRuns;
                node.nodeFailures += hosts.nodeFailures;
                if (!Double.isNaN(hosts.coreSeconds)) {
                    node.coreSeconds = requireNonNullElse(node.coreSeconds, 0.0) + hosts.coreSeconds / own.size();
                }
            }
            narrowLists.put(hosts, own.size() <= WIDEST_EVIDENCE ? own : List.of());
        }
        workloads.values().parallelStream()
                .forEach(runs -> runs.sort(Comparator.comparingLong(Placements.PlacedRun::submit)));
        strata = workloads.values().parallelStream()
                .flatMap(workload -> Stratum.of(workload).stream())
                .toList();
    }

    private void gather(
            BiPredicate<Node, List<Node>> counts, java.util.function.Function<Node, NodeEvidence> evidence) {
        for (Stratum stratum : strata) {
            Map<Node, IntArrayList> places = new LinkedHashMap<>();
            int width = 1;
            for (int place = 0; place < stratum.runs.size(); place++) {
                List<Node> own =
                        requireNonNull(narrowLists.get(stratum.runs.get(place).hosts()));
                width = Math.max(width, own.size());
                for (Node node : own) {
                    if (counts.test(node, own)) {
                        places.computeIfAbsent(node, absent -> new IntArrayList(2))
                                .add(place);
                    }
                }
            }
            for (Map.Entry<Node, IntArrayList> node : places.entrySet()) {
                evidence.apply(node.getKey()).add(stratum, node.getValue(), width);
            }
        }
    }

    /** Suspects first. */
    List<NodeHealth> verdicts(RunStore store) {
        gather((node, with) -> true, node -> node.evidence);
        long judged =
                nodes.values().stream().filter(node -> node.evidence.enough()).count();
        double level = FALSE_ALARMS / Math.max(1, judged);
        nodes.values().stream()
                .filter(node -> !node.evidence.enough())
                .forEach(node -> node.standing = NodeHealth.Standing.TOO_FEW);
        Map<List<@Nullable String>, Double> usual = usualSlowdowns();
        ToDoubleFunction<Node> slow = node -> LEAST_SLOWDOWN * usual.getOrDefault(partitionOf(node), 1.0);
        accuse(NodeHealth.Standing.SLOW, level, (node, evidence) -> evidence.chanceOfTimes(slow.applyAsDouble(node)));
        accuse(NodeHealth.Standing.FAILING, level, (node, evidence) -> evidence.chanceOfFailures(level));
        BlackHoles.of(workloads, level)
                .forEach((hosts, streak) -> requireNonNull(narrowLists.get(hosts))
                        .forEach(node -> {
                            node.streak = streak;
                            node.standing = NodeHealth.Standing.FAILING;
                        }));
        workloads.values().stream()
                .flatMap(List::stream)
                .filter(Placements.PlacedRun::failed)
                .forEach(run -> requireNonNull(narrowLists.get(run.hosts())).stream()
                        .filter(node -> node.standing == NodeHealth.Standing.FAILING)
                        .forEach(node -> node.failures.add(run)));
        return nodes.values().stream()
                .map(node -> new NodeHealth(
                        node.name,
                        node.first.cluster,
                        node.first.dialect,
                        node.runs,
                        node.failedRuns,
                        node.streak == null
                                ? node.evidence.expectedOf(node.failedRuns)
                                : Double.valueOf(node.streak.expected()
                                        + node.failedRuns
                                        - node.streak.runs().size()),
                        node.nodeFailures,
                        node.evidence.slowdown(),
                        node.evidence.timed(),
                        node.coreSeconds,
                        node.standing,
                        failures(node, store)))
                .sorted(Comparator.comparing(NodeHealth::standing)
                        .thenComparingLong(node -> node.suspect() ? -node.failedRuns() : 0)
                        .thenComparing(NodeHealth::node))
                .toList();
    }

    /** A node is tried again without the runs that it shared with a likelier suspect, so that neighbours are not blamed. */
    private void accuse(NodeHealth.Standing standing, double level, ToDoubleBiFunction<Node, NodeEvidence> test) {
        Map<Node, Double> chances = new LinkedHashMap<>();
        nodes.values().forEach(node -> chances.put(node, test.applyAsDouble(node, node.evidence)));
        chances.values().removeIf(chance -> chance >= level);
        Map<Node, NodeEvidence> again = new HashMap<>();
        chances.keySet().forEach(node -> again.put(node, new NodeEvidence()));
        if (!chances.isEmpty()) {
            gather(
                    (node, with) -> chances.containsKey(node)
                            && with.stream()
                                    .allMatch(other ->
                                            chances.getOrDefault(other, 1.0) >= chances.getOrDefault(node, 1.0)),
                    node -> requireNonNull(again.get(node)));
        }
        again.forEach((node, evidence) ->
                node.standing = test.applyAsDouble(node, evidence) < level ? standing : node.standing);
    }

    private static NodeHealth.@Nullable Failures failures(Node node, RunStore store) {
        List<Placements.PlacedRun> runs = (node.streak == null ? node.failures : node.streak.runs())
                .stream()
                        .sorted(Comparator.comparingLong(Placements.PlacedRun::start))
                        .toList();
        if (runs.isEmpty()) {
            return null;
        }
        ToLongFunction<Placements.PlacedRun> end = run -> known(run.start()) ? run.start() + run.seconds() : UNKNOWN;
        return new NodeHealth.Failures(
                end.applyAsLong(runs.get(0)),
                end.applyAsLong(runs.get(runs.size() - 1)),
                node.streak == null ? 0 : runs.size(),
                IntStream.of(0, runs.size() / 2, runs.size() - 1)
                        .mapToObj(place ->
                                store.find(runs.get(place).handle()).id().label())
                        .distinct()
                        .toList());
    }

    private static List<@Nullable String> partitionOf(Node node) {
        return Arrays.asList(node.first.cluster, node.first.partition);
    }

    /** Where a quarter of a partition is slower than the rest, those are older machines, and the yardstick. */
    private Map<List<@Nullable String>, Double> usualSlowdowns() {
        Map<List<@Nullable String>, Double> usual = new HashMap<>();
        Map<List<@Nullable String>, List<Node>> partitions = nodes.values().stream()
                .filter(node -> node.evidence.slowdown() != null)
                .collect(Collectors.groupingBy(NodeVerdicts::partitionOf));
        partitions.forEach((partition, peers) -> {
            if (peers.size() >= FEWEST_PEERS) {
                double[] slowdowns = peers.stream()
                        .mapToDouble(node -> requireNonNull(node.evidence.slowdown()))
                        .toArray();
                usual.put(partition, Math.max(1, StatUtils.percentile(slowdowns, 75)));
            }
        });
        return usual;
    }
}
