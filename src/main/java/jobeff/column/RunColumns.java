package jobeff.column;

import static jobeff.model.Amount.known;

import java.time.ZoneOffset;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import jobeff.analysis.Dimension;
import jobeff.analysis.Energy;
import jobeff.analysis.table.RunRow;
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
            new Catalogue<>(Stream.of(identity(), life(), cpu(), memory(), gpu(), cost(), added())
                    .flatMap(List::stream)
                    .map(column -> column.judgedBy(Run::site))
                    .toList());

    private RunColumns() {}

    private static Column<Run> label(Field label, String heading, String help, String... aliases) {
        return Column.text(label.key(), heading, help, aliases)
                .of((Run run) -> run.text(label))
                .needing(Set.of(label));
    }

    private static List<Column<Run>> identity() {
        return List.of(
                new Column.Caption("job_id", "Job", Kind.ID, "The id as the scheduler shows it", List.of("JobID"))
                        .of(Run::id),
                Column.count("attempt", "Attempt", "Counts from 1 among the attempts seen")
                        .of(Run::attempt),
                Column.text("step", "Step", "Set only on the rows that --steps adds")
                        .of(Run::step),
                Column.text("job_id_raw", "Raw id", "Slurm's own number for a task or component", "JobIDRaw")
                        .of(run -> known(run.job().rawId())
                                ? Long.toString(run.job().rawId())
                                : null),
                Column.text("array_id", "Array", "The array, or HTCondor cluster, that the run belongs to")
                        .of(run -> Dimension.ARRAY.of(RunRow.of(run), ZoneOffset.UTC)),
                label(Field.CLUSTER, "Cluster", "The Slurm cluster or HTCondor schedd"),
                label(Field.USER, "User", "The owner's login"),
                label(Field.UID, "UID", "The owner's number"),
                label(Field.GROUP, "Group", "The owner's Unix group"),
                label(Field.ACCOUNT, "Account", "The Slurm account or HTCondor accounting group"),
                label(Field.PARTITION, "Partition", "The partition"),
                label(Field.QOS, "QOS", "The quality of service"),
                label(Field.NAME, "Name", "The job's name; in HTCondor the batch name or executable", "JobName"),
                Column.text(
                                "workload",
                                "Workload",
                                "The Snakemake rule, Nextflow process, or name with digits and hashes folded to #")
                        .of(Workload::nameOf)
                        .needing(Workload.FIELDS),
                label(Field.COMMENT, "Comment", "The job's comment"),
                label(Field.WORKDIR, "Directory", "The working directory"),
                label(Field.NODE_LIST, "Node list", "The nodes that it ran on", "NodeList"));
    }

    private static List<Column<Run>> life() {
        return List.of(
                Column.state("state", "State", "Slurm's state names, plus HELD")
                        .of(run -> run.state().shown()),
                Column.count(
                                "exit_code",
                                "Exit code",
                                "Unknown for a failure that reports code 0 and no signal",
                                "ExitCode")
                        .of(Run::exitCode),
                Column.count("signal", "Signal", "The signal that ended it, or 0")
                        .of(run -> run.state().finished()
                                ? Amount.orNull(run.job().outcome().signal())
                                : null),
                Column.time("submit", "Submit", "When it was submitted or requeued")
                        .of(run -> Amount.orNull(run.job().times().submit())),
                Column.time("start", "Start", "When it first started")
                        .of(run -> Amount.orNull(run.job().times().start())),
                Column.time("end", "End", "When it ended; start plus elapsed if that was not recorded")
                        .of(run -> Amount.orNull(run.end())),
                Column.duration("wait_seconds", "Wait", "Start less submit", "Planned", "Reserved")
                        .of(Run::waitSeconds),
                Column.duration(
                                "elapsed_seconds",
                                "Elapsed",
                                "Time running, without suspension",
                                "Elapsed",
                                "ElapsedRaw")
                        .of(Run::elapsedSeconds),
                Column.duration(
                                "time_limit_seconds",
                                "Time limit",
                                "Unknown where there is none",
                                "Timelimit",
                                "TimelimitRaw")
                        .of(run -> Amount.orNull(run.job().times().limit())),
                Column.efficiency("time_efficiency", "Time eff", "Elapsed over the time limit", "TimeEff")
                        .of(Run::timeEfficiency),
                Column.count("starts", "Starts", "How often HTCondor started it")
                        .of(run -> Amount.orNull(run.amount(Field.STARTS))),
                Column.text("hold_reason", "Hold reason", "Why HTCondor last held it")
                        .of(run -> run.text(Field.HOLD_REASON)));
    }

    private static List<Column<Run>> cpu() {
        return List.of(
                Column.count("nodes", "Nodes", "Nodes allocated", "NNodes", "AllocNodes")
                        .of(run -> Amount.orNull(run.job().allocated().nodes())),
                Column.count("cpus", "CPUs", "CPUs allocated; a hardware thread counts as one", "NCPUS", "AllocCPUS")
                        .of(run -> Amount.orNull(run.job().allocated().cpus())),
                Column.count("cpus_requested", "CPUs asked", "CPUs asked for", "ReqCPUS")
                        .of(run -> Amount.orNull(run.job().requested().cpus())),
                Column.hours("node_seconds", "Node hours", "Nodes times elapsed")
                        .of(run -> run.held().nodeSeconds()),
                Column.hours("core_seconds", "Core hours", "CPUs times elapsed", "CPUTime", "CPUTimeRAW")
                        .of(run -> run.held().coreSeconds()),
                Column.hours("billing_seconds", "Billing hours", "Slurm's billing units times elapsed")
                        .of(run -> run.held().billingSeconds()),
                Column.duration("cpu_seconds", "CPU time", "CPU time used", "TotalCPU")
                        .of((Run run) -> run.used().cpuSeconds())
                        .marked(Bounds::cpu),
                Column.efficiency("cpu_efficiency", "CPU eff", "CPU time over core time; it can pass 1", "CPUEff")
                        .of(Run::cpuEfficiency)
                        .marked(Bounds::cpu),
                Column.number("effective_cpus", "CPUs busy", "CPU efficiency times CPUs")
                        .of(Run::effectiveCpus)
                        .marked(Bounds::cpu));
    }

    private static List<Column<Run>> memory() {
        return List.of(
                Column.bytes("mem_requested_bytes", "Mem asked", "Memory asked for, over all nodes", "ReqMem")
                        .of(run -> Amount.orNull(run.job().requested().memoryBytes())),
                Column.bytes("mem_allocated_bytes", "Mem alloc", "Memory held, over all nodes")
                        .of(run -> Amount.orNull(run.job().allocated().memoryBytes())),
                Column.bytes("mem_peak_bytes", "Mem used", "The memory peak, over all nodes", "MaxRSS")
                        .of((Run run) -> run.used().peakBytes())
                        .marked(Bounds::memory),
                Column.text(
                                "mem_source",
                                "Mem source",
                                "Where the peak comes from: tres, maxrss-x-tasks, maxrss, jobstats, record, htcondor,"
                                        + " pbs, maxvmem, nextflow or snakemake")
                        .of(RunColumns::memorySource),
                Column.efficiency("mem_efficiency", "Mem eff", "The peak over the memory held", "MemEff")
                        .of(Run::memoryEfficiency)
                        .marked(Bounds::memory),
                Column.hours("mem_gib_seconds", "GiB hours", "GiB held times elapsed")
                        .of(run -> run.held().memoryGibSeconds()),
                Column.bytes(
                                "mem_needed_bytes",
                                "Mem needed",
                                "The next multiple of the site's granularity above the peak, at most the request"
                                        + " unless the peak passed it")
                        .of(Run::memoryNeededBytes),
                Column.number("mem_overallocation", "Mem excess", "The request over the memory needed, at least 1")
                        .of(Run::memoryOverallocation),
                Column.bytes("disk_requested_bytes", "Disk asked", "Scratch disk asked of HTCondor")
                        .of(run -> Amount.orNull(run.amount(Field.DISK_REQUESTED_BYTES))),
                Column.bytes("disk_used_bytes", "Disk used", "The peak of its scratch disk")
                        .of(run -> Amount.orNull(run.amount(Field.DISK_USED_BYTES))));
    }

    private static List<Column<Run>> gpu() {
        return List.of(
                Column.count("gpus", "GPUs", "GPUs allocated")
                        .of(run -> Amount.orNull(run.job().allocated().gpus())),
                Column.hours("gpu_seconds", "GPU hours", "GPUs times elapsed")
                        .of(run -> run.held().gpuSeconds()),
                Column.efficiency(
                                "gpu_efficiency",
                                "GPU eff",
                                "Utilisation averaged over time and GPUs, from Jobstats or HTCondor",
                                "GPUEff")
                        .of(run -> run.used().gpuEfficiency()),
                Column.ratio(
                                "gpu_peak_utilization",
                                "GPU peak",
                                "The highest sampled utilisation for each GPU; a peak, not an efficiency")
                        .of(run -> run.used().gpuPeak()),
                Column.bytes("gpu_mem_peak_bytes", "GPU mem", "The GPU memory peak", "GPUMem")
                        .of(run -> run.used().gpuMemoryBytes()));
    }

    private static List<Column<Run>> cost() {
        return List.of(
                Column.hours("cpu_waste_core_seconds", "Idle core-h", "Core time less CPU time, at least 0")
                        .of(Run::cpuWaste)
                        .marked(run -> Bounds.opposite(Bounds.cpu(run))),
                Column.hours(
                                "mem_waste_gib_seconds",
                                "Idle GiB-h",
                                "GiB held above the peak, times elapsed; 0 on a whole-node partition")
                        .of(Run::memoryWaste)
                        .marked(run -> run.outOfMemory() ? "" : Bounds.opposite(Bounds.memory(run))),
                Column.hours(
                                "gpu_waste_seconds",
                                "Idle GPU-h",
                                "GPU time that was idle, or for which no use was recorded")
                        .of(Run::gpuWaste),
                Column.hours(
                                "weighted_waste",
                                "Weighted waste",
                                "The known wastes, each times its weight (CPU 1, memory 0.25, GPU 10)")
                        .of(Run::weightedWaste),
                Column.hours(
                                "lost_core_seconds",
                                "Lost core-h",
                                "Core time that gave no result: runs that did not succeed, and evicted starts")
                        .of(Run::lostCoreSeconds),
                Column.number("energy_kwh", "kWh", "Estimated energy; needs power figures in the settings")
                        .of(run -> energy(run, 1.0)),
                Column.number("co2e_grams", "CO2e g", "Estimated emissions")
                        .of(run -> energy(run, run.site().power().gramsPerKwh())),
                Column.number("energy_cost", "Electricity", "Estimated cost of the energy")
                        .of(run -> energy(run, run.site().power().costPerKwh())),
                Column.list("notes", "Notes", "Codes for why a figure is unknown, bounded or doubtful")
                        .of(run -> run.notes().list().stream().map(Note::code).toList()));
    }

    /** What releases after the first have added. They stand last, since scripts count CSV columns. */
    private static List<Column<Run>> added() {
        return List.of(
                Column.count(
                                "measured_energy_joules",
                                "Node joules",
                                "Measured energy of its whole nodes, shared or not",
                                "ConsumedEnergy",
                                "ConsumedEnergyRaw")
                        .of(Run::measuredJoules)
                        .needing(Set.of(Field.ENERGY_JOULES)),
                Column.bytes("read_bytes", "Read", "Bytes that its processes read")
                        .of((Run run) -> run.ofSteps(Field.READ_BYTES))
                        .needing(Set.of(Field.READ_BYTES)),
                Column.bytes("written_bytes", "Written", "Bytes that they wrote")
                        .of((Run run) -> run.ofSteps(Field.WRITTEN_BYTES))
                        .needing(Set.of(Field.WRITTEN_BYTES)),
                label(
                        Field.WAIT_REASON,
                        "Waits for",
                        "Why it waits, in the scheduler's word; live, in job and with --state"),
                Column.time("expected_start", "May start", "When the scheduler expects to start it")
                        .of(run -> Amount.orNull(run.amount(Field.EXPECTED_START))),
                Column.number("cost", "Cost", "What it held, at the prices and in the currency of the settings")
                        .of(run -> run.prices().cost(run.held())),
                Column.number("wasted_cost", "Wasted cost", "The part of that which went unused")
                        .of(run -> run.prices().wasted(run)),
                Column.ratio("gpu_mem_efficiency", "GPU mem eff", "The GPU memory peak over what the GPUs have")
                        .of(Run::gpuMemoryEfficiency));
    }

    private static @Nullable String memorySource(Run run) {
        MemorySource source = run.used().memorySource();
        return source == null ? null : source.code();
    }

    private static @Nullable Double energy(Run run, @Nullable Double rate) {
        Energy energy = Energy.of(RunRow.of(run));
        return energy == null ? null : Energy.times(energy.kwh(), rate);
    }
}
