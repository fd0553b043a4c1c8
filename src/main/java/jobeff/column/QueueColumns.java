package jobeff.column;

import java.util.ArrayList;
import java.util.List;
import jobeff.analysis.queue.Health;
import jobeff.analysis.queue.QueueStatus;
import jobeff.analysis.queue.Snapshot;
import jobeff.model.Amount;

/** The columns of a user's jobs in the queue. */
public final class QueueColumns {
    public static final Catalogue<Snapshot.UserLoad> CATALOGUE = catalogue();

    private QueueColumns() {}

    private static Catalogue<Snapshot.UserLoad> catalogue() {
        List<Column<Snapshot.UserLoad>> columns = new ArrayList<>();
        columns.add(Column.time("time", "Time", "When the queue was seen").of(row -> Amount.orNull(row.time())));
        columns.add(Column.text("user", "User", "The jobs' owner").of(Snapshot.UserLoad::user));
        for (QueueStatus status : QueueStatus.values()) {
            columns.add(Column.count(
                            status.key(),
                            status.name().charAt(0) + status.key().substring(1),
                            "Jobs that are " + status.key())
                    .of(row -> row.load().jobs(status)));
        }
        columns.addAll(List.of(
                Column.count("cpus", "CPUs", "CPUs of the running jobs")
                        .of(row -> row.load().cpus()),
                Column.bytes("mem_peak_bytes", "Mem used", "Their memory peaks so far, where known")
                        .of(row -> row.load().peakBytes()),
                Column.bytes(
                                "mem_requested_bytes",
                                "Mem asked",
                                "Their requests; the provisioned amount where a request is an expression")
                        .of(row -> row.load().requestedBytes()),
                Column.count("gpus", "GPUs", "Their GPUs").of(row -> row.load().gpus()),
                Column.efficiency("cpu_efficiency", "CPU eff", "Their CPU efficiency, weighted by core time")
                        .of(row -> row.load().cpuEfficiency()),
                Column.duration("wait_seconds", "Running waited", "How long they waited to start, on average")
                        .of(row -> row.load().meanWait()),
                Column.duration(
                                "longest_wait_seconds",
                                "Oldest waiting",
                                "The longest wait of the jobs that are still idle")
                        .of(row -> row.load().longestWait(row.time())),
                Column.number(
                                "priority",
                                "Priority",
                                "The worst (highest) HTCondor priority that the jobs are charged to")
                        .of(Snapshot.UserLoad::priority),
                Column.list("sites", "Sites", "The values of MachineAttrCloudSite0")
                        .of(row -> row.load().sites()),
                Column.count("remote_jobs", "Remote jobs", "Jobs with RemoteJob set")
                        .of(row -> row.load().remoteJobs()),
                Column.bytes("network_in_bytes", "Net in", "Network traffic into the jobs")
                        .of(row -> row.load().networkInBytes()),
                Column.bytes("network_out_bytes", "Net out", "Network traffic out of them")
                        .of(row -> row.load().networkOutBytes()),
                Column.bytes("input_transferred_bytes", "Input", "Input files of the jobs that have started")
                        .of(row -> row.load().inputBytes()),
                Column.list(
                                "no_work_jobs",
                                "No work",
                                "The running jobs that have used next to no CPU time for an hour or more")
                        .of(row -> row.load().doingNoWork().stream()
                                .map(run -> run.id().label())
                                .toList())));
        return new Catalogue<>(List.copyOf(columns));
    }

    public static List<Column<Snapshot.UserLoad>> totals(Health health, List<String> reasons) {
        List<Column<Snapshot.UserLoad>> columns = new ArrayList<>(CATALOGUE.all());
        columns.removeIf(column -> column.key().equals("user"));
        columns.add(Column.count("jobs", "Jobs", "All jobs in the queue")
                .of(row -> row.load().jobs()));
        columns.add(Column.state("status", "Status", "OK, WARNING or CRITICAL")
                .of(row -> health.level().name()));
        columns.add(Column.list("reasons", "Reasons", "Why it is not OK").of(row -> reasons));
        columns.add(columns.remove(columns.indexOf(CATALOGUE.named("no_work_jobs"))));
        return columns;
    }
}
