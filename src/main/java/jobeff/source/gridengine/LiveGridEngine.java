package jobeff.source.gridengine;

import static java.util.Objects.requireNonNullElse;
import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Amount.known;

import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import jobeff.model.EntrySink;
import jobeff.model.Failure;
import jobeff.model.Field;
import jobeff.model.Job;
import jobeff.model.JobId;
import jobeff.model.JobState;
import jobeff.model.Measured;
import jobeff.model.MemorySource;
import jobeff.model.Resources;
import jobeff.model.SchedulerSettings;
import jobeff.model.Times;
import jobeff.source.CommandRunner;
import jobeff.source.Diagnostics;
import jobeff.source.KeyedRecords;
import jobeff.source.LiveSource;
import jobeff.source.Query;
import jobeff.source.SavedFiles;
import jobeff.source.Scheduler;
import jobeff.source.text.Notation;

/** Reads the accounting file, or else asks qacct; qstat has what has not ended, and qconf what is counted for each slot. */
record LiveGridEngine(Scheduler.Access access) implements LiveSource {

    @Override
    public void read(Query query, EntrySink all, Diagnostics diagnostics) {
        if (!query.wanted(Field.CLUSTER).isEmpty()) {
            throw Failure.usage(
                    "--clusters does not work with Grid Engine; set SGE_ROOT and SGE_CELL to ask another cell");
        }
        SchedulerSettings site = site(diagnostics);
        EntrySink sink = query.narrowing(all);
        if (!query.needs(Query.Need.QUEUE)) {
            finished(new GridAccounting(site, access.text().zone()), query, sink, diagnostics);
        }
        // Only -ext has the CPU time, and it leaves out the start.
        Map<String, Map<String, String>> jobs = new LinkedHashMap<>();
        for (String detail : List.of("-r", "-ext")) {
            CommandRunner.Ending ending = access.runner()
                    .run(
                            List.of("qstat", "-u", "*", detail, "-xml"),
                            Map.of("TZ", "UTC"),
                            input -> KeyedRecords.xml(
                                    input,
                                    "job_list",
                                    diagnostics,
                                    (values, line) -> jobs.computeIfAbsent(
                                                    values.get("JB_job_number") + "." + values.get("tasks"),
                                                    id -> new HashMap<>())
                                            .putAll(values)));
            if (ending.status() != 0) {
                throw Failure.of("qstat failed: " + ending.complaint());
            }
        }
        EntrySink.Batch batch = sink.newBatch();
        jobs.values().stream()
                .filter(values -> values.containsKey("JAT_start_time") || values.containsKey("JB_submission_time"))
                .forEach(values ->
                        batch.add(unfinished(new GridLine(values::get, ZoneOffset.UTC), values.keySet(), site)));
        batch.commit();
    }

    private void finished(GridAccounting format, Query query, EntrySink sink, Diagnostics diagnostics) {
        String root = access.runner().variable("SGE_ROOT");
        List<String> files = root == null
                ? List.of()
                : Stream.of("accounting", "accounting.jsonl")
                        .map(name -> Path.of(
                                root,
                                requireNonNullElse(access.runner().variable("SGE_CELL"), "default"),
                                "common",
                                name))
                        .filter(Files::isReadable)
                        .map(Path::toString)
                        .toList();
        if (!files.isEmpty()) {
            new SavedFiles(
                            files,
                            List.of(format),
                            InputStream.nullInputStream(),
                            access.runner().progress())
                    .read(query, sink, diagnostics);
            return;
        }
        // qacct selects by a job's start, and takes one id and one owner at most.
        List<String> command = new ArrayList<>(List.of("qacct"));
        Set<String> users = query.wanted(Field.USER);
        command.addAll(
                users.size() == 1 && !users.iterator().next().startsWith("-")
                        ? List.of("-o", users.iterator().next(), "-j")
                        : List.of("-j"));
        command.addAll(
                query.jobs().size() == 1
                        ? List.of(Long.toString(query.jobs().get(0).number()))
                        : List.of());
        CommandRunner.Ending ending = access.runner()
                .run(
                        command,
                        Map.of(
                                "TZ",
                                access.text().zone().normalized().equals(ZoneOffset.UTC)
                                        ? "UTC"
                                        : access.text().zone().getId()),
                        input -> input.readAs(
                                head -> Optional.ofNullable(format.recognise(head))
                                        .orElse((nothing, asked, into, said) -> {}),
                                query,
                                sink,
                                diagnostics));
        if (ending.status() != 0 && !ending.errors().contains("not found")) {
            if (!ending.errors().contains("No such file")) {
                throw Failure.of("qacct failed: " + ending.complaint());
            }
            diagnostics.gap(
                    "short-history", "qacct finds no accounting file on this host, so no finished job is known");
        }
    }

