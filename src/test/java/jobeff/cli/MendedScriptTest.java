package jobeff.cli;

import static jobeff.cli.MadeUpJob.aJob;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A job with 4 CPUs, 8G and two hours was killed, and its script asks for something else: it was edited since, or the job was resized. */
class MendedScriptTest {
    @TempDir
    Path directory;

    private MadeUpJob job(String line) {
        return aJob().name("job.sh")
                .cpus(4)
                .limitMinutes(120)
                .workDirectory(directory.toString())
                .submitLine("sbatch " + line);
    }

    private void script(String text, boolean edited) throws IOException {
        Path file = Files.writeString(directory.resolve("job.sh"), "#!/bin/bash\n#SBATCH " + text + "\n");
        if (!edited) {
            Files.setLastModifiedTime(file, FileTime.fromMillis(0));
        }
    }

    /** A kill for memory is raised by half, to 12G in all. The job ran for an hour, so only a limit under that is undone. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        OUT_OF_MEMORY | true  | --mem=64G -t 120               | job.sh          | --mem=64G job.sh
        OUT_OF_MEMORY | true  | --mem=64G -t 120               | --mem=8G job.sh | --mem=64G job.sh
        OUT_OF_MEMORY | true  | --mem=9G -t 120                | job.sh          | --mem=12G job.sh
        OUT_OF_MEMORY | true  | --mem=0 -t 120                 | job.sh          | job.sh
        OUT_OF_MEMORY | true  | --mem-per-cpu=16G -c 4 -t 120  | job.sh          | --mem-per-cpu=16G job.sh
        OUT_OF_MEMORY | true  | --mem-per-cpu=2G -c 1 -t 120   | job.sh          | --mem-per-cpu=12G job.sh
        OUT_OF_MEMORY | true  | --mem-per-cpu=2G -c 16 -t 120  | job.sh          | --mem-per-cpu=2G job.sh
        OUT_OF_MEMORY | true  | --mem=64G -t 600 -p other      | job.sh          | --mem=64G job.sh
        OUT_OF_MEMORY | true  | --mem=64G -t 90                | job.sh          | --mem=64G job.sh
        OUT_OF_MEMORY | true  | --mem=64G -t 30                | job.sh          | --mem=64G --time=02:00:00 job.sh
        TIMEOUT       | true  | --mem=8G -t 600                | job.sh          | --time=10:00:00 job.sh
        OUT_OF_MEMORY | false | --mem=64G -t 600               | job.sh          | --mem=64G job.sh
        OUT_OF_MEMORY | false | --mem-per-cpu=4G -c 16 -t 600  | job.sh          | --mem-per-cpu=4G job.sh
        OUT_OF_MEMORY | false | --mem=64G -t 120               | --mem=8G job.sh | --mem=12G job.sh
        OUT_OF_MEMORY | false | --mem-per-cpu=2G -c 16 -t 120  | -c 4 job.sh     | -c 4 --mem-per-cpu=3G job.sh
        """)
    void theCommandKeepsWhatTheScriptNowAsksForIfThatCanBeEnough(
            String state, boolean edited, String request, String line, String command) throws IOException {
        script(request, edited);

        assertThat(new Log().job(job(line).state(state)).json("job", "100").section("next_steps"))
                .extracting(step -> step.path("command").asText())
                .containsExactly("cd " + directory + " && sbatch " + command);
    }

    /** The job had 4 CPUs with 2G each. On a node of 64 CPUs, the 3G that would give it 12G would ask for 192G. */
    @Test
    void memoryForEachCpuIsNotRaisedOnceTheScriptAsksForAWholeNode() throws IOException {
        script("--exclusive --mem-per-cpu=2G -c 4 -t 120", true);

        assertThat(new Log()
                        .job(job("job.sh").state("OUT_OF_MEMORY"))
                        .text("job", "100")
                        .out()
                        .replaceAll("\\s+", " "))
                .contains("now has --exclusive", "at least 12G on each node")
                .doesNotContain("--mem-per-cpu=3G");
    }

    /** The job had a node's 64 CPUs with 128M each. On the 4 that it asks for, the 192M that would give it 12G would give 768M. */
    @Test
    void memoryForEachCpuIsNotRaisedWhereTheScriptMayHaveGivenUpAWholeNode() throws IOException {
        script("--mem-per-cpu=128M -c 4 -t 120", true);

        assertThat(new Log()
                        .job(job("job.sh").cpus(64).askedCpus(4).state("OUT_OF_MEMORY"))
                        .text("job", "100")
                        .out()
                        .replaceAll("\\s+", " "))
                .contains("got more CPUs than it asked for", "at least 12G on each node")
                .doesNotContain("--mem-per-cpu=");
    }

