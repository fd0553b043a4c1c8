package jobeff.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class QueueTest {
    private static final long NOW = 1_800_000_000;
    private static int next;

    private static String running(int cores, long seconds, long cpu, String more) {
        return ad(
                2,
                "RequestCpus = " + cores + "\nJobCurrentStartDate = " + (NOW - seconds) + "\nQDate = " + (NOW - seconds)
                        + "\nRemoteUserCpu = " + cpu + "\nRequestMemory = 100\nResidentSetSize_RAW = 1024\n" + more);
    }

    private static String ad(int status, String more) {
        return "ClusterId = " + ++next + "\nOwner = \"ada\"\nServerTime = " + NOW + "\nJobStatus = " + status + "\n"
                + more + "\n\n";
    }

    private static String held(int count) {
        return IntStream.range(0, count).mapToObj(index -> ad(5, "QDate = 5")).collect(Collectors.joining());
    }

    static Stream<Object[]> verdicts() {
        return Stream.of(new Object[][] {
            {"All queues are empty\n", 0, "OK - the queue is empty"},
            {running(1, 10_000, 9000, ""), 0, "OK"},
            {running(1, 10_000, 8999, ""), 1, "WARNING - CPU efficiency is 89.9%, under 90%"},
            {running(1, 10_000, 10_000, "") + running(4, 10_000, 10_000, ""), 2, "CRITICAL - CPU efficiency is 40%"},
            {running(1, 1199, 0, ""), 0, "OK"},
            {running(1, 1200, 0, ""), 2, "CRITICAL"},
            {held(10), 0, "OK"},
            {held(11), 1, "WARNING - 11 jobs are held"},
            {held(21), 2, "CRITICAL - 21 jobs are held"},
            {running(1, 100, 100, "ResidentSetSize_RAW = 124000"), 1, "WARNING - running jobs use 1.22 times"},
            {running(1, 100, 100, "QDate = " + (NOW - 100 - 86_400)), 2, "CRITICAL - running jobs waited 24 hours"},
            {
                running(1, 9999, 0, "JobUniverse = 9") + running(1, 9999, 0, "RoutedFromJobId = \"1.0\""),
                0,
                "OK - the queue is empty"
            }
        });
    }

    @ParameterizedTest
    @MethodSource("verdicts")
    void checkPrintsOneLineAndExitsWithTheVerdict(String ads, int status, String start) {
        Reply answer = Jobeff.on(ads, "queue", "--check");
        assertThat(answer.out())
                .startsWith("JOBEFF " + start)
                .contains(" | idle=0 running=")
                .hasLineCount(1);
        assertThat(answer.status()).isEqualTo(status);
    }

    @ParameterizedTest
    @ValueSource(strings = {"--bogus", "--custom-logs=/no/such/file", "--days=1", "--scheduler=htcondor"})
    void everyFailureOfACheckIsUnknown(String option) {
        Reply answer = new Jobeff().run("queue", "--check", option);
        assertThat(answer.status()).isEqualTo(3);
        assertThat(answer.out()).startsWith("JOBEFF UNKNOWN - ").hasLineCount(1);
    }

    @Test
    void aSelectionIsNamedAndOneThatMatchesNothingGetsNoStatusLine() {
        String ads = held(21) + running(1, 100, 100, "");

        assertThat(Jobeff.on(ads, "queue", "--check", "--state", "RUNNING").out())
                .startsWith("JOBEFF OK - 1 running (selection: state RUNNING) | ");
        assertThat(Jobeff.on(ads, "queue", "--state", "RUNNING").out()).contains("Selection: state RUNNING");
        assertThat(Jobeff.on(ads, "queue", "--check", "--account", "a|b").out())
                .contains("no job in the queue fits the selection (selection: account a/b) | ");
        assertThat(Jobeff.on(ads, "queue", "--account", "typo").out())
                .contains("no job in the queue fits the selection", "account typo")
                .doesNotContain("OK");
    }

    @Test
    void thresholdsAreSettings(@TempDir Path directory) throws IOException {
        Path settings = Files.writeString(directory.resolve("site.yaml"), "thresholds: {queue_held_warning: 0}");
        assertThat(Jobeff.on(held(1), "queue", "--check", "--config", settings.toString())
                        .status())
                .isEqualTo(1);
    }

    @Test
    void theTableLeavesOutEmptyColumnsAndShowsEveryStatusInTheBar() {
        String idle = IntStream.range(0, 500)
                .mapToObj(index -> ad(1, "QDate = " + (NOW - 90)))
                .collect(Collectors.joining());
        assertThat(Jobeff.on(idle + held(1), "queue").out())
                .contains(" User | Idle | Held | Oldest waiting\n", "00:01:30", "ada " + "░".repeat(39) + "▓ 501");
    }

    @Test
    void pendingTakesInHeldJobsUnlessTheyAreLeftOutByName() {
        String ads = held(21) + ad(1, "QDate = " + (NOW - 90)) + running(1, 100, 100, "");
        assertThat(Jobeff.on(ads, "queue", "--check", "-s", "PENDING").out())
                .contains("21 jobs are held", "state HELD, PENDING");
        assertThat(Jobeff.on(ads, "queue", "--check", "-s", "PENDING", "--not-state", "HELD")
                        .out())
                .contains("(selection: state PENDING)")
                .doesNotContain("are held");
    }

    @Test
    void onlyAWholeClusterGetsAStatusButProgramsAlwaysDo() {
        String own = running(4, 30, 1, "");
        String cluster = own + running(4, 10_000, 1, "").replace("ada", "bob");

        assertThat(Jobeff.on(own, "queue").out()).contains("1 running").doesNotContain("CRITICAL", "under 50%");
        assertThat(Jobeff.on(own, "queue", "--format", "html").out()).doesNotContain("CRITICAL");
        assertThat(Jobeff.on(cluster, "queue", "--state", "RUNNING").out()).doesNotContain("CRITICAL");
        assertThat(Jobeff.on(cluster, "queue").out()).contains("Status: CRITICAL", "under 50%");
        assertThat(Jobeff.on(own, "queue", "--check").status()).isEqualTo(2);
        assertThat(Jobeff.on(own, "queue", "--format", "json").out()).contains("CRITICAL");
    }
}
