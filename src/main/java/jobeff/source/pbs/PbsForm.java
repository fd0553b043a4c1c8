package jobeff.source.pbs;

import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import jobeff.model.Changes;
import jobeff.model.Field;
import jobeff.model.Job;
import jobeff.model.JobRequest;
import jobeff.model.Resource;
import jobeff.model.Retry;
import jobeff.source.text.Notation;
import org.jspecify.annotations.Nullable;

/**
 * How a PBS job made its request, read from stored text such as {@code nodes=2:ppn=4 pmem=2gb}.
 *
 * @param kind the resource that asks for CPUs: select, nodes or ncpus; empty if the record does not say
 * @param chunk that resource's colon-separated parts in order, where a bare count or property has an empty value
 * @param memory the resource by which the job's memory was judged
 * @param memoryApart whether the stored text has that resource as a request of its own, after the chunk
 * @param fixed whether the chunks differ, or hold characters that are not safe to repeat in a script
 */
record PbsForm(String kind, Map<String, String> chunk, String memory, boolean memoryApart, boolean fixed)
        implements JobRequest {
    private static final Pattern STORED = Pattern.compile("(select|nodes|ncpus)=(.*?)(?: (p?v?mem)=\\S*)?");
    private static final Pattern PLAIN = Pattern.compile("[\\w.:= -]*");

    static PbsForm of(Job job) {
        String text = requireNonNullElse(job.text(Field.REQUEST_FORM), "");
        boolean fixed = !PLAIN.matcher(text).matches();
        Matcher stored = STORED.matcher(text);
        if (!stored.matches()) {
            return new PbsForm("", Map.of(), "mem", false, fixed);
        }
        Map<String, String> chunk = new LinkedHashMap<>();
        for (String part : stored.group(2).replace('+', ':').split(":", -1)) {
            String[] pair = part.split("=", 2);
            // Of chunks that differ, the one with the fewest ranks says whether the job asks for several tasks.
            chunk.merge(
                    pair[0],
                    pair.length == 2 ? pair[1] : "",
                    (one, other) -> Notation.count(one) <= Notation.count(other) ? one : other);
        }
        String jobWide = stored.group(3);
        String memory = PbsRequest.MEMORY.stream()
                .filter(name -> name.equals(jobWide) || chunk.containsKey(name))
                .findFirst()
                .orElse("mem");
        return new PbsForm(stored.group(1), chunk, memory, memory.equals(jobWide), fixed);
    }

    @Override
    public List<String> lines(Changes changes) {
        return resourcesFor(changes).entrySet().stream()
                .map(resource -> "#PBS -l " + resource.getKey() + "=" + resource.getValue())
                .toList();
    }

    @Override
    public Retry.@Nullable ShellCommand retry(Retry retry) {
        return fixed && retry.changes().memoryPerNodeBytes() != null
                ? null
                : new PbsRetry(retry).command(resourcesFor(retry.changes()));
    }

    @Override
    public @Nullable List<String> work(Job job) {
        return PbsRetry.work(job);
    }

    @Override
    public List<String> shellVariables(Job job) {
        return PbsRetry.line(job).variablesFromShell();
    }

    @Override
    public @Nullable File script(Job job) {
        return PbsRetry.line(job).script();
    }

    @Override
    public Set<Resource> fixedParts() {
        return fixed ? Set.of(Resource.CPUS, Resource.MEMORY) : Set.of();
    }

    @Override
    public boolean asksForTasks() {
        return Notation.count(chunk.get("mpiprocs")) > 1;
    }

    /** The new value of each resource that changes. */
    Map<String, String> resourcesFor(Changes changes) {
        if (kind.isEmpty()) {
            return usual(changes.job()).resourcesFor(changes);
        }
        Map<String, String> resources = new LinkedHashMap<>();
        String changed = chunkAfter(changes);
        if (!changed.equals(written(chunk))) {
            resources.put(kind, changed);
        }
        // Memory that counts for each process has to grow when the CPUs are cut, or the total would shrink.
        long before = memory.startsWith("p") ? Math.max(1, changes.before().cpus()) : 1;
        long after = memory.startsWith("p") ? requireNonNullElse(changes.cpus(), before) : 1;
        long bytes = changes.totalMemoryBytes() / after;
        boolean alreadyAsked = memoryApart && bytes == changes.before().memoryBytes() / before;
        if (!memoryInChunk()
                && bytes > 0
                && !alreadyAsked
                && (changes.memoryPerNodeBytes() != null || after != before)) {
            resources.put(memory, PbsScript.size(bytes));
        }
        if (changes.timeSeconds() != null) {
            resources.put("walltime", Notation.clock(changes.timeSeconds()));
        }
        return resources;
    }

    /** The value of the resource that asks for CPUs, once the changes are made. */
    String chunkAfter(Changes changes) {
        Map<String, String> changed = new LinkedHashMap<>(chunk);
        long count = Math.max(1, Notation.count(chunk.keySet().iterator().next()));
        Long cpus = changes.cpus();
        if (cpus != null && kind.equals("ncpus")) {
            return cpus.toString();
        } else if (cpus != null && kind.equals("nodes")) {
            changed.put("ppn", Long.toString(Math.max(1, cpus / count)));
        } else if (cpus != null) {
            long each = (cpus + count - 1) / count;
            PbsScript.requireRoomForRanks(Notation.count(chunk.get("mpiprocs")), each);
            changed.put("ncpus", Long.toString(each));
            changed.computeIfPresent(
                    "ompthreads", (name, threads) -> Long.toString(Math.min(Notation.count(threads), each)));
        }
        if (changes.memoryPerNodeBytes() != null && memoryInChunk()) {
            changed.put(memory, PbsScript.size(changes.totalMemoryBytes() / count));
        }
        return written(changed);
    }

    private boolean memoryInChunk() {
        return kind.equals("select") && !memoryApart && !memory.startsWith("p");
    }

    /** How a job of this size is usually asked for, where its record does not say. */
    private PbsForm usual(Job job) {
        long nodes = Math.max(1, job.allocated().nodes());
        Map<String, String> parts = new LinkedHashMap<>(Map.of(Long.toString(nodes), ""));
        if (job.id().dialect().equals(Pbs.TORQUE)) {
            return new PbsForm("nodes", parts, memory, false, fixed);
        }
        parts.put("ncpus", Long.toString(Math.max(1, job.allocated().cpus() / nodes)));
        return new PbsForm("select", parts, memory, false, fixed);
    }

    private static String written(Map<String, String> chunk) {
        return chunk.entrySet().stream()
                .map(part -> part.getKey() + (part.getValue().isEmpty() ? "" : "=" + part.getValue()))
                .collect(Collectors.joining(":"));
    }
}
