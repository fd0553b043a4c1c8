package jobeff.analysis.detail;

import static jobeff.model.Amount.known;

import java.time.Instant;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import jobeff.analysis.Analysis;
import jobeff.analysis.Selection;
import jobeff.analysis.Tally;
import jobeff.analysis.table.RunRow;
import jobeff.model.Field;
import jobeff.model.JobId;
import jobeff.model.JobRequest;
import jobeff.model.Run;
import jobeff.model.Window;
import org.jspecify.annotations.Nullable;

/** Finds which of an array's failed tasks were done by later arrays, among runs of the same user, name, directory and arguments. */
public final class Resubmissions implements Tally<Resubmissions> {
    private final Run first;
    private final Set<Long> arrays = new TreeSet<>();
    private final Set<Long> possibleArrays = new TreeSet<>();
    private final Map<Long, Optional<List<String>>> workByArray = new HashMap<>();
    private final BitSet done = new BitSet();
    private final BitSet underWay = new BitSet();

    /** The later arrays that took up a failed task, and those tasks that they have done or are doing.
     * The {@code possible} ones have such tasks too, but their arguments or those of the first are not known. */
    public record LaterArrays(List<Long> arrays, List<Long> possible, BitSet done, BitSet underWay) {}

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

    public static Analysis<Resubmissions, LaterArrays> analysis(ArrayOutcome array) {
        return new Analysis<>(
                Set.of(Field.WORKDIR, Field.SUBMIT_LINE, Field.COMMENT),
                () -> new Resubmissions(array),
                scan -> scan.tally().result());
    }

    @Override
    public void add(RunRow row) {
        Run run = row.run();
        JobId id = run.id();
        if (!id.inArray()
                || !Objects.equals(run.text(Field.WORKDIR), first.text(Field.WORKDIR))
                || id.number() == first.id().number()
                || run.job().times().submit() < first.job().times().submit()
                || (run.job().times().submit() == first.job().times().submit()
                        && id.number() < first.id().number())) {
            return;
        }
        if (ArrayOutcome.tasksOf(id).noneMatch(failed::get)) {
            return;
        }
        if (workOf(run).isEmpty() || workOf(first).isEmpty()) {
            possibleArrays.add(id.number());
            return;
        }
        if (!workOf(run).equals(workOf(first))) {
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
        possibleArrays.addAll(later.possibleArrays);
        done.or(later.done);
        underWay.or(later.underWay);
    }

    private Optional<List<String>> workOf(Run run) {
        return workByArray.computeIfAbsent(
                run.id().number(),
                absent -> Optional.ofNullable(JobRequest.of(run.job()).work(run.job())));
    }

    private LaterArrays result() {
        underWay.andNot(done);
        return new LaterArrays(List.copyOf(arrays), List.copyOf(possibleArrays), done, underWay);
    }
}
