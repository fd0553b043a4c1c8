package jobeff.source.slurm.live;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Amount.known;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jobeff.model.Amount;
import jobeff.model.Capacity;
import jobeff.model.Entry;
import jobeff.model.EntryBuilder;
import jobeff.model.EntrySink;
import jobeff.model.Failure;
import jobeff.model.Field;
import jobeff.model.Job;
import jobeff.model.JobId;
import jobeff.model.JobSelector;
import jobeff.model.JobState;
import jobeff.model.PartitionLimits;
import jobeff.model.Settings;
import jobeff.model.StrandedJob;
import jobeff.model.Times;
import jobeff.model.WarningCode;
import jobeff.model.Window;
import jobeff.source.CommandRunner;
import jobeff.source.Diagnostics;
import jobeff.source.LiveSource;
import jobeff.source.Query;
import jobeff.source.TextOptions;
import jobeff.source.WatchedSink;
import jobeff.source.slurm.SbatchValues;
import jobeff.source.slurm.SlurmNet;
import jobeff.source.slurm.text.SacctText;
import org.jspecify.annotations.Nullable;

/** A live Slurm cluster. Jobs that cross the window's edge are asked for again, so that they come with all their steps. */
public final class LiveSlurm implements LiveSource {
    private static final int JOBS_AT_ONCE = 1000;

    private final Sacct sacct;
    private final CommandRunner runner;
    private final RunningUse runningUse;
    private final String caller;
    private final Instant now;

    public LiveSlurm(
            CommandRunner runner,
            TextOptions options,
            boolean json,
            List<String> passedOn,
            String caller,
            Instant now) {
        PassedArguments.check(passedOn);
        TextOptions live = new TextOptions(
                List.of(),
                SacctText.DELIMITER,
                options.zone(),
                Settings.DEFAULT,
                options.threads(),
                options.blockBytes());
        this.sacct = new Sacct(runner, live, json, passedOn);
        this.runner = runner;
        this.runningUse = new RunningUse(runner, live, caller);
        this.caller = caller;
        this.now = now;
    }

    @Override
    public void read(Query query, EntrySink sink, Diagnostics diagnostics) {
        boolean sampling = query.needs(Query.Need.RUNNING_USE);
        WatchedSink unfinished =
                new WatchedSink(sink, entry -> sampling && !entry.state().finished());
        if (!query.jobs().isEmpty()) {
            readJobs(query, unfinished, diagnostics);
        } else if (query.needs(Query.Need.QUEUE)) {
            readQueue(query, unfinished, diagnostics);
        } else {
            readWindow(query, unfinished, diagnostics);
        }
        if (sampling) {
            boolean queue = query.needs(Query.Need.QUEUE);
            List<Entry> kept = unfinished.kept();
            runningUse.add(queue ? kept : explain(kept, query, sink, diagnostics), query, sink, diagnostics);
        }
        if (query.needs(Query.Need.MEMORY_UNIT)) {
            addMemoryUnit(query, sink);
        }
    }

    /** Adds the unfinished jobs again, with why they wait, and returns those. */
    private List<Entry> explain(List<Entry> unfinished, Query query, EntrySink sink, Diagnostics diagnostics) {
        Set<Long> numbers =
                unfinished.stream().map(entry -> entry.id().number()).collect(Collectors.toSet());
        if (numbers.isEmpty() || runner.find("squeue") == null) {
            return unfinished;
        }
        SlurmQueue queue = SlurmQueue.ask(
                runner, query, numbers.size() > JOBS_AT_ONCE ? Set.of() : numbers, caller, now, diagnostics);
        List<Entry> explained = unfinished.stream().map(queue::explained).toList();
        EntrySink.Batch batch = sink.newBatch();
        explained.forEach(batch::add);
        batch.commit();
        return explained;
    }

