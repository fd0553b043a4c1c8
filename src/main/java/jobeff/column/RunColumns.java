package jobeff.column;

import static jobeff.model.Amount.known;

import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import jobeff.analysis.Dimension;
import jobeff.analysis.Energy;
import jobeff.analysis.workload.Workload;
import jobeff.model.Amount;
import jobeff.model.Field;
import jobeff.model.MemorySource;
import jobeff.model.Note;
import jobeff.model.Run;
import org.jspecify.annotations.Nullable;

/** The columns of a run. */
public final class RunColumns {
    public static final Catalogue<Run> CATALOGUE =
            new Catalogue<>(Stream.of(identity(), life(), cpu(), memory(), gpu(), cost(), AddedRunColumns.all())
                    .flatMap(List::stream)
                    .toList());

    private RunColumns() {}

    private static Column<Run> of(
            String key,
            String heading,
            Kind kind,
            String help,
            Function<Run, @Nullable Object> value,
            String... aliases) {
        return Column.of(key, heading, kind, help, value, aliases).judgedBy(Run::site);
    }

    static Column<Run> label(Field label, String heading, String help, String... aliases) {
        return of(label.key(), heading, Kind.TEXT, help, run -> run.text(label), aliases)
                .needing(Set.of(label));
    }

    private static List<Column<Run>> identity() {
        return List.of(
                of("job_id", "Job", Kind.ID, "The id as the scheduler shows it", Run::id, "JobID"),
                of("attempt", "Attempt", Kind.COUNT, "Counts from 1 among the attempts seen", Run::attempt),
                of("step", "Step", Kind.TEXT, "Set only on the rows that --steps adds", Run::step),
                of(
                        "job_id_raw",
                        "Raw id",
                        Kind.TEXT,
                        "Slurm's own number for a task or component",
                        run -> known(run.job().rawId())
                                ? Long.toString(run.job().rawId())
                                : null,
                        "JobIDRaw"),
                of(
                        "array_id",
                        "Array",
                        Kind.TEXT,
                        "The array, or HTCondor cluster, that the run belongs to",
                        run -> Dimension.ARRAY.of(run, ZoneOffset.UTC)),
                label(Field.CLUSTER, "Cluster", "The Slurm cluster or HTCondor schedd"),
                label(Field.USER, "User", "The owner's login"),
                label(Field.UID, "UID", "The owner's number"),
                label(Field.GROUP, "Group", "The owner's Unix group"),
                label(Field.ACCOUNT, "Account", "The Slurm account or HTCondor accounting group"),
                label(Field.PARTITION, "Partition", "The partition"),
                label(Field.QOS, "QOS", "The quality of service"),
                label(Field.NAME, "Name", "The job's name; in HTCondor the batch name or executable", "JobName"),
                of(
                                "workload",
                                "Workload",
                                Kind.TEXT,
                                "The Snakemake rule, Nextflow process, or name with digits and hashes folded to #",
                                Workload::nameOf)
                        .needing(Workload.FIELDS),
                label(Field.COMMENT, "Comment", "The job's comment"),
                label(Field.WORKDIR, "Directory", "The working directory"),
                label(Field.NODE_LIST, "Node list", "The nodes that it ran on", "NodeList"));
    }

    private static List<Column<Run>> life() {
        return List.of(
                of(
                        "state",
                        "State",
                        Kind.STATE,
                        "Slurm's state names, plus HELD",
                        run -> run.state().shown()),
                of(
                        "exit_code",
                        "Exit code",
                        Kind.COUNT,
                        "Unknown for a failure that reports code 0 and no signal",
                        Run::exitCode,
                        "ExitCode"),
                of(
                        "signal",
                        "Signal",
                        Kind.COUNT,
                        "The signal that ended it, or 0",
                        run -> run.state().finished()
                                ? Amount.orNull(run.job().outcome().signal())
                                : null),
                of(
                        "submit",
                        "Submit",
                        Kind.TIME,
                        "When it was submitted or requeued",
                        run -> Amount.orNull(run.job().times().submit())),
                of(
                        "start",
                        "Start",
                        Kind.TIME,
                        "When it first started",
                        run -> Amount.orNull(run.job().times().start())),
                of(
                        "end",
                        "End",
                        Kind.TIME,
                        "When it ended; start plus elapsed if that was not recorded",
                        run -> Amount.orNull(run.end())),
                of("wait_seconds", "Wait", Kind.DURATION, "Start less submit", Run::waitSeconds, "Planned", "Reserved"),
                of(
                        "elapsed_seconds",
                        "Elapsed",
                        Kind.DURATION,
                        "Time running, without suspension",
                        Run::elapsedSeconds,
                        "Elapsed",
                        "ElapsedRaw"),
                of(
                        "time_limit_seconds",
                        "Time limit",
                        Kind.DURATION,
                        "Unknown where there is none",
                        run -> Amount.orNull(run.job().times().limit()),
                        "Timelimit",
                        "TimelimitRaw"),
                of(
                        "time_efficiency",
                        "Time eff",
                        Kind.EFFICIENCY,
                        "Elapsed over the time limit",
                        Run::timeEfficiency,
                        "TimeEff"),
                of(
                        "starts",
                        "Starts",
                        Kind.COUNT,
                        "How often HTCondor started it",
                        run -> Amount.orNull(run.amount(Field.STARTS))),
                of(
                        "hold_reason",
                        "Hold reason",
                        Kind.TEXT,
                        "Why HTCondor last held it",
                        run -> run.text(Field.HOLD_REASON)));
    }

