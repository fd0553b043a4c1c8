package jobeff.cli;

import static jobeff.cli.Jobeff.MIB;
import static jobeff.cli.Reply.number;
import static jobeff.cli.Reply.texts;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SlurmCapturesTest {
    private static final String FIELDS =
            "JobID,JobIDRaw,Cluster,User,Group,UID,Account,Partition,QOS,State,ExitCode,Submit,Eligible,Start,End,Elapsed,Suspended,"
                    + "Timelimit,NNodes,NCPUS,ReqCPUS,NTasks,ReqMem,MaxRSS,AveRSS,TotalCPU,CPUTime,ReqTRES,AllocTRES,TRESUsageInTot,TRESUsageInMax,NodeList,WorkDir,JobName";

    private static Reply text(String version) {
        return Jobeff.file("slurm-" + version + "/rich-exact.usv");
    }

    @ParameterizedTest
    @ValueSource(strings = {"22.05", "23.02", "23.11", "24.11", "26.05"})
    void figuresMatchWhatTheJobsMeasuredOfThemselves(String version) {
        String truth = Jobeff.text("slurm-" + version + "/truth.tsv");
        SlurmTruth.check(text(version), truth);
        SlurmTruth.check(Jobeff.file("slurm-" + version + "/sacct-duplicates.json.gz"), truth);
    }

    @ParameterizedTest
    @ValueSource(strings = {"22.05", "23.02", "23.11", "24.11", "26.05"})
    void textAndJsonAgree(String version) {
        List<JsonNode> text = text(version).rows();
        List<JsonNode> json =
                Jobeff.file("slurm-" + version + "/sacct-duplicates.json.gz").rows();
        assertThat(json).hasSameSizeAs(text).hasSizeGreaterThan(45);
        for (int index = 0; index < text.size(); index++) {
            for (String key : List.of(
                    "job_id",
                    "attempt",
                    "state",
                    "name",
                    "user",
                    "submit",
                    "start",
                    "end",
                    "core_seconds",
                    "gpus",
                    "nodes",
                    "mem_peak_bytes",
                    "mem_allocated_bytes",
                    "mem_requested_bytes",
                    "time_limit_seconds")) {
                assertThat(json.get(index).get(key))
                        .as("%s of %s", key, text.get(index))
                        .isEqualTo(text.get(index).get(key));
            }
            assertThat(json.get(index).get("cpu_seconds").asDouble(-9))
                    .isCloseTo(text.get(index).get("cpu_seconds").asDouble(-9), within(1.0));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"24.11", "26.05"})
    void figuresEqualSeffsExceptWhereSeffIsWrong(String version) {
        Set<String> seffIsWrong = Set.of(
                "timeout",
                "cancelled-running",
                "steps-concurrent-2x200M",
                "resized-2-nodes-to-1",
                "node-fail",
                "requeued-once");
        Matcher card = Pattern.compile(
                        "Job ID: (\\d+)\n(?:(?!===).*\n)*?CPU Utilized: 00:(\\d+):(\\d+)\n(?:.*\n){2}Memory Utilized: ([\\d.]+) (.)B")
                .matcher(Jobeff.text("slurm-" + version + "/seff.txt"));
        Reply report = text(version);
        int compared = 0;
        while (card.find()) {
            for (JsonNode row : report.where("job_id_raw", card.group(1))) {
                if (!seffIsWrong.contains(row.path("name").asText())) {
                    double unit = Math.pow(1024, "KMG".indexOf(card.group(5)) + 1);
                    assertThat(row.path("cpu_seconds").asDouble())
                            .as("%s", row)
                            .isCloseTo(
                                    Integer.parseInt(card.group(2)) * 60 + Integer.parseInt(card.group(3)),
                                    within(0.5));
                    assertThat(row.path("mem_peak_bytes").asDouble() / unit)
                            .as("%s", row)
                            .isCloseTo(Double.parseDouble(card.group(4)), within(0.006));
                    compared++;
                }
            }
        }
        assertThat(compared).isGreaterThan(35);
    }

    @Test
    void theTrapsComeOutRight() {
        Reply report = text("26.05");
        assertThat(number(report.job("4"), "cpu_seconds")).isEqualTo(2.0);
        assertThat(texts(report.job("4"), "notes")).contains("cpu-from-tres");
        assertThat(number(report.job("8"), "mem_peak_bytes") / MIB).isCloseTo(507, within(1.0));
        assertThat(number(report.job("11"), "mem_peak_bytes") / MIB).isCloseTo(404, within(1.0));
        assertThat(report.where("job_id", "43"))
                .extracting(
                        row -> row.path("attempt").asInt() + row.path("state").asText())
                .containsExactly("1REQUEUED", "2COMPLETED");
        assertThat(report.job("46").get("cpu_efficiency").isNull()).isTrue();
        assertThat(report.job("46").get("mem_efficiency").isNull()).isTrue();
        assertThat(number(report.job("5"), "cpu_efficiency")).isLessThan(0.001);
        assertThat(number(report.job("27"), "gpus")).isEqualTo(2);
        assertThat(number(report.job("29"), "mem_allocated_bytes")).isEqualTo(600 * MIB);
        assertThat(texts(report.job("31"), "notes")).contains("more-cpus-than-requested");
        assertThat(report.column("job_id")).contains("20+0", "20+1");
        assertThat(report.column("name")).contains("pipe|in|name", "new\nline", "café-数据-🧬");
        assertThat(report.total("never_started")).isEqualTo(3 + 20);
    }

    @ParameterizedTest
    @CsvSource({"22.05, 5, 6", "23.02, 6, 6", "23.11, 5, 6", "26.05, 6, 6"})
    void aResizedJobIsOneRunWithEachSecondOnce(String version, int onTwoNodes, int onOne) {
        JsonNode run = text(version).job("45");
        assertThat(number(run, "elapsed_seconds")).isEqualTo(onTwoNodes + onOne);
        assertThat(number(run, "core_seconds")).isEqualTo(2 * onTwoNodes + onOne);
        assertThat(texts(run, "notes")).contains("resized");
    }

    @Test
    void aFailureThatOldJsonCallsASuccessHasNoExitCode() {
        assertThat(Jobeff.file("slurm-23.02/sacct-duplicates.json.gz")
                        .job("14")
                        .get("exit_code")
                        .isNull())
                .isTrue();
        assertThat(number(Jobeff.file("slurm-26.05/sacct-duplicates.json.gz").job("14"), "exit_code"))
                .isEqualTo(3);
    }

    @Test
    void longTimesAndLargeSizesAreExact() {
        Reply report = Jobeff.file("slurm-26.05/stretched.psv");
        assertThat(number(report.job("9001"), "cpu_seconds")).isEqualTo(3599.5);
        assertThat(number(report.job("9002"), "mem_peak_bytes")).isEqualTo(123_456_790_528.0);
        assertThat(number(report.job("9003"), "cpu_seconds")).isEqualTo(803_723);
    }

    @ParameterizedTest
    @CsvSource({
        "all.psv.gz,",
        "rich-trailing-pipe.psv.gz,",
        "rich-time-epoch.psv.gz,",
        "rich-time-offset.psv.gz,",
        "rich-tz-new-york.psv.gz, --timezone=America/New_York",
        "rich-noheader.psv.gz, --fields",
        "sacct-v0.0.45-complex.json.gz,"
    })
    void everyFormOfOneDumpGivesTheSameFigures(String file, @Nullable String option) {
        String[] options = option == null
                ? new String[0]
                : new String[] {option.equals("--fields") ? "--fields=" + FIELDS : option};
        Reply form = Jobeff.file("slurm-26.05/" + file, options);
        Reply clean = Jobeff.file("slurm-26.05/rich.psv");
        for (String key : List.of("job_id", "state", "core_seconds", "mem_peak_bytes", "wait_seconds")) {
            assertThat(form.column(key)).as(key).isEqualTo(clean.column(key));
        }
        assertThat(OffsetDateTime.parse(form.job("1").path("end").asText()).toInstant())
                .isEqualTo("2026-12-25T09:16:01Z");
        assertThat(form.total("cpu_seconds")).isCloseTo(clean.total("cpu_seconds"), within(0.1));
        assertThat(form.total("skipped_records")).isZero();
    }

    @Test
    void fixedWidthCompletesWhatHasOneReadingAndMarksBounds() {
        Reply report = Jobeff.file("slurm-26.05/rich-fixed-width.txt.gz");
        assertThat(report.job("17").path("state").asText()).isEqualTo("OUT_OF_MEMORY");
        assertThat(report.job("36").path("name").asText()).isEqualTo("new\nline");
        assertThat(report.job("27").get("gpus").isNull()).isTrue();
        assertThat(texts(report.job("8"), "notes")).contains("memory-upper-bound");
        assertThat(report.total("core_seconds"))
                .isEqualTo(Jobeff.file("slurm-26.05/rich.psv").total("core_seconds"));
    }

    @Test
    void aPipeInANameBeforeEmptyColumnsShiftsNothing() {
        JsonNode row = Jobeff.file("slurm-26.05/long.psv.gz").job("35");
        assertThat(row.path("name").asText()).isEqualTo("pipe|in|name");
        assertThat(number(row, "elapsed_seconds")).isEqualTo(3);
    }

    @Test
    void dumpsWithoutUseSayWhatIsMissing() {
        assertThat(Jobeff.file("slurm-26.05/default.txt").err()).contains("Elapsed,TotalCPU,MaxRSS,ReqMem,Timelimit");
        assertThat(Jobeff.file("slurm-26.05/default.txt").total("runs")).isEqualTo(45);
        Reply allocations = Jobeff.file("slurm-26.05/rich-allocations.psv.gz");
        assertThat(allocations.err()).contains("sacct -X");
        assertThat(allocations.column("cpu_efficiency")).containsOnly("null");
    }

    @Test
    void unreadableTimesLoseOnlyTheTimesAndRefuseAWindow() {
        Reply report = Jobeff.file("slurm-26.05/rich-time-custom.psv.gz");
        assertThat(report.warnings()).contains("time-format").hasSizeLessThan(10);
        assertThat(number(report.job("1"), "cpu_seconds")).isCloseTo(15, within(0.1));
        assertThat(texts(report.job("11"), "notes"))
                .as("its steps must have overlapped")
                .contains("memory-lower-bound");
        Jobeff.file("slurm-26.05/rich-time-custom.psv.gz", "--days", "1").isRefusal(1, "window cannot be applied");
    }
}
