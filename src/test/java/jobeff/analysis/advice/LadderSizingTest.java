package jobeff.analysis.advice;

import static jobeff.analysis.advice.Workloads.advise;
import static jobeff.analysis.advice.Workloads.retrying;
import static jobeff.analysis.advice.Workloads.tasks;
import static jobeff.cli.MadeUpJob.aJob;
import static jobeff.model.Amount.MIB;
import static org.assertj.core.api.Assertions.assertThat;

import jobeff.analysis.workload.Ladder;
import jobeff.cli.MadeUpJob;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The expected values follow docs/pipelines.md. */
class LadderSizingTest {
    private static Recommendation retried(int count, MadeUpJob task) {
        return advise(tasks(count, task), retrying(Policy.Retries.ALWAYS));
    }

    /** The peak × (1.05 + 0.4 / tasks), rounded up. */
    @ParameterizedTest
    @CsvSource({
        "1, 3600, 1024, 1500", // 1485
        "20, 3600, 1024, 1250", // 1096
        "4, 3600, 4000, 4750", // 4600
        "40, 3600, 4000, 4250", // 4240
        "20, 60, 1400, 1500", // 1498
        "20, 59, 1000, 2000", // No task took a minute, so it is twice the peak,
        "20, 59, 100, 1024" // and no cut goes below 1G.
    })
    void theFirstAttemptHasLittleMoreMemoryThanThePeak(int count, int seconds, int peak, long mebibytes) {
        assertThat(retried(count, aJob().seconds(seconds).peakMib(peak))
                        .advice()
                        .memory())
                .isEqualTo(Verdict.lower(mebibytes * MIB));
    }

    /** Twenty tasks of an hour get 2.05 hours and ten minutes, which rounds up to 135 minutes. */
    @ParameterizedTest
    @CsvSource({"1440, 135", "270, 135", "269, 269"})
    void aTimeLimitIsCutOnlyIfThatHalvesIt(int asked, long advised) {
        assertThat(retried(20, aJob().limitMinutes(asked)).advice().time().value())
                .isEqualTo(advised * 60);
    }

    @ParameterizedTest
    @CsvSource({"1, 2", "3.1, 3", "3.2, 4", "7.3, 7", "7.5, 8"})
    void cpusAreThoseKeptBusyLessFivePercent(double busy, long advised) {
        assertThat(retried(20, aJob().cpus(8).busyCpus(busy)).advice().cpus().value())
                .isEqualTo(advised);
    }

    @ParameterizedTest
    @CsvSource({"8192, 16384, 24576", "2048, 4096, 8192"})
    void smallRequestsDoubleOnEachRetryAndOthersGrowEvenly(long asked, long second, long third) {
        Ladder ladder = retried(20, aJob().cpus(4).memoryMib(asked)).ladder();
        assertThat(ladder.nodeBytes()).containsExactly(1250 * MIB, second * MIB, third * MIB);
        assertThat(ladder.cpus()).containsExactly(2L, 4L, 4L);
    }

    /** Sixteen tasks have a bound of 1140M and a weight of 0.75 × √16, which gives 1867M where no retry follows. */
    @ParameterizedTest
    @CsvSource({"ALWAYS, ADDED_RETRY, 1250", "WHERE_SEEN, UNSURE, 2000", "NEVER, UNSURE, 2000"})
    void theFirstAttemptIsTightOnlyWhereARetryFollows(
            Policy.Retries retries, Ladder.Fallback fallback, long mebibytes) {
        Recommendation answer = advise(tasks(16, aJob()), retrying(retries));
        assertThat(answer.ladder().fallback()).isEqualTo(fallback);
        assertThat(answer.advice().memory().change()).isEqualTo(mebibytes * MIB);
    }
}
