package jobeff.live;

import static jobeff.cli.Jobeff.MIB;
import static jobeff.cli.Reply.number;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import jobeff.cli.Jobeff;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Jobs that fail, wait and run in each way on a real cluster, with jobeff installed inside it. */
@Tag("live")
@ExtendWith(SharedSlurm.class)
class ExplanationsIT {
    private static Path directory;

    private static SlurmLab lab;

    @BeforeAll
    static void install(SlurmLab shared) throws IOException {
        lab = shared;
        directory = lab.directory();

        Files.writeString(
                directory.resolve("bin/mail-program"),
                "#!/bin/bash\nPATH=/srv/bin:/usr/bin:/bin SLURM_CONF=/srv/etc/slurm.conf exec /srv/app/bin/compat/smail \"$@\"\n");
        Files.writeString(
                        directory.resolve("bin/mail"),
                        "#!/bin/bash\n{ echo \"$*\"; cat; } >/srv/draft.$$ && mv /srv/draft.$$ \"/srv/mail-to-$3\"\n")
                .toFile()
                .setExecutable(true);
    }

    /** As alice sees it. */
    private static String card(String... arguments) {
        return lab.run(Jobeff.with(new String[] {"as", "alice", "/srv/app/bin/jobeff"}, arguments));
    }

    private static String submit(String script, String... options) {
        return lab.submit(Jobeff.with(options, "--wrap", script));
    }

    @Test
    void eachWayOfFailingGetsItsSentence() throws Exception {
        Map<String, String> expected = new LinkedHashMap<>();
        expected.put(submit("sleep 300", "-t", "1"), "reached its time limit of 00:01:00");
        expected.put(submit("load 0 400 5", "--mem=100M"), "ran out of memory");
        expected.put(submit("kill -SEGV $$"), "a segmentation fault");
        expected.put(submit("sh -c 'kill -9 $$'; exit $?"), "may be 137");
        String missing = submit("nosuchprogram", "-o", "log-%j.txt");
        expected.put(missing, "command not found");
        for (String by : List.of("owner", "administrator", "preempted", "node")) {
            String id = submit("sleep 300", "-p", "smt", "--exclusive", "--no-requeue");
            lab.await(id, "RUNNING");
            switch (by) {
                case "owner" -> lab.run("as", "alice", "scancel", id);
                case "administrator" -> lab.run("scancel", id);
                case "preempted" -> lab.finished(submit("true", "-p", "urgent", "--exclusive"));
                default -> lab.run("scontrol", "update", "NodeName=h1", "State=DOWN", "Reason=test");
            }
            expected.put(id, by);
        }
        for (Map.Entry<String, String> job : expected.entrySet()) {
            lab.finished(job.getKey());
            assertThat(card(job.getKey()).lines().findFirst().orElseThrow()).contains(job.getValue());
        }
        assertThat(card(missing)).contains("/srv/home/alice/log-" + missing + ".txt", "nosuchprogram: not found");
        assertThat(lab.run("as", "bob", "/srv/app/bin/jobeff", missing)).doesNotContain("nosuchprogram: not found");
    }

    @Test
    void eachWayOfWaitingGetsItsSentenceAndRunningJobsTheirUse() throws Exception {
        synchronized (SharedSlurm.GPU_NODE) {
            fillTheGpuNodeAndAsk();
        }
    }

    private void fillTheGpuNodeAndAsk() throws Exception {
        String failed = submit("false");
        String running = submit("load 1 120 300", "-p", "gpu", "-a", "1-2", "-c", "4", "-t", "30");
        lab.await(running, "RUNNING");
        Map<String, String> expected = new LinkedHashMap<>();
        expected.put(submit("true", "--hold"), "It is held");
        expected.put(submit("true", "-d", "afterok:" + failed), "can never start");
        expected.put(submit("true", "-p", "gpu", "-t", "9-0"), "PartitionTimeLimit");
        expected.put(
                submit("true", "-p", "gpu", "-c", "8", "-t", "5"),
                "waits for resources to come free. It may start at about");
        expected.put(submit("true", "-p", "gpu", "-c", "8", "-t", "5"), "higher priority");

        for (Map.Entry<String, String> job : expected.entrySet()) {
            Shell.await(
                    job.getValue(), () -> lab.shell().jobeff(job.getKey()).out().contains(job.getValue()));
        }
        assertThat(card(running)).containsPattern("Running now: 2 tasks at .*, and up to 12\\d\\.\\d\\d MiB");
        assertThat(lab.shell()
                        .json("report", "-a", "--state", "RUNNING", "-r", "gpu")
                        .rows())
                .hasSize(2)
                .allMatch(run -> number(run, "mem_peak_bytes") > 120 * MIB);
        lab.run("scancel", "-p", "gpu");
    }

    @Test
    void aJobThatEndsWithItsOwnCardCompletesInAHundredMegabytes() throws Exception {
        // A busy slurmdbd can be later than jobeff waits for.
        String id = submit(
                "load 2 10 3; until sacct -nP -j $SLURM_JOB_ID -o JobID,State | grep -q batch.RUNNING; do sleep 1; done; "
                        + "until sacct -nXP -j $SLURM_JOB_ID -o State | grep -q RUNNING; do sleep 1; done; "
                        + "XDG_CACHE_HOME=$HOME/fresh /usr/bin/time -f 'resident %M' /srv/app/bin/jobeff job --self",
                "--mem=100M", "-c", "4", "-t", "60", "-o", "self.txt");

        assertThat(lab.finished(id).path("state").asText()).isEqualTo("COMPLETED");
        String output = Files.readString(directory.resolve("home/alice/self.txt"));
        assertThat(output).contains("Job ID: " + id, "#SBATCH --time=");
        assertThat(Long.parseLong(output.substring(output.indexOf("resident ") + 9)
                                .strip())
                        * 1024)
                .isLessThan(60_000_000);
        assertThat(directory.resolve("home/alice/fresh")).doesNotExist();
    }

