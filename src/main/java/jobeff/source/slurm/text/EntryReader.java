package jobeff.source.slurm.text;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Amount.known;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jobeff.model.Amount;
import jobeff.model.EntryBuilder;
import jobeff.model.EntrySink;
import jobeff.model.Field;
import jobeff.model.Job;
import jobeff.model.JobId;
import jobeff.model.JobState;
import jobeff.model.Note;
import jobeff.model.Notes;
import jobeff.model.Resources;
import jobeff.model.Settings;
import jobeff.model.Step;
import jobeff.model.Times;
import jobeff.model.WarningCode;
import jobeff.source.slurm.HostList;
import jobeff.source.slurm.Jobstats;
import jobeff.source.slurm.States;
import jobeff.source.slurm.Tres;
import org.jspecify.annotations.Nullable;

/** Builds a job or a step from whichever columns a row has, deriving what follows from the others. */
final class EntryReader {
    private static final Pattern GRES =
            Pattern.compile("(?:^|,)(?:gpu|7696487)(?::[A-Za-z][^:,]*)?(?::(\\d{1,9}))?(?=,|\\(|$)");

    private static final Pattern JOULES = Pattern.compile("(\\d{1,15}(?:\\.\\d+)?)([KMGT]?)");

    private final Cells cells;
    private final @Nullable String withoutJobstats;
    private final int rawIdColumn;
    private final SacctField[] copied;
    private final boolean stepNames;
    private final Set<Field> wanted;
    private final Settings settings;
    private final Tres tres = new Tres();

    EntryReader(Layout layout, Cells cells, Set<Field> wanted, Settings settings) {
        this.cells = cells;
        withoutJobstats = layout.missingWithoutJobstats();
        this.rawIdColumn = layout.column(SacctField.JOB_ID_RAW);
        List<SacctField> present = new ArrayList<>();
        for (SacctField column : SacctField.values()) {
            if (column.copiedTo() != null
                    && layout.has(column)
                    && column.neededFor(wanted)
                    && !(column == SacctField.GID && layout.has(SacctField.GROUP))) {
                present.add(column);
            }
        }
        this.copied = present.toArray(new SacctField[0]);
        this.wanted = wanted;
        tres.readingDisk(wanted.contains(Field.READ_BYTES) || wanted.contains(Field.WRITTEN_BYTES));
        this.stepNames = wanted.contains(Field.NAME);
        this.settings = settings;
    }

