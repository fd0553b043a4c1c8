package jobeff.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code advise --waiting} on saved files. The runs that succeed keep one of 8 CPUs busy for an hour of ten, with 1 of 16 GiB. */
class WaitingJobsTest {
    private static final long SUBMITTED = 1_700_000_000;
    private static final String HEADER =
            "JobID|User|JobName|State|Submit|Start|End|ElapsedRaw|TimelimitRaw|ReqTRES|AllocTRES|TotalCPU|MaxRSS|WorkDir|SubmitLine\n";
    private static final String REQUEST = "cpu=8,mem=16G,node=1";

    @TempDir
    Path directory;

    private String ended(int count, String state) {
        StringBuilder text = new StringBuilder(HEADER);
        for (int task = 1; task <= count; task++) {
            String times = SUBMITTED + "|" + (SUBMITTED + 10) + "|" + (SUBMITTED + 3610) + "|3600";
            text.append("7_" + task + "|ann|sweep|" + state + "|" + times + "|600|" + REQUEST + "|" + REQUEST
                    + "|01:00:00||" + directory + "|sbatch job.sh\n");
            text.append("7_" + task + ".batch||batch|" + state + "|" + times + "|||" + REQUEST + "|01:00:00|"
                    + (state.equals("COMPLETED") ? "1G" : "16G") + "||\n");
        }
        return text.toString();
    }

    private String waiting(String id, String user, String name, int minutes) {
        return id + "|" + user + "|" + name + "|PENDING|" + SUBMITTED + "|Unknown|Unknown|0|" + minutes + "|" + REQUEST
                + "||00:00:00||" + directory + "|sbatch job.sh\n";
    }

    private String array(String state) {
        return ended(5, state) + waiting("7_[6-10:2,12%3]", "ann", "sweep", 600);
    }

    private void script(String directives, String body, long written) throws IOException {
        Path file = Files.writeString(
                directory.resolve("job.sh"), "#!/bin/bash\n#SBATCH " + directives + "\n" + body + "\n");
        Files.setLastModifiedTime(file, FileTime.fromMillis(written * 1000));
    }

    private static List<JsonNode> resizes(String log, String... options) {
        return Jobeff.on(log, Jobeff.with(options, "advise", "--waiting", "--format", "json"))
                .section("waiting");
    }

    private static String command(String log) {
        return resizes(log, "--same-inputs").get(0).path("command").asText();
    }

    @Test
    void aJobFromAnotherScriptIsLeftAloneUnlessEachRunHadItsOwn() throws IOException {
        for (String name : List.of("job.sh", "job1.sh", "job2.sh", "other.sh")) {
            Files.writeString(directory.resolve(name), "#!/bin/sh\n");
        }
        String other = waiting("20", "ann", "sweep", 600).replace("job.sh", "other.sh");
        String eachItsOwn =
                ended(3, "COMPLETED").replaceFirst("job.sh", "job1.sh").replaceFirst("job.sh", "job2.sh");

        assertThat(resizes(ended(5, "COMPLETED") + other).get(0).path("command").isNull())
                .isTrue();
        assertThat(command(eachItsOwn + other)).startsWith("scontrol update JobId=20 ");
    }

