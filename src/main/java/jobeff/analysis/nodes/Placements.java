package jobeff.analysis.nodes;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jobeff.analysis.Analysis;
import jobeff.analysis.Tally;
import jobeff.analysis.diagnosis.Diagnosis;
import jobeff.analysis.diagnosis.Ending;
import jobeff.analysis.table.RunRow;
import jobeff.analysis.workload.Workload;
import jobeff.model.Dialect;
import jobeff.model.Field;
import jobeff.model.JobId;
import jobeff.model.JobState;
import jobeff.model.Resources;
import jobeff.model.Run;
import jobeff.model.Times;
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

        Hosts(Run run, String list) {
            dialect = run.id().dialect();
            cluster = run.text(Field.CLUSTER);
            partition = run.text(Field.PARTITION);
            this.list = list;
        }

        void addCoreSeconds(double more) {
            coreSeconds = Double.isNaN(coreSeconds) ? more : Double.isNaN(more) ? coreSeconds : coreSeconds + more;
        }
    }

    /** A run that succeeded, or failed in a way that a node could cause. */
    record PlacedRun(
            Hosts hosts,
            long submit,
            long start,
            int seconds,
            @Nullable JobId failedJob) {
        boolean failed() {
            return failedJob != null;
        }
    }

    public static Analysis<Placements, List<NodeHealth>> analysis() {
        Set<Field> fields = EnumSet.of(Field.NODE_LIST, Field.USER, Field.PARTITION);
        fields.addAll(Workload.FIELDS);
        return new Analysis<>(
                fields,
                Placements::new,
                scan -> new NodeVerdicts(scan.tally().lists.values(), scan.tally().workloads).verdicts(),
                Analysis.Reads.RUNS);
    }

    @Override
    public void add(RunRow row) {
        Run run = row.run();
        String list = run.text(Field.NODE_LIST);
        if (!run.counted() || list == null) {
            return;
        }
        Hosts hosts = lists.computeIfAbsent(new HostsKey(run.text(Field.CLUSTER), list), key -> new Hosts(run, list));
        boolean lost = run.state() == JobState.NODE_FAIL || run.state() == JobState.BOOT_FAIL;
        boolean failed = !run.succeeded()
                && (lost || (run.state() == JobState.FAILED && Diagnosis.of(run).ending() == Ending.ERROR));
        hosts.runs++;
        hosts.failedRuns += failed ? 1 : 0;
        hosts.nodeFailures += lost ? 1 : 0;
        hosts.addCoreSeconds(requireNonNullElse(run.held().coreSeconds(), Double.NaN));
        if (failed || run.state() == JobState.COMPLETED || run.state() == JobState.UNSTATED) {
            Resources held = run.job().allocated();
            StratumKey stratum = new StratumKey(
                    hosts.cluster,
                    run.text(Field.USER),
                    Workload.nameOf(run),
                    run.text(Field.PARTITION),
                    held.nodes(),
                    held.cpus(),
                    held.gpus());
            Times times = run.job().times();
            int seconds = (int) Math.min(run.job().elapsed(), Integer.MAX_VALUE);
            PlacedRun placed = new PlacedRun(hosts, times.submit(), times.start(), seconds, failed ? run.id() : null);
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
            runs.forEach(
                    run -> all.add(new PlacedRun(run.hosts.first, run.submit, run.start, run.seconds, run.failedJob)));
        });
    }
}
