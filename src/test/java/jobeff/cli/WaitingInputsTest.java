package jobeff.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which waiting jobs the ended runs speak for. Every job asks for 16G and ten hours, and those that have ended took one. */
class WaitingInputsTest {
    private static final String REQUEST = "cpu=1,mem=16G,node=1";

    @TempDir
    Path directory;

    private final StringBuilder log = new StringBuilder(
            "JobID|User|JobName|State|Submit|Start|End|ElapsedRaw|TimelimitRaw|ReqTRES|AllocTRES|TotalCPU|MaxRSS|WorkDir|SubmitLine\n");

    private void ended(String id, String state, String command, String peak) {
        ended(id, state, command, peak, 3600);
    }

    private void ended(String id, String state, String command, String peak, int seconds) {
        String times = "1700000000|1700000010|" + (1_700_000_010 + seconds) + "|" + seconds;
        log.append(String.join("|", id, "ann", "sweep", state, times, "600", REQUEST, REQUEST, "01:00:00", "", ""))
                .append(directory + "|sbatch " + command + "\n")
                .append(String.join("|", id + ".batch", "", "batch", state, times, "", "", REQUEST, "01:00:00", peak))
                .append("||\n");
    }

    private String waiting(String id, String command) {
        return id + "|ann|sweep|PENDING|1700000000|Unknown|Unknown|0|600|" + REQUEST + "||00:00:00||" + directory
                + "|sbatch " + command + "\n";
    }

    private JsonNode resize(String id, String command) {
        List<JsonNode> rows = Jobeff.on(log + waiting(id, command), "advise", "--waiting", "--format", "json")
                .section("waiting");
        assertThat(rows).hasSize(1);
        return rows.get(0);
    }

