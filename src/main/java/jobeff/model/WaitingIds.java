package jobeff.model;

import static java.util.Objects.requireNonNull;

import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.LongStream;

/** A job's number, and those of its tasks that wait. A job that is in no array has none. */
public record WaitingIds(long number, BitSet tasks) {
    /** Above any scheduler's usual limit on task numbers. */
    private static final int MOST_TASKS = 1 << 24;

    /** In the order of their numbers. An array of which no task can be named is left out. */
    public static List<WaitingIds> of(List<JobId> ids) {
        Map<Long, BitSet> tasks = new TreeMap<>();
        for (JobId id : ids) {
            if (id.inArray()) {
                tasksOf(id)
                        .forEach(task -> tasks.computeIfAbsent(id.number(), number -> new BitSet())
                                .set((int) task));
            } else {
                tasks.putIfAbsent(id.number(), new BitSet());
            }
        }
        return tasks.entrySet().stream()
                .map(job -> new WaitingIds(job.getKey(), job.getValue()))
                .toList();
    }

    private static LongStream tasksOf(JobId id) {
        if (id.form() != JobId.Form.RANGE) {
            return LongStream.of(id.index()).filter(task -> task < MOST_TASKS);
        }
        return TaskRange.parse(requireNonNull(id.text())).spans().stream()
                .flatMapToLong(span -> LongStream.iterate(
                        span.first(), task -> task <= Math.min(span.last(), MOST_TASKS), task -> task + span.stride()));
    }

    public long count() {
        return Math.max(1, tasks.cardinality());
    }

    /** Such as {@code 3,7,10-20}. */
    public String taskList() {
        return TaskRange.format(tasks.stream().asLongStream());
    }
}