    void readJob(JobId id, JobState stated, EntrySink.Batch batch) {
        Times times = times(true);
        boolean early = isEarlyRecord();
        JobState state =
                stated == JobState.UNSTATED || (early && stated == JobState.PENDING) ? impliedState(times) : stated;
        boolean started = started(state, times);
        cells.tres(SacctField.REQUESTED_TRES, tres, false);
        Resources asked = tres.resources();
        if (!cells.alike(SacctField.REQUESTED_TRES, SacctField.ALLOCATED_TRES)) {
            cells.tres(SacctField.ALLOCATED_TRES, tres, false);
        }
        Resources given = tres.resources();
        boolean halfOfCpu = !cells.has(SacctField.TOTAL_CPU)
                && !cells.has(SacctField.USAGE_TOTAL)
                && cells.has(SacctField.USER_CPU) != cells.has(SacctField.SYSTEM_CPU);
        Notes notes = tres.notes().withIf(started && halfOfCpu, Note.CPU_LOWER_BOUND);
        long askedCpus = asked.cpus() > 0 ? asked.cpus() : Amount.positive(cells.count(SacctField.REQUESTED_CPUS));
        long cpus = given.cpus() > 0 ? given.cpus() : Amount.or(cpus(times), askedCpus);
        long nodes = given.nodes() > 0 ? given.nodes() : Amount.or(nodes(), cpus == 1 ? 1 : asked.nodes());
        long askedBytes =
                asked.memoryBytes() > 0 ? asked.memoryBytes() : requestedMemory(nodes, Amount.or(askedCpus, cpus));
        long bytes =
                given.memoryBytes() > 0 ? given.memoryBytes() : Amount.or(requestedMemory(nodes, cpus), askedBytes);
        long askedGpus = Math.max(asked.gpus(), gres(SacctField.REQUESTED_GRES));
        long gpus = Amount.or(Math.max(given.gpus(), gres(SacctField.ALLOCATED_GRES)), askedGpus);
        RowId raw = rawIdColumn < 0
                        || (id.form() == JobId.Form.PLAIN && cells.alike(SacctField.JOB_ID, SacctField.JOB_ID_RAW))
                ? null
                : cells.id(rawIdColumn);
        long ownNumber = id.form() == JobId.Form.PLAIN ? id.number() : UNKNOWN;
        long wantedCpus = started ? askedCpus : Amount.or(askedCpus, cpus);
        EntryBuilder job = Job.of(id)
                .set(Field.JOB_ID_RAW, raw != null && !raw.cut() ? raw.job().number() : ownNumber)
                .outcome(cells.outcome(state))
                .set(Field.STARTED, started)
                .set(Field.CLOCK_CHANGE, cells.clockChange())
                .set(Field.ASSUMED_ZONE, wanted.contains(Field.ASSUMED_ZONE) ? cells.assumedZone() : null)
                .times(times)
                .set(Field.START, started ? times.start() : UNKNOWN)
                .requested(new Resources(
                        Amount.or(asked.nodes(), nodes), wantedCpus, askedGpus, askedBytes, asked.billing()))
                .allocated(started ? new Resources(nodes, cpus, gpus, bytes, given.billing()) : Resources.NONE)
                .set(Field.ALLOCATION_GUESSED, started && given.cpus() <= 0)
                .set(Field.TEXTS_GUESSED, cells.textsGuessed())
                .set(Field.CPU_MILLIS, reportedCpu())
                .notes(notes);
        addJobstats(job, gpus, started && state.finished());
        job.set(Field.ENERGY_JOULES, energy())
                .set(Field.MEM_PER_CPU, wanted.contains(Field.MEM_PER_CPU) && memoryPerCpu());
        if (state == JobState.CANCELLED
                && wanted.contains(Field.CANCELLED_BY)
                && cells.startsWith(SacctField.STATE, "CANCELLED by ")
                && cells.suffix(SacctField.STATE) != '+') {
            job.set(
                    Field.CANCELLED_BY,
                    requireNonNull(cells.text(SacctField.STATE)).substring("CANCELLED by ".length()));
        }
        for (SacctField column : copied) {
            job.set(requireNonNull(column.copiedTo()), text(column));
        }
        if (early) {
            job.set(Field.EARLY_RECORD, true);
            List.of(Field.NAME, Field.UID, Field.GROUP, Field.QOS).forEach(madeUp -> job.set(madeUp, (String) null));
            cells.warnOnce(
                    WarningCode.EARLY_RECORD,
                    "a job is so new that Slurm's accounting lacks its name and request; ask again in some seconds");
        }
        // Before 22.05 a lone srun could be one merged row, and other tools merge rows too.
        Step merged = cells.filled(SacctField.MAX_RSS) || cells.filled(SacctField.USAGE_TOTAL)
                ? step(id, "merged", state)
                : null;
        batch.add(job.job());
        if (merged != null) {
            batch.add(merged);
        }
    }

    /**
     * When a step reaches slurmdbd before its job, as is usual up to 24.05, it makes up a pending job of user 0 with the QOS
     * "Unknown", no partition and no request. It has the name that any nameless job gets.
     */
    private boolean isEarlyRecord() {
        if (!cells.startsWith(SacctField.NAME, "allocation")
                || !"allocation".equals(cells.text(SacctField.NAME))
                || cells.filled(SacctField.PARTITION)) {
            return false;
        }
        return cells.has(SacctField.REQUESTED_TRES)
                ? !cells.filled(SacctField.REQUESTED_TRES)
                : hasEndlessMemory() || "0".equals(cells.word(SacctField.REQUESTED_MEMORY));
    }

