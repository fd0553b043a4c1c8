package jobeff.cli;

import static jobeff.cli.MadeUpJob.aJob;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** Whatever a mail or a card holds against a request, {@code advise} does not call that request right. */
class CommandsAgreeTest {
    private static final Map<String, String> REASON_BY_RULE = Map.of(
            "serial",
            "cpu_reason",
            "low-cpu-efficiency",
            "cpu_reason",
            "cores-per-gpu",
            "cpu_reason",
            "unused-memory",
            "mem_reason",
            "memory-per-gpu",
            "mem_reason",
            "time-limit",
            "time_reason");

    /** One user's runs of one request. Most use about the same share of it, and in a mixed workload some use far more. */
    private static void addWorkload(Log log, Random dice, int user, boolean mixed) {
        int cpus = pick(dice, 1, 2, 4, 8, 32);
        int nodes = cpus >= 4 && dice.nextInt(6) == 0 ? 2 : 1;
        int tasks = dice.nextInt(4) == 0 ? cpus : 1;
        int asked = cpus == 2 && dice.nextInt(3) == 0 ? 1 : cpus;
        int gpus = dice.nextInt(5) == 0 ? 1 : 0;
        int gpuPeak = pick(dice, 0, 90);
        long mib = 1024L * pick(dice, 8, 64, 200) + user;
        long minutes = 60L * pick(dice, 100, 400) + user;
        double busy = pick(dice, 1.0, 1.04, 0.2 * cpus, 0.45 * cpus, 0.97 * cpus);
        double memory = pick(dice, 0.02, 0.25, 0.6, 0.8, 0.999);
        double time = pick(dice, 0.05, 0.3, 0.8);
        MadeUpJob request = aJob().user("u" + user)
                .partition(cpus == 2 ? "threads" : "cores")
                .name("sim")
                .cpus(cpus)
                .askedCpus(asked)
                .nodes(nodes)
                .tasks(tasks)
                .memoryMib(mib)
                .limitMinutes(minutes);
        MadeUpJob job = gpus > 0 ? request.gpus(gpus).gpuPeakPercent(gpuPeak) : request;
        for (int run = 0, runs = pick(dice, 3, 9, 25); run < runs; run++) {
            boolean large = mixed && dice.nextInt(8) == 0;
            String state =
                    mixed && dice.nextInt(6) == 0 ? pick(dice, "FAILED", "CANCELLED", "OUT_OF_MEMORY") : "COMPLETED";
            long seconds = (long) (minutes * 60 * (large ? 0.85 : time) * (0.95 + dice.nextDouble() / 10));
            log.job(job.id(1000 * user + run)
                    .state(state)
                    .exit(state.equals("FAILED") ? 1 + dice.nextInt(3) + ":0" : "0:0")
                    .submit(Log.START - 20_000_000 + run * 600_000L)
                    .seconds(seconds)
                    .busyCpus(large ? 0.97 * cpus : busy)
                    .peakMib(mib * (large ? 0.85 : memory)));
        }
    }

    @SafeVarargs
    private static <T> T pick(Random dice, T... choices) {
        return choices[dice.nextInt(choices.length)];
    }

    private static String log(long seed, boolean mixed) {
        Random dice = new Random(seed);
        Log log = new Log();
        IntStream.rangeClosed(1, 60).forEach(user -> addWorkload(log, dice, user, mixed));
        return log.toString();
    }

    @Property(tries = 25, seed = "11")
    void noMailBlamesWhatAdviseCallsRight(@ForAll long seed, @ForAll boolean mixed) {
        String log = log(seed, mixed);
        Reply advice = Jobeff.report(log, "advise");
        List<JsonNode> notices = Jobeff.report(log, "notify").rows();
        assertThat(notices).hasSizeGreaterThan(10);
        for (JsonNode notice : notices) {
            JsonNode answer = advice.only("user", notice.path("user").asText());
            String rule = notice.path("rule").asText();
            assertThat(answer.path("verdict").asText())
                    .as("%s against %s", rule, answer)
                    .isNotEqualTo("right");
            if (REASON_BY_RULE.containsKey(rule)) {
                assertThat(answer.path(REASON_BY_RULE.get(rule)).asText())
                        .as("%s against %s", rule, answer)
                        .isNotIn("right", "");
            }
        }
    }

    @Property(tries = 25, seed = "12")
    void noCardBlamesOrCutsWhatAdviseCallsRightForRunsLikeIt(@ForAll long seed) {
        String log = log(seed, false);
        Reply advice = Jobeff.report(log, "advise");
        String[] firstRuns =
                IntStream.rangeClosed(1, 60).mapToObj(user -> "" + 1000 * user).toArray(String[]::new);
        List<JsonNode> cards =
                Jobeff.report(log, Jobeff.with(new String[] {"job"}, firstRuns)).section("advice");
        assertThat(cards).hasSize(60).anyMatch(card -> !card.path("findings").isEmpty());
        for (JsonNode card : cards) {
            JsonNode answer = advice.only("user", card.path("user").asText());
            for (String part : List.of("cpu_reason", "mem_reason", "time_reason")) {
                if (card.path(part).asText().equals("lower")) {
                    assertThat(answer.path(part).asText())
                            .as("%s against %s", card, answer)
                            .isNotEqualTo("right");
                }
            }
            if (!card.path("findings").isEmpty()) {
                assertThat(answer.path("verdict").asText())
                        .as("%s against %s", card, answer)
                        .isNotEqualTo("right");
            }
        }
    }

    @Test
    void aRequestThatWasRaisedAfterKillsIsRightAndGetsNoMail() {
        Log raised = new Log()
                .jobs(5, aJob().state("OUT_OF_MEMORY").memoryMib(100_000))
                .jobs(80, aJob().memoryMib(150_000));
        assertThat(raised.json("advise").rows().get(0).path("mem_reason").asText())
                .isEqualTo("right");
        assertThat(raised.json("notify").column("rule")).doesNotContain("unused-memory");
        assertThat(new Log().jobs(80, aJob().memoryMib(150_000)).json("notify").column("rule"))
                .contains("unused-memory");
    }

    @Test
    void aRequestThatHasKilledARunGetsNoMailAboutItsUnusedMemory() {
        MadeUpJob large = aJob().memoryMib(150_000);
        Log log = new Log().jobs(80, large).job(large.state("OUT_OF_MEMORY"));
        assertThat(log.json("notify").column("rule")).doesNotContain("unused-memory");
    }

    @Test
    void oneCoreOfTwoThreadsIsNotBlamedWhereThePartitionGivesNoLess() {
        Log log = new Log().jobs(30, aJob().cpus(2).busyCpus(1).seconds(100_000).limitMinutes(2000));
        assertThat(log.json("notify").column("rule")).contains("serial");
        log.job(aJob().user("bob").cpus(2).askedCpus(1));
        assertThat(log.json("notify").column("rule")).doesNotContain("serial");
        assertThat(Reply.texts(log.json("advise").only("user", "ann"), "findings"))
                .isEmpty();
    }
}
