package jobeff.cli;

import static jobeff.cli.Jobeff.MIB;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How jobeff asks, against stand-in commands. The live tests show that real ones answer as these do. */
class AskingSchedulersTest {
    private static final long NOW = Instant.parse("2026-12-25T12:00:00Z").getEpochSecond();

    @TempDir
    Path directory;

    private Jobeff standIn(String program, String script) throws IOException {
        return new StandIns(directory).withSlurm(program, script).jobeff();
    }

    private List<String> calls(String program) throws IOException {
        return new StandIns(directory).calls(program);
    }

    @Test
    void byDefaultItAsksForTheCallersWeekInAPinnedFormWithTheFieldsThatExist() throws IOException {
        standIn(
                        "sacct",
                        "echo $SLURM_TIME_FORMAT/$SLURM_BITSTR_LEN/$LC_ALL/$SACCT_FORMAT >\"$0.env\"\n"
                                + StandIns.SACCT_HEADER)
                .variable("SACCT_FORMAT", "x")
                .variable("SLURM_TIME_FORMAT", "relative")
                .run();
        assertThat(calls("sacct").get(1))
                .contains(
                        "--duplicates",
                        "--noconvert",
                        "--format=JobID,User,State,Start,End,NCPUS,TotalCPU ",
                        "--user=alice",
                        "--starttime=uts" + (NOW + 1 - 7 * 86_400),
                        "--endtime=uts" + (NOW + 1));
        assertThat(directory.resolve("sacct.env")).hasContent("%s/0/C/");
    }

    @Test
    void thousandsOfJobsThatCrossTheEdgeAreAskedForAgainInBatches() throws IOException {
        Reply report = standIn("sacct", StandIns.SACCT_HEADER + """
                ids=$(seq 2500) cpu=00:00:01
                [[ $* =~ --jobs=([0-9,]+) ]] && ids=${BASH_REMATCH[1]//,/ } cpu=00:00:09
                printf "%%s\\037alice\\037COMPLETED\\037%d\\037%d\\0371\\037$cpu\\037\\n" $ids
                """.formatted(NOW - 90_000, NOW - 10))
                .run("--days", "1", "--format", "json");
        assertThat(report.total("cpu_seconds")).isEqualTo(2500 * 9);
        assertThat(calls("sacct")).hasSize(1 + 2 + 3);
    }

    @Test
    void aBusyClustersWindowComesInSlicesSizedByTheLast() throws IOException {
        Reply waste =
                standIn("sacct", StandIns.SACCT_HEADER + """
    [[ $* == *--state=RUNNING* ]] && exit
    [[ $* =~ uts([0-9]+).*uts([0-9]+) ]] && from=${BASH_REMATCH[1]} to=${BASH_REMATCH[2]}
    seq $((from / 4 * 4 + 4)) 4 $to | awk '{ printf "%d\\037u\\037COMPLETED\\037%d\\037%d\\0371\\037\\037\\n", $1, $1, $1 }' | tee "$0.slice"
    wc -l <"$0.slice" >>"$0.sizes"
    """).run("waste", "-a", "--days", "4", "--format", "json");

        assertThat(waste.total("runs")).isEqualTo(4 * 86_400 / 4);
        assertThat(Files.readAllLines(directory.resolve("sacct.sizes")))
                .hasSizeLessThan(8)
                .allMatch(jobs -> Integer.parseInt(jobs) < 30_000);
    }

    @Test
    void aRangeThatTheSiteRefusesIsSplit() throws IOException {
        Reply report = standIn("sacct", StandIns.SACCT_HEADER + """
                [[ $* =~ uts([0-9]+).*uts([0-9]+) ]] && from=${BASH_REMATCH[1]} to=${BASH_REMATCH[2]}
                ((to - from <= 86400)) || { echo 'sacct: error: Too wide of a date range in query' >&2; exit 1; }
                for ((t = from / 3600 * 3600 + 3600; t <= to; t += 3600)); do printf "$((t / 3600))\\037alice\\037COMPLETED\\037$((t - 1))\\037$t\\0371\\037\\037\\n"; done
                """)
                .run("--since", "2026-12-15T00:30", "--until", "2026-12-25T00:30", "--format", "json");
        assertThat(report.total("runs")).isEqualTo(240);
        assertThat(calls("sacct")).filteredOn(call -> !call.contains("--state")).hasSizeLessThan(25);
    }

