package jobeff.column;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import jobeff.analysis.queue.Health;
import jobeff.analysis.queue.Load;
import jobeff.analysis.queue.QueueStatus;
import jobeff.analysis.queue.Snapshot;
import jobeff.model.Amount;
import org.jspecify.annotations.Nullable;

/** The columns of a user's jobs in the queue. */
public final class QueueColumns {
    public static final Catalogue<Snapshot.UserLoad> CATALOGUE = catalogue();

    private QueueColumns() {}

    private static Catalogue<Snapshot.UserLoad> catalogue() {
        List<Column<Snapshot.UserLoad>> columns = new ArrayList<>();
        columns.add(Column.of("time", "Time", Kind.TIME, "When the queue was seen", row -> Amount.orNull(row.time())));
        columns.add(Column.of("user", "User", Kind.TEXT, "The jobs' owner", Snapshot.UserLoad::user));
        for (QueueStatus status : QueueStatus.values()) {
            columns.add(of(
                    status.key(),
                    status.name().charAt(0) + status.key().substring(1),
                    Kind.COUNT,
                    "Jobs that are " + status.key(),
                    load -> load.jobs(status)));
        }
        columns.addAll(List.of(
                of("cpus", "CPUs", Kind.COUNT, "CPUs of the running jobs", Load::cpus),
                of("mem_peak_bytes", "Mem used", Kind.BYTES, "Their memory peaks so far, where known", Load::peakBytes),
                of(
                        "mem_requested_bytes",
                        "Mem asked",
                        Kind.BYTES,
                        "Their requests; the provisioned amount where a request is an expression",
                        Load::requestedBytes),
                of("gpus", "GPUs", Kind.COUNT, "Their GPUs", Load::gpus),
                of(
                        "cpu_efficiency",
                        "CPU eff",
                        Kind.EFFICIENCY,
                        "Their CPU efficiency, weighted by core time",
                        Load::cpuEfficiency),
                of("wait_seconds", "Mean wait", Kind.DURATION, "Their mean wait", Load::meanWait),
                Column.of(
                        "longest_wait_seconds",
                        "Longest wait",
                        Kind.DURATION,
                        "The longest wait of the jobs that are still idle",
                        row -> row.load().longestWait(row.time())),
                Column.of(
                        "priority",
                        "Priority",
                        Kind.NUMBER,
                        "The worst (highest) HTCondor priority that the jobs are charged to",
                        Snapshot.UserLoad::priority),
                of("sites", "Sites", Kind.LIST, "The values of MachineAttrCloudSite0", Load::sites),
                of("remote_jobs", "Remote jobs", Kind.COUNT, "Jobs with RemoteJob set", Load::remoteJobs),
                of("network_in_bytes", "Net in", Kind.BYTES, "Network traffic into the jobs", Load::networkInBytes),
                of("network_out_bytes", "Net out", Kind.BYTES, "Network traffic out of them", Load::networkOutBytes),
                of(
                        "input_transferred_bytes",
                        "Input",
                        Kind.BYTES,
                        "Input files of the jobs that have started",
                        Load::inputBytes),
                of(
                        "no_work_jobs",
                        "No work",
                        Kind.LIST,
                        "The running jobs that have used next to no CPU time for an hour or more",
                        load -> load.doingNoWork().stream()
                                .map(run -> run.id().label())
                                .toList())));
        return new Catalogue<>(List.copyOf(columns));
    }

    private static Column<Snapshot.UserLoad> of(
            String key, String heading, Kind kind, String help, Function<Load, @Nullable Object> value) {
        return Column.of(key, heading, kind, help, row -> value.apply(row.load()));
    }

    public static List<Column<Snapshot.UserLoad>> totals(Health health, List<String> reasons) {
        List<Column<Snapshot.UserLoad>> columns = new ArrayList<>(CATALOGUE.all());
        columns.removeIf(column -> column.key().equals("user"));
        columns.add(of("jobs", "Jobs", Kind.COUNT, "All jobs in the queue", Load::jobs));
        columns.add(Column.of(
                "status",
                "Status",
                Kind.STATE,
                "OK, WARNING or CRITICAL",
                row -> health.level().name()));
        columns.add(Column.of("reasons", "Reasons", Kind.LIST, "Why it is not OK", row -> reasons));
        columns.add(columns.remove(columns.indexOf(CATALOGUE.named("no_work_jobs"))));
        return columns;
    }
}
