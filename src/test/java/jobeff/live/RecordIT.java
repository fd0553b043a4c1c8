package jobeff.live;

import static jobeff.cli.Jobeff.MIB;
import static jobeff.cli.Reply.number;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import jobeff.cli.Reply;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** The recorder's figures, as jobeff reports them, against what the jobs measured of themselves. CondorIT has HTCondor's. */
@Tag("live")
@ExtendWith(SharedSlurm.class)
class RecordIT {
    private static final String RECORD = "/srv/app/bin/jobeff record";

    private static SlurmLab lab;
    private static String spike;
    private static String twoNodes;
    private static String array;
    private static String killed;
    private static String reader;
    private static String bothForms;
    private static String timedOut;

    @TempDir
    Path directory;

    /** The jobs run side by side. The load does not measure the shell's or srun's tenth of a second, so it must be long beside that. */
    @BeforeAll
    static void submitTheJobs(SlurmLab shared) throws IOException {
        lab = shared;
        lab.shell()
                .output(
                        "cp",
                        RecordedLoad.PROGRAM,
                        lab.directory().resolve("bin").toString());
        spike = submit("spike", "--mem=4G", "set -e", RECORD, "measured-load hold:50 sleep:3 spike:300 cpu:5", "wait");
        twoNodes = submit(
                "nodes",
                "--mem=1G -N 2 --ntasks-per-node=2",
                "srun " + RECORD + " -- measured-load hold:100 cpu:2 sleep:3");
        array = submit("array", "--mem=1G -a 1-2", RECORD, "measured-load hold:$((SLURM_ARRAY_TASK_ID * 80)) cpu:5");
        killed = submit(
                "killed",
                "--mem=200M",
                RECORD,
                "measured-load hold:50 cpu:3",
                "measured-load hold:150 sleep:1 hold:400");
        bothForms =
                submit("both", "--mem=1G", RECORD, "srun " + RECORD + " -- measured-load hold:60 cpu:10", "sleep 1");

        timedOut = submit("timed", "--mem=1G -t 20", RECORD, "measured-load hold:120 cpu:7", "sleep 1200");
        reader = submit(
                "reader",
                "--mem=400M",
                RECORD,
                "truncate -s 700M large",
                "measured-load hold:60 read:large sleep:1",
                "rm large",
                "sleep 1");
    }

    private static String submit(String name, String request, String... lines) throws IOException {
        String script = "recorded-" + name;
        lab.run("as", "alice", "touch", script);
        Files.writeString(
                lab.directory().resolve("home/alice/" + script),
                "#!/bin/bash\n#SBATCH -t 5 " + request + "\n" + String.join("\n", lines) + "\n");
        return lab.submit("-o", "recorded.%j", "-e", "/dev/null", script);
    }

    private static Reply card(String id) throws Exception {
        lab.awaitEnd(id);
        return lab.inside("alice", "job", id);
    }

    private static RecordedLoad truth(String id) throws IOException {
        String own = lab.run("sacct", "-nXP", "-j", id, "-o", "JobIDRaw");
        return RecordedLoad.printed(Files.readString(lab.directory().resolve("home/alice/recorded." + own)));
    }

    @Test
    void aSpikeIsSeenAndTheAdviceLeavesRoomForIt() throws Exception {
        JsonNode run = card(spike).job(spike);
        truth(spike).check(run);

        Path script = lab.directory().resolve("home/alice/recorded-spike");
        Files.writeString(lab.directory().resolve("recorded.yaml"), "thresholds: {short_run_seconds: 2}\n");
        Reply edit = lab.inside(
                "alice",
                "advise",
                "--config",
                "/srv/recorded.yaml",
                "--same-inputs",
                "--script",
                "recorded-spike",
                "--write");
        assertThat(Files.readString(script)).as(edit.out() + edit.err()).doesNotContain("--mem=4G");
        String again = lab.submit("recorded-spike");
        assertThat(card(again).job(again).path("state").asText()).isEqualTo("COMPLETED");
    }

    @Test
    void theTasksOfTwoNodesAreEachCountedOnce() throws Exception {
        JsonNode run = card(twoNodes).job(twoNodes);
        assertThat(truth(twoNodes).cpuSeconds()).isGreaterThanOrEqualTo(8);
        truth(twoNodes).check(run);
    }

