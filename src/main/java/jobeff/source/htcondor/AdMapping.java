package jobeff.source.htcondor;

import static java.util.Objects.requireNonNullElse;
import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Amount.known;

import java.util.Locale;
import java.util.function.UnaryOperator;
import jobeff.model.Amount;
import jobeff.model.EntryBuilder;
import jobeff.model.EntrySink;
import jobeff.model.Field;
import jobeff.model.Job;
import jobeff.model.JobId;
import jobeff.model.JobSelector;
import jobeff.model.JobState;
import jobeff.model.Measured;
import jobeff.model.MemorySource;
import jobeff.model.Note;
import jobeff.model.Notes;
import jobeff.model.Outcome;
import jobeff.model.Resources;
import jobeff.model.Times;
import org.jspecify.annotations.Nullable;

/** Maps a job ad onto a job. One job is one run, which sums all its starts. */
final class AdMapping {
    static final long SCHEDULER_UNIVERSE = 7;
    private static final long GRID_UNIVERSE = 9;
    static final long PARALLEL_UNIVERSE = 11;
    static final long SUSPENDED = 7;

    private final Ad ad;
    private final JobState state;
    private final boolean active;

    private AdMapping(Ad ad, JobState state) {
        this.ad = ad;
        this.state = state;
        active = state == JobState.RUNNING || state == JobState.SUSPENDED || state == JobState.COMPLETING;
    }

    /** Adds the ad's job, unless it is the job router's copy of another. Returns false if the ad is no job. */
    static boolean add(Ad ad, EntrySink.Batch batch) {
        return add(ad, batch, UnaryOperator.identity());
    }

    /** The same, for a source that knows more of the job than an ad can say. */
    static boolean add(Ad ad, EntrySink.Batch batch, UnaryOperator<Job> completion) {
        JobId id = id(ad);
        JobState state = state(ad);
        if (id != null && state != null && !ad.has(Attribute.RoutedFromJobId)) {
            batch.add(completion.apply(new AdMapping(ad, state).job(id)));
        }
        return id != null && state != null;
    }

    private static @Nullable JobId id(Ad ad) {
        if (known(ad.number(Attribute.ClusterId))) {
            return new JobId(
                    Condor.DIALECT,
                    JobId.Form.PROCESS,
                    ad.number(Attribute.ClusterId),
                    Math.max(0, ad.number(Attribute.ProcId)),
                    null);
        }
        String[] global = requireNonNullElse(ad.text(Attribute.GlobalJobId), "").split("#", -1);
        JobSelector id = global.length > 1 ? Condor.parse(global[1]) : null;
        return id == null
                ? null
                : new JobId(Condor.DIALECT, JobId.Form.PROCESS, id.number(), Math.max(0, id.index()), null);
    }

    /** Exit attributes go stale when a job restarts, so the status decides first, and then ExitBySignal. */
    private static @Nullable JobState state(Ad ad) {
        long status = Amount.or(ad.number(Attribute.JobStatus), known(ad.time(Attribute.CompletionDate)) ? 4 : UNKNOWN);
        return switch ((int) status) {
            case 1 -> JobState.PENDING;
            case 2 -> JobState.RUNNING;
            case 3 -> heldForMemory(ad) ? JobState.OUT_OF_MEMORY : JobState.CANCELLED;
            case 4 ->
                ad.flag(Attribute.ExitBySignal) || ad.number(Attribute.ExitCode) > 0
                        ? JobState.FAILED
                        : JobState.COMPLETED;
            case 5 -> JobState.HELD;
            case 6 -> JobState.COMPLETING;
            case 7 -> JobState.SUSPENDED;
            default -> null;
        };
    }

    /** Code 34 is a cgroup's kill, unless its subcode 104 says disk; 21 with subcode 102 is the startd's memory policy. */
    private static boolean heldForMemory(Ad ad) {
        return heldFor(ad, false);
    }

