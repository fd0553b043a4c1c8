package jobeff.source.workflow;

import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Amount.known;

import java.io.BufferedReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jobeff.model.Amount;
import jobeff.model.EntrySink;
import jobeff.model.Field;
import jobeff.model.Job;
import jobeff.model.JobId;
import jobeff.model.JobState;
import jobeff.model.Measured;
import jobeff.model.MemorySource;
import jobeff.model.Outcome;
import jobeff.model.Resources;
import jobeff.model.Times;
import jobeff.source.Diagnostics;
import jobeff.source.Input;
import jobeff.source.SavedFormat;
import jobeff.source.text.Notation;
import org.jspecify.annotations.Nullable;

/**
 * The efficiency report of Snakemake's Slurm plugin: sacct's rows for the numbered steps, and in early releases for the jobs too,
 * with no states or dates. Its own columns in seconds drop the days of a duration, so sacct's are read.
 */
final class EfficiencyReport implements SavedFormat {
    private static final List<String> MARKS =
            List.of("jobid", "elapsed", "totalcpu", "ncpus", "maxrss", "requestedmem_mb");
    private static final String DURATION = "(?:\\d+-\\d\\d:|\\d+:)?\\d\\d?:\\d\\d(?:[.,]\\d+)?";
    private static final String RUN = "\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}";

    private record ReportRow(
            boolean step, String comment, long elapsed, long cpuMillis, long cpus, long nodes, long peak, long asked) {}

    @Override
    public @Nullable Reading recognise(String head) {
        HeaderLine header = HeaderLine.find(head, names -> names.containsAll(MARKS));
        return header == null ? null : (input, query, sink, diagnostics) -> read(input, header, sink, diagnostics);
    }

    private static void read(Input input, HeaderLine header, EntrySink sink, Diagnostics diagnostics)
            throws IOException {
        BufferedReader lines = input.text();
        Map<JobId, Map<String, ReportRow>> jobs = new LinkedHashMap<>();
        long number = 0;
        input.nextRecord();
        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
            input.nextRecord();
            if (++number <= header.line() || header.repeatedOrEmpty(header.cells(line))) {
                continue;
            }
            Map<String, String> values = header.values(line);
            String id = values.getOrDefault("jobid", "");
            JobId job = TaskDialect.scheduled(id.replaceFirst("[.,].*", ""));
            ReportRow row = row(values, id.matches(".*[.,].*"));
            if (job == null || !known(row.elapsed) || !known(row.cpuMillis)) {
                diagnostics.skip(
                        input.name(),
                        number,
                        "it is not a whole row with a JobID, and an Elapsed and a TotalCPU like 01:20:00");
            } else {
                jobs.computeIfAbsent(job, key -> new LinkedHashMap<>()).put(id, row);
            }
        }
        // The plugin names the file and all its jobs after the run.
        Matcher run = Pattern.compile(RUN).matcher(input.name());
        String name = run.find() ? run.group() : null;
        EntrySink.Batch batch = sink.newBatch();
        jobs.forEach((id, rows) -> batch.add(job(id, name, new ArrayList<>(rows.values()))));
        batch.commit();
    }

    private static ReportRow row(Map<String, String> values, boolean step) {
        return new ReportRow(
                step,
                values.getOrDefault("rulename", ""),
                Notation.whole(seconds(values.getOrDefault("elapsed", ""))),
                Notation.whole(seconds(values.getOrDefault("totalcpu", "")) * 1000),
                Notation.count(values.get("ncpus")),
                Notation.count(values.get("nnodes")),
                Notation.bytes(values.getOrDefault("maxrss", "").replace(',', '.'), false),
                Notation.whole(mebibytes(values.getOrDefault("requestedmem_mb", "")) * Amount.MIB));
    }

    /** The plugin writes a decimal place, so a mark before three digits and that place sets thousands apart. */
    private static double mebibytes(String text) {
        String plain = text.replaceAll("\\h|[.,](?=\\d{3}[.,])", "").replace(',', '.');
        return plain.matches("\\d+(?:\\.\\d\\d?)?") ? Notation.leading(plain) : Double.NaN;
    }

    private static double seconds(String text) {
        if (!text.matches(DURATION)) {
            return Double.NaN;
        }
        int dash = text.indexOf('-');
        double seconds = 0;
        for (String part : text.substring(dash + 1).replace(',', '.').split(":", -1)) {
            seconds = seconds * 60 + Notation.leading(part);
        }
        return dash < 0 ? seconds : seconds + Notation.leading(text) * 86_400;
    }

    /** A job's own row has the sums of its steps. Without it, they are taken to have run one after another. */
    private static Job job(JobId id, @Nullable String name, List<ReportRow> rows) {
        List<ReportRow> whole = rows.stream().anyMatch(row -> !row.step)
                ? rows.stream().filter(row -> !row.step).toList()
                : rows;
        long nodes = Amount.or(largest(rows, ReportRow::nodes), 1);
        Resources asked =
                new Resources(nodes, largest(rows, ReportRow::cpus), UNKNOWN, largest(rows, ReportRow::asked), UNKNOWN);
        // MaxRSS is of the largest task, and the report does not say how many there were.
        long peak = nodes == 1 ? largest(rows, ReportRow::peak) : UNKNOWN;
        long cpuMillis =
                Amount.positive(whole.stream().mapToLong(ReportRow::cpuMillis).reduce(0, Amount::plus));
        return Job.of(id)
                .outcome(new Outcome(JobState.UNSTATED, UNKNOWN, UNKNOWN))
                .set(Field.STARTED, true)
                .times(new Times(
                        UNKNOWN,
                        UNKNOWN,
                        UNKNOWN,
                        whole.stream().mapToLong(ReportRow::elapsed).reduce(0, Amount::plus),
                        UNKNOWN))
                .requested(asked)
                .allocated(asked)
                .measured(new Measured(MemorySource.SNAKEMAKE, cpuMillis, peak, peak, UNKNOWN, UNKNOWN, UNKNOWN))
                .set(Field.NAME, name)
                .set(
                        Field.COMMENT,
                        rows.stream()
                                .map(ReportRow::comment)
                                .filter(comment -> !comment.isEmpty())
                                .findFirst()
                                .orElse(null))
                .job();
    }

    private static long largest(List<ReportRow> rows, ToLongFunction<ReportRow> figure) {
        return Amount.positive(rows.stream().mapToLong(figure).reduce(0, Math::max));
    }
}
