package jobeff.live;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.concurrent.TimeUnit;
import jobeff.cli.Jobeff;
import jobeff.cli.Log;
import jobeff.cli.Reply;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** Needs {@code duckdb} on PATH. */
@Tag("live")
@ExtendWith(SharedSlurm.class)
class HistoryIT {
    @TempDir
    Path directory;

    private static String duckdb(String query) {
        return Shell.PLAIN.output("duckdb", "-csv", "-noheader", "-c", query).strip();
    }

    @Test
    void aKillAtAnyMomentLosesNothingAndCountsNothingTwice() throws Exception {
        String log = Files.writeString(
                        directory.resolve("log"), new Log().jobs(1200).toString())
                .toString();
        String history = directory.resolve("history").toString();
        String[] sync = {Shell.LAUNCHER, "sync", "--history", history, "--custom-logs", log};
        Shell.PLAIN.output(Jobeff.with(sync, "--until", "2026-06-20T12:00"));
        double held = 19 * 12 + 6;
        for (int delay = 200; delay < 3200; delay += 250) {
            Process process = Shell.PLAIN.builder(sync).start();
            process.waitFor(delay, TimeUnit.MILLISECONDS);
            process.destroyForcibly().waitFor();
            Reply report = Shell.PLAIN.json("report", "--history", history, "-o", "job_id");
            assertThat(report.column("job_id")).doesNotHaveDuplicates().hasSizeGreaterThanOrEqualTo((int) held);
            // An import that was killed says so.
            assertThat(report.warnings()).isSubsetOf("not-covered");
            held = report.total("runs");
        }
        Shell.PLAIN.output(sync);

        assertThat(duckdb("select count(*), sum(core_seconds)::bigint from '" + history + "/runs/**/*.parquet'"))
                .isEqualTo("1200," + 1200 * 3600);
        try (FileChannel lock = FileChannel.open(Path.of(history, ".lock"), StandardOpenOption.WRITE)) {
            lock.lock();
            Shell.PLAIN.run(sync).isRefusal(1, "another sync");
        }
        Path prices = Files.writeString(directory.resolve("site.yaml"), "prices: {core_hour: 2}");
        Shell.PLAIN.output(Shell.LAUNCHER, "sync", "--rebuild", "--history", history, "--config", prices.toString());
        assertThat(duckdb("select sum(cost)::bigint from '" + history + "/runs/**/*.parquet'"))
                .isEqualTo("2400");

        Path table = directory.resolve("waste.parquet");
        Shell.PLAIN.output(Shell.LAUNCHER, "waste", "--history", history, "--output", table.toString());
        assertThat(duckdb("select \"user\", runs from '" + table + "'")).isEqualTo("ann,1200");
    }

    @Test
    void syncsAroundARequeueAndAMidnightEqualTheLiveReport(SlurmLab lab) throws Exception {
        String history = directory.resolve("history").toString();
        // No other test on the shared lab uses this QOS.
        String[] sync = {Shell.LAUNCHER, "sync", "--history", history, "--since", "3d", "-q", "high"};
        String night = lab.submit("-q", "high", "--wrap", "load 1 50 2");
        lab.finished(night);
        long midnight = Instant.now()
                .truncatedTo(ChronoUnit.DAYS)
                .minus(1, ChronoUnit.DAYS)
                .getEpochSecond();
        String key = lab.run("sacct", "-nXP", "-j", night, "-o", "DBIndex");
        for (String table :
                List.of("lab_job_table set time_submit = %d - 1, time_eligible = %d - 1,", "lab_step_table set")) {
            lab.run(
                    "mariadb",
                    "--no-defaults",
                    "slurm_acct_db",
                    "-e",
                    ("update " + table + " time_start = %d - 1, time_end = %d + 2 where job_db_inx = " + key)
                            .replace("%d", "" + midnight));
        }
        String id = lab.submit("-q", "high", "--requeue", "--wrap", "load 1 50 8");
        lab.await(id, "RUNNING");
        lab.shell().output(sync);
        lab.run("scontrol", "requeue", id);
        lab.await(id, "PENDING");
        lab.shell().output(sync);
        lab.run("scontrol", "update", "job=" + id, "StartTime=now");
        lab.finished(id);
        lab.shell().output(sync);
        Reply live = lab.shell().json("report", "-a", "--since", "3d", "-q", "high");

        assertThat(Shell.PLAIN.json("report", "--history", history).rows())
                .hasSize(3)
                .isEqualTo(live.rows());
        assertThat(Double.parseDouble(duckdb("select sum(core_seconds) from '" + history + "/runs/**/*.parquet'")))
                .isEqualTo(live.total("core_seconds"));
    }
}
