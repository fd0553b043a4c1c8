package jobeff.live;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import jobeff.cli.Reply;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Held time against Slurm's own sreport. It has a lab of its own, since it moves jobs back in time and rolls all usage up. */
@Tag("live")
class UsageIT {
    @TempDir
    Path directory;

    @Test
    void heldTimeAgreesWithSreportAcrossTheWindowsEdges() throws Exception {
        SlurmLab lab = SlurmLab.start(directory, Shell.PLAIN);
        try {
            Instant day = Instant.now().truncatedTo(ChronoUnit.DAYS).minus(2, ChronoUnit.DAYS);
            // Hours from that midnight, and CPUs: 2 x 3 + 4 x 5 + 1 x 4 = 30 core-hours fall on the day.
            for (int[] job : new int[][] {{-2, 3, 2}, {6, 11, 4}, {20, 30, 1}}) {
                String id = lab.submit("-c", "" + job[2], "--wrap", "true");
                lab.finished(id);
                long start = day.getEpochSecond() + job[0] * 3600L;
                lab.run(
                        "mariadb",
                        "--no-defaults",
                        "slurm_acct_db",
                        "-e",
                        "update lab_job_table set time_submit = " + start + ", time_eligible = " + start
                                + ", time_start = " + start + ", time_end = " + (day.getEpochSecond() + job[1] * 3600L)
                                + " where id_job = " + id);
            }
            // sreport needs the cluster to have existed on that day.
            lab.run(
                    "mariadb",
                    "--no-defaults",
                    "slurm_acct_db",
                    "-e",
                    "update lab_event_table set time_start = " + (day.getEpochSecond() - 86_400)
                            + " where node_name = '' and time_end = 0");
            String since = day.toString().substring(0, 10);
            String until = day.plus(1, ChronoUnit.DAYS).toString().substring(0, 10);
            lab.run("sacctmgr", "-i", "rollup", since, until);
            double reported = lab.run(
                            "sreport",
                            "-nP",
                            "-t",
                            "seconds",
                            "user",
                            "top",
                            "start=" + since,
                            "end=" + until,
                            "format=used")
                    .lines()
                    .mapToDouble(Double::parseDouble)
                    .sum();
            Reply usage = lab.shell().json("usage", "--since", since, "--until", until, "--timezone", "UTC");

            assertThat(usage.total("held_core_seconds")).isEqualTo(reported).isEqualTo(30 * 3600);
            assertThat(usage.total("capacity_core_seconds")).isEqualTo((16 + 16 + 8 + 8) * 86_400);
        } finally {
            lab.stop();
        }
    }
}
