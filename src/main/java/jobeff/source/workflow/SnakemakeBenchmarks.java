package jobeff.source.workflow;

import static java.util.Objects.requireNonNullElse;
import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Amount.known;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import jobeff.model.Amount;
import jobeff.model.EntryBuilder;
import jobeff.model.EntrySink;
import jobeff.model.Field;
import jobeff.model.Job;
import jobeff.model.JobId;
import jobeff.model.JobState;
import jobeff.model.Measured;
import jobeff.model.MemorySource;
import jobeff.model.Note;
import jobeff.model.Notes;
import jobeff.model.Outcome;
import jobeff.model.Resources;
import jobeff.model.Times;
import jobeff.model.WarningCode;
import jobeff.source.Diagnostics;
import jobeff.source.Input;
import jobeff.source.SavedFormat;
import jobeff.source.text.Notation;
import org.jspecify.annotations.Nullable;

/** Snakemake's benchmark files: plain or extended, as tables or as JSON lines. Each row is a run that succeeded. */
final class SnakemakeBenchmarks implements SavedFormat {
    /** A table has Python's spelling of the resources, and JSON lines have JSON's. */
    private static final String RESOURCE = "['\"]%s['\"]: ?([\\d.]+)";

    private static final List<String> RULE_COLUMNS = List.of("rule_name", "rule", "rulename");
    private static final List<String> PATH_COLUMNS =
            List.of("file_path", "filepath", "path", "file", "filename", "file_name", "benchmark", "benchmark_file");
    private static final Set<String> OWN_COLUMNS = Set.of(
            "s", "h:m:s", "max_rss", "max_vms", "max_uss", "max_pss", "io_in", "io_out", "mean_load", "cpu_time");

    /** Any work takes more than this share of a CPU over such a time. */
    private static final double IDLE_SHARE = 0.001;

    private static final double LONG_SECONDS = 120;

    private final List<Unnamed> unnamed = new ArrayList<>();
    private final List<Named> named = new ArrayList<>();
    private final AccountedRules accounted = new AccountedRules();
    private final BenchmarkPaths paths = new BenchmarkPaths();

    /** A run whose rule can be told only once all paths are known. */
    private record Unnamed(String file, List<String> path, EntryBuilder run) {}

    /** A run that waits to see whether accounting has its rule. */
    private record Named(String file, String rule, EntryBuilder run) {}

    /** Apart from the rest, so that recognising a file does not load Jackson. */
    private static final class JsonRows {
        private static final ObjectMapper MAPPER = new ObjectMapper();

        static Map<String, String> values(String line) {
            Map<String, String> values = new HashMap<>();
            try {
                MAPPER.readTree(line)
                        .properties()
                        .forEach(member -> values.put(
                                member.getKey(),
                                member.getValue().isValueNode()
                                        ? member.getValue().asText()
                                        : member.getValue().toString()));
                return values;
            } catch (JsonProcessingException broken) {
                return Map.of();
            }
        }
    }

    @Override
    public @Nullable Reading recognise(String head) {
        if (!head.toLowerCase(Locale.ROOT).contains("h:m:s")) {
            return null;
        }
        HeaderLine header = HeaderLine.find(head, names -> names.contains("s") && names.contains("h:m:s"));
        return header == null && !head.stripLeading().startsWith("{")
                ? null
                : (input, query, sink, diagnostics) -> read(input, header, sink, diagnostics);
    }

