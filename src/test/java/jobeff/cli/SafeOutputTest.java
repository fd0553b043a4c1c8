package jobeff.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static jobeff.cli.MadeUpJob.aJob;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SafeOutputTest {
    private static final String ROWS = new Log().job().toString();

    @TempDir
    Path directory;

    @Test
    void outputNeverReplacesAnInputUnderAnyName() throws IOException {
        Path log = Files.writeString(directory.resolve("log"), ROWS);
        String link = Files.createSymbolicLink(directory.resolve("link"), log).toString();

        new Jobeff().run("--custom-logs", log.toString(), "--output", link).isRefusal(2, "would replace an input");
        new Jobeff()
                .run("export", directory.toString(), "--output", log.toString())
                .isRefusal(2, "would replace an input");
        assertThat(log).hasContent(ROWS);
    }

    @Test
    void aReplacedFileKeepsItsOwnerAndGroup() throws IOException {
        Path file = Files.createFile(directory.resolve("waste.prom"));
        org.junit.jupiter.api.Assumptions.assumeTrue(
                Files.getAttribute(file, "unix:uid").equals(0), "only root can give a file away");
        Files.setAttribute(Files.setAttribute(file, "unix:uid", 4321), "unix:gid", 8765);
        Jobeff.on(ROWS, "waste", "--output", file.toString());

        assertThat(file).isNotEmptyFile();
        assertThat(Files.readAttributes(file, "unix:uid,gid")).isEqualTo(Map.of("uid", 4321, "gid", 8765));
    }

    @Test
    void theNameThatWasGivenDecidesWhatIsWritten() throws IOException {
        Path target = Files.createFile(directory.resolve("target"));
        Jobeff.on(
                ROWS,
                "--output",
                Files.createSymbolicLink(directory.resolve("l.csv.gz"), target).toString());

        assertThat(new GZIPInputStream(Files.newInputStream(target)))
                .asString(UTF_8)
                .startsWith("job_id,");
        Jobeff.on(ROWS, "--output", directory + "/new/").isRefusal(2, "names a directory");
        assertThat(Jobeff.on(ROWS, "--output", directory + "/jobs.xlsx").err()).contains("gets a text table");
        assertThat(Jobeff.on(ROWS, "--output", directory + "/jobs.log").err()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"*a*a*a*a*a*a*a*a*a*a*a*b, 0", "*a*a*a*a*a*a*a*a*a*a*a?, 1", "a*, 1", "?*b*, 0", "aa, 0"})
    void aPatternOfManyStarsIsAnswered(String pattern, int runs) {
        assertThat(new Log()
                        .job(aJob().name("a".repeat(5000)))
                        .json("--name", pattern)
                        .rows())
                .hasSize(runs);
    }

    @Test
    void aHugeNameIsWrappedWhole() {
        String out = new Jobeff()
                .terminal(80)
                .variable("NO_COLOR", 1)
                .reading(
                        new Log()
                                .job(aJob().name("§".repeat(1_500_000)))
                                .toString()
                                .getBytes(UTF_8),
                        "job",
                        "100",
                        "--expand")
                .printed();
        assertThat(out.chars().filter(letter -> letter == '§').count()).isEqualTo(1_500_000);
        // A command is never wrapped, so that it can be pasted.
        assertThat(out.lines().filter(line -> !line.startsWith("To apply: jobeff ")))
                .allMatch(line -> line.length() <= 80);
    }
}
