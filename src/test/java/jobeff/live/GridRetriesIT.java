package jobeff.live;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import jobeff.cli.Reply;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands that end a card, run as they stand on a real Grid Engine. */
@Tag("live")
class GridRetriesIT {
    private static final String LAB = "src/test/lab/gridengine-lab";

    @TempDir
    Path directory;

    private Shell shell = Shell.PLAIN;

    private String asAlice(String line) {
        return shell.output(LAB, "run", "as", "alice", "bash", "-c", line).strip();
    }

    private void awaitAccounting(int runs) throws Exception {
        Shell.await(
                runs + " runs are accounted",
                () -> shell.output(LAB, "run", "qstat", "-u", "*").isBlank()
                        && shell.json("-u", "alice", "--scheduler", "gridengine")
                                        .total("runs")
                                == runs);
    }

    @Test
    void thePrintedCommandsLetExactlyTheKilledTasksSucceed() throws Exception {
        shell = Shell.PLAIN.with("GRIDENGINE_LAB_DIR", directory).onPath(directory.resolve("client"));
        shell.output(LAB, "install");
        shell.output(LAB, "up");
        try {
            Shell.install(directory.resolve("app"));
            // Grid Engine 8.1.9 refuses a script whose own name has a blank. Of tasks that start together, it may
            // record no use for one, and then does not enforce its memory limit, so they run one at a time.
            asAlice("mkdir \"it's here\"");
            Path work = directory.resolve("home/alice/it's here");
            Files.writeString(work.resolve("sweep.sh"), """
        #!/bin/bash
        #$ -cwd -tc 1 -l h_rt=20,h_vmem=250M
        case $SGE_TASK_ID in
          2 | 5) /srv/bin/load 0 135 12 & /srv/bin/load 0 135 12 && wait $! || exit ;;
          3) sleep 28 ;;
          4) exit 3 ;;
        esac
        echo "$SGE_TASK_ID" >>done
        """);
            asAlice("cd it*here && qsub -t 1-5 sweep.sh");
            awaitAccounting(5);
            assertThat(Files.readAllLines(work.resolve("done"))).containsExactly("1");

            // This Grid Engine records no directory, so the commands say to run them where the job was submitted.
            List<JsonNode> steps = new Reply(
                            0,
                            asAlice("cd it*here && /srv/app/bin/jobeff job 1 --scheduler gridengine --format json"),
                            "")
                    .section("next_steps");
            assertThat(steps)
                    .extracting(step -> step.path("cause").asText() + " "
                            + step.path("tasks").asText())
                    .containsExactly("error 4", "memory 2,5", "time 3");
            // The first is for after its cause is mended.
            steps.subList(1, 3)
                    .forEach(step ->
                            asAlice("cd it*here && " + step.path("command").asText()));
            awaitAccounting(8);
            assertThat(Files.readAllLines(work.resolve("done"))).containsExactlyInAnyOrder("1", "2", "3", "5");
        } finally {
            shell.output(LAB, "down");
        }
    }
}
