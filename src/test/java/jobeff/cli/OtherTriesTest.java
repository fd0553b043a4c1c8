package jobeff.cli;

import static jobeff.cli.MadeUpJob.aJob;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import org.junit.jupiter.api.Test;

/** The command on an old card, after the same job has been tried again. The first try was killed at 1G. */
class OtherTriesTest {
    private static final MadeUpJob RUN = aJob().name("fit.sh")
            .submitLine("sbatch fit.sh in.txt")
            .workDirectory("/work")
            .peakMib(900);
    private static final MadeUpJob KILLED = RUN.state("OUT_OF_MEMORY");

    private static JsonNode nextStep(String id, MadeUpJob first, MadeUpJob later) {
        return new Log()
                .job(first.memoryMib(1024))
                .job(later)
                .json("job", id)
                .section("next_steps")
                .get(0);
    }

    @Test
    void aLaterKillWithMoreIsDoubled() {
        JsonNode step = nextStep("100", KILLED, KILLED.memoryMib(4096));

        assertThat(step.path("command").asText()).contains("--mem=8G ");
        assertThat(step.path("reason").asText()).contains("at 1G. Job 101 has since been killed with 4G.");
    }

    @Test
    void aLaterSuccessSetsTheLeastThatIsAskedFor() {
        JsonNode step = nextStep("100", KILLED, RUN.memoryMib(6144));

        assertThat(step.path("command").asText()).contains("--mem=6G ");
        assertThat(step.path("reason").asText())
                .contains("Job 101, with the same script and arguments, has since succeeded with 6G.");
    }

    @Test
    void anEarlierSuccessThatNeededMoreIsGoneBackTo() {
        Log log = new Log().job(RUN.memoryMib(6144).peakMib(4000)).job(KILLED.memoryMib(1024));
        JsonNode step = log.json("job", "101").section("next_steps").get(0);

        assertThat(step.path("command").asText()).contains("--mem=6G ");
        assertThat(step.path("reason").asText()).contains("Job 100 succeeded earlier with 6G.");
        assertThat(log.text("advise").out()).contains("#SBATCH --mem=5000M"); // 4000M and a quarter
    }

    @Test
    void aLaterRunOnOtherInputOrOfAnotherTaskSaysNothing() {
        String halfAsMuchAgain = "--mem=1750M ";

        assertThat(nextStep("100", KILLED, KILLED.memoryMib(4096).submitLine("sbatch fit.sh other.txt"))
                        .path("command")
                        .asText())
                .contains(halfAsMuchAgain);
        assertThat(nextStep("5", KILLED.id("5_1"), KILLED.id("6_2").memoryMib(4096))
                        .path("command")
                        .asText())
                .contains(halfAsMuchAgain);
        assertThat(nextStep("5", KILLED.id("5_1"), KILLED.id("6_1").memoryMib(4096))
                        .path("command")
                        .asText())
                .contains("--mem=8G ");
    }
}
