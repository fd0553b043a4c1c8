package jobeff.view.nodes;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static jobeff.model.Amount.known;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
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
import jobeff.report.Table;
import jobeff.view.Overview;
import jobeff.view.RowChoices;

/** {@code jobeff nodes}: the suspects with their evidence, and a row for each node. */
public final class NodesView {
    private static final int MOST_NAMED = 5;

    private NodesView() {}

    /** {@code named} are the nodes to show, of all that were judged; none stands for all. */
    public static Content of(Answer<List<NodeHealth>> all, Set<String> named, RowChoices choices) {
        Answer<List<NodeHealth>> answer = all.with(all.result().stream()
                .filter(node -> named.isEmpty() || named.contains(node.node()))
                .toList());
        Catalogue<NodeHealth> catalogue = NodeColumns.CATALOGUE;
        List<NodeHealth> rows = choices.arrange(catalogue, answer.result());
        Table<NodeHealth> table = choices.forPrograms(catalogue, rows);
        List<Column<NodeHealth>> usual = new ArrayList<>(catalogue.all());
        usual.removeAll(catalogue.pick("suspect", "first_failure", "last_failure", "failed_jobs"));
        usual.removeIf(column ->
                column.key().equals("cluster") && answer.statistics().clusters().size() < 2);
        return new Content(
                () -> List.of(table, Overview.totals(answer, List.of())),
                () -> List.of(
                        choices.forPeople(catalogue, usual, rows, "core_seconds", "node_failures"),
                        new Block.Placed(Block.Placement.LEAD, findings(answer, named, all.result()))),
                () -> rows.stream()
                        .flatMap(node -> series(table, node).stream())
                        .toList());
    }

    private static List<Series> series(Table<NodeHealth> table, NodeHealth node) {
        return Series.of(
                table.columns(),
                node,
                List.of(Series.label("cluster", node.cluster()), Series.label("node", node.node())));
    }

    private static List<Block> findings(Answer<List<NodeHealth>> answer, Set<String> named, List<NodeHealth> all) {
        List<NodeHealth> suspects =
                answer.result().stream().filter(NodeHealth::suspect).toList();
        long unjudged = answer.result().stream()
                .filter(node -> node.standing() == NodeHealth.Standing.TOO_FEW)
                .count();
        List<String> sentences = new ArrayList<>(List.of(Overview.scope(answer)));
        String selected = answer.selection().inWords();
        if (!selected.isEmpty()) {
            sentences.add("The nodes are judged by these runs alone: " + selected + ".");
        }
        sentences.addAll(leftOut(named, all));
        suspects.forEach(node -> sentences.add(evidence(node) + failures(node, answer.zone())));
        if (suspects.isEmpty() && unjudged < answer.result().size()) {
            sentences.add(named.isEmpty() ? "No node stands out." : "None of the nodes shown stands out.");
        }
        if (unjudged > 0) {
            sentences.add(Human.count(unjudged, "node")
                    + " could not be judged: too few runs can be compared with runs on other nodes.");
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

    /** What {@code --node} hides, and what it names in vain. */
    private static List<String> leftOut(Set<String> named, List<NodeHealth> all) {
        if (named.isEmpty()) {
            return List.of();
        }
        List<NodeHealth> hidden =
                all.stream().filter(node -> !named.contains(node.node())).toList();
        long suspects = hidden.stream().filter(NodeHealth::suspect).count();
        List<String> sentences = new ArrayList<>(List.of("--node selects " + Human.count(all.size() - hidden.size())
                + " of the " + Human.count(all.size(), "node") + " that had runs."));
        if (suspects > 0) {
            sentences.add("It leaves out " + Human.count(suspects, "suspect node") + ".");
        }
        Set<String> unused = new TreeSet<>(named);
        all.forEach(node -> unused.remove(node.node()));
        if (!unused.isEmpty()) {
            sentences.add("No selected run was on "
                    + unused.stream().limit(MOST_NAMED).collect(Collectors.joining(", "))
                    + (unused.size() > MOST_NAMED
                            ? " and " + Human.count(unused.size() - MOST_NAMED) + " more."
                            : "."));
        }
        return sentences;
    }

    private static String evidence(NodeHealth node) {
        return node.standing() == NodeHealth.Standing.FAILING
                ? node.node() + " is failing: " + Human.count(node.failedRuns()) + " of its "
                        + Human.count(node.runs(), "run") + " failed, against "
                        + Human.fixed(requireNonNull(node.expectedFailedRuns()), 1)
                        + " expected from the same workloads on other nodes."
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
                        ? " " + Human.count(failures.inARow()) + " in a row failed soon after their start"
                        : " There were failures")
                + (known(failures.first())
                        ? (failures.inARow() > 0 ? ", from " : " from ") + Human.time(failures.first(), zone) + " to "
                                + Human.time(failures.last(), zone)
                        : "")
                + ", among them " + Human.listed(failures.jobs()) + ".";
    }
}
