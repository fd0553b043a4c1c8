package jobeff.analysis.detail;

import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import jobeff.analysis.RunStore;
import jobeff.analysis.table.Figure;
import jobeff.analysis.table.RunRow;
import jobeff.model.Run;

/** The few runs that wasted most. Of equals, the first is kept. */
final class WorstRows {
    private final int most;
    private final TreeSet<Map.Entry<Double, Long>> handles = new TreeSet<>(
            Map.Entry.<Double, Long>comparingByKey().reversed().thenComparing(Map.Entry.comparingByValue()));

    WorstRows(int most) {
        this.most = most;
    }

    void add(RunRow row) {
        double waste = row.get(Figure.WEIGHTED_WASTE);
        if (waste > 0 && (handles.size() < most || waste > handles.last().getKey())) {
            handles.add(Map.entry(waste, row.handle()));
        }
        if (handles.size() > most) {
            handles.pollLast();
        }
    }

    List<Run> runs(RunStore store) {
        return store.runs(handles.stream().map(Map.Entry::getValue).toList());
    }
}
