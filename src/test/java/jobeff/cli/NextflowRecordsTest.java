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

/** Nextflow's report, the folder around it, and traces that are hard to read. */
class NextflowRecordsTest {
    private static final String HEADER = "hash\tnative_id\tname\tstatus\trealtime\t%cpu\tpeak_rss\n";

    @TempDir
    Path directory;

    private static String page(String tasks) {
        return "<html><title>[a_b] Nextflow Workflow Report</title>\n" + "x".repeat(5 << 20)
                + "\nwindow.data_byprocess = {};\n  window.data = { \"trace\":" + tasks
                + ", \"summary\":[] };\n</html>";
    }

    private static String task(int number, String status) {
        return ("{`hash`:`ab\\/00000N`,`native_id`:`N`,`name`:`MAP (sN)`,`status`:`" + status
                        + "`,`realtime`:`600000`,`%cpu`:`100.0`,"
                        + "`peak_rss`:`1073741824`,`script`:`\\n echo \\'x\\'`,`cpus`:`4`,`memory`:`8589934592`}")
                .replace('`', '"')
                .replaceAll("N(?=[\")])", Integer.toString(number));
    }

    private static String row(int number, String status) {
        return "ab/00000" + number + "\t" + number + "\tMAP (s" + number + ")\t" + status + "\t10m\t100.0%\t1 GB\n";
    }

    private String write(String name, String text) throws IOException {
        return Files.writeString(directory.resolve(name), text).toString();
    }

    private Reply onFolder(String command) {
        return new Jobeff().run(command, directory.toString(), "--format", "json");
    }

    @Test
    void aFolderOfResumedRunsHasEachTaskOnceWithItsRequest() throws IOException {
        write("execution_report_1.html", page("[" + task(1, "COMPLETED") + "]"));
        write("execution_trace_1.txt", HEADER + row(1, "COMPLETED"));
        write("execution_report_2.html", page("[" + task(1, "CACHED") + "," + task(2, "COMPLETED") + "]"));
        write("execution_trace_2.txt", HEADER + row(1, "CACHED") + row(2, "COMPLETED"));
        write("execution_timeline_1.html", "<html>window.data = {}</html>");
        write("pipeline_dag_1.html", "<html></html>");
        write("params_1.json", "{\"input\": \"a.csv\"}");
        write("nf_core_demo_software_mqc_versions.yml", "MAP:\n  bwa: 1\n");
        write("samplesheet.valid.csv", "sample,fastq_1\ns1,a.fq\n");
        Reply reply = onFolder("report");
        assertThat(reply.column("cpu_efficiency")).containsExactly("0.25", "0.25");
        assertThat(reply.warnings()).isEmpty();
        write("execution_trace_3.txt", "damaged\n");
        assertThat(onFolder("report").warnings()).containsExactly("unread-file");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a_trace.txt", "z_trace.txt"})
    void aTraceWithNoIdsDoesNotRepeatTheReportsTasks(String name) throws IOException {
        write("report.html", page("[" + task(1, "COMPLETED") + "]"));
        write(name, "name\trealtime\tpeak_rss\nMAP (s1)\t10m\t1 GB\nMAP (s1)\t20m\t1 GB\n");
        assertThat(onFolder("report").column("elapsed_seconds")).containsExactlyInAnyOrder("600", "1200");
    }

    @Test
    void aReportPastItsTaskLimitSaysSo() {
        Jobeff.report(page("null")).isRefusal(1, "report.maxTasks", "trace");
    }

    @Test
    void aReportThatBreaksOffKeepsItsWholeTasks() {
        String page = page("[" + task(1, "COMPLETED") + "," + task(2, "COMPLETED") + "]");
        Reply reply = Jobeff.report(page.substring(0, page.length() - 40));
        assertThat(reply.column("job_id")).containsExactly("1");
        assertThat(reply.warnings()).containsExactly("cut-off");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "status\tscript\tcpus\trealtime\t%cpu\n|COMPLETED\t\n\tcut -d'\t' a\n\n  \t4\t10m\t100%\n",
                "script\tcpus\trealtime\t%cpu\n|\n  sort a\n  \t4\t10m\t100%\n",
                "status\tscript\tcpus\tenv\trealtime\t%cpu\n|COMPLETED\t\n\ta\n \t4\tA=1\t2\nB=2\n\t10m\t100%\n",
                "status\tcpus\trealtime\t%cpu\tscript\n|COMPLETED\t4\t10m\t100%\t\n\ta\tb\tc\td\te\n  \n"
            })
    void theFiguresAroundAScriptAreKept(String text) {
        String[] parts = text.split("\\|", -1);
        Reply reply = Jobeff.report(parts[0] + parts[1] + parts[1].replace("\t4\t", "\t2\t"));
        assertThat(reply.column("cpu_efficiency")).containsExactlyInAnyOrder("0.25", "0.5");
        assertThat(reply.warnings()).isEmpty();
    }

