package jobeff.analysis.detail;

import static jobeff.model.Amount.known;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import jobeff.analysis.Analysis;
import jobeff.analysis.Selection;
import jobeff.analysis.Tally;
import jobeff.analysis.table.RunRow;
import jobeff.model.Field;
import jobeff.model.Run;
import jobeff.model.Window;
import org.jspecify.annotations.Nullable;

/**
 * Finds which of an array's failed tasks were done by later arrays, among runs of the same user, name and directory. No record shows the
 * shell's variables, so the same arguments are not enough: a rerun asks only for tasks that had failed, and can repeat no other array.
 */
public final class Resubmissions implements Tally<Resubmissions> {
    /** How far back a scheduler is asked for other arrays that a later one could repeat. */
    private static final Duration LOOK_BACK = Duration.ofDays(14);

    private final Run first;
    private final BitSet failed;
    private final Map<Long, SubmittedArray> byNumber = new HashMap<>();

    /**
     * The later arrays that took up a failed task, and those tasks that they have done, are doing, or failed at too. The {@code possible}
     * ones have such tasks as well, but may have had other input.
     */
    public record LaterArrays(
            List<Long> arrays, List<Long> possible, BitSet done, BitSet underWay, BitSet failedAgain) {}

    private Resubmissions(Run first, BitSet failed) {
        this.first = first;
        this.failed = failed;
    }

    /** {@code first} is any task of the array. Null where that has no name to go by. */
    public static @Nullable Selection selection(Run first, Instant now, boolean live) {
        Map<Field, Set<String>> texts = new EnumMap<>(Field.class);
        for (Field field : List.of(Field.USER, Field.NAME, Field.CLUSTER)) {
            Optional.ofNullable(first.text(field)).ifPresent(text -> texts.put(field, Set.of(text)));
        }
        long submit = first.job().times().submit();
        return !texts.containsKey(Field.NAME) || !known(submit)
                ? null
                : Selection.of(
                        live
                                ? new Window(Instant.ofEpochSecond(submit).minus(LOOK_BACK), now.plusSeconds(1))
                                : Window.OPEN,
                        texts);
    }

    public static Analysis<Resubmissions, LaterArrays> analysis(Run first, BitSet failed) {
        return new Analysis<>(
                Set.of(Field.WORKDIR, Field.SUBMIT_LINE, Field.COMMENT),
                () -> new Resubmissions(first, failed),
                scan -> scan.tally().result());
    }

    @Override
    public void add(RunRow row) {
        Run run = row.run();
        if (run.id().inArray() && Objects.equals(run.text(Field.WORKDIR), first.text(Field.WORKDIR))) {
            byNumber.computeIfAbsent(run.id().number(), absent -> new SubmittedArray(run))
                    .add(run);
        }
    }

    @Override
    public void merge(Resubmissions later) {
        later.byNumber.forEach((number, array) -> byNumber.merge(number, array, SubmittedArray::merge));
    }

    private LaterArrays result() {
        SubmittedArray own = byNumber.computeIfAbsent(first.id().number(), absent -> new SubmittedArray(first));
        List<SubmittedArray> alike = byNumber.values().stream()
                .filter(array -> array.tasks().intersects(failed) || array.equals(own))
                .filter(own::mayHaveWorkOf)
                .sorted(Comparator.comparingLong(SubmittedArray::submit).thenComparingLong(SubmittedArray::number))
                .toList();
        Map<Long, Long> origins = origins(alike);
        List<Long> reruns = new ArrayList<>();
        List<Long> possible = new ArrayList<>();
        BitSet done = new BitSet();
        BitSet underWay = new BitSet();
        BitSet failedAgain = new BitSet();
        for (SubmittedArray later : alike.subList(alike.indexOf(own) + 1, alike.size())) {
            if (later.couldRepeat(own) && Objects.equals(origins.get(later.number()), origins.get(own.number()))) {
                reruns.add(later.number());
                done.or(later.done());
                underWay.or(later.underWay());
                failedAgain.or(later.tasks());
            } else {
                possible.add(later.number());
            }
        }
        Stream.of(done, underWay, failedAgain).forEach(tasks -> tasks.and(failed));
        underWay.andNot(done);
        failedAgain.andNot(done);
        failedAgain.andNot(underWay);
        return new LaterArrays(reruns, possible, done, underWay, failedAgain);
    }

    /** For each array, the one that began its chain of reruns. That is itself, unless all that it could repeat are of one chain. */
    private static Map<Long, Long> origins(List<SubmittedArray> inOrder) {
        Map<Long, Long> origins = new HashMap<>();
        for (int at = 0; at < inOrder.size(); at++) {
            SubmittedArray array = inOrder.get(at);
            List<Long> repeated = inOrder.subList(0, at).stream()
                    .filter(array::couldRepeat)
                    .map(earlier -> earlier.workIsKnown()
                            ? origins.getOrDefault(earlier.number(), earlier.number())
                            : array.number())
                    .distinct()
                    .limit(2)
                    .toList();
            origins.put(array.number(), repeated.size() == 1 && array.workIsKnown() ? repeated.get(0) : array.number());
        }
        return origins;
    }
}
