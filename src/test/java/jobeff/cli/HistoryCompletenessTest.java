package jobeff.cli;

import static jobeff.cli.MadeUpJob.aJob;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A history is whole or says so, and its columns change no answer. */
class HistoryCompletenessTest {
    private static final String HEADER = "JobID|User|State|Submit|Start|End|NCPUS|\n";

    @TempDir
    Path directory;

    private String history() {
        return directory.resolve("history").toString();
    }

    private Reply stored(String... arguments) {
        return new Jobeff().run(Jobeff.with(arguments, "--history", history()));
    }

    private void sync(Object log, String... options) {
        assertThat(Jobeff.on(log.toString(), Jobeff.with(new String[] {"sync", "--history", history()}, options))
                        .status())
                .isZero();
    }

    private String file(String name, Object text) throws IOException {
        return Files.writeString(directory.resolve(name), text.toString()).toString();
    }

    @Test
    void aSyncOfSomeHoursDoesNotHideALostDay() throws IOException {
        Log log = new Log().jobs(36);
        sync(log);
        Files.delete(Path.of(history(), "runs/2026/2026-06-01.parquet"));
        sync(log, "--since", "2026-06-01T20:00", "--until", "2026-06-02");

        assertThat(stored("report", "--strict").status()).isOne();
        Reply check = stored("sync", "--check");
        assertThat(check.status()).isOne();
        Matcher mend = Pattern.compile("--since (\\S+) --until (\\S+)").matcher(check.out());
        assertThat(mend.find()).isTrue();
        sync(log, "--since", mend.group(1), "--until", mend.group(2));
        assertThat(stored("sync", "--check").out()).contains("Runs: 36").doesNotContain("Missing");
        assertThat(stored("report", "--strict").status()).isZero();
    }

    @Test
    void anImportThatStopsSaysSoUntilItIsRepeated() throws IOException {
        Log log = new Log().jobs(36);
        Path obstacle = Files.createDirectories(Path.of(history(), "runs/2026/.2026-06-02.parquet.draft/full"));
        assertThat(Jobeff.on(log.toString(), "sync", "--history", history()).status())
                .isOne();
        assertThat(stored("report").err()).contains("a sync may be running", "an import was interrupted");
        Files.delete(obstacle);
        sync(log);
        assertThat(stored("report", "--strict").status()).isZero();
    }

    @Test
    void filesCoverOnlyWhatTheySpan() throws IOException {
        stored(
                "sync",
                "--custom-logs",
                file("june", new Log().jobs(20)),
                "--custom-logs",
                file("august", new Log().job(aJob().id(900).submit(Log.START + 70 * 86_400))));
        assertThat(stored("report", "--period", "2026-07").err()).contains("does not cover");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Europe/Berlin", "Asia/Kathmandu", "Pacific/Auckland"})
    void aCorrectedZoneMendsTheRun(String zone) {
        String log =
                "JobID|User|State|Submit|Start|End|NCPUS\n1|ann|COMPLETED|2026-03-01T00:10:00|2026-03-01T00:11:00|2026-03-01T00:41:00|1\n";
        sync(log, "--timezone", "UTC");
        sync(log, "--timezone", zone);
        assertThat(stored("report", "--timezone", zone, "--format", "json").rows())
                .isEqualTo(Jobeff.report(log, "--timezone", zone).rows());
    }

    @Test
    void correctedSettingsApplyWithNoNewImport() throws IOException {
        String accounting = "testdata/gridengine-8.1.9/accounting";
        String[] question = {
            "report",
            "--format",
            "json",
            "--columns",
            "job_id,mem_allocated_bytes",
            "--sort",
            "job_id",
            "--config",
            file("site.yaml", "gridengine: {per_job_resources: [h_vmem]}")
        };
        stored("sync", "--custom-logs", accounting);
        assertThat(stored(question).rows())
                .containsExactlyInAnyOrderElementsOf(new Jobeff()
                        .run(Jobeff.with(question, "--custom-logs", accounting))
                        .rows());
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5, 6})
    void aPoorerRecordNeverWinsInAnyOrder(long seed) {
        String capture = "testdata/slurm-26.05/";
        List<String> forms = new ArrayList<>(List.of("rich-exact.usv", "rich-fixed-width.txt", "rich-allocations.psv"));
        Collections.shuffle(forms, new Random(seed * 7919));
        forms.forEach(form -> stored("sync", "--timezone", "UTC", "--custom-logs", capture + form));
        String[] question = {
            "report",
            "--format",
            "json",
            "--columns",
            "job_id,attempt,name,user,cpus,mem_allocated_bytes,mem_peak_bytes"
        };
        assertThat(stored(question).rows())
                .containsExactlyInAnyOrderElementsOf(new Jobeff()
                        .run(Jobeff.with(question, "--custom-logs", capture + "rich-exact.usv"))
                        .rows());
    }

