package jobeff.source.pbs;

import static java.util.Objects.requireNonNullElse;
import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Amount.known;

import java.time.ZoneId;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jobeff.model.Amount;
import jobeff.model.Dialect;
import jobeff.model.EntryBuilder;
import jobeff.model.Field;
import jobeff.model.Job;
import jobeff.model.JobId;
import jobeff.model.JobState;
import jobeff.model.Measured;
import jobeff.model.MemorySource;
import jobeff.model.Note;
import jobeff.model.Notes;
import jobeff.model.Outcome;
import jobeff.model.Resources;
import jobeff.model.Times;
import jobeff.source.text.Notation;
import org.jspecify.annotations.Nullable;

/** One job's attributes, from the log or from qstat, and what they mean. */
final class PbsRecord {
    private static final Pattern ID = Pattern.compile("(\\d{1,15})(?:\\[(\\d{0,10})]|-(\\d{1,10}))?(?:\\.(.+))?");

    private final Matcher id;
    private final Map<String, String> values;
    private final ZoneId zone;
    private final boolean torque;
    private Notes notes = Notes.NONE;

    private PbsRecord(Matcher id, Map<String, String> values, ZoneId zone) {
        this.id = id;
        this.values = values;
        this.zone = zone;
        torque = first("project", "exec_vnode", "Resource_List.select", "resources_used.ncpus") == null;
    }

    /** Null where the id is no job's. */
    static @Nullable PbsRecord of(String id, Map<String, String> values, ZoneId zone) {
        Matcher parts = ID.matcher(id);
        return parts.matches() ? new PbsRecord(parts, values, zone) : null;
    }

    /** An array's parent has times and CPUs of its own, but never ran. */
    boolean parent() {
        return "".equals(id.group(2));
    }

    long number() {
        return Long.parseLong(id.group(1));
    }

    @Nullable
    String first(String... keys) {
        for (String key : keys) {
            String value = values.get(key);
            if (value != null) {
                return value;
            }
        }
        return null;
    }

    long time(String... keys) {
        return Notation.whole(Math.floor(Notation.moment(first(keys), zone)));
    }

    boolean measured() {
        return values.containsKey("resources_used.walltime");
    }

    /** Tasks that never ran inherit their parent's start. */
    boolean placed() {
        return measured() || values.containsKey("exec_host");
    }

    void note(Note note) {
        notes = notes.with(note);
    }

    private long exit() {
        String text = requireNonNullElse(first("Exit_status", "exit_status"), "");
        return text.matches("-?\\d{1,9}") ? Long.parseLong(text) : Long.MIN_VALUE;
    }

    /** The same negative codes mean other things in Torque, and older releases of both end a timeout with a plain signal. */
    JobState ending(boolean deleted) {
        long exit = exit();
        long limit = Notation.seconds(values.get("Resource_List.walltime"));
        boolean overdue = limit > 0 && Notation.seconds(values.get("resources_used.walltime")) >= limit;
        if (exit == 0) {
            return JobState.COMPLETED;
        }
        if (torque ? exit == -11 || exit == -12 || (exit == -10 && overdue) : exit == -29 || exit == -28) {
            return JobState.TIMEOUT;
        }
        if (torque
                ? exit == -10
                : exit == -27
                        || exit == -26
                        || values.getOrDefault("resources_used.diag_messages", "")
                                .toLowerCase(Locale.ROOT)
                                .contains("limit exceeded")) {
            return JobState.OUT_OF_MEMORY;
        }
        if (!torque && (exit == -20 || exit == -14)) {
            return JobState.NODE_FAIL;
        }
        boolean signalled = exit == 271 || exit == 265 || exit == 143 || exit == 137;
        notes = notes.withIf((signalled && overdue) || (!deleted && exit == 271 && torque), Note.STATE_INFERRED);
        return signalled && overdue
                ? JobState.TIMEOUT
                : deleted || (exit == 271 && torque)
                        ? JobState.CANCELLED
                        : exit == Long.MIN_VALUE ? JobState.UNSTATED : JobState.FAILED;
    }

