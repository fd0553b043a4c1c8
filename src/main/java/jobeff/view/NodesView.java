package jobeff.view;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static jobeff.model.Amount.known;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import jobeff.analysis.Answer;
import jobeff.analysis.nodes.NodeHealth;
import jobeff.column.Catalogue;
import jobeff.column.Column;
import jobeff.column.NodeColumns;
import jobeff.model.Dialect;
import jobeff.report.Block;
import jobeff.report.Content;
import jobeff.report.Human;
import jobeff.report.Series;

/** {@code jobeff nodes}: the suspects with their evidence, and a row for each node. */
public final class NodesView {
    private NodesView() {}

    public static Content of(Answer<List<NodeHealth>> answer, RowChoices choices) {
        Catalogue<NodeHealth> catalogue = NodeColumns.CATALOGUE;
        List<NodeHealth> rows = choices.arrange(catalogue, answer.result());
        return new Content(
                () -> List.of(choices.forPrograms(catalogue, rows), Overview.totals(answer, List.of())),
                () -> {
                    List<Column<NodeHealth>> usual = new ArrayList<>(catalogue.all());
                    usual.removeIf(column -> List.of("suspect", "first_failure", "last_failure", "failed_jobs")
                                    .contains(column.key())
                            || (column.key().equals("cluster")
                                    && answer.statistics().clusters().size() < 2));
                    return List.of(
                            choices.forPeople(catalogue, usual, rows, "core_seconds", "node_failures"),
                            new Block.Placed(Block.Placement.LEAD, findings(answer)));
                },
                () -> rows.stream()
                        .flatMap(node -> Series.of(
                                choices.forPrograms(catalogue, rows).columns(),
                                node,
                                List.of(
                                        Map.entry("cluster", requireNonNullElse(node.cluster(), "")),
                                        Map.entry("node", node.node())))
                                .stream())
                        .toList());
    }

    private static List<Block> findings(Answer<List<NodeHealth>> answer) {
        List<NodeHealth> suspects =
                answer.result().stream().filter(NodeHealth::suspect).toList();
        long unjudged = answer.result().stream()
                .filter(node -> node.standing() == NodeHealth.Standing.TOO_FEW)
                .count();
        List<String> sentences = new ArrayList<>(List.of(Overview.scope(answer)));
        suspects.forEach(node -> sentences.add(evidence(node) + failures(node, answer.zone())));
        if (suspects.isEmpty() && unjudged < answer.result().size()) {
            sentences.add("No node stands out.");
        }
        if (unjudged > 0) {
            sentences.add(Human.count(unjudged, "node")
                    + " had too few runs whose workloads also ran elsewhere to be judged.");
        }
        List<Block> blocks = new ArrayList<>(List.of(new Block.Lines(sentences)));
        suspects.stream()
                .filter(node -> node.node().matches("\\w[\\w.-]*"))
                .collect(Collectors.groupingBy(
                        node -> requireNonNullElse(node.cluster(), ""), TreeMap::new, Collectors.toList()))
                .forEach((cluster, nodes) -> {
                    Dialect dialect = nodes.get(0).dialect();
                    List<String> names =
                            nodes.stream().map(NodeHealth::node).sorted().toList();
                    String which = (nodes.size() == 1 ? "it" : "them")
                            + (answer.statistics().clusters().size() > 1 ? " on " + cluster : "");
                    String line = dialect.avoiding(names);
                    if (line != null) {
                        blocks.add(new Block.Tip(
                                "To avoid " + which, List.of(line), List.of("Tell the cluster's support, too.")));
                    }
                    List<String> draining = dialect.draining(names);
                    if (!draining.isEmpty()) {
                        blocks.add(new Block.Tip(
                                "For an administrator, to keep new jobs off " + which, draining, List.of()));
                    }
                });
        return blocks;
    }

    private static String evidence(NodeHealth node) {
        return node.standing() == NodeHealth.Standing.FAILING
                ? node.node() + " is failing: " + Human.count(node.failedRuns()) + " of its "
                        + Human.count(node.runs(), "run") + " failed; going by the same workloads on other nodes, "
                        + Human.fixed(requireNonNull(node.expectedFailedRuns()), 1) + " would have."
                : node.node() + " is slow: " + Human.count(node.timedRuns(), "run") + " took "
                        + Human.fixed(requireNonNull(node.slowdown()), 1)
                        + " times as long as the same workloads elsewhere.";
    }

    private static String failures(NodeHealth node, ZoneId zone) {
        NodeHealth.Failures failures = node.failures();
        if (failures == null) {
            return "";
        }
        return (failures.inARow() > 0
                        ? " " + Human.count(failures.inARow()) + " in a row failed within a minute of their start"
                        : " There were failures")
                + (known(failures.first())
                        ? (failures.inARow() > 0 ? ", from " : " from ") + Human.time(failures.first(), zone) + " to "
                                + Human.time(failures.last(), zone)
                        : "")
                + ", among them " + AdviceSentences.listed(failures.jobs()) + ".";
    }
}
