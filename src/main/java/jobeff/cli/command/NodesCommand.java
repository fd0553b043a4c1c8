package jobeff.cli.command;

import java.util.List;
import java.util.Set;
import jobeff.analysis.Answer;
import jobeff.analysis.nodes.NodeHealth;
import jobeff.analysis.nodes.Placements;
import jobeff.cli.process.Environment;
import jobeff.column.Catalogue;
import jobeff.column.NodeColumns;
import jobeff.report.Content;
import jobeff.view.nodes.NodesView;

public final class NodesCommand extends MetricCommand {
    public NodesCommand() {
        super(
                "nodes",
                "Does a node fail or slow its jobs? A row for each node.",
                "jobeff nodes",
                "jobeff nodes -a --days 30 --top 20",
                "jobeff nodes -a --format prometheus   (or graphite)");
    }

    @Override
    Catalogue<?> catalogue() {
        return NodeColumns.CATALOGUE;
    }

    @Override
    int show(Environment environment) {
        String prefix = metrics.prefix(name());
        Set<String> named = selection.hosts();
        selection.nodes.clear(); // The other nodes' runs are the yardstick.
        Answer<List<NodeHealth>> answer = explained(engine(environment).answer(Placements.analysis()));
        answer = answer.emptyIf(
                answer.result().isEmpty(),
                "the input does not say which nodes the jobs ran on; add NodeList to sacct's --format");
        boolean none = answer.result().stream().noneMatch(node -> named.isEmpty() || named.contains(node.node()));
        Content content = NodesView.of(answer, named, output.choices());
        answer = answer.emptyIf(none, "no selected run was on those nodes");
        return write(answer, content, environment, prefix, answer.stamp());
    }
}
