package jobeff.cli;

import static jobeff.cli.MadeUpJob.aJob;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class AdvicePropertiesTest {
    @Property(tries = 20, seed = "3")
    void changingLaterRunsNeverChangesEarlierAdvice(@ForAll long seed, @ForAll @IntRange(min = 4, max = 150) int kept) {
        List<List<JsonNode>> replays = new ArrayList<>();
        for (int future = 0; future < 2; future++) {
            Log log = new Log();
            for (int index = 0; index < 160; index++) {
                Random random = new Random(new Random(seed + index).nextLong() + (index < kept ? 0 : future));
                boolean paired = index >= kept && random.nextBoolean();
                log.job(aJob().peakMib(500 + random.nextInt(3000))
                        .seconds(100 + random.nextInt(30_000))
                        .limitMinutes(1440)
                        .cpus(paired ? 2 : 8)
                        .askedCpus(paired ? 1 : 8)
                        .state(random.nextInt(25) == 0 ? "OUT_OF_MEMORY" : "COMPLETED"));
            }
            replays.add(log.json("advise", "--replay").rows().subList(0, kept));
        }
        assertThat(replays.get(1)).isEqualTo(replays.get(0));
    }

    @Property(tries = 24, seed = "4")
    void driftingAndTwoHumpedWorkloadsStayNearTheRiskAndStillSave(
            @ForAll long seed, @ForAll @IntRange(min = 0, max = 3) int shape, @ForAll boolean bold) {
        Random random = new Random(seed);
        Log log = new Log();
        int runs = 2000;
        for (int index = 0; index < runs; index++) {
            double level = List.of(
                            1.0,
                            1 + 3.0 * index / runs,
                            random.nextInt(10) == 0 ? 4.0 : 1.0,
                            index < runs / 2 ? 1.0 : 3.0)
                    .get(shape);
            log.job(aJob().peakMib(4000 * level * Math.exp(0.2 * random.nextGaussian()))
                    .memoryMib(128 * 1024)
                    .seconds((long) (800 * level * Math.exp(0.2 * random.nextGaussian())))
                    .limitMinutes(1440));
        }
        double risk = bold ? 5 : 1;
        JsonNode advice =
                log.json("advise", "--risk", Double.toString(risk)).rows().get(0);
        assertThat(Reply.number(advice, "killed_for_mem_runs")).isLessThanOrEqualTo(1.25 * risk / 100 * runs);
        assertThat(Reply.number(advice, "killed_for_time_runs")).isLessThanOrEqualTo(1.25 * risk / 100 * runs);
        assertThat(Reply.number(advice, "saved_mem_gib_seconds"))
                .isGreaterThan(0.7 * log.json("waste").total("mem_waste_gib_seconds"));
    }
}
