package jobeff.analysis.advice;

import static jobeff.analysis.advice.Workloads.advise;
import static jobeff.analysis.advice.Workloads.byHand;
import static jobeff.cli.MadeUpJob.aJob;
import static jobeff.model.Amount.MIB;
import static jobeff.model.Amount.UNKNOWN;
import static jobeff.model.Resource.MEMORY;
import static jobeff.model.Resource.TIME;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.util.stream.Stream;
import jobeff.cli.Log;
import jobeff.cli.MadeUpJob;
import jobeff.model.PartitionLimits;
import jobeff.model.Resource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The expected values follow docs/advice.md. Runs ask for 8192M and 240 minutes, and use 1024M and 60 minutes. */
class SingleRequestTest {
    private static final MadeUpJob KILLED = aJob().state("OUT_OF_MEMORY");
    private static final MadeUpJob TIMED_OUT = aJob().state("TIMEOUT").seconds(14_400);

    /** 8192 × (bound / 8192) ^ (w / (1 + w)), where w = 0.15 × (runs + log₂(runs + 1)) × √(risk / 1%). */
    @ParameterizedTest
    @CsvSource({
        "3, 0.01, 4000", // bound 1536, w 0.75: 3998
        "7, 0.01, 2750", // bound 1264, w 1.5: 2669
        "15, 0.01, 2000", // bound 1147, w 2.85: 1911
        "15, 0.04, 1750", // bound 1147, w 5.7: 1538
        "15, 0, 2250" // bound 1229, w 2.85: 2011
    })
    void aCutOfMemoryGrowsWithTheRunsAndTheRisk(int runs, double risk, long mebibytes) {
        Policy policy = new Policy(risk, false, Policy.USUAL.limits());
        assertThat(advise(byHand(runs, aJob()), policy).advice().memory().change())
                .isEqualTo(mebibytes * MIB);
    }

    static Stream<Arguments> requests() {
        return Stream.of(
                // The bound is 67.2 minutes and w = 0.021 × 19, which gives 167 minutes.
                arguments(TIME, Reason.UNUSED, 180 * 60, new Log().jobs(15)),
                // The bound is 90 minutes and w = 0.021 × 5, which gives 219 minutes: a cut of under 15%.
                arguments(TIME, Reason.TOO_UNCERTAIN, UNKNOWN, new Log().jobs(3)),
                arguments(TIME, Reason.NEAR_LIMIT, 300 * 60, new Log().jobs(5, aJob().seconds(13_680))),
                arguments(TIME, Reason.RIGHT, 240 * 60, new Log().jobs(5, aJob().seconds(13_679))),
                arguments(
                        TIME, Reason.KILLED, 360 * 60, new Log().job(TIMED_OUT).jobs(3)),
                arguments(TIME, Reason.KILLED, 360 * 60, new Log().jobs(100).jobs(3, TIMED_OUT)),
                arguments(
                        MEMORY,
                        Reason.KILLED,
                        12_288 * MIB,
                        new Log().job(KILLED).jobs(18)),
                arguments(MEMORY, Reason.RIGHT, 8192 * MIB, new Log().jobs(3, aJob().peakMib(5750))),
                arguments(MEMORY, Reason.TOO_UNCERTAIN, UNKNOWN, new Log().jobs(3, aJob().peakMib(5500))),
                // The bound is 1.5 × 2048 and w = 31.1, which gives 3139M.
                arguments(
                        MEMORY,
                        Reason.UNUSED,
                        3250 * MIB,
                        new Log().jobs(2, KILLED.memoryMib(2048)).jobs(200, aJob().memoryMib(6144))));
    }

    @ParameterizedTest(name = "{index}: {0} {1}")
    @MethodSource("requests")
    void aRequestIsCutRaisedOrKept(Resource resource, Reason reason, long value, Log log) {
        assertThat(advise(log.runs(), Policy.USUAL).advice().of(resource))
                .extracting(Verdict::reason, Verdict::value)
                .containsExactly(reason, value);
    }

    /** The busy CPUs and 15%. By Amdahl's law, the stretch is 1 + (busy − 1) / (held − 1) × (held / advised − 1), and at least 1.25. */
    @ParameterizedTest
    @CsvSource({
        "8, 1.09, 1, 1.25",
        "8, 1.11, 2, 1.25",
        "8, 3, 4, 1.2857",
        "16, 4, 5, 1.44",
        "8, 4.9, 6, 1.25", // At worst 6 CPUs take 1.186 times as long, which saves 11%.
        "8, 5.21, 8, 1", // They take 1.2005 times as long, which saves under 10%.
        "8, 5.5, 8, 1" // 7 CPUs would save under a quarter.
    })
    void cpusAreCutWhereThatSavesCoreTime(int held, double busy, long advised, double stretch) {
        Advice advice = advise(byHand(9, aJob().cpus(held).busyCpus(busy)), Policy.USUAL)
                .advice();
        assertThat(advice.cpus().value()).isEqualTo(advised);
        assertThat(advice.stretch()).isBetween(stretch - 0.001, stretch + 0.001);
    }

    @Test
    void theSameInputsGoStraightToTheBound() {
        Advice advice = advise(byHand(1, aJob()), new Policy(Policy.USUAL_RISK, true, Policy.USUAL.limits()))
                .advice();
        // 1024 × 1.3 is 1331, and 60 × 1.5 is 90.
        assertThat(advice.memory()).isEqualTo(Verdict.lower(1500 * MIB));
        assertThat(advice.time()).isEqualTo(Verdict.lower(90 * 60));
    }

    @ParameterizedTest
    @CsvSource({"24, KILLED, 6", "5, KILLED, 5", "4, PARTITION_LIMIT,"})
    void aRaiseStaysWithinThePartition(long mostHours, Reason reason, Long hours) {
        Policy policy =
                new Policy(Policy.USUAL_RISK, false, partition -> new PartitionLimits(mostHours * 3600, UNKNOWN));
        assertThat(advise(byHand(3, TIMED_OUT), policy).advice().time())
                .extracting(Verdict::reason, Verdict::change)
                .containsExactly(reason, hours == null ? null : hours * 3600);
    }
}
