package jobeff.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static jobeff.cli.MadeUpJob.aJob;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

/** What a terminal of 80 by 24 is given. */
class ScreenTest {
    private static Jobeff terminal() {
        return new Jobeff().terminal(80).variable("NO_COLOR", 1);
    }

    private static void assertFits(String screen) {
        assertThat(screen.lines()).hasSizeLessThanOrEqualTo(23).allMatch(line -> line.length() <= 80);
    }

    @Test
    void everyCardOfTheDemoFits() {
        new Jobeff()
                .run("report", "--demo", "-a", "--format", "json").column("job_id").stream()
                        .map(id -> id.split("_")[0])
                        .distinct()
                        .forEach(id ->
                                assertFits(terminal().run("job", id, "--demo").out()));
    }

    @Test
    void aCardSetsUseAgainstTheRequestWhilePipesAndExpandKeepTheLabels() {
        byte[] log = new Log().job(aJob().cpus(2)).toString().getBytes(UTF_8);

        assertThat(terminal().reading(log, "job", "100").out())
                .containsPattern("CPUs +1.00  of 2 +█{15}·{15}  50.0%")
                .containsPattern("Memory +1G  of 8G ")
                .doesNotContain("CPU Efficiency");
        assertThat(terminal().reading(log, "job", "100", "--expand").out()).contains("CPU Efficiency: 50.00%");
        assertThat(new Jobeff().reading(log, "job", "100").out())
                .contains("CPU Efficiency: 50.00%")
                .doesNotContain("·");
    }

    @Test
    void aFullScreenDropsNotesFirstAndStillEndsWithTheCommand() {
        Log log = new Log();
        for (int task = 1; task <= 9; task++) {
            log.job(aJob().id("5_" + task)
                    .seconds(20)
                    .submitLine("sbatch fit.sh")
                    .state(task < 3 ? "FAILED" : task < 5 ? "OUT_OF_MEMORY" : "COMPLETED")
                    .exit(task < 3 ? "1:0" : "0:0"));
        }
        String card =
                terminal().reading(log.toString().getBytes(UTF_8), "job", "5").out();

        assertThat(card)
                .contains("--expand shows more.")
                .doesNotContain("too short to be sampled")
                .endsWith("fit.sh\n");
    }

    @Test
    void anArraysTaskThatWasKilledForMemoryCountsAsFull() {
        Log log = new Log()
                .job(aJob().id("5_1").peakMib(4096))
                .job(aJob().id("5_2").peakMib(4096))
                .job(aJob().id("5_3").peakMib(1).state("OUT_OF_MEMORY"));

        assertThat(terminal()
                        .reading(log.toString().getBytes(UTF_8), "job", "5")
                        .out())
                .containsPattern("Memory +8G +\\S+ +50.0% +100%");
    }

    @Test
    void aDagWithManyFailedNodesFitsAndEndsWithItsRescue() {
        String ended = "ProcId = 0\nJobStatus = 4\nExitCode = 1\nRemoteWallClockTime = 100.0\nIwd = \"/work\"\n";
        StringBuilder ads = new StringBuilder("ClusterId = 5\n" + ended + "JobUniverse = 7\nDAG_NodesTotal = 12\n"
                + "DAG_NodesFailed = 12\nArguments = \"-Dag w.dag\"\n");
        for (int node = 10; node < 22; node++) {
            ads.append("\nClusterId = %d\n%sDAGManJobId = 5\nDAGNodeName = \"n%d\"\n".formatted(node, ended, node));
        }
        byte[] input = ads.toString().getBytes(UTF_8);
        String card = terminal().reading(input, "job", "5").out();

        assertFits(card);
        assertThat(card)
                .contains("12 failed", "Node n10", "--expand shows more.")
                .endsWith("w.dag\n");
        assertThat(terminal().reading(input, "job", "5", "--expand").out()).contains("Node n21");
        assertThat(new Jobeff().reading(input, "job", "5").out()).contains("DAG Job ID: 5.0", "2 more nodes");
    }

    @Test
    void anArrayWithACommandForEachOfThreeCausesFits() {
        List<String> states = List.of("COMPLETED", "FAILED", "OUT_OF_MEMORY", "TIMEOUT");
        Log log = new Log();
        for (int task = 0; task < states.size(); task++) {
            log.job(aJob().id("5_" + task).submitLine("sbatch fit.sh").state(states.get(task)));
        }
        String card =
                terminal().reading(log.toString().getBytes(UTF_8), "job", "5").out();

        assertFits(card);
        assertThat(card).contains("3 of the 4 tasks did not succeed", "--array=1 ", "--array=2 ", "--array=3 ");
    }

    @Test
    void aJobThatWasKilledForMemoryBetweenTwoSamplesShowsAsFull() {
        byte[] log = new Log()
                .job(aJob().state("OUT_OF_MEMORY").peakMib(1))
                .toString()
                .getBytes(UTF_8);

        assertThat(terminal().reading(log, "job", "100").out()).containsPattern("Memory +all  of 8G +█{30}");
    }

    @Test
    void oneUsersAdviceFitsWithWhatWasUsed() {
        String advice = terminal().run("advise", "--demo", "-u", "alice").out();

        assertFits(advice);
        assertThat(advice).contains("Usual use", "#SBATCH --cpus-per-task=1");
    }

    @Test
    void aHintNamesTheRealScript() {
        assertThat(new Log()
                        .jobs(
                                3,
                                aJob().name("fit.sh").workDirectory("/home/ann").submitLine("sbatch fit.sh"))
                        .text("advise")
                        .out())
                .contains("jobeff advise --script /home/ann/fit.sh --write");
    }

    @Test
    void aCardWarnsThatMoreTimeMayNotHelpAJobThatWaited() {
        assertThat(new Log()
                        .job(aJob().state("TIMEOUT").seconds(14_400).busyCpus(0.07))
                        .text("job", "100")
                        .out())
                .contains("more time may not help")
                .doesNotContain("Ask for more time");
    }
}
