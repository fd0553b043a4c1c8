package jobeff.browse;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import jobeff.analysis.ChosenRuns;
import jobeff.analysis.Dimension;
import jobeff.analysis.Groups;
import jobeff.analysis.detail.RunIndex;
import jobeff.model.Run;
import jobeff.report.Block;
import jobeff.view.browse.BrowseView;

/** The rows of a list, once they are grouped, sorted and filtered. */
sealed interface ListRows {
    int size();

    /** A table of the rows at these places. */
    Block.Grid grid(IntStream places, String sorted);

    Pane open(int place);

    /** Users, workloads or other groups. */
    record OfGroups(Browsed browsed, Scope scope, List<Dimension> by, List<Groups.Group> groups) implements ListRows {
        @Override
        public int size() {
            return groups.size();
        }

        @Override
        public Block.Grid grid(IntStream places, String sorted) {
            List<Groups.Group> rows = places.mapToObj(groups::get).toList();
            return BrowseView.groups(browsed.answer(), by, rows, scope.values().keySet(), sorted);
        }

        @Override
        public Pane open(int place) {
            Groups.Group group = groups.get(place);
            List<String> names = IntStream.range(0, by.size())
                    .mapToObj(at -> requireNonNullElse(
                            group.values().get(at), "unknown " + by.get(at).key()))
                    .toList();
            return new ListPane(browsed, String.join(" of ", names), scope.narrowed(by, group), group.totals());
        }
    }

    /** Single runs. */
    record OfRuns(Browsed browsed, Scope scope, ChosenRuns runs) implements ListRows {
        @Override
        public int size() {
            return runs.handles().size();
        }

        private Run run(int place) {
            return runs.find(runs.handles().getLong(place));
        }

        @Override
        public Block.Grid grid(IntStream places, String sorted) {
            return BrowseView.runs(
                    browsed.answer(),
                    places.mapToObj(this::run).toList(),
                    scope.values().keySet(),
                    sorted);
        }

        @Override
        public Pane open(int place) {
            Run run = run(place);
            RunIndex.Lookup index = browsed.answer().result();
            Supplier<List<Block>> card =
                    () -> browsed.card().apply(index.attempts(runs.handles().getLong(place)));
            return new TextPane(
                    browsed,
                    "job " + run.id().label(),
                    card,
                    List.of(browsed.command().card(run)));
        }
    }
}
