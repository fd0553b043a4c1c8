package jobeff.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static jobeff.cli.MadeUpJob.aJob;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The runs are ten of one busy CPU in eight, so the advice is 1 CPU, 2500M and 3:15 hours, as in {@link AdviseTest}. */
class ScriptAdviceTest {
    private static final Log RUNS =
            new Log().jobs(10, aJob().cpus(8).name("fit_07")).jobs(4, aJob().name("other"));

    @TempDir
    Path directory;

    private Path script(String text) throws IOException {
        return Files.writeString(directory.resolve("job.sh"), text, ISO_8859_1);
    }

    static Stream<Arguments> eachSpellingIsEditedInPlace() {
        return Stream.of(
                Arguments.of(
                        "--cpus-per-task=8\n#SBATCH --mem=8G\n#SBATCH --time=4:00:00",
                        "--cpus-per-task=1\n#SBATCH --mem=2500M\n#SBATCH --time=03:15:00"),
                Arguments.of("-c8 -t 240 --mem '8gb'  # was -c 4, café", "-c1 -t 195 --mem '2500M'  # was -c 4, café"),
                Arguments.of("-N 1 -n 8 --mem-per-cpu=1G -t 0-4", "-N 1 -n 1 --mem-per-cpu=2500M -t 03:15:00"),
                Arguments.of(
                        "--ntasks-per-node=2 --cpus-per-t 4 --time-min=200 --time=240",
                        "--ntasks-per-node=1 --cpus-per-t 1 --time-min=200 --time=200\n#SBATCH --mem=2500M"),
                Arguments.of(
                        "--mem=99G\n##SBATCH -c 64\n\n#SBATCH --mem=8G -c 8 -t 60",
                        "--mem=99G\n##SBATCH -c 64\n\n#SBATCH --mem=2500M -c 1 -t 60"),
                Arguments.of(
                        "--comment='-t 5'",
                        "--comment='-t 5'\n#SBATCH --cpus-per-task=1\n#SBATCH --mem=2500M\n#SBATCH --time=03:15:00"));
    }

    @ParameterizedTest
    @MethodSource
    void eachSpellingIsEditedInPlace(String before, String after) throws IOException {
        String frame = "#!/bin/bash\n#SBATCH -J fit_12\n#SBATCH %s\n\tsolve\n#SBATCH --mem=1T";
        Path file = script(frame.formatted(before));
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwxr-x---"));

        assertThat(RUNS.text("advise", "--script", file.toString()).out())
                .contains("\n+#SBATCH", "--write applies this");
        assertThat(file).usingCharset(ISO_8859_1).hasContent(frame.formatted(before));
        RUNS.text("advise", "--script", file.toString(), "--write");
        assertThat(Files.readString(file, ISO_8859_1)).isEqualTo(frame.formatted(after));
        assertThat(file).isExecutable();
        assertThat(directory.resolve("job.sh.bak")).usingCharset(ISO_8859_1).hasContent(frame.formatted(before));
        assertThat(RUNS.text("advise", "--script", file.toString(), "--write").out())
                .contains("needs no change");
    }

    @ParameterizedTest
    @CsvSource({
        "-J fit_1 --mem=$MEM, line 2: --mem '$MEM'",
        "-J fit_1 -t {{time}}, --time",
        "-J nothing, no finished run is named like 'nothing'",
        "hetjob, heterogeneous",
        "-c 8, 'job.sh'"
    })
    void whatItCannotReadOrFindChangesNothing(String directive, String why) throws IOException {
        Path file = script("#!/bin/sh\n#SBATCH " + directive + "\n");

        Reply refusal = RUNS.text("advise", "--script", file.toString(), "--write");
        assertThat(refusal.status()).isEqualTo(1);
        assertThat(refusal.err()).contains("is left as it is", why);
        assertThat(file).hasContent("#!/bin/sh\n#SBATCH " + directive + "\n");
        assertThat(directory.toFile().list()).hasSize(1);
    }

    @Test
    void aNameOrIdsChooseTheRunsAndAnEarlierBackupIsKept() throws IOException {
        Path file = script("#!/bin/sh\n#SBATCH -c 8\n");
        Files.writeString(directory.resolve("job.sh.bak"), "older");

        assertThat(RUNS.text("advise", "--script", file.toString(), "-j", "100,101,102")
                        .out())
                .contains("+#SBATCH -c 1");
        assertThat(RUNS.text("advise", "--script", file.toString(), "--name", "fit*", "--write")
                        .out())
                .contains("job.sh.bak.1");
        assertThat(directory.resolve("job.sh.bak")).hasContent("older");
    }

    @Test
    void aSubmitFileIsEditedInItsOwnSpellingAndLineEnds() throws IOException {
        Path file = script("executable = bin/fit_3\r\nRequest_CPUs=8\r\n# request_memory = 1\r\nqueue 10\r\n");
        Jobeff.on(WastefulRuns.htcondor(), "advise", "--script", file.toString(), "--write", "--same-inputs");

        assertThat(Files.readString(file))
                .isEqualTo(
                        "executable = bin/fit_3\r\nRequest_CPUs=1\r\n# request_memory = 1\r\nrequest_memory = 1250MB\r\nqueue 10\r\n");
    }

    @Test
    void theScriptsOwnRequestChoosesAmongThoseInUse() throws IOException {
        Log log = new Log();
        IntStream.range(0, 5)
                .forEach(turn -> log.jobs(
                                4, aJob().name("fit").cpus(8).memoryMib(65_536).peakMib(30_000))
                        .job(aJob().name("fit").memoryMib(2048).peakMib(100)));
        String[] edit = {"advise", "--same-inputs", "--script"};

        assertThat(log.text(Jobeff.with(
                                edit,
                                script("#!/bin/sh\n#SBATCH -J fit -c 8 --mem=64G\n")
                                        .toString()))
                        .out())
                .contains("+#SBATCH -J fit -c 1 --mem=33G");
        assertThat(log.text(Jobeff.with(
                                edit,
                                script("#!/bin/sh\n#SBATCH -J fit -c 1 --mem=2G\n")
                                        .toString()))
                        .out())
                .contains("+#SBATCH -J fit -c 1 --mem=200M");
        assertThat(log.text(Jobeff.with(
                                edit, script("#!/bin/sh\n#SBATCH -J fit\n").toString()))
                        .err())
                .contains("several requests");
        assertThat(log.text(Jobeff.with(
                                edit,
                                script("#!/bin/sh\n#SBATCH -J fit --mem=500G\n").toString()))
                        .err())
                .contains("asks for more than its runs did");
    }

    @Test
    void linksKeepLeadingToTheScriptAndAReadOnlyOneIsRefused() throws IOException {
        Path file = script("#!/bin/sh\n#SBATCH -J fit_1 -c 8\n");
        Path twin = Files.createLink(directory.resolve("twin.sh"), file);
        Path link = Files.createSymbolicLink(directory.resolve("link.sh"), file);
        file.toFile().setReadOnly();
        assertThat(RUNS.text("advise", "--script", link.toString(), "--write").err())
                .contains("read-only");

        file.toFile().setWritable(true);
        RUNS.text("advise", "--script", link.toString(), "--write");
        assertThat(link).isSymbolicLink();
        assertThat(twin).content().contains("-c 1");
    }
}