    EntryBuilder job(JobState state, boolean started, long end) {
        Dialect dialect = torque ? Pbs.TORQUE : Pbs.PRO;
        String task = id.group(3) == null ? id.group(2) : id.group(3);
        PbsRequest request = PbsRequest.of(values, torque);
        Resources held = request.held();
        long start = started && !notes.has(Note.DETAILS_EXPIRED) ? time("start", "stime", "start_time") : UNKNOWN;
        boolean used = started && !request.notes().has(Note.USE_ON_OTHER_NODES);
        long cpu = used ? Notation.seconds(values.get("resources_used.cput")) : UNKNOWN;
        long peak = used ? size("resources_used.mem") : UNKNOWN;
        long walltime = Notation.seconds(values.get("resources_used.walltime"));
        long span = known(start) && known(end) ? end - start : UNKNOWN;
        boolean walltimeLost = started && walltimeLost(walltime, span, cpu, held.cpus());
        long elapsed = !started ? 0 : walltimeLost ? span : Amount.or(walltime, span);
        long limited = request.notes().has(Note.VIRTUAL_MEMORY_REQUEST) ? size("resources_used.vmem") : peak;
        PbsGpuUse gpu = PbsGpuUse.of(values, used ? held.gpus() : 0);
        long exit = started && state.finished() ? exit() : UNKNOWN;
        // Ranks that were started by ssh are not counted, which looks just like idle nodes.
        boolean firstNodeOnly =
                held.nodes() > 1 && elapsed >= 60 && known(cpu) && cpu <= 1.02 * elapsed * held.cpus() / held.nodes();
        String owner = requireNonNullElse(first("user", "euser", "Job_Owner"), "");
        String arguments = first("Submit_arguments", "submit_args");
        String account = first("account", "Account_Name", "project");
        return Job.of(
                        task == null
                                ? JobId.plain(dialect, number())
                                : task.isEmpty()
                                        ? JobId.range(
                                                dialect, number(), values.getOrDefault("array_indices_remaining", ""))
                                        : JobId.task(dialect, number(), Long.parseLong(task)))
                .set(Field.CLUSTER, id.group(4))
                .set(Field.USER, owner.split("@", -1)[0])
                .set(Field.GROUP, first("group", "egroup"))
                .set(Field.ACCOUNT, "_pbs_project_default".equals(account) ? null : account)
                .set(Field.NAME, first("jobname", "Job_Name"))
                .set(Field.PARTITION, values.get("queue"))
                .set(Field.WORKDIR, first("Variable_List.PBS_O_WORKDIR", "init_work_dir"))
                .set(Field.SUBMIT_LINE, arguments == null ? null : "qsub " + arguments)
                .set(Field.NODE_LIST, String.join(",", request.hosts()))
                .set(Field.REQUEST_FORM, request.form())
                .set(Field.STARTED, started)
                .set(Field.WAIT_REASON, started || state.finished() ? null : values.get("comment"))
                .set(
                        Field.ATTEMPT,
                        started ? Amount.positive(Notation.count(first("run_count", "start_count"))) : UNKNOWN)
                .outcome(new Outcome(state, exit >= 256 ? 0 : exit, exit >= 256 ? exit - 256 : exit < 0 ? UNKNOWN : 0))
                .set(Field.ASSUMED_ZONE, Notation.assumedZone(first("ctime", "qtime"), zone))
                .times(new Times(
                        time("ctime", "qtime"),
                        start,
                        state.finished() ? end : UNKNOWN,
                        elapsed,
                        Notation.seconds(values.get("Resource_List.walltime"))))
                .requested(held)
                .allocated(started ? held : Resources.NONE)
                .measured(
                        known(cpu) || known(peak)
                                ? new Measured(
                                        MemorySource.PBS,
                                        Amount.times(cpu, 1000),
                                        peak,
                                        held.nodes() > 1 ? UNKNOWN : limited,
                                        gpu.busyMillionths(),
                                        gpu.memoryBytes(),
                                        UNKNOWN)
                                : null)
                .set(Field.MEASURED_GPU_MEM_MILLIONTHS, gpu.memoryMillionths())
                .notes(notes.and(request.notes())
                        .withIf(walltimeLost, Note.ELAPSED_FROM_TIMES)
                        .withIf(firstNodeOnly, Note.CPU_LOWER_BOUND)
                        .withIf(firstNodeOnly && known(peak), Note.MEMORY_LOWER_BOUND)
                        .withIf(started && !known(held.memoryBytes()), Note.NO_MEMORY_REQUEST));
    }

    private long size(String key) {
        return Amount.positive(Notation.bytes(values.get(key), false));
    }

    /** A node's daemon that restarts may count wall time from 0 again. Suspension also shortens it, but then the CPU time still fits. */
    private static boolean walltimeLost(long walltime, long span, long cpu, long cpus) {
        double slack = 1.1;
        return known(walltime)
                && cpus > 0
                && span > slack * walltime + 10
                && cpu > slack * cpus * (walltime + 2)
                && (walltime == 0 || cpu <= slack * cpus * span);
    }
}