    /** Up to 23.02.5, sacct prints 2^64 MiB for a request that has no memory in it. */
    private boolean hasEndlessMemory() {
        return cells.startsWith(SacctField.REQUESTED_MEMORY, "1844674407370955161")
                || cells.startsWith(SacctField.REQUESTED_MEMORY, "16?");
    }

    Step step(JobId id, String step, JobState state) {
        Times times = times(false);
        cells.tres(SacctField.USAGE_MIN, tres, true);
        long smallest = tres.memory();
        long tasks = Amount.positive(cells.count(SacctField.TASKS));
        long leastCpu = UNKNOWN;
        long mostCpu = UNKNOWN;
        if (tasks > 1 && wanted.contains(Field.MOST_TASK_CPU_MILLIS)) {
            leastCpu = tres.cpuMillis();
            cells.tres(SacctField.USAGE_MAX, tres, true);
            mostCpu = tres.cpuMillis();
        }
        cells.tres(SacctField.USAGE_TOTAL, tres, true);
        long sampledCpu = tres.cpuMillis();
        long total = tres.memory();
        long read = tres.diskBytes();
        long gpuPercent = tres.gpuPercent();
        long gpuMemory = tres.gpuMemory();
        String cluster = cells.word(SacctField.CLUSTER);
        long largest = cells.size(
                SacctField.MAX_RSS, known(total) ? 1 : settings.of(cluster).bareMemoryUnit());
        if (cells.has(SacctField.USAGE_MAX) && (!known(largest) || !cells.has(SacctField.USAGE_TOTAL))) {
            cells.tres(SacctField.USAGE_MAX, tres, true);
            largest = Amount.or(largest, tres.memory());
            gpuPercent = Amount.or(gpuPercent, tres.gpuPercent());
            gpuMemory = Amount.or(gpuMemory, tres.gpuMemory());
        }
        long cpus = cpus(times);
        long nodes = nodes();
        if (!known(cpus) || !known(nodes)) {
            cells.tres(SacctField.ALLOCATED_TRES, tres, false);
            cpus = Amount.or(cpus, tres.resources().cpus());
            nodes = Amount.or(nodes, tres.resources().nodes());
        }
        long written = UNKNOWN;
        if (wanted.contains(Field.WRITTEN_BYTES)) {
            cells.tres(SacctField.USAGE_OUT, tres, true);
            written = tres.diskBytes();
        }
        boolean named = stepNames || !(step.equals(Step.BATCH) || step.equals(Step.EXTERN));
        return Step.of(id, step)
                .set(Field.READ_BYTES, read)
                .set(Field.WRITTEN_BYTES, written)
                .set(Field.ENERGY_JOULES, energy())
                .set(Field.CLUSTER, cluster)
                .set(Field.NAME, named ? cells.text(SacctField.NAME) : null)
                .set(Field.NODE_LIST, cells.text(SacctField.NODE_LIST))
                .set(Field.CLOCK_CHANGE, cells.clockChange())
                .outcome(cells.outcome(state))
                .times(times)
                .set(Field.NODES, nodes)
                .set(Field.CPUS, cpus)
                .set(Field.TASKS, tasks)
                .set(Field.LEAST_TASK_CPU_MILLIS, leastCpu)
                .set(Field.MOST_TASK_CPU_MILLIS, mostCpu)
                .usage(new Step.Usage(reportedCpu(), sampledCpu, total, largest, smallest, gpuPercent, gpuMemory))
                .step();
    }

