package jobeff.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static jobeff.cli.MadeUpJob.aJob;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class HistoryTest {
    @TempDir
    Path directory;

    private String history() {
        return directory.resolve("history").toString();
    }

    private Reply sync(Object log, String... options) {
        return Jobeff.on(log.toString(), Jobeff.with(new String[] {"sync", "--history", history()}, options));
    }

    private Reply stored(String... arguments) {
        return new Jobeff().run(Jobeff.with(arguments, "--history", history(), "--format", "json"));
    }

    private Path day(String day) {
        return Path.of(history(), "runs/2026", day + ".parquet");
    }

    static LongStream seeds() {
        return LongStream.range(0, 12);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void syncsInAnyOrderAndOverlapGiveTheSourcesRows(long seed) {
        Random random = new Random(seed);
        Log log = new Log();
        for (int index = 0; index < 60; index++) {
            log.job(aJob().id(100 + random.nextInt(45))
                    .seconds(1 + random.nextInt(7000))
                    .busyCpus(random.nextDouble())
                    .name("é," + random.nextInt(3))
                    .state(random.nextBoolean() ? "COMPLETED" : "FAILED"));
        }
        List<Integer> days = new ArrayList<>(List.of(1, 2, 3, 4, 5, 1 + random.nextInt(5)));
        Collections.shuffle(days, random);
        days.forEach(day -> assertThat(
                        sync(log, "--since", "2026-06-0" + day, "--until", "2026-06-0" + (day + 1 + random.nextInt(3)))
                                .status())
                .isZero());

        assertThat(stored("report").rows())
                .hasSize(60)
                .isEqualTo(log.json("report").rows());
        assertThat(stored("waste", "--by", "state").column("cpu_seconds"))
                .isEqualTo(log.json("waste", "--by", "state").column("cpu_seconds"));
    }

    @Test
    void aHistoryOfFormat1OpensWhole() {
        List<JsonNode> source = new Jobeff()
                .run(
                        "report",
                        "--format",
                        "json",
                        "--custom-logs",
                        "testdata/slurm-26.05/rich-exact.usv",
                        "--custom-logs",
                        "testdata/htcondor-25.14.1/history.json.gz")
                .rows();

        assertThat(new Jobeff()
                        .run("report", "--format", "json", "--history", "testdata/history-format-1")
                        .rows())
                .hasSizeGreaterThan(60)
                .isEqualTo(source);
    }

    @Test
    void whatIsNotCoveredGetsAWarningAndFailsWhenStrict() {
        sync(new Log().jobs(24), "--since", "2026-06-01", "--until", "2026-06-03", "--user", "ann");

        assertThat(stored("waste", "--user", "ann", "--period", "2026-06-02").warnings())
                .isEmpty();
        assertThat(stored("waste", "--user", "bob", "--period", "2026-06-02").warnings())
                .contains("not-covered");
        assertThat(stored("waste", "--user", "ann", "--period", "2026-06").warnings())
                .contains("not-covered");
        assertThat(stored("waste", "--user", "ann", "--period", "2026-06", "--strict")
                        .status())
                .isEqualTo(1);
    }

    @Test
    void aDamagedOrMissingFileIsNamedAndOnlyTheDaysAskedForAreRead() throws IOException {
        sync(new Log().jobs(120));
        byte[] bytes = Files.readAllBytes(day("2026-06-02"));
        Files.write(day("2026-06-02"), Arrays.copyOf(bytes, bytes.length / 2));
        Files.delete(day("2026-06-03"));

        assertThat(stored("waste").err()).contains("2026-06-02.parquet", "2026-06-03.parquet");
        assertThat(stored("waste", "--period", "2026-06-08").warnings()).isEmpty();
        assertThat(stored("job", "200").column("job_id")).containsExactly("200");
        sync(new Log().jobs(120)).isRefusal(1, "2026-06-02.parquet");
    }

    @Test
    void theUseOnADayWhoseFileIsDamagedOrMissingIsUnknown() throws IOException {
        sync(new Log().jobs(120));
        Files.writeString(day("2026-06-02"), "damaged");
        Files.delete(day("2026-06-04"));

        Reply usage = stored("usage", "--since", "2026-06-02", "--until", "2026-06-05", "--timezone", "UTC");

        assertThat(usage.rows())
                .extracting(day -> day.path("held_core_seconds").isNull())
                .containsExactly(true, false, true);
        assertThat(usage.err()).contains("before a gap it is a lower bound");
    }

    @Test
    void theCheckFindsDamageInAColumnThatOnlyOtherProgramsRead() throws IOException {
        sync(new Log().jobs(120));
        byte[] bytes = Files.readAllBytes(day("2026-06-02"));
        // The first page is of the job ids, and its gzip data starts with these two bytes.
        bytes[new String(bytes, ISO_8859_1).indexOf("\u001f\u008b") + 12] ^= 1;
        Files.write(day("2026-06-02"), bytes);

        assertThat(stored("report").warnings()).isEmpty();
        Reply check = new Jobeff().run("sync", "--check", "--history", history());
        assertThat(check.out()).contains("Damaged", "2026-06-02.parquet");
        assertThat(check.status()).isEqualTo(1);
    }

    @Test
    void askingForRunningJobsSaysThatAHistoryListsNone() {
        sync(new Log().jobs(3));
        assertThat(stored("report", "--state", "RUNNING").err()).contains("only the runs that have ended");
    }

    @Test
    void runsWithNoIdAndALaterFormatAreRefused() throws IOException {
        sync("User|State|Elapsed|NCPUS|TotalCPU\nann|COMPLETED|01:00:00|1|00:30:00\n")
                .isRefusal(1, "JobID");
        sync(new Log().job());
        Path manifest = Path.of(history(), "history.json");
        Files.writeString(manifest, Files.readString(manifest).replace("\"format\":1", "\"format\":2"));

        stored("waste").isRefusal(1, "format 2", "upgrade");
        sync(new Log().job()).isRefusal(1, "format 2");
    }

    @Test
    void aDirectoryOfExportsSaysWhichMonthIsMissing() throws IOException {
        Log log = new Log().jobs(1000);
        for (String month : List.of("2026-06", "2026-08")) {
            log.text(
                    "export",
                    "--period",
                    month,
                    "--output",
                    directory.resolve(month + ".jsonl").toString());
        }
        Function<String, Reply> waste = period -> new Jobeff()
                .run("waste", "--custom-logs", directory.toString(), "--period", period, "--format", "json");

        assertThat(waste.apply("2026-06").warnings()).isEmpty();
        assertThat(waste.apply("2026-06").total("runs")).isEqualTo(30 * 12);
        assertThat(waste.apply("2026-07").err()).contains("2026-07-01");
    }

    @Test
    void aSitesHistorySparesTheSchedulerAndKeepsWhatItPurged() throws IOException {
        Path sacct = Files.writeString(directory.resolve("sacct"), """
    #!/bin/bash
    [[ $1 != --helpformat ]] || exec echo JobID User State Start End NCPUS TotalCPU
    echo "$*" >>"$0.calls"
    printf 'JobID\\037User\\037State\\037Start\\037End\\037NCPUS\\037TotalCPU\\037\\n'
    [[ -e $0.purged ]] || printf '7\\037alice\\037COMPLETED\\0371798000000\\0371798000100\\0371\\03700:01:00\\037\\n'
    """);
        sacct.toFile().setExecutable(true);
        Path settings = Files.writeString(directory.resolve("site.yaml"), "history: " + history());
        Jobeff site = new Jobeff().variable("PATH", directory).variable("JOBEFF_CONFIG", settings);
        assertThat(site.run("sync", "--since", "2026-12-01")).isEqualTo(new Reply(0, "", ""));
        Files.createFile(directory.resolve("sacct.purged"));
        Files.delete(directory.resolve("sacct.calls"));

        assertThat(site.run("waste", "--format", "json").total("cpu_seconds")).isEqualTo(60);
        assertThat(Files.readAllLines(directory.resolve("sacct.calls")))
                .hasSize(2)
                .allMatch(call -> call.contains("--starttime=uts" + 1_798_000_101));
        assertThat(site.run("job", "7", "--format", "json").column("job_id")).containsExactly("7");
        assertThat(site.run("job", "7", "--no-history").status()).isEqualTo(1);
    }

    @Test
    void aRebuildWorksTheStoredColumnsOutAgainAndKeepsTheRuns() throws IOException {
        sync(new Log().jobs(3));
        List<JsonNode> runs = stored("report").rows();
        byte[] before = Files.readAllBytes(day("2026-06-01"));
        Path prices = Files.writeString(directory.resolve("site.yaml"), "prices: {core_hour: 2}");
        String[] rebuild = {"sync", "--rebuild", "--history", history()};

        assertThat(new Jobeff()
                        .run(Jobeff.with(rebuild, "--config", prices.toString()))
                        .status())
                .isZero();
        assertThat(Files.readAllBytes(day("2026-06-01"))).isNotEqualTo(before);
        assertThat(stored("report").rows()).isEqualTo(runs);

        new Jobeff().run(rebuild);
        assertThat(Files.size(day("2026-06-01"))).isEqualTo(before.length);
        new Jobeff().run("sync", "--rebuild", "--history", history() + "x").isRefusal(1, "no history");
    }
}
