package jobeff.cli;

import static jobeff.cli.MadeUpJob.aJob;
import static jobeff.cli.Reply.number;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Nextflow's traces and Snakemake's benchmarks, alone and with accounting. */
class WorkflowRecordsTest {
    private static final String RAW = "testdata/nextflow-24.10.0/raw/";
    private static final String RESUMED = "testdata/nextflow-24.10.0/resumed/trace.txt";
    private static final String TRACE = """
  native_id,name,status,exit,submit,duration,realtime,%cpu,peak_rss,cpus,memory,time
  7,A:B (s1),COMPLETED,0,2026-06-01 10:00:00.5,1h 2m,1h 1m 40s,150.0%,1.5 GB,2,6 GB,1d 2h
  nf-ab12,A:B (s2),FAILED,137,2026-06-01 10:00:00.5,2m,933ms,-,-,2,6 GB,1d 2h
  """;

    @TempDir
    Path directory;

    private static List<JsonNode> rows(String... paths) {
        String[] arguments = Stream.concat(
                        Stream.of("report", "--format", "json"),
                        Stream.of(paths).flatMap(path -> Stream.of("--custom-logs", path)))
                .toArray(String[]::new);
        return new Jobeff().run(arguments).rows();
    }

    private static JsonNode job(List<JsonNode> rows, String id) {
        return rows.stream()
                .filter(row -> row.path("job_id").asText().equals(id))
                .findFirst()
                .orElseThrow();
    }

    @Test
    void unitsForPeopleAreRead() {
        List<JsonNode> rows = Jobeff.report(TRACE).rows();
        JsonNode good = job(rows, "7");
        assertThat(good.path("workload").asText()).isEqualTo("A:B");
        assertThat(number(good, "cpu_seconds")).isEqualTo(1.5 * 3700);
        assertThat(number(good, "mem_efficiency")).isEqualTo(0.25);
        assertThat(number(good, "time_limit_seconds")).isEqualTo(26 * 3600);
        assertThat(number(good, "wait_seconds")).isEqualTo(20);
        assertThat(rows.get(1).path("state").asText()).isEqualTo("OUT_OF_MEMORY");
        assertThat(rows.get(1).path("cpu_seconds").isNull()).isTrue();
    }

    @Test
    void aTraceThatASpreadsheetSavedReadsTheSame() {
        String saved = "Run of June\r\n\r\n"
                + TRACE.lines()
                        .map(line -> '"' + line.replace(",", "\";\"") + "\"\r\n")
                        .collect(Collectors.joining(";;;\r\n"))
                        .replace("status", "Status");
        assertThat(Jobeff.report(saved).rows()).isEqualTo(Jobeff.report(TRACE).rows());
    }

    @Test
    void aScriptOfSeveralLinesIsOneTask() {
        Reply reply = Jobeff.report(
                "hash\tname\tstatus\trealtime\tscript\texit\naa/1\tA\tCOMPLETED\t5000\t\n  sort a\n  gzip b\n\t0\n");
        assertThat(reply.rows())
                .singleElement()
                .satisfies(row -> assertThat(number(row, "elapsed_seconds")).isEqualTo(5));
        assertThat(reply.err()).isEmpty();
    }

    @Test
    void aDefaultTraceHasUseAndNoEfficiency() {
        JsonNode task = job(rows(RESUMED), "27");
        assertThat(task.path("mem_efficiency").isNull()).isTrue();
        assertThat(task.path("cpu_efficiency").isNull()).isTrue();
        // The task held 200 MiB, beside the interpreter.
        assertThat(number(task, "mem_peak_bytes") / Jobeff.MIB).isBetween(200.0, 212.0);
        assertThat(new Jobeff().run("advise", RESUMED).out()).contains("trace.fields", "enough for most tasks");
    }

    @Test
    void aCachedTaskCountsOnceAcrossFiles() throws IOException {
        long fresh = Files.readAllLines(Path.of(RESUMED)).stream()
                .skip(1)
                .filter(line -> !line.contains("CACHED"))
                .count();
        assertThat(rows(RESUMED, RAW + "trace.txt")).hasSize(26 + (int) fresh);
    }

