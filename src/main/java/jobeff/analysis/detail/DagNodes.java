package jobeff.analysis.detail;

import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import jobeff.analysis.Analysis;
import jobeff.analysis.RunFilter;
import jobeff.analysis.Selection;
import jobeff.analysis.Tally;
import jobeff.analysis.table.Label;
import jobeff.analysis.table.RunRow;
import jobeff.model.Amount;
import jobeff.model.Field;
import jobeff.model.JobState;
import jobeff.model.Run;
import jobeff.model.Window;

/** The jobs that one DAGMan job submitted. */
public final class DagNodes implements Tally<DagNodes> {
    private final Map<String, Run> byNode = new TreeMap<>();

    /** Its owner's jobs since it was submitted. */
    public static Selection selection(Run manager, Instant now, boolean live) {
        long submit = manager.job().times().submit();
        String user = manager.text(Field.USER);
        return Selection.of(
                        live && Amount.known(submit)
                                ? new Window(Instant.ofEpochSecond(submit), now.plusSeconds(1))
                                : Window.OPEN,
                        user == null ? Map.of() : Map.of(Field.USER, Set.of(user)))
                .with(new RunFilter(
                        "nodes of a DAG",
                        Set.of(),
                        false,
                        run -> run.run().amount(Field.DAG_ID) == manager.id().number()
                                && Objects.equals(
                                        run.label(Label.CLUSTER), manager.job().cluster())));
    }

    /** For each node the job that tells most: of its last try, one that did not succeed. */
    public static Analysis<DagNodes, List<Run>> analysis() {
        return new Analysis<>(
                Field.all(),
                DagNodes::new,
                scan -> List.copyOf(scan.tally().byNode.values()));
    }

    @Override
    public void add(RunRow row) {
        Run run = row.run();
        byNode.merge(
                Objects.requireNonNullElse(run.text(Field.DAG_NODE), run.id().label()), run, DagNodes::moreTelling);
    }

    @Override
    public void merge(DagNodes later) {
        later.byNode.forEach((node, run) -> byNode.merge(node, run, DagNodes::moreTelling));
    }

    private static Run moreTelling(Run one, Run other) {
        Comparator<Run> order = Comparator.comparingLong((Run run) -> run.id().number())
                .thenComparing(run -> !run.succeeded())
                .thenComparing(run -> run.state() != JobState.CANCELLED);
        return order.compare(one, other) >= 0 ? one : other;
    }
}
