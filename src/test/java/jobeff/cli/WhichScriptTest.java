package jobeff.cli;

import static jobeff.cli.MadeUpJob.aJob;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Scripts that share a name. Each asks for 8G; the runs of mouse/align.sh use 1G, and those of human/align.sh 7G. */
class WhichScriptTest {
    private static final String SCRIPT = "#!/bin/sh\n#SBATCH --mem=8G\n";

    @TempDir
    Path directory;

    private Path mouse;
    private Path human;

    @BeforeEach
    void twoScripts() throws IOException {
        mouse = write("mouse/align.sh", SCRIPT);
        human = write("human/align.sh", SCRIPT);
    }

    private Path write(String name, String text) throws IOException {
        Files.createDirectories(directory.resolve(name).getParent());
        return Files.writeString(directory.resolve(name), text);
    }

    private static MadeUpJob from(Path script) {
        String name = script.getFileName().toString();
        return aJob().name(name).workDirectory(script.getParent().toString()).submitLine("sbatch " + name);
    }

    private static Reply edit(Log log, Path script, String... options) {
        return log.text(Jobeff.with(
                new String[] {"advise", "--same-inputs", "--script", script.toString(), "--write"}, options));
    }

    @Test
    void aScriptThatNeverRanIsNotCutFromAnothersRunsUnlessTheyAreChosen() {
        Log log = new Log().jobs(5, from(mouse));

        edit(log, human)
                .isRefusal(
                        1,
                        "only from " + mouse + ". Run it once or, if it does the same work, add --workload align.sh");
        assertThat(human).hasContent(SCRIPT);
        edit(log, human, "--workload", "align.sh").printed();
        assertThat(human).content().doesNotContain("--mem=8G");
    }

    @Test
    void eachScriptGoesByItsOwnRuns() {
        Log log = new Log().jobs(5, from(human).peakMib(7168)).jobs(5, from(mouse));
        edit(log, mouse).printed();
        edit(log, human, "--name", "align.sh").printed();

        assertThat(mouse).content().contains("--mem=1500M"); // 1024 * 1.3, rounded up
        assertThat(human).content().contains("--mem=8G");
        assertThat(log.json("report", human.toString()).column("job_id"))
                .containsExactly("100", "101", "102", "103", "104");
    }

    /** Both scripts ask for 16 CPUs. The mouse's runs keep one busy and waste most; the human's keep two busy. */
    @Test
    void aMailsLinesAreForTheScriptOfTheJobsThatItNames() {
        UnaryOperator<MadeUpJob> wide = job -> job.cpus(16).seconds(36_000).limitMinutes(700);
        Log log = new Log().jobs(3, wide.apply(from(human)).busyCpus(2)).jobs(20, wide.apply(from(mouse)));

        assertThat(log.text("notify", "--show", "ann").printed())
                .contains("job 103 ", "#SBATCH --cpus-per-task=1\n")
                .doesNotContain("job 100 ", "job 102 ");
    }

    @Test
    void aLinkHasItsScriptsRunsButThoseOfAScriptThatIsGoneMustBeChosen() throws IOException {
        Log log = new Log().jobs(5, from(mouse));
        Path link = Files.createSymbolicLink(directory.resolve("align.sh"), mouse);
        assertThat(log.text("advise", "--script", link.toString()).printed()).contains("5 runs");

        Files.delete(mouse);
        edit(log, human).isRefusal(1, "only from " + mouse + ", which is gone");
        Files.delete(mouse.getParent());
        edit(log, human).isRefusal(1, "only from " + mouse + ", which is gone");
        assertThat(log.text("advise").out()).doesNotContain(mouse.toString());
        assertThat(edit(log, human, "--workload", "align.sh").printed()).contains("5 runs");
    }

    @Test
    void theRunsInAnotherMachinesAccountingCountForALocalCopyOfTheScript() {
        Log log = new Log().jobs(5, from(Path.of("/no-such-cluster/ann/align.sh")));

        assertThat(edit(log, human).printed()).contains("5 runs");
    }

