package jobeff.analysis.rollup;

import static java.util.Objects.requireNonNullElse;
import static jobeff.model.Amount.UNKNOWN;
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
import jobeff.model.JobState;
import jobeff.model.Measured;
import jobeff.model.Note;
import jobeff.model.Step;
import org.jspecify.annotations.Nullable;

/** Puts a workflow engine's records of tasks together with the scheduler's records of their jobs. */
final class TaskJoin {
    /** An engine notes the time when the scheduler has answered, and their clocks may differ. */
    private static final long SAME_SUBMISSION_SECONDS = 120;
    /** Two time zones can be this far apart. */
    private static final long SAME_DAY_SECONDS = 26 * 3600;

    /** A scheduler's peak also has the engine's wrapper, which is real need. */
    private static final long WRAPPER_BYTES = 100 * Amount.MIB;

    private static final long SAMPLED_SECONDS = 60;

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
        if (task.text(Field.WORKFLOW_STEP) == null && task.text(Field.TASK_HASH) == null) {
            // The report of Snakemake's Slurm plugin repeats the job's own name and comment.
            String comment = task.text(Field.COMMENT);
            return name.equals(task.text(Field.NAME)) || (comment != null && comment.equals(job.text(Field.COMMENT)));
        }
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

    private static Attempt named(Attempt attempt, Job task) {
        List<Job> segments = new ArrayList<>();
        for (Job segment : attempt.segments()) {
            EntryBuilder joined = segment.edit().set(Field.TASK_ATTEMPT, task.amount(Field.TASK_ATTEMPT));
            ENGINES_OWN.stream()
                    .filter(field -> task.text(field) != null && task.text(Field.WORKFLOW_ENGINE) != null)
                    .forEach(field -> joined.set(field, task.text(field)));
            segments.add(
                    joined.measured(measured(segment, attempt.steps(), task)).job());
        }
        return new Attempt(attempt.number(), segments, attempt.steps());
    }

    /** The engine's measurements count where the scheduler has none, and its peak where the scheduler's may be page cache. */
    private static @Nullable Measured measured(Job job, List<Step> steps, Job task) {
        Measured own = job.measured();
        Measured traced = task.measured();
        if (traced == null || job.state() != task.state()) {
            return own;
        }
        if (own == null && steps.stream().noneMatch(step -> step.usage().hasMemory())) {
            return traced;
        }
        MemoryPeak peak = MemoryPeak.of(job, steps);
        boolean cached = peak.source() != null
                && peak.source().mayHoldPageCache()
                && traced.peakBytes() > 0
                && peak.bytes() > traced.peakBytes() + WRAPPER_BYTES;
        if (!cached || !seesWholePeak(task, job, steps)) {
            return own;
        }
        Measured rest = requireNonNullElse(
                own, new Measured(traced.source(), UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN));
        return new Measured(
                traced.source(),
                rest.cpuMillis(),
                traced.peakBytes(),
                traced.nodePeakBytes(),
                rest.gpuMillionths(),
                rest.gpuMemoryBytes(),
                rest.gpuCapacityBytes());
    }

    /** Nextflow samples the script's own processes, so it misses a short task's peak, and whatever srun or MPI starts. */
    private static boolean seesWholePeak(Job task, Job job, List<Step> steps) {
        return task.state() == JobState.COMPLETED
                && task.elapsed() >= SAMPLED_SECONDS
                && !task.notes().has(Note.MEMORY_LOWER_BOUND)
                && job.allocated().nodes() <= 1
                && steps.stream().noneMatch(Step::numbered);
    }
}
