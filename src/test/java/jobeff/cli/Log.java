package jobeff.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jobeff.model.Field;
import jobeff.model.Run;
import jobeff.model.Settings;
import jobeff.model.Window;
import jobeff.source.Diagnostics;
import jobeff.source.Input;
import jobeff.source.Query;
import jobeff.source.SavedFormat;
import jobeff.source.TextOptions;
import jobeff.source.slurm.text.SacctText;
import jobeff.store.RunTable;
import jobeff.store.RunTableBuilder;

/** Writes sacct output for made-up jobs. */
public final class Log {
    public static final long START = Instant.parse("2026-06-01T00:00:00Z").getEpochSecond();

    /** In the order in which they are written. An optional column is left out unless some job has a value for it. */
    enum Column {
        ID("JobID"),
        USER("User"),
        ACCOUNT("Account"),
        PARTITION("Partition"),
        STATE("State"),
        EXIT_CODE("ExitCode"),
        SUBMIT("Submit"),
        START("Start"),
        END("End"),
        ELAPSED("ElapsedRaw"),
        LIMIT("TimelimitRaw"),
        ASKED_CPUS("ReqCPUS"),
        ASKED_MEMORY("ReqMem", true),
        ALLOCATION("AllocTRES"),
        TOTAL_CPU("TotalCPU"),
        LARGEST_TASK("MaxRSS"),
        TASKS("NTasks", true),
        USAGE_IN("TRESUsageInTot", true),
        USAGE_OUT("TRESUsageOutTot", true),
        CLUSTER("Cluster", true),
        NODE_LIST("NodeList", true),
        WORK_DIRECTORY("WorkDir", true),
        SUBMIT_LINE("SubmitLine", true),
        COMMENT("Comment"),
        NAME("JobName");

        private final String header;
        private final boolean optional;

        Column(String header) {
            this(header, false);
        }

        Column(String header, boolean optional) {
            this.header = header;
            this.optional = optional;
        }

        private String cell(Map<Column, Object> row) {
            return row.getOrDefault(this, "").toString();
        }
    }

    private final List<Map<Column, Object>> rows = new ArrayList<>();
    private int jobs;

    public Log job() {
        return job(MadeUpJob.aJob());
    }

    public Log job(MadeUpJob job) {
        rows.addAll(job.rows(jobs++));
        return this;
    }

    public Log jobs(int count) {
        return jobs(count, MadeUpJob.aJob());
    }

    public Log jobs(int count, MadeUpJob job) {
        IntStream.range(0, count).forEach(index -> job(job));
        return this;
    }

    public Reply json(String... arguments) {
        return Jobeff.report(toString(), arguments);
    }

    public Reply text(String... arguments) {
        return Jobeff.on(toString(), arguments);
    }

    /** The runs as jobeff reads them, for tests that go around the command line. */
    public List<Run> runs() {
        return runs(Settings.DEFAULT);
    }

    public List<Run> runs(Settings settings) {
        return read(toString(), SacctText::new, settings);
    }

    /** The runs in a text of any scheduler's format. */
    public static List<Run> read(String text, Function<TextOptions, SavedFormat> format, Settings settings) {
        RunTableBuilder builder = new RunTableBuilder();
        Diagnostics diagnostics = new Diagnostics();
        try (Input input = new Input("log", new ByteArrayInputStream(text.getBytes(UTF_8)))) {
            input.readAs(
                    format.apply(
                            new TextOptions(List.of(), null, ZoneOffset.UTC, settings, 1, TextOptions.BLOCK_BYTES)),
                    new Query(Window.OPEN, Map.of(), false, List.of(), Set.of(Field.values()), Set.of()),
                    builder,
                    diagnostics);
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        assertThat(diagnostics.skipped()).as("rows that could not be read").isZero();
        RunTable table = builder.build(settings);
        List<Run> runs = new ArrayList<>();
        IntStream.range(0, table.parts()).forEach(part -> table.scan(part, row -> runs.add(row.run())));
        return runs;
    }

    @Override
    public String toString() {
        List<Column> columns = Stream.of(Column.values())
                .filter(column -> !column.optional
                        || rows.stream().anyMatch(row -> !column.cell(row).isEmpty()))
                .toList();
        StringBuilder text = new StringBuilder(line(columns, column -> column.header));
        rows.forEach(row -> text.append(line(columns, column -> column.cell(row))));
        return text.toString();
    }

    private static String line(List<Column> columns, Function<Column, String> cell) {
        return columns.stream().map(cell).collect(Collectors.joining("|", "", "\n"));
    }
}
