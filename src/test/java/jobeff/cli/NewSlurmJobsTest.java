package jobeff.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Jobs that Slurm's controller knows and its accounting does not, or not yet, against stand-in commands. */
class NewSlurmJobsTest {
    private static final long NOW = Instant.parse("2026-12-25T12:00:00Z").getEpochSecond();

    @TempDir
    Path directory;

    private Jobeff standIn(String program, String script) throws IOException {
        return new StandIns(directory).withSlurm(program, script).jobeff();
    }

    /** At first accounting lacks job 7, then has the record that Slurm 22.05 makes up from a step, and then the real one. */
    private Jobeff clusterWithANewJob(long age) throws IOException {
        standIn("squeue", "[[ $* != *%V* ]] || echo " + (NOW - age) + " PENDING " + NOW);
        String times = "|" + (NOW - 1) + "|" + NOW + "|";
        return new StandIns(directory).with("sacct", """
                    [[ $1 != --helpformat ]] || exec echo JobID User State Start End NCPUS ReqMem JobName
                    echo >>"$0.asked"
                    { echo 'JobID|User|State|Start|End|NCPUS|ReqMem|JobName|'
                      case $(wc -l <"$0.asked") in
                        1) ;;
                        2) echo '7|alice|FAILED%s1|18446744073709551616.00M|allocation|' ;;
                        *) echo '7|alice|FAILED%<s1|300M|quick|' ;;
                      esac; } | tr '|' '\\037'
                    """.formatted(times)).jobeff();
    }

    @Test
    void aCardWaitsForTheRecordOfAJobThatWasJustSubmitted() throws IOException {
        Reply card = clusterWithANewJob(1).run("job", "7", "--format", "json");

        assertThat(card.column("name")).containsExactly("quick");
        assertThat(card.warnings()).doesNotContain("early-record", "bad-value");
    }

    @ParameterizedTest
    @CsvSource({"gpu, 0, JOBEFF OK", "gpus, 3, JOBEFF UNKNOWN - the cluster has no partition 'gpus'"})
    void aCheckOfAnEmptyPartitionIsUnknownIfSlurmHasNoSuchPartition(String partition, int status, String start)
            throws IOException {
        standIn("sinfo", "echo 'cpu* infinite 32000'; echo 'gpu 2-00:00:00 16000'");
        standIn("squeue", "");

        Reply check = standIn("sacct", StandIns.SACCT_HEADER).run("queue", "--check", "--partition", partition);

        assertThat(check.out()).startsWith(start);
        assertThat(check.status()).isEqualTo(status);
    }

    @Test
    void aCardDoesNotWaitForAnOldJobThatAccountingLacks() throws IOException {
        clusterWithANewJob(600).run("job", "7").isRefusal(1, "job 7 not found");
    }

    /** The forms are those of 22.05 with and without --noconvert, and of 23.02.6 and later. */
    @ParameterizedTest
    @CsvSource({"18446744073709551616.00M", "16?", "0"})
    void aRecordThatSlurmMadeUpFromAStepIsOfARunningJobWithNoNameOrRequest(String memory) {
        Reply report = Jobeff.on("""
            JobID|User|JobName|State|Submit|Start|End|ReqMem
            137|alice|allocation|PENDING|2026-12-25T06:23:37|2026-12-25T06:23:37|Unknown|%s
            """.formatted(memory), "job", "137", "--format", "json");

        assertThat(report.column("state")).containsExactly("RUNNING");
        assertThat(report.job("137").path("name").isNull()).isTrue();
        assertThat(report.job("137").path("mem_requested_bytes").isNull()).isTrue();
        assertThat(report.warnings()).contains("early-record").doesNotContain("bad-value");
    }

    @Test
    void syncLeavesAMadeUpRecordForTheNextSyncAndSaysNothing() throws IOException {
        String history = directory.resolve("history").toString();
        String times = "|" + (NOW - 2) + "|" + (NOW - 1) + "|";
        for (String row : List.of(
                "7|7|Unknown|FAILED" + times + "0|allocation|", "7_2|7|normal|FAILED" + times + "300M|quick|")) {
            Reply sync = new StandIns(directory)
                    .with("sacct", """
                        [[ $1 != --helpformat ]] || exec echo JobID JobIDRaw QOS State Start End ReqMem JobName
                        printf '%%s\\n' 'JobID|JobIDRaw|QOS|State|Start|End|ReqMem|JobName|' '%s' | tr '|' '\\037'
                        """.formatted(row))
                    .jobeff()
                    .run("sync", "--history", history);
            assertThat(sync.err()).doesNotContain("so new");
        }

        Reply report = new Jobeff().run("report", "--history", history, "--expand", "--format", "json");
        assertThat(report.column("job_id")).containsExactly("7_2");
        assertThat(report.column("qos")).containsExactly("normal");
    }

    @Test
    void theRealRecordReplacesAllThatSlurmMadeUpInEitherOrder() {
        String header = "JobID|JobName|QOS|Group|State|Submit|Start|End|ReqMem\n";
        String times = "|COMPLETED|2026-12-20T06:37:31|2026-12-20T06:37:32|2026-12-20T06:37:32|";
        String early = "87|allocation|Unknown|root" + times + "18446744073709551616.00M\n";
        String real = "87|a|hi|lab" + times + "100M\n";

        for (String rows : List.of(early + real, real + early)) {
            assertThat(Jobeff.on(header + rows, "report", "-o", "name,qos,group", "--format", "csv")
                            .out())
                    .contains("a,hi,lab");
        }
    }

    @Test
    void aRealJobKeepsItsNameThoughItHasNoMemoryOrIsCalledAllocation() {
        Reply report = Jobeff.on("""
            JobID|JobName|Partition|State|Elapsed|ReqMem
            1|fit|cpu|COMPLETED|00:01:00|18446744073709551616.00M
            2|allocation|cpu|COMPLETED|00:01:00|0
            """, "report", "--format", "json");

        assertThat(report.column("name")).containsExactly("fit", "allocation");
        assertThat(report.warnings()).doesNotContain("early-record", "bad-value");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        20 afterok:12(failed)                          | 20 Dependency=afterok:NEW_ID
        20 afterok:9_*(unfulfilled),afterok:12+5(failed) | 20 Dependency=afterok:9,afterok:NEW_ID+5
        20_1 aftercorr:12_*(failed)                    | 20_1 Dependency=aftercorr:NEW_ID
        20_[1-9%2] afterok:12(failed)                  | '20_[1-9]' Dependency=afterok:NEW_ID
        20 afterok:12(failed)?afterok:13(failed)       | 20 Dependency='afterok:NEW_ID?afterok:13'
        20 afterok:12(failed)?afterok:13(unfulfilled)  |
        20 afterok:9(failed),afterok:12(unfulfilled)   | 20 Dependency=afterok:9,afterok:NEW_ID
        20 afterok:120(failed)                         |
        20 afternotok:12(failed)                       |
        """)
    void aFailedJobNamesOnlyTheJobsThatItStrands(String queue, String mending) throws IOException {
        standIn("squeue", "echo '" + queue + "'");
        Jobeff jobeff = standIn(
                "sacct",
                StandIns.SACCT_HEADER
                        + "echo '12|alice|FAILED|%d|%d|1|00:00:01|' | tr '|' '\\037'".formatted(NOW - 90, NOW - 30));

        assertThat(jobeff.run("job", "12").printed().lines().filter(line -> line.contains("scontrol")))
                .isEqualTo(mending == null ? List.of() : List.of("scontrol update JobId=" + mending));
    }
}