    private static void isCutUnless(String reason, JsonNode resize) {
        assertThat(resize.path("command").isNull()).as("%s", resize).isEqualTo(reason != null);
        assertThat(resize.path("reason").asText()).contains(reason == null ? "from 16G to" : reason);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        150;150;150                   | 150M 150M 150M | 150        |
        150;150;150                   | 150M 150M 150M | 1300       | other arguments
        150;150;150                   | 150M 150M 150M | 150 --full | other arguments
        small a;small b;small c       | 150M 150M 150M | small d    |
        small a;small b;small c       | 150M 150M 150M | large d    | other arguments
        --seed=1;--seed=2;--seed=3    | 152M 150M 155M | --seed=900 |
        --seed=1;--seed=2;--seed=3    | 150M 152M 155M | --seed=900 |
        -n 100;-n 200;-n 400          | 110M 210M 410M | -n 3200    | grown with an argument
        -n 100;-n 200;-n 400          | 110M 210M 410M | -n 300     |
        -n 100;-n 200;-n 400          | 110M 210M 410M | -n 50      |
        200M;400M;800M                | 110M 210M 410M | 4G         | grown with an argument
        --dx 0.1;--dx 0.05;--dx 0.025 | 110M 410M 1600M | --dx 1e-3 | grown with an argument
        """)
    void aJobIsCutOnlyIfTheEndedRunsSpeakForItsArguments(String arguments, String peaks, String own, String reason) {
        for (int run = 0; run < 3; run++) {
            ended("1" + run, "COMPLETED", "job.sh " + arguments.split(";")[run], peaks.split(" ")[run]);
        }

        isCutUnless(reason, resize("20", "job.sh " + own));
    }

    /** The argument is the file itself, its directory, or its stem. */
    @ParameterizedTest
    @CsvSource({
        "'', 1200,",
        "'', 9000, much larger file",
        "/reads.fq, 1200,",
        "/reads.fq, 9000, much larger file",
        "_R1.fq, 1200,",
        "_R1.fq, 9000, much larger file"
    })
    void aJobWithAMuchLargerFileIsNotCut(String ending, int bytes, String reason) throws IOException {
        List<String> samples = List.of("oak", "elm", "ash");
        for (String sample : samples) {
            write(sample + ending, 1000);
            ended("1" + samples.indexOf(sample), "COMPLETED", "job.sh " + sample, "150M");
        }
        write("fir" + ending, bytes);

        isCutUnless(reason, resize("20", "job.sh fir"));
    }

    private void write(String name, int bytes) throws IOException {
        Files.createDirectories(directory.resolve(name).getParent());
        Files.write(directory.resolve(name), new byte[bytes]);
    }

    @ParameterizedTest
    @CsvSource({"6, 7, 9, false", "60, 600, 3000, true"})
    void runTimeCountsAsGrowingOnlyBeyondAFewSeconds(int first, int second, int third, boolean grows) {
        List<Integer> seconds = List.of(first, second, third);
        for (int task = 1; task <= 3; task++) {
            ended("7_" + task, "COMPLETED", "job.sh", "1G", seconds.get(task - 1));
        }

        assertThat(resize("7_[4-9]", "job.sh").path("reason").asText().contains("grown"))
                .isEqualTo(grows);
    }

    @Test
    void jobsWithTheSameCommandAreNotCutWhileEachNeedsMoreThanTheLast() {
        for (int run = 1; run <= 4; run++) {
            ended("1" + run, "COMPLETED", "job.sh", run + "00M");
        }

        isCutUnless("grown with each job", resize("20", "job.sh"));
    }

    @Test
    void theCardOfAGrowingArraySuggestsNoCutWhileTasksWait() {
        for (int task = 1; task <= 4; task++) {
            ended("7_" + task, "COMPLETED", "job.sh", task + "00M");
        }

        assertThat(Jobeff.on(log.toString(), "job", "7").out()).contains("#SBATCH --mem=");
        assertThat(Jobeff.on(log + waiting("7_[5-20]", "job.sh"), "job", "7").out())
                .contains("No cut is suggested while tasks wait, since use has grown")
                .doesNotContain("#SBATCH", "--write", "scontrol");
    }

    @Test
    void aTaskThatWasResizedAndUsedAsMuchAsTheOthersIsNoOutlier() {
        for (int task = 1; task <= 6; task++) {
            ended("7_" + task, "COMPLETED", "job.sh", "1G");
        }
        String others = log.toString();
        log.setLength(0);
        ended("7_7", "COMPLETED", "job.sh", "1G");
        ended("7_8", "COMPLETED", "job.sh", "1G");
        ended("7_9", "COMPLETED", "job.sh", "1G");
        String resized = log.toString().replaceFirst("mem=16G(.*)mem=16G", "mem=2G$1mem=2G");

        assertThat(Jobeff.on(others + resized, "job", "7").out()).doesNotContain("much more memory");
        assertThat(Jobeff.on(others + log.toString().replaceFirst("1G", "9G"), "job", "7")
                        .out())
                .contains("much more memory");
    }

    @ParameterizedTest
    @CsvSource({"100M 200M 300M 400M, grown with the task's number", "300M 100M 400M 200M,", "400M 300M 200M 100M,"})
    void theRestOfAnArrayIsNotCutWhileEachTaskNeedsMoreThanTheLast(String peaks, String reason) {
        for (int task = 1; task <= 4; task++) {
            ended("7_" + task, "COMPLETED", "job.sh", peaks.split(" ")[task - 1]);
        }

        isCutUnless(reason, resize("7_[5-90]", "job.sh"));
    }

    @Test
    void aJobWithOtherArgumentsStillGetsMoreAfterKills() {
        ended("9", "COMPLETED", "job.sh 1", "15G");
        for (int run = 0; run < 3; run++) {
            ended("1" + run, "OUT_OF_MEMORY", "job.sh 150", "16G");
        }

        assertThat(resize("20", "job.sh 1300").path("command").asText()).contains("MinMemoryNode=24576");
    }

    @Test
    void aJobGoesByTheRunsOfItsOwnScriptWhereTwoShareAName() throws IOException {
        for (String project : List.of("mouse", "human")) {
            Files.writeString(Files.createDirectory(directory.resolve(project)).resolve("job.sh"), "#!/bin/sh\n");
        }
        for (int run = 0; run < 9; run++) {
            ended("1" + run, "COMPLETED", run < 3 ? "human/job.sh" : "mouse/job.sh", run < 3 ? "15G" : "1G");
        }

        assertThat(resize("20", "human/job.sh").path("reason").asText())
                .contains("From 3 ended runs")
                .doesNotContain("16G to");
        assertThat(resize("20", "mouse/job.sh").path("reason").asText()).contains("From 6 ended runs", "16G to");
    }
}
