package jobeff.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DistributionTest {
    /** 0 to 100,000 in disorder, since 7,919 is prime to their number. */
    private static double[] shuffled() {
        return IntStream.range(0, 100_001)
                .mapToDouble(at -> at * 7919L % 100_001)
                .toArray();
    }

    @Test
    void percentilesAreExactInWhateverOrderTheyAreAsked() {
        Distribution all = Distribution.of(Measure.WAIT_SECONDS, shuffled(), 100_001);
        Waits waits = new Waits();
        for (double value : shuffled()) {
            waits.add(value);
        }
        for (double share : new double[] {0.9, 0, 0.5, 0.123_455, 1, 0.999_995, 0.5}) {
            assertThat(all.quantile(share)).isCloseTo(share * 100_000, within(1e-6));
            assertThat(Distribution.quantile(waits::ranked, waits.size(), share))
                    .isCloseTo(share * 100_000, within(1e-6));
        }
        assertThat(all.mean()).isEqualTo(50_000);
    }

    @Test
    void theGeometricMeanLeavesOutZeroAndUnknown() {
        Distribution some = Distribution.of(Measure.WAIT_SECONDS, new double[] {8, 0, Double.NaN, 2}, 4);
        assertThat(some.geometricMean()).isCloseTo(4, within(1e-12));
        assertThat(some.total()).isEqualTo(10);
    }
}
