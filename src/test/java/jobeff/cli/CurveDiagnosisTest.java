package jobeff.cli;

import static jobeff.cli.MadeUpJob.aJob;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a job's own record shows. Unless a test says otherwise, the job holds 8 GiB for one of its four hours. */
class CurveDiagnosisTest {
    private static final MadeUpJob JOB = aJob().id(7).submit(Log.START).busyCpus(0.01);

    @TempDir
    Path directory;

    private static MadeUpRecord record() {
        return new MadeUpRecord(7, "n1", Log.START);
    }

    private static MadeUpRecord withGpus(int count) {
        MadeUpRecord record = record();
        for (int gpu = 0; gpu < count; gpu++) {
            record.line("gpu " + gpu + " " + (16L << 30));
        }
        return record;
    }

    /** An hour on one core, with the MiB that it holds at the end of each ten seconds. */
    private static MadeUpRecord memory(IntUnaryOperator mibAtSecond) {
        MadeUpRecord record = record();
        for (int second = 10; second <= 3600; second += 10) {
            record.phase(10, 1, mibAtSecond.applyAsInt(second));
        }
        return record;
    }

    private void given(MadeUpJob job, MadeUpRecord record) throws IOException {
        Files.writeString(directory.resolve("sacct.txt"), new Log().job(job).toString());
        Files.writeString(directory.resolve("record.txt"), record.toString());
    }

    private String[] with(String... words) {
        return Stream.concat(Stream.of(words), Stream.of("--custom-logs", directory.toString()))
                .toArray(String[]::new);
    }

    private String out(String... words) {
        return new Jobeff().run(with(words)).out().replaceAll("\\s+", " ");
    }

    private List<String> findings(MadeUpJob job, MadeUpRecord record) throws IOException {
        given(job, record);
        return new Jobeff()
                .run(with("job", "7", "--format", "json")).section("timeline_findings").stream()
                        .map(row -> row.path("finding").asText())
                        .toList();
    }

    /** 15 idle cores for 9 hours are 135 core-hours. */
    @Test
    void aSerialTailIsNamedOnceAndTheAverageDoesNotSizeTheJob() throws IOException {
        given(
                JOB.cpus(16).seconds(36_000).limitMinutes(720),
                record().phase(3600, 16, 100).phase(32_400, 1, 100));
        String sentence = "The job used about 16 cores at times, but only one for the last 9 hours, which left 135"
                + " core-hours unused. Split it at 01:00:00, and ask for one core for the serial part.";

        assertThat(out("job", "7")).containsOnlyOnce(sentence).doesNotContain("--cpus-per-task");
        assertThat(out("advise", "--same-inputs"))
                .contains("Job 7: " + sentence, "The CPU count is left alone")
                .doesNotContain("--cpus-per-task");
    }

    /** The mean is exactly one core, and 16 idle cores for 15 hours are 240 core-hours. */
    @Test
    void aParallelJobThatThenIdlesIsNotCalledSerial() throws IOException {
        given(
                JOB.cpus(16).seconds(57_600).limitMinutes(1200),
                record().phase(3600, 16, 100).phase(54_000, 0, 100));

        assertThat(out("advise", "--same-inputs"))
                .contains("no work for the last 15 hours, which left 240 core-hours unused")
                .doesNotContain("The program keeps one", "--cpus-per-task");
        assertThat(out("waste", "-a", "--format", "json")).doesNotContain("\"serial\"");
    }

    @Test
    void aJobThatHangsUntilItsLimitIsNotToldToAskForMoreTime() throws IOException {
        given(JOB.seconds(14_400).state("TIMEOUT"), record().phase(3600, 1, 100).phase(10_800, 0, 100));

        assertThat(out("job", "7"))
                .contains("stopped working long before its time limit", "for the last 3 hours")
                .doesNotContain("Ask for more time", "--time=");
    }

