package jobeff.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static jobeff.cli.MadeUpJob.aJob;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StandInsTest {
    /** Jobs that never started, were resized or are unfinished, and those for which seff is wrong or prints 0 for what is unknown. */
    private static final Set<Integer> NOT_PLAIN =
            Set.of(4, 11, 13, 17, 41, 45, 46, 47, 48, 49, 50, 51, 52, 53, 54, 57, 58);

    @TempDir
    Path directory;

    private static Reply seff(String file, String... arguments) {
        return new Jobeff()
                .run(Jobeff.with(new String[] {"seff", "--custom-logs", "testdata/slurm-26.05/" + file}, arguments));
    }

    @ParameterizedTest
    @ValueSource(strings = {"sacct-duplicates.json.gz", "all.psv.gz"})
    void seffsLinesAreThoseOfSeffForEveryPlainJob(String file) {
        int compared = 0;
        for (String captured : Jobeff.text("slurm-26.05/seff.txt").split("=== seff ")) {
            String[] parts = captured.split("\n", 2);
            Reply ours = captured.isEmpty() ? null : seff(file, parts[0]);
            if (ours != null && !NOT_PLAIN.contains(Integer.valueOf(parts[0])) && ours.status() == 0) {
                assertThat(ours.out()).isEqualTo(parts[1].replaceAll("The task which.*\n", ""));
                compared++;
            }
        }
        assertThat(compared).isGreaterThanOrEqualTo(39);
    }

    @Test
    void oneMoreLineSaysWhereAFigureIsUnknownOrDiffersAndStatusesAreSeffs() {
        assertThat(seff("rich-exact.usv", "46").out())
                .contains("Memory Utilized: 0.00 MB")
                .endsWith("Note: CPU use is unknown, not 0; memory use is unknown, not 0. See 'jobeff job 46'.\n");
        assertThat(seff("rich-exact.usv", "11").out()).contains("Memory Utilized: 403.", "steps that ran together");
        assertThat(seff("rich-exact.usv", "-d", "19_2").out()).contains("Slurm data: 23 19_2 carol");
        assertThat(seff("rich-exact.usv", "999")).isEqualTo(new Reply(2, "", "Job not found.\n"));
        assertThat(seff("rich-exact.usv").status()).isEqualTo(1);
    }

    @Test
    void reportseffShowsADirectorysFilesInItsLayout() throws IOException {
        Log log = new Log().job(aJob().cpus(2)).job(aJob().id("7_1").busyCpus(0));
        for (String name : List.of("fit_100.out", "slurm-7_1.out", "notes.txt", "100.log")) {
            Files.createFile(directory.resolve(name));
        }

        assertThat(log.text("reportseff", directory.toString(), "-p").out())
                .isEqualTo(
                        "JobID|State|Elapsed|TimeEff|CPUEff|MemEff\nslurm-7_1.out|COMPLETED|01:00:00|25.0|0.0|12.5\nfit_100.out|COMPLETED|01:00:00|25.0|50.0|12.5\n");
        assertThat(log.text(
                                "reportseff",
                                directory.toString(),
                                "--slurm-format",
                                "%j.log",
                                "--format",
                                "jobid%>4e,CPUEff,maxrss:<8")
                        .out())
                .isEqualTo("obID  CPUEff  MaxRSS  \n.log  50.0%   1G\n");
        assertThat(log.text("reportseff", "-u", "ann", "--format", "jobid", "--array-min-size", "2")
                        .out())
                .isEqualTo("100\n");
        log.text("reportseff", "100", "--format", "AveRSS").isRefusal(2, "'AveRSS' is not supported");
        assertThat(log.text("seff", "-f", "x", "100")).isEqualTo(log.text("seff", "100"));
    }

    private String mailed(String subject, String log) throws IOException {
        Files.writeString(directory.resolve("mail"), "#!/bin/bash\n{ printf '%s\\n' \"$@\"; /bin/cat; } >\"$0.sent\"\n")
                .toFile()
                .setExecutable(true);
        assertThat(new Jobeff()
                        .variable("PATH", directory)
                        .reading(log.getBytes(UTF_8), "smail", "-s", subject, "ann@example.org")
                        .status())
                .isZero();
        return Files.readString(directory.resolve("mail.sent"))
                .replace("-s\n" + subject + "\nann@example.org\n", "sent:");
    }

    @Test
    void smailMailsTheCardOfAJobThatEndedAndOtherwiseThePlainMail() throws IOException {
        String log = new Log().job(aJob().name("x\n~! rm")).toString();

        assertThat(mailed("Slurm Job_id=100 Name=x Ended, Run time 01:00:00, COMPLETED, ExitCode 0", log))
                .startsWith("sent:The job completed")
                .doesNotContain("\n~");
        assertThat(mailed("Slurm Job_id=100 Name=x Began, Queued time 00:00:01", log))
                .isEqualTo("sent:");
        assertThat(mailed("Slurm Job_id=100 Name=x Failed, Run time 01:00:00", "no accounting"))
                .isEqualTo("sent:");
    }
}
