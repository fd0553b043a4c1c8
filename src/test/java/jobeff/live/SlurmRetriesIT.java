package jobeff.live;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import jobeff.cli.Reply;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** The commands that end a card, run as they stand on a real cluster. */
@Tag("live")
@ExtendWith(SharedSlurm.class)
class SlurmRetriesIT {
    @Test
    void thePrintedCommandsLetExactlyTheFailedTasksSucceed(SlurmLab lab) throws Exception {
        Path work = lab.directory().resolve("home/alice/it's here");
        lab.run("as", "alice", "mkdir", "it's here");
        Files.writeString(work.resolve("ann's sweep.sh"), """
        #!/bin/bash
        #SBATCH --mem-per-cpu=100M
        case $SLURM_ARRAY_TASK_ID in
          2 | 5) load 0 115 3 || exit ;;
          3) sleep 100 ;;
          4) [ -e mended ] || exit 3 ;;
        esac
        echo "$SLURM_ARRAY_TASK_ID $1" >>done
        """);
        String id = lab.run(
                "as",
                "alice",
                "bash",
                "-c",
                "cd it*here && sbatch --parsable -a 1-5 -t 1 -J swept \"$PWD\"/ann*.sh first");
        lab.finished(id);
        assertThat(Files.readAllLines(work.resolve("done"))).containsExactly("1 first");

        // Inside the cluster, since jobeff looks for the script.
        List<JsonNode> steps = lab.inside("alice", "job", id).section("next_steps");
        assertThat(steps)
                .extracting(step ->
                        step.path("cause").asText() + " " + step.path("tasks").asText())
                .containsExactly("error 4", "memory 2,5", "time 3");
        Files.createFile(work.resolve("mended"));
        List<String> again = steps.stream()
                .map(step ->
                        lab.run("as", "alice", "sh", "-c", step.path("command").asText()))
                .toList();
        for (String later : again) {
            lab.finished(later);
            lab.await(later, "COMPLETED");
        }

        assertThat(Files.readAllLines(work.resolve("done")))
                .containsExactlyInAnyOrder("1 first", "2 first", "3 first", "4 first", "5 first");
        assertThat(lab.inside("alice", "job", id).section("next_steps")).isEmpty();
        assertThat(lab.inside("alice", "it's here/ann's sweep.sh").rows()).hasSize(9);
    }

    @Test
    void aStepsLeastAndMostBusyTaskAreThoseThatItsProgramsMeasured(SlurmLab lab) throws Exception {
        String id = lab.submit(
                "-N", "1", "-n", "2", "--mem=200M", "--wrap", "srun sh -c 'exec load $((2 + 6 * SLURM_PROCID)) 10 10'");
        lab.finished(id);
        JsonNode spread = lab.shell().json("job", id).section("task_spread").get(0);
        assertThat(Reply.number(spread, "least_cpu_seconds")).isBetween(1.0, 3.0);
        assertThat(Reply.number(spread, "most_cpu_seconds")).isBetween(7.0, 9.0);
    }
}