    /** 0 where none is measured. ConsumedEnergy's suffixes are powers of 1000, unlike all others. */
    private long energy() {
        if (!wanted.contains(Field.ENERGY_JOULES)) {
            return UNKNOWN;
        }
        String text = requireNonNullElse(
                cells.word(cells.has(SacctField.ENERGY_RAW) ? SacctField.ENERGY_RAW : SacctField.ENERGY), "0");
        Matcher joules = text.equals("0") ? null : JOULES.matcher(text);
        return joules == null || !joules.matches()
                ? UNKNOWN
                : Amount.positive(Math.round(
                        Double.parseDouble(joules.group(1)) * Math.pow(1000, " KMGT".indexOf(joules.group(2)))));
    }

    /** From 21.08 only the command line can tell, where it is all that there is to the request. Defaults are mostly for each CPU. */
    private boolean memoryPerCpu() {
        String line = requireNonNullElse(cells.text(SacctField.SUBMIT_LINE), "");
        boolean whole = line.contains(" --wrap") || line.startsWith("srun ") || line.startsWith("salloc ");
        return (cells.suffix(SacctField.REQUESTED_MEMORY) | 0x20) == 'c'
                || line.contains("--mem-per-cpu")
                || (whole && !line.contains("--mem"));
    }

    private long nodes() {
        long count = Amount.positive(cells.count(SacctField.NODES));
        String hosts = known(count) ? null : text(SacctField.NODE_LIST);
        return hosts == null ? count : Amount.positive(HostList.expand(hosts).size());
    }

    private @Nullable String text(SacctField column) {
        return switch (column) {
            case USER, ACCOUNT, PARTITION -> whole(column);
            case UID -> Objects.toString(Amount.orNull(cells.count(column)), null);
            case NAME, WORKDIR -> cells.unquoted(column);
            case NODE_LIST -> cells.startsWith(column, "None assigned") ? null : cells.text(column);
            default -> column.type() == SacctField.Syntax.TEXT ? cells.text(column) : cells.word(column);
        };
    }

    private @Nullable String whole(SacctField field) {
        if (cells.suffix(field) == '+') {
            cells.warnOnce(
                    WarningCode.CUT_TEXT,
                    field.sacctName() + " is cut short with '+', so different ones may be pooled; sacct -P never cuts");
        }
        return cells.word(field);
    }

    private Times times(boolean job) {
        long submit = job || !cells.has(SacctField.START) ? cells.time(SacctField.SUBMIT) : UNKNOWN;
        long start = cells.time(SacctField.START);
        long end = cells.time(SacctField.END);
        long elapsed = Amount.or(
                cells.filled(SacctField.ELAPSED_RAW)
                        ? cells.count(SacctField.ELAPSED_RAW)
                        : cells.seconds(SacctField.ELAPSED),
                UNKNOWN);
        if (known(start) && (start < submit || (known(end) && end - start != elapsed))) {
            // When clocks go back an hour's times come twice; the elapsed time shows which was meant.
            long span = known(elapsed) ? elapsed : 0;
            end = known(end) && end - start < span ? cells.laterReading(end) : end;
            boolean early = start < submit || (known(end) && known(elapsed) && end - start >= elapsed + 3600);
            start = early ? cells.laterReading(start) : start;
            end = known(end) && end - start < span ? cells.laterReading(end) : end;
        }
        if (!known(elapsed) && known(start) && end >= start) {
            elapsed = Math.max(0, end - start - Math.max(0, cells.seconds(SacctField.SUSPENDED)));
        }
        return new Times(submit, start, end, elapsed, job ? limit() : UNKNOWN);
    }

    private long limit() {
        if (!cells.filled(SacctField.TIME_LIMIT_RAW)) {
            return cells.seconds(SacctField.TIME_LIMIT);
        }
        long minutes = cells.count(SacctField.TIME_LIMIT_RAW);
        return known(minutes) ? minutes * 60 : minutes;
    }

