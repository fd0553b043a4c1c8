package jobeff.source.gridengine;

import static java.util.Objects.requireNonNullElse;
import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Amount.known;

import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import jobeff.model.Amount;
import jobeff.model.Resources;
import jobeff.model.SchedulerSettings;
import jobeff.source.text.Notation;
import org.jspecify.annotations.Nullable;

/**
 * A job's hard requests, by the site's names for its resources.
 *
 * @param memory as it was written, for a slot or for the job
 * @param masterMemory for the first slot, which Open Cluster Scheduler lets differ from the others
 * @param form {@code written} as it is stored
 */
record GridRequest(
        long memory,
        long masterMemory,
        long gpus,
        long masterGpus,
        boolean gpusPerSlot,
        long limit,
        long softLimit,
        GridForm written,
        String form) {
    /** From an accounting record's category, which is null where the record has none. Univa writes a colon in it as the byte 255. */
    static GridRequest ofCategory(@Nullable String category, String environment, SchedulerSettings site) {
        Map<String, Map<String, String>> scopes = new HashMap<>();
        String[] words = requireNonNullElse(category, "").replace('\uFFFD', ':').split(" +", -1);
        boolean soft = false;
        String scope = "global";
        for (int index = 0; index + 1 < words.length; index++) {
            soft = words[index].equals("-soft")
                    || (soft && !words[index].equals("-hard") && !words[index].equals("-scope"));
            scope = words[index].equals("-scope") ? words[index + 1] : scope;
            for (String pair : words[index].equals("-l") && !soft ? words[index + 1].split(",", -1) : new String[0]) {
                scopes.computeIfAbsent(scope, absent -> new TreeMap<>())
                        .put(pair.split("=", -1)[0], pair.substring(pair.indexOf('=') + 1));
            }
        }
        return of(inScope(scopes, "master"), inScope(scopes, "slave"), category != null, environment, site);
    }

    private static Map<String, String> inScope(Map<String, Map<String, String>> scopes, String scope) {
        Map<String, String> hard = new TreeMap<>(scopes.getOrDefault("global", Map.of()));
        hard.putAll(scopes.getOrDefault(scope, Map.of()));
        return hard;
    }

    static GridRequest of(Map<String, String> hard, String environment, SchedulerSettings site) {
        return of(hard, hard, true, environment, site);
    }

    private static GridRequest of(
            Map<String, String> master,
            Map<String, String> others,
            boolean recorded,
            String environment,
            SchedulerSettings site) {
        Predicate<String> asked = name -> master.containsKey(name) || others.containsKey(name);
        String memory =
                site.memoryResources().stream().filter(asked).findFirst().orElse("h_vmem");
        String gpu = site.gpuResources().stream().filter(asked).findFirst().orElse("");
        long limit = Notation.seconds(master.get("h_rt"));
        long softLimit = Notation.seconds(master.get("s_rt"));
        GridForm written = new GridForm(
                memory,
                !site.perJobResources().contains(memory),
                environment.isEmpty() || environment.equals("NONE") ? "smp" : environment,
                known(limit) || !known(softLimit) ? "h_rt" : "s_rt",
                otherPerSlot(others, memory, site),
                !master.equals(others));
        return new GridRequest(
                Amount.positive(Notation.bytes(others.get(memory), true)),
                Amount.positive(Notation.bytes(master.get(memory), true)),
                recorded ? Notation.count(others.getOrDefault(gpu, "0")) : UNKNOWN,
                recorded ? Notation.count(master.getOrDefault(gpu, "0")) : UNKNOWN,
                !site.perJobResources().contains(gpu),
                Amount.or(limit, softLimit),
                softLimit,
                written,
                written.stored());
    }

    /** Sizes, GPUs and CPU time. The limits on a file, a stack or a core dump are for each process, and a host's size is no request. */
    private static Map<String, String> otherPerSlot(Map<String, String> hard, String memory, SchedulerSettings site) {
        Map<String, String> found = new TreeMap<>();
        hard.forEach((name, value) -> {
            boolean scales = site.memoryResources().contains(name)
                    || site.gpuResources().contains(name)
                    || name.matches("[hs]_(cpu|data|rss)")
                    || (value.matches("[\\d.]+[KMGTkmgt]")
                            && !name.matches("[hs]_(fsize|stack|core)|.*(_total|gpu).*"));
            if (scales
                    && !name.equals(memory)
                    && !site.perJobResources().contains(name)
                    && (name + "=" + value).matches("[\\w.-]+=[\\d.:]+[A-Za-z]?")) {
                found.put(name, value);
            }
        });
        return found;
    }

    Resources held(long nodes, long slots) {
        return new Resources(
                nodes,
                slots,
                total(masterGpus, gpus, gpusPerSlot, slots),
                total(masterMemory, memory, written.perSlot(), slots),
                UNKNOWN);
    }

    /** Unknown unless every slot's share is known. */
    private static long total(long master, long other, boolean perSlot, long slots) {
        long rest = !perSlot || slots == 1 ? 0 : Amount.times(other, slots - 1);
        return known(master) && known(rest) ? master + rest : UNKNOWN;
    }

    /** Such a limit makes an allocation fail, and counts memory that is only mapped. */
    boolean limitsAddresses() {
        return known(masterMemory) && written.memory().endsWith("_vmem");
    }

    /** Whether a job that passes its memory is killed. Other resources only guide the scheduler. */
    boolean enforced() {
        return written.memory().startsWith("h_")
                || written.memory().startsWith("s_")
                || written.memory().equals("m_mem_free");
    }
}
