package jobeff.cli;

import static jobeff.cli.Jobeff.GIB;
import static jobeff.cli.Jobeff.MIB;
import static jobeff.cli.MadeUpJob.aJob;
import static jobeff.cli.Reply.number;
import static jobeff.cli.Reply.texts;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What someone who does just as jobeff says is told, round after round. */
class FollowingAdviceTest {
    private static final MadeUpJob LARGE = aJob().cpus(4)
            .busyCpus(3.8)
            .memoryMib(512_000)
            .peakMib(40_960)
            .seconds(86_400)
            .limitMinutes(2880);

    @Test
    void memoryThatKeepsKillingIsRaisedByHalfThenDoubledThenByTwoAndAHalf() {
        Log log = new Log();
        int id = 100;
        for (long[] askedAndNext : new long[][] {{1000, 1500}, {1500, 3000}, {3000, 7500}}) {
            log.job(aJob().state("OUT_OF_MEMORY")
                    .memoryMib(askedAndNext[0])
                    .peakMib(askedAndNext[0] - 1)
                    .workDirectory("/work")
                    .submitLine("sbatch work"));
            assertThat(log.json("job", "" + id++)
                            .section("next_steps")
                            .get(0)
                            .path("command")
                            .asText())
                    .contains("--mem=" + askedAndNext[1] + "M");
            assertThat(number(log.json("advise").rows().get(0), "advised_mem_bytes"))
                    .isEqualTo(askedAndNext[1] * MIB);
        }
    }

    @Test
    void aPeakAtTheLimitIsNotJudgedAndTheAnswerSaysHowToFindOut() {
        Log log = new Log().jobs(5, aJob().peakMib(8190).limitMinutes(70));
        assertThat(log.json("advise").column("verdict")).containsExactly("declined");
        assertThat(log.text("advise").printed()).contains("may be mostly page cache", "'jobeff record'");
    }

    @Test
    void aRunThatDidNextToNothingGetsNoCutAndItsCardShowsTheEndOfItsOutput(@TempDir Path directory) throws IOException {
        Files.writeString(directory.resolve("slurm-100.out"), "ImportError: no module named sim\ndone\n");
        Log log = new Log()
                .job(aJob().user("alice")
                        .cpus(4)
                        .seconds(70)
                        .busyCpus(0.015)
                        .peakMib(9)
                        .workDirectory(directory.toString()));
        assertThat(texts(log.json("advise", "--same-inputs").rows().get(0), "lines"))
                .isEmpty();
        assertThat(log.text("job", "100").printed())
                .contains("did next to nothing", "ImportError")
                .doesNotContain("#SBATCH");
    }

    @Test
    void theCardOfAnArrayThatDidNextToNothingSaysSo() {
        Log log = new Log();
        for (int task = 1; task <= 4; task++) {
            log.job(aJob().id("7_" + task).cpus(4).seconds(70).busyCpus(0.015).peakMib(9));
        }
        assertThat(log.text("job", "7").printed()).contains("did next to nothing");
    }

    /** Tasks that are killed one by one can show a peak above the limit. A quarter above 1,600M is 2,000M. */
    @Test
    void theCardAndAdviceBothRaiseMemoryAboveAKilledRunsPeak() {
        Log log = new Log().job(aJob().memoryMib(1000).peakMib(1600).state("OUT_OF_MEMORY"));

        assertThat(texts(log.json("advise").rows().get(0), "lines")).contains("#SBATCH --mem=2000M");
        assertThat(log.text("job", "100").printed()).contains("2000M").doesNotContain("not enforced");
    }

    @Test
    void aCutSaysWhatItRestsOn() {
        assertThat(new Log().job(aJob()).text("advise", "--same-inputs").printed())
                .contains("from one run's sampled peak, which can miss a brief spike")
                .doesNotContain("firm");
    }

    @Test
    void aGpuThatPeakedLowBesideOneBusyCoreKeepsItsCpus() {
        Log log = new Log().jobs(9, aJob().cpus(8).gpus(1).gpuPeakPercent(6));
        assertThat(log.text("advise").printed())
                .contains("peaked at 6%, so its GPUs were at least 94% idle", "loading data")
                .doesNotContain("--cpus-per-task", "Ask for one");
    }

    @Test
    void aGpuJobThatIdlesUntilItsLimitIsNeverToldToAskForLonger() {
        MadeUpJob notebook =
                aJob().cpus(4).gpus(1).gpuPeakPercent(0).busyCpus(0.06).seconds(13_000);
        Log log = new Log().jobs(3, notebook).jobs(3, notebook.state("TIMEOUT").seconds(14_400));
        assertThat(log.json("advise").column("time_reason")).containsExactly("no-work");
        assertThat(log.json("job", "105").section("next_steps")).isEmpty();
    }

    @Test
    void unknownGpuUseComesWithItsReason() {
        assertThat(new Log()
                        .jobs(3, aJob().gpus(1).peakMib(7000).limitMinutes(70))
                        .text("advise")
                        .printed())
                .contains("GPU use is unknown: the scheduler recorded none, which takes Slurm 23.02");
    }

    @Test
    void aJobThatKeepsATenthOfACoreBusyIsWaitingAndItsReadsAndWritesAreGiven() {
        Log log = new Log()
                .jobs(
                        3,
                        aJob().busyCpus(0.1)
                                .seconds(4 * 86_400)
                                .limitMinutes(7200)
                                .bytesRead(2L << 40)
                                .bytesWritten(30L << 30));
        assertThat(log.text("advise").printed())
                .contains("kept 0.10 of a core busy for 4 days", "waits for something", "It read 2T and wrote 30G.");
    }

