package jobeff.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.YearMonth;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jobeff.cli.Jobeff;
import jobeff.cli.Reply;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A large generated log, against the totals that its generator kept. It needs Python. */
@Tag("live")
class SyntheticLogIT {
    @TempDir
    static Path directory;

    private static String log;
    private static JsonNode truth;

    @BeforeAll
    static void generate() throws IOException {
        log = directory.resolve("log").toString();
        Shell.PLAIN.output(
                "sh",
                "-c",
                "src/test/benchmark/make-sacct-log --jobs \"$1\" --truth \"$0.json\" >\"$0\"",
                log,
                System.getProperty("synthetic.jobs", "100000"));
        truth = new ObjectMapper().readTree(new File(log + ".json"));
    }

    private static Reply waste(Shell shell, String... options) {
        return shell.json(Jobeff.with(new String[] {"waste", "--custom-logs", log, "--timezone", "UTC"}, options));
    }

    @Test
    void totalsEqualTheTruthAndTheGroupsAddUpToThem() {
        Reply waste = waste(Shell.PLAIN);
        assertThat(waste.total("runs")).isEqualTo(truth.get("jobs").asDouble());
        assertThat(waste.total("cpu_seconds")).isEqualTo(truth.get("cpu_ms").asLong() / 1000.0);
        assertThat(waste.total("core_seconds"))
                .isEqualTo(truth.get("core_seconds").asDouble());
        assertThat(waste.total("gpu_seconds"))
                .isEqualTo(truth.get("gpu_seconds").asDouble());
        assertThat(waste.total("mem_gib_seconds"))
                .isCloseTo(truth.get("mem_alloc_kib_seconds").asDouble() / (1 << 20), withinPercentage(1e-9));
        assertThat(waste.total("mem_efficiency"))
                .isCloseTo(
                        truth.get("mem_peak_kib_seconds").asDouble()
                                / truth.get("mem_alloc_kib_seconds").asDouble(),
                        withinPercentage(1e-9));
        for (String key : List.of("runs", "core_seconds", "cpu_seconds", "weighted_waste")) {
            assertThat(waste.rows().stream()
                            .mapToDouble(row -> Reply.number(row, key))
                            .sum())
                    .isCloseTo(waste.total(key), withinPercentage(1e-9));
        }
    }

    @Test
    void twelveMonthsAndTheRestAddUpToTheWhole() {
        List<Reply> parts = Stream.concat(
                        IntStream.rangeClosed(1, 12).mapToObj(month -> "--period=" + YearMonth.of(2025, month)),
                        Stream.of("--since=2026-01-01"))
                .map(window ->
                        new Jobeff().run("waste", "--custom-logs", log, window, "--top", "1", "--format", "json"))
                .toList();
        assertThat(parts.stream().mapToDouble(part -> part.total("runs")).sum())
                .isEqualTo(truth.get("jobs").asDouble());
        assertThat(parts.stream()
                        .mapToDouble(part -> part.total("core_seconds"))
                        .sum())
                .isEqualTo(truth.get("core_seconds").asDouble());
    }

    @Test
    void theOutputIsTheSameOnAnyNumberOfThreads() {
        assertThat(waste(Shell.PLAIN.with("JOBEFF_OPTS", "-Djobeff.threads=7")).out())
                .isEqualTo(waste(Shell.PLAIN.with("JOBEFF_OPTS", "-Djobeff.threads=1"))
                        .out());
    }
}
