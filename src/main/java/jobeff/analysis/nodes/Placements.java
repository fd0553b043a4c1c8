package jobeff.analysis.nodes;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jobeff.analysis.Analysis;
import jobeff.analysis.RunStore;
import jobeff.analysis.Tally;
import jobeff.analysis.diagnosis.Ending;
import jobeff.analysis.table.Figure;
import jobeff.analysis.table.Label;
import jobeff.analysis.table.RunRow;
import jobeff.analysis.workload.Workload;
import jobeff.model.Dialect;
import jobeff.model.Field;
import jobeff.model.JobState;
import org.jspecify.annotations.Nullable;

/** Where each run ran, what it was, and how it ended. */
public final class Placements implements Tally<Placements> {
    private final Map<StratumKey, List<PlacedRun>> workloads = new LinkedHashMap<>();
    private final Map<HostsKey, Hosts> lists = new LinkedHashMap<>();

    /** Runs that should fare alike on any node. */
    record StratumKey(
            @Nullable String cluster,
            @Nullable String user,
            @Nullable String workload,
            @Nullable String partition,
            long nodes,
            long cpus,
            long gpus) {}

    private record HostsKey(@Nullable String cluster, String list) {}

    /** One list of hosts, and the sums of all the runs on it. */
    static final class Hosts {
        final Dialect dialect;
        final @Nullable String cluster;
        final @Nullable String partition;
        final String list;
        long runs;
        long failedRuns;
        long nodeFailures;
        double coreSeconds = Double.NaN;

        /** The first of its equals, once parts are merged. */
        Hosts first = this;

        Hosts(RunRow run, String list) {
            dialect = run.dialect();
            cluster = run.label(Label.CLUSTER);
            partition = run.label(Label.PARTITION);
            this.list = list;
        }

        void addCoreSeconds(double more) {
            coreSeconds = Double.isNaN(coreSeconds) ? more : Double.isNaN(more) ? coreSeconds : coreSeconds + more;
        }
    }

    /** A run that succeeded, or failed in a way that a node could cause. */
    record PlacedRun(Hosts hosts, long handle, long submit, long start, int seconds, boolean failed) {}

    public static Analysis<Placements, List<NodeHealth>> analysis() {
        Set<Field> fields = EnumSet.of(Field.NODE_LIST, Field.USER, Field.PARTITION);
        fields.addAll(Workload.FIELDS);
        return new Analysis<>(
                fields, Placements::new, scan -> scan.tally().verdicts(scan.store()), Analysis.Reads.ROWS);
    }

    /** Suspects first. */
    public List<NodeHealth> verdicts(RunStore store) {
        return new NodeVerdicts(lists.values(), workloads).verdicts(store);
    }

    @Override
    public void add(RunRow run) {
        String list = run.label(Label.NODE_LIST);
        if (!run.counted() || list == null) {
            return;
        }
        Hosts hosts = lists.computeIfAbsent(new HostsKey(run.label(Label.CLUSTER), list), key -> new Hosts(run, list));
        boolean lost = run.state() == JobState.NODE_FAIL || run.state() == JobState.BOOT_FAIL;
        boolean failed = !run.succeeded()
                && (lost || (run.state() == JobState.FAILED && run.diagnosis().ending() == Ending.ERROR));
        hosts.runs++;
        hosts.failedRuns += failed ? 1 : 0;
        hosts.nodeFailures += lost ? 1 : 0;
        hosts.addCoreSeconds(run.get(Figure.CORE_SECONDS));
        if (failed || run.state() == JobState.COMPLETED || run.state() == JobState.UNSTATED) {
            StratumKey stratum = new StratumKey(
                    hosts.cluster,
                    run.label(Label.USER),
                    run.label(Label.WORKLOAD),
                    run.label(Label.PARTITION),
                    run.amount(Figure.NODES),
                    run.amount(Figure.CPUS),
                    run.amount(Figure.GPUS));
            int seconds = (int) Math.min(run.amount(Figure.ELAPSED), Integer.MAX_VALUE);
            PlacedRun placed = new PlacedRun(
                    hosts, run.handle(), run.amount(Figure.SUBMIT), run.amount(Figure.START), seconds, failed);
            workloads.computeIfAbsent(stratum, key -> new ArrayList<>(2)).add(placed);
        }
    }

    @Override
    public void merge(Placements later) {
        later.lists.forEach((key, hosts) -> {
            Hosts first = lists.putIfAbsent(key, hosts);
            if (first != null) {
                first.runs += hosts.runs;
                first.failedRuns += hosts.failedRuns;
                first.nodeFailures += hosts.nodeFailures;
                first.addCoreSeconds(hosts.coreSeconds);
                hosts.first = first;
            }
        });
        later.workloads.forEach((key, runs) -> {
            List<PlacedRun> all = workloads.computeIfAbsent(key, absent -> new ArrayList<>(runs.size()));
            runs.forEach(run -> all.add(
                    new PlacedRun(run.hosts.first, run.handle, run.submit, run.start, run.seconds, run.failed)));
        });
    }
}
