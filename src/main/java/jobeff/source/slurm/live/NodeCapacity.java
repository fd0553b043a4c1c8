package jobeff.source.slurm.live;

import static jobeff.model.Amount.UNKNOWN;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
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
    /** In Slurm 22.05, %c prints 1024 CPUs as 1K. %C prints them as allocated/idle/other/total, and exactly. */
    private static final String FORMAT = "--format=%N %R %C %m %G";

    private static final Pattern NODE = Pattern.compile(
            "(?<name>\\S+) +(?<partition>\\S+) +(?:\\d+/)*(?<cpus>\\d{1,9}) +(?<mib>\\d{1,10}) +(?<gres>.+)");
    private static final Pattern GPUS = Pattern.compile("(?:^|,)gpu(?::[^:,(]*)?:(\\d{1,6})(?![^,(])");
    private static final Pattern USABLE_CPUS = Pattern.compile("NodeName=(\\S+) .*? CfgTRES=cpu=(\\d{1,9})\\b");

    private NodeCapacity() {}

    /** Empty unless every line of sinfo's answer can be read, since a part of the nodes would pass for all. */
    static Map<Capacity.Pool, Capacity> of(CommandRunner runner) {
        List<Matcher> listed = lines(runner, "sinfo", "--all", "--noheader", "--Node", FORMAT).stream()
                .map(NODE::matcher)
                .toList();
        if (listed.isEmpty() || !listed.stream().allMatch(Matcher::matches)) {
            return Map.of();
        }
        Map<String, Long> usable = usableCpus(runner);
        Map<String, Map<String, Resources>> partitions = new HashMap<>();
        for (Matcher line : listed) {
            Resources node = new Resources(
                    1,
                    usable.getOrDefault(line.group("name"), Long.valueOf(line.group("cpus"))),
                    GPUS.matcher(line.group("gres"))
                            .results()
                            .mapToLong(found -> Long.parseLong(found.group(1)))
                            .sum(),
                    Long.parseLong(line.group("mib")) * Amount.MIB,
                    UNKNOWN);
            Stream.of("", line.group("partition"))
                    .forEach(partition -> partitions
                            .computeIfAbsent(partition, absent -> new HashMap<>())
                            .put(line.group("name"), node));
        }
        Map<Capacity.Pool, Capacity> capacities = new HashMap<>();
        partitions.forEach(
                (partition, nodes) -> capacities.put(new Capacity.Pool("", partition), Capacity.ofNodes(nodes)));
        return capacities;
    }

    /** In Slurm 22.05, sinfo counts the cores that CoreSpecCount reserves. A node's CfgTRES, which sreport adds up, does not. */
    private static Map<String, Long> usableCpus(CommandRunner runner) {
        Map<String, Long> cpus = new HashMap<>();
        lines(runner, "scontrol", "--all", "--oneliner", "show", "node").stream()
                .map(USABLE_CPUS::matcher)
                .filter(Matcher::lookingAt)
                .forEach(node -> cpus.put(node.group(1), Long.valueOf(node.group(2))));
        return cpus;
    }

    /** None where the command fails. */
    private static List<String> lines(CommandRunner runner, String... command) {
        List<String> lines = new ArrayList<>();
        try {
            CommandRunner.Exit ending = runner.run(
                    List.of(command),
                    Map.of("SLURM_CLUSTERS", "", "SINFO_PARTITION", ""),
                    input -> KeyedRecords.lines(input, (line, number, whole) -> lines.add(line.strip())));
            lines.removeIf(String::isEmpty);
            return ending.status() == 0 ? lines : List.of();
        } catch (Failure unavailable) {
            return List.of();
        }
    }
}
