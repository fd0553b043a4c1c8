package jobeff.source;

import static java.util.Objects.requireNonNullElse;
import static jobeff.model.Amount.known;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import jobeff.model.EntrySink;
import jobeff.model.Field;
import jobeff.model.JobSelector;
import jobeff.model.Window;

/**
 * What a command wants of a source.
 *
 * @param texts the wanted users, accounts, partitions, QOS and clusters; an absent label is not restricted
 * @param fields the raw fields that the answer needs; a source may leave out the others
 */
public record Query(
        Window window,
        Map<Field, Set<String>> texts,
        boolean allClusters,
        List<JobSelector> jobs,
        Set<Field> fields,
        Set<Need> needs) {

    /** What costs a source extra work, and so is done only on request. */
    public enum Need {
        /** The queue as it is now, in place of a window's history. */
        QUEUE,
        /** What unfinished jobs have used so far, and why they wait. */
        RUNNING_USE,
        /** Whether memory was asked for by the CPU. */
        MEMORY_UNIT,
        /** The runs that a history last saw running, beside its finished ones. */
        UNFINISHED_RUNS,
        /** Jobs that were cancelled before they could be scheduled. */
        NEVER_ELIGIBLE
    }

    public Set<String> wanted(Field label) {
        return texts.getOrDefault(label, Set.of());
    }

    /** For a source that has to read more than was asked for: a sink that keeps only the jobs that may be wanted. */
    public EntrySink narrowing(EntrySink sink) {
        Set<String> users = wanted(Field.USER);
        Set<Long> numbers = jobs.stream().map(JobSelector::number).collect(Collectors.toSet());
        return sink.changing(job -> (users.isEmpty() || users.contains(requireNonNullElse(job.text(Field.USER), "")))
                        && (numbers.isEmpty() || numbers.contains(job.id().number()))
                        && (!job.state().finished()
                                || !known(job.times().end())
                                || window.since() == null
                                || job.times().end() >= window.since().getEpochSecond())
                ? job
                : null);
    }

    public boolean needs(Need need) {
        return needs.contains(need);
    }
}
