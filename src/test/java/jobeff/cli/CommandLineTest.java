package jobeff.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static jobeff.cli.MadeUpJob.aJob;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.IntStream;
import jobeff.cli.command.CommandName;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandLineTest {
    private static final String CAPTURE = "slurm-26.05/rich-exact.usv";

    @TempDir
    Path directory;

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "--dayz 3; 2; did you mean '--days'",
                "--demo -o cpu_eficiency; 2; did you mean 'cpu_efficiency'",
                "--format JobID,State; 2; --columns JobID,State",
                "--demo --since yesterdayish; 2; 'yesterdayish' is not a time",
                "--demo --since 2026-02-30; 2; is not a time",
                "--demo -s FALED; 2; did you mean 'FAILED'",
                "--demo --since 2026-03-02 --until 2026-03-02; 2; window is empty",
                "--demo --period last-week --days 1; 2; --period",
                "sumary; 2; did you mean 'summary'",
                "--demo -X; 2; --steps",
                "--demo --format graphite; 2; report has no graphite",
                "waste --demo --by usr; 2; did you mean 'user'",
                "job --demo; 2; name a job",
                "--demo --timezone Mars; 2; not a zone",
                "--demo --min-elapsed 5; 2; with a unit",
                "--demo --user=; 2; cannot be empty",
                "--custom-logs=; 2; --custom-logs cannot be empty",
                "--demo --csv-dir=; 2; --csv-dir cannot be empty",
                "--demo --days x; 2; is not a number",
                "--demo --top 1.5; 2; is not a whole number",
                "--sacct-arg; 2; jobeff: --sacct-arg needs an option",
                "--sacct-arg -aX; 2; would change",
                "--sacct-arg=--trunc; 2; would change",
                "advise --demo --risk 101; 2; --risk",
                "--demo --top 0; 2; --top",
                "--custom-logs no/such; 1; no/such: no such file",
                "report; 1; neither sacct nor condor_q",
                "job 9 --demo; 1; job 9 not found",
                "--demo --output no/such/x.csv; 1; cannot write no/such/x.csv",
                "--demo --config no.yaml; 1; no.yaml"
            })
    void aMistakeGetsOneLineAndTheRightStatus(String arguments, int status, String message) {
        new Jobeff().run(arguments.split(" ")).isRefusal(status, message);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "-u bob -s F,to; 4",
                "-u 5001 --not-state CD,RQ; 14 15 46",
                "-A BIOLOGY -q high; 9 27",
                "-r gpu -u bob; 28 53",
                "-j 19_2,20+1; 19_2 20+1",
                "-j 20; 20+0 20+1",
                "-j 23; 19_2",
                "-j 57_9 -s all; 57_[1-50%5]",
                "--name busy-*; 1 2",
                "--workdir /srv/home/carol/=1+1; 38",
                "--min-elapsed 1m; 4",
                "-M LAB --name s*-only; 5",
                "--below 0.05; 5",
                "--min-waste 0.025; 8",
                "--sort -mem_peak_bytes,name --top 3; 8 9 11",
                "-s R; 47 48_1 48_2",
                "-S 2026-12-25T09:16:01 -E 2026-12-25T09:16:17; 1",
                "--steps -j 12; 12 12 12"
            })
    void optionsSelectRuns(String options, String ids) {
        assertThat(Jobeff.file(CAPTURE, options.split(" ")).column("job_id")).containsExactly(ids.split(" "));
    }

    @Test
    void nothingMatchedIsNoFailureAndIsExplained() {
        Reply answer = Jobeff.file(CAPTURE, "-u", "nobody");
        assertThat(answer.rows()).isEmpty();
        assertThat(answer.err()).contains("nothing matched", "nobody");
        assertThat(Jobeff.file(CAPTURE, "--comment", "x").err()).contains("records no comment");
    }

    @ParameterizedTest
    @CsvSource({
        "--days=2, 2026-03-28T00:30:01Z, 2026-03-30T00:30:01Z",
        "--period=yesterday, 2026-03-28T23:00:00Z, 2026-03-29T22:00:00Z",
        "--period=last-week, 2026-03-22T23:00:00Z, 2026-03-29T22:00:00Z",
        "--period=last-hour, 2026-03-29T23:00:00Z, 2026-03-30T00:00:00Z",
        "--period=2026-Q3, 2026-06-30T22:00:00Z, 2026-09-30T22:00:00Z",
        "--period=last-quarter, 2025-09-30T22:00:00Z, 2025-12-31T23:00:00Z",
        "--period=2024-02, 2024-01-31T23:00:00Z, 2024-02-29T23:00:00Z",
        "--since=now-7days, 2026-03-23T00:30:00Z,",
        "--since=36h, 2026-03-28T12:30:00Z,"
    })
    void windowsFollowTheCalendarOfTheZone(String option, Instant since, @Nullable Instant until) {
        JsonNode window = new Jobeff()
                .at("2026-03-30T00:30:00Z")
                .reading(new Log().toString().getBytes(UTF_8), option, "--timezone", "Europe/Oslo", "--format", "json")
                .json()
                .get("window");
        assertThat(OffsetDateTime.parse(window.get("since").asText()).toInstant())
                .isEqualTo(since);
        assertThat(
                        window.get("until").isNull()
                                ? null
                                : OffsetDateTime.parse(window.get("until").asText())
                                        .toInstant())
                .isEqualTo(until);
    }

    @ParameterizedTest
    @CsvSource({
        "Europe/Oslo, 2026-10-24T20:05:00Z",
        "Europe/Oslo, 2026-03-28T20:05:00Z",
        "Australia/Lord_Howe, 2026-04-04T10:35:00Z",
        "Asia/Kolkata, 2026-01-01T14:35:00Z"
    })
    void anHourlyCronCountsEachRunOnceAcrossMidnightAndClockChanges(String zone, Instant first) {
        Log log = new Log();
        for (int quarter = 0; quarter < 32; quarter++) {
            log.job(aJob().submit(first.truncatedTo(ChronoUnit.HOURS).getEpochSecond() + 900L * quarter)
                    .seconds(3600));
        }
        double counted = IntStream.range(0, 12)
                .mapToDouble(hour -> new Jobeff()
                        .at(first.plusSeconds(3600L * hour).toString())
                        .reading(
                                log.toString().getBytes(UTF_8),
                                "waste",
                                "--period",
                                "last-hour",
                                "--timezone",
                                zone,
                                "--format",
                                "json")
                        .total("runs"))
                .sum();
        assertThat(counted).isEqualTo(32);
    }

    @Test
    void outputFilesAndTheirDirectoryNameJobs() throws IOException {
        for (String name : List.of("slurm-19_4.out", "align_8.out", "run_2_11.out", "notes.txt", "slurm-999.out")) {
            Files.writeString(directory.resolve(name), "hello\n");
        }
        Reply all = Jobeff.file(CAPTURE, directory.toString());
        assertThat(all.column("job_id")).containsExactly("8", "11", "19_4");
        assertThat(all.warnings()).containsExactly("job-not-found");
        assertThat(Jobeff.file(CAPTURE, "job", directory.resolve("align_8.out").toString())
                        .column("job_id"))
                .containsExactly("8");
    }

    @Test
    void accountingDataGivenAsAnArgumentIsRead() throws IOException {
        Path file = Files.writeString(
                directory.resolve("sacct_2026.out"), new Log().job().toString());
        assertThat(new Jobeff().run(file.toString(), "--format", "json").column("job_id"))
                .containsExactly("100");
    }

    @Test
    void aMissingJobFailsWithoutCostingTheOthers() {
        Reply answer = new Log().job().text("job", "100", "555");
        assertThat(answer.status()).isEqualTo(1);
        assertThat(answer.out()).contains("Job ID: 100");
        assertThat(answer.err()).contains("job 555 not found");
    }

    @Test
    void eachHelpFitsAScreenAndEndsWithExamplesThatParse() {
        for (String command : CommandName.words()) {
            List<String> lines =
                    new Jobeff().run(command, "--help").out().lines().toList();
            assertThat(lines)
                    .hasSizeBetween(List.of("smail", "record").contains(command) ? 8 : 12, 23)
                    .allMatch(line -> line.length() <= 80)
                    .contains("Examples:");
            for (String example : lines.subList(lines.indexOf("Examples:") + 1, lines.size())) {
                List<String> words = List.of(example.strip()
                        .split(" {2,}| >>")[0]
                        .replace("$(date +%F)", "day")
                        .split(" "));
                assertThat(Commands.parser(CommandName.values())
                                .parseArgs(words.subList(1, words.size()).toArray(String[]::new))
                                .subcommand()
                                .unmatched())
                        .isEmpty();
            }
            if (command.equals("record")) {
                continue;
            }
            assertThat(new Jobeff().run(command, "--help-all").out())
                    .contains(
                            "--timezone",
                            List.of("seff", "reportseff", "smail").contains(command) ? "--custom-logs" : "--starttime");
        }
    }

    @Test
    void aCommandMayFollowOptionsUnlessItIsTheValueOfOne() {
        assertThat(new Jobeff().run("-a", "--demo", "waste").out())
                .isNotEmpty()
                .isEqualTo(new Jobeff().run("waste", "-a", "--demo").out());
        assertThat(new Jobeff()
                        .run("--demo", "--user", "waste", "--format", "json")
                        .json()
                        .path("command")
                        .asText())
                .isEqualTo("report");
    }

    @Test
    void aDescendingColumnMayStartLikeAShortOption() {
        Log log = new Log().job(aJob().user("ann")).jobs(2, aJob().user("bob"));
        assertThat(log.json("--sort", "-user,-job_id").column("job_id")).containsExactly("102", "101", "100");
        assertThat(log.json("waste", "--sort=-runs").column("user")).containsExactly("bob", "ann");
    }
}
