package jobeff.source.gridengine;

import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Amount.known;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import jobeff.model.Amount;
import jobeff.model.Field;
import jobeff.model.Job;
import jobeff.model.JobState;
import jobeff.model.Measured;
import jobeff.model.MemorySource;
import jobeff.model.Note;
import jobeff.model.Notes;
import jobeff.model.Outcome;
import jobeff.model.Resources;
import jobeff.model.SchedulerSettings;
import jobeff.model.Times;
import jobeff.source.text.Notation;
import org.jspecify.annotations.Nullable;

/** Makes a job of its accounting line and those of its parallel tasks. For one thread. */
final class GridJobs {
    private static final int REMEMBERED = 10_000;
    private static final int KILL = 137;

    private final SchedulerSettings site;
    private final Map<String, Map<@Nullable String, GridRequest>> requests = new HashMap<>();

    GridJobs(SchedulerSettings site) {
        this.site = site;
    }

    private GridRequest request(GridLine line) {
        Map<@Nullable String, GridRequest> known =
                requests.computeIfAbsent(line.environment(), environment -> new HashMap<>());
        if (known.size() > REMEMBERED) {
            known.clear();
        }
        return known.computeIfAbsent(
                line.category(), category -> GridRequest.ofCategory(category, line.environment(), site));
    }

    /** The largest sum of the peaks of tasks that ran together. */
    private static long together(List<GridLine> tasks) {
        Map<Double, Long> changes = new TreeMap<>();
        for (GridLine task : tasks) {
            long peak = Math.max(0, task.peakBytes());
            changes.merge(task.start(), peak, Long::sum);
            changes.merge(task.end() + 0.5, -peak, Long::sum);
        }
        long sum = 0;
        long largest = UNKNOWN;
        for (long change : changes.values()) {
            sum += change;
            largest = Math.max(largest, sum);
        }
        return Amount.positive(largest);
    }

    /** A run with no times is placed at {@code previousEnd}, the end of the record before it. */
    Job job(GridLine line, List<GridLine> tasks, long previousEnd) {
        GridRequest request = request(line);
        boolean timed = !Double.isNaN(line.start());
        boolean started = timed || line.untimedRun();
        long elapsed = started ? Notation.whole(line.end() - line.start()) : 0;
        List<String> hosts = tasks.isEmpty()
                ? List.of(line.host())
                : Stream.concat(Stream.of(line), tasks.stream())
                        .map(GridLine::host)
                        .distinct()
                        .toList();
        double cpu = line.cpuSeconds();
        for (GridLine task : tasks) {
            cpu += task.cpuSeconds();
        }
        long peak =
                !timed ? UNKNOWN : tasks.isEmpty() ? line.peakBytes() : Amount.plus(line.peakBytes(), together(tasks));
        long limited = request.limitsAddresses() && !line.reserved() ? Math.max(peak, line.virtualBytes()) : peak;
        Resources held = request.held(line.slots() == 1 || !tasks.isEmpty() ? hosts.size() : UNKNOWN, line.slots());
        JobState state =
                state(line, request, elapsed, held.memoryBytes() > 0 ? (double) limited / held.memoryBytes() : 0);
        boolean signalled = line.failed() != 0 && line.exit() > 128 && line.exit() < 192;
        GridLine.Labels labels = line.labels();
        return Job.of(line.id())
                .set(Field.USER, labels.user())
                .set(Field.GROUP, labels.group())
                .set(Field.ACCOUNT, labels.account())
                .set(Field.NAME, labels.name())
                .set(Field.PARTITION, labels.queue())
                .set(Field.WORKDIR, labels.directory())
                .set(Field.SUBMIT_LINE, labels.submitLine())
                .set(Field.NODE_LIST, !started ? null : hosts.size() == 1 ? line.host() : String.join(",", hosts))
                .set(Field.REQUEST_FORM, request.form())
                .set(Field.REQUEST_TEXT, line.category())
                .set(Field.STARTED, started)
                .outcome(new Outcome(state, signalled ? 0 : line.exit(), signalled ? line.exit() - 128 : 0))
                .set(Field.ASSUMED_ZONE, line.assumedZone())
                .times(new Times(
                        second(line.submit()),
                        second(line.start()),
                        line.untimedRun() ? previousEnd : second(line.end()),
                        elapsed,
                        request.limit()))
                .requested(held)
                .allocated(started ? held : Resources.NONE)
                .measured(
                        !timed
                                ? null
                                : new Measured(
                                        line.resident() ? MemorySource.MAXRSS : MemorySource.MAXVMEM,
                                        Notation.whole(cpu * 1000),
                                        peak,
                                        hosts.size() > 1 ? UNKNOWN : limited,
                                        UNKNOWN,
                                        UNKNOWN,
                                        UNKNOWN))
                .notes(notes(line, request, state, known(peak))
                        .withIf(started && !known(held.memoryBytes()), Note.NO_MEMORY_REQUEST))
                .job();
    }

    static long second(double moment) {
        return Notation.whole(Math.floor(moment));
    }

    private static Notes notes(GridLine line, GridRequest request, JobState state, boolean hasPeak) {
        long failed = line.failed();
        boolean floor = line.reserved() || (state == JobState.FAILED && request.limitsAddresses());
        boolean atLimit = state == JobState.TIMEOUT || state == JobState.OUT_OF_MEMORY;
        return Notes.NONE
                .withIf(failed == 37 || failed == 100 || failed == 19 || (failed == 0 && atLimit), Note.STATE_INFERRED)
                .withIf(line.reserved(), Note.RESERVED_USAGE)
                .withIf(line.reserved() && state != JobState.COMPLETED, Note.CPU_LOWER_BOUND)
                .withIf(hasPeak && floor, Note.MEMORY_LOWER_BOUND)
                .withIf(
                        hasPeak && !floor && !line.resident() && state != JobState.OUT_OF_MEMORY,
                        Note.MEMORY_UPPER_BOUND);
    }

    /** Code 37 is any limit, and 100 any signal; 44, 46, 47 and 52 are Univa's. {@code filled} is the peak over the memory held. */
    private static JobState state(GridLine line, GridRequest request, long elapsed, double filled) {
        long failed = line.failed();
        boolean killed = line.exit() == KILL;
        boolean byDaemon = line.deletedBy().startsWith("execd");
        boolean overdue = (request.limit() > 0 && elapsed >= request.limit())
                || (request.softLimit() > 0 && elapsed >= request.softLimit());
        if (failed == 24 || failed == 25) {
            return JobState.REQUEUED;
        }
        if (failed == 44 || (overdue && failed != 52 && (failed == 37 || failed == 100 || killed))) {
            return JobState.TIMEOUT;
        }
        // A peak far above the request shows that nothing enforces it.
        boolean full = request.enforced()
                && filled >= 0.97
                && (filled <= 1.5 || byDaemon)
                && (line.resident() || request.limitsAddresses());
        if (failed == 46
                || failed == 47
                || failed == 52
                || (failed == 37 && (filled >= 0.9 || request.limit() > 0))
                || (killed && full && (byDaemon || line.deletedBy().isEmpty()))) {
            return JobState.OUT_OF_MEMORY;
        }
        if (failed == 37) {
            return JobState.TIMEOUT;
        }
        return failed == 100 && killed && !byDaemon
                ? JobState.CANCELLED
                : failed == 0 && line.exit() == 0 ? JobState.COMPLETED : JobState.FAILED;
    }
}
