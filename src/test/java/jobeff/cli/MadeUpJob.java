package jobeff.cli;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import jobeff.analysis.rollup.RollUp;
import jobeff.cli.Log.Column;
import jobeff.model.Entry;
import jobeff.model.EntryBuilder;
import jobeff.model.Run;
import jobeff.model.Settings;
import org.jspecify.annotations.Nullable;

/** A Slurm job with one step, for a {@link Log}. Each method returns a changed copy, so one job can be the base of many. */
public final class MadeUpJob implements Cloneable {
    private @Nullable String id;
    private boolean running;
    private String user = "ann";
    private String account = "lab";
    private String partition = "cpu";
    private String state = "COMPLETED";
    private String exit = "0:0";
    private String name = "work";
    private String comment = "";
    private String cluster = "";
    private String nodeList = "";
    private String workDirectory = "";
    private String submitLine = "";
    private long cpus = 1;
    private @Nullable Long askedCpus;
    private @Nullable Long askedMemoryMib;
    private long gpus = 0;
    private long nodes = 1;
    private @Nullable Long tasks;
    private @Nullable Long submit;
    private long waitSeconds = 0;
    private long seconds = 3600;
    private long limitMinutes = 240;
    private long memoryMib = 8192;
    private double busyCpus = 1;
    private double peakMib = 1024;
    private @Nullable Long gpuPeakPercent;
    private @Nullable Long bytesRead;
    private @Nullable Long bytesWritten;

    private MadeUpJob() {}

    /** It succeeds after one of its four hours, keeps its one CPU busy, and uses 1 of its 8 GiB. */
    public static MadeUpJob aJob() {
        return new MadeUpJob();
    }

    /** By default, a log numbers its jobs from 100. */
    public MadeUpJob id(String value) {
        return with(job -> job.id = value);
    }

    public MadeUpJob id(long value) {
        return id(Long.toString(value));
    }

    /** It has run for its seconds so far, and neither it nor its step has an end. */
    public MadeUpJob running() {
        return state("RUNNING").with(job -> job.running = true);
    }

    public MadeUpJob user(String value) {
        return with(job -> job.user = value);
    }

    public MadeUpJob account(String value) {
        return with(job -> job.account = value);
    }

    public MadeUpJob partition(String value) {
        return with(job -> job.partition = value);
    }

    public MadeUpJob state(String value) {
        return with(job -> job.state = value);
    }

    /** As sacct writes it: the code, a colon and the signal. */
    public MadeUpJob exit(String value) {
        return with(job -> job.exit = value);
    }

    public MadeUpJob name(String value) {
        return with(job -> job.name = value);
    }

    public MadeUpJob comment(String value) {
        return with(job -> job.comment = value);
    }

    public MadeUpJob cluster(String value) {
        return with(job -> job.cluster = value);
    }

    public MadeUpJob nodeList(String value) {
        return with(job -> job.nodeList = value);
    }

    public MadeUpJob workDirectory(String value) {
        return with(job -> job.workDirectory = value);
    }

    public MadeUpJob submitLine(String value) {
        return with(job -> job.submitLine = value);
    }

    public MadeUpJob cpus(long value) {
        return with(job -> job.cpus = value);
    }

    /** By default, the CPUs that it was given. */
    public MadeUpJob askedCpus(long value) {
        return with(job -> job.askedCpus = value);
    }

    /** By default, the log does not record it. */
    public MadeUpJob askedMemoryMib(long value) {
        return with(job -> job.askedMemoryMib = value);
    }

    public MadeUpJob gpus(long value) {
        return with(job -> job.gpus = value);
    }

    public MadeUpJob nodes(long value) {
        return with(job -> job.nodes = value);
    }

    /** More than one task run in a numbered step, and share the use evenly. */
    public MadeUpJob tasks(long value) {
        return with(job -> job.tasks = value);
    }

    /** In seconds since 1970. By default, a log submits its jobs two hours apart. */
    public MadeUpJob submit(long value) {
        return with(job -> job.submit = value);
    }

    public MadeUpJob waitSeconds(long value) {
        return with(job -> job.waitSeconds = value);
    }

    public MadeUpJob seconds(long value) {
        return with(job -> job.seconds = value);
    }

    public MadeUpJob limitMinutes(long value) {
        return with(job -> job.limitMinutes = value);
    }

    public MadeUpJob memoryMib(long value) {
        return with(job -> job.memoryMib = value);
    }

    public MadeUpJob busyCpus(double value) {
        return with(job -> job.busyCpus = value);
    }

    /** The total of all its tasks. */
    public MadeUpJob peakMib(double value) {
        return with(job -> job.peakMib = value);
    }