    @Test
    void oneLargeRunSupportsAPartialCutAndOneSmallRunDoesNot() {
        // One run weighs 0.15 × 2, and the bound is 1.5 times its peak: 500 × (60 / 500) ^ (0.3 / 1.3) = 306.5 GiB.
        assertThat(number(new Log().job(LARGE).json("advise").rows().get(0), "advised_mem_bytes"))
                .isEqualTo(308 * GIB);
        assertThat(new Log().job(aJob()).json("advise").column("mem_reason")).containsExactly("too-few");
    }

    @Test
    void runsWithALikeNameAndTheSameRequestAddToItAndAreNamed() {
        Log log = new Log();
        Stream.of("oak", "elm", "ash", "yew", "fir", "birch", "larch")
                .forEach(tree -> log.job(LARGE.name("assemble_" + tree)));
        log.job(LARGE.name("polish_oak").peakMib(500_000))
                .job(LARGE.name("assemble_pine").user("bob").peakMib(500_000));
        // Seven weigh 0.15 × 0.35 × (7 + 3): 500 × (60 / 500) ^ (0.525 / 1.525) = 241 GiB.
        assertThat(number(log.json("advise").only("workload", "assemble_oak"), "advised_mem_bytes"))
                .isEqualTo(244 * GIB);
        assertThat(log.text("advise").printed())
                .contains("draws on 6 runs with a like name and the same request, such as assemble_fir (104)");

        log.job(LARGE.name("assemble_maple").state("OUT_OF_MEMORY"));
        assertThat(log.json("advise")
                        .only("workload", "assemble_oak")
                        .path("mem_reason")
                        .asText())
                .isEqualTo("too-few");
    }

    @Test
    void cpusThatWereAskedForByTheGpuAreCutWithThatOption() {
        Log log = new Log().jobs(5, aJob().gpus(1).cpus(4).askedCpus(1).busyCpus(0.9));
        assertThat(log.text("advise").printed())
                .contains("#SBATCH --cpus-per-gpu=1")
                .doesNotContain("--cpus-per-task", "whole nodes", "sake of their memory");
        assertThat(log.text("job", "100").printed()).doesNotContain("more CPUs than it asked for", "(asked for 1)");
    }

    @Test
    void eachGpuKeepsACpuOfItsOwn() {
        Log log = new Log().jobs(5, aJob().gpus(4).cpus(16).askedCpus(1).busyCpus(0.9));
        assertThat(number(log.json("advise").rows().get(0), "advised_cpus")).isEqualTo(4);
    }

    @Test
    void extraCpusWithoutAGpuAreStillTheSchedulers() {
        Log log = new Log().jobs(5, aJob().cpus(4).askedCpus(1).busyCpus(0.9));
        assertThat(log.text("advise").printed()).doesNotContain("--cpus-per");
    }

    @Test
    void aLightJobIsNoCrashHoweverLargeItsRequest() {
        Log log = new Log().job(aJob().cpus(4).seconds(85).busyCpus(0.035).peakMib(148));
        assertThat(log.text("job", "100").printed()).doesNotContain("next to nothing");
        assertThat(log.json("advise", "--same-inputs").column("mem_reason")).containsExactly("lower");
    }

    @Test
    void aRareTimeoutThatMostlyWaitedIsNotToldToAskForMore() {
        MadeUpJob timeout = aJob().state("TIMEOUT").seconds(14_400);
        assertThat(new Log()
                        .job(timeout.busyCpus(0.06))
                        .jobs(60, aJob())
                        .text("advise")
                        .printed())
                .contains("more time may not help")
                .doesNotContain("larger request");
        assertThat(new Log().job(timeout).jobs(60, aJob()).text("advise").printed())
                .contains("Job 100 hit the time limit", "larger request of their own");
    }

    @Test
    void memoryThatIsOnlyWrittenOutSaysWhyItIsNotCut() {
        MadeUpJob brief = aJob().seconds(41).memoryMib(12_288).peakMib(151);
        assertThat(new Log().job(brief.cpus(8)).text("advise", "--same-inputs").printed())
                .contains("--mem=12G", "12G, too short to be sampled", "total memory stays the same");
        assertThat(new Log()
                        .job(brief.cpus(1).limitMinutes(1))
                        .json("advise", "--same-inputs")
                        .column("verdict"))
                .doesNotContain("right");
    }

    @Test
    void aWorkloadThatOnlyFailedIsToldSoAndNotToGiveAnOption(@TempDir Path directory) throws IOException {
        Path script = Files.writeString(directory.resolve("sim.sh"), "#!/bin/sh\n./sim\n");
        Log log = new Log().job(aJob().state("FAILED").exit("1:0"));
        assertThat(log.text("advise", "--same-inputs", "-j", "100", "--script", script.toString())
                        .printed())
                .contains("no run with this request has succeeded. The latest ended FAILED; 'jobeff job 100'")
                .doesNotContain("--same-inputs");
    }

    @Test
    void aBriefRunIsNoHiddenCrashWhereTheSiteSaysThatRunsAreBrief(@TempDir Path folder) throws IOException {
        Log log = new Log().jobs(3, aJob().seconds(10).busyCpus(0.4).peakMib(150));
        Path settings = Files.writeString(folder.resolve("site.yaml"), "thresholds: {short_run_seconds: 6}");

        assertThat(log.json("advise").column("mem_reason")).containsExactly("did-nothing");
        assertThat(log.json("advise", "--config", settings.toString()).column("mem_reason"))
                .containsExactly("lower");
    }
}
