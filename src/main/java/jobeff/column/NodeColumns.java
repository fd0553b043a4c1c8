package jobeff.column;

import java.util.List;
import jobeff.analysis.nodes.NodeHealth;
import jobeff.model.Amount;

/** The columns of {@code nodes}. */
public final class NodeColumns {
    public static final Catalogue<NodeHealth> CATALOGUE = new Catalogue<>(List.of(
            Column.of("node", "Node", Kind.TEXT, "Its name", NodeHealth::node),
            Column.of("cluster", "Cluster", Kind.TEXT, "Its cluster", NodeHealth::cluster),
            Column.of(
                    "verdict",
                    "Verdict",
                    Kind.STATE,
                    "ok, failing, slow or too-few",
                    node -> node.standing().key()),
            Column.of("runs", "Runs", Kind.COUNT, "Runs that were on it, alone or with other nodes", NodeHealth::runs),
            Column.of(
                    "failed_runs",
                    "Failed",
                    Kind.COUNT,
                    "Those that failed, but not at their own memory or time limit",
                    NodeHealth::failedRuns),
            Column.of(
                    "expected_failed_runs",
                    "Expected",
                    Kind.NUMBER,
                    "How many would have, going by the same workloads elsewhere",
                    NodeHealth::expectedFailedRuns),
            Column.of(
                    "node_failures",
                    "Node failures",
                    Kind.COUNT,
                    "Runs that ended in NODE_FAIL or BOOT_FAIL",
                    NodeHealth::nodeFailures),
            Column.of(
                    "slowdown",
                    "Slowdown",
                    Kind.NUMBER,
                    "Run times here over those of the same workloads elsewhere",
                    NodeHealth::slowdown),
            Column.of(
                    "core_seconds",
                    "Core hours",
                    Kind.HOURS,
                    "Its even share of its runs' core time",
                    NodeHealth::coreSeconds),
            Column.of(
                    "suspect", "Suspect", Kind.COUNT, "1 if failing or slow, else 0", node -> node.suspect() ? 1L : 0L),
            Column.of(
                    "first_failure",
                    "First failure",
                    Kind.TIME,
                    "For a failing node: when its first failure ended",
                    node -> node.failures() == null
                            ? null
                            : Amount.orNull(node.failures().first())),
            Column.of(
                    "last_failure",
                    "Last failure",
                    Kind.TIME,
                    "The same for its last",
                    node -> node.failures() == null
                            ? null
                            : Amount.orNull(node.failures().last())),
            Column.of(
                    "failed_jobs",
                    "Failed jobs",
                    Kind.LIST,
                    "The ids of a few of those jobs",
                    node -> node.failures() == null
                            ? List.of()
                            : node.failures().jobs())));

    private NodeColumns() {}
}
