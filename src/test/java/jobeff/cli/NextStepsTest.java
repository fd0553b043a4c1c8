package jobeff.cli;

import static jobeff.cli.MadeUpJob.aJob;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The commands that end a card, for records that the labs do not make. */
class NextStepsTest {
    private static final String HEADER =
            "JobID|User|State|ExitCode|Elapsed|Timelimit|AllocTRES|NodeList|TotalCPU|JobName|NCPUS|WorkDir|NNodes|SubmitLine\n";

    @TempDir
    Path directory;

    private String job(String id, String ending, String line) {
        return id + "|alice|" + ending + "|01:00:00|01:00:00|cpu=2,mem=1000M,node=1|n7|01:00:00|sweep.sh|2|" + directory
                + "|1|" + line + "\n";
    }

    private List<String> commands(String... jobs) {
        return Jobeff.report(HEADER + String.join("", jobs), "job", "5").section("next_steps").stream()
                .map(step -> step.path("command").asText().replace("cd " + directory + " && ", ""))
                .toList();
    }

    private void script(String text) throws IOException {
        Files.writeString(directory.resolve("sweep.sh"), "#!/bin/bash\n" + text);
    }

    @Test
    void eachCauseGetsOneCommandThatKeepsTheOtherOptions() throws IOException {
        script("");
        String line = "sbatch -a 1-9%2 -A lab --mem 1000M -t 60 -d afterok:3 sweep.sh --mem 4";
        assertThat(commands(
                        job("5_1", "COMPLETED|0:0", line),
                        job("5_3", "OUT_OF_MEMORY|0:125", line),
                        job("5_7", "OUT_OF_MEMORY|0:125", line),
                        job("5_4", "TIMEOUT|0:0", line),
                        job("5_5", "NODE_FAIL|0:0", line),
                        job("5_6", "FAILED|2:0", line)))
                .containsExactly(
                        "sbatch -A lab --mem 1000M -t 60 --array=6%2 sweep.sh --mem 4",
                        "sbatch -A lab -t 60 --array=3,7%2 --mem=1500M sweep.sh --mem 4",
                        "sbatch -A lab --mem 1000M --array=4%2 --time=01:30:00 sweep.sh --mem 4",
                        "sbatch -A lab --mem 1000M -t 60 --array=5%2 --exclude=n7 sweep.sh --mem 4");
    }

    @Test
    void memoryIsRaisedInTheFormThatTheScriptUses() throws IOException {
        script("#SBATCH --mem-per-cpu=500M -c 2\n");
        assertThat(commands(job("5", "OUT_OF_MEMORY|0:125", "sbatch sweep.sh")))
                .containsExactly("sbatch --mem-per-cpu=750M sweep.sh");
    }

    @Test
    void argumentsStayTextInTheShell() throws IOException {
        script("");
        assertThat(commands(job("5", "PREEMPTED|0:0", "sbatch sweep.sh $(id) a;b *")))
                .containsExactly("sbatch sweep.sh '$(id)' 'a;b' '*'");
    }

    @Test
    void aCommandFromTheNameIsMarkedAndIsTheCardsOnlyAdvice() {
        String card = new Log()
                .job(aJob().state("OUT_OF_MEMORY")
                        .name("fit.sh")
                        .memoryMib(1000)
                        .peakMib(990))
                .text("job", "100")
                .out();
        assertThat(card)
                .contains("guessed from the job's name")
                .endsWith("(partly guessed):\nsbatch --mem=1500M fit.sh\n")
                .doesNotContain("#SBATCH");
    }

    @Test
    void aReportsFooterSaysHowARunKilledForMemoryCounts() {
        assertThat(new Log().job(aJob().state("OUT_OF_MEMORY")).text().out())
                .contains("Memory efficiency 100%", "counts as having used all");
        assertThat(new Log().job().text().printed()).doesNotContain("counts as having used all");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"-27|mem=1500mb", "-29|-l walltime=01:30:00"})
    void pbsTasksAreSubmittedAgainWithMore(String exit, String raised) {
        String record =
                "06/01/2026 01:00:00;E;5[%d].head;user=alice jobname=sweep.sh queue=q ctime=1780272000 start=1780272000 end=1780275600 Resource_List.ncpus=1 Resource_List.select=1:ncpus=1:mem=1000mb Resource_List.mem=1000mb Resource_List.walltime=01:00:00 Exit_status=%s resources_used.cput=01:00:00 resources_used.mem=999mb resources_used.walltime=01:00:00\n";
        String log = record.formatted(1, "0") + record.formatted(2, exit) + record.formatted(3, exit);
        assertThat(Jobeff.report(log, "job", "5").section("next_steps"))
                .singleElement()
                .extracting(step -> step.path("command").asText())
                .asString()
                .startsWith("qsub ")
                .contains("-J 2-3", raised)
                .endsWith(" sweep.sh");
    }

    @ParameterizedTest
    @CsvSource({
        "3600,1,1024,''",
        "3600,1,7500,close to the memory limit",
        "13000,1,1024,close to the time limit",
        "7200,0,1024,next to no CPU time"
    })
    void aRunningJobIsWarnedOnlyNearALimitOrWithoutWork(int seconds, int busy, int peak, String warning) {
        String card = new Log()
                .job(aJob().state("RUNNING")
                        .submit(Log.START)
                        .seconds(seconds)
                        .busyCpus(busy)
                        .peakMib(peak))
                .text("job", "100")
                .out();
        assertThat(Stream.of("close to the memory limit", "close to the time limit", "next to no CPU time")
                        .filter(card::contains))
                .as(card)
                .containsExactlyElementsOf(warning.isEmpty() ? List.of() : List.of(warning));
    }
}
