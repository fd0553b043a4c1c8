package jobeff.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExportTest {
    @TempDir
    Path directory;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "slurm-22.05/rich-exact.usv",
                "slurm-26.05/sacct-duplicates.json.gz",
                "htcondor-25.14.1/history.raw.gz",
                "htcondor-23.9.6/queue.json.gz"
            })
    void anExportReadsBackToTheSameReportInAnyZone(String capture) {
        String file = directory.resolve("day.jsonl.gz").toString();
        assertThat(new Jobeff().run("export", "--custom-logs", "testdata/" + capture, "--output", file))
                .isEqualTo(new Reply(0, "", ""));
        assertThat(new Jobeff()
                        .run("--custom-logs", file, "--steps", "-s", "all", "--format", "json")
                        .json())
                .isEqualTo(Jobeff.file(capture, "--steps", "-s", "all").json());
        assertThat(new Jobeff()
                        .run("--custom-logs", file, "--timezone", "Asia/Tokyo", "--format", "json")
                        .column("wait_seconds"))
                .isEqualTo(Jobeff.file(capture).column("wait_seconds"));
    }

    @Test
    void exportsOfConsecutiveWindowsAreAnArchiveThatKeepsAttemptNumbers() {
        String capture = "slurm-26.05/rich-exact.usv";
        for (String side : List.of("--since", "--until")) {
            new Jobeff()
                    .run(
                            "export",
                            "--custom-logs",
                            "testdata/" + capture,
                            side,
                            "2026-12-25T09:17:00",
                            "--output",
                            directory.resolve(side.substring(2)).toString());
        }
        assertThat(new Jobeff()
                        .run("--custom-logs", directory.toString(), "--format", "json")
                        .json())
                .isEqualTo(Jobeff.file(capture).json());
        assertThat(new Jobeff()
                        .run("--custom-logs", directory.resolve("since").toString(), "--format", "json")
                        .job("43")
                        .path("attempt")
                        .asInt())
                .isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"slurm-26.05/rich-exact.usv", "htcondor-25.14.1/history.json.gz"})
    void anonymisingRemovesEveryNameAndChangesNoFigure(String capture) {
        String export = new Jobeff()
                .run("export", "--anonymise", "--custom-logs", "testdata/" + capture)
                .printed();
        assertThat(export)
                .doesNotContain(
                        "alice",
                        "carol",
                        "physics",
                        "/srv",
                        "/home",
                        "busy",
                        "\"n1\"",
                        "\"5001\"",
                        "\"lab\"",
                        "ada",
                        "example.org",
                        "Lab-Site",
                        "sweep",
                        "load");
        assertThat(Jobeff.report(export).json().get("totals"))
                .isEqualTo(Jobeff.file(capture).json().get("totals"));
        assertThat(Jobeff.report(export, "waste").column("weighted_waste"))
                .isEqualTo(Jobeff.file(capture, "waste").column("weighted_waste"));
    }

    @Test
    void anAnonymousExportOfOneUserDoesNotPassForEveryones() {
        String export = new Jobeff()
                .run("export", "--anonymise", "--demo", "-u", "alice", "-S", "2026-03-02", "-E", "2026-03-09")
                .printed();

        assertThat(export).doesNotContain("alice");
        assertThat(Jobeff.report(export, "usage", "--period", "2026-03-04").warnings())
                .contains("not-covered");
        assertThat(Jobeff.report(export, "usage", "--period", "2026-03-04", "-u", "user-a")
                        .warnings())
                .isEmpty();
    }

    @Test
    void theFirstFormatKeepsOpening() {
        Reply stored = Jobeff.file("export-format-1.jsonl.gz", "-s", "all");
        assertThat(stored.total("skipped_records")).isZero();
        // It was written before bytes read were kept.
        assertThat(stored.where("cluster", "lab"))
                .isEqualTo(Jobeff.file("slurm-26.05/rich-exact.usv", "-s", "all").rows().stream()
                        .map(row -> ((ObjectNode) row).putNull("read_bytes"))
                        .toList());
        // That export does not hold a DAG node's program, so its workload is still the DAG's.
        assertThat(stored.where("cluster", "ap1.example.org"))
                .map(Object::toString)
                .isEqualTo(Jobeff.file("htcondor-25.14.1/history.json.gz").rows().stream()
                        .map(row -> row.path("name").asText().startsWith("two.dag+")
                                ? row.toString().replace("\"workload\":\"load\"", "\"workload\":\"two.dag+#\"")
                                : row.toString())
                        .toList());
    }

    @Test
    void aNewerFormatIsRefused() {
        Jobeff.report("{\"jobeff_export\":2}\n").isRefusal(1, "newer jobeff");
    }

    private static final String[] JUNE = {"--since", "2026-06-01", "--until", "2026-07-01"};

    /** Twelve jobs end on each day from 1 June. */
    private Path tenDays() throws IOException {
        return Files.writeString(
                directory.resolve("log.txt"), new Log().jobs(120).toString());
    }

    private String exportJune(Path input) {
        String file = directory.resolve("june.jsonl").toString();
        new Jobeff().run(Jobeff.with(JUNE, "export", "--custom-logs", input.toString(), "--output", file));
        return file;
    }

    @Test
    void anExportOfDamagedInputIsAsIncompleteAsThatInput() throws IOException {
        Path packed = directory.resolve("log.gz");
        try (OutputStream stream = new GZIPOutputStream(Files.newOutputStream(packed))) {
            stream.write(new Log().jobs(20_000).toString().getBytes(StandardCharsets.UTF_8));
        }
        Files.write(packed, Arrays.copyOf(Files.readAllBytes(packed), (int) Files.size(packed) / 2));

        Reply report = new Jobeff().run("report", "--custom-logs", exportJune(packed), "--strict");

        assertThat(report.status()).isEqualTo(1);
        assertThat(report.err()).contains("was exported from damaged or incomplete input");
    }

    @Test
    void anExportCoversNoMoreOfItsWindowThanItsInputDid() throws IOException {
        Path log = tenDays();
        String[] usage = Jobeff.with(JUNE, "usage", "--format", "json", "--custom-logs");

        List<String> covered =
                new Jobeff().run(Jobeff.with(usage, exportJune(log))).column("covered_share");

        assertThat(covered).hasSize(30);
        assertThat(covered.subList(1, 9)).containsOnly("1");
        assertThat(covered.subList(11, 30)).containsOnly("0");
    }

    @Test
    void aHistoryIsNoQueue() throws IOException {
        String history = directory.resolve("history").toString();
        new Jobeff()
                .run("sync", "--history", history, "--custom-logs", tenDays().toString());

        Reply check = new Jobeff().run("queue", "--check", "--history", history);

        assertThat(check.status()).isEqualTo(3);
        assertThat(check.out()).contains("UNKNOWN", "no queue");
    }
}
