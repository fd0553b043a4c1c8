package jobeff.source.gridengine;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Amount.known;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import jobeff.model.Amount;
import jobeff.model.EntrySink;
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
import jobeff.model.SchedulerSettings;
import jobeff.model.Times;
import jobeff.source.text.Notation;
import org.jspecify.annotations.Nullable;

/** Makes runs of accounting records. A parallel job's task lines stand just before or after its own, and add up to it. */
final class GridRuns {
    private static final int HELD_BACK = 5000;
    private static final int REMEMBERED = 10_000;

    private final SchedulerSettings site;
    private final Map<List<@Nullable String>, GridRequest> requests = new HashMap<>();
    private final Map<JobId, List<GridLine>> tasks = new HashMap<>();
    private final Map<JobId, List<GridLine>> parallel = new LinkedHashMap<>();
    private long latestEnd = UNKNOWN;

    GridRuns(SchedulerSettings site) {
        this.site = site;
    }

    /** Returns false for what is no whole record. */
    boolean take(GridLine line, EntrySink.Batch batch) {
        if (!known(line.count("jobnumber"))
                || !known(line.count("failed"))
                || !known(line.count("slots"))
                || Double.isNaN(line.number("cpu"))
                || line.values().apply("maxvmem") == null) {
            return false;
        }
        if (line.text("granted_pe").isEmpty() && line.text("pe_taskid").isEmpty()) {
            batch.add(job(line, List.of()));
        } else if (!line.text("pe_taskid").isEmpty()) {
            tasks.computeIfAbsent(line.id(), id -> new ArrayList<>()).add(line);
        } else {
            parallel.computeIfAbsent(line.id(), id -> new ArrayList<>(1)).add(line);
            if (parallel.size() > HELD_BACK) {
                release(parallel.keySet().iterator().next(), batch);
            }
        }
        latestEnd = Math.max(latestEnd, Notation.whole(Math.floor(line.moment("end_time"))));
        return true;
    }

    void finish(EntrySink.Batch batch) {
        List.copyOf(parallel.keySet()).forEach(id -> release(id, batch));
    }

    /** Son of Grid Engine's qacct does not mark task lines, so a line that lies within another's time is taken for one. */
    private void release(JobId id, EntrySink.Batch batch) {
        List<GridLine> lines = new ArrayList<>(requireNonNull(parallel.remove(id)));
        lines.addAll(requireNonNullElse(tasks.remove(id), List.of()));
        lines.sort(Comparator.comparingDouble((GridLine line) -> line.moment("start_time"))
                .thenComparing(line -> line.text("pe_taskid"))
                .thenComparingDouble(line -> line.moment("qsub_time"))
                .thenComparingDouble(line -> -line.moment("end_time")));
        for (int from = 0, to = 1; from < lines.size(); from = to++) {
            GridLine own = lines.get(from);
            while (to < lines.size()
                    && own.text("pe_taskid").isEmpty()
                    && lines.get(to).moment("start_time") <= own.moment("end_time")
                    && lines.get(to).moment("end_time") <= own.moment("end_time") + 2) {
                to++;
            }
            Set<List<String>> seen = new HashSet<>(List.of(own.fingerprint()));
            if (own.text("pe_taskid").isEmpty()) {
                batch.add(job(
                        own,
                        lines.subList(from + 1, to).stream()
                                .filter(part -> seen.add(part.fingerprint()))
                                .toList()));
            } else {
                tasks.computeIfAbsent(id, absent -> new ArrayList<>()).add(own);
            }
        }
    }

    private GridRequest request(GridLine line) {
        if (requests.size() > REMEMBERED) {
            requests.clear();
        }
        String category = line.values().apply("category");
        return requests.computeIfAbsent(
                Arrays.asList(category, line.text("granted_pe")),
                key -> GridRequest.ofCategory(category, line.text("granted_pe"), site));
    }

    /** The largest sum of the peaks of tasks that ran together. */
    private static long together(List<GridLine> tasks) {
        Map<Double, Long> changes = new TreeMap<>();
        for (GridLine task : tasks) {
            long peak = Math.max(0, task.peakBytes(task.reserved()));
            changes.merge(task.moment("start_time"), peak, Long::sum);
            changes.merge(task.moment("end_time") + 0.5, -peak, Long::sum);
        }
        long sum = 0;
        long largest = UNKNOWN;
        for (long change : changes.values()) {
            sum += change;
            largest = Math.max(largest, sum);
        }
        return Amount.positive(largest);
    }

