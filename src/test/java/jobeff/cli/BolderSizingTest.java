package jobeff.cli;

import static jobeff.cli.MadeUpJob.aJob;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

/** How far a safety net, or the first tasks of a burst, let a cut go. Runs use 1 of their 64 GiB. */
class BolderSizingTest {
    private static final MadeUpJob JOB = aJob().memoryMib(65_536);

    private static List<Long> advisedMib(Log log, String... options) {
        return log.json(Jobeff.with(new String[] {"advise"}, options)).rows().stream()
                .map(row -> row.path("advised_mem_bytes").asLong() >> 20)
                .toList();
    }

    @Test
    void aNetAllowsADeeperCutOnOneNodeOnly() {
        // Three submissions weigh 0.15 × (3 + 2), and three times that with a net. The bound is 1.5 GiB, so the cuts go
        // to
        // 64 × (1.5 / 64) ^ (0.75 / 1.75) = 12.8 and 64 × (1.5 / 64) ^ (2.25 / 3.25) = 4.76 GiB, before rounding up.
        assertThat(advisedMib(new Log().jobs(3, JOB)).get(0)).isBetween(13_100L, 14_400L);
        assertThat(advisedMib(new Log().jobs(3, JOB), "--retries").get(0)).isBetween(4870L, 5400L);
        Log twoNodes = new Log().jobs(3, JOB.nodes(2).cpus(2).tasks(2));
        assertThat(advisedMib(twoNodes, "--retries")).isEqualTo(advisedMib(twoNodes));
    }

    @Test
    void aWaitingRunHasTheAdviceFromWhatHadEndedBeforeItStarted() {
        Log burst = new Log();
        for (int place = 0; place < 5; place++) {
            burst.job(JOB.submit(Log.START).waitSeconds(4000L * place));
        }

        assertThat(advisedMib(burst, "--replay")).containsOnly(0L);
        List<Long> sizes = advisedMib(burst, "--replay", "--waiting");
        assertThat(sizes.get(0)).isZero();
        assertThat(sizes.get(3)).isBetween(1536L, 16_384L);
    }

    private static long forTheNextToStart(Log burst) {
        return burst.job(JOB.id(999).submit(Log.START).limitMinutes(6000).waitSeconds(7200))
                .json("advise", "--replay", "--waiting")
                .job("999")
                .path("advised_mem_bytes")
                .asLong();
    }

    @Test
    void tasksThatStillRunHoldACutBack() {
        Log ended = new Log().jobs(9, JOB.submit(Log.START).limitMinutes(6000));
        Log running = new Log()
                .jobs(9, JOB.submit(Log.START).limitMinutes(6000))
                .jobs(
                        30,
                        JOB.submit(Log.START).limitMinutes(6000).seconds(36_000).running());

        assertThat(forTheNextToStart(running)).isGreaterThan(forTheNextToStart(ended));
    }
}