    @Test
    void columnsAndRunsAnswerGeneratedQuestionsAlike() throws IOException {
        Random random = new Random(5);
        Log log = new Log();
        for (int job = 0; job < 400; job++) {
            log.job(aJob().user("u" + random.nextInt(3))
                    .account("a" + random.nextInt(2))
                    .state(random.nextInt(4) == 0 ? "FAILED" : "COMPLETED")
                    .waitSeconds(random.nextInt(900))
                    .busyCpus(random.nextDouble())
                    .peakMib(1 + random.nextInt(8000)));
        }
        String source = file("log", log);
        String priced = file("site.yaml", "prices: {currency: EUR, core_hour: 0.5}\n");
        assertThat(stored("sync", "--custom-logs", source, "--config", priced).err())
                .isEmpty();
        assertThat(stored("waste", "--config", priced).out()).contains("EUR");
        Files.write(Path.of(history(), "columns/2026-06-03"), new byte[] {1}, StandardOpenOption.APPEND);
        List<List<String>> choices = List.of(
                List.of("--by user", "--by account,month", "--by state,week", "--by day", "--by name"),
                List.of("-a", "--user u1", "--account a0", "--state FAILED"),
                List.of("--period 2026", "--since 2026-06-05T13:00 --until 2026-06-20", "--period 2026-07"),
                List.of("--timezone UTC", "--timezone Asia/Kathmandu"));
        for (int round = 0; round < 40; round++) {
            String[] question = Jobeff.with(
                    ("waste --format json "
                                    + choices.stream()
                                            .map(some -> some.get(random.nextInt(some.size())))
                                            .collect(Collectors.joining(" ")))
                            .split(" "),
                    round % 4 == 0 ? new String[0] : new String[] {"--config", priced});
            List<JsonNode> expected = new Jobeff()
                    .run(Jobeff.with(question, "--custom-logs", source))
                    .rows();
            assertThat(stored(question).rows())
                    .as(String.join(" ", question))
                    .usingElementComparator(HistoryCompletenessTest::compareFigures)
                    .isEqualTo(expected);
        }
    }

    /** Sums in another order may differ in their last digit. */
    private static int compareFigures(JsonNode one, JsonNode other) {
        return one.equals(
                        (left, right) -> left.equals(right)
                                        || (left.isNumber()
                                                && right.isNumber()
                                                && Math.abs(left.asDouble() - right.asDouble())
                                                        <= 1e-9 * Math.abs(left.asDouble()))
                                ? 0
                                : 1,
                        other)
                ? 0
                : 1;
    }

    @Test
    void anOldHistoryGetsItsColumnsFromTheNextSyncAndTheyAreUsed() throws IOException {
        org.apache.commons.io.FileUtils.copyDirectory(new File("testdata/history-format-1"), new File(history()));
        String before = stored("waste").out();
        stored("sync", "--custom-logs", file("empty", ""));
        try (Stream<Path> files = Files.walk(Path.of(history(), "runs"))) {
            for (Path day : files.filter(Files::isRegularFile).toList()) {
                // Only a summary can answer now.
                java.nio.file.attribute.FileTime written = Files.getLastModifiedTime(day);
                Files.setLastModifiedTime(Files.write(day, new byte[(int) Files.size(day)]), written);
            }
        }
        assertThat(stored("waste").out()).isEqualTo(before).contains("alice");
        assertThat(stored("sync", "--check").out()).contains("Damaged");
    }

    /** A scheduler that answers from files: by id from {@code sacct.jobs}, and otherwise from {@code sacct.window}. */
    private Jobeff scheduler(String now) throws IOException {
        Path sacct = Path.of(file("sacct", """
  #!/bin/bash
  [[ $1 != --helpformat ]] || exec echo JobID User State Submit Start End NCPUS
  [[ $* == *--jobs* ]] && answer=jobs || answer=window
  echo "$*" >>"$0.calls"
  IFS= read -rd '' text <"$0.$answer"
  printf %s "${text//|/$'\\037'}"
  """));
        sacct.toFile().setExecutable(true);
        return new Jobeff().at(now).variable("PATH", directory);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", HEADER + "7|ann|COMPLETED|1780272000|17802"})
    void anAnswerThatIsEmptyOrCutCoversNothing(String answer) throws IOException {
        file("sacct.window", answer);
        scheduler("2026-06-02T00:00:00Z").run("sync", "--history", history()).isRefusal(1, "sacct's answer");
        assertThat(stored("sync", "--check").printed()).doesNotContain("Covered");
    }

    @Test
    void aJobWhoseEndIsRecordedLateIsAskedForById() throws IOException {
        file("sacct.window", HEADER + "7|ann|RUNNING|1780272000|1780272000|Unknown|1|\n");
        scheduler("2026-06-05T00:00:00Z").run("sync", "--history", history());
        file("sacct.window", HEADER);
        file("sacct.jobs", HEADER + "7|ann|COMPLETED|1780272000|1780272000|1780272060|1|\n");
        scheduler("2026-06-06T00:00:00Z").run("sync", "--history", history());
        assertThat(stored("report", "--format", "json").column("job_id")).containsExactly("7");
    }

    @Test
    void aClockThatRanAheadDoesNotCoverTheFuture() throws IOException {
        file("sacct.window", HEADER + "7|ann|COMPLETED|1780272000|1780272000|1780272060|1|\n");
        scheduler("2026-07-01T00:00:00Z").run("sync", "--history", history(), "--since", "2026-05-31");
        file("sacct.window", HEADER + "8|ann|COMPLETED|1780358400|1780358400|1780358460|1|\n");
        scheduler("2026-06-03T00:00:00Z").run("sync", "--history", history());
        assertThat(stored("report", "--format", "json").column("job_id")).containsExactly("7", "8");
        assertThat(stored("report", "--period", "2026-06-20").err()).contains("does not cover");
    }
}
