package jobeff.source.slurm;

import static jobeff.model.Amount.UNKNOWN;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import jobeff.model.Amount;
import jobeff.model.EntryBuilder;
import jobeff.model.Field;
import jobeff.model.Measured;
import jobeff.model.MemorySource;
import jobeff.model.NodeUse;
import jobeff.source.JsonInput;
import org.jspecify.annotations.Nullable;

/** The summary that Princeton's Jobstats leaves in AdminComment: {@code JS1:} and base64 of gzipped JSON. */
public final class Jobstats {
    public static final String PREFIX = "JS1:";
    private static final int INFLATED_BYTES = 4 << 20;

    private Jobstats() {}

    /** Gives a job the figures in its comment, and returns whether it has any; {@code problem} hears of one that is broken. */
    public static boolean addTo(
            EntryBuilder job, long allocatedGpus, String comment, Set<Field> wanted, Consumer<String> problem) {
        JsonNode summary = decoded(comment, problem);
        JsonNode nodes = summary.path("nodes");
        job.measured(
                measured(nodes, Math.max(allocatedGpus, summary.path("gpus").asLong())));
        // For one node without a GPU, the job's own figures say it all.
        if (wanted.contains(Field.NODE_USE) && (nodes.size() > 1 || nodes.findValue("gpu_total_memory") != null)) {
            job.set(Field.NODE_USE, comment);
        }
        return !nodes.isEmpty();
    }

    static List<NodeUse> nodes(String comment) {
        JsonNode summary = decoded(comment, problem -> {});
        List<NodeUse> nodes = new ArrayList<>();
        summary.path("nodes").properties().forEach(entry -> {
            JsonNode node = entry.getValue();
            Long cpus = whole(node.path("cpus"));
            Double busyCpus = Amount.ratio(number(node.path("total_time")), number(summary.path("total_time")));
            nodes.add(new NodeUse(
                    entry.getKey(),
                    cpus,
                    Amount.ratio(busyCpus, cpus),
                    whole(node.path("used_memory")),
                    whole(node.path("total_memory")),
                    node.path("gpu_total_memory")
                            .propertyStream()
                            .map(gpu -> new NodeUse.GpuUse(
                                    gpu.getKey(),
                                    Amount.ratio(
                                            number(node.path("gpu_utilization").path(gpu.getKey())), 100),
                                    whole(node.path("gpu_used_memory").path(gpu.getKey())),
                                    whole(gpu.getValue())))
                            .toList()));
        });
        return nodes;
    }

    private static JsonNode decoded(String comment, Consumer<String> problem) {
        String payload =
                comment.startsWith(PREFIX) ? comment.substring(PREFIX.length()).strip() : "None";
        if (payload.equals("Short") || payload.equals("None")) {
            return MissingNode.getInstance();
        }
        try (InputStream json =
                new GZIPInputStream(new ByteArrayInputStream(Base64.getDecoder().decode(payload)))) {
            byte[] inflated = json.readNBytes(INFLATED_BYTES + 1);
            if (inflated.length <= INFLATED_BYTES) {
                return JsonInput.tree(inflated);
            }
            problem.accept("the Jobstats comment inflates past the limit of " + (INFLATED_BYTES >> 20)
                    + " MiB, so Slurm's own figures are used");
        } catch (IOException | IllegalArgumentException broken) {
            problem.accept("the Jobstats comment is cut off or damaged, so Slurm's own figures are used");
        }
        return MissingNode.getInstance();
    }

    private static @Nullable Double number(JsonNode value) {
        return value.isNumber() && value.doubleValue() >= 0 ? value.doubleValue() : null;
    }

    private static @Nullable Long whole(JsonNode value) {
        return number(value) == null ? null : value.longValue();
    }

    /** A figure counts only if every node or GPU has it, since some of them cannot stand for all. */
    private static @Nullable Measured measured(JsonNode nodes, long declaredGpus) {
        List<Double> cpu = new ArrayList<>();
        List<Double> memory = new ArrayList<>();
        List<Double> utilisation = new ArrayList<>();
        List<Double> gpuMemory = new ArrayList<>();
        List<Double> capacity = new ArrayList<>();
        long listedGpus = 0;
        for (JsonNode node : nodes) {
            listedGpus += Stream.of("gpu_utilization", "gpu_used_memory", "gpu_total_memory")
                    .flatMap(figure -> node.path(figure).propertyStream())
                    .map(Map.Entry::getKey)
                    .distinct()
                    .count();
            collect(node.path("total_time"), cpu);
            collect(node.path("used_memory"), memory);
            node.path("gpu_utilization").forEach(gpu -> collect(gpu, utilisation));
            node.path("gpu_used_memory").forEach(gpu -> collect(gpu, gpuMemory));
            node.path("gpu_total_memory").forEach(gpu -> collect(gpu, capacity));
        }
        if (nodes.isEmpty()) {
            return null;
        }
        long gpus = Math.max(1, Math.max(declaredGpus, listedGpus));
        boolean allMemory = memory.size() == nodes.size();
        return new Measured(
                MemorySource.JOBSTATS,
                cpu.size() == nodes.size() ? Math.round(sum(cpu) * 1000) : UNKNOWN,
                allMemory ? (long) sum(memory) : UNKNOWN,
                allMemory ? Collections.max(memory).longValue() : UNKNOWN,
                utilisation.size() < gpus ? UNKNOWN : Math.round(sum(utilisation) / utilisation.size() * 10_000),
                gpuMemory.size() < gpus ? UNKNOWN : (long) sum(gpuMemory),
                capacity.size() < gpus ? UNKNOWN : (long) sum(capacity));
    }

    private static void collect(JsonNode value, List<Double> into) {
        if (number(value) != null) {
            into.add(value.doubleValue());
        }
    }

    private static double sum(List<Double> values) {
        return values.stream().mapToDouble(Double::doubleValue).sum();
    }
}
