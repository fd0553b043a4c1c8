package jobeff.live;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** The commands of {@code advise --waiting}, run as they stand by an ordinary user of a real cluster. */
@Tag("live")
@ExtendWith(SharedSlurm.class)
class SlurmWaitingIT {
    /** A job's CPUs, memory and time limit, as the controller has them. */
    private static String request(SlurmLab lab, String id) {
        return lab.run("squeue", "-h", "-r", "-j", id, "-o", "%C %m %l");
    }

    private static void release(SlurmLab lab, String ids) {
        lab.run("as", "alice", "scontrol", "release", ids);
    }

    private static void awaitTasks(SlurmLab lab, String array, int count, String state) throws Exception {
        Shell.await(
                count + " tasks of " + array + " are " + state,
                () -> lab.run("sacct", "-nXP", "-j", array, "-o", "State")
                                .lines()
                                .filter(state::equals)
                                .count()
                        == count);
        lab.awaitWholeRecord(array);
    }

    @Test
    void theCommandCutsTheJobsThatWaitAndNotOneThatHasStartedSince(SlurmLab lab) throws Exception {
        Path home = lab.directory().resolve("home/alice");
        Files.writeString(home.resolve("roomy.yaml"), "thresholds: {short_run_seconds: 2}");
        // CPU use is judged only for a run of five seconds or more. The first task is the longest, so that run time
        // never
        // seems to grow with the task's number.
        Files.writeString(home.resolve("roomy.sh"), """
                #!/bin/bash
                #SBATCH -J roomy -c 4 --mem-per-cpu=1000M -t 600 --hold
                [ "$SLURM_ARRAY_TASK_ID" != 4 ] || exec sleep 600
                load 1 300 $((SLURM_ARRAY_TASK_ID == 1 ? 20 : 6))
                """);
        String array = lab.submit("-a", "1-7", "roomy.sh");
        String plain = lab.submit("roomy.sh");
        String otherRequest = lab.submit("-t", "601", "roomy.sh");
        release(lab, array + "_[1-3]");
        awaitTasks(lab, array, 3, "COMPLETED");

        JsonNode resize = lab.inside(
                        "alice", "advise", "--waiting", "--same-inputs", "--name", "roomy", "--config", "roomy.yaml")
                .section("waiting")
                .get(0);
        assertThat(resize.path("jobs").asInt()).isEqualTo(5);
        release(lab, array + "_4");
        awaitTasks(lab, array, 1, "RUNNING");
        String said = lab.run(
                "as",
                "alice",
                "sh",
                "-c",
                "exec 2>&1; " + resize.path("command").asText() + "; true");

        assertThat(said).contains(array + "_4: Job is no longer pending");
        assertThat(request(lab, array + "_4")).isEqualTo("4 1000M 10:00:00");
        assertThat(request(lab, otherRequest)).isEqualTo("4 1000M 10:01:00");
        for (String id : List.of(array + "_5", array + "_6", array + "_7", plain)) {
            assertThat(request(lab, id)).as(id).matches("1 [3-9]\\d\\dM \\d?\\d:00");
        }
        release(lab, array + "_5");
        awaitTasks(lab, array, 4, "COMPLETED");
        assertThat(lab.run("sacct", "-nXP", "-j", array + "_5", "-o", "AllocTRES"))
                .containsPattern("cpu=1,mem=[3-9]\\d\\dM");
        lab.run("scancel", array, plain, otherRequest);
    }

    @Test
    void tasksThatWereHeldAsTheyRanAreStillInAWindow(SlurmLab lab) throws Exception {
        String array = lab.submit(
                "-J",
                "paused",
                "-a",
                "1-2%1",
                "--mem=100M",
                "-t",
                "10",
                "--wrap",
                "until [ -e paused-$SLURM_ARRAY_JOB_ID ]; do sleep 1; done");
        awaitTasks(lab, array, 1, "RUNNING");
        lab.run("as", "alice", "scontrol", "hold", array);
        lab.run("as", "alice", "touch", "paused-" + array);
        awaitTasks(lab, array, 1, "COMPLETED");

        assertThat(lab.run("sacct", "-nXP", "-j", array + "_1", "-o", "Eligible"))
                .isEqualTo("Unknown");
        assertThat(lab.inside("alice", "report", "--name", "paused").column("job_id"))
                .containsExactly(array + "_1");
        lab.run("scancel", array);
    }

    @Test
    void theCardOfAnArrayWhoseFirstTasksWereKilledRaisesTheRest(SlurmLab lab) throws Exception {
        String array =
                lab.submit("-J", "cramped", "-a", "1-5", "--mem=100M", "-t", "10", "--hold", "--wrap", "load 0 115 3");
        release(lab, array + "_[1-3]");
        awaitTasks(lab, array, 3, "OUT_OF_MEMORY");

        List<JsonNode> steps = lab.inside("alice", "job", array).section("next_steps");
        JsonNode last = steps.get(steps.size() - 1);
        assertThat(last.path("cause").asText() + " " + last.path("tasks").asText())
                .isEqualTo("waiting 4-5");
        lab.run("as", "alice", "sh", "-c", last.path("command").asText());
        release(lab, array + "_[4-5]");
        awaitTasks(lab, array, 2, "COMPLETED");
    }
}
