package jobeff.source.slurm.live;

import static java.nio.charset.StandardCharsets.UTF_8;
import static jobeff.model.Amount.known;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jobeff.model.Amount;
import jobeff.model.Entry;
import jobeff.model.EntrySink;
import jobeff.model.Failure;
import jobeff.model.Field;
import jobeff.model.Job;
import jobeff.model.JobId;
import jobeff.model.JobState;
import jobeff.model.Outcome;
import jobeff.model.Step;
import jobeff.source.CommandRunner;
import jobeff.source.Diagnostics;
import jobeff.source.Query;
import jobeff.source.TextOptions;
import jobeff.source.WatchedSink;
import jobeff.source.slurm.text.SacctText;

/** What sacct cannot tell about the queue: which jobs are held (squeue), and what running ones have used (sstat). */
final class SlurmQueue {
    private static final int JOBS_AT_ONCE = 200;

    private final CommandRunner runner;
    private final TextOptions options;
    private final String caller;

    /** The raw ids of the waiting jobs, and of those among them that are held. */
    record Waiting(Set<String> ids, Set<Long> held) {
        EntrySink markingHeld(EntrySink sink) {
            return () -> {
                EntrySink.Batch batch = sink.newBatch();
                return new EntrySink.Batch() {
                    @Override
                    public void add(Entry entry) {
                        batch.add(
                                entry instanceof Job job
                                                && job.state() == JobState.PENDING
                                                && held.contains(job.rawId())
                                        ? job.edit()
                                                .outcome(Outcome.of(JobState.HELD))
                                                .job()
                                        : entry);
                    }

                    @Override
                    public void commit() {
                        batch.commit();
                    }
                };
            };
        }
    }

    SlurmQueue(CommandRunner runner, TextOptions options, String caller) {
        this.runner = runner;
        this.options = options;
        this.caller = caller;
    }

    Waiting waiting(Query query, Diagnostics diagnostics) {
        Waiting waiting = new Waiting(new HashSet<>(), new HashSet<>());
        if (runner.find("squeue") == null) {
            diagnostics.remark(
                    "no-squeue",
                    "squeue is not on PATH, so held jobs and others that are not yet eligible are not counted");
            return waiting;
        }
        List<String> command = new ArrayList<>(List.of("squeue", "--all", "--noheader", "--format=%A %T %r"));
        command.addAll(LiveSlurm.clusters(query));
        Map<String, String> pinned = Stream.of("ARRAY", "USERS", "ACCOUNT", "PARTITION", "QOS", "NAMES", "FORMAT2")
                .collect(Collectors.toMap(name -> "SQUEUE_" + name, name -> ""));
        CommandRunner.Ending result = runner.run(command, pinned, input -> {
            Pattern form = Pattern.compile("(\\d{1,10}) PENDING (.*)");
            new BufferedReader(new InputStreamReader(input, UTF_8))
                    .lines()
                    .map(form::matcher)
                    .filter(Matcher::matches)
                    .forEach(line -> {
                        waiting.ids.add(line.group(1));
                        if (line.group(2).toLowerCase(Locale.ROOT).contains("held")
                                || line.group(2).contains("Hold")) {
                            waiting.held.add(Long.valueOf(line.group(1)));
                        }
                    });
        });
        if (result.status() != 0) {
            diagnostics.gap("scheduler-down", "squeue failed, so held jobs are not counted: " + result.complaint());
        }
        return waiting;
    }

    /** Adds the running steps again, with the use that sstat shows. Only a job's owner and Slurm's administrators may read it. */
    void addRunningUse(List<Entry> unfinished, Query query, EntrySink sink, Diagnostics diagnostics) {
        boolean privileged = caller.equals("root") || caller.equals("slurm");
        Map<JobId, Long> rawIds = new HashMap<>();
        for (Entry entry : unfinished) {
            if (entry instanceof Job job
                    && job.started()
                    && known(job.rawId())
                    && (privileged || caller.equals(job.text(Field.USER)))) {
                rawIds.put(job.id(), job.rawId());
            }
        }
        // sstat asks the local cluster, where another's ids mean other jobs.
        if (rawIds.isEmpty()
                || runner.find("sstat") == null
                || !LiveSlurm.clusters(query).isEmpty()) {
            return;
        }
        Map<String, Step> sampled =
                sample(rawIds.values().stream().sorted().map(String::valueOf).toList(), query, diagnostics);
        EntrySink.Batch batch = sink.newBatch();
        for (Entry entry : unfinished) {
            if (entry instanceof Step step && rawIds.containsKey(step.id())) {
                Step sample = sampled.getOrDefault(
                        step.id().label() + "." + step.step(), sampled.get(rawIds.get(step.id()) + "." + step.step()));
                if (sample != null) {
                    batch.add(step.edit()
                            .set(Field.TASKS, Amount.or(step.tasks(), sample.tasks()))
                            .usage(sample.usage())
                            .step());
                }
            }
        }
        batch.commit();
    }

    private Map<String, Step> sample(List<String> ids, Query query, Diagnostics diagnostics) {
        WatchedSink steps = WatchedSink.keepingAll();
        try {
            for (int from = 0; from < ids.size(); from += JOBS_AT_ONCE) {
                runner.run(
                        List.of(
                                "sstat",
                                "--allsteps",
                                "--parsable2",
                                "--noconvert",
                                "--format=JobID,NTasks,MaxRSS,TRESUsageInTot,TRESUsageInMin",
                                "--jobs="
                                        + String.join(
                                                ",", ids.subList(from, Math.min(ids.size(), from + JOBS_AT_ONCE)))),
                        Map.of(),
                        input -> input.readAs(new SacctText(options), query, steps, new Diagnostics()));
            }
        } catch (Failure failure) {
            diagnostics.remark("no-live-use", "the use of some running jobs is unknown: " + failure.text());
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
