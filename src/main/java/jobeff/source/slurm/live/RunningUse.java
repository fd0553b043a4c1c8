package jobeff.source.slurm.live;

import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Amount.known;

import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import jobeff.model.Amount;
import jobeff.model.Entry;
import jobeff.model.EntrySink;
import jobeff.model.Failure;
import jobeff.model.Field;
import jobeff.model.Job;
import jobeff.model.JobId;
import jobeff.model.Note;
import jobeff.model.Step;
import jobeff.model.WarningCode;
import jobeff.source.CommandRunner;
import jobeff.source.Diagnostics;
import jobeff.source.Query;
import jobeff.source.TextOptions;
import jobeff.source.WatchedSink;
import jobeff.source.slurm.text.SacctText;

/** What running jobs have used so far, by sstat. Only a job's owner and Slurm's administrators may read it. */
record RunningUse(CommandRunner runner, TextOptions options, String caller) {
    /** Each job costs the controller a call, and its nodes one. */
    private static final int MOST_JOBS = 500;

    private static final int JOBS_AT_ONCE = 100;

    static boolean privileged(String caller) {
        return caller.equals("root") || caller.equals("slurm");
    }

    /** Adds the running steps among these entries again, with their use. */
    void add(List<Entry> unfinished, Query query, EntrySink sink, Diagnostics diagnostics) {
        Map<JobId, Job> running = new TreeMap<>();
        for (Entry entry : unfinished) {
            if (entry instanceof Job job
                    && job.started()
                    && known(job.rawId())
                    && !job.notes().has(Note.RUNAWAY)
                    && (privileged(caller) || caller.equals(job.text(Field.USER)))) {
                running.put(job.id(), job);
            }
        }
        // sstat asks the local cluster, where another's ids mean other jobs.
        if (running.isEmpty()
                || runner.find("sstat") == null
                || !LiveSlurm.clusters(query).isEmpty()) {
            return;
        }
        Map<String, Step> sampled = sample(largest(running.values(), diagnostics), query, diagnostics);
        EntrySink.Batch batch = sink.newBatch();
        for (Entry entry : unfinished) {
            Job job = running.get(entry.id());
            if (entry instanceof Step step && job != null) {
                Step sample = sampled.getOrDefault(
                        step.id().label() + "." + step.step(), sampled.get(job.rawId() + "." + step.step()));
                if (sample != null) {
                    batch.add(withPeak(step, sample));
                }
            }
        }
        batch.commit();
    }

    /** sstat's total is the use of this moment, and only MaxRSS is a peak. The total stands if it is as high as a peak could be. */
    private static Step withPeak(Step step, Step sample) {
        Step.Usage usage = sample.usage();
        long tasks = Amount.or(step.tasks(), sample.tasks());
        boolean telling =
                usage.smallestTaskBytes() == 0 || usage.memoryBytes() >= 0.95 * usage.largestTaskBytes() * tasks;
        long total = tasks == 1
                ? Math.max(usage.memoryBytes(), usage.largestTaskBytes())
                : telling ? usage.memoryBytes() : UNKNOWN;
        return step.edit()
                .set(Field.TASKS, tasks)
                .usage(usage)
                .set(Field.MEM_BYTES, total)
                .step();
    }

    private static List<String> largest(Collection<Job> running, Diagnostics diagnostics) {
        ToLongFunction<Job> cpus = job -> Math.max(1, job.allocated().cpus());
        List<Job> chosen = running.stream()
                .sorted(Comparator.comparingLong(cpus).reversed())
                .limit(MOST_JOBS)
                .toList();
        if (chosen.size() < running.size()) {
            long percent = 100
                    * chosen.stream().mapToLong(cpus).sum()
                    / running.stream().mapToLong(cpus).sum();

            diagnostics.warn(
                    WarningCode.SAMPLED_USE,
                    String.format(
                            Locale.ROOT,
                            "use so far is known for the %d largest of %,d running jobs, which hold %d%% of their CPUs",
                            chosen.size(),
                            running.size(),
                            percent));
        }
        // One task has its array's own number, which would fetch every task.
        return chosen.stream()
                .map(job -> job.id().form() == JobId.Form.TASK
                                && job.rawId() == job.id().number()
                        ? job.id().label()
                        : Long.toString(job.rawId()))
                .toList();
    }

    private Map<String, Step> sample(List<String> ids, Query query, Diagnostics diagnostics) {
        WatchedSink steps = WatchedSink.keepingAll();
        try {
            for (int from = 0; from < ids.size(); from += JOBS_AT_ONCE) {
                String jobs =
                        "--jobs=" + String.join(",", ids.subList(from, Math.min(ids.size(), from + JOBS_AT_ONCE)));
                String format = "--format=JobID,NTasks,MaxRSS,TRESUsageInTot,TRESUsageInMin";
                runner.run(
                        List.of("sstat", "--allsteps", "--parsable2", "--noconvert", format, jobs),
                        Map.of("SLURM_CLUSTERS", ""),
                        input -> input.readAs(new SacctText(options), query, steps, new Diagnostics()));
            }
        } catch (Failure failure) {
            diagnostics.warn(WarningCode.NO_LIVE_USE, "the use of some running jobs is unknown: " + failure.text());
        }
        Map<String, Step> sampled = new HashMap<>();
        for (Entry entry : steps.kept()) {
            if (entry instanceof Step step) {
                sampled.put(step.id().label() + "." + step.step(), step);
            }
        }
        return sampled;
    }
}