    private JobState impliedState(Times times) {
        if (!cells.startsWith(SacctField.END, "Unknown")) {
            return JobState.UNSTATED;
        }
        return times.elapsed() > 0 || known(times.start()) ? JobState.RUNNING : JobState.PENDING;
    }

    /** Up to 23.11 a job that ended while waiting may have Start equal to End, so the nodes decide first. */
    private boolean started(JobState state, Times times) {
        if (state == JobState.PENDING || times.elapsed() > 0) {
            return state != JobState.PENDING;
        }
        // In 22.05 an attempt can lose its start if it is requeued and updated within seconds, as by a safety net.
        if (state == JobState.REQUEUED && cells.filled(SacctField.ALLOCATED_TRES)) {
            return true;
        }
        if (cells.startsWith(SacctField.START, "None")
                || cells.startsWith(SacctField.START, "Unknown")
                || cells.startsWith(SacctField.NODE_LIST, "None")
                || cells.count(SacctField.CPUS) == 0) {
            return false;
        }
        return cells.filled(SacctField.ALLOCATED_TRES)
                || cells.filled(SacctField.NODE_LIST)
                || States.impliesStart(state)
                || (!known(times.elapsed()) && times.start() != times.end());
    }

    private void addJobstats(EntryBuilder job, long gpus, boolean ran) {
        boolean measured = cells.startsWith(SacctField.ADMIN_COMMENT, Jobstats.PREFIX)
                && Jobstats.addTo(
                        job,
                        gpus,
                        requireNonNull(cells.text(SacctField.ADMIN_COMMENT)),
                        wanted,
                        why -> cells.warn(WarningCode.BAD_JOBSTATS, why));
        if (ran && !measured && withoutJobstats != null) {
            cells.warnOnce(WarningCode.MISSING_FIELDS, withoutJobstats);
        }
    }

    private long cpus(Times times) {
        long cpus = Amount.positive(cells.count(SacctField.CPUS));
        // A count abbreviated as 1.02K is rounded, and CPUTime is not.
        if ((known(cpus) && cells.suffix(SacctField.CPUS) != 'K') || times.elapsed() <= 0) {
            return cpus;
        }
        long coreSeconds = cells.filled(SacctField.CPU_TIME_RAW)
                ? cells.count(SacctField.CPU_TIME_RAW)
                : cells.seconds(SacctField.CPU_TIME);
        return coreSeconds > 0 ? Math.round((double) coreSeconds / times.elapsed()) : cpus;
    }

    /** Up to 20.11 the request is for each node ({@code 4Gn}) or each CPU ({@code 500Mc}). */
    private long requestedMemory(long nodes, long cpus) {
        long bytes = hasEndlessMemory() ? UNKNOWN : Amount.positive(cells.size(SacctField.REQUESTED_MEMORY, 1));
        int per = cells.suffix(SacctField.REQUESTED_MEMORY) | 0x20;
        if (per == 'n' && known(bytes) && !known(nodes)) {
            cells.warnOnce(
                    WarningCode.MISSING_FIELDS,
                    "ReqMem is for each node, and the number of nodes is unknown; add NNodes to sacct's --format");
        }
        return per == 'n' ? Amount.times(bytes, nodes) : per == 'c' ? Amount.times(bytes, cpus) : bytes;
    }

    private long gres(SacctField field) {
        if (!cells.has(field)) {
            return UNKNOWN;
        }
        long gpus = 0;
        for (Matcher item = GRES.matcher(requireNonNullElse(cells.text(field), "")); item.find(); ) {
            gpus += item.group(1) == null ? 1 : Long.parseLong(item.group(1));
        }
        return gpus;
    }

    private long reportedCpu() {
        long total = cells.millis(SacctField.TOTAL_CPU);
        return known(total)
                ? total
                : Amount.or(
                        Amount.plus(cells.millis(SacctField.USER_CPU), cells.millis(SacctField.SYSTEM_CPU)), UNKNOWN);
    }
}