    @Test
    void aScriptIsNotCutWhileAJobThatWasKilledWithLessHasNotRunAgain() throws IOException {
        write("mouse/align.sh", SCRIPT + "#SBATCH -t 240\n");
        Log log = new Log()
                .jobs(5, from(mouse))
                .job(from(mouse).memoryMib(2048).limitMinutes(90).state("OUT_OF_MEMORY"));

        assertThat(log.text("advise", "--script", mouse.toString(), "--write").printed())
                .contains("job 105 was killed at 2G")
                .containsPattern("Memory .* 8G; see below");
        assertThat(mouse).content().contains("--mem=8G");
    }

    @Test
    void theLinesToPasteComeWithTheOptionThatTheyReplace() throws IOException {
        Log log = new Log().jobs(5, from(write("fit/fit.sh", "#!/bin/sh\n#SBATCH --mem-per-cpu=8G\n")));

        assertThat(log.text("job", "100").out()).contains("Take --mem-per-cpu out");
        assertThat(log.text("advise").out()).contains("Take --mem-per-cpu out");
        assertThat(new Log().jobs(5, from(mouse)).text("advise").out()).doesNotContain("--mem-per-cpu");
    }

    @Test
    void theHintForASeriesOfScriptsGivesTheNextOneTheSameLines() throws IOException {
        Log log = new Log();
        for (int sample = 1; sample <= 4; sample++) {
            log.job(from(write("map_" + sample + ".sh", SCRIPT)));
        }
        Path next = write("map_5.sh", SCRIPT);

        assertThat(log.text("advise").out()).contains("--script FILE --workload 'map_#.sh'");
        assertThat(edit(log, next, "--workload", "map_#.sh").printed()).contains("4 runs", "--mem=1500M");
    }

    @Test
    void aStepThatWasKilledOnOneOfFourCpusIsNotSaidToHaveHadAllTheMemory() {
        String accounting = """
            JobID|JobName|State|Elapsed|NNodes|NCPUS|NTasks|ReqMem|MaxRSS
            1|steps.sh|FAILED|01:00:00|1|4||16G|
            1.0|index|OUT_OF_MEMORY|00:30:00|1|1|1||4G
            """;

        assertThat(Jobeff.on(accounting, "job", "1").out())
                .contains("Step 0 had 1 of its 4 CPUs")
                .doesNotContain("16G to use", "state does not say so");
    }

    @Test
    void oneJobsAdviceDoesNotCutItsScriptBelowWhatItsOtherJobsUsed() {
        Log log = new Log()
                .job(from(mouse)
                        .name("large")
                        .submitLine("sbatch -J large align.sh")
                        .peakMib(6144))
                .job(from(mouse));

        assertThat(edit(log, mouse, "-j", "101").printed())
                .contains("not cut to 1.5G of memory, since its job 100 used 6G");
        assertThat(mouse).content().contains("--mem=8G");
    }

    @Test
    void aScriptFindsTheJobsThatAWrapperNamed() {
        edit(new Log().job(from(mouse).name("skin").submitLine("sbatch -J skin align.sh")), mouse)
                .printed();

        assertThat(mouse).content().contains("--mem=1500M");
    }

    @Test
    void aStepOnOneOfFourCpusKeepsEnoughAsItsShare() throws IOException {
        Path script = write("steps.sh", "#!/bin/sh\n#SBATCH -n 4 --mem-per-cpu=4G\nsrun -n1 index\nsrun solve\n");
        String accounting = """
            JobID|JobName|State|Submit|Start|Elapsed|NNodes|NCPUS|NTasks|ReqMem|TotalCPU|MaxRSS
            1|steps.sh|COMPLETED|2026-06-01T05:00:00|2026-06-01T05:00:00|01:00:00|1|4||16G|02:30:00|
            1.0|index|COMPLETED|2026-06-01T05:00:00|2026-06-01T05:00:00|00:30:00|1|1|1||00:30:00|1G
            1.1|solve|COMPLETED|2026-06-01T05:30:00|2026-06-01T05:30:00|00:30:00|1|4|4||02:00:00|10M
            """;
        Jobeff.on(accounting, "advise", "--same-inputs", "--script", script.toString(), "--write")
                .printed();

        // The job as a whole would do with 1500M, but the first step needs 1G for its one CPU.
        assertThat(script).content().contains("--mem-per-cpu=1500M");
    }

