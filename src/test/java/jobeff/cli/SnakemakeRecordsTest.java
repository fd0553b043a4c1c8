package jobeff.cli;

import static jobeff.cli.Reply.number;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The rules of Snakemake's benchmarks, joined tables, and the Slurm plugin's efficiency report. */
class SnakemakeRecordsTest {
    private static final String HEADER = "s\th:m:s\tmax_rss\tcpu_time\n";
    private static final String ROW = "600\t0:10:00\t900\t590\n";
    private static final String REPORT =
            ",JobID,JobName,RuleName,Elapsed,TotalCPU,NNodes,NCPUS,MaxRSS,ReqMem,RequestedMem_MB\n";
    private static final String STEP =
            "2,801.0,python,rule_map_wildcards_s0,1-00:00:00,2-00:00:00,1,4,2048000K,,8000.0\n";

    @TempDir
    Path directory;

    private String benchmarks(String paths) throws IOException {
        for (String path : paths.split(" ", -1)) {
            Path file = directory.resolve("benchmarks/" + path + ".txt");
            Files.createDirectories(file.getParent());
            Files.writeString(file, HEADER + ROW);
        }
        return directory.resolve("benchmarks").toString();
    }

    @ParameterizedTest
    @CsvSource({
        "A.map B.map,map",
        "sketch_QX41ZT07.fastq.gz search_QX41ZT07.fastq.gz,sketch search",
        "S1/trim S2/trim,trim",
        "S1_bwa_mem S2_bwa_mem bwa_index,bwa_mem bwa_index",
        "align/wt1 align/wt2,align"
    })
    void aRuleIsThePathWithoutItsSamples(String paths, String rules) throws IOException {
        assertThat(new Jobeff()
                        .run("advise", benchmarks(paths), "--format", "json")
                        .column("workload"))
                .containsExactlyInAnyOrder(rules.split(" ", -1));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "liver.map brain.map",
                "liver/map brain/map",
                "map_liver map_brain sort_liver sort_brain",
                "S1 S2"
            })
    void aPathWithTwoReadingsGetsNoLines(String paths) throws IOException {
        Reply reply = new Jobeff().run("advise", benchmarks(paths), "--format", "snakemake");
        assertThat(reply.out()).doesNotContain("mem_mb");
        assertThat(reply.err()).contains("which part is the rule");
    }

    @ParameterizedTest
    @CsvSource({
        "run,rule_trim_wildcards_S1",
        "snakejob.trim.1.sh,''",
        "run,rule_batch_sort_trim",
        "run,rule_map_trim_zip"
    })
    void aRuleInBothBenchmarksAndAccountingCountsOnce(String name, String comment) throws IOException {
        benchmarks("trim/S1 map/S1 map/S2");
        Files.writeString(
                directory.resolve("sacct.psv"),
                "JobID|State|Start|End|Elapsed|NCPUS|JobName|Comment\n"
                        + "5|COMPLETED|2026-06-01T10:00:00|2026-06-01T10:10:00|00:10:00|2|" + name + "|" + comment
                        + "\n");
        Reply reply = new Jobeff().run("report", directory.toString(), "--format", "json");
        assertThat(reply.column("job_id")).containsExactlyInAnyOrder("5", "map/S1", "map/S2");
        assertThat(reply.warnings()).contains("repeated-rules");
    }

    @Test
    void aProfileSaysThatItLeavesOutPathsThatAreNoRule() throws IOException {
        assertThat(new Jobeff()
                        .run("advise", benchmarks("trim/S1 trim/S2 cnv/cover/S1 cnv/cover/S2"), "--format", "snakemake")
                        .out())
                .contains("trim:mem_mb", "get no lines (1 here)");
    }

    @Test
    void aProfileGetsItsDirectoryAndNamesIt() throws IOException {
        Path profile = directory.resolve("fast/config.yaml");
        new Jobeff().run("advise", benchmarks("trim/S1 trim/S2 trim/S3"), "--output", profile.toString());
        assertThat(profile).content().contains("mem_mb", "snakemake --profile " + profile.getParent() + " || ");
    }

    @ParameterizedTest
    @CsvSource({"90,1.5,540", "90,0,540", "90,539,539", "10,300,300"})
    void meanLoadGivesTheCpuTimeOfProcessesThatHadEnded(String load, String counted, double seconds) {
        JsonNode row = Jobeff.report(
                        "s\th:m:s\tmax_rss\tmean_load\tcpu_time\n600\t0:10:00\t900\t" + load + "\t" + counted + "\n")
                .rows()
                .get(0);
        assertThat(number(row, "cpu_seconds")).isEqualTo(seconds);
    }

    @Test
    void aBenchmarkIsFoundByTheIdThatIsShown() throws IOException {
        assertThat(new Jobeff()
                        .run("job", "trim/S2", benchmarks("trim/S1 trim/S2"), "--format", "json")
                        .column("job_id"))
                .containsExactly("trim/S2");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "s,h:m:s,path\n5,0:00:05,benchmarks/trim/S1.txt\n9,0:00:09,benchmarks/align/S1.txt\n",
                "\ts\th:m:s\trule\n0\t5\t0:00:05\ttrim\n1\t9\t0:00:09\talign\n",
                "==> trim/S1.txt <==\ns\th:m:s\n5\t0:00:05\n\n==> align/S1.txt <==\ns\th:m:s\n9\t0:00:09\n"
            })
    void aJoinedTableNamesEachRowsRule(String text) {
        Reply reply = Jobeff.report(text);
        assertThat(number(reply.only("workload", "trim"), "elapsed_seconds")).isEqualTo(5);
        assertThat(number(reply.only("workload", "align"), "elapsed_seconds")).isEqualTo(9);
    }

    @Test
    void filesJoinedWithNoNamesGetNoLines() throws IOException {
        Path all = Files.writeString(directory.resolve("all.tsv"), HEADER + ROW + HEADER + ROW);
        Reply reply = new Jobeff().run("advise", all.toString(), "--format", "snakemake");
        assertThat(reply.out()).doesNotContain("mem_mb");
        assertThat(reply.err()).contains("without naming their rules");
    }

    @Test
    void thousandsMayBeSetApart() {
        Reply reply = Jobeff.report(HEADER + "7 200,0\t2:00:00\t900\t56 000\n");
        assertThat(reply.total("cpu_seconds")).isEqualTo(56_000);
    }

    @Test
    void aLongRunWithNoCpuTimeWasNotMeasured() {
        JsonNode row =
                Jobeff.report(HEADER + "5100\t1:25:00\t31.2\t0.02\n").rows().get(0);
        assertThat(row.path("mem_peak_bytes").isNull()).isTrue();
        assertThat(row.path("cpu_seconds").isNull()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "0,801,run,rule_map_wildcards_s0,1-00:00:00,2-00:00:00,1,4,,8000M,8000.0\n"})
    void thePluginsReportHasARunForEachJob(String jobRow) {
        JsonNode row = Jobeff.report(REPORT + jobRow + STEP).only("workload", "map");
        assertThat(number(row, "elapsed_seconds")).isEqualTo(86_400);
        assertThat(number(row, "cpu_efficiency")).isEqualTo(0.5);
        assertThat(number(row, "mem_efficiency")).isEqualTo(0.25);
    }

    @Test
    void thePluginsReportAndAccountingCountAJobOnce() throws IOException {
        Files.writeString(directory.resolve("efficiency_report.csv"), REPORT + STEP);
        Files.writeString(
                directory.resolve("sacct.txt"),
                new Log()
                        .jobs(1, MadeUpJob.aJob().id(801).comment("rule_map_wildcards_s0"))
                        .toString());
        assertThat(new Jobeff()
                        .run("report", directory.toString(), "--format", "json")
                        .column("state"))
                .containsExactly("COMPLETED");
    }
}
