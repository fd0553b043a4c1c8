package jobeff.analysis;

import static java.util.Objects.requireNonNullElse;
import static jobeff.model.Amount.UNKNOWN;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import jobeff.analysis.table.RunRow;
import jobeff.model.JobState;
import jobeff.model.Run;
import org.jspecify.annotations.Nullable;

/** A run on its own, or a large array by its first task and what its tasks add up to. */
public record ArrayOrRun(Run first, @Nullable Tasks tasks) {
    private static final int LARGE = 10;

    /** The tasks of one array, taken together. */
    public record Tasks(
            Totals totals, long count, long succeeded, long failed, Map<JobState, Long> states, long peakBytes) {}

    /** The runs are in the order of their ids. */
    static List<ArrayOrRun> of(List<Run> runs) {
        record Place(int index, @Nullable Tasks tasks) {}
        List<Place> places = new ArrayList<>();
        for (int from = 0, to; from < runs.size(); from = to) {
            Run first = runs.get(from);
            to = from + 1;
            while (first.id().inArray() && to < runs.size() && sameArray(first, runs.get(to))) {
                to++;
            }
            if (to - from >= LARGE) {
                places.add(new Place(from, together(runs.subList(from, to))));
            } else {
                IntStream.range(from, to).forEach(index -> places.add(new Place(index, null)));
            }
        }
        return new MappedList<>(places, place -> new ArrayOrRun(runs.get(place.index), place.tasks));
    }

    private static boolean sameArray(Run one, Run other) {
        return other.id().inArray()
                && one.id().number() == other.id().number()
                && Objects.equals(one.job().cluster(), other.job().cluster());
    }

    private static Tasks together(List<Run> tasks) {
        Totals totals = new Totals();
        long peak = UNKNOWN;
        long count = 0;
        long succeeded = 0;
        long failed = 0;
        Map<JobState, Long> states = new EnumMap<>(JobState.class);
        for (Run task : tasks) {
            totals.add(RunRow.of(task));
            peak = Math.max(peak, requireNonNullElse(task.used().peakBytes(), UNKNOWN));
            count += task.jobs();
            succeeded += task.succeeded() ? 1 : 0;
            failed += task.failed() ? task.jobs() : 0;
            states.merge(task.state(), task.jobs(), Long::sum);
        }
        return new Tasks(totals, count, succeeded, failed, states, peak);
    }
}
