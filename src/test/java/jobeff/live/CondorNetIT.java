package jobeff.live;

import static jobeff.cli.Reply.number;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import jobeff.cli.Reply;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A submit file that {@code advise --retries} has edited, on pools from before and after {@code retry_request_memory}. */
@Tag("live")
class CondorNetIT {
    private static final String LAB = "src/test/lab/htcondor-lab";
    private static final long MIB = 1 << 20;

    @ParameterizedTest
    @CsvSource({"trixie, periodic_release = ", "sid, retry_request_memory = 640MB"})
    void aNetRetriesOnceAndOnlyWhatACutKills(String suite, String netLine) throws Exception {
        // Kept between runs, since it holds the unpacked packages.
        Path pool = Path.of(System.getProperty("java.io.tmpdir"), "jobeff-htcondor-net-" + suite);
        Shell shell = Shell.PLAIN
                .with("HTCONDOR_LAB_DIR", pool)
                .with("HTCONDOR_LAB_SUITE", suite)
                .onPath(pool.resolve("bin"));
        List.of("install", "down", "up").forEach(step -> shell.output(LAB, step));
        try {
            Path inputs = Files.writeString(pool.resolve("root/srv/inputs"), "mem:60 sleep:10\n");
            Path file = Files.writeString(pool.resolve("root/srv/net.sub"), """
                    executable = /srv/load
                    environment = "LAB_JOB=net LAB_ID=$(Process)"
                    request_memory = 640MB
                    queue arguments from /srv/inputs
                    """);
            Path site = Files.writeString(pool.resolve("site.yaml"), "thresholds: {short_run_seconds: 6}");
            String[] advise = {
                "advise",
                "-u",
                "ada",
                "--scheduler",
                "htcondor",
                "--config",
                site.toString(),
                "--same-inputs",
                "--retries",
                "--script",
                file.toString(),
                "--write"
            };
            run(shell, "");
            shell.jobeff(advise).printed();
            assertThat(file).content().containsOnlyOnce(netLine);

            Files.writeString(inputs, "mem:60 sleep:8 exit:3\nmem:800 sleep:600\nmem:400 sleep:20\n");
            String cluster = run(shell, "5 2");

            Reply report = shell.json("report", cluster, "--scheduler", "htcondor", "--state", "all");
            assertThat(report.column("state")).containsExactly("FAILED", "HELD", "COMPLETED");
            assertThat(shell.output(LAB, "run", "ada", "condor_history", cluster + ".0", "-af", "NumJobStarts"))
                    .isEqualTo("1\n");
            assertThat(number(report.job(cluster + ".0"), "mem_allocated_bytes"))
                    .isLessThan(400.0 * MIB);
            JsonNode retried = report.job(cluster + ".2");
            assertThat(Reply.texts(retried, "notes")).contains("retried");
            assertThat(number(retried, "mem_allocated_bytes")).isEqualTo(640 * MIB);
            assertThat(retried.path("mem_requested_bytes").isNull())
                    .as("%s", retried)
                    .isTrue();

            shell.output(LAB, "run", "ada", "condor_rm", cluster + ".1");
            shell.jobeff(advise).printed();
            assertThat(file).content().containsOnlyOnce(netLine.split("=")[0] + "=");
            Files.writeString(inputs, "mem:400 sleep:10\n");
            assertThat(shell.output(LAB, "run", "ada", "condor_history", run(shell, ""), "-af", "NumJobStarts"))
                    .as(Files.readString(file))
                    .isEqualTo("1\n");
        } finally {
            shell.output(LAB, "down");
        }
    }

    /** Submits the file, and waits until the queue has only jobs with this status and number of starts. */
    private static String run(Shell shell, String left) throws Exception {
        String cluster = shell.output(LAB, "run", "ada", "condor_submit", "-terse", "/srv/net.sub")
                .split("\\.", -1)[0];
        Shell.await(
                "cluster " + cluster + " ends",
                () -> shell.output(LAB, "run", "ada", "condor_q", cluster, "-af", "JobStatus", "NumJobStarts")
                        .strip()
                        .equals(left));
        return cluster;
    }
}