    /** 3 idle cores for half an hour. */
    @Test
    void aPhaseInTheMiddleSurvivesABlipAndHasTwoCuts() throws IOException {
        given(
                JOB.cpus(4),
                record().phase(900, 4, 100)
                        .phase(900, 1, 100)
                        .phase(30, 2, 100)
                        .phase(30, 0, 100)
                        .phase(840, 1, 100)
                        .phase(900, 4, 100));

        assertThat(out("job", "7"))
                .contains("30 minutes from 00:15:00, which left 1.50 core-hours", "at 00:15:00 and 00:45:00");
    }

    @Test
    void noiseShortJobsAndPartialRecordsShowNoPhase() throws IOException {
        Random random = new Random(1);
        MadeUpRecord noisy = record();
        MadeUpRecord bursts = record();
        for (int minute = 0; minute < 60; minute++) {
            noisy.phase(60, 4 * random.nextDouble(), 4000 + random.nextInt(3000));
            bursts.phase(10, 4, 100).phase(50, 1, 100);
        }

        assertThat(findings(JOB.cpus(4), noisy)).isEmpty();
        assertThat(findings(JOB.cpus(4), bursts)).isEmpty();
        assertThat(findings(JOB.cpus(4), record().phase(3600, 1, 100))).isEmpty();
        assertThat(findings(JOB.cpus(4), record().phase(3000, 4, 100).phase(600, 1, 100)))
                .isEmpty();
        assertThat(findings(
                        JOB.cpus(4).seconds(500), record().phase(100, 4, 100).phase(400, 1, 100)))
                .isEmpty();
        assertThat(findings(JOB.cpus(4).nodes(2), record().phase(600, 2, 100).phase(3000, 1, 100)))
                .isEmpty();
    }

    /** 1 MiB a second is 3.5G an hour, and the 8192 - 4600 MiB that are left take 60 minutes. */
    @Test
    void growingMemoryHasARateAndATime() throws IOException {
        given(JOB.running(), memory(second -> 1000 + second));
        assertThat(out("job", "7"))
                .contains("growing by 3.5G an hour, and will reach the limit of 8G in about 60 minutes");

        given(JOB, memory(second -> 1000 + second));
        assertThat(out("advise", "--same-inputs"))
                .contains("would have reached the limit of 8G about 60 minutes later")
                .doesNotContain("--mem");
    }

    @Test
    void memoryThatLevelsOffJumpsCyclesOrHasTimeIsNoAlarm() throws IOException {
        assertThat(findings(JOB, memory(second -> 2 * Math.min(second, 3200)))).isEmpty();
        assertThat(findings(JOB, memory(second -> (int) (7000 * (1 - Math.exp(-second / 1200.0))))))
                .isEmpty();
        assertThat(findings(JOB, memory(second -> second < 3000 ? 1000 : 7000))).isEmpty();
        assertThat(findings(JOB, memory(second -> 1000 + 7 * (second % 900)))).isEmpty();
        assertThat(findings(JOB.running().limitMinutes(90), memory(second -> 1000 + second)))
                .isEmpty();
    }

    /** The GPUs' mean is 18%, beside one busy core. Two of them idle for 48 minutes are 1.6 GPU-hours. */
    @Test
    void aGpuThatStartsLateIsNotSaidToWaitForData() throws IOException {
        given(JOB.gpus(2), withGpus(2).phase(2880, 1, 100, 0, 0).phase(720, 1, 100, 90, 90));

        assertThat(out("job", "7"))
                .contains("GPU work began only after 48 minutes, which left 1.60 GPU-hours unused. Split the job at"
                        + " 00:48:00")
                .doesNotContain("loader");
    }

    /** Two cores and a GPU, for three quarters of an hour. */
    @Test
    void anIdlePhaseDoesNotHideAGpuThatNeverWorked() throws IOException {
        given(JOB.cpus(2).gpus(1), withGpus(1).phase(900, 1, 100, 0).phase(2700, 0, 100, 0));

        assertThat(out("job", "7"))
                .contains("left 1.50 core-hours and 0.75 GPU-hours unused", "No GPU use was recorded");
    }

