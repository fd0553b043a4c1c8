package jobeff.source.workflow;

import static java.nio.charset.StandardCharsets.UTF_8;
import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Amount.known;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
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
import jobeff.source.Diagnostics;
import jobeff.source.Input;
import jobeff.source.SavedFormat;
import jobeff.source.text.Notation;
import org.jspecify.annotations.Nullable;

/** Snakemake's benchmark files: plain or extended, as tables or as JSON lines. Each row is a run that succeeded. */
final class SnakemakeBenchmarks implements SavedFormat {
    /** A table has Python's spelling of the resources, and JSON lines have JSON's. */
    private static final String RESOURCE = "['\"]%s['\"]: ?([\\d.]+)";

    private final List<Unnamed> unnamed = new ArrayList<>();
    private final BenchmarkPaths paths = new BenchmarkPaths();

    /** A run whose rule can be told only once all paths are known. */
    private record Unnamed(String file, List<String> path, EntryBuilder run) {}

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
        BufferedReader lines = new BufferedReader(new InputStreamReader(input, UTF_8));
        EntrySink.Batch batch = sink.newBatch();
        List<String> path = BenchmarkPaths.parts(input.name(), input.origin());
        long number = 0;
        int repeats = 0;
        input.nextRecord();
        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
            input.nextRecord();
            number++;
            if (line.isBlank()
                    || (header != null && (number < header.line() || header.repeatedOrEmpty(header.cells(line))))) {
                continue;
            }
            Map<String, String> values = header == null ? JsonRows.values(line) : values(header, header.cells(line));
            if (Double.isNaN(number(values.get("s")))) {
                diagnostics.skip(input.name(), number, "it is not a whole row with seconds under 's'");
                continue;
            }
            String name = String.join("/", path.subList(1, path.size()));
            String shown = ++repeats == 1 ? name : name + "#" + repeats;
            EntryBuilder run = run(TaskDialect.own(shown, shown), values)
                    .set(Field.NAME, name)
                    .set(Field.TASK_HASH, Integer.toHexString(line.hashCode()) + repeats);
            if (values.containsKey("rule_name")) {
                batch.add(run.set(Field.WORKFLOW_STEP, values.get("rule_name")).job());
            } else {
                paths.add(path);
                unnamed.add(new Unnamed(input.name(), path, run));
            }
        }
        batch.commit();
    }

    private static Map<String, String> values(HeaderLine header, List<String> cells) {
        Map<String, String> values = new HashMap<>();
        for (int index = 0;
                cells.size() >= header.names().size() && index < header.names().size();
                index++) {
            values.put(header.names().get(index), cells.get(index).strip());
        }
        return values;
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
        long peak = Amount.positive(Notation.whole(number(values.get("max_rss")) * Amount.MIB));
        long cpuMillis = Amount.positive(Notation.whole(number(values.get("cpu_time")) * 1000));
        return Job.of(id)
                .outcome(new Outcome(JobState.COMPLETED, 0, UNKNOWN))
                .set(Field.STARTED, true)
                .times(new Times(
                        UNKNOWN,
                        UNKNOWN,
                        UNKNOWN,
                        Notation.whole(number(values.get("s"))),
                        Notation.whole(resource(resources, "runtime") * 60)))
                .requested(asked)
                .allocated(asked)
                .measured(new Measured(MemorySource.SNAKEMAKE, cpuMillis, peak, peak, UNKNOWN, UNKNOWN, UNKNOWN))
                .notes(Notes.NONE.withIf(known(cpuMillis), Note.CPU_LOWER_BOUND))
                .set(Field.WORKFLOW_ENGINE, "snakemake");
    }

    private static double number(@Nullable String text) {
        return Notation.leading(text == null ? null : text.replace(',', '.'));
    }

    private static double resource(String resources, String name) {
        if (!resources.contains(name)) {
            return Double.NaN;
        }
        Matcher value = Pattern.compile(RESOURCE.formatted(name)).matcher(resources);
        return value.find() ? Notation.leading(value.group(1)) : Double.NaN;
    }

    @Override
    public void withdraw(String inputName) {
        unnamed.removeIf(one -> one.file.equals(inputName));
    }

    @Override
    public void finish(EntrySink sink, Diagnostics diagnostics) {
        EntrySink.Batch batch = sink.newBatch();
        unnamed.forEach(one ->
                batch.add(one.run.set(Field.WORKFLOW_STEP, paths.rule(one.path)).job()));
        batch.commit();
        unnamed.clear();
    }
}
