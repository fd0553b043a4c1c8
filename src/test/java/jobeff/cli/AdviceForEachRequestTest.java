package jobeff.cli;

import static jobeff.cli.MadeUpJob.aJob;
import static jobeff.cli.Reply.number;
import static jobeff.cli.Reply.texts;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class AdviceForEachRequestTest {
    private static JsonNode advice(Log log, String... options) {
        return log.json(Jobeff.with(options, "advise")).rows().get(0);
    }

    static LongStream seeds() {
        return LongStream.range(0, 30);
    }

    /** One name has several kinds of work, whose requests may share their memory or their limit. */
    @ParameterizedTest
    @MethodSource("seeds")
    void aRowsLinesKillNoMoreOfItsRunsThanTheRisk(long seed) {
        Random random = new Random(seed);
        Log log = new Log();
        for (int run = 0; run < 150; run++) {
            int kind = Math.min(random.nextInt(4), random.nextInt(4));
            log.job(aJob().name("cfd_" + run)
                    .memoryMib(kind < 2 ? 65_536 : 131_072)
                    .limitMinutes(600 * (1 + kind % 2))
                    .peakMib(500 * Math.pow(4, kind) * (1 + random.nextDouble() / 2))
                    .seconds((long) (1000 * (1 + kind * kind) * (1 + random.nextDouble()))));
        }
        List<JsonNode> runs = log.json("report").rows();
        for (JsonNode row :
                log.json("advise", seed % 2 == 0 ? "--same-inputs" : "--risk=1").rows()) {
            List<JsonNode> own = runs.stream()
                    .filter(run -> Stream.of("mem_allocated_bytes", "time_limit_seconds")
                            .allMatch(key -> run.get(key).equals(row.get(key))))
                    .toList();
            assertThat(own)
                    .hasSize(row.path("runs").asInt())
                    .noneMatch(run -> number(run, "mem_peak_bytes")
                            > row.path("advised_mem_bytes").asDouble(Double.MAX_VALUE))
                    .noneMatch(run -> number(run, "elapsed_seconds")
                            > row.path("advised_time_seconds").asDouble(Double.MAX_VALUE));
        }
    }

    @Test
    void aTestRunBesideTheRealOnesHasItsOwnRowAndANewRequestReplacesTheOld() {
        Log real = new Log()
                .jobs(20, aJob().name("cfd_12").cpus(32).memoryMib(163_840).peakMib(90_000));

        assertThat(real.jobs(3, aJob().name("cfd_20").memoryMib(2048).peakMib(200))
                        .json("advise")
                        .column("runs"))
                .containsExactly("20", "3");
        assertThat(real.text("advise").out())
                .contains("cfd_# (20 runs, 32 CPUs, 160G, 04:00:00)", "such as cfd_12 (119)");
        assertThat(new Log()
                        .jobs(20, aJob().memoryMib(65_536))
                        .jobs(3)
                        .json("advise")
                        .column("runs"))
                .containsExactly("3");
    }

    @Test
    void theSameInputsGoToTheBoundFromOneRunAndTheCardAgrees() {
        Log one = new Log().job();

        assertThat(texts(advice(one, "--same-inputs"), "lines"))
                .containsExactly("#SBATCH --mem=1500M", "#SBATCH --time=01:30:00")
                .isEqualTo(texts(one.json("job", "100").section("advice").get(0), "lines"));
        assertThat(new Log().jobs(5).text("advise").out()).containsOnlyOnce("--same-inputs");
    }

    @Test
    void aJobThatDoesNothingGetsNoLongerLimit() {
        JsonNode hung = advice(new Log()
                .jobs(3, aJob().state("TIMEOUT").seconds(14_400).busyCpus(0.001).cpus(16)));

        assertThat(texts(hung, "findings")).containsExactly("no-work");
        assertThat(texts(hung, "lines")).isEmpty();
    }

    @Test
    void runsNearTheirLimitGetARaiseAndALimitWithTimeoutsIsNotRight() {
        assertThat(number(advice(new Log().jobs(4, aJob().seconds(14_000))), "advised_time_seconds"))
                .isEqualTo(5 * 3600);
        assertThat(advice(new Log().job(aJob().state("TIMEOUT").seconds(14_400)).jobs(19, aJob().seconds(12_000)))
                        .path("time_reason")
                        .asText())
                .isEqualTo("some-killed");
    }

    @Test
    void aReasonComesFromTheRunsWithTheCurrentRequest() {
        assertThat(advice(new Log().jobs(5, aJob().memoryMib(1024)).jobs(5, aJob().memoryMib(1300)))
                        .path("mem_reason")
                        .asText())
                .isEqualTo("right");
    }

    @Test
    void aWeeklyJobIsLookedForAsFarBackAsItNeeds(@TempDir Path directory) throws IOException {
        Log log = new Log();
        IntStream.range(0, 8).forEach(week -> log.job(aJob().user("alice").submit(Log.START + week * 7 * 86_400L)));
        Files.writeString(
                directory.resolve("log"), log.toString().replace("|", "\u001f").replace("\n", "\u001f\n"));
        Jobeff jobeff = new StandIns(directory)
                .with("sacct", "[[ $1 == --helpformat ]] || cat '" + directory + "/log'")
                .jobeff()
                .at("2026-07-22T00:00:00Z");

        assertThat(jobeff.run("advise", "--format", "json").column("runs")).containsExactly("5");
        assertThat(jobeff.run("advise", "--format", "json", "--days", "7").column("runs"))
                .containsExactly("1");
    }
}