    private SchedulerSettings site(Diagnostics diagnostics) {
        SchedulerSettings set = access.text().settings().schedulers();
        List<String> memory = new ArrayList<>(set.memoryResources());
        List<String> perJob = new ArrayList<>(set.perJobResources());
        boolean told = access.runner().find("qconf") != null
                && access.runner()
                                .run(
                                        List.of("qconf", "-sc"),
                                        Map.of(),
                                        input -> KeyedRecords.lines(input, (line, number, whole) -> {
                                            String[] words = line.strip().split("\\s+", -1);
                                            if (words.length > 5
                                                    && List.of("JOB", "HOST").contains(words[5])) {
                                                perJob.add(words[0]);
                                            }
                                            if (words.length > 5
                                                    && words[2].equals("MEMORY")
                                                    && !words[5].equals("NO")
                                                    && words[0].contains("mem")
                                                    && !words[0].contains("gpu")) {
                                                memory.add(words[0]);
                                            }
                                        }))
                                .status()
                        == 0;
        if (!told) {
            diagnostics.remark(
                    "no-qconf",
                    "qconf -sc gave no answer, so resources count for each slot unless the settings say otherwise");
        }
        return new SchedulerSettings(memory, set.gpuResources(), perJob, null);
    }

    private Job unfinished(GridLine job, Set<String> keys, SchedulerSettings site) {
        String letters = job.text("state");
        long start = Notation.whole(Math.floor(job.moment("JAT_start_time")));
        boolean started = known(start) && !letters.contains("q");
        long now = access.now().getEpochSecond();
        GridRequest request = GridRequest.of(
                name -> job.values().apply("hard_request:" + name),
                keys.stream()
                        .filter(key -> key.startsWith("requested_pe:"))
                        .map(key -> key.substring(key.indexOf(':') + 1))
                        .findFirst()
                        .orElse(""),
                site);
        Resources held = request.held(job.count("slots") == 1 ? 1 : UNKNOWN, job.count("slots"));
        String tasks = job.text("tasks");
        long number = job.count("JB_job_number");
        String[] place = (started ? job.text("queue_name") : job.text("hard_req_queue")).split("@", -1);
        return Job.of(
                        tasks.isEmpty()
                                ? JobId.plain(GridEngine.DIALECT, number)
                                : tasks.matches("\\d{1,10}")
                                        ? new JobId(
                                                GridEngine.DIALECT,
                                                JobId.Form.PROCESS,
                                                number,
                                                Long.parseLong(tasks),
                                                null)
                                        : JobId.range(GridEngine.DIALECT, number, tasks))
                .set(Field.USER, job.text("JB_owner"))
                .set(Field.NAME, job.text("JB_name"))
                .set(Field.ACCOUNT, job.text("JB_project"))
                .set(Field.PARTITION, place[0])
                .set(Field.NODE_LIST, started && place.length > 1 ? place[1] : null)
                .state(
                        started
                                ? letters.matches(".*[sST].*") ? JobState.SUSPENDED : JobState.RUNNING
                                : letters.matches(".*[hE].*") ? JobState.HELD : JobState.PENDING)
                .set(Field.STARTED, started)
                .set(Field.SNAPSHOT, now)
                .times(new Times(
                        Notation.whole(Math.floor(job.moment("JB_submission_time"))),
                        started ? start : UNKNOWN,
                        UNKNOWN,
                        started ? Math.max(0, now - start) : 0,
                        request.limit()))
                .requested(held)
                .allocated(started ? held : Resources.NONE)
                .set(Field.REQUEST_FORM, request.written().form())
                .measured(
                        started
                                ? new Measured(
                                        MemorySource.MAXVMEM,
                                        Notation.whole(job.number("cpu_usage") * 1000),
                                        UNKNOWN,
                                        UNKNOWN,
                                        UNKNOWN,
                                        UNKNOWN,
                                        UNKNOWN)
                                : null)
                .job();
    }
}