    private Job job(GridLine line, List<GridLine> parts) {
        GridRequest request = request(line);
        long failed = line.count("failed");
        double start = line.moment("start_time");
        double end = line.moment("end_time");
        boolean timed = !Double.isNaN(start);
        // An attempt that qmod -rj ended has no times or use, although it ran; the record before it places it (SoGE
        // 8.1.9).
        boolean started = timed || failed == 25;
        long elapsed = started ? Notation.whole(end - start) : 0;
        Set<String> hosts = new LinkedHashSet<>(List.of(line.text("hostname")));
        boolean reserved = line.reserved();
        double cpu = line.cpuSeconds(reserved);
        for (GridLine part : parts) {
            hosts.add(part.text("hostname"));
            cpu += part.cpuSeconds(part.reserved());
        }
        long peak = !timed
                ? UNKNOWN
                : parts.isEmpty() ? line.peakBytes(reserved) : Amount.plus(line.peakBytes(reserved), together(parts));
        long slots = line.count("slots");
        Resources held = request.held(slots == 1 || !parts.isEmpty() ? hosts.size() : UNKNOWN, slots);
        JobState state = state(
                line,
                request,
                elapsed,
                held.memoryBytes() > 0 && Math.max(peak, line.bytes("maxvmem")) >= 0.9 * held.memoryBytes());

        boolean resident = reserved || known(line.bytes("maxrss"));
        boolean floor = reserved || (state == JobState.FAILED && request.limitsAddresses());
        long exit = line.count("exit_status");
        boolean signalled = failed != 0 && exit > 128 && exit < 192;
        return line.labelled()
                .set(Field.NODE_LIST, started ? String.join(",", hosts) : null)
                .set(Field.REQUEST_FORM, request.written().form())
                .set(Field.STARTED, started)
                .outcome(new Outcome(state, signalled ? 0 : exit, signalled ? exit - 128 : 0))
                .times(new Times(
                        Notation.whole(Math.floor(line.moment("qsub_time"))),
                        Notation.whole(Math.floor(start)),
                        started && !timed ? latestEnd : Notation.whole(Math.floor(end)),
                        elapsed,
                        request.limit()))
                .requested(held)
                .allocated(started ? held : Resources.NONE)
                .measured(
                        !timed
                                ? null
                                : new Measured(
                                        resident ? MemorySource.MAXRSS : MemorySource.MAXVMEM,
                                        Notation.whole(cpu * 1000),
                                        peak,
                                        hosts.size() > 1
                                                ? UNKNOWN
                                                : request.limitsAddresses() && !reserved
                                                        ? Math.max(peak, line.bytes("maxvmem"))
                                                        : peak,
                                        UNKNOWN,
                                        UNKNOWN,
                                        UNKNOWN))
                .notes(Notes.NONE
                        .withIf(
                                failed == 37
                                        || failed == 100
                                        || failed == 19
                                        || (failed == 0 && state == JobState.TIMEOUT),
                                Note.STATE_INFERRED)
                        .withIf(reserved, Note.RESERVED_USAGE)
                        .withIf(reserved && state != JobState.COMPLETED, Note.CPU_LOWER_BOUND)
                        .withIf(known(peak) && floor, Note.MEMORY_LOWER_BOUND)
                        .withIf(
                                known(peak) && !floor && !resident && state != JobState.OUT_OF_MEMORY,
                                Note.MEMORY_UPPER_BOUND)
                        .withIf(started && !known(held.memoryBytes()), Note.NO_MEMORY_REQUEST))
                .job();
    }

    /** 37 is any limit, and 100 any signal. */
    private static JobState state(GridLine line, GridRequest request, long elapsed, boolean full) {
        long failed = line.count("failed");
        long exit = line.count("exit_status");
        boolean overdue = (request.limit() > 0 && elapsed >= request.limit())
                || (request.softLimit() > 0 && elapsed >= request.softLimit());
        if (failed == 24 || failed == 25) {
            return JobState.REQUEUED;
        }
        if (failed == 44 || (overdue && (failed == 37 || failed == 100 || exit == 137))) {
            return JobState.TIMEOUT;
        }
        if (failed == 46 || failed == 47 || (failed == 37 && (full || request.limit() > 0))) {
            return JobState.OUT_OF_MEMORY;
        }
        if (failed == 37) {
            return JobState.TIMEOUT;
        }
        return failed == 100 && exit == 137 && !line.text("deleted_by").startsWith("execd")
                ? JobState.CANCELLED
                : failed == 0 && exit == 0 ? JobState.COMPLETED : JobState.FAILED;
    }
}
