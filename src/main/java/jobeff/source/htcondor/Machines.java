package jobeff.source.htcondor;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import jobeff.model.Amount;
import jobeff.model.Changes;
import jobeff.model.Entry;
import jobeff.model.Failure;
import jobeff.model.Field;
import jobeff.model.Job;
import jobeff.model.JobState;
import jobeff.model.Note;
import jobeff.model.Resources;
import jobeff.source.CommandRunner;
import org.jspecify.annotations.Nullable;

/** The sizes of a pool's machines, to tell an idle job that none of them is large enough. They are asked for once, and only if a job is idle. */
final class Machines {
    private static final List<String> REQUESTS =
            List.of("request_cpus", "request_memory", "request_disk", "request_gpus");
    private static final long[] UNITS = {1, Amount.MIB, Amount.KIB, 1};

    private final CommandRunner runner;
    private @Nullable Set<List<Long>> sizes;

    Machines(CommandRunner runner) {
        this.runner = runner;
    }

    /** An idle job with what it asks too much of, and any other entry as it is. */
    Entry explained(Entry entry) {
        if (!(entry instanceof Job job)
                || job.state() != JobState.PENDING
                || job.flag(Field.FORWARDED)
                || job.notes().has(Note.WORKFLOW_MANAGER)) {
            return entry;
        }
        Resources total = job.requested();
        long nodes = Math.max(1, total.nodes());
        List<Long> asked = List.of(
                total.cpus() / nodes,
                total.memoryBytes() / nodes,
                job.amount(Field.DISK_REQUESTED_BYTES),
                total.gpus() / nodes);
        Set<List<Long>> machines = sizes();
        if (machines.isEmpty()
                || machines.stream().anyMatch(size -> parts().allMatch(part -> size.get(part) >= asked.get(part)))) {
            return entry;
        }
        IntToLongFunction largest = part ->
                machines.stream().mapToLong(size -> size.get(part)).max().orElseThrow();
        String tooLarge = parts().filter(part -> asked.get(part) > largest.applyAsLong(part))
                .mapToObj(part ->
                        request(part, asked) + " (the largest has " + shown(part, largest.applyAsLong(part)) + ")")
                .collect(Collectors.joining(" or "));
        String together = parts().filter(part -> machines.stream().anyMatch(size -> size.get(part) < asked.get(part)))
                .mapToObj(part -> request(part, asked))
                .collect(Collectors.joining(" and ", "", " together"));
        return job.edit()
                .set(Field.WAIT_REASON, tooLarge.isEmpty() ? together : tooLarge)
                .build();
    }

    private static IntStream parts() {
        return IntStream.range(0, REQUESTS.size());
    }

    private static String request(int part, List<Long> asked) {
        return REQUESTS.get(part) + " = " + shown(part, asked.get(part));
    }

    private static String shown(int part, long amount) {
        return UNITS[part] == 1 ? Long.toString(amount) : Changes.size(amount) + "B";
    }

    /** Empty where the collector does not tell, since the card stands without it. */
    private synchronized Set<List<Long>> sizes() {
        if (sizes == null) {
            Set<List<Long>> found = new HashSet<>();
            try {
                runner.run(
                        List.of(
                                "condor_status",
                                "-constraint",
                                "DynamicSlot =!= true",
                                "-af",
                                "int(TotalSlotCpus ?: Cpus)",
                                "int(TotalSlotMemory ?: Memory)",
                                "int(TotalSlotDisk ?: Disk)",
                                "int(TotalSlotGPUs ?: GPUs ?: 0)"),
                        Map.of(),
                        input -> input.text()
                                .lines()
                                .map(String::strip)
                                .filter(line -> line.matches("\\d{1,12}( \\d{1,12}){3}"))
                                .map(line -> line.split(" ", -1))
                                .forEach(words ->
                                        found.add(parts().mapToObj(part -> Long.parseLong(words[part]) * UNITS[part])
                                                .toList())));
            } catch (Failure unanswered) {
                found.clear();
            }
            sizes = found;
        }
        return sizes;
    }
}
