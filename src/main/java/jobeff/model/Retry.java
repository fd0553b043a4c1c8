package jobeff.model;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Another try for a job, or for some tasks of its array.
 *
 * @param tasks null for a job that is in no array
 * @param stride between the task numbers of the whole array
 * @param avoided the hosts to keep off
 * @param otherCluster whether the command has to name the job's cluster
 * @param namesakes the user's other jobs of this name; getting them may cost a question to the scheduler
 * @param inDefaultPartition whether the job ran where one that names no partition does; that may cost a question too
 */
public record Retry(
        Job job,
        @Nullable BitSet tasks,
        long stride,
        Changes changes,
        List<String> avoided,
        boolean otherCluster,
        Supplier<List<Job>> namesakes,
        BooleanSupplier inDefaultPartition) {
    /** Of the same job, with nothing changed. */
    public static Retry of(Job job) {
        return new Retry(job, null, 1, Changes.of(job, resource -> null), List.of(), false, List::of, () -> false);
    }

    /** A line for the shell, sentences on what in it had to be guessed, and {@code notes} that cast no doubt on it. */
    public record ShellCommand(String line, List<String> guesses, List<String> notes) {
        public ShellCommand(String line, List<String> guesses) {
            this(line, guesses, List.of());
        }
    }

    /** Two sentences on a script that shares out its work by a {@code variable} with the array's size or range. */
    public static String differsInPartOfArray(String variable) {
        return "The script uses " + variable
                + ", so an array of only these tasks could do other work. Replace it with the number that it stood for in the whole array. ";
    }

    /** The tasks as one list, such as {@code 3,7,10-20}. */
    public @Nullable String taskList() {
        return tasks == null ? null : TaskRange.format(tasks.stream().asLongStream());
    }

    /** The tasks as plain ranges. These keep the array's stride, since a script may take it for the size of its share. */
    public List<TaskRange.Stretch> ranges() {
        List<TaskRange.Stretch> ranges = new ArrayList<>();
        for (int task = tasks == null ? -1 : tasks.nextSetBit(0);
                task >= 0 && tasks != null;
                task = tasks.nextSetBit(task + 1)) {
            boolean follows = !ranges.isEmpty() && ranges.get(ranges.size() - 1).last() + stride == task;
            long first = follows ? ranges.remove(ranges.size() - 1).first() : task;
            ranges.add(new TaskRange.Stretch(first, task, stride));
        }
        return ranges;
    }
}