    /** Only sacct's JSON tells, and not every build has it. Its figures are left out, since it loses exit codes before 23.11. */
    private void addMemoryUnit(Query query, EntrySink sink) {
        WatchedSink answer = WatchedSink.keepingAll();
        try {
            List<String> selection = new ArrayList<>(List.of(
                    "--allusers",
                    option(
                            "--jobs",
                            query.jobs().stream().map(JobSelector::shown).toList())));
            selection.addAll(clusters(query));
            sacct.inJson().ask(selection, query, answer, new Diagnostics());
        } catch (Failure noJson) {
            return;
        }
        EntrySink.Batch batch = sink.newBatch();
        answer.kept().stream()
                .filter(entry -> entry instanceof Job job
                        && job.flag(Field.MEM_PER_CPU)
                        && job.id().form() != JobId.Form.RANGE)
                .forEach(job -> batch.add(Job.of(job.id())
                        .set(Field.CLUSTER, job.cluster())
                        .state(JobState.PENDING)
                        .set(Field.SUBMIT, job.times().submit())
                        .set(Field.MEM_PER_CPU, true)
                        .build()));
        batch.commit();
    }

    /** Accounting has the paths from 24.05; before that only the controller does, for some minutes. */
    @Override
    public Job withOutputPaths(Job job) {
        if (job.text(Field.OUTPUT_PATH) != null || !known(job.rawId()) || runner.find("scontrol") == null) {
            return job;
        }
        EntryBuilder found = job.edit();
        List<String> command = List.of("scontrol", "show", "job", idFor(job));
        try {
            runner.run(command, Map.of("SLURM_CLUSTERS", ""), input -> {
                List<String> lines =
                        new String(input.readNBytes(1 << 20), UTF_8).lines().toList();
                // The id may be another cluster's.
                if (lines.contains("   WorkDir=" + job.text(Field.WORKDIR))) {
                    Map.of("   StdOut=", Field.OUTPUT_PATH, "   StdErr=", Field.ERROR_PATH)
                            .forEach((key, field) -> lines.stream()
                                    .filter(line -> line.startsWith(key))
                                    .findFirst()
                                    .ifPresent(line -> found.set(field, line.substring(key.length()))));
                }
            });
        } catch (Failure forgotten) {
            return job;
        }
        return found.job();
    }

    private void readJobs(Query query, EntrySink sink, Diagnostics diagnostics) {
        Set<String> parts = query.jobs().stream()
                .filter(job -> job.form() == JobId.Form.TASK || job.form() == JobId.Form.COMPONENT)
                .map(JobSelector::shown)
                .collect(Collectors.toSet());
        WatchedSink found = new WatchedSink(
                sink, entry -> entry instanceof Job && parts.contains(entry.id().label()));
        List<String> named = query.jobs().stream()
                .map(job -> parts.contains(job.shown()) ? job.shown() : Long.toString(job.number()))
                .toList();
        askByIds(named, query, found, diagnostics);
        // A task that still waits exists only in its array's range.
        Set<String> answered =
                found.kept().stream().map(job -> job.id().label()).collect(Collectors.toSet());
        List<String> wholes = query.jobs().stream()
                .filter(job -> parts.contains(job.shown()) && !answered.contains(job.shown()))
                .map(job -> Long.toString(job.number()))
                .toList();
        askByIds(wholes, query, sink, diagnostics);
    }