    private static boolean heldFor(Ad ad, boolean disk) {
        boolean current = ad.has(Attribute.HoldReasonCode);
        long code = ad.number(current ? Attribute.HoldReasonCode : Attribute.LastHoldReasonCode);
        long subcode = ad.number(current ? Attribute.HoldReasonSubCode : Attribute.LastHoldReasonSubCode);
        String reason = requireNonNullElse(ad.text(Attribute.HoldReason, Attribute.LastHoldReason), "")
                .toLowerCase(Locale.ROOT);
        boolean byPolicy = code == 3 || code == 21 || code == 26;
        if (disk) {
            return ((code == 34 || code == 21) && subcode == 104)
                    || (byPolicy && reason.contains("disk") && !reason.contains("memory"));
        }
        return (code == 34 && subcode != 104)
                || (code == 21 && subcode == 102)
                || (byPolicy && reason.contains("memory") && !reason.contains("disk"));
    }

    private Job job(JobId id) {
        long universe = ad.number(Attribute.JobUniverse);
        boolean manager = universe == SCHEDULER_UNIVERSE;
        long elapsed = elapsed();
        long start = Amount.or(ad.time(Attribute.JobStartDate), ad.time(Attribute.JobCurrentStartDate));
        boolean started = active || elapsed > 0 || known(start) || ad.number(Attribute.NumJobStarts) > 0;
        long end = state.finished()
                ? Amount.or(ad.time(Attribute.CompletionDate), ad.time(Attribute.EnteredCurrentStatus))
                : UNKNOWN;
        long nodes = universe == PARALLEL_UNIVERSE ? Math.max(1, ad.number(Attribute.MaxHosts)) : 1;
        boolean rewritten = CondorNet.rewritten(ad);
        // A request may be an expression over the job's own use, which would always give 100%.
        Resources requested = new Resources(
                nodes,
                Amount.times(Amount.positive(ad.number(Attribute.RequestCpus)), nodes),
                Amount.times(Math.max(0, ad.number(Attribute.RequestGPUs)), nodes),
                Amount.times(Amount.positive(ad.amount(Attribute.RequestMemory, Amount.MIB)), nodes),
                UNKNOWN);
        Resources allocated = manager
                ? new Resources(0, 0, 0, UNKNOWN, UNKNOWN)
                : new Resources(
                        nodes,
                        Amount.or(
                                Amount.times(Amount.positive(ad.number(Attribute.CpusProvisioned)), nodes),
                                requested.cpus()),
                        Amount.or(Amount.times(ad.number(Attribute.GPUsProvisioned), nodes), requested.gpus()),
                        Amount.or(
                                Amount.times(
                                        Amount.positive(ad.amount(Attribute.MemoryProvisioned, Amount.MIB)), nodes),
                                requested.memoryBytes()),
                        UNKNOWN);
        Attribute overrun = overrunLimit();
        Notes notes = Notes.NONE
                .withIf(manager, Note.WORKFLOW_MANAGER)
                .withIf(ad.number(Attribute.NumJobStarts) > 1, Note.RESTARTED)
                .withIf(heldForMemory(ad), Note.HELD_FOR_MEMORY)
                .withIf(rewritten || releasedWithGrowingRequest(), Note.RETRIED)
                .withIf(heldFor(ad, true), Note.HELD_FOR_DISK)
                .withIf(overrun != null, Note.HELD_FOR_TIME)
                // A parallel job's ad has the use of one of its nodes.
                .withIf(
                        (state == JobState.HELD && heldForMemory(ad)) || (started && nodes > 1),
                        Note.MEMORY_LOWER_BOUND)
                .withIf(started && !manager && (nodes > 1 || partOfCpu()), Note.CPU_LOWER_BOUND);
        EntryBuilder job = Job.of(id)
                .outcome(outcome())
                .set(Field.STARTED, started)
                .times(new Times(
                        ad.time(Attribute.QDate),
                        start,
                        end,
                        started ? elapsed : 0,
                        overrun == null ? UNKNOWN : ad.number(overrun)))
                .set(Field.REQUEST_FORM, requestForm(overrun))
                .requested(requested)
                .set(Field.REQUESTED_MEM_BYTES, rewritten ? UNKNOWN : requested.memoryBytes())
                .allocated(started ? allocated : Resources.NONE)
                .measured(started && !manager ? measured(allocated.gpus()) : null)
                .notes(notes);
        return texts(extras(job, elapsed, universe)).job();
    }

