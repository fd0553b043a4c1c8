package jobeff.live;

import static jobeff.cli.Reply.number;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import jobeff.cli.Jobeff;
import jobeff.cli.Reply;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Scripts that {@code advise --retries} has edited, run by an ordinary user with larger inputs than any before. */
@Tag("live")
@ExtendWith(SharedSlurm.class)
class SlurmNetIT {
    private static final long MIB = 1 << 20;

    private final SlurmLab lab;

    SlurmNetIT(SlurmLab lab) {
        this.lab = lab;
    }

    @Test
    void aNetRetriesOnceAndOnlyWhatACutKills() throws Exception {
        // The lab samples every second, so short runs show their peaks.
        Files.writeString(lab.directory().resolve("net.yaml"), "thresholds: {short_run_seconds: 2}\n");
        // They run side by side, since they mostly wait.
        List<Callable<String>> users = List.of(this::forMemory, this::forAStepOfAnArraysTask, this::forTime);
        ExecutorService threads = Executors.newFixedThreadPool(users.size());
        List<Future<String>> ends = threads.invokeAll(users);
        threads.shutdown();
        List<String> retried = new ArrayList<>();
        for (Future<String> end : ends) {
            retried.add(end.get());
        }

        Reply window = lab.inside("alice", "report", "-u", "alice", "--expand");
        assertThat(retried)
                .allSatisfy(id -> assertThat(window.where("job_id", id)).hasSize(2));
    }

    private String forMemory() throws Exception {
        cut("netmemory", "--mem=600M", """
                set -euo pipefail
                /srv/app/bin/jobeff record
                trap 'echo cleaned' EXIT
                echo "started with $held"
                load 0 "$1" 4
                echo finished
                exit "$2"
                """);
        String larger = submit("netmemory", "400", "0");
        String dependent = lab.submit("--dependency=afterok:" + larger, "--wrap", "true");
        String failing = submit("netmemory", "50", "3");

        List<JsonNode> attempts = attempts(larger);
        assertThat(states(attempts)).containsExactly("OUT_OF_MEMORY", "COMPLETED");
        assertThat(number(attempts.get(0), "mem_allocated_bytes"))
                .isLessThan(400.0 * MIB)
                .isEqualTo(number(attempts.get(0), "mem_requested_bytes"));
        assertThat(number(attempts.get(1), "mem_allocated_bytes")).isEqualTo(600 * MIB);
        assertThat(attempts.get(1).path("mem_source").asText()).isEqualTo("record");
        assertThat(number(attempts.get(1), "mem_peak_bytes") / MIB).isBetween(400.0, 450.0);
        assertThat(printed(larger))
                .containsSubsequence("started with mine", "cleaned", "started with mine", "finished", "cleaned");
        assertThat(states(attempts(dependent))).containsExactly("COMPLETED");
        assertThat(attempts(failing))
                .singleElement()
                .satisfies(run -> assertThat(number(run, "exit_code")).isEqualTo(3));

        String learnt = advise("netmemory");
        assertThat(learnt).containsOnlyOnce("--retry-mem 600M").containsOnlyOnce("--requeue");
        assertThat(states(attempts(submit("netmemory", "400", "0")))).as(learnt).containsExactly("COMPLETED");
        return larger;
    }

    private String forAStepOfAnArraysTask() throws Exception {
        cut("netsteps", "-n 2 -N 1 --mem-per-cpu=300M", """
                sizes=(50 50 400 800)
                srun -n 1 load 0 "${sizes[SLURM_ARRAY_TASK_ID]}" 4
                echo the script goes on
                """);
        String array = submit("-a", "1-3", "netsteps");

        assertThat(states(attempts(array + "_1"))).containsExactly("COMPLETED");
        List<JsonNode> attempts = attempts(array + "_2");
        assertThat(states(attempts)).containsExactly("OUT_OF_MEMORY", "COMPLETED");
        assertThat(number(attempts.get(1), "mem_allocated_bytes")).isEqualTo(600 * MIB);
        assertThat(attempts(array + "_3"))
                .as("a task that the old request kills too")
                .hasSize(2);
        return array + "_2";
    }

    private String forTime() throws Exception {
        cut("nettime", "--mem=600M", """
                trap 'echo saved; exit 1' TERM
                load 0 50 "$(($2 + 4))" &
                wait
                echo finished
                """);
        // The least limit that advice gives would make the test slow.
        String longer = submit("-t", "1", "nettime", "50", "52");

        List<JsonNode> attempts = attempts(longer);
        assertThat(states(attempts)).containsExactly("TIMEOUT", "COMPLETED");
        assertThat(attempts)
                .extracting(run -> number(run, "time_limit_seconds"))
                .containsExactly(60.0, 7200.0);
        assertThat(printed(longer)).containsSubsequence("saved", "finished").containsOnlyOnce("saved");
        return longer;
    }

    /** Runs a script once on a small input, and applies the advice. */
    private void cut(String name, String request, String commands) throws Exception {
        lab.run("as", "alice", "touch", name);
        Files.writeString(home(name), "#!/bin/bash\n#SBATCH -t 120 " + request + "\n" + commands);
        assertThat(states(attempts(submit(name, "50", "0")))).containsExactly("COMPLETED");
        assertThat(advise(name)).contains("--retry-mem 600M --retry-time 02:00:00");
    }

    private String advise(String name) throws IOException {
        lab.inside(
                        "alice",
                        "advise",
                        "--config",
                        "/srv/net.yaml",
                        "--same-inputs",
                        "--retries",
                        "--script",
                        name,
                        "--write")
                .printed();
        return Files.readString(home(name));
    }

    /** The net has a variable of the same name as this one. */
    private String submit(String... arguments) {
        return lab.submit(Jobeff.with(new String[] {"-o", "net-%j.out", "--export=ALL,held=mine"}, arguments));
    }

    /** Slurm keeps a requeued job waiting for two minutes, which the test cuts short. */
    private List<JsonNode> attempts(String id) throws Exception {
        lab.awaitJob(id, "has left the queue", () -> {
            List<String> queue =
                    lab.run("squeue", "-h", "-r", "-o", "%i %T %r").lines().toList();
            if (queue.contains(id + " PENDING BeginTime")) {
                lab.run("scontrol", "update", "JobId=" + id, "StartTime=now+3");
                Thread.sleep(4000);
            }
            return queue.stream().noneMatch(line -> line.startsWith(id + " "));
        });
        lab.await(id, "(?!PENDING|RUNNING|REQUEUED).+");
        lab.awaitWholeRecord(id);
        return lab.inside("alice", "report", "-j", id).rows();
    }

    private static List<String> states(List<JsonNode> attempts) {
        return attempts.stream().map(run -> run.path("state").asText()).toList();
    }

    private List<String> printed(String id) throws IOException {
        return Files.readAllLines(home("net-" + id + ".out"));
    }

    private Path home(String name) {
        return lab.directory().resolve("home/alice/" + name);
    }
}
