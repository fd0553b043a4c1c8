package jobeff.analysis.rollup;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Amount.known;

import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import jobeff.model.Amount;
import jobeff.model.Field;
import jobeff.model.Job;
import jobeff.model.Measured;
import jobeff.model.MemorySource;
import jobeff.model.Resources;
import jobeff.model.Timeline;
import jobeff.model.Times;
import org.jspecify.annotations.Nullable;

/** The records of one run, added up. Records of the whole job on a node are views of the same use, while those of commands add up. */
final class RecordedUse {
    private final List<Job> records;
    private final Collection<List<Job>> nodes;

    /** The records come in the order of their starts. */
    RecordedUse(List<Job> records) {
        this.records = records;
        nodes = records.stream()
                .collect(Collectors.groupingBy(
                        record -> requireNonNullElse(record.text(Field.NODE_LIST), ""),
                        TreeMap::new,
                        Collectors.toList()))
                .values()
                .stream()
                .map(RecordedUse::withoutRepeats)
                .toList();
    }

    private static List<Job> withoutRepeats(List<Job> node) {
        List<Job> whole =
                node.stream().filter(record -> !record.flag(Field.ONE_COMMAND)).toList();
        return whole.isEmpty() ? node : whole;
    }

    private static boolean addsUp(List<Job> node) {
        return node.get(0).flag(Field.ONE_COMMAND);
    }

    int nodeCount() {
        return nodes.size();
    }

    long expectedNodes() {
        return largest(records, Field.REQUESTED_NODES);
    }

    /** The time that was recorded on the node with the least. */
    long leastCoveredSeconds() {
        return nodes.stream()
                .mapToLong(node -> {
                    long covered = 0;
                    long reached = 0;
                    for (Job record : node) {
                        covered += Math.max(
                                0,
                                record.times().end()
                                        - Math.max(reached, record.times().start()));
                        reached = Math.max(reached, record.times().end());
                    }
                    return covered;
                })
                .min()
                .orElse(0);
    }

    private static long largest(List<Job> some, Field field) {
        return some.stream().mapToLong(record -> record.amount(field)).max().orElse(UNKNOWN);
    }

    /** Unknown if any part is. */
    private static long sum(LongStream parts) {
        return parts.reduce((one, other) -> known(one) && known(other) ? one + other : UNKNOWN)
                .orElse(UNKNOWN);
    }

    /** A counter's total over the nodes. */
    long total(Field counter) {
        return sum(nodes.stream()
                .mapToLong(node -> addsUp(node)
                        ? sum(node.stream().mapToLong(record -> record.amount(counter)))
                        : largest(node, counter)));
    }

    /** For each node, the most that ran on it at one time. */
    private LongStream peaks(Field peak) {
        return nodes.stream()
                .mapToLong(node -> !addsUp(node)
                        ? largest(node, peak)
                        : node.stream()
                                .mapToLong(record -> sum(node.stream()
                                        .filter(other -> runsAtStartOf(other, record))
                                        .mapToLong(other -> other.amount(peak))))
                                .max()
                                .orElse(UNKNOWN));
    }

    /** Times are in whole seconds, so a command that follows another can seem to overlap it by one. */
    private static boolean runsAtStartOf(Job other, Job record) {
        long start = record.times().start();
        return other.times().start() == start
                || (other.times().start() < start && other.times().end() > start + 1);
    }

    long fullestNodeBytes() {
        return peaks(Field.MEASURED_MEM_BYTES).max().orElse(UNKNOWN);
    }

    private long onEachNode(Field field) {
        return sum(nodes.stream().mapToLong(node -> largest(node, field)));
    }

    /** The GPUs' figures stand only if all {@code gpus} were recorded. Otherwise those of an {@code earlier} measurement stay. */
    Measured measured(long gpus, @Nullable Measured earlier) {
        long recordedGpus = onEachNode(Field.ALLOCATED_GPUS);
        boolean allGpus = recordedGpus > 0 && (!known(gpus) || gpus == recordedGpus);
        Measured fallback = requireNonNullElse(
                earlier, new Measured(MemorySource.RECORD, UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN));
        return new Measured(
                MemorySource.RECORD,
                total(Field.MEASURED_CPU_MILLIS),
                sum(peaks(Field.MEASURED_MEM_BYTES)),
                peaks(Field.MEASURED_NODE_MEM_BYTES).max().orElse(UNKNOWN),
                Amount.or(allGpus ? gpuMillionths() : UNKNOWN, fallback.gpuMillionths()),
                Amount.or(allGpus ? onEachNode(Field.MEASURED_GPU_MEM_BYTES) : UNKNOWN, fallback.gpuMemoryBytes()),
                Amount.or(
                        allGpus ? onEachNode(Field.MEASURED_GPU_CAPACITY_BYTES) : UNKNOWN,
                        fallback.gpuCapacityBytes()));
    }