    private void readQueue(Query query, EntrySink sink, Diagnostics diagnostics) {
        SlurmQueue queue = SlurmQueue.ask(runner, query, Set.of(), caller, now, diagnostics);
        EntrySink marking = sink.changing(queue::corrected);
        long second = now.getEpochSecond();
        WatchedSink jobs = new WatchedSink(
                marking, entry -> entry instanceof Job && !entry.state().finished());
        askWindow(second - 1, second + 1, query, jobs, diagnostics);
        // A window misses the jobs that are not yet eligible, and the finished steps of running ones.
        Set<Long> waiting = new TreeSet<>(queue.waitingIds());
        jobs.kept().stream()
                .filter(job -> job.id().form() == JobId.Form.PLAIN)
                .forEach(job -> waiting.remove(job.id().number()));
        // An array that is asked for by its number comes with its running tasks.
        Stream<String> running = jobs.kept().stream()
                .map(Job.class::cast)
                .filter(job -> job.started() && !waiting.contains(job.id().number()))
                .map(LiveSlurm::idFor);
        askByIds(Stream.concat(waiting.stream().map(String::valueOf), running).toList(), query, marking, diagnostics);
        if (queue.runaways() > 0) {
            diagnostics.warn(
                    WarningCode.RUNAWAY_JOBS,
                    "left out " + queue.runaways() + (queue.runaways() == 1 ? " job" : " jobs")
                            + " that accounting shows as unfinished and squeue no longer has; 'sacctmgr show"
                            + " runawayjobs' closes such records");
        }
    }

    private void readWindow(Query query, EntrySink sink, Diagnostics diagnostics) {
        Window window = query.window();
        long since = Math.max(0, requireNonNull(window.since()).getEpochSecond());
        long until = Math.min(requireNonNull(window.until()).getEpochSecond(), now.getEpochSecond() + 1);
        if (since >= until) {
            return;
        }
        WatchedSink crossing = new WatchedSink(sink, entry -> entry instanceof Job job && crosses(job, since, window));
        askWindow(since, until, query, crossing, diagnostics);
        askByIds(crossing.kept().stream().map(job -> idFor((Job) job)).toList(), query, sink, diagnostics);
    }

    /**
     * Whether a window may have hidden part of a run that matters: its early steps, or a segment. The later segment
     * of a resized job is submitted when it starts, so it can be told only by the first lying outside the window.
     */
    private static boolean crosses(Job job, long since, Window window) {
        Times times = job.times();
        JobState state = job.state();
        if (state == JobState.RESIZING) {
            return true;
        }
        boolean mayBeSegment = times.submit() >= times.start()
                && job.cpuMillis() <= 0
                && job.allocated().cpus() < job.requested().cpus();
        return job.started()
                && state.finished()
                && window.contains(times.endOrReach())
                && (times.start() <= since || mayBeSegment);
    }

    /** An array's last task has the array's own raw id, which would fetch every task. */
    private static String idFor(Job job) {
        return job.id().form() == JobId.Form.TASK || !known(job.rawId())
                ? job.id().label()
                : Long.toString(job.rawId());
    }

    /**
     * A window misses records with no eligible time, which Slurm erases when a job is held, even as it runs or is requeued. It also
     * misses a job that was cancelled before its --begin. A query by state finds them, where RUNNING means that the job ran at some time in the window.
     */
    private void askWindow(long since, long until, Query query, EntrySink sink, Diagnostics diagnostics) {
        List<String> filters = new ArrayList<>();
        filters.add(query.wanted(Field.USER).isEmpty() ? "--allusers" : option("--user", query.wanted(Field.USER)));
        if (!query.wanted(Field.NAME).isEmpty()
                && query.wanted(Field.NAME).stream().noneMatch(name -> name.matches("(?s).*[,'\"].*"))) {
            filters.add(option("--name", query.wanted(Field.NAME)));
        }
        Map.of("--accounts", Field.ACCOUNT, "--partition", Field.PARTITION, "--qos", Field.QOS)
                .forEach((name, field) -> {
                    if (!query.wanted(field).isEmpty()) {
                        filters.add(option(name, query.wanted(field)));
                    }
                });
        filters.addAll(clusters(query));
        String states = query.needs(Query.Need.NEVER_ELIGIBLE) ? "--state=RUNNING,CANCELLED" : "--state=RUNNING";
        Set<String> ineligible = new LinkedHashSet<>();
        boolean few = !query.wanted(Field.USER).isEmpty();
        WindowSlices.ask(since, until, few, runner.progress(), (from, to) -> {
            List<String> selection = new ArrayList<>(List.of("--starttime=uts" + from, "--endtime=uts" + to));
            selection.addAll(filters);
            // Jobs that outlast a slice come with every slice, however short.
            LongAdder ended = new LongAdder();
            EntrySink counting = sink.changing(entry -> {
                ended.add(entry instanceof Job && entry.flag(Field.END) && entry.amount(Field.END) <= to ? 1 : 0);
                return entry;
            });
            boolean answered = sacct.ask(selection, query, counting, diagnostics)
                    && sacct.addIneligible(
                            Stream.concat(selection.stream(), Stream.of(states)).toList(), to, ineligible);
            return answered ? ended.sum() : UNKNOWN;
        });
        askByIds(List.copyOf(ineligible), query, sink, diagnostics);
    }

