package jobeff.live;

import static jobeff.cli.Jobeff.MIB;
import static jobeff.cli.Reply.number;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jobeff.cli.CondorTruth;
import jobeff.cli.Jobeff;
import jobeff.cli.Reply;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** Against a real HTCondor pool with two schedds that has run the lab's workload. */
@Tag("live")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class CondorIT {
    private static final String LAB = "src/test/lab/htcondor-lab";
    /** Kept between runs, since it holds the unpacked packages. */
    private static final Path POOL = Path.of(System.getProperty("java.io.tmpdir"), "jobeff-htcondor-lab");

    @TempDir
    static Path directory;

    private static final Shell SHELL =
            Shell.PLAIN.with("HTCONDOR_LAB_DIR", POOL).onPath(POOL.resolve("bin"));
    private static Reply checkWhenEmpty;

    @BeforeAll
    static void startThePool() throws IOException {
        SHELL.output(LAB, "install");
        SHELL.output(LAB, "down");
        SHELL.output(LAB, "up");
        checkWhenEmpty = SHELL.jobeff("queue", "--check", "--scheduler", "htcondor");
        Path midway = Files.writeString(directory.resolve("midway"), """
                #!/bin/bash
                [ "$1" = running ] || exit 0
                '%1$s' queue --scheduler htcondor --format json >"$0.queue" & '%1$s' job 4.0 --scheduler htcondor --format json >"$0.job"
                wait
                """.formatted(Shell.LAUNCHER));
        midway.toFile().setExecutable(true);
        SHELL.output(LAB, "workload", midway.toString());
    }

    @AfterAll
    static void stopThePool() {
        SHELL.output(LAB, "down");
    }

    private static Reply json(String... arguments) {
        return SHELL.json(Jobeff.with(arguments, "--scheduler", "htcondor"));
    }

    private static Reply saved(String name) throws IOException {
        return new Reply(0, Files.readString(directory.resolve("midway." + name)), "");
    }

    @Test
    void anEmptyQueueIsHealthy() {
        assertThat(checkWhenEmpty.out()).startsWith("JOBEFF OK - the queue is empty");
        assertThat(checkWhenEmpty.status()).isZero();
    }

    @Test
    void finishedJobsMatchTheirOwnMeasurement() throws IOException {
        Reply local = json("report", "-a");
        String noUse = "ResidentSetSize == 0 && RemoteUserCpu + RemoteSysCpu == 0";
        Set<String> unsampled = SHELL.output(LAB, "run", "ada", "condor_history", "-const", noUse, "-af:j", "Owner")
                .lines()
                .map(line -> line.strip().split(" ", -1)[0])
                .collect(Collectors.toSet());
        // Start-up counts as wall time, and takes as long as the machine needs.
        CondorTruth.check(local, Files.readString(POOL.resolve("root/srv/runs.tsv")), 60, unsampled);
        assertThat(local.warnings()).containsExactly("short-history");
        assertThat(json("report", "-a", "-M", "all").where("cluster", "ap2.example.org"))
                .hasSize(2);
        assertThat(json("report", "-u", "ada").rows()).isNotEmpty().isEqualTo(local.where("user", "ada"));
        String lastEnd =
                local.column("end").stream().max(Comparator.naturalOrder()).orElseThrow();
        assertThat(json("report", "-a", "--since", lastEnd).warnings()).doesNotContain("short-history");
    }

    @Test
    void theEventLogsAgreeWithTheHistory() {
        String[] logs = Stream.of(
                        "ada/jobs.log",
                        "ben/jobs.log",
                        "cyd/jobs.log",
                        "cyd/two.dag.nodes.log",
                        "cyd/two.dag.dagman.log")
                .map(log -> "--custom-logs=" + POOL.resolve("root/home").resolve(log))
                .toArray(String[]::new);
        CondorTruth.checkEvents(SHELL.json(Jobeff.with(new String[] {"report"}, logs)), json("report", "-a"), 60);
    }

    @Test
    void theQueueAndARunningJobShowUseSoFar() throws IOException {
        JsonNode ben = saved("queue").only("user", "ben");
        assertThat(number(ben, "held")).isEqualTo(3);
        assertThat(number(ben, "running")).as("one is on the second schedd").isEqualTo(5);
        assertThat(number(ben, "mem_requested_bytes") / MIB).isEqualTo(1000 + 1024 + 128 + 512 + 128);
        assertThat(number(ben, "priority")).isGreaterThanOrEqualTo(500);
        JsonNode running = saved("job").job("4.0");
        assertThat(running.path("state").asText()).isEqualTo("RUNNING");
        assertThat(number(running, "mem_peak_bytes") / MIB).isCloseTo(314, within(5.0));
    }

    @Test
    void anExportReadsBackToTheLiveReport() {
        String file = directory.resolve("export.jsonl").toString();
        SHELL.output(Shell.LAUNCHER, "export", "-a", "-M", "all", "--scheduler", "htcondor", "--output", file);
        JsonNode saved = SHELL.json("report", "--custom-logs", file).json();
        JsonNode live = json("report", "-a", "-M", "all").json();
        assertThat(saved.get("rows")).isNotEmpty().isEqualTo(live.get("rows"));
        assertThat(saved.get("totals")).isEqualTo(live.get("totals"));
    }

    private static List<JsonNode> runToTheEnd(List<String> request, int count) throws Exception {
        Files.writeString(
                POOL.resolve("root/srv/oversized.sub"),
                "executable = /srv/load\narguments = mem:150 cpu:0.6:10\nbatch_name = oversized\n"
                        + "environment = \"LAB_JOB=oversized LAB_ID=$(Cluster).$(Process)\"\n"
                        + String.join("\n", request) + "\nqueue " + count + "\n");
        String cluster = SHELL.output(LAB, "run", "ada", "condor_submit", "-terse", "/srv/oversized.sub")
                .split("\\.")[0];
        Shell.await(
                "cluster " + cluster + " ends",
                () -> SHELL.output(LAB, "run", "ada", "condor_history", cluster, "-af", "ProcId")
                                .lines()
                                .count()
                        == count);
        return json("report", cluster).rows();
    }

    @Test
    @Order(Order.DEFAULT + 1)
    void anOversizedJobStillCompletesWithTheAdvisedLines() throws Exception {
        runToTheEnd(List.of("request_cpus = 4", "request_memory = 4GB", "request_disk = 1GB"), 3);
        Path sampledOften = Files.writeString(directory.resolve("site.yaml"), "thresholds: {short_run_seconds: 6}");
        List<String> lines = SHELL.jobeff(
                        "advise",
                        "-u",
                        "ada",
                        "--name",
                        "oversized",
                        "--scheduler",
                        "htcondor",
                        "--config",
                        sampledOften.toString())
                .out()
                .lines()
                .filter(line -> line.startsWith("request_"))
                .toList();
        assertThat(lines).hasSize(3);
        JsonNode run = runToTheEnd(lines, 1).get(0);
        assertThat(run.path("state").asText()).isEqualTo("COMPLETED");
        assertThat(number(run, "cpus")).isEqualTo(1);
        // Three runs are thin evidence, so the cut goes only part of the way.
        assertThat(number(run, "mem_allocated_bytes") / MIB).isBetween(164.0, 2048.0);
        assertThat(number(run, "disk_requested_bytes")).isEqualTo(100 * MIB);
    }

    @Test
    @Order(Order.DEFAULT + 1)
    void theCommandForWaitingJobsCutsThoseAndNotOneThatHasStartedSince() throws Exception {
        Files.writeString(POOL.resolve("root/srv/roomy.sub"), """
                executable = /srv/load
                batch_name = roomy
                environment = "LAB_JOB=roomy LAB_ID=$(Cluster).$(Process)"
                request_cpus = 4
                request_memory = 4GB
                arguments = mem:300 cpu:0.6:$(seconds)
                queue seconds, hold, requirements from (
                  20 false true
                  10 false true
                  10 false true
                  600 true true
                  600 true true
                  600 false false
                )
                """);
        String cluster = SHELL.output(LAB, "run", "ada", "condor_submit", "-terse", "/srv/roomy.sub")
                .split("\\.")[0];
        Shell.await(
                "three jobs end",
                () -> SHELL.output(LAB, "run", "ada", "condor_history", cluster, "-af", "ProcId")
                                .lines()
                                .count()
                        == 3);
        Path sampledOften = Files.writeString(directory.resolve("roomy.yaml"), "thresholds: {short_run_seconds: 5}");
        JsonNode resize = json(
                        "advise", "--waiting", "-u", "ada", "--name", "roomy", "--config", sampledOften.toString())
                .section("waiting")
                .get(0);
        assertThat(resize.path("jobs").asInt()).isEqualTo(3);

        SHELL.output(LAB, "run", "ada", "condor_release", cluster + ".3");
        Shell.await(
                "one starts",
                () -> SHELL.output(LAB, "run", "ada", "condor_q", cluster + ".3", "-af", "JobStatus")
                        .strip()
                        .equals("2"));
        SHELL.output(LAB, "run", "ada", "sh", "-c", resize.path("command").asText());
        assertThat(SHELL.output(
                                LAB,
                                "run",
                                "ada",
                                "condor_q",
                                cluster,
                                "-af",
                                "ProcId",
                                "JobStatus",
                                "RequestCpus",
                                "RequestMemory < 4096")
                        .lines())
                .containsExactly("3 2 4 false", "4 5 1 true", "5 1 1 true");
        SHELL.output(LAB, "run", "ada", "condor_rm", cluster);
    }

    @Test
    @Order(Order.DEFAULT + 1)
    void condorSubmitTakesEveryEditedFileAndReportsTheAdvisedRequest() throws IOException {
        for (long seed = 0; seed < 15; seed++) {
            GeneratedScripts.HTCONDOR.writeEdited(POOL.resolve("root/srv/edited.sub"), seed);
            assertThat(SHELL.output(LAB, "run", "ada", "condor_submit", "-dry-run", "-", "/srv/edited.sub"))
                    .as("seed %d", seed)
                    .contains("RequestCpus=1\n", "RequestMemory=1250\n");
        }
    }

    /** Kills one of the pool's own daemons without notice, with its master paused so that it stays dead. */
    private static void withDead(String daemon, String localDirectory, Runnable checks) throws IOException {
        ProcessHandle pool = ProcessHandle.of(
                        Long.parseLong(Files.readString(POOL.resolve("pid")).strip()))
                .orElseThrow();
        ProcessHandle victim = pool.descendants()
                .filter(process -> process.info().command().orElse("").endsWith(daemon))
                .filter(process -> SHELL.output("readlink", "/proc/" + process.pid() + "/cwd")
                        .contains(localDirectory))
                .findFirst()
                .orElseThrow();
        String master = Long.toString(victim.parent().orElseThrow().pid());
        SHELL.output("kill", "-STOP", master);
        try {
            victim.destroyForcibly();
            checks.run();
        } finally {
            SHELL.output("kill", "-CONT", master);
        }
    }

    @Test
    @Order(Order.DEFAULT + 2)
    void aScheddThatIsDownIsNamed() throws IOException {
        withDead("condor_schedd", "ap2", () -> {
            Reply report = json("report", "-a", "-M", "all");
            assertThat(report.err()).contains("schedd ap2.example.org did not answer");
            assertThat(report.column("cluster")).containsOnly("ap1.example.org");
            Reply check = SHELL.jobeff("queue", "--check", "--scheduler", "htcondor");
            assertThat(check.out()).startsWith("JOBEFF UNKNOWN").contains("ap2.example.org");
            assertThat(check.status()).isEqualTo(3);
        });
    }

    @Test
    @Order(Order.DEFAULT + 3)
    void aCollectorThatIsDownIsExplained() throws IOException {
        withDead("condor_collector", "ap1", () -> {
            SHELL.jobeff("queue", "--scheduler", "htcondor").isRefusal(1, "collector");
            assertThat(SHELL.jobeff("queue", "--check", "--scheduler", "htcondor")
                            .status())
                    .isEqualTo(3);
        });
    }

    @Test
    @Order(Order.DEFAULT + 1)
    void thePrintedCommandsReleaseExactlyTheHeldJobsWithEnough() throws Exception {
        // HTCondor looks at its limits only now and then, so a first start goes on until it has been held.
        // 23.9 let some jobs run past allowed_execute_duration for minutes.
        Files.writeString(POOL.resolve("root/srv/it's a job"), """
                #!/bin/sh
                if mkdir "/tmp/started-$1" 2>/dev/null; then first=$3; fi
                exec /srv/load $2 $first
                """).toFile().setExecutable(true, false);
        Files.writeString(POOL.resolve("root/srv/it's a.sub"), """
                executable = /srv/it's a job
                environment = "LAB_JOB=retried LAB_ID=$(Process)"
                request_memory = 128
                arguments = "$(Cluster).0 sleep:1"
                queue
                arguments = "$(Cluster).1 'mem:150 sleep:20' sleep:600"
                queue
                arguments = "$(Cluster).2 exit:3"
                queue
                allowed_job_duration = 8
                arguments = "$(Cluster).3 sleep:20 sleep:600"
                queue
                """);
        String id = SHELL.output(LAB, "run", "ada", "condor_submit", "-terse", "/srv/it's a.sub")
                .split("\\.", -1)[0];
        Callable<String> states = () -> SHELL.output(LAB, "run", "ada", "condor_q", id, "-af", "JobStatus");
        Shell.await("two are held", () -> states.call().equals("5\n5\n"));

        List<JsonNode> steps = json("job", id).section("next_steps");
        assertThat(steps)
                .extracting(step ->
                        step.path("cause").asText() + " " + step.path("tasks").asText())
                .containsExactly("memory 1", "time 3");
        steps.forEach(step ->
                SHELL.output(LAB, "run", "ada", "sh", "-c", step.path("command").asText()));
        Shell.await("they have ended", () -> states.call().isEmpty());

        assertThat(json("job", id).column("state")).containsExactly("COMPLETED", "COMPLETED", "FAILED", "COMPLETED");
        // Job 3 would be held again only if HTCondor happened to look in time.
        assertThat(SHELL.output(LAB, "run", "ada", "condor_history", id + ".3", "-af", "AllowedJobDuration")
                        .strip())
                .asInt()
                .isGreaterThan(20);
        assertThat(SHELL.jobeff("job", id, "--scheduler", "htcondor").out()).contains("had been held for memory");
    }

    @Test
    @Order(Order.DEFAULT + 1)
    void aFailedDagNamesItsNodeAndIsRescuedAndAnIdleJobNamesWhatIsTooLarge() throws Exception {
        String idle = asAda("printf 'executable = /bin/true\\nrequest_cpus = 64\\nqueue\\n' | condor_submit -terse -")
                .split(" ", -1)[0];
        assertThat(SHELL.jobeff("job", idle, "--scheduler", "htcondor").out())
                .contains("request_cpus = 64 (the largest has 32)")
                .doesNotContain("request_memory =");
        asAda("condor_rm " + idle);

        String dag = asAda("""
        mkdir "/home/ada/ada's dag" && cd /home/ada/ada*dag || exit
        printf 'executable = /usr/bin/test\\narguments = -e $(file)\\nqueue\\n' >node.sub
        printf 'JOB good node.sub\\nVARS good file="/tmp"\\nJOB bad node.sub\\nVARS bad file="/tmp/mended"\\n' >work.dag
        condor_submit_dag -MaxJobs 1000 -Priority 5 -AlwaysRunPost -include_env SAMPLE -insert_env 'A=b c;D=e' work.dag
        """).replaceFirst("(?s).*cluster (\\d+).*", "$1");
        Shell.await(
                "the DAG has ended",
                () -> !asAda("condor_history " + dag + " -af JobStatus").isEmpty());
        Reply card = json("job", dag);
        assertThat(card.section("dag_nodes"))
                .extracting(node ->
                        node.path("node").asText() + " " + node.path("state").asText())
                .containsExactly("bad FAILED", "good COMPLETED");

        String rescue = asAda("touch /tmp/mended; "
                        + card.section("next_steps").get(0).path("command").asText())
                .replaceFirst("(?s).*cluster (\\d+).*", "$1");
        Shell.await(
                "the rescue has ended",
                () -> !asAda("condor_history " + rescue + " -af JobStatus").isEmpty());
        assertThat(json("job", rescue).section("dag_nodes"))
                .extracting(node ->
                        node.path("node").asText() + " " + node.path("state").asText())
                .containsExactly("bad COMPLETED");
        assertThat(asAda("condor_history " + rescue + " -af Arguments"))
                .isEqualTo(asAda("condor_history " + dag + " -af Arguments"));
    }

    @Test
    @Order(Order.DEFAULT + 1)
    void aRecordComesBackWithTheOutputAndMatchesTheJobsOwnMeasurement() throws Exception {
        RecordedLoad.checkOnHtcondor(SHELL, POOL);
    }

    private static String asAda(String line) {
        return SHELL.output(LAB, "run", "ada", "sh", "-c", line).strip();
    }
}
