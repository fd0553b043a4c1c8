package jobeff.source.slurm.live;

import static jobeff.model.Amount.UNKNOWN;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import jobeff.model.Amount;
import jobeff.model.Capacity;
import jobeff.model.Failure;
import jobeff.model.Resources;
import jobeff.source.CommandRunner;
import jobeff.source.KeyedRecords;

/** Adds up the nodes that sinfo lists, whatever their state. */
final class NodeCapacity {
    private static final Pattern GPUS = Pattern.compile("(?:^|,)gpu(?::[^:,(]*)?:(\\d{1,6})(?![^,(])");

    private NodeCapacity() {}

    /** Empty where sinfo does not answer. A node in several partitions counts once for the cluster. */
    static Map<Capacity.Pool, Capacity> of(CommandRunner runner) {
        Map<String, Map<String, Resources>> nodes = new HashMap<>();
        try {
            runner.run(
                    List.of("sinfo", "--all", "--noheader", "--Node", "--format=%N %R %c %m %G"),
                    Map.of("SLURM_CLUSTERS", "", "SINFO_PARTITION", ""),
                    input -> KeyedRecords.lines(input, (line, number, whole) -> {
                        String[] words = line.strip().split("\\s+", -1);
                        if (words.length == 5 && (words[2] + " " + words[3]).matches("\\d{1,6} \\d{1,10}")) {
                            Resources node = new Resources(
                                    1,
                                    Long.parseLong(words[2]),
                                    GPUS.matcher(words[4])
                                            .results()
                                            .mapToLong(found -> Long.parseLong(found.group(1)))
                                            .sum(),
                                    Long.parseLong(words[3]) * Amount.MIB,
                                    UNKNOWN);
                            Stream.of("", words[1])
                                    .forEach(partition -> nodes.computeIfAbsent(partition, absent -> new HashMap<>())
                                            .put(words[0], node));
                        }
                    }));
        } catch (Failure unavailable) {
            return Map.of();
        }
        Map<Capacity.Pool, Capacity> capacities = new HashMap<>();
        nodes.forEach((partition, own) -> capacities.put(
                new Capacity.Pool("", partition),
                Capacity.always(new Resources(
                        own.size(),
                        own.values().stream().mapToLong(Resources::cpus).sum(),
                        own.values().stream().mapToLong(Resources::gpus).sum(),
                        own.values().stream().mapToLong(Resources::memoryBytes).sum(),
                        UNKNOWN))));
        return capacities;
    }
}
