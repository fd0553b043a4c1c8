package jobeff.analysis.workload;

import static java.util.Objects.requireNonNullElse;
import static jobeff.model.Amount.UNKNOWN;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jobeff.analysis.workload.WorkflowEngine.TunedStep;
import jobeff.model.Amount;
import jobeff.model.Field;
import jobeff.model.Job;
import jobeff.model.ShellWords;
import org.jspecify.annotations.Nullable;

/** Advice as the settings of a Snakemake profile. */
public final class SnakemakeProfile {
    private static final String SIGNATURE = "# From 'jobeff advise'";
    private static final Pattern STEPS = Pattern.compile("\\[(\\d{1,15}(?:,\\d{1,15})*)]\\[min\\(attempt,\\d+\\)-1]");

    private SnakemakeProfile() {}

    /** A rule's threads, where {@code resource} is null, or else one of its resources. */
    public record RuleValue(String rule, @Nullable String resource, String value) {
        public String section() {
            return resource == null ? "set-threads" : "set-resources";
        }

        public List<String> keys() {
            return resource == null ? List.of(rule) : List.of(rule, resource);
        }

        /** The value, with no later attempt below that of the {@code earlier} one, which may be all that is left of the rule's own request. */
        public String keeping(@Nullable String earlier) {
            List<Long> old = steps(earlier);
            List<Long> now = steps(value);
            if (old.size() < 2 || now.isEmpty()) {
                return value;
            }
            return expression(IntStream.range(0, Math.max(old.size(), now.size()))
                    .mapToObj(place -> place == 0 ? at(now, 0) : Math.max(at(now, place), at(old, place)))
                    .toList());
        }

        private static long at(List<Long> steps, int place) {
            return steps.get(Math.min(place, steps.size() - 1));
        }

        private static List<Long> steps(@Nullable String value) {
            Matcher steps = STEPS.matcher(requireNonNullElse(value, ""));
            return steps.matches()
                    ? Stream.of(steps.group(1).split(",")).map(Long::valueOf).toList()
                    : List.of();
        }
    }

    /** Whether the profile began as a {@link #file}. */
    public static boolean isGenerated(String profile) {
        return profile.startsWith(SIGNATURE);
    }

    /** Whether the profile has a request for each attempt, in the form that advice has. */
    public static boolean hasSteps(String profile) {
        return STEPS.matcher(profile).find();
    }

    static String bothPasses(String directory) {
        return "snakemake --profile " + ShellWords.quoted(directory) + " || snakemake";
    }

    /** A complete profile. Snakemake finds one only as a directory's config.yaml. */
    public static List<String> file(List<TunedStep> rules, @Nullable Path path) {
        Path directory = path != null && path.endsWith("config.yaml") ? path.getParent() : null;
        List<String> lines = new ArrayList<>(List.of(
                SIGNATURE + (directory == null ? ". Save it as tuned/config.yaml, and run it as:" : ". Run it as:"),
                "#     " + bothPasses(directory == null ? "tuned" : directory.toString()),
                "# The first pass gives every result, or it exits with an error. The second then runs what is missing, with the rules' own requests.",
                "# Snakemake takes set-resources from one profile only. If you use a profile already, merge into that one instead:",
                "#     jobeff advise --script PROFILE/config.yaml --write"));
        if (rules.stream().anyMatch(rule -> rule.ladder().attempts() > 1)) {
            lines.add("# Each list has a request for each attempt, which needs Snakemake 8 or later.");
        }
        if (rules.stream().anyMatch(TunedStep::guessedMemory)) {
            lines.add(
                    "# Some requests are not known. Delete the lines of any rule that works out its memory from its input.");
        }
        long unnamed = rules.stream().filter(rule -> !writable(rule)).count();
        if (unnamed > 0) {
            lines.add("# Benchmark paths that are no rule's name get no lines (" + unnamed
                    + " here). Snakemake's --benchmark-extended records the names.");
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
                .mapToInt(rule -> rule.ladder().retries())
                .reduce(0, Math::max);
    }

    /** A benchmark's path may not give a rule's name. */
    private static boolean writable(TunedStep rule) {
        return rule.name().matches("\\w+");
    }

    /**
     * The Slurm plugin prefers {@code cpus_per_task} to threads and {@code mem_mb_per_cpu} to {@code mem_mb}. A group adds up
     * its rules' {@code mem_mb_per_cpu}, so only a rule that uses it gets it.
     */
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
            if (!ladder.nodeBytes().isEmpty() && cpus > 0 && rule.latest().job().flag(Field.MEM_PER_CPU)) {
                values.add(new RuleValue(name, "mem_mb_per_cpu", steps(ladder.nodeBytes(), Amount.MIB * cpus)));
            }
            if (!ladder.seconds().isEmpty()) {
                values.add(new RuleValue(name, "runtime", steps(ladder.seconds(), 60)));
            }
        }
        return values;
    }

    private static String steps(List<Long> amounts, long unit) {
        List<Long> steps =
                amounts.stream().map(amount -> (amount + unit - 1) / unit).toList();
        return steps.size() == 1 ? steps.get(0).toString() : expression(steps);
    }

    /** A runtime is always this, since 9.16 to 9.19 read a bare one as seconds, and 7.21 takes no unit. */
    private static String expression(List<Long> steps) {
        return steps.stream()
                .map(String::valueOf)
                .collect(Collectors.joining(",", "[", "][min(attempt," + steps.size() + ")-1]"));
    }

    /** The CPUs on each node of a rule that keeps its own. */
    private static long ownCpus(TunedStep rule) {
        Job job = rule.latest().job();
        return rule.scalingCpus()
                ? UNKNOWN
                : job.requested().cpus() / Math.max(1, job.allocated().nodes());
    }
}