    @ParameterizedTest
    @CsvSource({"Unknown, REQUEUED", "1999999999, CANCELLED"})
    void aJobThatWasNotEligibleInTheWindowIsFoundByItsState(String eligible, String state) throws IOException {
        Reply report = standIn(
                        "sacct",
                        "[[ $* != *--state=RUNNING* ]] || exec printf '7|" + eligible + "\\n8|1698000000\\n'\n"
                                + StandIns.SACCT_HEADER
                                + """
                [[ $* != *--jobs=7 ]] || printf '7\\037alice\\037%s\\037%d\\037%d\\0371\\037\\037\\n'
                """.formatted(state, NOW - 900, NOW - 600))
                .run("--format", "json", "--state", "all");
        assertThat(report.column("state")).containsExactly(state);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "Problem talking to the database: Connection refused; slurmdbd",
                "Invalid user id: zed; knows no user 'zed'",
                "anything else; anything else"
            })
    void aFailureIsExplained(String complaint, String message) throws IOException {
        standIn("sacct", "echo 'sacct: error: " + complaint + "' >&2; exit 1")
                .run()
                .isRefusal(1, message);
    }

    @Test
    void aFloodOnStandardErrorDoesNotBlock() throws IOException {
        assertThat(standIn("sacct", "seq 500000 >&2\n" + StandIns.SACCT_HEADER)
                        .run()
                        .status())
                .isZero();
    }

    @Test
    void aHangIsEndedWithItsChildren() throws Exception {
        standIn("sacct", "sleep 600 & echo $! >\"$0.child\"; wait")
                .run("--timeout", "2s")
                .isRefusal(1, "no answer for 2 s");
        Path whileAlive = Path.of(
                "/proc", Files.readString(directory.resolve("sacct.child")).strip(), "cwd");
        for (int tries = 0; tries < 600 && Files.exists(whileAlive); tries++) {
            Thread.sleep(100);
        }
        assertThat(whileAlive.toFile()).doesNotExist();
    }

    @Test
    void anAnswerWithOnlyTheCallersJobsIsFlagged() throws IOException {
        Jobeff jobeff = standIn(
                "sacct",
                StandIns.SACCT_HEADER + "printf '1\\037alice\\037COMPLETED\\037" + (NOW - 99) + "\\037" + (NOW - 9)
                        + "\\0371\\03700:00:05\\037\\n'");
        assertThat(jobeff.run("-a", "--format", "json").warnings()).contains("private-data");
        assertThat(jobeff.run("--format", "json").warnings()).doesNotContain("private-data");
    }

    @Test
    void noUserTextEntersAnHtcondorConstraint() throws IOException {
        standIn("condor_history", "echo '[]'");
        Jobeff jobeff = standIn("condor_q", "");
        assertThat(jobeff.run("-u", "x\" || true || \"").status()).isZero();
        jobeff.run("-u", "ada");
        assertThat(calls("condor_q").get(0)).contains("-constraint true -json");
        assertThat(calls("condor_q").get(1)).contains("Owner == \"ada\"");
        jobeff.run("-M=-pool").isRefusal(2, "not a schedd's name");
    }

    /** A cluster on which job 1 has run for an hour on two CPUs, 2 is held, 3 waits, and 4 ended unseen. */
    private Jobeff busyCluster() throws IOException {
        standIn(
                "squeue",
                "echo \"$SLURM_CLUSTERS\" >$0.env; echo '1 RUNNING alice N/A None'; echo '2 PENDING alice N/A JobHeldUser'; echo '3 PENDING bob N/A Priority'; echo 'CLUSTER: noise'");
        standIn(
                "sstat",
                "echo 'JobID|NTasks|MaxRSS|TRESUsageInTot|TRESUsageInMin'; echo '1.batch|1|801M|cpu=01:30:00,mem=21M|mem=21M'");
        return standIn(
                "sacct",
                StandIns.SACCT_HEADER
                        + "tr '|' '\\037' <<END\n1|alice|RUNNING|%d|Unknown|2|00:00:00|\n1.batch||RUNNING|%<d|Unknown|2|00:00:00|\n"
                                .formatted(NOW - 3600)
                        + "2|alice|PENDING|Unknown|Unknown|1|00:00:00|\n3|bob|PENDING|Unknown|Unknown|1|00:00:00|\n4|alice|RUNNING|1700000000|Unknown|9|00:00:00|\nEND\n");
    }

    @Test
    void squeueSaysWhichJobsAreHeldAndSstatWhatRunningOnesHaveUsed() throws IOException {
        Reply queue = busyCluster().variable("SLURM_CLUSTERS", "other").run("queue", "--format", "json");

        assertThat(List.of("running", "held", "idle", "mem_peak_bytes"))
                .map(queue::total)
                .containsExactly(1.0, 1.0, 1.0, 801 * MIB);
        assertThat(calls("sstat")).singleElement().asString().endsWith("--jobs=1");
        assertThat(queue.warnings()).contains("runaway-jobs");
        assertThat(directory.resolve("squeue.env")).content().isBlank();
    }

    @Test
    void onlyTheColumnsThatACommandShowsAreAskedFor() throws IOException {
        Files.writeString(
                        directory.resolve("sacct"), "#!/bin/bash\necho \"$*\" >>\"$0.calls\"\n" + StandIns.SACCT_HEADER)
                .toFile()
                .setExecutable(true);
        new Jobeff().variable("PATH", directory).run("waste", "-a", "--by", "account");

        assertThat(calls("sacct").get(1)).contains("Account").doesNotContain("WorkDir", "Group", ",Comment");
    }

    @Test
    void theErrorLineReachesTheUserThroughAnyChatterOrLingeringChild() throws IOException {
        standIn("sacct", "seq 90000 >&2; echo 'sacct: error: it broke' >&2; seq 9 >&2; sleep 20 & exit 1")
                .run("--timeout", "5s")
                .isRefusal(1, "it broke");
    }

    @Test
    void anAnswerIsWholeWhenItsCommandEndsThoughAChildLingers() throws IOException {
        assertThat(standIn("sacct", StandIns.SACCT_HEADER + "sleep 20 & sleep 0.3")
                        .run("--timeout", "5s")
                        .status())
                .isZero();
    }

    @Test
    void anIdMeansItsLatestJobAndTheEarlierOneIsMentioned() throws IOException {
        Reply job = standIn(
                        "sacct",
                        "echo 'JobID|State|Submit|End|Elapsed|JobName\n9|FAILED|1600000000|1600000060|00:01:00|old\n9|COMPLETED|1790000000|1790000060|00:01:00|new' | tr '|' '\\037'")
                .run("job", "9", "--format", "json");

        assertThat(job.column("name")).containsExactly("new");
        assertThat(job.warnings()).contains("reused-id");
    }

    @Test
    void onlyTheLargestRunningJobsAreSampled() throws IOException {
        standIn("sstat", "");
        Reply queue = standIn(
                        "sacct",
                        StandIns.SACCT_HEADER + "for id in $(seq 600); do echo \"$id|alice|RUNNING|" + (NOW - 60)
                                + "|Unknown|$((id > 100 ? 9 : 5))||\"; done | tr '|' '\\037'")
                .run("queue");

        assertThat(calls("sstat").stream()
                        .flatMap(call -> Stream.of(call.split("--jobs=")[1].split(",")))
                        .map(Integer::valueOf))
                .hasSize(500)
                .allMatch(id -> id > 100);
        assertThat(queue.err()).contains("500 largest of 600 running jobs, which hold 90% of their CPUs");
    }
}