    @Test
    void aGpuThatStopsEarly() throws IOException {
        given(JOB.gpus(1), withGpus(1).phase(1800, 1, 100, 90).phase(1800, 1, 100, 0));

        assertThat(out("job", "7")).contains("no GPU work for the last 30 minutes, which left 0.50 GPU-hours unused");
    }

    @Test
    void aGpuWaitsOnlyIfItIsLittleUsedBesideOneFullCore() throws IOException {
        MadeUpJob job = JOB.gpus(1).cpus(8);

        assertThat(findings(job, withGpus(1).phase(3600, 1, 100, 95))).isEmpty();
        assertThat(findings(job, withGpus(1).phase(3600, 6, 100, 30))).isEmpty();
        assertThat(findings(job, withGpus(1).phase(3600, 1, 100, 30))).containsExactly("gpu-waits-for-core");
        assertThat(out("advise", "--same-inputs"))
                .contains("only 30% while one core was fully busy, which left 0.70 GPU-hours unused")
                .doesNotContain("--cpus-per-task", "Ask for one");
    }

    @Test
    void anUnusedGpuIsNamedButAnUnknownOneIsNot() throws IOException {
        assertThat(findings(JOB.gpus(2), withGpus(2).phase(3600, 1, 100, 90))).isEmpty();
        assertThat(findings(JOB.gpus(1), withGpus(1).phase(1800, 1, 100).phase(1800, 1, 100, 90)))
                .isEmpty();
        assertThat(findings(JOB.gpus(4), withGpus(4).phase(3600, 1, 100, 90, 0, 0, 0)))
                .containsExactly("unused-gpu");
        assertThat(out("job", "7"))
                .contains("3 of the 4 GPUs did no work, which left 3.00 GPU-hours unused. Ask for 1,")
                .doesNotContain("loader");
    }

    @Test
    void doubtfulAccountingNamesTheRecordOnce() {
        for (MadeUpJob job : List.of(
                aJob(),
                aJob().seconds(30),
                aJob().seconds(30).cpus(8),
                aJob().peakMib(8190).gpus(1))) {
            String log = new Log().job(job.id(7)).job(job.id(8).name("other")).toString();

            assertThat(Jobeff.on(log, "job", "7", "8").out()).containsOnlyOnce("'jobeff record'");
            assertThat(Jobeff.on(log, "advise", "--same-inputs").out())
                    .containsOnlyOnce("'jobeff record'")
                    .doesNotContain("/usr/bin/time");
        }
        assertThat(Jobeff.on(new Log().job(aJob().id(7).peakMib(7000)).toString(), "job", "7")
                        .out())
                .contains("Job ID: 7")
                .doesNotContain("jobeff record");
    }

    @Test
    void aShortRecordedRunIsMeasuredAndSaysByWhat() throws IOException {
        given(JOB.seconds(30), record().phase(30, 1, 1000));

        assertThat(out("job", "7"))
                .contains("Measured by 'jobeff record'")
                .containsOnlyOnce("jobeff record")
                .doesNotContain("sampled");
        assertThat(out("seff", "7")).contains("from the job's own record");
        assertThat(out("advise", "--same-inputs"))
                .contains("#SBATCH --mem=1500M")
                .doesNotContain("jobeff record", "sampled", "spike");
    }

    @Test
    void theDemoShowsThem() {
        assertThat(new Jobeff()
                        .run("job", "--demo", "48209", "48197", "48202", "48211", "--format", "json")
                        .section("timeline_findings"))
                .extracting(row -> row.path("finding").asText())
                .containsExactlyInAnyOrder(
                        "serial-phase", "growing-memory", "idle-phase", "late-gpu", "unused-gpu", "gpu-waits-for-core");
    }
}
