package jobeff.cli;

import static jobeff.cli.Reply.number;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PbsTest {
    private static final String LOG = "openpbs-23.06.06/accounting-20261225.gz";

    @TempDir
    Path directory;

    private static String ended(String more) {
        return "01/02/2026 10:00:00;E;7.srv;user=ann queue=q ctime=1767340000 start=1767340000 end=1767340600 Resource_List.walltime=01:00:00 resources_used.cput=600 resources_used.mem=1024kb resources_used.walltime=00:10:00 "
                + more + "\n";
    }

    @Test
    void jobsMatchTheirTruth() {
        Reply report = Jobeff.file(LOG, "report");
        // Reruns have a line for each attempt, 0 ended between two samples, 23 left its session, and 54 and 55 have no
        // record of use.
        LabTruth truth =
                LabTruth.of("openpbs-23.06.06", line -> line[0].replace(".head", ""), "0", "6", "23", "53", "54", "55");
        truth.check(report, Set.of("16", "17"), 1.0, 12 * Jobeff.MIB);
        assertThat(truth.jobs()).hasSizeGreaterThan(30);
        assertThat(Stream.of("3", "4", "29", "31", "54")
                        .map(id -> report.job(id).path("state").asText()))
                .containsExactly("TIMEOUT", "CANCELLED", "FAILED", "OUT_OF_MEMORY", "NODE_FAIL");
        assertThat(report.where("job_id", "6"))
                .extracting(row -> row.path("state").asText())
                .containsExactly("REQUEUED", "COMPLETED");
        assertThat(report.where("name", "array-of-4"))
                .extracting(row -> row.path("job_id").asText())
                .containsExactly("24[1]", "24[3]", "24[5]", "24[7]");
        assertThat(Jobeff.file(LOG, "job", "24[3].head").column("cluster")).containsExactly("head");
    }

    @ParameterizedTest
    @ValueSource(strings = {"qstat-fxt.txt.gz", "qstat-fxtw.txt.gz", "qstat-fxt.json.gz", "qstat-fxt.dsv.gz"})
    void everyFormOfQstatGivesTheLogsRuns(String file) {
        String[] report = {
            "report",
            "--not-state",
            "REQUEUED,PENDING,RUNNING,HELD",
            "--min-elapsed",
            "1s",
            "-o",
            "job_id,user,name,state,attempt,elapsed_seconds,cpu_seconds,mem_peak_bytes,core_seconds,node_list"
        };
        Predicate<JsonNode> plain =
                row -> !Set.of("52", "54").contains(row.path("job_id").asText());

        assertThat(Jobeff.file("openpbs-23.06.06/" + file, report).rows().stream()
                        .filter(plain))
                .hasSizeGreaterThan(50)
                .containsExactlyElementsOf(
                        Jobeff.file(LOG, report).rows().stream().filter(plain).toList());
    }

    @Test
    void arraysWithoutTheirTasksAreAGapAndInvalidVariablesCostNothing() {
        String json = Jobeff.text("openpbs-23.06.06/qstat-fxt.json.gz");

        assertThat(Jobeff.file("openpbs-23.06.06/qstat-fx.txt.gz", "report").warnings())
                .contains("array-parents");
        assertThat(Jobeff.report(json.replace(
                                "\"PBS_O_SYSTEM\":", "\"A\":005,\n\"B\":\"x\"y\\q() {\n}\",\n\"PBS_O_SYSTEM\":"))
                        .rows())
                .isEqualTo(Jobeff.report(json).rows());
    }

    @ParameterizedTest
    @CsvSource({
        "exec_host=n/0-3 Exit_status=-11, TIMEOUT, 4",
        "exec_host=n/0+n/1 Resource_List.ncpus=1 Exit_status=-10, OUT_OF_MEMORY, 2",
        "project=p exec_host=n/0*4 Resource_List.ncpus=4 Exit_status=-10, FAILED, 4"
    })
    void torqueAndOpenPbsMeanDifferentThingsByOneCode(String record, String state, int cpus) {
        JsonNode row = Jobeff.report(ended(record)).job("7");

        assertThat(row.path("state").asText()).isEqualTo(state);
        assertThat(number(row, "cpus")).isEqualTo(cpus);
    }

    @Test
    void xmlExpandsNoEntityAndLsfIsNamed() throws IOException {
        String secret =
                Files.writeString(directory.resolve("secret"), "hidden").toUri().toString();
        String job =
                "<Data><Job><Job_Id>1.s</Job_Id><Job_Name>%s</Job_Name><job_state>C</job_state><exec_host>n/0</exec_host><exit_status>0</exit_status></Job></Data>";

        assertThat(Jobeff.report(job.formatted("a&amp;b")).column("name")).containsExactly("a&b");
        Jobeff.on("<!DOCTYPE Data [<!ENTITY x SYSTEM \"" + secret + "\">]>" + job.formatted("&x;"))
                .isRefusal(1, "XML is broken");
        Jobeff.on("\"JOB_FINISH\" \"10.1\" 1 2\n").isRefusal(1, "LSF", "not supported");
    }

    @Test
    void adviceIsForEachChunkAndEditsAScript() throws IOException {
        String log = IntStream.range(0, 40)
                .mapToObj(run -> ended(
                                "jobname=fit project=p exec_host=n/0*1+n/1*1 Resource_List.ncpus=2 Resource_List.mem=64gb Resource_List.select=2:ncpus=1:mpiprocs=1:mem=32gb Exit_status=0")
                        .replace(";7.", ";" + run + ".")
                        .replace("=17673", "=176" + (10 + run))
                        .replace("cput=600", "cput=1190")
                        .replace("1024kb", "4gb"))
                .collect(Collectors.joining());
        Path script = Files.writeString(
                directory.resolve("fit.sh"),
                "#!/bin/bash\n#PBS -N fit\n#PBS -l select=2:ncpus=1:mpiprocs=1:mem=32gb,walltime=1:00:00 # why\n./fit\n");
        long chunk = (long) number(Jobeff.report(log, "advise").rows().get(0), "advised_mem_bytes") / 2;
        String line = "#PBS -l select=2:ncpus=1:mpiprocs=1:mem="
                + (chunk % (1 << 30) == 0 ? (chunk >> 30) + "gb" : (chunk >> 20) + "mb");

        assertThat(chunk).isBetween(2L << 30, 16L << 30);
        assertThat(Jobeff.on(log, "advise").out()).contains(line);
        assertThat(Jobeff.on(log, "advise", "--script", script.toString(), "--write")
                        .status())
                .isZero();
        assertThat(script).content().contains(line + ",walltime=").endsWith(" # why\n./fit\n");
    }

    @ParameterizedTest
    @CsvSource({"True, 7, 0", "True, 30, 1", "False, 7, 1"})
    void liveItAsksInBatchesAndSaysWhenHistoryFallsShort(String history, String days, int gaps) throws IOException {
        Files.writeString(directory.resolve("jobs"), Jobeff.text("openpbs-23.06.06/qstat-fxt.txt.gz"));
        Map<String, String> programs = Map.of(
                "qselect",
                "/usr/bin/seq -f %g.head 450",
                "qstat",
                "echo $# >>$0.calls; case $* in -Bf) echo job_history_enable = " + history
                        + ";; *-x*) /bin/cat ${0%/*}/jobs; exit 153;; esac");
        for (String name : programs.keySet()) {
            Files.writeString(directory.resolve(name), "#!/bin/bash\n" + programs.get(name))
                    .toFile()
                    .setExecutable(true);
        }
        Reply report = new Jobeff()
                .variable("PATH", directory)
                .at("2026-12-26T00:00:00Z")
                .run("--days", days, "--name", "busy*", "--format", "json");

        assertThat(report.warnings().stream().filter("short-history"::equals)).hasSize(gaps);
        assertThat(report.total("runs")).isEqualTo(history.equals("True") ? 2 : 0);
        assertThat(Files.readAllLines(directory.resolve("qstat.calls")))
                .allMatch(arguments -> Integer.parseInt(arguments) <= 203);
    }

    @ParameterizedTest
    @ValueSource(strings = {LOG, "gridengine-8.1.9/accounting"})
    void anExportAndAHistoryKeepEveryRunAndNobodyIsBlamed(String file) {
        List<JsonNode> rows = Jobeff.file(file, "report").rows();
        new Jobeff().run("sync", "--history", directory.toString(), "--custom-logs", "testdata/" + file);

        assertThat(Jobeff.report(new Jobeff()
                                .run("export", "--custom-logs", "testdata/" + file)
                                .out())
                        .rows())
                .isEqualTo(rows);
        assertThat(new Jobeff()
                        .run("--history", directory.toString(), "--format", "json")
                        .rows())
                .containsExactlyInAnyOrderElementsOf(rows);
        assertThat(Jobeff.file(file, "notify").rows()).isEmpty();
        assertThat(Jobeff.file(file, "nodes").column("suspect")).containsOnly("0");
    }
}