    @Test
    void oneScriptsKillsAreNotAppliedToAnother() {
        Log log = new Log().jobs(3, from(human).state("OUT_OF_MEMORY")).job(from(mouse));

        assertThat(log.text("advise").out())
                .contains("human/align.sh (3 runs)", "--mem=12G", "--script " + human + " --write")
                .doesNotContain("--script " + mouse + " --write");
        assertThat(log.json("advise").where("script", mouse.toString()))
                .singleElement()
                .returns("too-few", row -> row.path("mem_reason").asText());
    }

    @Test
    void theListGivesEachScriptTheLinesThatWouldBeWrittenIntoIt() {
        Log log = new Log().jobs(5, from(human).peakMib(7168));
        for (int sample = 0; sample < 40; sample++) {
            log.job(from(mouse).submitLine("sbatch --export=S=" + sample + " align.sh in" + sample));
        }
        Reply list = log.json("advise", "--same-inputs");
        edit(log, mouse).printed();

        assertThat(list.column("script")).containsExactly(mouse.toString(), human.toString());
        assertThat(list.column("runs")).containsExactly("40", "5");
        assertThat(list.rows().get(1).path("mem_reason").asText()).isEqualTo("right");
        assertThat(mouse)
                .content()
                .contains(Reply.texts(list.rows().get(0), "lines").stream()
                        .filter(line -> line.contains("--mem"))
                        .findFirst()
                        .orElseThrow());
    }

    /** Each of three samples has its own copy of the script. */
    @ParameterizedTest
    @CsvSource({"s1 s2 s3, 5, 15", "oak elm ash, 1, 3", "oak elm ash, 5, 5 5 5"})
    void theScriptsOfASeriesAndThoseThatRanOnceAreAdvisedTogether(String samples, int runsOfEach, String runs)
            throws IOException {
        Log log = new Log();
        for (String sample : samples.split(" ")) {
            log.jobs(runsOfEach, from(write(sample + "/align.sh", SCRIPT)));
        }

        assertThat(log.json("advise").column("runs")).containsExactly(runs.split(" "));
    }

    @Test
    void runsWhoseScriptIsGoneAreKeptApartFromThoseOfTwoOthers() throws IOException {
        Files.createDirectory(directory.resolve("gone"));
        Log log = new Log()
                .jobs(4, from(directory.resolve("gone/align.sh")))
                .jobs(5, from(human))
                .jobs(6, from(mouse));

        assertThat(log.text("advise").out())
                .contains("align.sh from other scripts (4 runs)", "human/align.sh (5 runs)", "mouse/align.sh (6 runs)");
    }

    @ParameterizedTest
    @CsvSource({"sbatch runner align.sh,mouse/runner", "sbatch --wrap ./align.sh,FILE"})
    void theHintNamesTheBatchScriptAndNoneThatItCalls(String line, String named) throws IOException {
        write("mouse/runner", SCRIPT);
        MadeUpJob job =
                from(mouse).name(named.equals("FILE") ? "wrap" : "runner").submitLine(line);

        assertThat(new Log().jobs(10, job).text("advise").out()).contains(named + " --write");
    }

    @Test
    void aScriptThatMovesToASubdirectoryIsFoundWhereItWasSubmitted() throws IOException {
        Path script = write("mouse/go.sh", SCRIPT + "#SBATCH --chdir=work\n");
        Path work = Files.createDirectory(directory.resolve("mouse/work"));
        Log log = new Log().job(from(script).workDirectory(work.toString()).state("OUT_OF_MEMORY"));

        assertThat(log.json("job", "100")
                        .section("next_steps")
                        .get(0)
                        .path("command")
                        .asText())
                .startsWith("cd " + script.getParent() + " && sbatch ");
        assertThat(log.text("advise").out()).contains("--script " + script);
    }
}