    private void read(Input input, @Nullable HeaderLine header, EntrySink sink, Diagnostics diagnostics)
            throws IOException {
        BufferedReader lines = input.text();
        EntrySink.Batch batch = sink.newBatch();
        List<String> file = BenchmarkPaths.parts(input.name(), input.origin());
        List<String> titled = null;
        Map<String, Integer> repeats = new HashMap<>();
        List<Unnamed> waiting = new ArrayList<>();
        boolean joinedBlindly = false;
        long number = 0;
        input.nextRecord();
        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
            input.nextRecord();
            number++;
            if (line.startsWith("==> ") && line.endsWith(" <==") && line.length() > 8) {
                // As 'tail -n +1' names each of its files.
                titled = BenchmarkPaths.parts(line.substring(4, line.length() - 4));
                continue;
            }
            if (line.isBlank()
                    || (header != null && (number <= header.line() || header.repeatedOrEmpty(header.cells(line))))) {
                joinedBlindly |= !waiting.isEmpty() && line.contains("h:m:s");
                continue;
            }
            Map<String, String> values = header == null ? JsonRows.values(line) : header.values(line);
            if (Double.isNaN(number(values.get("s")))) {
                diagnostics.skip(input.name(), number, "it is not a whole row with seconds under 's'");
                continue;
            }
            String source = first(values, PATH_COLUMNS);
            List<String> path = source != null ? BenchmarkPaths.parts(source) : requireNonNullElse(titled, file);
            String name = String.join("/", path.subList(1, path.size()));
            int repeat = repeats.merge(name, 1, Integer::sum);
            String shown = repeat == 1 ? name : name + "#" + repeat;
            EntryBuilder run = run(TaskDialect.own(shown), values)
                    .set(Field.NAME, name)
                    .set(
                            Field.TASK_HASH,
                            Integer.toHexString(List.of(number(values.get("s")), number(values.get("max_rss")))
                                            .hashCode())
                                    + repeat);
            String rule = first(values, RULE_COLUMNS);
            if (rule != null) {
                named.add(new Named(input.name(), rule, run));
            } else {
                waiting.add(new Unnamed(input.name(), path, run));
            }
        }
        // Snakemake writes one header and only its own columns, so otherwise the file's name says nothing of the rules.
        boolean joined = joinedBlindly || (header != null && !OWN_COLUMNS.containsAll(header.names()));
        for (Unnamed one : waiting) {
            if (joined && one.path.equals(file)) {
                batch.add(one.run
                        .set(Field.WORKFLOW_STEP, file.get(file.size() - 1) + BenchmarkPaths.UNCLEAR)
                        .job());
                diagnostics.warn(
                        WarningCode.MISSING_FIELDS,
                        input.name()
                                + " joins benchmarks without naming their rules; add a column 'rule' or 'path', or give their directory");
            } else {
                paths.add(one.path);
                unnamed.add(one);
            }
        }
        batch.commit();
    }

    private static @Nullable String first(Map<String, String> values, List<String> columns) {
        return columns.stream()
                .map(column -> values.getOrDefault(column, ""))
                .filter(value -> !value.isBlank())
                .findFirst()
                .orElse(null);
    }

    /** Sizes are in MiB, and a zero means that nothing was measured. */
    private static EntryBuilder run(JobId id, Map<String, String> values) {
        String resources = values.getOrDefault("resources", "");
        long cpus =
                Amount.or(Notation.whole(resource(resources, "cpus_per_task")), Notation.count(values.get("threads")));
        long bytes = Amount.or(
                Notation.whole(resource(resources, "mem_mb_per_cpu") * cpus * Amount.MIB),
                Notation.whole(resource(resources, "mem_mb") * Amount.MIB));
        Resources asked = new Resources(1, cpus, UNKNOWN, Amount.positive(bytes), UNKNOWN);
        double seconds = number(values.get("s"));
        double cpuSeconds = cpuSeconds(values, seconds);
        // Snakemake samples its own children. Where a daemon runs the work, as Docker's does, it sees only the waiting
        // client.
        boolean unseen = seconds >= LONG_SECONDS && cpuSeconds < seconds * IDLE_SHARE;
        long peak = unseen ? UNKNOWN : Amount.positive(Notation.whole(number(values.get("max_rss")) * Amount.MIB));
        long cpuMillis = unseen ? UNKNOWN : Amount.positive(Notation.whole(cpuSeconds * 1000));
        return Job.of(id)
                .outcome(new Outcome(JobState.COMPLETED, 0, UNKNOWN))
                .set(Field.STARTED, true)
                .times(new Times(
                        UNKNOWN,
                        UNKNOWN,
                        UNKNOWN,
                        Notation.whole(seconds),
                        Notation.whole(resource(resources, "runtime") * 60)))
                .requested(asked)
                .allocated(asked)
                .measured(new Measured(MemorySource.SNAKEMAKE, cpuMillis, peak, peak, UNKNOWN, UNKNOWN, UNKNOWN))
                .notes(Notes.NONE.withIf(known(cpuMillis), Note.CPU_LOWER_BOUND))
                .set(Field.WORKFLOW_ENGINE, "snakemake");
    }

    /**
     * In some releases cpu_time has only the processes that lived at the last sample, while mean_load, a percentage of one CPU, adds up all
     * samples. Where the two nearly agree, cpu_time is the more exact.
     */
    private static double cpuSeconds(Map<String, String> values, double seconds) {
        double counted = number(values.get("cpu_time"));
        double sampled = number(values.get("mean_load")) / 100 * seconds;
        return sampled > 1.1 * counted ? sampled : counted;
    }

    private static double number(@Nullable String text) {
        // A spreadsheet may have set the thousands apart.
        return Notation.leading(text == null ? null : text.replace(',', '.').replaceAll("[\\h']", ""));
    }

    private static double resource(String resources, String name) {
        if (!resources.contains(name)) {
            return Double.NaN;
        }
        Matcher value = Pattern.compile(RESOURCE.formatted(name)).matcher(resources);
        return value.find() ? Notation.leading(value.group(1)) : Double.NaN;
    }

    @Override
    public void notice(String inputName, Job job) {
        accounted.notice(inputName, job);
    }

    @Override
    public void withdraw(String inputName) {
        accounted.forget(inputName);
        named.removeIf(one -> one.file.equals(inputName));
        unnamed.removeIf(one -> one.file.equals(inputName));
    }

    @Override
    public void finish(EntrySink sink, Diagnostics diagnostics) {
        Set<String> unclear = new TreeSet<>();
        for (Unnamed one : unnamed) {
            String rule = paths.rule(one.path);
            named.add(new Named(one.file, rule, one.run));
            if (rule.endsWith(BenchmarkPaths.UNCLEAR)) {
                unclear.add(one.file);
            }
        }
        if (!unclear.isEmpty()) {
            diagnostics.warn(
                    WarningCode.MISSING_FIELDS,
                    "paths such as " + unclear.iterator().next()
                            + " do not show which part is the rule, so they get no lines for a profile; run Snakemake with --benchmark-extended");
        }
        unnamed.clear();
        addUnlessAccounted(sink, diagnostics);
    }

    /** Accounting has the requests and the failed jobs too, so it is the one that counts. */
    private void addUnlessAccounted(EntrySink sink, Diagnostics diagnostics) {
        EntrySink.Batch batch = sink.newBatch();
        Set<String> repeated = named.stream()
                .map(Named::rule)
                .distinct()
                .filter(accounted::has)
                .collect(Collectors.toCollection(TreeSet::new));
        for (Named one : named) {
            if (!repeated.contains(one.rule)) {
                batch.add(one.run.set(Field.WORKFLOW_STEP, one.rule).job());
            }
        }
        batch.commit();
        named.clear();
        if (!repeated.isEmpty()) {
            diagnostics.warn(
                    WarningCode.REPEATED_RULES,
                    "the benchmarks of " + String.join(", ", repeated)
                            + " are left out, since the accounting has jobs of the same rules, or groups that name them; to use the benchmarks, give them alone");
        }
    }
}