    @Test
    void theTasksOfAnArrayAreKeptApart() throws Exception {
        card(array);
        Reply tasks = lab.inside("alice", "report", array);
        for (String task : new String[] {array + "_1", array + "_2"}) {
            truth(task).check(tasks.job(task));
        }
    }

    @Test
    void whatWasMeasuredSurvivesAKillForMemory() throws Exception {
        JsonNode run = card(killed).job(killed);
        assertThat(run.path("state").asText()).isEqualTo("OUT_OF_MEMORY");
        assertThat(run.path("mem_source").asText()).isEqualTo("record");
        JsonNode alone = RecordedLoad.read(recordOf(killed)).job(killed);
        assertThat(number(alone, "mem_peak_bytes") / MIB).isBetween(150.0, 201.0);
        assertThat(number(alone, "cpu_seconds")).isGreaterThan(truth(killed).cpuSeconds());
    }

    @Test
    void whatWasMeasuredSurvivesAKillForTime() throws Exception {
        // On a busy machine the load alone can outlast a short limit, so the limit is cut once it is done.
        Path printed = lab.directory().resolve("home/alice/recorded." + timedOut);
        Shell.await("the load is done", () -> Files.exists(printed) && Files.size(printed) > 0);
        lab.run("scontrol", "update", "JobId=" + timedOut, "TimeLimit=1");
        JsonNode run = card(timedOut).job(timedOut);
        assertThat(run.path("state").asText()).isEqualTo("TIMEOUT");
        truth(timedOut).check(run);
    }

    @Test
    void twoRecordersOfOneJobDoNotCountEachOther() throws Exception {
        JsonNode run = card(bothForms).job(bothForms);
        truth(bothForms).check(run);
    }

    @Test
    void aFileThatWasReadAndDeletedIsNotMemoryOnCgroup1() throws Exception {
        JsonNode run = card(reader).job(reader);
        truth(reader).checkMemory(run);
        assertThat(RecordedLoad.mostPeakBytes(recordOf(reader)) / MIB).isLessThan(200);
    }

    private static Path recordOf(String id) {
        String records = lab.directory()
                .resolve("home/alice/.local/state/jobeff/records")
                .toString();
        return Path.of(
                lab.shell().output("find", records, "-name", id + ".*.rec").strip());
    }

    @Test
    void aCommandIsMeasuredWithNoScheduler() throws Exception {
        Path record = directory.resolve("alone.rec");
        String output = Shell.PLAIN.output(
                Shell.LAUNCHER,
                "record",
                "--output",
                record.toString(),
                "--",
                RecordedLoad.PROGRAM,
                "share:80",
                "spike:200",
                "cpu:6");
        Shell.await("the record has ended", () -> Files.readString(record).contains("\nend "));
        RecordedLoad.printed(output).check(RecordedLoad.read(record).rows().get(0));
    }

    @Test
    void cacheIsLeftOutAndSharedMemoryCountedOnceOnCgroup2() throws Exception {
        checkOnCgroup2("400M", "700M", "hold:60 share:16 read:large");
    }

    @Test
    void aSpikeIsFoundUnderAPeakThatIsAllCacheOnCgroup2() throws Exception {
        checkOnCgroup2("120M", "150M", "hold:10 read:large spike:60 read:large");
    }

    private void checkOnCgroup2(String limit, String fileSize, String steps) throws Exception {
        String job = "cd \"$0\"; truncate -s " + fileSize + " large; \"$1\" record --output job.rec; \"$2\" " + steps
                + "; sleep 0.5";
        RecordedLoad truth = RecordedLoad.printed(Shell.PLAIN.output(
                "src/test/lab/cgroup2-lab",
                limit,
                "bash",
                "-c",
                job,
                directory.toString(),
                Shell.LAUNCHER,
                RecordedLoad.PROGRAM));
        Path record = directory.resolve("job.rec");
        assertThat(record).content().contains("\nmethod cgroup2\n");
        truth.checkMemory(RecordedLoad.read(record).job("77"));
        assertThat(RecordedLoad.mostPeakBytes(record)).isBetween(truth.peakBytes(), truth.peakBytes() * 1.3);
    }
}
