package jobeff.source.gridengine;

import static java.util.Objects.requireNonNullElse;
import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Amount.known;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import jobeff.model.Amount;
import jobeff.model.Resources;
import jobeff.model.SchedulerSettings;
import jobeff.source.text.Notation;
import org.jspecify.annotations.Nullable;

/**
 * A job's hard requests, by the site's names for its resources.
 *
 * @param memory as it was written, for a slot or for the job
 */
record GridRequest(long memory, long gpus, boolean gpusPerSlot, long limit, long softLimit, RequestSpelling written) {
    /** How advice has to write a request. */
    record RequestSpelling(String memory, boolean perSlot, String environment, String time) {
        static RequestSpelling of(@Nullable String form) {
            String[] parts = (form != null && form.matches("[\\w.-]+ (slot|job) [\\w.*-]+ [hs]_rt")
                            ? form
                            : "h_vmem slot smp h_rt")
                    .split(" ", -1);
            return new RequestSpelling(parts[0], parts[1].equals("slot"), parts[2], parts[3]);
        }

        String form() {
            return memory + (perSlot ? " slot " : " job ") + environment + " " + time;
        }
    }

    /** From an accounting record's category; null where it has none. */
    static GridRequest ofCategory(@Nullable String category, String environment, SchedulerSettings site) {
        Map<String, String> hard = new HashMap<>();
        String[] words = requireNonNullElse(category, "").split(" +", -1);
        boolean soft = false;
        for (int index = 0; index + 1 < words.length; index++) {
            soft = words[index].equals("-soft") || (soft && !words[index].equals("-hard"));
            for (String pair : words[index].equals("-l") && !soft ? words[index + 1].split(",", -1) : new String[0]) {
                hard.put(pair.split("=", -1)[0], pair.substring(pair.indexOf('=') + 1));
            }
        }
        GridRequest request = of(hard::get, environment, site);
        return category != null ? request : new GridRequest(UNKNOWN, UNKNOWN, false, UNKNOWN, UNKNOWN, request.written);
    }

    static GridRequest of(Function<String, @Nullable String> hard, String environment, SchedulerSettings site) {
        String memory = site.memoryResources().stream()
                .filter(name -> hard.apply(name) != null)
                .findFirst()
                .orElse("h_vmem");
        String gpu = site.gpuResources().stream()
                .filter(name -> hard.apply(name) != null)
                .findFirst()
                .orElse(null);
        long limit = Notation.seconds(hard.apply("h_rt"));
        long softLimit = Notation.seconds(hard.apply("s_rt"));
        return new GridRequest(
                Amount.positive(Notation.bytes(hard.apply(memory), true)),
                gpu == null ? 0 : Notation.count(hard.apply(gpu)),
                gpu != null && !site.perJobResources().contains(gpu),
                Amount.or(limit, softLimit),
                softLimit,
                new RequestSpelling(
                        memory,
                        !site.perJobResources().contains(memory),
                        environment.isEmpty() || environment.equals("NONE") ? "smp" : environment,
                        known(limit) || !known(softLimit) ? "h_rt" : "s_rt"));
    }

    Resources held(long nodes, long slots) {
        return new Resources(
                nodes,
                slots,
                Amount.times(gpus, gpusPerSlot ? slots : 1),
                Amount.times(memory, written.perSlot ? slots : 1),
                UNKNOWN);
    }

    /** Such a limit makes an allocation fail, and counts memory that is only mapped. */
    boolean limitsAddresses() {
        return known(memory) && written.memory.endsWith("_vmem");
    }
}
