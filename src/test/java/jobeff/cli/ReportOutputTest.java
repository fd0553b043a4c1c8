package jobeff.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static jobeff.cli.MadeUpJob.aJob;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import jobeff.cli.output.Destination;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReportOutputTest {
    private static final Log TWO = new Log()
            .job(aJob().cpus(4).name("数据=x"))
            .job(aJob().name("=1+1").state("FAILED").exit("2:0").busyCpus(0.1).user("bo"));

    @TempDir
    Path directory;

    @Test
    void theTableLinesUpWideCharactersAndEndsWithTheWaste() {
        assertThat(TWO.text("-o", "JobID,JobName,CPUEff,MaxRSS").out()).isEqualTo("""
                 Job | Name   | CPU eff | Mem used
                -----+--------+---------+---------
                 100 | 数据=x |   25.0% |       1G
                 101 | =1+1   |   10.0% |       1G

                2 runs ended from 2026-06-01 01:00:00 to 2026-06-01 03:00:00 UTC.
                CPU efficiency 22.0%: 3.90 of 5.00 core-hours wasted.
                Memory efficiency 12.5%: 14.0 of 16.0 GiB-hours unused.
                """);
    }

    @Test
    void flatFormatsHaveKeysBaseUnitsAndInertText() {
        String[] columns = {"-o", "job_id,name,cpu_efficiency,gpu_efficiency,end"};
        assertThat(TWO.text(Jobeff.with(columns, "--format", "csv")).out())
                .isEqualTo(
                        "job_id,name,cpu_efficiency,gpu_efficiency,end\r\n100,数据=x,0.25,,2026-06-01T01:00:00+00:00\r\n101,'=1+1,0.1,,2026-06-01T03:00:00+00:00\r\n");
        assertThat(TWO.text("-o", "job_id,cpus", "--format", "tsv", "-n").out()).isEqualTo("100\t4\n101\t1\n");
        assertThat(TWO.text("-o", "name,gpu_efficiency", "--format", "jsonl", "--top", "1")
                        .out())
                .isEqualTo("{\"name\":\"数据=x\",\"gpu_efficiency\":null}\n");
        assertThat(TWO.text("--format", "csv", "--section", "totals").out())
                .startsWith("runs,core_seconds,")
                .contains("\r\n2,18000,");
        assertThat(new Log()
                        .job(aJob().seconds(10_000_000).busyCpus(1e-7))
                        .text("-o", "cpu_efficiency", "--format", "csv", "-n")
                        .out())
                .isEqualTo("0.0000001\r\n");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "report",
                "job 100",
                "waste --by name",
                "advise",
                "report --format csv",
                "report --format json",
                "report --format markdown",
                "export",
                "waste --by name --format prometheus"
            })
    void controlCharactersNeverReachATerminal(String command) {
        byte[] log = new Log()
                .jobs(3, aJob().name("a\u001b[2Jb\u009bc\u202ed"))
                .toString()
                .getBytes(UTF_8);
        Reply answer = new Jobeff().terminal(200).variable("NO_COLOR", "1").reading(log, command.split(" "));
        assertThat(answer.out()).contains("Jb").doesNotContain("\u001b", "\u009b", "\u202e");
    }

    @ParameterizedTest
    @ValueSource(strings = {"report", "report --steps", "summary", "waste", "advise", "queue", "job 48101,48164"})
    void everyPageFitsEightyColumns(String command) {
        String page = new Jobeff()
                .terminal(80)
                .run(Jobeff.with(command.split(" "), "--demo", "--color", "never"))
                .out();
        assertThat(page.lines()).hasSizeGreaterThan(10).allMatch(line -> line.length() <= 80);
    }

    @Test
    void poorFiguresAreColouredOnATerminalUnlessColourIsRefused() {
        byte[] log = TWO.toString().getBytes(UTF_8);
        assertThat(new Jobeff().terminal(120).reading(log).out()).contains("\u001b[31m10.0%", "\u001b[33m25.0%");
        assertThat(new Jobeff()
                        .terminal(120)
                        .variable("NO_COLOR", "1")
                        .reading(log)
                        .printed())
                .doesNotContain("\u001b");
        assertThat(TWO.text().printed()).doesNotContain("\u001b");
    }

    @Test
    void aLargeArrayFoldsOnATerminalOnly() {
        assertThat(new Jobeff().terminal(200).run("--demo").out())
                .contains("48164 ×30")
                .doesNotContain("48164_7");
        for (String option : List.of("--expand", "--state=all", "--below=99", "--format=csv")) {
            assertThat(new Jobeff().terminal(200).run("--demo", option).out())
                    .as(option)
                    .contains("48164_7");
        }
        assertThat(new Jobeff().run("--demo").out()).contains("48164_7");
    }

    @Test
    void markdownEscapesItsMarkup() {
        assertThat(new Log()
                        .job(aJob().name("<b>*x*|[y](z)"))
                        .text("-o", "name", "--format", "markdown")
                        .out())
                .startsWith("| Name |\n| --- |\n| \\<b\\>\\*x\\*\\|\\[y\\](z) |\n");
    }

    @Test
    void theCardHasSeffsLabelsAndSaysWhereItDiffers() {
        assertThat(new Jobeff()
                        .run("11", "--custom-logs", "testdata/slurm-26.05/rich-exact.usv")
                        .out())
                .contains(
                        "Job ID: 11\n",
                        "Cluster: lab\n",
                        "User/Group: carol/biology\n",
                        "State: COMPLETED (exit code 0)\n",
                        "Cores per node: 2\n",
                        "CPU Utilized: 00:00:04\n",
                        "of 00:00:36 core-walltime\n",
                        "Job Wall-clock time: 00:00:18\n",
                        "Memory Utilized: 403.86 MiB\n",
                        "Memory Efficiency: 39.44% of 1.00 GiB\n",
                        "Wait time: 00:00:01\n",
                        "seff prints only the largest");
    }

    @Test
    void anArrayShowsItsOutliersAndHowToResubmitEachKindOfFailure() {
        Log log = new Log();
        for (int task = 1; task <= 30; task++) {
            boolean failed = task == 3 || task == 7 || (task >= 10 && task <= 20);
            log.job(aJob().id("5_" + task)
                    .state(failed ? "FAILED" : task == 25 ? "TIMEOUT" : "COMPLETED")
                    .exit(failed ? "1:0" : "0:0")
                    .peakMib(task == 2 ? 7000 : 1000));
        }
        assertThat(log.text("job", "5").out())
                .contains(
                        "Tasks: 30 (16 COMPLETED, 13 FAILED, 1 TIMEOUT)",
                        "sbatch --array=3,7,10-20 work",
                        "\nsbatch --array=25 --time=06:00:00 work\n",
                        "90-100% |" + "█".repeat(40) + " 30")
                .containsPattern("5_2 .*much more memory");
    }

    @Test
    void csvDirectoryWritesThreeFilesForEachUserAndSaysNothing() throws IOException {
        Path target = directory.resolve("week");
        Reply answer = new Log()
                .job()
                .job(aJob().busyCpus(0.5))
                .job(aJob().user("../../evil"))
                .text("--csv-dir", target.toString());
        assertThat(answer).isEqualTo(new Reply(0, "", ""));
        assertThat(Stream.of("eff", "loweff", "alleff"))
                .map(kind ->
                        Files.readAllLines(target.resolve(kind + "_ann.csv")).size())
                .containsExactly(3, 2, 5);
        assertThat(Files.readString(target.resolve("index.csv")))
                .contains("ann,2,1,eff_ann.csv,loweff_ann.csv,alleff_ann.csv", "eff_..%2F..%2Fevil.csv");
        assertThat(directory.toFile().list()).containsExactly("week");
        assertThat(target.toFile().list()).hasSize(7);
    }

    @Test
    void aFailedCommandLeavesTheEarlierFileIntact() throws IOException {
        Path file = Files.writeString(directory.resolve("out.csv"), "earlier");
        assertThat(TWO.text("--output", file.toString(), "--section", "nothing").status())
                .isEqualTo(2);
        assertThatThrownBy(() -> Destination.replacing(file).write(stream -> {
                    stream.write(new byte[1 << 20]);
                    throw new IOException("No space left on device");
                }))
                .hasMessageContaining("out.csv: No space left");
        assertThat(file).hasContent("earlier");
        assertThat(directory.toFile().list()).containsExactly("out.csv");
        assertThat(TWO.text("--output", file.toString()).printed()).isEmpty();
        assertThat(Files.readString(file)).startsWith("job_id,attempt,");
    }

    @ParameterizedTest
    @CsvSource({
        "Broken pipe, 0, ''",
        "No space left on device, 1, jobeff: cannot write the output: No space left on device"
    })
    void aClosedPipeEndsQuietlyAndAFullDiskDoesNot(String fault, int status, String message) {
        OutputStream failing = new org.apache.commons.io.output.BrokenOutputStream((Throwable) new IOException(fault));
        for (String format : List.of("table", "json", "html")) {
            Reply answer = new Jobeff().writingTo(failing).run("--demo", "--format", format);
            assertThat(answer.status()).isEqualTo(status);
            assertThat(answer.err().strip()).isEqualTo(message);
        }
    }
}