    /** The job was killed at 8G, on more CPUs or on just the 4 that it asked for. */
    @ParameterizedTest
    @CsvSource({
        "64, --mem-per-cpu=128M -c 4, true, --mem=12G -c 4",
        "64, --mem-per-cpu '192M' -c 4, true, --mem=12G -c 4",
        "64, --mem-per-cpu=128M -c 4, false, --mem-per-cpu=192M -c 4",
        "64, --mem-per-cpu=128M -c 4 --exclusive, true, --mem-per-cpu=192M -c 4 --exclusive",
        "8, --mem-per-cpu=1G -c 4 -p other, true, --mem=12G -c 4 -p other",
        "8, --mem-per-cpu=1G -c 4, true, --mem-per-cpu=1536M -c 4",
        "4, --mem=8G -c 4 -t 600, true, --mem=12G -c 4 -t 600",
        "4, --mem-per-cpu=2G -c 4, true, --mem-per-cpu=3G -c 4"
    })
    void anEditGivesTheAdvisedMemoryWhateverElseHasChanged(int held, String request, boolean edited, String written)
            throws IOException {
        script(request, edited);
        MadeUpJob killed = job("job.sh").cpus(held).askedCpus(4).askedMemoryMib(8192 * 4 / held);
        Path file = directory.resolve("job.sh");

        new Log()
                .job(killed.state("OUT_OF_MEMORY"))
                .text("advise", "--script", file.toString(), "--write")
                .printed();

        assertThat(file).content().endsWith("#SBATCH " + written + "\n");
    }

    /** On a node of 64 CPUs it now gets 128G, which the advised 12G would lower. */
    @Test
    void aScriptThatHasGainedAWholeNodeKeepsItsMemory() throws IOException {
        script("--exclusive --mem-per-cpu=2G -c 4", true);
        Path file = directory.resolve("job.sh");

        Reply reply = new Log()
                .job(job("job.sh").state("OUT_OF_MEMORY"))
                .text("advise", "--script", file.toString(), "--write");

        assertThat(reply.err()).contains("see that this gives 12G");
        assertThat(file).content().contains("--mem-per-cpu=2G");
    }

    /** Two nodes had 4G each, which is raised by half and rounded up to 6250M. */
    @ParameterizedTest
    @CsvSource({
        "-N 2 --mem=4G, --mem=6250M",
        "-N 1 --mem=4G, --mem=12500M",
        "-N 4 -n 4 --mem-per-cpu=2G, --mem-per-cpu=6250M"
    })
    void theRaiseFollowsTheNodesThatTheScriptNowAsksFor(String request, String option) throws IOException {
        script(request + " -t 120", true);

        assertThat(new Log()
                        .job(job("job.sh").nodes(2).peakMib(100).state("OUT_OF_MEMORY"))
                        .text("job", "100")
                        .out())
                .contains("sbatch " + option + " job.sh");
    }

    /** The run asked for one CPU, was given two, and used 1G, so the advice is 1500M in all. */
    @ParameterizedTest
    @CsvSource({"8G, 750M", "4G, 1500M"})
    void memoryForEachCpuCountsTheExtraCpusOnlyIfTheyBroughtMemory(String held, String written) throws IOException {
        script("-c 1 --mem-per-cpu=4G", false);
        String accounting = """
            JobID|JobName|State|Elapsed|ReqTRES|AllocTRES|TotalCPU|MaxRSS
            1|job.sh|COMPLETED|01:00:00|cpu=1,mem=4G,node=1|cpu=2,mem=%s,node=1|01:00:00|
            1.batch|batch|COMPLETED|01:00:00||cpu=2,mem=%<s,node=1|01:00:00|1G
            """.formatted(held);

        assertThat(Jobeff.on(accounting, "advise", "--same-inputs", "--script", directory + "/job.sh")
                        .out())
                .contains("+#SBATCH -c 1 --mem-per-cpu=" + written);
    }

    @Test
    void aStepsOwnLimitIsNamedWhereTheJobsIsRaised() throws IOException {
        script("--mem=8G\nsrun -n1 --mem=2G solve", false);
        Log log = new Log().jobs(3, job("job.sh").state("OUT_OF_MEMORY"));

        assertThat(log.text("job", "102").out()).contains("Line 3 of the script gives its step --mem=2G");
        assertThat(log.text("advise", "--script", directory + "/job.sh").out())
                .contains("'--mem=2G' on line 3 by hand");
    }

    @Test
    void aResizedJobsKillIsNoReasonToPasteLessThanItsScriptHas() throws IOException {
        script("--mem=64G", false);
        Log log = new Log().jobs(3, job("job.sh").state("OUT_OF_MEMORY"));

        assertThat(log.json("advise").column("mem_reason")).containsExactly("killed-with-less");
        assertThat(log.text("advise").out()).doesNotContain("#SBATCH --mem");
        assertThat(log.job(job("job.sh").memoryMib(65_536)).text("advise").out())
                .doesNotContain("may still have");
    }

    @Test
    void anArrayIsNotCutBelowWhatKilledOneOfItsResizedTasks() {
        MadeUpJob task = aJob().submit(Log.START);
        Log log = new Log()
                .job(task.id("7_1"))
                .job(task.id("7_2").memoryMib(4096).state("OUT_OF_MEMORY"))
                .job(task.id("7_3"));

        assertThat(log.json("advise", "--same-inputs").column("mem_reason")).contains("killed-with-less");
        assertThat(log.text("advise", "--same-inputs").out()).doesNotContain("--mem=1500M");
    }
}
