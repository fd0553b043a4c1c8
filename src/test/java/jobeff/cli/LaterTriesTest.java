package jobeff.cli;

import static jobeff.cli.MadeUpJob.aJob;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Neither a card nor an edit of the script offers a request that another run of the script has shown to be too small. */
class LaterTriesTest {
    private static final long DAY = 86_400;

    @TempDir
    Path directory;

    private Path script;
    private MadeUpJob job;

    @BeforeEach
    void submitFromAScript() throws IOException {
        script = directory.resolve("job.sh");
        submitted("--mem=8G --time=2:00:00");
        job = aJob().name("job.sh")
                .workDirectory(directory.toString())
                .submitLine("sbatch job.sh")
                .submit(Log.START)
                .cpus(1)
                .busyCpus(1)
                .memoryMib(8192)
                .peakMib(6000)
                .limitMinutes(120)
                .seconds(5400);
    }

    private void edited(String options) throws IOException {
        Files.writeString(script, "#!/bin/bash\n#SBATCH " + options + "\n./run\n");
    }

    private void submitted(String options) throws IOException {
        edited(options);
        Files.setLastModifiedTime(script, FileTime.fromMillis(0));
    }

    private MadeUpJob outOfMemory() {
        return job.state("OUT_OF_MEMORY").peakMib(8190).seconds(600);
    }

    private MadeUpJob aDayLaterWith(String options) {
        return job.submit(Log.START + DAY).submitLine("sbatch " + options + " job.sh");
    }

    private String command(Log log, String id) {
        return log.json("job", id).section("next_steps").stream()
                .map(step -> step.path("command").asText().replace("cd " + directory + " && sbatch ", ""))
                .collect(Collectors.joining("\n"));
    }

    private static String card(Log log, String id) {
        return log.text("job", id).printed().replaceAll("\\s+", " ");
    }

    @ParameterizedTest
    @ValueSource(strings = {"7", "7_2"})
    void aCardSuggestsNoRaiseOfItsOwnOnceTheRerunHasShownTheNeed(String id) {
        Log log = new Log().job(job.id("7_1")).job(outOfMemory().id("7_2"));
        assertThat(log.json("job", id).section("advice")).isNotEmpty();

        log.job(aDayLaterWith("--array=2 --mem=64G").id("8_2").memoryMib(65536).peakMib(50_000));
        assertThat(card(log, id))
                .contains("succeeded there", "--script " + script)
                .doesNotContain("#SBATCH --mem", "--write");
        assertThat(log.json("job", id).section("advice")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"7, 8, ''", "7_2, 8_2, '--array=2 '"})
    void theCommandRaisesTheLimitTooThatKilledTheNextTry(String first, String second, String array) {
        Log log = new Log()
                .job(outOfMemory().id(first))
                .job(aDayLaterWith(array + "--mem=16G")
                        .id(second)
                        .memoryMib(16384)
                        .state("TIMEOUT")
                        .seconds(7200));

        assertThat(command(log, first)).isEqualTo(array + "--mem=16G --time=03:00:00 job.sh");
        assertThat(card(log, first)).contains("Job " + second + " showed that", "is too little as well");
    }

    @ParameterizedTest
    @CsvSource({"30000, --mem=16G --time=10:00:00 job.sh", "5400, --mem=16G job.sh"})
    void theCommandHasTheTimeOfALaterSuccessOnlyIfThatNeededIt(int seconds, String command) {
        Log log = new Log()
                .job(outOfMemory().id("7"))
                .job(aDayLaterWith("--mem=16G --time=10:00:00")
                        .id("8")
                        .memoryMib(16384)
                        .limitMinutes(600)
                        .seconds(seconds));

        assertThat(command(log, "7")).isEqualTo(command);
    }

    @ParameterizedTest
    @CsvSource({"--mem=4G, --mem=8G --time=03:00:00 job.sh", "--mem=7G, --time=03:00:00 job.sh"})
    void theCommandUndoesACutOfTheScriptOnlyIfTheJobUsedMore(String memory, String command) throws IOException {
        edited(memory + " --time=2:00:00");

        assertThat(command(new Log().job(job.id("7").state("TIMEOUT").seconds(7200)), "7"))
                .isEqualTo(command);
    }

    @ParameterizedTest
    @ValueSource(longs = {DAY, 60})
    void theCommandGoesBackToTheLeastRequestThatWorkedEvenBesideTheKilledRun(long secondsEarlier) {
        Log log = new Log()
                .job(job.id("5").submit(Log.START - 2 * DAY).memoryMib(262_144).peakMib(20_000))
                .job(job.id("6")
                        .submit(Log.START - secondsEarlier)
                        .memoryMib(32_768)
                        .peakMib(20_000))
                .job(outOfMemory().id("7"));

        assertThat(command(log, "7")).isEqualTo("--mem=32G job.sh");
    }