    private boolean releasedWithGrowingRequest() {
        return heldForMemory(ad) && ad.number(Attribute.NumJobStarts) > 1 && !ad.has(Attribute.RequestMemory);
    }

    private @Nullable String requestForm(@Nullable Attribute overrun) {
        String limit = overrun == null ? "" : overrun.name();
        String form = CondorNet.releaseHasCommand(ad) ? (limit + " " + CondorNet.COMMAND).strip() : limit;
        return form.isEmpty() ? null : form;
    }

    /** The limit for which the job is held: code 46 is its whole duration, and 47 that of its program. */
    private @Nullable Attribute overrunLimit() {
        long code = state == JobState.HELD ? ad.number(Attribute.HoldReasonCode) : UNKNOWN;
        return code == 46 ? Attribute.AllowedJobDuration : code == 47 ? Attribute.AllowedExecuteDuration : null;
    }

    /** Without the cumulative figures, only the last start's CPU time is known. */
    private boolean partOfCpu() {
        return ad.number(Attribute.NumJobStarts) > 1
                && ad.amount(Attribute.RemoteUserCpu, 1000) > 0
                && ad.amount(Attribute.CumulativeRemoteUserCpu, 1000) <= 0;
    }

    /** Nothing is committed for a job that was removed or held, or that still runs. */
    private long evicted(long elapsed) {
        long committed = ad.number(Attribute.CommittedTime);
        long ended = ad.number(Attribute.RemoteWallClockTime);
        long last = ad.number(Attribute.LastRemoteWallClockTime);
        if (ad.number(Attribute.NumJobStarts) <= 1) {
            return 0;
        } else if (committed > 0) {
            return Math.max(0, elapsed - committed + Math.max(0, ad.number(Attribute.CommittedSuspensionTime)));
        }
        return active ? ended : known(last) ? ended - last : UNKNOWN;
    }

    /** RemoteWallClockTime covers the starts that have ended, and CumulativeSuspensionTime the suspensions that have. */
    private long elapsed() {
        long wall = ad.number(Attribute.RemoteWallClockTime);
        if (active) {
            long since = ad.time(Attribute.JobCurrentStartDate);
            boolean paused =
                    ad.number(Attribute.JobStatus) == SUSPENDED && known(ad.time(Attribute.LastSuspensionTime));
            long until = ad.time(paused ? Attribute.LastSuspensionTime : Attribute.ServerTime);
            wall = known(since) && known(until) ? Math.max(0, wall) + Math.max(0, until - since) : UNKNOWN;
        }
        return known(wall) ? Math.max(0, wall - Math.max(0, ad.number(Attribute.CumulativeSuspensionTime))) : UNKNOWN;
    }

    private Outcome outcome() {
        if (state != JobState.COMPLETED && state != JobState.FAILED) {
            return Outcome.of(state);
        }
        return ad.flag(Attribute.ExitBySignal)
                ? new Outcome(state, UNKNOWN, ad.number(Attribute.ExitSignal))
                : new Outcome(state, ad.number(Attribute.ExitCode), 0);
    }

    private Measured measured(long gpus) {
        long peak = Amount.or(
                Amount.positive(ad.amount(Attribute.ResidentSetSize_RAW, Amount.KIB)),
                Amount.or(
                        Amount.positive(ad.amount(Attribute.ResidentSetSize, Amount.KIB)),
                        Amount.positive(ad.amount(Attribute.MemoryUsage, Amount.MIB))));
        // The local universe leaves the cumulative figures at 0, and old releases have none.
        long latest = Amount.plus(ad.amount(Attribute.RemoteUserCpu, 1000), ad.amount(Attribute.RemoteSysCpu, 1000));
        long cpu = Math.max(
                latest,
                Amount.plus(
                        ad.amount(Attribute.CumulativeRemoteUserCpu, 1000),
                        ad.amount(Attribute.CumulativeRemoteSysCpu, 1000)));
        long busyGpus = ad.amount(Attribute.GPUsAverageUsage, 1_000_000);
        return new Measured(
                MemorySource.HTCONDOR,
                cpu == 0 && !known(peak) ? UNKNOWN : cpu,
                peak,
                peak,
                known(busyGpus) && gpus > 0 ? busyGpus / gpus : UNKNOWN,
                ad.amount(Attribute.GPUsMemoryUsage, Amount.MIB),
                UNKNOWN);
    }