    public MadeUpJob gpuPeakPercent(long value) {
        return with(job -> job.gpuPeakPercent = value);
    }

    public MadeUpJob bytesRead(long value) {
        return with(job -> job.bytesRead = value);
    }

    public MadeUpJob bytesWritten(long value) {
        return with(job -> job.bytesWritten = value);
    }

    /** The run that jobeff makes of this job alone. */
    public Run run() {
        return new Log().job(this).runs().get(0);
    }

    /** The same, with a change to the job's record for what sacct cannot say, such as another scheduler's notes. */
    public Run run(UnaryOperator<EntryBuilder> change) {
        List<Entry> entries = new ArrayList<>(run().entries());
        entries.set(0, change.apply(entries.get(0).edit()).build());
        return RollUp.of(entries, Settings.DEFAULT, RollUp::tasksOf, 0).runs().get(0);
    }

    private MadeUpJob with(Consumer<MadeUpJob> change) {
        try {
            MadeUpJob copy = (MadeUpJob) clone();
            change.accept(copy);
            return copy;
        } catch (CloneNotSupportedException impossible) {
            throw new AssertionError(impossible);
        }
    }

    /** The job's row and its step's, as the job at this place in a log. */
    List<Map<Column, Object>> rows(int place) {
        return List.of(jobRow(place), stepRow(place));
    }

    private Map<Column, Object> sharedCells(int place) {
        long submitted = requireNonNullElse(submit, Log.START + place * 7200L);
        Map<Column, Object> row = new EnumMap<>(Column.class);
        row.put(Column.ID, requireNonNullElse(id, Integer.toString(100 + place)));
        row.put(Column.SUBMIT, submitted);
        row.put(Column.START, submitted + waitSeconds);
        row.put(Column.END, running ? "Unknown" : submitted + waitSeconds + seconds);
        row.put(Column.ELAPSED, seconds);
        row.put(Column.TOTAL_CPU, cpuTime());
        row.put(Column.CLUSTER, cluster);
        row.put(Column.NODE_LIST, nodeList);
        return row;
    }

    private Map<Column, Object> jobRow(int place) {
        Map<Column, Object> row = sharedCells(place);
        row.put(Column.USER, user);
        row.put(Column.ACCOUNT, account);
        row.put(Column.PARTITION, partition);
        row.put(Column.STATE, state);
        row.put(Column.EXIT_CODE, exit);
        row.put(Column.LIMIT, limitMinutes);
        row.put(Column.ASKED_CPUS, requireNonNullElse(askedCpus, cpus));
        row.put(Column.ASKED_MEMORY, askedMemoryMib == null ? "" : askedMemoryMib + "M");
        row.put(Column.ALLOCATION, "cpu=" + cpus + ",gres/gpu=" + gpus + ",mem=" + memoryMib + "M,node=" + nodes);
        row.put(Column.WORK_DIRECTORY, workDirectory);
        row.put(Column.SUBMIT_LINE, submitLine);
        row.put(Column.COMMENT, comment);
        row.put(Column.NAME, name);
        return row;
    }

    private Map<Column, Object> stepRow(int place) {
        long sharing = requireNonNullElse(tasks, 1L);
        Map<Column, Object> row = sharedCells(place);
        row.put(Column.ID, row.get(Column.ID) + (sharing > 1 ? ".0" : ".batch"));
        row.put(Column.STATE, running ? "RUNNING" : "COMPLETED");
        row.put(Column.EXIT_CODE, "0:0");
        row.put(Column.TASKS, tasks == null ? "" : tasks);
        row.put(Column.LARGEST_TASK, (long) (peakMib * 1024 / sharing) + "K");
        row.put(Column.USAGE_IN, sampledUse());
        row.put(Column.USAGE_OUT, bytesWritten == null ? "" : "fs/disk=" + bytesWritten);
        row.put(Column.NAME, sharing > 1 ? name : "batch");
        return row;
    }

    /** Empty unless the job has something that only this column can tell. */
    private String sampledUse() {
        if (tasks == null && gpuPeakPercent == null && bytesRead == null) {
            return "";
        }
        List<String> parts = new ArrayList<>(List.of("cpu=" + cpuTime(), "mem=" + (long) (peakMib * 1024) + "K"));
        if (bytesRead != null) {
            parts.add("fs/disk=" + bytesRead);
        }
        if (gpuPeakPercent != null) {
            parts.add("gres/gpumem=9M,gres/gpuutil=" + gpuPeakPercent);
        }
        return String.join(",", parts);
    }

    private String cpuTime() {
        long total = Math.round(seconds * busyCpus);
        return String.format(Locale.ROOT, "%02d:%02d:%02d", total / 3600, total / 60 % 60, total % 60);
    }
}