    @Test
    void onlyTheOwnersJobsOfThatWorkloadAndRequestAreNamed() {
        List<JsonNode> rows = resizes(array("COMPLETED")
                + waiting("20", "ann", "sweep", 600)
                + waiting("21", "ann", "sweep", 900)
                + waiting("22", "bob", "sweep", 600)
                + waiting("23", "ann", "other", 600));
        assertThat(Reply.texts(rows.get(0), "job_ids")).containsExactly("7_6", "7_8", "7_10", "7_12", "20");
        assertThat(rows.get(0).path("command").asText())
                .startsWith("scontrol update JobId='7_[6,8,10,12],20' NumCPUs=8 MinMemoryNode=");
        assertThat(rows.subList(1, rows.size()))
                .hasSize(3)
                .allMatch(row -> row.path("command").isNull());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        -c 8 --mem=16G        | work -t $SLURM_CPUS_PER_TASK | NumCPUs=1 MinCPUsNode=1 CPUsPerTask=1 MinMemoryNode=1\\d{3}
        -c 8 --mem-per-cpu=2G | work                         | NumCPUs=1 MinCPUsNode=1 CPUsPerTask=1 MinMemoryCPU=1\\d{3}
        -c 8 --mem-per-cpu=2G | work --threads 8             | NumCPUs=8 MinMemoryCPU=[12]\\d{2}
        -c 8 --mem=16G        | mpirun -np 8 work            | NumCPUs=8 MinMemoryNode=1\\d{3}
        -c 8 --mem=16G        | srun -c 8 work               | NumCPUs=8 MinMemoryNode=1\\d{3}
        -c 8 --mem=16G        | srun work                    | NumCPUs=8 MinMemoryNode=1\\d{3}
        -c 8 --mem=16G        | time /opt/bin/mpirun work    | NumCPUs=8 MinMemoryNode=1\\d{3}
        -c 8 --mem=16G        | echo $(mpiexec.hydra work)   | NumCPUs=8 MinMemoryNode=1\\d{3}
        -c 8 --mem=16G        | work srun_results            | NumCPUs=1 MinCPUsNode=1 CPUsPerTask=1 MinMemoryNode=1\\d{3}
        -n 8 --mem=16G        | work                         | NumCPUs=8 MinMemoryNode=1\\d{3}
        -c 8 --mem-per-cpu=2G | java -Xmx12g Work            | NumCPUs=1 MinCPUsNode=1 CPUsPerTask=1 MinMemoryCPU=16384
        -n 8 --mem=16G        | srun --mem=16G work          | NumCPUs=8
        """)
    void nothingThatTheScriptCountsOnIsCutAndMemoryKeepsItsForm(String directives, String body, String settings)
            throws IOException {
        script(directives, body, SUBMITTED - 60);
        assertThat(command(array("COMPLETED")))
                .matches("scontrol update JobId=\\S+ " + settings + " TimeLimit=0[12]:\\d\\d:00");
    }

    @Test
    void aScriptThatWasEditedSinceSaysNothingOfTheJobsThatWait() throws IOException {
        script("-c 8 --mem=16G", "work", SUBMITTED + 60);
        assertThat(command(array("COMPLETED"))).contains("NumCPUs=8").doesNotContain("CPUsPerTask");
    }

    @Test
    void afterKillsTheRestGetHalfAsMuchAgainAndTheCardEndsWithThat() {
        String raise = "scontrol update JobId='7_[6,8,10,12]' NumCPUs=8 MinMemoryNode=24576";
        assertThat(command(array("OUT_OF_MEMORY"))).isEqualTo(raise);
        assertThat(Jobeff.on(array("OUT_OF_MEMORY"), "job", "7").out().strip()).endsWith(raise);
        assertThat(Jobeff.on(array("OUT_OF_MEMORY"), "job", "7", "--format", "json")
                        .section("next_steps"))
                .last()
                .returns("waiting", step -> step.path("cause").asText())
                .returns("6,8,10,12", step -> step.path("tasks").asText());
    }

    /** Tasks 6 to 10 started an hour later, after the printed command had cut them to 2 CPUs and 4G. */
    private String resized() {
        String later = ended(10, "COMPLETED")
                .lines()
                .skip(11)
                .map(line -> line.replace(REQUEST, "cpu=2,mem=4G,node=1")
                        .replace("|" + (SUBMITTED + 3610) + "|", "|" + (SUBMITTED + 7300) + "|")
                        .replace("|" + (SUBMITTED + 10) + "|", "|" + (SUBMITTED + 3700) + "|"))
                .collect(Collectors.joining("\n", "", "\n"));
        return ended(5, "COMPLETED") + later;
    }

    @Test
    void theCardOfAResizedArrayShowsBothRequests() {
        assertThat(Jobeff.on(resized(), "job", "7").out()).contains("2 cores to 8 cores, 4.00 GiB to 16.00 GiB");
    }

    @Test
    void adviceForAResizedArrayStartsFromTheRequestThatItsScriptStillHas() {
        List<JsonNode> advice =
                Jobeff.on(resized(), "advise", "--format", "json").section("rows");

        assertThat(advice).hasSize(1);
        assertThat(advice.get(0).path("runs").asInt()).isEqualTo(10);
        assertThat(Jobeff.on(resized(), "advise").out())
                .contains("--cpus-per-task=1")
                .containsPattern("Memory +16G")
                .doesNotContain("request changed");
    }

    @Test
    void theScriptOfAResizedBurstIsAdvisedFromTheJobsThatHadItsRequest() throws IOException {
        script("-J sweep -c 8 --mem=16G -t 600", "work", SUBMITTED - 60);
        Reply reply = Jobeff.on(
                resized().replaceAll("(?m)^7_", "10"),
                "advise",
                "--script",
                directory.resolve("job.sh").toString());

        assertThat(reply.printed()).contains("sweep (5 runs)", "+#SBATCH -J sweep -c 1 --mem=");
    }

    @Test
    void theCardIsAsCarefulAsAdvise() {
        assertThat(Jobeff.on(array("COMPLETED"), "job", "7").out().strip())
                .endsWith(resizes(array("COMPLETED")).get(0).path("command").asText());
    }

    @Test
    void aJobThatWasSubmittedCannotBeGivenANetSoItsCutStaysCareful() {
        assertThat(resizes(array("COMPLETED"), "--retries")).isEqualTo(resizes(array("COMPLETED")));
    }

    @Test
    void memoryStaysWhereTheFileDoesNotSayWhatTheWaitingJobsAskFor() {
        String log = array("COMPLETED").replace("|600|" + REQUEST, "|600|cpu=8,node=1");
        assertThat(command(log)).contains("TimeLimit=").doesNotContain("Memory");
    }

    @Test
    void itSaysWhyThereIsNoCommand() {
        assertThat(Jobeff.on(ended(5, "COMPLETED"), "advise", "--waiting").out())
                .contains("No selected job is waiting");
        assertThat(Jobeff.on(ended(0, "") + waiting("7_[1-9]", "ann", "sweep", 600), "advise", "--waiting")
                        .out())
                .contains("sweep (9 waiting jobs, such as 7_[1-9]): No job with this name and request has ended yet");
        assertThat(Jobeff.on(ended(1, "FAILED") + waiting("7_[2-9]", "ann", "sweep", 600), "advise", "--waiting")
                        .out())
                .contains("Too few like them have ended (1 run)")
                .doesNotContain("scontrol");
    }

    @Test
    void onPbsTheChunkKeepsItsOtherPartsAndOnlyQueuedJobsAreChosen() {
        String job = """
            Job Id: %s.head
                Job_Name = sweep
                Job_Owner = ann@head
                job_state = %s
                queue = work
                ctime = Tue Nov 14 10:00:00 2023
                Resource_List.mem = 16gb
                Resource_List.ncpus = 8
                Resource_List.nodect = 1
                Resource_List.select = 1:ncpus=8:mem=16gb:arch=linux
                Resource_List.walltime = 10:00:00
            """;
        String use = """
                exec_host = n1/0*8
                stime = Tue Nov 14 10:00:00 2023
                resources_used.cput = 01:00:00
                resources_used.mem = 1048576kb
                resources_used.walltime = 01:00:00
                Exit_status = 0
            """;
        String log = job.formatted(1, "F") + use + "\n" + job.formatted(2, "Q") + "\n" + job.formatted(3, "H") + "\n";
        assertThat(command(log))
                .startsWith(
                        "qselect -s QHW | cut -d. -f1 | grep -Fx -e 2 -e 3 | xargs -r qalter -l select=1:ncpus=8:mem=1")
                .matches(".*mb:arch=linux -l walltime=0[12]:\\d\\d:00");
    }
}
