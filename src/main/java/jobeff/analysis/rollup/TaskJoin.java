package jobeff.analysis.rollup;

import static java.util.Objects.requireNonNullElse;
import static jobeff.model.Amount.known;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import jobeff.model.Amount;
import jobeff.model.Entry;
import jobeff.model.EntryBuilder;
import jobeff.model.Field;
import jobeff.model.Job;

/** Puts a workflow engine's records of tasks together with the scheduler's records of their jobs. */
final class TaskJoin {
    /** An engine notes the time when the scheduler has answered, and their clocks may differ. */
    private static final long SAME_SUBMISSION_SECONDS = 120;
    /** Two time zones can be this far apart. */
    private static final long SAME_DAY_SECONDS = 26 * 3600;

    private static final List<Field> ENGINES_OWN =
            List.of(Field.NAME, Field.WORKFLOW_ENGINE, Field.WORKFLOW_STEP, Field.TASK_HASH);

    private TaskJoin() {}

    static boolean isTask(Entry entry) {
        return entry.id().dialect().quirks().recordsTasks();
    }

    /** Each task once: as the scheduler's attempts, under the engine's names, or else as an attempt of its own. */
    static List<Attempt> joined(List<Job> tasks, List<Attempt> scheduled) {
        List<Attempt> all = new ArrayList<>(scheduled);
        for (Job task : distinct(tasks)) {
            Job own = scheduled.stream()
                    .map(attempt -> attempt.segments().get(0))
                    .filter(job -> isJobOf(task, job))
                    .findFirst()
                    .orElse(null);
            if (own == null) {
                all.add(new Attempt((int) Amount.or(task.amount(Field.ATTEMPT), 1), List.of(task), List.of()));
            } else {
                all.replaceAll(attempt -> sameOrRequeued(attempt.last(), own) ? named(attempt, task) : attempt);
            }
        }
        return all;
    }

    /** A resumed run repeats a cached task, perhaps with fewer fields or in rounded units. */
    private static Collection<Job> distinct(List<Job> tasks) {
        Map<List<Object>, Job> fullest = new LinkedHashMap<>();
        for (Job task : tasks) {
            String hash = task.text(Field.TASK_HASH);
            fullest.merge(
                    List.of(
                            requireNonNullElse(task.text(Field.NAME), ""),
                            hash != null ? hash : task.id().label() + " " + task.times()),
                    task,
                    (first, second) -> knownAmounts(second) > knownAmounts(first) ? second : first);
        }
        return fullest.values();
    }

    private static long knownAmounts(Job task) {
        return task.slots().amounts().stream()
                .filter(field -> known(task.amount(field)))
                .count();
    }

    /** An id alone is no proof: ids come round again, and a local task's is a process id. */
    private static boolean isJobOf(Job task, Job job) {
        if (task.id().number() != job.id().number()
                || task.id().index() != job.id().index()) {
            return false;
        }
        long apart = Math.min(
                apart(task.times().submit(), job.times().submit()),
                apart(task.times().end(), job.times().end()));
        return apart <= SAME_SUBMISSION_SECONDS
                || (namedAlike(task, job) && (apart <= SAME_DAY_SECONDS || apart == Long.MAX_VALUE));
    }

    private static long apart(long one, long other) {
        return known(one) && known(other) ? Math.abs(one - other) : Long.MAX_VALUE;
    }

    /** Each scheduler spells the other characters in its own way, and some cut the name. */
    private static boolean namedAlike(Job task, Job job) {
        String name = requireNonNullElse(job.text(Field.NAME), "");
        return name.startsWith("nf-") && letters("nf" + task.text(Field.NAME)).startsWith(letters(name));
    }

    private static String letters(String name) {
        return name.replaceAll("\\P{Alnum}", "");
    }

    private static boolean sameOrRequeued(Job job, Job first) {
        return job.id().sameAs(first.id())
                && Objects.equals(job.cluster(), first.cluster())
                && Objects.equals(job.text(Field.NAME), first.text(Field.NAME))
                && Objects.equals(job.text(Field.USER), first.text(Field.USER));
    }

    /** The engine's measurements count only where the scheduler has none. */
    private static Attempt named(Attempt attempt, Job task) {
        List<Job> segments = new ArrayList<>();
        for (Job segment : attempt.segments()) {
            EntryBuilder joined = segment.edit().set(Field.TASK_ATTEMPT, task.amount(Field.TASK_ATTEMPT));
            ENGINES_OWN.stream()
                    .filter(field -> task.text(field) != null)
                    .forEach(field -> joined.set(field, task.text(field)));
            boolean unmeasured = segment.measured() == null
                    && segment.state() == task.state()
                    && attempt.steps().stream().noneMatch(step -> step.usage().hasMemory());
            segments.add(joined.measured(unmeasured ? task.measured() : null).job());
        }
        return new Attempt(attempt.number(), segments, attempt.steps());
    }
}