    @Test
    void aLaterSuccessIsNotCalledTheSameWorkIfItsInputCameFromTheShell() throws IOException {
        Log log = new Log()
                .job(outOfMemory().id("7"))
                .job(aDayLaterWith("--mem=16G").id("8").memoryMib(16384));
        assertThat(card(log, "7")).contains("If you need the same work once more");

        Files.writeString(script, "#!/bin/bash\n#SBATCH --mem=8G --time=2:00:00\n./run $INPUT\n");
        assertThat(card(log, "7")).contains("its input may have differed").doesNotContain("same work");
    }

    @ParameterizedTest
    @CsvSource({"--time=6:00:00, 06:00:00", "--time=20:00:00, 10:00:00", "--time=6:00:00 -p short, 04:00:00"})
    void theCommandKeepsToTheLimitOfThePartitionThatTheScriptNowNames(String options, String limit) throws IOException {
        edited("--mem=8G " + options);
        Path settings = Files.writeString(
                directory.resolve("site.yaml"), "partitions: {long: {max_hours: 10}, short: {max_hours: 4}}");
        Log log = new Log().job(job.id("7").partition("long").state("TIMEOUT").seconds(7200));

        assertThat(log.json("job", "7", "--config", settings.toString()).section("next_steps"))
                .extracting(step -> step.path("command").asText())
                .containsExactly("cd " + directory + " && sbatch --time=" + limit + " job.sh");
    }

    @Test
    void aLaterRunThatDidNothingIsNoSuccess() {
        Log log = new Log()
                .job(outOfMemory().id("7"))
                .job(aDayLaterWith("--mem=64G")
                        .id("8")
                        .memoryMib(65536)
                        .peakMib(1)
                        .busyCpus(0)
                        .seconds(1));

        assertThat(command(log, "7")).isEqualTo("--mem=12G job.sh");
    }

    @ParameterizedTest
    @CsvSource({"job.sh, --mem=32G", "job.sh other.txt, --mem=12G"})
    void aRaiseIsNoLessThanTheSameCommandUsedOnOtherCpus(String earlier, String memory) {
        Log log = new Log()
                .job(job.id("6")
                        .submit(Log.START - DAY)
                        .submitLine("sbatch -c 4 --mem=32G " + earlier)
                        .cpus(4)
                        .memoryMib(32_768)
                        .peakMib(20_000))
                .job(outOfMemory().id("7"));

        log.text("advise", "-j", "7", "--script", script.toString(), "--write");
        assertThat(script).content().contains(memory);
    }

    @Test
    void aSmallJobDoesNotCutTheScriptThatKilledALargerOne() {
        Log log = new Log()
                .job(outOfMemory().id("7").peakMib(100).submitLine("sbatch job.sh large"))
                .job(job.id("8").peakMib(500).submit(Log.START + DAY).submitLine("sbatch job.sh small"));

        assertThat(log.text("advise", "--same-inputs", "-j", "8", "--script", script.toString(), "--write")
                        .printed()
                        .replaceAll("\\s+", " "))
                .contains("since its job 7 was killed at 8G");
        assertThat(script).content().contains("--mem=8G");
    }

    @ParameterizedTest
    @CsvSource({"-n 4, --mem-per-cpu=3G", "-n 2 -c 2, --mem=12G"})
    void memoryForEachCpuStaysOnlyWhereEachTypedCpuHadALaunchedTask(String typed, String memory) throws IOException {
        Files.writeString(script, "#!/bin/bash\n#SBATCH --mem-per-cpu=2G --time=2:00:00\nsrun ./run\n");
        Files.setLastModifiedTime(script, FileTime.fromMillis(0));

        new Log()
                .job(outOfMemory().cpus(4).submitLine("sbatch " + typed + " job.sh"))
                .text("advise", "--script", script.toString(), "--write");
        assertThat(script).content().contains(memory + " ");
    }

    /** Each run had 8G on 4 CPUs and was killed, so it needs 12G. */
    @ParameterizedTest
    @CsvSource({
        "--mem-per-cpu=2G -c 4, '', 4, --mem-per-cpu=3G",
        "--mem-per-cpu=2G -c 1, -c 4, 4, --mem=12G",
        "--mem-per-cpu=2G, -c 4, 4, --mem=12G",
        "--mem-per-cpu=2G -c 2, -p smt, 2, --mem=12G",
        "--mem-per-cpu=2G, -n 4, 4, --mem=12G"
    })
    void memoryForEachCpuAllowsForCpusFromTheCommandLine(String written, String typed, int asked, String memory)
            throws IOException {
        submitted(written + " --time=2:00:00");
        Log log = new Log()
                .job(outOfMemory()
                        .cpus(4)
                        .askedCpus(asked)
                        .askedMemoryMib(2048 * asked)
                        .submitLine(("sbatch " + typed).strip() + " job.sh"));

        log.text("advise", "--script", script.toString(), "--write");
        assertThat(script).content().contains(memory + " ");
    }
}
