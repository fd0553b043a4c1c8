package jobeff.cli;

import static jobeff.cli.Jobeff.GIB;
import static jobeff.cli.Jobeff.MIB;
import static jobeff.cli.Reply.number;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class SavedFormsTest {
    private static final String CLEAN = """
            JobID|JobName|User|State|Start|Elapsed|NCPUS|Timelimit|ReqMem|TotalCPU|MaxRSS
            7|fit|ann|COMPLETED|2026-03-01T10:00:00|01:00:00|4|02:00:00|8G|02:00:00|
            7.batch|batch||COMPLETED|2026-03-01T10:00:00|01:00:00|4|||00:30:00|1G
            7.0|fit||COMPLETED|2026-03-01T10:00:05|00:59:00|1|||01:30:00|2G
            8|plot|bo|FAILED|2026-03-01T12:00:00|00:10:00|1|02:00:00|8G|05:00.000|
            8.batch|batch||FAILED|2026-03-01T12:00:00|00:10:00|1|||05:00.000|4G
            """;

    @TempDir
    Path directory;

    private static void assertClean(Reply report) {
        assertThat(report.column("cpu_efficiency")).containsExactly("0.5", "0.5");
        assertThat(report.column("mem_efficiency")).containsExactly("0.25", "0.5");
        assertThat(report.column("name")).containsExactly("fit", "plot");
        assertThat(report.column("end")).containsExactly("2026-03-01T11:00:00+00:00", "2026-03-01T12:10:00+00:00");
        assertThat(report.total("skipped_records")).isZero();
    }

    private static String eachLine(UnaryOperator<String> change) {
        return CLEAN.lines().map(change).collect(Collectors.joining("\n", "", "\n"));
    }

    static Stream<String> resaved() {
        List<String> lines = CLEAN.lines().toList();
        return Stream.of(
                CLEAN,
                CLEAN.replace("|", ","),
                CLEAN.replace("|", ";"),
                CLEAN.replace("|", "\t"),
                CLEAN.replace("|", ";|;"),
                CLEAN.replace("|", "☃"),
                CLEAN.replace("|", " | "),
                CLEAN.replace("\n", "|\n"),
                CLEAN.replace("\n", "\r\n"),
                CLEAN.replace("\n", "\r"),
                CLEAN.strip(),
                "\uFEFF" + CLEAN,
                CLEAN.replace("\n", "\n\n"),
                CLEAN.replace("|", ",").replace("\n", "\n,,,,,,,,,,\n"),
                "Jobs of March, by user\n\n$ sacct -P -o JobID,State,Elapsed\n" + CLEAN,
                eachLine(line -> "\"" + line.replace("|", "\",\"") + "\""),
                eachLine(line -> line.replaceAll("\\|+$", "").replace("|", ";")),
                CLEAN.replace(
                        lines.get(0), lines.get(0).toUpperCase(Locale.ROOT).replace("NCPUS", "alloc_cpus")),
                CLEAN.replace("COMPLETED", "completed"),
                CLEAN.replace("2026-03-01T", "2026-03-01 "),
                CLEAN.replace("2026-03-01T", "01.03.2026 "),
                CLEAN.replace("2026-03-01T", "1 Mar 2026 "),
                CLEAN + CLEAN,
                String.join(
                        "\n", lines.get(0), lines.get(5), lines.get(3), lines.get(4), lines.get(2), lines.get(1), ""),
                CLEAN.replace("|", ",").replace("7.0,", "7,"));
    }

    @ParameterizedTest
    @MethodSource("resaved")
    void aFileAsPeopleSaveItGivesTheCleanResult(String text) {
        assertClean(Jobeff.report(text));
    }

    @Test
    void aFileWithNoHeaderNeedsItsColumnsNamed() {
        String rows = CLEAN.substring(CLEAN.indexOf('\n') + 1);
        String fields = CLEAN.lines().findFirst().orElseThrow().replace('|', ',');
        Jobeff.report(rows).isRefusal(1, "no header", "--fields");
        Jobeff.report(rows, "--fields", "JobID,State").isRefusal(1, "names 2 columns", "has 11");
        assertClean(Jobeff.report(rows, "--fields", fields));
        assertClean(Jobeff.report(rows.replace("|", "☃").replace("\n", "☃\n"), "--fields", fields));
        assertClean(Jobeff.report(rows.replace("|", "xx"), "--fields", fields, "--delimiter", "xx"));
    }

    @Test
    void withNoJobIdARowWithNoUserIsAStep() {
        assertClean(Jobeff.report(eachLine(line -> line.substring(line.indexOf('|') + 1))));
        Jobeff.report("State|Elapsed\nCOMPLETED|00:01:00\n").isRefusal(1, "neither a JobID nor a User");
    }

    @Test
    void joinedDumpsMayChangeTheirColumns() {
        Reply report = Jobeff.report(CLEAN + "Elapsed|JobID|CPUTimeRAW|TimelimitRaw\n00:10:00|9|1800|20\n");
        assertThat(number(report.job("9"), "cpus")).isEqualTo(3);
        assertThat(number(report.job("9"), "time_efficiency")).isEqualTo(0.5);
        assertThat(report.total("runs")).isEqualTo(3);
    }

    @Test
    void overlappingDumpsCountEachRunOnceInItsLatestState() throws IOException {
        Files.write(directory.resolve("a.gz"), Jobeff.gzip(CLEAN));
        Files.writeString(
                directory.resolve("b"),
                "JobID|State|Start|Elapsed|NCPUS\n7|RUNNING|2026-03-01T10:00:00|00:20:00|4\n5_[1-3]|PENDING|Unknown|00:00:00|1\n");
        Files.writeString(
                directory.resolve("c"),
                "JobID|State|Start|Elapsed|NCPUS\n5_[2-3]|PENDING|Unknown|00:00:00|1\n5_2|RUNNING|2026-03-01T10:00:00|00:20:00|1\n");
        Files.writeString(directory.resolve("notes.txt"), "Kept for the audit.\n");
        Reply report = new Jobeff().run("--custom-logs", directory.toString(), "--format", "json");
        assertClean(report);
        assertThat(report.total("unfinished")).isEqualTo(2);
        assertThat(report.err()).contains("notes.txt is not sacct output");
    }

    @ParameterizedTest
    @CsvSource({"4Gn, 8192", "500Mc, 4000", "0n, ", "1.50T, 1572864"})
    void oldMemoryRequestsAreForEachNodeOrCpu(String request, @Nullable Double mib) {
        JsonNode row = Jobeff.report("JobID|Elapsed|NNodes|NCPUS|ReqMem|AllocGRES\n1|01:00:00|2|8|" + request
                        + "|gpu:v100:2,nvme:9\n")
                .job("1");
        assertThat(row.get("mem_allocated_bytes").asDouble(-1)).isEqualTo(mib == null ? -1 : mib * MIB);
        assertThat(number(row, "gpus")).isEqualTo(2);
    }

    @Test
    void aCommaDelimiterDoesNotBreakTresLists() {
        JsonNode row = Jobeff.report(
                        "JobID,ReqTRES,AllocTRES,NodeList,Elapsed\n1,cpu=1,mem=1G,node=1,cpu=2,gres/gpu=1,mem=2G,node=1,n[1,3],01:00:00\n")
                .job("1");
        assertThat(number(row, "mem_requested_bytes")).isEqualTo(GIB);
        assertThat(number(row, "core_seconds")).isEqualTo(7200);
        assertThat(row.path("node_list").asText()).isEqualTo("n[1,3]");
    }

    @Test
    void textsWithPipesAndLineBreaksAreMendedOnlyWhereTheFiguresHaveOneReading() {
        Reply mended = Jobeff.report(CLEAN.replace("7|fit", "7|a|b\n\nc|4"));
        assertThat(mended.job("7").path("name").asText()).isEqualTo("a|b\n\nc|4");
        assertThat(number(mended.job("7"), "cpu_efficiency")).isEqualTo(0.5);
        Reply ambiguous = Jobeff.report("JobID|JobName|NCPUS|Comment|Elapsed\n1|a|2|4|b|01:00:00\n2|a|2|b|01:00:00\n");
        assertThat(ambiguous.column("job_id")).containsExactly("2");
        assertThat(ambiguous.err()).contains(":2: record skipped");
    }

    @Test
    void whatASpreadsheetDestroyedIsNamed() {
        Reply report = Jobeff.report(CLEAN.replace("|", ";")
                .replace(";01:00:00;4;02", ";01/01/1900 01:00;4;02")
                .replace("7.0;", "7;"));
        assertThat(report.err()).contains("Elapsed '01/01/1900 01:00'", "spreadsheet", "step 7.0");
        assertThat(report.job("7").get("cpu_efficiency").isNull()).isTrue();
    }

    @Test
    void aCutOffFileKeepsWhatIsWhole() throws IOException {
        Reply text = Jobeff.report(CLEAN + "9|late|ann|COMPL");
        assertThat(text.column("job_id")).containsExactly("7", "8");
        assertThat(text.err()).contains(":7: record skipped", "cut off");
        String json = Jobeff.text("slurm-26.05/sacct-duplicates.json.gz");
        Reply half = Jobeff.report(json.substring(0, json.indexOf("\"name\": \"timeout\"")));
        assertThat(half.column("job_id")).containsExactly("1", "2", "3");
        assertThat(half.err()).contains("cut off");
        byte[] zipped = Jobeff.gzip(new Log().jobs(3000).toString());
        Reply partial = new Jobeff().reading(Arrays.copyOf(zipped, zipped.length / 2), "--format", "json");
        assertThat(partial.total("runs")).isBetween(1000.0, 2000.0);
        assertThat(partial.warnings()).contains("cut-off");
    }

    @Test
    void theRepeatedHourIsToldApartByTheElapsedTime() {
        Reply report = Jobeff.report(
                "JobID|Submit|Start|End|Elapsed\n1|2026-10-25T01:00:00|2026-10-25T02:40:00|2026-10-25T02:10:00|00:30:00\n"
                        + "2|2026-10-25T01:00:00|2026-10-25T02:40:00|2026-10-25T03:10:00|00:30:00\n",
                "--timezone",
                "Europe/Berlin");
        assertThat(report.job("1").path("end").asText()).isEqualTo("2026-10-25T02:10:00+01:00");
        assertThat(report.job("2").path("start").asText()).isEqualTo("2026-10-25T02:40:00+01:00");
    }

    @Test
    void aCutIdBelongsToTheJobAboveOnlyIfTheRowIsAStep() {
        Reply report = Jobeff.report("""
                JobID           JobName    Elapsed  AllocCPUS     MaxRSS   TotalCPU
                ------------ ---------- ---------- ---------- ---------- ----------
                12345678_100        fit   01:00:00          2              01:00:00
                12345678_10+      batch   01:00:00          2         1G   01:00:00
                12345678_10+        fit   01:00:00          2              00:30:00
                12345678_10+      batch   01:00:00          2         2G   00:30:00
                """);
        assertThat(number(report.job("12345678_100"), "mem_peak_bytes")).isEqualTo(GIB);
        assertThat(number(report.job("12345678_10+"), "mem_peak_bytes")).isEqualTo(2 * GIB);
    }

    @Test
    void whatIsNotAccountingGetsOneLine() {
        Jobeff.report("name,age\nann,3\n".repeat(500)).isRefusal(1, "is not sacct output");
        Jobeff.report("JobID|State\n" + "x|y\n".repeat(500)).isRefusal(1, "no record could be read");
        Jobeff.report("23471690     toy_example+    8G   00:06:10\n").isRefusal(1, "fixed-width", "header");
        new Jobeff()
                .reading(CLEAN.getBytes(java.nio.charset.StandardCharsets.UTF_16), "report")
                .isRefusal(1, "UTF-8");
    }

    @Test
    void repeatedWarningsAreCappedAndCounted() {
        Reply report = Jobeff.report(CLEAN + "9|short\n".repeat(100));
        assertThat(report.total("skipped_records")).isEqualTo(100);
        assertThat(report.err()).hasLineCount(6).contains("95 more");
    }

    @Test
    void inputPastALimitIsRefused() {
        String endless = "x".repeat(6 << 20);
        Jobeff.report(CLEAN + endless).isRefusal(1, "limit of 4 MiB");
        Jobeff.report(CLEAN.replace("|", ",") + "\"" + endless).isRefusal(1, "limit of 4 MiB");
        Jobeff.report("{\"jobs\":[{\"name\":\"" + endless).isRefusal(1, "limit of 4 MiB");
        Jobeff.report("ClusterId = 1\nCmd = " + endless).isRefusal(1, "limit of 4 MiB");
        Jobeff.report("{\"jobs\":" + "[".repeat(5000)).isRefusal(1, "limit of 64");
    }

    @Test
    void aHugeRangeIsCountedNotExpanded() {
        assertThat(Jobeff.report("JobID|State\n1_[1-4000000000:2,7]|PENDING\n").total("unfinished"))
                .isEqualTo(2_000_000_001.0);
    }

    @Test
    void aStepFindsItsJobWhateverTheCaseOfItsCluster() {
        String log = """
                JobID|Cluster|State|Elapsed|NCPUS|MaxRSS
                1|ATLAS|COMPLETED|01:00:00|1|
                1.batch|atlas|COMPLETED|01:00:00|1|2K
                1|boreas|COMPLETED|01:00:00|1|
                1.batch|boreas|COMPLETED|01:00:00|1|3K
                """;
        assertThat(Jobeff.report(log).column("mem_peak_bytes")).containsExactly("2048", "3072");
    }
}