    @Test
    void theLineThatPrintsAJobsOwnCardKeepsItsFailure() throws Exception {
        String id = submit("sh -c 'exit 3'; (exit $?) && /srv/app/bin/jobeff job --self", "-o", "failed.txt");

        assertThat(number(lab.finished(id), "exit_code")).isEqualTo(3);
        assertThat(directory.resolve("home/alice/failed.txt")).isEmptyFile();
    }

    @Test
    void aFailedJobNamesThoseThatItStrandsWithACommandThatKeepsTheirOtherDependencies() throws Exception {
        String failed = submit("false");
        String other = submit("true", "--hold");
        String stranded = submit("true", "-d", "afterok:" + other + ":" + failed);
        lab.awaitEnd(failed);
        Shell.await(
                "it can never start",
                () -> lab.run("squeue", "-h", "-j", stranded, "-o", "%r").contains("Never"));
        lab.await(stranded, "PENDING");

        String command = card(failed).replaceFirst("(?s).*(scontrol update [^\\n]*).*", "$1");
        String rerun = submit("true", "--hold");
        lab.run("as", "alice", "sh", "-c", command.replace("NEW_ID", rerun));
        assertThat(lab.run("squeue", "-h", "-j", stranded, "-o", "%E"))
                .contains("afterok:" + other, "afterok:" + rerun);
        lab.run("scontrol", "release", other + "," + rerun);
        lab.await(stranded, "COMPLETED");
    }

    @Test
    void theEndOfJobMailHoldsTheCardAndABrokenJavaStillSendsThePlainOne() throws Exception {
        String id = submit("load 1 50 3", "--mail-type=END", "--mail-user=alice");
        Shell.await("the mail arrives", () -> Files.exists(directory.resolve("mail-to-alice")));

        assertThat(directory.resolve("mail-to-alice"))
                .content()
                .contains(
                        "-s " + lab.run("sacct", "-nXP", "-j", id, "-o", "Cluster") + " Slurm Job_id=" + id,
                        "The job completed",
                        "Memory Utilized: 5");
        lab.run(
                "env",
                "JOBEFF_OPTS=-Xmx1k",
                "SLURM_CLUSTER_NAME=north",
                "/srv/app/bin/compat/smail",
                "-s",
                "Slurm Job_id=1 Ended",
                "bob");
        assertThat(directory.resolve("mail-to-bob")).hasContent("-s north Slurm Job_id=1 Ended bob");
    }

    @Test
    void aScriptThatFailsOnOneNodeGetsThatNodeNamed() throws Exception {
        List<String> ids = Stream.of("n1", "n2")
                .map(node -> lab.submit(
                        "-J", "picky", "-w", node, "--array=1-8", "--mem=50M", "--wrap", "test $SLURMD_NODENAME != n2"))
                .toList();
        for (String id : ids) {
            lab.finished(id);
        }

        assertThat(lab.shell().jobeff("nodes", "-a", "--name", "picky").out())
                .contains("n2 is failing: 8 of its 8", "--exclude=n2\n");
    }

    @Test
    void watchingEndsWithTheJobAndLastFindsIt() throws Exception {
        String id = lab.run(
                "as",
                "carol",
                "sbatch",
                "--parsable",
                "-J",
                "watched",
                "-c",
                "2",
                "--mem-per-cpu=300M",
                "--wrap",
                "until [ -e watched ]; do sleep 1; done");
        lab.await(id, "RUNNING");

        Path screen = directory.resolve("home/carol/screen");
        Process watch = lab.shell()
                .builder(Shell.LAUNCHER, "job", id, "--watch")
                .redirectOutput(screen.toFile())
                .start();
        Shell.await("the first card is shown", () -> Files.readString(screen).contains("State: "));
        Files.createFile(screen.resolveSibling("watched"));
        assertThat(watch.waitFor()).isZero();
        assertThat(screen).content().containsSubsequence("State: RUNNING", "State: COMPLETED");
        assertThat(lab.run("as", "carol", "/srv/app/bin/jobeff", "last", "--name", "watched"))
                .contains("Job ID: " + id);
        assertThat(lab.run("/srv/app/bin/compat/seff", id))
                .contains("User/Group: carol/biology", "of 600.00 MB (300.00 MB/core)");
    }

    @Test
    void sbatchTakesEveryEditedScriptAndReportsTheAdvisedRequest() throws IOException {
        for (long seed = 0; seed < 25; seed++) {
            GeneratedScripts.SLURM.writeEdited(directory.resolve("edited.sh"), seed);
            String id = lab.submit("--hold", "/srv/edited.sh");
            assertThat(lab.run("scontrol", "show", "job", id))
                    .as("seed %d", seed)
                    .contains("TRES=cpu=1,mem=1250M,", "TimeLimit=01:30:00");
            lab.run("scancel", id);
        }
    }
}
