package jobeff.analysis.detail;

import static jobeff.model.Amount.known;

import java.time.Instant;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import jobeff.analysis.Analysis;
import jobeff.analysis.Selection;
import jobeff.analysis.Tally;
import jobeff.model.Field;
import jobeff.model.JobId;
import jobeff.model.Run;
import jobeff.model.TaskRange;
import jobeff.model.Window;
import org.jspecify.annotations.Nullable;

/** Finds which of an array's failed tasks were done by later arrays, among runs of the same user and name. */
public final class Resubmissions implements Tally<Resubmissions> {
    private final Run first;
    private final Set<Long> arrays = new TreeSet<>();
    private final BitSet done = new BitSet();
    private final BitSet underWay = new BitSet();

    /** The later arrays that took up a failed task, and the tasks that are neither done nor under way. */
    public record RemainingTasks(List<Long> arrays, long underWay, long count, String tasks) {}

    private final BitSet failed;

    private Resubmissions(ArrayOutcome array) {
        first = array.first();
        failed = array.failedTasks();
    }

    /** Null where the array has no name to go by. */
    public static @Nullable Selection selection(ArrayOutcome array, Instant now, boolean live) {
        Run first = array.first();
        Map<Field, Set<String>> texts = new EnumMap<>(Field.class);
        for (Field field : List.of(Field.USER, Field.NAME, Field.CLUSTER)) {
            Optional.ofNullable(first.text(field)).ifPresent(text -> texts.put(field, Set.of(text)));
        }
        long submit = first.job().times().submit();
        return !texts.containsKey(Field.NAME) || !known(submit)
                ? null
                : Selection.of(
                        live ? new Window(Instant.ofEpochSecond(submit), now.plusSeconds(1)) : Window.OPEN, texts);
    }

    public static Analysis<Resubmissions, RemainingTasks> analysis(ArrayOutcome array) {
        return new Analysis<>(
                Set.of(), () -> new Resubmissions(array), scan -> scan.tally().undone());
    }

    @Override
    public void add(Run run, long handle) {
        JobId id = run.id();
        if (!id.inArray()
                || id.number() == first.id().number()
                || run.job().times().submit() < first.job().times().submit()
                || (run.job().times().submit() == first.job().times().submit()
                        && id.number() < first.id().number())) {
            return;
        }
        ArrayOutcome.tasksOf(id).filter(failed::get).forEach(task -> {
            arrays.add(id.number());
            done.set(task, done.get(task) || run.succeeded());
            underWay.set(task, underWay.get(task) || !run.state().finished());
        });
    }

    @Override
    public void merge(Resubmissions later) {
        arrays.addAll(later.arrays);
        done.or(later.done);
        underWay.or(later.underWay);
    }

    private RemainingTasks undone() {
        BitSet left = (BitSet) failed.clone();
        left.andNot(done);
        int open = left.cardinality();
        left.andNot(underWay);
        return new RemainingTasks(
                List.copyOf(arrays),
                open - left.cardinality(),
                left.cardinality(),
                TaskRange.format(left.stream().asLongStream()));
    }
}