    @Test
    void aJoinedRunHasTheSchedulersStateAndTheEnginesNames() {
        for (List<JsonNode> rows :
                List.of(rows(RAW + "trace.txt", RAW + "sacct.psv"), rows(RAW + "sacct.psv", RAW + "trace.txt"))) {
            assertThat(rows).hasSize(26);
            assertThat(Stream.of("state", "user", "workload")
                            .map(key -> job(rows, "41").path(key).asText()))
                    .containsExactly("OUT_OF_MEMORY", "alice", "LAB_DEMO:DEMO:ASSEMBLE");
        }
    }

    @Test
    void anIdAloneJoinsNothing() throws IOException {
        Path trace = Files.writeString(directory.resolve("trace.csv"), TRACE);
        Path other = Files.writeString(
                directory.resolve("sacct.txt"), new Log().jobs(1, aJob().id(7)).toString());
        assertThat(rows(trace.toString(), other.toString()))
                .extracting(row -> row.path("workload").asText())
                .containsExactlyInAnyOrder("A:B", "A:B", "work");
    }

    @Test
    void anExportKeepsTheTasks() {
        String export = new Jobeff().run("export", "--custom-logs", RESUMED).out();
        assertThat(Jobeff.report(export).rows()).containsExactlyInAnyOrderElementsOf(rows(RESUMED));
    }

    @ParameterizedTest
    @ValueSource(strings = {"benchmarks", "sacct.psv"})
    void snakemakesRulesAreKnownFromPathsAndFromJobNames(String path) {
        assertThat(rows("testdata/snakemake-7.21.0/" + path).stream()
                        .map(row -> row.path("workload").asText())
                        .distinct())
                .containsExactlyInAnyOrder("align", "assemble", "trim");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "s\th:m:s\tmax_rss\tcpu_time\tjobid\trule_name\tthreads\tresources\n100.2\t0:01:40\t250\t0\t1\tmap\t2\t{'mem_mb': 1000}\n",
                "{\"s\": \"100.2\", \"h:m:s\": \"0:01:40\", \"max_rss\": 250, \"cpu_time\": 0, \"rule_name\": \"map\", \"threads\": 2, \"resources\": {\"mem_mb\": 1000}}\n"
            })
    void anExtendedBenchmarkHasItsRequestAndZeroIsUnknown(String text) {
        JsonNode row = Jobeff.report(text).rows().get(0);
        assertThat(row.path("workload").asText()).isEqualTo("map");
        assertThat(number(row, "mem_efficiency")).isEqualTo(0.25);
        assertThat(number(row, "core_seconds")).isEqualTo(200);
        assertThat(row.path("cpu_seconds").isNull()).isTrue();
    }

    /** Six tasks are each killed twice, and all but perhaps the last then succeed. */
    private static String retriedTasks(boolean lastSucceeds) {
        StringBuilder trace =
                new StringBuilder("hash\tname\tstatus\texit\tsubmit\tduration\trealtime\t%cpu\tpeak_rss\n");
        for (int attempt = 1; attempt <= 3; attempt++) {
            for (int task = 1; task <= (attempt < 3 || lastSucceeds ? 6 : 5); task++) {
                trace.append("a" + attempt + "/00000" + task + "\tmap (s" + task + ")\t"
                        + (attempt < 3 ? "FAILED\t137" : "COMPLETED\t0") + "\t2026-06-01 1" + attempt
                        + ":00:00\t1h\t1h\t300%\t2 GB\n");
            }
        }
        return trace.toString();
    }

    @Test
    void everyKilledAttemptIsCounted() {
        assertThat(Jobeff.on(retriedTasks(true), "advise").out())
                .contains(
                        "12 of 18 attempts ended OUT_OF_MEMORY, after 12 hours in all. Each of those tasks succeeded on a retry.");
        assertThat(Jobeff.on(retriedTasks(false), "advise").out())
                .contains("12 of 17 attempts", "Find the cause")
                .doesNotContain("succeeded on a retry");
    }

    @Test
    void aCpuCountIsNotSaidToCoverEveryTask() {
        assertThat(Jobeff.on(retriedTasks(true), "advise").out()).contains("3, enough for most tasks");
    }

    @Test
    void aDateThatMayStartWithItsDayIsRefused() {
        Jobeff.report(TRACE.replace("2026-06-01", "01/06/2026")).isRefusal(1, "01/06/2026", "2026-12-27");
    }
}