    private long gpuMillionths() {
        double busy = 0;
        double held = 0;
        for (Job record : nodes.stream()
                .flatMap(List::stream)
                .filter(one -> one.allocated().gpus() > 0)
                .toList()) {
            if (!known(record.amount(Field.MEASURED_GPU_MILLIONTHS))) {
                return UNKNOWN;
            }
            double gpuSeconds = (double) record.allocated().gpus() * (double) record.elapsed();
            busy += (double) record.amount(Field.MEASURED_GPU_MILLIONTHS) * gpuSeconds;
            held += gpuSeconds;
        }
        return Math.round(busy / held);
    }

    /** Over a run with this start and length in seconds. Null where no timeline was read. */
    @Nullable
    Timeline timeline(long start, long elapsed) {
        long from = Math.min(start, records.get(0).times().start());
        long millis = 1000 * Math.max(elapsed, largest(records, Field.END) - from);
        IdentityHashMap<Job, Timeline> own = new IdentityHashMap<>();
        records.stream()
                .filter(record -> Timeline.of(record) != null)
                .forEach(record -> own.put(record, requireNonNull(Timeline.of(record))));
        if (own.size() < records.size()) {
            return null;
        }
        int count = Math.min(
                Timeline.MOST_POINTS,
                2
                        * own.values().stream()
                                .mapToInt(timeline -> timeline.points().size())
                                .sum());
        return nodes.stream()
                .map(node -> node.stream()
                        .map(record -> requireNonNull(own.get(record))
                                .resampled(1000 * (record.times().start() - from), millis, count))
                        .reduce((one, other) -> one.with(other, (left, right) -> onOneNode(left, right, addsUp(node))))
                        .orElseThrow())
                .reduce((one, other) -> one.with(other, RecordedUse::onTwoNodes))
                .orElseThrow();
    }

    private static Timeline.Moment onOneNode(Timeline.Moment one, Timeline.Moment other, boolean addsUp) {
        if (!known(one.memoryBytes())) {
            return other;
        }
        if (!addsUp || !known(other.memoryBytes())) {
            return one;
        }
        return new Timeline.Moment(
                one.offsetMillis(),
                one.cpusBusy() + other.cpusBusy(),
                one.memoryBytes() + other.memoryBytes(),
                Math.max(one.gpuMemoryBytes(), other.gpuMemoryBytes()),
                one.gpuUse());
    }

    private static Timeline.Moment onTwoNodes(Timeline.Moment one, Timeline.Moment other) {
        return new Timeline.Moment(
                one.offsetMillis(),
                one.cpusBusy() + other.cpusBusy(),
                sum(LongStream.of(one.memoryBytes(), other.memoryBytes())),
                Amount.plus(one.gpuMemoryBytes(), other.gpuMemoryBytes()),
                Stream.concat(one.gpuUse().stream(), other.gpuUse().stream()).toList());
    }

    /** The run, where there is no accounting for it. It holds the nodes that were recorded. */
    Job asJob() {
        Job first = records.get(0);
        if (records.size() == 1) {
            return first;
        }
        long start = first.times().start();
        long end = largest(records, Field.END);
        Job last = Collections.max(records, Comparator.comparingLong(record -> record.amount(Field.EXIT_CODE)));
        Resources held = new Resources(
                nodes.size(),
                onEachNode(Field.ALLOCATED_CPUS),
                onEachNode(Field.ALLOCATED_GPUS),
                onEachNode(Field.ALLOCATED_MEM_BYTES),
                UNKNOWN);
        Timeline timeline = timeline(start, end - start);
        return first.edit()
                .outcome(last.outcome())
                .times(new Times(UNKNOWN, start, end, end - start, UNKNOWN))
                .requested(held)
                .allocated(held)
                .set(
                        Field.NODE_LIST,
                        nodes.stream()
                                .map(node -> requireNonNullElse(node.get(0).text(Field.NODE_LIST), ""))
                                .collect(Collectors.joining(",")))
                .measured(measured(UNKNOWN, null))
                .set(Field.MEASURED_READ_BYTES, total(Field.MEASURED_READ_BYTES))
                .set(Field.MEASURED_WRITTEN_BYTES, total(Field.MEASURED_WRITTEN_BYTES))
                .set(Field.TIMELINE, timeline == null ? null : timeline.text())
                .job();
    }
}