    private void askByIds(List<String> ids, Query query, EntrySink sink, Diagnostics diagnostics) {
        List<String> distinct = List.copyOf(new LinkedHashSet<>(ids));
        for (int from = 0; from < distinct.size(); from += JOBS_AT_ONCE) {
            List<String> selection = new ArrayList<>(List.of(
                    "--allusers",
                    option("--jobs", distinct.subList(from, Math.min(distinct.size(), from + JOBS_AT_ONCE)))));
            selection.addAll(clusters(query));
            if (!sacct.ask(selection, query, sink, diagnostics)) {
                throw Failure.of("sacct refuses a query by job id as too wide; ask the cluster's support about"
                        + " MaxQueryTimeRange");
            }
        }
    }

    static List<String> clusters(Query query) {
        Set<String> named = query.wanted(Field.CLUSTER);
        return query.allClusters()
                ? List.of("--clusters=all")
                : named.isEmpty() ? List.of() : List.of(option("--clusters", named));
    }

    static String option(String name, Collection<String> values) {
        return name + "=" + String.join(",", values);
    }

    @Override
    public @Nullable Instant newestJob(Query query, boolean ended) {
        return NewestJob.among(query, ended, runner, now);
    }

    @Override
    public List<StrandedJob> stranded(Job failed) {
        return Dependents.of(failed, runner);
    }

    @Override
    public String whyHidden() {
        return " (Slurm's PrivateData)";
    }

    /** Advice warns where it knows no limit, so a failure here needs no message. */
    @Override
    public Map<String, PartitionLimits> partitionLimits() {
        Map<String, PartitionLimits> limits = new HashMap<>();
        try {
            runner.run(
                    List.of("sinfo", "--all", "--noheader", "--exact", "--format=%P %l %m"),
                    Map.of("SLURM_CLUSTERS", "", "SINFO_PARTITION", ""),
                    input -> input.text()
                            .lines()
                            .map(line -> line.split(" ", -1))
                            .filter(words -> words.length == 3 && words[2].matches("\\d{1,10}\\+?"))
                            .forEach(words -> limits.merge(
                                    words[0].replaceFirst("\\*$", ""),
                                    new PartitionLimits(
                                            words[1].equals("infinite")
                                                    ? Long.MAX_VALUE
                                                    : SbatchValues.seconds(words[1]),
                                            Long.parseLong(words[2].replace("+", "")) * Amount.MIB,
                                            words[0].endsWith("*")),
                                    (one, other) -> one.nodeBytes() > other.nodeBytes() ? one : other)));
        } catch (Failure unavailable) {
            return Map.of();
        }
        return limits;
    }

    @Override
    public Map<Capacity.Pool, Capacity> capacities() {
        return NodeCapacity.of(runner);
    }

    /** JobRequeue=0 is only a default, which the net's --requeue overrides. */
    @Override
    public @Nullable String whyNoNet() {
        StringBuilder printed = new StringBuilder();
        try {
            runner.run(
                    List.of("scontrol", "show", "config"),
                    Map.of(),
                    input -> printed.append(new String(input.readNBytes(1 << 20), UTF_8)));
        } catch (Failure unavailable) {
            return null;
        }
        return SlurmNet.obstacleInSettings(printed.toString());
    }
}
