package jobeff.view.job;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jobeff.column.Column;
import jobeff.column.Kind;
import jobeff.column.RunColumns;
import jobeff.model.Field;
import jobeff.model.JobState;
import jobeff.model.Run;
import jobeff.report.Block;
import jobeff.report.Human;
import jobeff.report.Table;

/** A DAG by its nodes: how many are done, and which failed and why. */
final class DagCard {
    private static final int NODES_SHOWN = 10;

    private DagCard() {}

    static Table<Run> section(List<Run> nodes, ZoneId zone) {
        List<Column<Run>> columns = new ArrayList<>(List.of(
                Column.of("dag_id", "DAG", Kind.TEXT, "", (Run run) -> Long.toString(run.amount(Field.DAG_ID))),
                Column.of("node", "Node", Kind.TEXT, "", (Run run) -> run.text(Field.DAG_NODE))));
        columns.addAll(RunColumns.CATALOGUE.pick(
                "job_id", "state", "exit_code", "elapsed_seconds", "cpu_efficiency", "mem_efficiency"));
        columns.add(Column.of("text", "What happened", Kind.TEXT, "", (Run run) -> OutcomeSentences.of(run, zone)));
        return Table.of("dag_nodes", columns, nodes);
    }

    static List<Block> of(Run manager, List<Run> nodes, CardExtras extras, boolean whole, ZoneId zone) {
        List<Run> troubled = nodes.stream()
                .filter(run -> run.failed() || run.state() == JobState.HELD)
                .toList();
        List<String> failures = troubled.stream()
                .limit(whole ? Long.MAX_VALUE : NODES_SHOWN)
                .map(run -> "Node " + run.text(Field.DAG_NODE) + " (" + run.id().label() + "): "
                        + OutcomeSentences.of(run, zone))
                .toList();
        List<Block> output = troubled.isEmpty() ? List.of() : extras.output(troubled.get(0), 3);
        List<Block> table = table(nodes, whole, zone);
        List<Block> labelled = new ArrayList<>(List.of(opening(manager, nodes), new Block.Bullets(failures)));
        labelled.addAll(output);
        labelled.add(labelledLines(manager, zone));
        labelled.addAll(table);
        return whole ? labelled : ScreenCard.ofDag(manager, opening(manager, nodes), failures, output, table, labelled);
    }

    private static Block labelledLines(Run manager, ZoneId zone) {
        List<Block.Item> items =
                new ArrayList<>(List.of(Block.Item.of("DAG Job ID", manager.id().label())));
        for (Column<Run> column : RunColumns.CATALOGUE.pick("name", "user", "state", "elapsed_seconds")) {
            items.add(Block.Item.of(
                    column.heading(),
                    Human.cell(column, manager, zone, manager.site()).text()));
        }
        return new Block.Card(items);
    }

    private static List<Block> table(List<Run> nodes, boolean whole, ZoneId zone) {
        List<Block> blocks = new ArrayList<>();
        List<Run> shown = nodes.stream()
                .sorted(Comparator.comparing(Run::succeeded))
                .limit(whole ? Long.MAX_VALUE : NODES_SHOWN)
                .toList();
        List<Column<Run>> columns = section(nodes, zone).columns();
        blocks.add(new Block.Grid(
                Table.of("dag_nodes", columns.subList(1, columns.size() - 1), shown),
                List.of("mem_efficiency", "cpu_efficiency")));
        if (shown.size() < nodes.size()) {
            blocks.add(Block.Lines.of(
                    "... and " + Human.count(nodes.size() - shown.size(), "more node") + "; --expand lists them."));
        }
        return blocks;
    }

    /** The counts are DAGMan's, since a PRE or POST script has the last word on a node. */
    private static Block opening(Run manager, List<Run> nodes) {
        long all = manager.amount(Field.DAG_NODES);
        long done = Math.max(0, manager.amount(Field.DAG_NODES_DONE));
        long failed = Math.max(0, manager.amount(Field.DAG_NODES_FAILED));
        long held = nodes.stream().filter(run -> run.state() == JobState.HELD).count();
        boolean ended = manager.state().finished();
        String counts = Stream.of(
                        Human.count(done) + " done",
                        Human.count(failed) + " failed",
                        Human.count(held) + " held",
                        Human.count(Math.max(0, all - done - failed - held)) + (ended ? " not run" : " still to end"))
                .filter(part -> !part.startsWith("0"))
                .collect(Collectors.joining(", "));
        String outcome = !ended
                ? "has not ended"
                : manager.succeeded() ? "completed" : manager.state() == JobState.CANCELLED ? "was removed" : "failed";
        long unexplained = failed - nodes.stream().filter(Run::failed).count();
        return new Block.Lines(Stream.of(
                        "The DAG " + outcome + ". Of its " + Human.count(all, "node") + ": " + counts + ".",
                        unexplained > 0
                                ? "No failed job was found for " + Human.count(unexplained, "node")
                                        + ". A PRE or POST script or the submission may have failed, which the DAG's .dagman.out file tells."
                                : "")
                .filter(line -> !line.isEmpty())
                .toList());
    }
}
