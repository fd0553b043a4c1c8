package jobeff.cli;

import static jobeff.cli.Jobeff.MIB;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How jobeff asks, against stand-in commands. The live tests show that real ones answer as these do. */
class AskingSchedulersTest {
    private static final long NOW = Instant.parse("2026-12-25T12:00:00Z").getEpochSecond();
    private static final String HEADER =
            "printf 'JobID\\037User\\037State\\037Start\\037End\\037NCPUS\\037TotalCPU\\037\\n'\n";

    @TempDir
    Path directory;

    private Jobeff standIn(String program, String script) throws IOException {
        Files.writeString(
                        directory.resolve(program),
                        "#!/bin/bash\nPATH=/usr/bin:/bin\necho \"$*\" >>\"$0.calls\"\n[[ $1 != --helpformat ]] || exec echo JobID User State Start End NCPUS TotalCPU\n"
                                + script)
                .toFile()
                .setExecutable(true);
        return new Jobeff().variable("PATH", directory);
    }

    private List<String> calls(String program) throws IOException {
        return Files.readAllLines(directory.resolve(program + ".calls"));
    }

    @Test
    void byDefaultItAsksForTheCallersWeekInAPinnedFormWithTheFieldsThatExist() throws IOException {
        standIn("sacct", "echo $SLURM_TIME_FORMAT/$SLURM_BITSTR_LEN/$LC_ALL/$SACCT_FORMAT >\"$0.env\"\n" + HEADER)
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
        Reply report =
                standIn("sacct", HEADER + """
                ids=$(seq 2500) cpu=00:00:01
                [[ $* =~ --jobs=([0-9,]+) ]] && ids=${BASH_REMATCH[1]//,/ } cpu=00:00:09
                printf "%%s\\037alice\\037COMPLETED\\037%d\\037%d\\0371\\037$cpu\\037\\n" $ids
                """.formatted(NOW - 90_000, NOW - 10)).run("--days", "1", "--format", "json");
        assertThat(report.total("cpu_seconds")).isEqualTo(2500 * 9);
        assertThat(calls("sacct")).hasSize(1 + 1 + 3);
    }

    @Test
    void aRangeThatTheSiteRefusesIsSplit() throws IOException {
        Reply report = standIn("sacct", HEADER + """
                [[ $* =~ uts([0-9]+).*uts([0-9]+) ]] && from=${BASH_REMATCH[1]} to=${BASH_REMATCH[2]}
                ((to - from <= 86400)) || { echo 'sacct: error: Too wide of a date range in query' >&2; exit 1; }
                for ((t = from / 3600 * 3600 + 3600; t <= to; t += 3600)); do printf "$((t / 3600))\\037alice\\037COMPLETED\\037$((t - 1))\\037$t\\0371\\037\\037\\n"; done
                """)
                .run("--since", "2026-12-15T00:30", "--until", "2026-12-25T00:30", "--format", "json");
        assertThat(report.total("runs")).isEqualTo(240);
        assertThat(calls("sacct").size()).isLessThan(25);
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
        assertThat(standIn("sacct", "seq 500000 >&2\n" + HEADER).run().status()).isZero();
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
                HEADER + "printf '1\\037alice\\037COMPLETED\\037" + (NOW - 99) + "\\037" + (NOW - 9)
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

    /** A cluster on which job 1 has run for an hour on two CPUs, 2 is held, and 3 waits. */
    private Jobeff busyCluster() throws IOException {
        standIn(
                "squeue",
                "echo '1 RUNNING None'; echo '2 PENDING JobHeldUser'; echo '3 PENDING Priority'; echo 'CLUSTER: noise'");
        standIn(
                "sstat",
                "echo 'JobID|NTasks|MaxRSS|TRESUsageInTot|TRESUsageInMin'; echo '1.batch|1|801M|cpu=01:30:00,mem=801M|mem=801M'");
        return standIn(
                "sacct",
                HEADER
                        + "tr '|' '\\037' <<END\n1|alice|RUNNING|%d|Unknown|2|00:00:00|\n1.batch||RUNNING|%<d|Unknown|2|00:00:00|\n"
                                .formatted(NOW - 3600)
                        + "2|alice|PENDING|Unknown|Unknown|1|00:00:00|\n3|bob|PENDING|Unknown|Unknown|1|00:00:00|\nEND\n");
    }

    @Test
    void squeueSaysWhichJobsAreHeldAndSstatWhatRunningOnesHaveUsed() throws IOException {
        Reply queue = busyCluster().run("queue", "--format", "json");

        assertThat(List.of("running", "held", "idle", "mem_peak_bytes"))
                .map(queue::total)
                .containsExactly(1.0, 1.0, 1.0, 801 * MIB);
        assertThat(calls("sstat")).singleElement().asString().endsWith("--jobs=1");
    }

    @Test
    void onlyTheColumnsThatACommandShowsAreAskedFor() throws IOException {
        Files.writeString(directory.resolve("sacct"), "#!/bin/bash\necho \"$*\" >>\"$0.calls\"\n" + HEADER)
                .toFile()
                .setExecutable(true);
        new Jobeff().variable("PATH", directory).run("waste", "-a", "--by", "account");

        assertThat(calls("sacct").get(calls("sacct").size() - 1))
                .contains("Account")
                .doesNotContain("WorkDir", "JobName", "Group", ",Comment");
    }
}
