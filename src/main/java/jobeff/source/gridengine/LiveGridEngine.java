package jobeff.source.gridengine;

import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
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
import jobeff.model.SchedulerSettings;
import jobeff.model.WarningCode;
import jobeff.source.CommandRunner;
import jobeff.source.Diagnostics;
import jobeff.source.KeyedRecords;
import jobeff.source.LiveSource;
import jobeff.source.Query;
import jobeff.source.SavedFiles;
import jobeff.source.Scheduler;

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
            finished(
                    new GridAccounting(site, access.text(), true),
                    query,
                    sink.changing(job -> StoredRequests.withPerJob(job, site.perJobResources())),
                    diagnostics);
        }
        // Only -ext has the CPU time, and it leaves out the start.
        Map<String, Map<String, String>> jobs = new LinkedHashMap<>();
        for (String detail : List.of("-r", "-ext")) {
            CommandRunner.Exit ending = access.runner()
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
                        batch.add(QueuedJob.of(values, site, access.now().getEpochSecond())));
        batch.commit();
    }

    private void finished(GridAccounting format, Query query, EntrySink sink, Diagnostics diagnostics) {
        List<Path> files = accountingFiles();
        if (!files.isEmpty()) {
            readFiles(files, format, query, sink, diagnostics);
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
        CommandRunner.Exit ending = access.runner()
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
        format.finish(sink, diagnostics);
        if (ending.status() != 0 && !ending.errors().contains("not found")) {
            if (!ending.errors().contains("No such file")) {
                throw Failure.of("qacct failed: " + ending.complaint());
            }
            diagnostics.warn(
                    WarningCode.SHORT_HISTORY,
                    "qacct finds no accounting file on this host, so no finished job is known");
        }
    }

    /** The current file and those that were rotated beside it, such as accounting.0.gz or accounting-20260101. */
    private List<Path> accountingFiles() {
        String root = access.runner().variable("SGE_ROOT");
        File[] files = root == null
                ? null
                : Path.of(root, requireNonNullElse(access.runner().variable("SGE_CELL"), "default"), "common")
                        .toFile()
                        .listFiles(file -> file.getName().matches("accounting(\\.jsonl)?([-._]\\d[\\w.-]*)?")
                                && file.isFile()
                                && file.canRead());
        return files == null
                ? List.of()
                : Stream.of(files)
                        .sorted(Comparator.comparingLong(File::lastModified).thenComparing(File::getName))
                        .map(File::toPath)
                        .toList();
    }

    /** A file that was last written before the window holds none of its jobs. */
    private void readFiles(
            List<Path> files, GridAccounting format, Query query, EntrySink sink, Diagnostics diagnostics) {
        Instant since = query.window().since();
        List<String> recent = files.stream()
                .filter(file -> since == null || file.toFile().lastModified() >= since.toEpochMilli())
                .map(Path::toString)
                .toList();
        new SavedFiles(
                        recent,
                        List.of(format),
                        InputStream.nullInputStream(),
                        access.runner().progress())
                .read(query, sink, diagnostics);
        if (since != null && recent.size() == files.size() && format.earliestEnd() > since.getEpochSecond()) {
            diagnostics.warn(
                    WarningCode.SHORT_HISTORY,
                    "the accounting files in " + files.get(0).getParent()
                            + " hold no job from before the window, so older ones may have been rotated away; give those with --custom-logs");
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
            diagnostics.warn(
                    WarningCode.NO_QCONF,
                    "qconf -sc gave no answer, so resources count for each slot unless the settings say otherwise");
        }
        return new SchedulerSettings(memory, set.gpuResources(), perJob, null);
    }
}
