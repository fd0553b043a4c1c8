package jobeff.live;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jobeff.cli.Reply;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** A user who does just what jobeff says, on a real cluster, ends with a script that works and wastes little. */
@Tag("live")
@ExtendWith(SharedSlurm.class)
class AdviceLoopIT {
    private record Ending(String script, int kills) {
        long mebibytes() {
            Matcher memory = Pattern.compile("--mem=(\\d+)([MG])").matcher(script);
            assertThat(memory.find()).as(script).isTrue();
            return Long.parseLong(memory.group(1)) * (memory.group(2).equals("G") ? 1024 : 1);
        }
    }

    @Test
    void followingTheOutputEndsWithARightScript(SlurmLab lab) throws Exception {
        // The lab samples every second, so short runs show their peaks.
        Files.writeString(lab.directory().resolve("loop.yaml"), "thresholds: {short_run_seconds: 2}\n");
        // The three run side by side, since they mostly wait.
        List<Callable<Ending>> loops = List.of(
                () -> follow(lab, "loopserial", "-c 4 --mem=2G", "load 6 200 6"),
                () -> follow(lab, "looparray", "-a 1-4 --mem=100M", "load 0 $((SLURM_ARRAY_TASK_ID % 2 ? 40 : 120)) 4"),
                () -> follow(lab, "loopsevenfold", "--mem=100M", "load 0 690 4"));
        ExecutorService users = Executors.newFixedThreadPool(loops.size());
        List<Future<Ending>> endings = users.invokeAll(loops);
        users.shutdown();

        Ending serial = endings.get(0).get();
        assertThat(serial.kills()).isZero();
        assertThat(serial.script()).contains("-c 1 ");
        assertThat(serial.mebibytes()).isBetween(201L, 400L);
        Ending array = endings.get(1).get();
        assertThat(array.kills()).isEqualTo(1);
        assertThat(array.mebibytes()).isBetween(121L, 300L);
        Ending sevenfold = endings.get(2).get();
        assertThat(sevenfold.kills()).isBetween(1, 3);
        assertThat(sevenfold.mebibytes()).isBetween(691L, 1400L);
    }

    /** Runs the card's command after each kill, applies the advice, and runs the script once more as it then is. */
    private static Ending follow(SlurmLab lab, String name, String request, String command) throws Exception {
        Path script = lab.directory().resolve("home/alice/" + name);
        lab.run("as", "alice", "touch", name);
        Files.writeString(script, "#!/bin/bash\n#SBATCH -t 5 " + request + "\n" + command + "\n");
        String id = lab.submit(name);
        List<String> killed = new ArrayList<>();
        while (!succeeded(lab, id)) {
            killed.add(id);
            assertThat(killed).as("the kills of %s", name).hasSizeLessThanOrEqualTo(3);
            List<JsonNode> steps = lab.inside("alice", "job", id).section("next_steps");
            assertThat(steps).hasSize(1);
            id = lab.run("as", "alice", "sh", "-c", steps.get(0).path("command").asText());
        }
        Reply edit = lab.inside(
                "alice", "advise", "--config", "/srv/loop.yaml", "--same-inputs", "--script", name, "--write");
        assertThat(edit.status()).as(edit.err()).isZero();
        String edited = Files.readString(script);
        assertThat(succeeded(lab, lab.submit(name))).as(edited).isTrue();
        return new Ending(edited, killed.size());
    }

    private static boolean succeeded(SlurmLab lab, String id) throws Exception {
        lab.awaitEnd(id);
        return lab.run("sacct", "-nXP", "-j", id, "-o", "State").lines().allMatch("COMPLETED"::equals);
    }
}
