package jobeff.cli;

import static jobeff.cli.MadeUpJob.aJob;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Jobs by their name or their script. */
class FindingJobsTest {
    private static final Log LOG = new Log()
            .job(aJob().name("align_1"))
            .job(aJob().name("align_2"))
            .job(aJob().name("sweep.sh"))
            .job(aJob().name("fit"))
            .job(aJob().name("summary"));

    @TempDir
    Path directory;

    @Test
    void aNameAPatternAndAWorkloadEachListTheirJobs() {
        assertThat(LOG.json("fit").column("job_id")).containsExactly("103");
        assertThat(LOG.json("align*").column("job_id")).containsExactly("100", "101");
        assertThat(LOG.json("align_#", "sweep.sh").column("job_id")).containsExactly("100", "101", "102");
    }

    @Test
    void aCommandAndAnIdKeepTheirMeaning() {
        assertThat(LOG.json("summary").json().path("command").asText()).isEqualTo("summary");
        assertThat(LOG.json("report", "summary").column("job_id")).containsExactly("104");
        assertThat(new Log()
                        .job(aJob().name("101"))
                        .job(aJob().name("other"))
                        .json("report", "101")
                        .column("name"))
                .containsExactly("other");
    }

    @Test
    void aScriptIsFoundByItsCommandLineOrElseByTheNameThatItGives() throws IOException {
        String script = Files.writeString(directory.resolve("run_2.sh"), "#!/bin/bash\n#SBATCH -J fit\ntrue\n")
                .toString();
        assertThat(LOG.json(script).column("job_id")).containsExactly("103");
        String lines =
                "JobID|State|Elapsed|JobName|NCPUS|SubmitLine\n1|COMPLETED|00:01:00|fit|1|sbatch other.sh\n2|COMPLETED|00:01:00|x|1|sbatch -J x jobs/run_2.sh in\n";
        assertThat(Jobeff.report(lines, script).column("job_id")).containsExactly("2");
    }

    @Test
    void aNearMissSuggestsANameAndNoArgumentIsIgnored() {
        LOG.text("fitt").isRefusal(2, "no selected job has that name", "did you mean 'fit'");
        LOG.text("fit", "dump.txt").isRefusal(1, "cannot read dump.txt: no such file");
    }

    @Test
    void aLiveSearchLooksFurtherBackOnlyWhenAWeekHasNothing() throws IOException {
        Files.writeString(
                directory.resolve("jobs"),
                new Log().job(aJob().name("fit").user("alice")).toString());
        StandIns slurm =
                new StandIns(directory).with("sacct", "[ \"$1\" = --helpformat ] || cat " + directory + "/jobs");
        assertThat(slurm.jobeff().at("2026-06-03T00:00:00Z").run("fit").out()).contains("ended from 2026-05-27");
        assertThat(slurm.jobeff().at("2026-07-03T00:00:00Z").run("fit").out()).contains("1 run ended from 2026-04-04");
        slurm.jobeff().at("2026-12-03T00:00:00Z").run("fit").isRefusal(2, "no job of the last 90 days");
    }

    @Test
    void aSchedulerThatFailsDoesNotHideAMistypedCommand() throws IOException {
        new StandIns(directory)
                .with("sacct", "echo 'sacct: error: no database' >&2; exit 1")
                .jobeff()
                .run("sumary")
                .isRefusal(2, "did you mean 'summary'", "no database");
    }

    @Test
    void anOutputFileThatRepeatsItsScriptStillNamesItsJob() throws IOException {
        Path output = Files.writeString(directory.resolve("slurm-101.out"), "#!/bin/bash\n#SBATCH -J fit\n");
        assertThat(LOG.json("job", output.toString()).column("job_id")).containsExactly("101");
    }

    @Test
    void aFileThatNamesNoJobIsNamedInTheError(@TempDir Path files) throws IOException {
        Path notes = Files.writeString(files.resolve("notes.txt"), "hello\n");
        Path dump = Files.writeString(files.resolve("sacct.txt"), "JobID|State|Elapsed\n1|COMPLETED|00:01:00\n");

        Reply wrong = new Jobeff().run("job", notes.toString());
        assertThat(wrong.status()).isEqualTo(2);
        assertThat(wrong.err()).contains(notes + " is not accounting data, and its name has no job id");
        assertThat(new Jobeff().run("job", dump.toString()).err()).contains("name a job to look for in " + dump);
    }
}
