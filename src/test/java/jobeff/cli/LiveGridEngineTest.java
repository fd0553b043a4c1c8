package jobeff.cli;

import static jobeff.cli.Jobeff.GIB;
import static jobeff.cli.Reply.number;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Against commands that replay what the lab's Grid Engine printed. */
class LiveGridEngineTest {
    private static final Path CAPTURE = Path.of("testdata/gridengine-8.1.9").toAbsolutePath();

    @TempDir
    Path directory;

    private StandIns commands;

    @BeforeEach
    void replayTheLab() throws IOException {
        commands = new StandIns(directory)
                .with("qacct", "zcat '" + CAPTURE + "/qacct-j.txt.gz'")
                .with("qstat", "cat '" + CAPTURE + "/qstat-r-ext.xml'")
                .with("qconf", "cat '" + CAPTURE + "/qconf-sc.txt'");
    }

    private static Reply json(Jobeff jobeff, String... arguments) {
        return jobeff.at("2026-12-25T17:00:00Z").run(Jobeff.with(arguments, "--format", "json"));
    }

    @Test
    void qacctIsAskedForTheCallerAndQconfTellsWhatCountsForTheWholeJob() throws IOException {
        assertThat(json(commands.jobeff(), "report").column("user"))
                .isNotEmpty()
                .containsOnly("alice");
        assertThat(commands.calls("qacct")).containsExactly("-o alice -j");
        assertThat(number(json(commands.jobeff(), "job", "18").job("18"), "mem_allocated_bytes"))
                .isEqualTo(GIB);
    }

    @Test
    void theAccountingFileIsReadInPlaceOfQacct() throws IOException {
        Files.copy(
                CAPTURE.resolve("accounting"),
                Files.createDirectories(directory.resolve("default/common")).resolve("accounting"));

        assertThat(json(commands.jobeff().variable("SGE_ROOT", directory), "report", "-u", "bob")
                        .column("job_id"))
                .contains("3", "18");
        assertThat(directory.resolve("qacct.calls")).doesNotExist();
    }

    @Test
    void aFailingCommandIsNamed() throws IOException {
        commands.with("qconf", "exit 1");
        assertThat(json(commands.jobeff(), "report").warnings()).contains("no-qconf");

        commands.with("qstat", "echo commlib error >&2; exit 1")
                .jobeff()
                .run("queue")
                .isRefusal(1, "qstat failed: commlib error");
    }

    @Test
    void rotatedFilesAreReadTooAndAWindowThatReachesPastThemIsNamed() throws IOException {
        Path common = Files.createDirectories(directory.resolve("default/common"));
        Files.copy(CAPTURE.resolve("accounting"), common.resolve("accounting"));
        Jobeff jobeff = commands.jobeff().variable("SGE_ROOT", directory);
        assertThat(json(jobeff, "report", "-a").warnings()).contains("short-history");

        Files.write(common.resolve("accounting.0.gz"), Jobeff.gzip(Jobeff.text("records/sge-colon-in-name.txt")));
        assertThat(json(jobeff, "report", "-a").warnings()).isEmpty();
        assertThat(json(jobeff, "report", "-a", "--since", "2026-03-01").column("job_id"))
                .contains("3", "52");
    }
}
