package jobeff.cli;

import static jobeff.cli.MadeUpJob.aJob;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A history is whole or says so. */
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