    @Test
    void aRowThatEndsInsideItsScriptIsReported() {
        Reply reply = Jobeff.report("hash\tscript\trealtime\nab/1\t\n a\nab/2\t\n b\n\t5s\n");
        assertThat(reply.column("job_id")).containsExactly("ab/2");
        assertThat(reply.warnings()).containsExactly("skipped-record");
    }

    @Test
    void aRowWhoseExitCodeIsNoNumberIsSkippedWithItsCause() {
        Reply reply = Jobeff.on(
                "task_id\tname\tstatus\texit\trealtime\n1\tMAP (a)\tFAILED\t137\t1m\n2\tMAP (b)\tFAILED\tNaN\t1m\n",
                "report",
                "--format",
                "json");

        assertThat(reply.column("state")).containsExactly("OUT_OF_MEMORY");
        assertThat(reply.err()).contains("exit 'NaN' is not a number");
    }

    @Test
    void aTaskIsFoundByTheIdThatIsShown() throws IOException {
        String trace = write(
                "trace.txt", HEADER + (row(1, "COMPLETED") + row(2, "COMPLETED")).replaceAll("\t\\d\t", "\tnf-x\t"));
        assertThat(new Jobeff()
                        .run("job", "ab/000002", trace, "--format", "json")
                        .column("name"))
                .containsExactly("MAP (s2)");
        new Jobeff().run("job", "ab/000002").isRefusal(2, "trace");
    }

    @Test
    void withNoRequestsTheLargestProcessComesFirst() throws IOException {
        write(
                "trace.txt",
                HEADER
                        + row(1, "COMPLETED")
                        + row(2, "COMPLETED")
                        + row(3, "COMPLETED").replace("MAP", "SORT").replace("10m", "3h"));
        assertThat(onFolder("advise").column("workload")).containsExactly("SORT", "MAP");
    }

    @Test
    void fewerCpusBringNoTimeLimitWhereNoneIsKnown() throws IOException {
        write(
                "trace.txt",
                "hash,name,status,realtime,%cpu,peak_rss,cpus,memory\nab/1,A (1),COMPLETED,20m,300%,2 GB,8,16 GB\nab/2,A (2),COMPLETED,30m,200%,4 GB,8,16 GB\n");
        assertThat(onFolder("advise").rows().get(0).path("lines").toString())
                .contains("cpus =")
                .doesNotContain("time =");
    }

    @ParameterizedTest
    @CsvSource({"58m 40s,1h,TIMEOUT", "5m,1h,FAILED", "5m,-,FAILED"})
    void exit140IsATimeoutOnlyNearTheLimit(String took, String limit, String state) {
        assertThat(Jobeff.report("hash,status,exit,realtime,time\nab/1,FAILED,140," + took + "," + limit + "\n")
                        .column("state"))
                .containsExactly(state);
    }

    @ParameterizedTest
    @CsvSource({"10m,8000,1024", "10m,1060,1060", "4s,8000,8000"})
    void theTracesPeakWinsOverOneThatMayBePageCache(String took, int accounted, int expected) throws IOException {
        write("trace.txt", HEADER + row(1, "COMPLETED").replace("10m", took));
        write(
                "sacct.txt",
                "JobID|JobName|State|Elapsed|TotalCPU|AllocCPUS|NNodes|NTasks|ReqMem|MaxRSS\n1|nf-MAP_(s1)|COMPLETED|00:10:00|11:00.000|4|1||8G|\n"
                        + "1.batch|batch|COMPLETED|00:10:00|11:00.000|4|1|1||" + accounted + "M\n");
        JsonNode run = onFolder("report").job("1");
        assertThat(number(run, "mem_peak_bytes") / Jobeff.MIB).isEqualTo(expected);
        assertThat(number(run, "cpu_seconds")).isEqualTo(660);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "TIMESTAMP          \tDURATION\tRUN NAME\tSTATUS\n",
                "/work/ab/0123456789abcdef0123456789abcd\n",
                "MAP (s1)\tab/012345\t10m\n"
            })
    void theOutputOfNextflowLogIsRefusedByName(String text) {
        Jobeff.report(text).isRefusal(1, "nextflow log", "trace");
    }
}
