package jobeff.cli;

import static jobeff.cli.MadeUpJob.aJob;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MailContentTest {
    private static final long TEN_HOURS = 36_000;

    private static String mail(Log log) {
        return log.text("notify", "--show", "ann").out();
    }

    private static Log idle(int runs, UnaryOperator<MadeUpJob> change) {
        return new Log()
                .jobs(runs, change.apply(aJob().cpus(16).seconds(TEN_HOURS).limitMinutes(600)));
    }

    @Test
    void aParagraphNamesItsJobsAndHasTheLineForItsRule() {
        assertThat(mail(idle(5, job -> job.name("s7"))))
                .contains(
                        "job 100 s7, ended 2026-06-01\n      held 16 CPUs for 10 hours and kept 1.00 busy",
                        "#SBATCH --cpus-per-task=1")
                .doesNotContain("s#");
    }

    @Test
    void oneRunGivesOnlyTheLineThatWasAskedForAndSaysWhatItRestsOn() {
        assertThat(mail(new Log()
                        .job(aJob().memoryMib(1_000_000)
                                .peakMib(10_000)
                                .seconds(TEN_HOURS)
                                .limitMinutes(6000))))
                .contains("ask for:\n    #SBATCH --mem=372G\n\n");
    }

    private static String words(Log log) {
        return mail(log).replaceAll("\\s+", " ");
    }

    @Test
    void timeoutsGetALimitHalfAsLongAgainWithItsReason() {
        assertThat(words(idle(9, job -> job.busyCpus(16).state("TIMEOUT"))))
                .contains(
                        "1,440 core-hours gave no result",
                        "#SBATCH --time=15:00:00",
                        "runs were stopped by the old one");
    }

    @Test
    void timeoutsThatDidNoWorkGetNoLongerLimitHoweverShortTheyWere() {
        MadeUpJob hung = aJob().cpus(64).busyCpus(0.001).state("TIMEOUT");

        assertThat(new Log()
                        .jobs(30, hung.seconds(1800).limitMinutes(30))
                        .json("notify")
                        .column("rule"))
                .doesNotContain("timeouts");
        assertThat(mail(new Log().jobs(9, hung.seconds(TEN_HOURS).limitMinutes(600))))
                .doesNotContain("--time");
    }

    @Test
    void aCutInMemoryDoesNotPassOverTimeouts() {
        MadeUpJob large =
                aJob().memoryMib(1_000_000).peakMib(10_000).seconds(TEN_HOURS).limitMinutes(600);

        assertThat(words(new Log().job(large.state("TIMEOUT")).jobs(9, large.seconds(18_000))))
                .contains("--mem=", "stopped at their time limit", "save its progress");
    }

    @Test
    void memoryOverSeveralNodesIsForEachNodeAndAFirstStepSaysSo() {
        assertThat(new Jobeff().run("notify", "--demo", "--show", "bob").out().replaceAll("\\s+", " "))
                .containsPattern("asked for 64G on each node and used at most \\S+ on each node")
                .contains("which is for each node, is a first step", "heading for");
    }

    @Test
    void aJobAndItsLinesStandOnceForAllItsRules() {
        assertThat(mail(idle(5, job -> job.memoryMib(500_000))))
                .contains("kept one core busy", "of the memory that was reserved")
                .containsOnlyOnce("job 100 ")
                .containsOnlyOnce("--cpus-per-task=1")
                .containsOnlyOnce("--mem=");
    }

    @Test
    void theCostliestJobComesFirstAlthoughSmallerOnesAddUpToMore() {
        Log log = idle(9, job -> job.name("many"))
                .job(aJob().name("long").cpus(16).seconds(4 * TEN_HOURS).limitMinutes(3000));

        assertThat(mail(log)).containsPattern("The costliest:\n +job \\d+ long,");
    }

    @Test
    void theCostliestFailureIsNamedAlthoughItsRequestWasGivenUp() {
        MadeUpJob failed = aJob().state("FAILED").exit("1:0").seconds(TEN_HOURS).limitMinutes(700);
        Log log = new Log().job(failed.id(7).cpus(32).busyCpus(32).submit(Log.START - 20 * 86_400));
        IntStream.range(0, 12).forEach(day -> log.job(failed.cpus(1).submit(Log.START + day * 86_400L)));

        assertThat(mail(log)).contains("The costliest:\n    job 7 ");
    }

    @Test
    void aJobThatWaitsOnOneCpuIsNotToldToUseFewer() {
        assertThat(words(idle(60, job -> job.cpus(1).busyCpus(0.1))))
                .contains("mostly waits")
                .doesNotContain("half as many");
    }

    @Test
    void aLowPeakBoundsTheIdleTimeOfAGpuAndItsFeederKeepsItsCpus() {
        assertThat(words(idle(10, job -> job.cpus(32).gpus(1).gpuPeakPercent(6))))
                .contains("idle at least 94% of the time")
                .doesNotContain("--cpus-per-task", "half as many");
    }

    @Test
    void idleNodesGiveTheCpusThatWorkedAndNoScriptLinesForAWorkflowsTask() {
        assertThat(mail(idle(5, job -> job.cpus(32).nodes(2)))).contains("--nodes=1", "--cpus-per-task=1\n");
        assertThat(words(idle(5, job -> job.cpus(32).nodes(2).name("nf-ALIGN_(1)"))))
                .contains("workflow's settings")
                .doesNotContain("#SBATCH");
    }

    @Test
    void keepingOneNodeIsExplainedOnceForTwoWorkloads() {
        MadeUpJob spread = aJob().cpus(32).nodes(2).seconds(TEN_HOURS).limitMinutes(600);
        Log log = new Log()
                .jobs(5, spread.name("solve").busyCpus(1))
                .jobs(5, spread.name("mesh").busyCpus(4));

        assertThat(words(log))
                .containsOnlyOnce("cannot use several nodes")
                .contains("--cpus-per-task=1 ", "--cpus-per-task=5 ");
    }

    @Test
    void aHungJobBreaksOnlyNoWorkAndGetsNoLongerLimit() {
        String hung = WastefulRuns.pbs("nodes=1:ppn=8")
                .replace("status=0", "status=-11")
                .replace("cput=3600", "cput=9")
                .replace("walltime=01", "walltime=99");

        assertThat(Jobeff.report(hung, "notify").column("rule")).containsExactly("no-work");
        assertThat(Jobeff.on(hung, "notify", "--show", "ann").out())
                .contains("jobeff job 1\n")
                .doesNotContain("walltime=");
    }

    @Test
    void aJobThatStillRunsAndDoesNoWorkIsInTheMailAndInTheQueue() {
        String running = """
                Job Id: 77.srv
                    Job_Name = stuck
                    Job_Owner = ann@login
                    resources_used.cput = 00:00:09
                    resources_used.mem = 2gb
                    resources_used.walltime = 36:00:00
                    job_state = R
                    exec_host = n1/0-15
                    Resource_List.nodes = 1:ppn=16
                    start_time = Thu Dec 24 00:00:00 2026

                """;

        assertThat(Jobeff.on(running, "notify", "--show", "ann").out())
                .contains("Still running", "job 77 stuck, started 2026-12-24");
        assertThat(Jobeff.on(running, "queue").out())
                .contains("Job 77 of ann has held 16 CPUs for 36 hours, and done no work.");
        assertThat(Jobeff.report(running.replace("Dec 24", "Dec 14"), "notify").rows())
                .as("an old file")
                .isEmpty();
    }

    @Test
    void untrackedRanksAShellsExitCodeAndALimitThatSomeRunsNeedBlameNoOne() {
        assertThat(idle(30, job -> job.busyCpus(0.0003).peakMib(12))
                        .json("notify")
                        .rows())
                .isEmpty();
        assertThat(idle(6, job -> job.busyCpus(16).state("FAILED").exit("1:0").name("STDIN"))
                        .json("notify")
                        .rows())
                .isEmpty();
        assertThat(idle(30, job -> job.busyCpus(16).limitMinutes(14_400).peakMib(8000))
                        .job(aJob().cpus(16)
                                .busyCpus(16)
                                .limitMinutes(14_400)
                                .seconds(800_000)
                                .peakMib(8000))
                        .json("notify")
                        .rows())
                .isEmpty();
    }

    @Test
    void aLimitThatNearlyEveryoneHasIsReportedToStaffAndHeldAgainstNoOne() {
        Log log = new Log();
        IntStream.range(0, 80)
                .forEach(run -> log.job(aJob().user("u" + run % 8)
                        .cpus(32)
                        .busyCpus(32)
                        .limitMinutes(run % 8 == 0 ? 50_000 : 43_200)
                        .memoryMib(1024 + run % 8)));

        assertThat(log.json("notify").column("user")).containsExactly("u0");
        assertThat(log.text("notify").out())
                .contains("The time limit 30-00:00:00 seems to be the site's default on cpu (7 of 8 users");
    }

    @Test
    void atEightyColumnsThePreviewDropsTheAddressAndKeepsTheRule() {
        assertThat(new Jobeff()
                        .terminal(80)
                        .run("notify", "--demo", "--color", "never")
                        .out())
                .contains("unused-memory", "idle-nodes")
                .doesNotContain("@");
    }

    @Test
    void theCommandThatAMailNamesGivesTheMailsLines() {
        MadeUpJob large =
                aJob().memoryMib(1_000_000).peakMib(10_000).seconds(TEN_HOURS).limitMinutes(700);
        Log log = new Log().jobs(20, large);
        String mail =
                log.text("notify", "--since", "2026-06-02", "--show", "ann").out();
        String line = mail.lines()
                .map(String::strip)
                .filter(one -> one.startsWith("#SBATCH --mem="))
                .findFirst()
                .orElseThrow();

        assertThat(mail).contains("jobeff advise -u ann --since 2026-05-05\n");
        assertThat(log.text("advise", "-u", "ann", "--since", "2026-05-05").out())
                .contains(line + "\n");
        assertThat(log.text("advise", "-u", "ann", "--since", "2026-06-02").out())
                .doesNotContain(line + "\n");
    }

    @Test
    void aShareIsRoundedButNeverUpToAll() {
        MadeUpJob large = aJob().memoryMib(1_000_000).seconds(TEN_HOURS).limitMinutes(700);

        assertThat(words(new Log().jobs(5, large.peakMib(10_400)))).contains("99% of the memory");
        assertThat(words(new Log().jobs(5, large.peakMib(1000)))).contains("99% of the memory");
    }
}