    private static List<Column<Run>> cpu() {
        return List.of(
                of(
                        "nodes",
                        "Nodes",
                        Kind.COUNT,
                        "Nodes allocated",
                        run -> Amount.orNull(run.job().allocated().nodes()),
                        "NNodes",
                        "AllocNodes"),
                of(
                        "cpus",
                        "CPUs",
                        Kind.COUNT,
                        "CPUs allocated; a hardware thread counts as one",
                        run -> Amount.orNull(run.job().allocated().cpus()),
                        "NCPUS",
                        "AllocCPUS"),
                of(
                        "cpus_requested",
                        "CPUs asked",
                        Kind.COUNT,
                        "CPUs asked for",
                        run -> Amount.orNull(run.job().requested().cpus()),
                        "ReqCPUS"),
                of(
                        "node_seconds",
                        "Node hours",
                        Kind.HOURS,
                        "Nodes times elapsed",
                        run -> run.held().nodeSeconds()),
                of(
                        "core_seconds",
                        "Core hours",
                        Kind.HOURS,
                        "CPUs times elapsed",
                        run -> run.held().coreSeconds(),
                        "CPUTime",
                        "CPUTimeRAW"),
                of(
                        "billing_seconds",
                        "Billing hours",
                        Kind.HOURS,
                        "Slurm's billing units times elapsed",
                        run -> run.held().billingSeconds()),
                of(
                                "cpu_seconds",
                                "CPU time",
                                Kind.DURATION,
                                "CPU time used",
                                run -> run.used().cpuSeconds(),
                                "TotalCPU")
                        .marked(Bounds::cpu),
                of(
                                "cpu_efficiency",
                                "CPU eff",
                                Kind.EFFICIENCY,
                                "CPU time over core time; it can pass 1",
                                Run::cpuEfficiency,
                                "CPUEff")
                        .marked(Bounds::cpu),
                of("effective_cpus", "CPUs busy", Kind.NUMBER, "CPU efficiency times CPUs", Run::effectiveCpus)
                        .marked(Bounds::cpu));
    }

    private static List<Column<Run>> memory() {
        return List.of(
                of(
                        "mem_requested_bytes",
                        "Mem asked",
                        Kind.BYTES,
                        "Memory asked for, over all nodes",
                        run -> Amount.orNull(run.job().requested().memoryBytes()),
                        "ReqMem"),
                of(
                        "mem_allocated_bytes",
                        "Mem alloc",
                        Kind.BYTES,
                        "Memory held, over all nodes",
                        run -> Amount.orNull(run.job().allocated().memoryBytes())),
                of(
                                "mem_peak_bytes",
                                "Mem used",
                                Kind.BYTES,
                                "The memory peak, over all nodes",
                                run -> run.used().peakBytes(),
                                "MaxRSS")
                        .marked(Bounds::memory),
                of(
                        "mem_source",
                        "Mem source",
                        Kind.TEXT,
                        "Where the peak comes from: tres, maxrss-x-tasks, maxrss, jobstats or htcondor",
                        RunColumns::memorySource),
                of(
                                "mem_efficiency",
                                "Mem eff",
                                Kind.EFFICIENCY,
                                "The peak over the memory held",
                                Run::memoryEfficiency,
                                "MemEff")
                        .marked(Bounds::memory),
                of(
                        "mem_gib_seconds",
                        "GiB hours",
                        Kind.HOURS,
                        "GiB held times elapsed",
                        run -> run.held().memoryGibSeconds()),
                of(
                        "mem_needed_bytes",
                        "Mem needed",
                        Kind.BYTES,
                        "The next multiple of the site's granularity above the peak, at most the request unless the peak passed it",
                        Run::memoryNeededBytes),
                of(
                        "mem_overallocation",
                        "Mem excess",
                        Kind.NUMBER,
                        "The request over the memory needed, at least 1",
                        Run::memoryOverallocation),
                of(
                        "disk_requested_bytes",
                        "Disk asked",
                        Kind.BYTES,
                        "Scratch disk asked of HTCondor",
                        run -> Amount.orNull(run.amount(Field.DISK_REQUESTED_BYTES))),
                of(
                        "disk_used_bytes",
                        "Disk used",
                        Kind.BYTES,
                        "The peak of its scratch disk",
                        run -> Amount.orNull(run.amount(Field.DISK_USED_BYTES))));
    }

