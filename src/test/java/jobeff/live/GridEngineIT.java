package jobeff.live;

import static jobeff.cli.Reply.number;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import jobeff.cli.Jobeff;
import jobeff.cli.Reply;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("live")
class GridEngineIT {
    private static final String LAB = "src/test/lab/gridengine-lab";

    @TempDir
    Path directory;

    @Test
    void aRealGridEngineGivesTheKnownTruthAndAcceptsAnEditedScript() throws Exception {
        Shell shell = Shell.PLAIN.with("GRIDENGINE_LAB_DIR", directory).onPath(directory.resolve("client"));
        shell.output(LAB, "install");
        shell.output(LAB, "up");
        try {
            Path script = Files.writeString(
                    directory.resolve("home/alice/fit"),
                    "#!/bin/bash\n#$ -cwd -pe smp 4\n#$ -l h_rt=10:00:00,mem_job=8G\nload 9 200 9\n"
                            .replace("load", "/srv/bin/load"));
            String[] submit = {LAB, "run", "as", "alice", "qsub", "-terse"};
            for (int run = 0; run < 3; run++) {
                shell.output(Jobeff.with(submit, "-sync", "y", "fit"));
            }
            String running = shell.output(Jobeff.with(submit, "-pe", "smp", "2", "-b", "y", "sleep", "600"))
                    .strip();
            shell.output(Jobeff.with(submit, "-h", "-t", "1-5", "-b", "y", "true"));
            String[] ask = {"-u", "alice", "--scheduler", "gridengine"};
            Shell.await("all is accounted", () -> {
                Reply report = shell.json(ask);
                return report.total("runs") == 3
                        && report.total("unfinished") == 6
                        && shell.output(LAB, "run", "qstat", "-u", "*").contains(" r ");
            });

            Reply report = shell.json(ask);
            assertThat(number(report.job("1"), "cpu_seconds")).isBetween(9.0, 9.5);
            assertThat(number(report.job("1"), "mem_peak_bytes")).isBetween(200 * Jobeff.MIB, 215 * Jobeff.MIB);
            assertThat(number(report.job("1"), "mem_allocated_bytes")).isEqualTo(8 * Jobeff.GIB);
            assertThat(shell.with("SGE_ROOT", directory.resolve("sge"))
                            .json(ask)
                            .column("core_seconds"))
                    .isEqualTo(report.column("core_seconds"));
            assertThat(shell.json("job", running, "--scheduler", "gridengine").column("state"))
                    .containsExactly("RUNNING");
            Reply queue = shell.json("queue", "--scheduler", "gridengine");
            assertThat(List.of(queue.total("running"), queue.total("held"))).containsExactly(1.0, 5.0);

            shell.output(Jobeff.with(
                    new String[] {Shell.LAUNCHER, "advise", "--script", script.toString(), "--write"}, ask));
            assertThat(script).content().doesNotContain("smp 4");
            shell.output(Jobeff.with(submit, "-sync", "y", "fit"));
            for (long seed = 0; seed < 25; seed++) {
                GeneratedScripts.GRID_ENGINE.writeEdited(script, seed);
                // qsub may warn of a repeated option before it prints the id.
                String id =
                        shell.output(Jobeff.with(submit, "-h", "fit")).strip().replaceFirst("(?s).*\n", "");
                assertThat(shell.output(LAB, "run", "qstat", "-j", id))
                        .as("seed %d", seed)
                        .containsPattern("hard resource_list:.*h_vmem=1250M")
                        .containsPattern("hard resource_list:.*h_rt=5400")
                        .contains("smp range: 1\n");
            }
        } finally {
            shell.output(LAB, "down");
        }
    }
}
