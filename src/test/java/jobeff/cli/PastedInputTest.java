package jobeff.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static jobeff.cli.Jobeff.GIB;
import static jobeff.cli.Reply.number;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import jobeff.source.slurm.HostList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Accounting as people paste and keep it. */
class PastedInputTest {
    private static final String TABLE = """
            JobID           Elapsed      NCPUS   TotalCPU     MaxRSS State
            ------------ ---------- ---------- ---------- ---------- ----------
            41           12-00:00:00         10 60-00:00:+            COMPLETED
            41.batch     12-00:00:00         10 60-00:00:+   3145728K COMPLETED
            """;
    private static final String ROWS = "JobID|State|Elapsed|NCPUS|TotalCPU\n7|COMPLETED|01:00:00|2|01:00:00\n";

    @TempDir
    Path directory;

    static Stream<String> aFixedWidthTableIsReadAsSacctPrintedIt() {
        return Stream.of(
                TABLE,
                TABLE.indent(4),
                TABLE.replaceAll("(?m)^", ">> ") + ">>\n",
                "step done\n".repeat(300) + TABLE,
                TABLE.strip());
    }

    @ParameterizedTest
    @MethodSource
    void aFixedWidthTableIsReadAsSacctPrintedIt(String text) {
        Reply report = Jobeff.report(text, "--strict");

        assertThat(List.of("elapsed_seconds", "cpu_efficiency", "mem_peak_bytes"))
                .map(key -> number(report.job("41"), key))
                .containsExactly(12 * 86_400.0, 0.5, 3 * GIB);
    }

    @Test
    void whatCannotBeReadIsRefusedWithItsCause() {
        Jobeff.on(TABLE.replaceFirst("-.*\n", "")).isRefusal(1, "rule of dashes");
        Jobeff.on("     User JobID      Elapsed \n--------- ------- ---------- \n someone 8301      01:00:00 \n")
                .isRefusal(1, "does not line up");
        Jobeff.on("job_id;state;wall\n1;COMPLETED;60\n1;COMPLETED;90\n").isRefusal(1, "sacct's names");
        assertThat(Jobeff.report("6|COMPLETED|01:00:00|2|01:00:00\n" + ROWS).total("skipped_records"))
                .isEqualTo(1);
    }

    @Test
    void aHeaderIsOneEvenIfItsOtherColumnsAreNotRead() {
        assertThat(Jobeff.report("JobID|TotalCPU\n1|00:10:00\nJobID|AveCPU\n2|00:20:00\n")
                        .column("cpu_seconds"))
                .containsExactly("600", "null");
    }

    @Test
    void commentsAroundRowsWithNoHeaderAreNoRows() {
        assertThat(Jobeff.report("# one\n# two\n1|01:00:00\n# three\n", "--fields", "JobID,Elapsed")
                        .column("job_id"))
                .containsExactly("1");
    }

    @Test
    void theListOfNodesGivesTheirNumber() {
        assertThat(number(
                        Jobeff.report("JobID|Elapsed|NodeList|ReqMem\n1|01:00:00|r[1-2]n[01-03],x|2Gn\n")
                                .job("1"),
                        "mem_requested_bytes"))
                .isEqualTo(14 * GIB);
        assertThat(List.of("n[1-", "n[3-1]", "n[1-999999999]", "node[01-+"))
                .allMatch(list -> HostList.expand(list).isEmpty());
    }

    @Test
    void ownReportsInADirectoryAreSkippedAndNamed() throws IOException {
        Files.writeString(directory.resolve("sacct.txt"), ROWS);
        for (String extension : List.of("csv", "json", "jsonl", "txt", "html", "md", "tsv")) {
            new Jobeff()
                    .run(
                            "--demo",
                            "--output",
                            directory.resolve("week." + extension).toString());
        }
        Reply waste = new Jobeff().run("waste", "--custom-logs", directory.toString(), "--format", "json", "--strict");

        assertThat(waste.total("runs")).isEqualTo(1);
        assertThat(waste.err()).contains("week.csv is a report");
        new Jobeff()
                .run("--custom-logs", directory.resolve("week.csv").toString())
                .isRefusal(1, "jobeff export");
    }

    @Test
    void linksAreFollowedOnceAndADanglingOneIsNamed() throws IOException {
        Path top = Files.createDirectory(directory.resolve("top"));
        Files.writeString(
                Files.createDirectory(directory.resolve("old")).resolve("log"), "User|Elapsed\nann|01:00:00\n");
        for (String target : List.of("../old", "../old/log", ".", "gone")) {
            Files.createSymbolicLink(top.resolve("link" + target.length()), Path.of(target));
        }
        Reply waste = new Jobeff().run("waste", "--custom-logs", top.toString(), "--format", "json");

        assertThat(waste.total("runs")).isEqualTo(1);
        assertThat(waste.err()).contains("link4 is a link to nothing");
    }

    @ParameterizedTest
    @ValueSource(ints = {4, 11})
    void gzipDataThatIsCutShortSaysSo(int bytes) throws IOException {
        new Jobeff().reading(Arrays.copyOf(Jobeff.gzip(ROWS), bytes)).isRefusal(1, "cut short");
    }

    @ParameterizedTest
    @CsvSource({
        "CET-1CEST|M3.5.0|M10.5.0/3, true",
        "Europe/Berlin, false",
        "EST5EDT, false",
        "UTC0, false",
        "Etc/GMT+1, false"
    })
    void aPosixRuleForTheZoneIsWarnedOf(String zone, boolean warned) {
        assertThat(new Jobeff()
                        .variable("TZ", zone.replace('|', ','))
                        .reading(ROWS.getBytes(UTF_8))
                        .err()
                        .contains("--timezone"))
                .isEqualTo(warned);
    }
}
