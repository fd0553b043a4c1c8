package jobeff.live;

import static jobeff.cli.Jobeff.MIB;
import static jobeff.cli.Reply.number;
import static jobeff.cli.Reply.texts;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import jobeff.cli.Jobeff;
import jobeff.cli.Reply;
import jobeff.cli.SlurmTruth;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Against a real Slurm cluster that has run the lab's workload. */
@Tag("live")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class SlurmIT {
    private static final String LAB = "src/test/lab/slurm-lab";

    @TempDir
    static Path directory;

    private static Shell shell;

    @BeforeAll
    static void startTheCluster() {
        shell = Shell.PLAIN.with("SLURM_LAB_DIR", directory).onPath(directory.resolve("client"));
        shell.output(LAB, "up");
        shell.output(LAB, "workload");
    }

    @AfterAll
    static void stopTheCluster() {
        shell.output(LAB, "down");
    }

    private static String[] mode(boolean json, String... arguments) {
        return json ? Jobeff.with(arguments, "--sacct-json") : arguments;
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void reportAndJobMatchWhatTheJobsMeasuredOfThemselves(boolean json) throws IOException {
        Reply report = shell.json(mode(json, "report", "-a"));
        SlurmTruth.check(report, Files.readString(directory.resolve("truth.tsv")));
        assertThat(report.column("name")).contains("pipe|in|name", "new\nline", "café-数据-🧬");
        assertThat(report.only("name", "new\nline").path("workdir").asText()).endsWith("/new\nline");
        assertThat(report.where("name", "requeued-once")).hasSize(2);
        assertThat(report.only("name", "node-fail").get("cpu_seconds").isNull()).isTrue();
        assertThat(number(report.only("name", "timeout"), "cpu_seconds")).isBetween(1.0, 2.5);
        assertThat(report.warnings()).isEmpty();
        for (JsonNode row : List.of(
                report.only("name", "resized-2-nodes-to-1"),
                report.where("name", "hetjob").get(1),
                report.where("name", "array-of-5").get(4))) {
            assertThat(shell.json(mode(json, "job", row.path("job_id").asText()))
                            .rows())
                    .containsExactly(row);
        }
        assertThat(shell.json(mode(json, "report", "--user", "alice", "--days", "7"))
                        .rows())
                .isEqualTo(report.where("user", "alice"));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aWindowThatCutsThroughAJobStillGivesItWhole(boolean json) {
        Reply all = shell.json(mode(json, "report", "-a"));
        for (String name : List.of("steps-sequential-100-300-200M", "resized-2-nodes-to-1")) {
            JsonNode whole = all.only("name", name);
            OffsetDateTime end = OffsetDateTime.parse(whole.path("end").asText());
            assertThat(shell.json(mode(
                                    json,
                                    "report",
                                    "-a",
                                    "--since",
                                    end.minusSeconds(1).toString()))
                            .only("name", name))
                    .isEqualTo(whole);
            assertThat(shell.json(mode(json, "report", "-a", "--until", end.toString()))
                            .where("name", name))
                    .isEmpty();
        }
    }

    @Test
    void runningJobsShowTheirUseSoFarAndTheQueueCountsHeldOnes() {
        Reply all = shell.json("report", "-a", "--state", "all");
        JsonNode running = shell.json(
                        "job", all.only("name", "still-running").path("job_id").asText())
                .rows()
                .get(0);
        assertThat(number(running, "mem_peak_bytes") / MIB).isCloseTo(152, within(8.0));
        assertThat(number(running, "cpu_seconds")).isBetween(1.9, 3.6);
        assertThat(all.where("name", "cancelled-never-eligible")).hasSize(1);
        Reply queue = shell.json("queue");
        assertThat(List.of("running", "held", "idle")).map(queue::total).containsExactly(3.0, 1.0, 98.0 + 1 + 50 + 35);
        assertThat(number(queue.only("user", "alice"), "mem_peak_bytes") / MIB).isCloseTo(152, within(8.0));
        String waiting =
                all.only("name", "still-array-pending").path("array_id").asText();
        assertThat(shell.json("job", waiting + "_7").column("state")).containsExactly("PENDING");
    }

    @Test
    void anExportReadsBackToTheLiveReport() {
        String file = directory.resolve("export.jsonl.gz").toString();
        shell.with("TZ", "Asia/Kolkata").output(Shell.LAUNCHER, "export", "-a", "--output", file);
        JsonNode saved = shell.json("report", "--steps", "--custom-logs", file).json();
        JsonNode live = shell.json("report", "--steps", "-a").json();
        assertThat(saved.get("rows")).isNotEmpty().isEqualTo(live.get("rows"));
        assertThat(saved.get("totals")).isEqualTo(live.get("totals"));
    }

    /** reportseff cuts CPU time to whole seconds, and is wrong for several tasks, steps at once, attempts, threads and what was not recorded. */
    @Test
    void theStandInForReportseffAgreesWithReportseff() {
        Set<String> wrong = Set.of(
                "tasks-mem-50-100-150-200M",
                "two-nodes-4x100M",
                "steps-concurrent-2x200M",
                "requeued-once",
                "resized-2-nodes-to-1",
                "smt-asked-1-cpu",
                "exclusive-asked-1-cpu",
                "hetjob");
        List<JsonNode> plain = shell.json("report", "-a").rows().stream()
                .filter(run -> run.path("name").asText().matches("[\\w-]+")
                        && !wrong.contains(run.path("name").asText())
                        && run.path("mem_efficiency").isNumber()
                        && run.path("cpu_efficiency").isNumber())
                .toList();
        String[] jobs = plain.stream().map(run -> run.path("job_id").asText()).toArray(String[]::new);
        BiFunction<String, String[], String> run =
                (program, options) -> shell.output(Jobeff.with(Jobeff.with(new String[] {program}, options), jobs));
        String[] exact = {
            "--format", "JobID%>,State,Elapsed%>,TimeEff,MemEff,JobName%<9,User,AllocCPUS,MaxRSS,Timelimit,End,ExitCode"
        };

        assertThat(plain).hasSizeGreaterThan(20);
        assertThat(run.apply("bin/compat/reportseff", exact)).isEqualTo(run.apply("reportseff", exact));
        assertThat(run.apply("bin/compat/reportseff", Jobeff.with(exact, "-p")))
                .isEqualTo(run.apply("reportseff", Jobeff.with(exact, "-p")));
        List<String> theirs = run.apply("reportseff", new String[] {"--format", "CPUEff"})
                .replace("---", "0")
                .lines()
                .toList();
        List<String> ours = run.apply("bin/compat/reportseff", new String[] {"--format", "CPUEff"})
                .lines()
                .toList();
        for (int index = 0; index < jobs.length; index++) {
            double lost = texts(plain.get(index), "notes").contains("cpu-from-tres") ? 300 : 100;
            assertThat(Double.parseDouble(ours.get(index)) - Double.parseDouble(theirs.get(index)))
                    .as(jobs[index])
                    .isBetween(-0.1, 0.1 + lost / number(plain.get(index), "core_seconds"));
        }
    }

    @Test
    void unknownUsersAndJobsAreNamed() {
        shell.jobeff("report", "-u", "nosuchuser").isRefusal(1, "nosuchuser");
        shell.jobeff("99999").isRefusal(1, "job 99999 not found");
    }

    private static String submit() {
        return shell.output(LAB, "run", "as", "alice", "sbatch", "--parsable", "/srv/oversized.sh")
                .strip();
    }

    private static JsonNode finished(String id) throws Exception {
        Shell.await(
                "job " + id + " ends",
                () -> shell.output(LAB, "run", "sacct", "-nXP", "-j", id, "-o", "State")
                        .matches("(?s)(?!PENDING|RUNNING).+"));
        return shell.json("job", id).job(id);
    }

    @Test
    @Order(Order.DEFAULT + 1)
    void aWastefulScriptStillCompletesOnceAdviceHasEditedIt() throws Exception {
        shell.output("bash", "-c", "scancel --user carol && scancel --user bob");
        Path script = Files.writeString(
                directory.resolve("oversized.sh"),
                "#!/bin/bash\n#SBATCH -n 4 -N 1 --mem-per-cpu=1G -t 120\nload 3 150 8\n");
        for (String id : List.of(submit(), submit(), submit())) {
            finished(id);
        }
        Path sampledEverySecond =
                Files.writeString(directory.resolve("site.yaml"), "thresholds: {short_run_seconds: 4}");
        shell.output(
                Shell.LAUNCHER,
                "advise",
                "-u",
                "alice",
                "--script",
                script.toString(),
                "--write",
                "--config",
                sampledEverySecond.toString());
        JsonNode run = finished(submit());

        assertThat(run.path("state").asText()).isEqualTo("COMPLETED");
        assertThat(number(run, "cpus")).isEqualTo(1);
        // One submission of three runs: 4096 * (230 / 4096) ^ 0.31 = 1677.
        assertThat(number(run, "mem_allocated_bytes") / MIB).isEqualTo(1750);
        assertThat(number(run, "time_limit_seconds")).isLessThan(7200);
        assertThat(shell.jobeff("advise", "-u", "alice", "--name", "oversized.sh")
                        .out())
                .contains("1 run, none killed");
    }

    @Test
    @Order(Order.DEFAULT + 1)
    void aRaiseStaysWithinTheLimitThatSinfoGives() {
        shell.output(LAB, "run", "scontrol", "update", "PartitionName=cpu", "MaxTime=3");
        try {
            assertThat(shell.jobeff("advise", "-u", "bob", "--name", "timeout").out())
                    .contains("#SBATCH --time=00:03:00");
        } finally {
            shell.output(LAB, "run", "scontrol", "update", "PartitionName=cpu", "MaxTime=UNLIMITED");
        }
    }

    @Test
    @Order(Order.DEFAULT + 2)
    void aRangeThatSlurmdbdRefusesIsSplit() throws Exception {
        List<String> before =
                shell.json("report", "-u", "alice", "--days", "30").column("job_id");
        Files.writeString(directory.resolve("etc/slurmdbd.conf"), "MaxQueryTimeRange=3-0\n", StandardOpenOption.APPEND);
        shell.output(LAB, "run", "sacctmgr", "-i", "reconfigure");
        // The limit does not bind root.
        Path asAlice = Files.createDirectory(directory.resolve("as-alice"));
        Files.writeString(
                        asAlice.resolve("sacct"),
                        "#!/bin/bash\nexec '" + Shell.PROJECT.resolve(LAB)
                                + "' run as alice env SLURM_TIME_FORMAT=%s sacct \"$@\"\n")
                .toFile()
                .setExecutable(true);
        Shell.await(
                "the limit holds",
                () -> shell.run(asAlice.resolve("sacct").toString(), "-S", "now-30days")
                        .err()
                        .contains("Too wide"));
        assertThat(shell.onPath(asAlice)
                        .json("report", "-u", "alice", "--days", "30")
                        .column("job_id"))
                .isEqualTo(before);
    }

    @Test
    @Order(Order.DEFAULT + 3)
    void slurmdbdBeingDownIsExplained() throws Exception {
        shell.output("bash", "-c", "scancel --user alice; sleep 8; sacctmgr -i shutdown");
        Shell.await("slurmdbd stops", () -> shell.run(LAB, "run", "sacct").status() != 0);
        shell.jobeff("report", "-a").isRefusal(1, "slurmdbd");
    }
}
