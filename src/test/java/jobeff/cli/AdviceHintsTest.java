package jobeff.cli;

import static jobeff.cli.MadeUpJob.aJob;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands that advice ends with are run here as they stand. */
class AdviceHintsTest {
    @TempDir
    Path directory;

    private String advise(Log log) throws IOException {
        Path saved = Files.writeString(directory.resolve("sacct.txt"), log.toString());
        return new Jobeff().run("advise", "--custom-logs", saved.toString()).printed();
    }

    private MadeUpJob submitted(String name, String line) {
        return aJob().name(name).workDirectory(directory.toString()).submitLine(line);
    }

    private Path script(String name) throws IOException {
        return Files.writeString(directory.resolve(name), "#!/bin/sh\n#SBATCH --mem=8G\n");
    }

    private static List<String> runHints(String answer, String opening) {
        return answer.lines()
                .filter(line -> line.startsWith(opening + ": jobeff "))
                .map(line -> new Jobeff()
                        .run(line.replaceFirst(".*?: jobeff ", "")
                                .replace("'", "")
                                .split(" ", -1))
                        .printed())
                .toList();
    }

    @Test
    void eachScriptHasACommandThatEditsItAlsoWhereSbatchNamedTheJob() throws IOException {
        List<Path> scripts = List.of(script("a.sh"), script("b.sh"));
        String answer = advise(new Log()
                .jobs(10, submitted("a.sh", "sbatch a.sh"))
                .jobs(10, submitted("fit_3", "sbatch -J fit_3 b.sh")));

        assertThat(runHints(answer, "To apply")).hasSize(2).allMatch(reply -> reply.contains("Applied"));
        assertThat(scripts).allSatisfy(script -> assertThat(script).content().doesNotContain("--mem=8G"));
    }

    @Test
    void tooFewRunsComeWithTheCommandThatAnswersAnyway() throws IOException {
        assertThat(runHints(advise(new Log().job(aJob().seconds(600))), "To answer from fewer runs"))
                .singleElement()
                .asString()
                .contains("#SBATCH --mem=");
    }

    @Test
    void anOptionOfSbatchThatWouldOverrideTheScriptIsNamed() throws IOException {
        script("a.sh");

        assertThat(advise(new Log().jobs(10, submitted("a.sh", "sbatch --mem=8G -p cpu a.sh"))))
                .contains("Job 109 was submitted with --mem. Leave that out");
        assertThat(advise(new Log().jobs(10, submitted("a.sh", "sbatch a.sh --mem=8G"))))
                .doesNotContain("was submitted with");
    }

    @Test
    void aScriptThatWasEditedAfterItsKillIsNotSuspected() throws IOException {
        Path script = Files.writeString(script("a.sh"), "#!/bin/sh\n#SBATCH --mem=512M\n");
        MadeUpJob job = submitted("a.sh", "sbatch a.sh");
        Log log = new Log().job(job.memoryMib(512).state("OUT_OF_MEMORY")).job(job);

        Files.setLastModifiedTime(script, FileTime.from(Instant.ofEpochSecond(Log.START - 60)));
        assertThat(advise(log)).contains("To check: jobeff advise --script " + script);
        Files.setLastModifiedTime(script, FileTime.from(Instant.ofEpochSecond(Log.START + 3700)));
        assertThat(advise(log)).doesNotContain("To check");
    }

    @Test
    void aWorkloadThatGetsKilledIsNamedAlsoWhereItIsNotShown() {
        Log log = new Log().jobs(10).jobs(3, aJob().name("tight").state("OUT_OF_MEMORY"));

        assertThat(log.text("advise", "--top", "1").out()).contains("a larger request is needed for tight.");
    }

    @Test
    void aWorkloadThatDoesNotExistIsNotBlamedOnTheInput() {
        assertThat(new Log().job().text("advise", "--workload", "nosuch#").err())
                .contains("none fits the selection");
    }
}
