package jobeff.analysis.workload;

import static jobeff.model.Amount.UNKNOWN;

import java.util.ArrayList;
import java.util.List;
import jobeff.analysis.workload.WorkflowEngine.TunedStep;
import jobeff.model.Amount;
import jobeff.model.Job;
import org.jspecify.annotations.Nullable;

/** Advice as the settings of a Snakemake profile. */
public final class SnakemakeProfile {
    private SnakemakeProfile() {}

    /** A rule's threads, where {@code resource} is null, or else one of its resources. */
    public record RuleValue(String rule, @Nullable String resource, String value) {
        public String section() {
            return resource == null ? "set-threads" : "set-resources";
        }

        public List<String> keys() {
            return resource == null ? List.of(rule) : List.of(rule, resource);
        }
    }

    /** A complete profile. */
    public static List<String> file(List<TunedStep> rules) {
        List<String> lines = new ArrayList<>(List.of(
                "# From 'jobeff advise'. Save it as DIR/config.yaml, for: snakemake --profile DIR",
                "# If the workflow has a profiles/default with set-resources, Snakemake drops those below without a word, and keeps",
                "# the threads. Merge into that profile instead: jobeff advise --script profiles/default/config.yaml"));
        if (retries(rules) > 0) {
            lines.add("# Each list has a request for each attempt, which needs Snakemake 8 or later.");
        }
        if (rules.stream().anyMatch(TunedStep::guessedMemory)) {
            lines.add(
                    "# Some old requests are not known. Delete the lines of any rule that works out its memory from its input.");
        }
        List<String> settings = lines(rules);
        lines.addAll(settings.isEmpty() ? List.of("{}") : settings);
        return lines;
    }

    /** In the list form, which Snakemake 7 reads too. */
    static List<String> lines(List<TunedStep> rules) {
        List<String> lines = new ArrayList<>(retries(rules) > 0 ? List.of("retries: " + retries(rules)) : List.of());
        List<RuleValue> values = values(rules);
        for (String section : List.of("set-threads", "set-resources")) {
            List<String> items = values.stream()
                    .filter(one -> one.section().equals(section))
                    .map(one -> "  - " + String.join(":", one.keys()) + "=" + one.value())
                    .toList();
            lines.addAll(items.isEmpty() ? List.of() : List.of(section + ":"));
            lines.addAll(items);
        }
        return lines;
    }

    /** How many retries the steps need. */
    public static int retries(List<TunedStep> rules) {
        return rules.stream()
                .filter(SnakemakeProfile::writable)
                .mapToInt(rule -> rule.ladder().attempts() - 1)
                .reduce(0, Math::max);
    }

    /** A benchmark's path may not give a rule's name. */
    private static boolean writable(TunedStep rule) {
        return rule.name().matches("\\w+");
    }

    /** The Slurm plugin prefers {@code cpus_per_task} to threads and {@code mem_mb_per_cpu} to {@code mem_mb}, so both are set. */
    public static List<RuleValue> values(List<TunedStep> rules) {
        List<RuleValue> values = new ArrayList<>();
        for (TunedStep rule : rules.stream().filter(SnakemakeProfile::writable).toList()) {
            String name = rule.name();
            Ladder ladder = rule.ladder();
            long cpus = ladder.cpus().isEmpty() ? ownCpus(rule) : ladder.cpus().get(0);
            if (!ladder.cpus().isEmpty()) {
                values.add(new RuleValue(name, null, Long.toString(cpus)));
                values.add(new RuleValue(name, "cpus_per_task", Long.toString(cpus)));
            }
            if (!ladder.nodeBytes().isEmpty()) {
                values.add(new RuleValue(name, "mem_mb", steps(ladder.nodeBytes(), Amount.MIB)));
            }
            if (!ladder.nodeBytes().isEmpty() && cpus > 0) {
                values.add(new RuleValue(name, "mem_mb_per_cpu", steps(ladder.nodeBytes(), Amount.MIB * cpus)));
            }
            if (!ladder.seconds().isEmpty()) {
                values.add(new RuleValue(name, "runtime", steps(ladder.seconds(), 60)));
            }
        }
        return values;
    }

    /** Releases such as 9.16.3 read a bare runtime as seconds, and what an expression gives as minutes. 7.21 takes no unit. */
    private static String steps(List<Long> amounts, long unit) {
        List<String> steps = amounts.stream()
                .map(amount -> Long.toString((amount + unit - 1) / unit))
                .toList();
        return steps.size() == 1
                ? steps.get(0)
                : "[" + String.join(",", steps) + "][min(attempt," + steps.size() + ")-1]";
    }

    /** The CPUs on each node of a rule that keeps its own. */
    private static long ownCpus(TunedStep rule) {
        Job job = rule.latest().job();
        return rule.scalingCpus()
                ? UNKNOWN
                : job.requested().cpus() / Math.max(1, job.allocated().nodes());
    }
}
