package jobeff.column;

import java.util.List;
import jobeff.analysis.nodes.NodeHealth;
import jobeff.model.Amount;

/** The columns of {@code nodes}. */
public final class NodeColumns {
    public static final Catalogue<NodeHealth> CATALOGUE = new Catalogue<>(List.of(
            Column.text("node", "Node", "Its name").of(NodeHealth::node),
            Column.text("cluster", "Cluster", "Its cluster").of(NodeHealth::cluster),
            Column.state("verdict", "Verdict", "ok, failing, slow or too-few")
                    .of(node -> node.standing().key()),
            Column.count("runs", "Runs", "Runs that were on it, alone or with other nodes")
                    .of(NodeHealth::runs),
            Column.count("failed_runs", "Failed", "Those that failed, but not at their own memory or time limit")
                    .of(NodeHealth::failedRuns),
            Column.number(
                            "expected_failed_runs",
                            "Expected",
                            "How many would have, going by the same workloads elsewhere")
                    .of(NodeHealth::expectedFailedRuns),
            Column.count("node_failures", "Node failures", "Runs that ended in NODE_FAIL or BOOT_FAIL")
                    .of(NodeHealth::nodeFailures),
            Column.number("slowdown", "Slowdown", "Run times here over those of the same workloads elsewhere")
                    .of(NodeHealth::slowdown),
            Column.hours("core_seconds", "Core hours", "Its even share of its runs' core time")
                    .of(NodeHealth::coreSeconds),
            Column.count("suspect", "Suspect", "1 if failing or slow, else 0").of(node -> node.suspect() ? 1L : 0L),
            Column.time("first_failure", "First failure", "For a failing node: when its first failure ended")
                    .of(node -> node.failures() == null
                            ? null
                            : Amount.orNull(node.failures().first())),
            Column.time("last_failure", "Last failure", "The same for its last")
                    .of(node -> node.failures() == null
                            ? null
                            : Amount.orNull(node.failures().last())),
            Column.list("failed_jobs", "Failed jobs", "The ids of a few of those jobs")
                    .of(node -> node.failures() == null
                            ? List.of()
                            : node.failures().jobs())));

    private NodeColumns() {}
}
