package jobeff.view.job;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import jobeff.analysis.diagnosis.Laggards;
import jobeff.analysis.diagnosis.TaskSpread;
import jobeff.column.Catalogue;
import jobeff.column.Column;
import jobeff.column.Kind;
import jobeff.column.RunColumns;
import jobeff.model.Field;
import jobeff.model.NodeUse;
import jobeff.model.Run;
import jobeff.report.Block;
import jobeff.report.Human;
import jobeff.report.Table;
import org.jspecify.annotations.Nullable;

/** How a run's work was shared among its nodes, GPUs and tasks. */
final class InsideJob {
    private static final int ROWS_SHOWN = 16;

    /** A node, or one GPU on it. */
    private record Device(Run run, NodeUse node, NodeUse.@Nullable GpuUse gpu) {
        <T> @Nullable T ofNode(Function<NodeUse, @Nullable T> figure) {
            return gpu == null ? figure.apply(node) : null;
        }

        <T> @Nullable T ofGpu(Function<NodeUse.GpuUse, @Nullable T> figure) {
            return gpu == null ? null : figure.apply(gpu);
        }

        String name() {
            return gpu == null ? node.name() : "GPU " + gpu.name() + " on " + node.name();
        }
    }

    private InsideJob() {}

    private static List<Column<Device>> columns() {
        return List.of(
                Column.of("node", "Node", Kind.TEXT, "", device -> device.node.name()),
                Column.of("gpu", "GPU", Kind.TEXT, "", device -> device.ofGpu(NodeUse.GpuUse::name)),
                Column.of("cpus", "CPUs", Kind.COUNT, "", device -> device.ofNode(NodeUse::cpus)),
                Column.of(
                        "cpu_efficiency",
                        "CPU eff",
                        Kind.EFFICIENCY,
                        "",
                        device -> device.ofNode(NodeUse::cpuEfficiency)),
                Column.of("mem_peak_bytes", "Mem peak", Kind.BYTES, "", device -> device.ofNode(NodeUse::peakBytes)),
                Column.of(
                        "mem_efficiency",
                        "Mem eff",
                        Kind.EFFICIENCY,
                        "",
                        device -> device.ofNode(NodeUse::memoryEfficiency)),
                Column.of(
                        "gpu_efficiency",
                        "GPU eff",
                        Kind.EFFICIENCY,
                        "",
                        device -> device.ofGpu(NodeUse.GpuUse::efficiency)),
                Column.of(
                        "gpu_mem_peak_bytes",
                        "GPU mem",
                        Kind.BYTES,
                        "",
                        device -> device.ofGpu(NodeUse.GpuUse::peakBytes)));
    }

    private static List<Device> devices(Run run) {
        List<Device> devices = new ArrayList<>();
        for (NodeUse node : run.id().dialect().nodeUse(run.job())) {
            if (node.cpuEfficiency() != null || node.peakBytes() != null) {
                devices.add(new Device(run, node, null));
            }
            node.gpus().forEach(gpu -> devices.add(new Device(run, node, gpu)));
        }
        return devices;
    }

    static List<Table<?>> sections(List<Run> runs) {
        Catalogue<Run> identity = new Catalogue<>(RunColumns.CATALOGUE.pick("job_id", "attempt"));
        List<Column<Device>> use = identity.from(Device::run);
        use.addAll(columns());
        List<Column<TaskSpread>> spread = identity.from(TaskSpread::run);
        spread.addAll(List.of(
                Column.of("step", "Step", Kind.TEXT, "", one -> one.step().step()),
                Column.of("tasks", "Tasks", Kind.COUNT, "", one -> one.step().tasks()),
                Column.of("least_cpu_seconds", "Least", Kind.DURATION, "", TaskSpread::leastSeconds),
                Column.of("mean_cpu_seconds", "Mean", Kind.DURATION, "", TaskSpread::meanSeconds),
                Column.of("most_cpu_seconds", "Most", Kind.DURATION, "", TaskSpread::mostSeconds),
                Column.of("finding", "Finding", Kind.TEXT, "", one -> one.uneven() ? finding(one) : null)));
        return List.of(
                Table.of(
                        "node_use",
                        use,
                        runs.stream().flatMap(run -> devices(run).stream()).toList()),
                Table.of(
                        "task_spread",
                        spread,
                        runs.stream()
                                .flatMap(run -> TaskSpread.of(run).stream())
                                .toList()));
    }

    /** For the step with the most CPU time. */
    static Optional<TaskSpread> mainSpread(Run run) {
        return TaskSpread.of(run).stream()
                .max((one, other) -> Long.compare(
                        one.step().usage().sampledCpuMillis(),
                        other.step().usage().sampledCpuMillis()));
    }

    static List<Block> of(Run run, boolean whole) {
        if (run.text(Field.NODE_USE) == null && TaskSpread.of(run).isEmpty()) {
            return List.of();
        }
        List<Device> devices = devices(run);
        List<Block> blocks = new ArrayList<>();
        if (devices.size() > 1 && devices.stream().anyMatch(one -> one.gpu == null || one.gpu.efficiency() != null)) {
            List<Device> shown = devices.subList(0, whole ? devices.size() : Math.min(ROWS_SHOWN, devices.size()));
            blocks.add(new Block.Grid(
                    Table.of(
                            "node_use",
                            columns().stream()
                                    .filter(column -> shown.stream().anyMatch(one -> column.of(one) != null))
                                    .toList(),
                            shown),
                    List.of("cpus", "mem_peak_bytes", "gpu_mem_peak_bytes")));
            if (shown.size() < devices.size()) {
                blocks.add(Block.Lines.of("... and " + Human.count(devices.size() - shown.size(), "more row")
                        + "; --expand lists them."));
            }
        }
        List<String> findings = new ArrayList<>();
        // Where GPUs do the work, a node's CPUs say little.
        if (devices.stream().allMatch(one -> one.gpu == null)) {
            laggards(devices, one -> one.node.cpuEfficiency(), "node", findings);
        }
        laggards(devices, one -> one.ofGpu(NodeUse.GpuUse::efficiency), "GPU", findings);
        mainSpread(run).filter(TaskSpread::uneven).ifPresent(spread -> findings.add(finding(spread)));
        blocks.add(new Block.Bullets(findings));
        return blocks;
    }

    /** What follows the number of GPUs on a card, where no table names them. */
    static String gpuNames(Run run) {
        List<Device> devices = devices(run);
        return devices.isEmpty() || devices.stream().anyMatch(one -> one.gpu == null)
                ? ""
                : devices.stream()
                        .map(one -> requireNonNull(one.gpu).name())
                        .collect(Collectors.joining(
                                ", ", " (", devices.size() > 1 ? "; only their joint use is recorded)" : ")"));
    }

    private static void laggards(
            List<Device> devices, Function<Device, @Nullable Double> use, String noun, List<String> findings) {
        Laggards.among(devices, use)
                .ifPresent(behind -> findings.add(behind.devices().size() + " of the "
                        + Human.count(behind.measured(), noun) + " ("
                        + Human.few(behind.devices().stream().map(Device::name).toList())
                        + ") did under a quarter of the work of the busiest, which was at "
                        + Human.percent(behind.busiest()) + ". Share the work more evenly, or ask for fewer "
                        + noun + "s."));
    }

    private static String finding(TaskSpread spread) {
        return "The " + Human.count(spread.step().tasks(), "task") + " of step "
                + spread.step().step() + " shared its work unevenly: the busiest used "
                + Human.fixed(spread.mostSeconds() / spread.meanSeconds(), 1)
                + " times the mean CPU time. Share the work more evenly, or ask for fewer tasks.";
    }
}