    private EntryBuilder extras(EntryBuilder job, long elapsed, long universe) {
        return job.set(Field.EXTRAS, true)
                .set(Field.STARTS, ad.number(Attribute.NumJobStarts))
                .set(Field.EVICTED_SECONDS, evicted(elapsed))
                .set(Field.DISK_REQUESTED_BYTES, ad.amount(Attribute.RequestDisk, Amount.KIB))
                .set(
                        Field.DISK_USED_BYTES,
                        Amount.or(
                                ad.amount(Attribute.DiskUsage_RAW, Amount.KIB),
                                ad.amount(Attribute.DiskUsage, Amount.KIB)))
                .set(Field.NETWORK_IN_BYTES, ad.amount(Attribute.NetworkInputMb, 1_000_000))
                .set(Field.NETWORK_OUT_BYTES, ad.amount(Attribute.NetworkOutputMb, 1_000_000))
                .set(Field.INPUT_BYTES, ad.amount(Attribute.TransferInputSizeMB, Amount.MIB))
                .set(Field.SNAPSHOT, ad.time(Attribute.ServerTime))
                .set(Field.DAG_ID, ad.number(Attribute.DAGManJobId))
                .set(Field.DAG_NODE, ad.text(Attribute.DAGNodeName))
                .set(Field.DAG_NODES, ad.number(Attribute.DAG_NodesTotal))
                .set(Field.DAG_NODES_DONE, ad.number(Attribute.DAG_NodesDone))
                .set(Field.DAG_NODES_FAILED, ad.number(Attribute.DAG_NodesFailed))
                .set(Field.SUBMIT_LINE, universe == SCHEDULER_UNIVERSE ? ad.text(Attribute.Arguments) : null)
                .set(Field.REMOTE, ad.flag(Attribute.RemoteJob))
                .set(Field.FORWARDED, universe == GRID_UNIVERSE);
    }

    private EntryBuilder texts(EntryBuilder job) {
        String user = requireNonNullElse(ad.text(Attribute.User), "");
        String group = ad.text(Attribute.AccountingGroup);
        return job.set(Field.CLUSTER, before(ad.text(Attribute.GlobalJobId), '#'))
                .set(Field.USER, before(ad.text(Attribute.Owner, Attribute.User), '@'))
                .set(Field.ACCOUNT, ad.text(Attribute.AcctGroup))
                .set(
                        Field.NAME,
                        ad.text(Attribute.JobBatchName) != null
                                ? ad.text(Attribute.JobBatchName)
                                : after(ad.text(Attribute.Cmd), '/'))
                .set(Field.PROGRAM, ad.has(Attribute.DAGNodeName) ? after(ad.text(Attribute.Cmd), '/') : null)
                .set(Field.OUTPUT_PATH, ad.text(Attribute.Out))
                .set(Field.ERROR_PATH, ad.text(Attribute.Err))
                .set(Field.COMMENT, ad.text(Attribute.JobDescription))
                .set(Field.WORKDIR, ad.text(Attribute.Iwd))
                .set(Field.NODE_LIST, after(ad.text(Attribute.RemoteHost, Attribute.LastRemoteHost), '@'))
                .set(Field.HOLD_REASON, ad.text(Attribute.HoldReason, Attribute.LastHoldReason))
                .set(Field.NODE_USE, ad.text(Attribute.AssignedGPUs))
                .set(Field.SITE, ad.text(Attribute.MachineAttrCloudSite0))
                .set(
                        Field.SUBMITTER,
                        group == null ? user : group + (user.contains("@") ? user.substring(user.indexOf('@')) : ""));
    }

    private static @Nullable String before(@Nullable String text, char mark) {
        return text == null || text.indexOf(mark) < 0 ? text : text.substring(0, text.indexOf(mark));
    }

    private static @Nullable String after(@Nullable String text, char mark) {
        return text == null ? null : text.substring(text.lastIndexOf(mark) + 1);
    }
}
