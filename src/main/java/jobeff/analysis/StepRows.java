package jobeff.analysis;

import java.util.AbstractList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.RandomAccess;
import jobeff.analysis.rollup.RollUp;
import jobeff.model.Run;
import org.jspecify.annotations.Nullable;

/** Runs, each followed by its steps. Like the runs themselves, the rows are made when they are read. */
public final class StepRows extends AbstractList<Run> implements RandomAccess {
    private final List<Run> runs;
    private final int[] firstRows;
    /** A run's steps are read one after another, and rolling it up for each would take their number squared. */
    private volatile Map.@Nullable Entry<Integer, Run> recent;

    private final int ownRows;

    private StepRows(List<Run> runs, int ownRows) {
        this.ownRows = ownRows;
        this.runs = runs;
        firstRows = new int[runs.size() + 1];
        for (int index = 0; index < runs.size(); index++) {
            firstRows[index + 1] =
                    firstRows[index] + ownRows + runs.get(index).steps().size();
        }
    }

    public static List<Run> of(List<Run> runs) {
        return new StepRows(runs, 1);
    }

    /** The steps without their runs. */
    public static List<Run> alone(List<Run> runs) {
        return new StepRows(runs, 0);
    }

    @Override
    public Run get(int row) {
        int found = Arrays.binarySearch(firstRows, row);
        int index = found >= 0 ? found : -found - 2;
        while (firstRows[index + 1] == row) {
            index++;
        }
        Map.Entry<Integer, Run> last = recent;
        Run run = last != null && last.getKey() == index ? last.getValue() : runs.get(index);
        if (run.steps().size() > 8) {
            recent = Map.entry(index, run);
        }
        int step = row - firstRows[index] - ownRows;
        return step < 0 ? run : RollUp.ofStep(run, run.steps().get(step));
    }

    @Override
    public int size() {
        return firstRows[runs.size()];
    }

    /** A run's steps alone, each as a run of its own. */
    public static List<Run> ofOne(Run run) {
        return new MappedList<>(run.steps(), step -> RollUp.ofStep(run, step));
    }
}