    private static List<Column<Run>> gpu() {
        return List.of(
                of(
                        "gpus",
                        "GPUs",
                        Kind.COUNT,
                        "GPUs allocated",
                        run -> Amount.orNull(run.job().allocated().gpus())),
                of(
                        "gpu_seconds",
                        "GPU hours",
                        Kind.HOURS,
                        "GPUs times elapsed",
                        run -> run.held().gpuSeconds()),
                of(
                        "gpu_efficiency",
                        "GPU eff",
                        Kind.EFFICIENCY,
                        "Utilisation averaged over time and GPUs, from Jobstats or HTCondor",
                        run -> run.used().gpuEfficiency(),
                        "GPUEff"),
                of(
                        "gpu_peak_utilization",
                        "GPU peak",
                        Kind.RATIO,
                        "The highest sampled utilisation for each GPU; a peak, not an efficiency",
                        run -> run.used().gpuPeak()),
                of(
                        "gpu_mem_peak_bytes",
                        "GPU mem",
                        Kind.BYTES,
                        "The GPU memory peak",
                        run -> run.used().gpuMemoryBytes(),
                        "GPUMem"));
    }

    private static List<Column<Run>> cost() {
        return List.of(
                of(
                                "cpu_waste_core_seconds",
                                "Idle core-h",
                                Kind.HOURS,
                                "Core time less CPU time, at least 0",
                                Run::cpuWaste)
                        .marked(run -> Bounds.opposite(Bounds.cpu(run))),
                of(
                                "mem_waste_gib_seconds",
                                "Idle GiB-h",
                                Kind.HOURS,
                                "GiB held above the peak, times elapsed; 0 on a whole-node partition",
                                Run::memoryWaste)
                        .marked(run -> run.outOfMemory() ? "" : Bounds.opposite(Bounds.memory(run))),
                of(
                        "gpu_waste_seconds",
                        "Idle GPU-h",
                        Kind.HOURS,
                        "GPU time that was idle, or for which no use was recorded",
                        Run::gpuWaste),
                of(
                        "weighted_waste",
                        "Weighted waste",
                        Kind.HOURS,
                        "The known wastes, each times its weight (CPU 1, memory 0.25, GPU 10)",
                        Run::weightedWaste),
                of(
                        "lost_core_seconds",
                        "Lost core-h",
                        Kind.HOURS,
                        "Core time that gave no result: runs that did not succeed, and evicted starts",
                        Run::lostCoreSeconds),
                of(
                        "energy_kwh",
                        "kWh",
                        Kind.NUMBER,
                        "Estimated energy; needs power figures in the settings",
                        run -> energy(run, 1.0)),
                of(
                        "co2e_grams",
                        "CO2e g",
                        Kind.NUMBER,
                        "Estimated emissions",
                        run -> energy(run, run.site().power().gramsPerKwh())),
                of(
                        "energy_cost",
                        "Electricity",
                        Kind.NUMBER,
                        "Estimated cost of the energy",
                        run -> energy(run, run.site().power().costPerKwh())),
                of(
                        "notes",
                        "Notes",
                        Kind.LIST,
                        "Codes for why a figure is unknown, bounded or doubtful",
                        RunColumns::notes));
    }

    private static List<String> notes(Run run) {
        List<String> codes = new ArrayList<>();
        for (Note note : run.notes().list()) {
            codes.add(note.code());
        }
        return codes;
    }

    private static @Nullable String memorySource(Run run) {
        MemorySource source = run.used().memorySource();
        return source == null ? null : source.code();
    }

    private static @Nullable Double energy(Run run, @Nullable Double rate) {
        Energy energy = Energy.of(run);
        return energy == null ? null : Energy.times(energy.kwh(), rate);
    }
}
